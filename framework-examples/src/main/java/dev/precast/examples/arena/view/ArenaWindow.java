package dev.precast.examples.arena.view;

import org.jspecify.annotations.Nullable;
import java.nio.file.Path;
import static java.util.Objects.requireNonNull;

import com.badlogic.gdx.ApplicationAdapter;
import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3Application;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3ApplicationConfiguration;

/** The game loop: input, then the match, then the picture. */
public final class ArenaWindow extends ApplicationAdapter {
    private static final int FRAME_RATE = 60;

    private final Match match;
    private final int frameLimit;
    private final @Nullable Path screenshot;
    private @Nullable Picture picture;
    private @Nullable Controls controls;
    private int frames;

    private ArenaWindow(Match match, int frameLimit, @Nullable Path screenshot) {
        this.match = match;
        this.frameLimit = frameLimit;
        this.screenshot = screenshot;
    }

    /**
     * Opens the window on this thread, and returns when it has closed.
     *
     * @param frameLimit closes it after this many frames of play; zero for never. A hosted match then advances by
     *     exactly 1/60 s a frame, so that it is the same on any machine.
     * @param screenshot where to save the last of those frames, or null
     * @throws NoWindowException if this machine cannot show one
     */
    public static void open(Match match, int frameLimit, @Nullable Path screenshot) {
        ArenaWindow window = new ArenaWindow(match, frameLimit, screenshot);
        try {
            var unused = new Lwjgl3Application(window, window.configuration());
        } catch (RuntimeException | LinkageError e) {
            if (window.picture == null) {
                throw new NoWindowException(e);
            }
            throw e;
        }
    }

    private Lwjgl3ApplicationConfiguration configuration() {
        var configuration = new Lwjgl3ApplicationConfiguration();
        configuration.setTitle("Precast arena");
        configuration.setWindowedMode(Layout.WIDTH, Layout.HEIGHT);
        configuration.setBackBufferConfig(8, 8, 8, 0, 0, 0, 4);
        configuration.setInitialBackgroundColor(Palette.BACKGROUND);
        configuration.disableAudio(true);
        configuration.useVsync(!isOnVirtualTime());
        configuration.setForegroundFPS(isOnVirtualTime() ? 0 : 4 * FRAME_RATE);
        return configuration;
    }

    private boolean isOnVirtualTime() {
        return frameLimit > 0 && match.isHosted();
    }

    @Override
    public void create() {
        LinkPanel panel = new LinkPanel(match);
        picture = new Picture(match, panel);
        controls = new Controls(match.pilot(), panel, picture.viewport());
        Gdx.input.setInputProcessor(controls);
    }

    @Override
    public void resize(int width, int height) {
        if (width > 0 && height > 0) {
            requireNonNull(picture).viewport().update(width, height, true);
        }
    }

    @Override
    public void render() {
        Picture shown = requireNonNull(picture);
        // docs:begin arena-loop
        requireNonNull(controls).poll();
        match.update(isOnVirtualTime() ? 1f / FRAME_RATE : Gdx.graphics.getDeltaTime());
        shown.draw();
        // docs:end arena-loop
        if (frameLimit > 0 && ++frames == frameLimit) {
            if (screenshot != null) {
                shown.save(screenshot);
            }
            Gdx.app.exit();
        }
    }

    @Override
    public void dispose() {
        if (picture != null) {
            picture.dispose();
        }
    }
}

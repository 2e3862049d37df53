package dev.precast.examples.arena.paint;

import dev.precast.actor.ActorView;
import dev.precast.examples.arena.match.Match;
import dev.precast.examples.arena.match.Rerun;
import dev.precast.examples.arena.paint.Canvas.Font;
import dev.precast.examples.arena.play.Body;
import dev.precast.examples.arena.play.Field;
import dev.precast.examples.arena.play.Stats;
import dev.precast.world.Recording;
import org.jspecify.annotations.Nullable;

/** Shows the moments before the player's death once, with a ring around the killer. */
final class KillCamView {
    private static final float FRAME = 8;
    private static final float TITLE = 22;
    private static final float LARGEST_SCALE = 0.45f;

    private record Showing(Rerun rerun, FieldView field, Sparks sparks) {}

    private final Canvas canvas;
    private final Match match;
    private @Nullable Showing showing;

    KillCamView(Canvas canvas, Match match) {
        this.canvas = canvas;
        this.match = match;
    }

    void update(float seconds) {
        Recording received = match.takeKillCam();
        ActorView self = match.self();
        if (received != null && self != null) {
            Sparks sparks = new Sparks();
            Rerun rerun = sparks.present(new Rerun(received, sparks, self.id()));
            showing = new Showing(rerun, new FieldView(canvas, rerun), sparks);
        }
        if (showing != null) {
            showing.rerun.update(seconds);
            showing = showing.rerun.isAtEnd() ? null : showing;
        }
    }

    /** Draws the kill cam in the lower right corner of an area of this size. The corner is in window coordinates. */
    void draw(float cornerX, float cornerY, float roomWidth, float roomHeight) {
        float scale = Math.min(
                LARGEST_SCALE,
                Math.min((roomWidth - 2 * FRAME) / Field.WIDTH, (roomHeight - 2 * FRAME - TITLE) / Field.HEIGHT));
        if (showing == null || scale <= 0) {
            return;
        }
        float width = scale * Field.WIDTH;
        float height = scale * Field.HEIGHT;
        float left = cornerX - width - FRAME;
        float bottom = cornerY + FRAME;
        canvas.origin(0, 0);
        canvas.color(Palette.BACKGROUND).box(left - FRAME, cornerY, width + 2 * FRAME, height + 2 * FRAME + TITLE, 6);
        canvas.origin(left, bottom, scale);
        showing.field.draw(showing.sparks);
        ActorView killer = showing.rerun.scene().find(match.lastKiller().id());
        if (killer != null) {
            canvas.color(Palette.DANGER)
                    .ring(
                            killer.smoothed(Body.X),
                            killer.smoothed(Body.Y),
                            killer.get(Stats.RADIUS) + 34,
                            1.5f / scale);
        }
        canvas.origin(0, 0);
        canvas.color(Palette.DANGER)
                .textWithin(Font.STRONG, match.lastKiller().caption(), left, bottom + height + 17, width);
        float share =
                showing.rerun.position() / (float) showing.rerun.recording().ticks();
        canvas.bar(left, bottom + height + 2, width, 3, share, Palette.DANGER);
    }
}

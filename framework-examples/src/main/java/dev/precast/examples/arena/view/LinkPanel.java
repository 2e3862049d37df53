package dev.precast.examples.arena.view;

import com.badlogic.gdx.Input.Keys;
import dev.precast.examples.arena.match.Dial;
import dev.precast.examples.arena.match.Match;
import dev.precast.examples.arena.paint.Canvas;
import dev.precast.examples.arena.paint.Canvas.Font;
import dev.precast.examples.arena.paint.Palette;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The top of the side panel: a slider for each dial, and the switches. */
final class LinkPanel {
    static final float LEFT = Layout.PANEL_X + 16;
    static final float WIDTH = Layout.PANEL_WIDTH - 32;
    static final float RIGHT = LEFT + WIDTH;

    private static final float FIRST_DIAL = 636;
    private static final float DIAL_PITCH = 37;
    private static final float FIRST_SWITCH = 485;
    private static final float SWITCH_PITCH = 22;

    private final Match match;
    private final List<Switch> switches;
    private @Nullable Dial dragged;

    LinkPanel(Match match) {
        this.match = match;
        switches = Switch.allOf(match);
    }

    void draw(Canvas canvas) {
        canvas.color(Palette.PANEL)
                .box(Layout.PANEL_X, Layout.MARGIN, Layout.PANEL_WIDTH, Layout.HEIGHT - 2 * Layout.MARGIN, 8);
        canvas.color(Palette.TEXT).text(Font.TITLE, "Precast arena", LEFT, 684);
        canvas.color(Palette.MUTED).text(Font.SMALL, "WASD moves, the mouse aims, Esc quits", LEFT, 661);
        for (Dial dial : Dial.values()) {
            float y = rowOf(dial);
            int value = match.setting(dial);
            float share = (float) value / dial.most();
            drawKey(canvas, lessKey(dial), LEFT, y);
            drawKey(canvas, lessKey(dial) + 1, LEFT + 21, y);
            canvas.color(Palette.TEXT).text(Font.BODY, dial.label(), LEFT + 48, y);
            canvas.textEndingAt(Font.STRONG, dial.format(value), RIGHT, y);
            canvas.bar(LEFT, sliderOf(dial) - 2, WIDTH, 4, share, Palette.YOU);
            canvas.disc(LEFT + share * WIDTH, sliderOf(dial), 6);
        }
        for (int i = 0; i < switches.size(); i++) {
            Switch each = switches.get(i);
            float y = FIRST_SWITCH - i * SWITCH_PITCH;
            drawKey(canvas, each.key(), LEFT, y);
            canvas.color(Palette.TEXT).text(Font.BODY, each.label(), LEFT + 27, y);
            canvas.color(each.isOn() ? Palette.YOU : Palette.TRACK).box(RIGHT - 32, y - 8, 32, 16, 8);
            canvas.color(each.isOn() ? Palette.BACKGROUND : Palette.MUTED).disc(RIGHT - (each.isOn() ? 8 : 24), y, 6);
        }
    }

    private static void drawKey(Canvas canvas, int key, float x, float y) {
        canvas.color(Palette.TRACK).box(x, y - 9, 18, 18, 4);
        canvas.color(Palette.TEXT).textCentred(Font.LABEL, Keys.toString(key), x + 9, y);
    }

    void keyDown(int key) {
        for (Dial dial : Dial.values()) {
            if (key == lessKey(dial) || key == lessKey(dial) + 1) {
                match.turn(dial, match.setting(dial) + (key == lessKey(dial) ? -dial.step() : dial.step()));
            }
        }
        switches.stream().filter(each -> each.key() == key).forEach(Switch::flip);
    }

    void click(float x, float y) {
        for (Dial dial : Dial.values()) {
            if (Math.abs(y - sliderOf(dial)) <= 10) {
                dragged = dial;
                drag(x);
            }
        }
        int row = Math.round((FIRST_SWITCH - y) / SWITCH_PITCH);
        if (row >= 0 && row < switches.size()) {
            switches.get(row).flip();
        }
    }

    void drag(float x) {
        if (dragged != null) {
            match.turn(dragged, Math.round((x - LEFT) / WIDTH * dragged.most() / dragged.step()) * dragged.step());
        }
    }

    void letGo() {
        dragged = null;
    }

    /** The y of a dial's slider. */
    static float sliderOf(Dial dial) {
        return rowOf(dial) - 18;
    }

    private static float rowOf(Dial dial) {
        return FIRST_DIAL - place(dial) * DIAL_PITCH;
    }

    /** The key that turns the dial down. The next key code turns it up. */
    private static int lessKey(Dial dial) {
        return Keys.NUM_1 + 2 * place(dial);
    }

    private static int place(Dial dial) {
        return List.of(Dial.values()).indexOf(dial);
    }
}

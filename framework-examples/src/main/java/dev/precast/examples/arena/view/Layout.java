package dev.precast.examples.arena.view;

import dev.precast.examples.arena.play.Field;

/** Where the parts of the window are, in units that scale with it. The origin is its lower left corner. */
final class Layout {
    static final int WIDTH = 1280;
    static final int HEIGHT = 720;
    static final float MARGIN = 12;

    static final float FIELD_X = MARGIN;
    static final float FIELD_Y = HEIGHT - MARGIN - Field.HEIGHT;
    static final float HUD_HEIGHT = FIELD_Y - 2 * MARGIN;

    static final float PANEL_X = FIELD_X + Field.WIDTH + MARGIN;
    static final float PANEL_WIDTH = WIDTH - MARGIN - PANEL_X;

    private Layout() {}
}

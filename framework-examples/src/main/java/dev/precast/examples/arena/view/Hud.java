package dev.precast.examples.arena.view;

import dev.precast.actor.ActorView;
import dev.precast.examples.arena.match.Match;
import dev.precast.examples.arena.match.Words;
import dev.precast.examples.arena.paint.Canvas;
import dev.precast.examples.arena.paint.Canvas.Font;
import dev.precast.examples.arena.paint.Color;
import dev.precast.examples.arena.paint.Palette;
import dev.precast.examples.arena.paint.Slot;
import dev.precast.examples.arena.paint.SlotView;
import dev.precast.examples.arena.play.Field;
import dev.precast.examples.arena.play.Kit;
import dev.precast.examples.arena.play.Stats;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The player's own state: pools, the ability bar, and what the ability under the pointer does. It only reads views. */
final class Hud {
    private static final float POOLS_WIDTH = 200;
    private static final float SLOT_PITCH = 63;
    private static final float FIRST_SLOT = Layout.FIELD_X + POOLS_WIDTH + 48;
    private static final float TIP_WIDTH = 300;

    /** The tip waits this long, so that it does not appear when the pointer overshoots the field while aiming. */
    private static final float TIP_DELAY_SECONDS = 0.3f;

    private final Canvas canvas;
    private final Match match;
    private final SlotView slots;
    private @Nullable Slot hovered;
    private float offBarAt;

    Hud(Canvas canvas, Match match) {
        this.canvas = canvas;
        this.match = match;
        slots = new SlotView(canvas, match);
    }

    void draw() {
        canvas.color(Palette.PANEL).box(Layout.FIELD_X, Layout.MARGIN, Field.WIDTH, Layout.HUD_HEIGHT, 8);
        ActorView self = match.self();

        if (self == null) {
            return;
        }
        drawPool("Health", self.get(Stats.HEALTH), self.get(Stats.MAX_HEALTH), Palette.HEALTH, 2);
        drawPool("Stamina", self.get(Stats.STAMINA), self.get(Stats.MAX_STAMINA), Palette.STAMINA, 1);
        drawPool("Mana", self.get(Stats.MANA), self.get(Stats.MAX_MANA), Palette.MANA, 0);
        for (int i = 0; i < Slot.ALL.size(); i++) {
            drawSlot(self, Slot.ALL.get(i), FIRST_SLOT + i * SLOT_PITCH, Layout.MARGIN + 56);
        }
        if (hovered != null && match.seconds() > offBarAt + TIP_DELAY_SECONDS) {
            drawTip(hovered);
        }
    }

    /** Follows the pointer, in the window's units. */
    void pointAt(float x, float y) {
        int place = Math.round((x - FIRST_SLOT) / SLOT_PITCH);
        boolean isOnBar = y >= Layout.MARGIN && y <= Layout.MARGIN + Layout.HUD_HEIGHT;
        hovered = isOnBar && place >= 0 && place < Slot.ALL.size() ? Slot.ALL.get(place) : null;
        offBarAt = hovered == null ? match.seconds() : offBarAt;
    }

    private void drawTip(Slot slot) {
        List<String> lines = canvas.wrap(Font.BODY, Kit.describe(slot.ability()), TIP_WIDTH - 24);
        float middle = FIRST_SLOT + Slot.ALL.indexOf(slot) * SLOT_PITCH;
        float left = Math.min(middle - TIP_WIDTH / 2, Layout.FIELD_X + Field.WIDTH - TIP_WIDTH);
        float height = 18 * lines.size() + 38;
        float top = Layout.FIELD_Y - 6 + height;
        canvas.color(Palette.TRACK).box(left, top - height, TIP_WIDTH, height, 8);
        canvas.color(slot.color()).text(Font.STRONG, Words.name(slot.ability()), left + 12, top - 18);
        for (int i = 0; i < lines.size(); i++) {
            canvas.color(Palette.TEXT).text(Font.BODY, lines.get(i), left + 12, top - 38 - 18 * i);
        }
    }

    private void drawPool(String name, float value, float most, Color color, int row) {
        float x = Layout.FIELD_X + 16;
        float y = Layout.MARGIN + 24 + row * 28;
        canvas.color(Palette.MUTED).text(Font.SMALL, name, x, y);
        canvas.bar(x + 56, y - 7, POOLS_WIDTH - 100, 14, value / most, color);
        canvas.color(Palette.TEXT)
                .textEndingAt(Font.STRONG, Integer.toString((int) Math.ceil(value)), x + POOLS_WIDTH - 10, y);
    }

    private void drawSlot(ActorView self, Slot slot, float x, float y) {
        slots.draw(self, slot, x, y);
        canvas.color(Palette.MUTED).textCentred(Font.SMALL, Words.name(slot.ability()), x, y + SlotView.RADIUS + 11);
        float width = canvas.width(Font.LABEL, slot.keyName()) + 14;
        canvas.color(Palette.TRACK).box(x - width / 2, y - SlotView.RADIUS - 24, width, 18, 4);
        canvas.color(Palette.TEXT).textCentred(Font.LABEL, slot.keyName(), x, y - SlotView.RADIUS - 15);
    }
}

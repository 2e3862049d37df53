package dev.precast.examples.arena.paint;

import dev.precast.actor.ActorView;
import dev.precast.actor.EffectView;
import dev.precast.effect.Effect;
import dev.precast.examples.arena.match.Match;
import dev.precast.examples.arena.match.ResponseTimer;
import dev.precast.examples.arena.match.Words;
import dev.precast.examples.arena.paint.Canvas.Font;
import dev.precast.examples.arena.play.Body;
import dev.precast.examples.arena.play.Effects;
import dev.precast.examples.arena.play.Field;
import dev.precast.examples.arena.play.Tags;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The HUD over the field. The response time, buffs and banners stack from the top. The cast bar, refusals and kill cam
 * stack from the bottom.
 */
public final class Overlay {
    private static final Map<Effect, Color> BUFFS = Map.of(
            Effects.SPRINTING, Palette.STAMINA,
            Effects.MOMENTUM, Palette.YOU,
            Effects.FURY, Palette.STAMINA,
            Effects.SHIELDED, Palette.SHIELD,
            Effects.PROTECTED, Palette.TEXT,
            Effects.UNSTOPPABLE, Palette.TEXT,
            Effects.BURN, Palette.FIRE,
            Effects.STUNNED, Palette.SHOCK);

    private static final float GAP = 6;
    private static final float CAST_HEIGHT = 40;
    /** From one line to the next, in font sizes. */
    private static final float LINE_PITCH = 1.3f;

    private final Canvas canvas;
    private final Match match;
    private final KillCamView killCam;
    private float width;

    /** On a phone, text is smaller. */
    private boolean isCramped;

    public Overlay(Canvas canvas, Match match) {
        this.canvas = canvas;
        this.match = match;
        killCam = new KillCamView(canvas, match);
    }

    public void update(float seconds) {
        killCam.update(seconds);
    }

    /** Fills this area of the window. Each part takes the room that the parts before it left, so none covers another. */
    public void draw(float x, float y, float width, float height) {
        this.width = width;
        isCramped = width < 500 || height < 330;
        canvas.origin(x, y);
        ActorView self = match.self();
        float top = self == null ? height : drawChips(self, height - GAP);
        String banner = banner(self);
        if (banner != null) {
            top = drawLines(isCramped ? Font.STRONG : Font.TITLE, Palette.TEXT, banner, top - GAP, true);
        }
        if (self != null) {
            // A dead fighter casts nothing, so the notice can make way for the kill cam.
            float bottom = drawNotice(self.has(Tags.DEAD) ? GAP : CAST_HEIGHT + 2 * GAP) + GAP;
            drawCast(self);
            killCam.draw(x + width - GAP, y + bottom, (isCramped ? 0.7f : 0.45f) * width, top - GAP - bottom);
        }
        canvas.origin(0, 0);
    }

    private @Nullable String banner(@Nullable ActorView self) {
        String trouble = match.trouble();
        if (trouble != null || self == null || !self.has(Tags.DEAD)) {
            return trouble;
        }
        EffectView wait = self.findEffect(Effects.RESPAWNING);
        return "You are down. Back in "
                + Words.seconds(wait == null ? 0 : wait.duration().remainingSeconds()) + " s";
    }

    /**
     * Draws the response time on the right, and the buffs in as many rows as they need. Returns the y of their bottom
     * edge.
     */
    private float drawChips(ActorView self, float top) {
        Font font = isCramped ? Font.LABEL : Font.STRONG;
        float height = isCramped ? 23 : 30;
        float x = GAP;
        float y = top - height;
        float right = drawResponse(self, font, y, height) - GAP;
        for (int i = 0; i < self.effectCount(); i++) {
            EffectView effect = self.effect(i);
            Color color = BUFFS.get(effect.effect());
            if (color == null || effect.isInhibited()) {
                continue;
            }
            String text = Words.buff(effect);
            float chip = canvas.width(font, text) + 16;
            if (x + chip > right) {
                x = GAP;
                y -= height + GAP / 2;
                right = width - GAP;
            }
            canvas.color(Palette.BACKGROUND, 0.65f).box(x, y, chip, height, 5);
            canvas.bar(x + 8, y + 3, chip - 16, 3, 1 - effect.duration().fraction(), color);
            canvas.color(color).textCentred(font, text, x + chip / 2, y + height / 2 + 3);
            x += chip + GAP / 2;
        }
        return y;
    }

    /** Draws the response time, and returns the x of its left edge. */
    private float drawResponse(ActorView self, Font font, float y, float height) {
        int millis = match.responseTimer().millis(match.isPredicting());
        if (millis == ResponseTimer.UNKNOWN) {
            return width;
        }
        String text = "Press to screen: " + millis + " ms";
        float chip = canvas.width(font, text) + 16;
        float left = width - GAP - chip;
        // This label never goes away, so it fades when the player walks under it.
        float opacity = self.get(Body.X) > Field.WIDTH - 240 && self.get(Body.Y) > Field.HEIGHT - 80 ? 0.3f : 1;
        canvas.color(Palette.BACKGROUND, 0.65f * opacity).box(left, y, chip, height, 5);
        canvas.color(match.isPredicting() ? Palette.YOU : Palette.FIRE, opacity)
                .text(font, text, left + 8, y + height / 2);
        return left;
    }

    private void drawCast(ActorView self) {
        Slot spell = Slot.castBy(self);
        if (spell == null) {
            return;
        }
        float length = Math.min(240, width - 2 * GAP - 20);
        float x = (width - length) / 2;
        float left = self.ability(spell.ability()).activation().remainingSeconds();
        canvas.color(Palette.BACKGROUND, 0.85f).box(x - 10, GAP, length + 20, CAST_HEIGHT, 6);
        canvas.bar(x, GAP + 8, length, 8, spell.castShare(self), spell.color());
        canvas.color(Palette.TEXT).text(Font.STRONG, Words.name(spell.ability()), x, GAP + 27);
        canvas.color(Palette.MUTED).textEndingAt(Font.BODY, Words.seconds(left) + " s", x + length, GAP + 27);
    }

    /**
     * Draws the notice, and returns the y of its top. Room for one line is always kept, so that the kill cam does not
     * move.
     */
    private float drawNotice(float bottom) {
        Font font = isCramped ? Font.LABEL : Font.STRONG;
        String notice = match.pilot().notice();
        return notice == null ? bottom + heightOf(font, 1) : drawLines(font, Palette.DANGER, notice, bottom, false);
    }

    /**
     * Draws wrapped text in a centred box, below the edge if {@code hangs} and otherwise above. Returns the box's other
     * edge.
     */
    private float drawLines(Font font, Color color, String text, float edge, boolean hangs) {
        List<String> lines = canvas.wrap(font, text, width - 2 * GAP - 20);
        float widest = 0;
        for (String line : lines) {
            widest = Math.max(widest, canvas.width(font, line));
        }
        float height = heightOf(font, lines.size());
        float bottom = hangs ? edge - height : edge;
        canvas.color(Palette.BACKGROUND, 0.88f).box((width - widest) / 2 - 10, bottom, widest + 20, height, 6);
        canvas.color(color);
        for (int i = 0; i < lines.size(); i++) {
            canvas.textCentred(font, lines.get(i), width / 2, bottom + height - (1 + LINE_PITCH * i) * font.size);
        }
        return hangs ? bottom : bottom + height;
    }

    private static float heightOf(Font font, int lines) {
        return (2 + LINE_PITCH * (lines - 1)) * font.size;
    }
}

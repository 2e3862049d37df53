package dev.precast.examples.arena.paint;

import dev.precast.actor.ActorView;
import dev.precast.actor.EffectView;
import dev.precast.actor.Progress;
import dev.precast.examples.arena.match.HitMarkers;
import dev.precast.examples.arena.match.Show;
import dev.precast.examples.arena.match.Words;
import dev.precast.examples.arena.paint.Canvas.Font;
import dev.precast.examples.arena.play.Body;
import dev.precast.examples.arena.play.Cues;
import dev.precast.examples.arena.play.Effects;
import dev.precast.examples.arena.play.Field;
import dev.precast.examples.arena.play.Fighters;
import dev.precast.examples.arena.play.Geometry;
import dev.precast.examples.arena.play.Kit;
import dev.precast.examples.arena.play.Stats;
import dev.precast.examples.arena.play.Tags;

/** Draws the field and the actors on it, in the field's own coordinates. */
public final class FieldView {
    private static final int GRID_STEP = 49;

    private final Canvas canvas;
    private final Show match;

    public FieldView(Canvas canvas, Show match) {
        this.canvas = canvas;
        this.match = match;
    }

    /** Draws the whole field, back to front. */
    public void draw(Sparks sparks) {
        drawGround();
        drawActors();
        sparks.draw(canvas);
        drawHitMarkers();
        drawPlates();
    }

    private void drawGround() {
        canvas.color(Palette.FLOOR).rect(0, 0, Field.WIDTH, Field.HEIGHT);
        canvas.color(Palette.GRID);
        for (int x = GRID_STEP; x < Field.WIDTH; x += GRID_STEP) {
            canvas.rect(x, 0, 1, Field.HEIGHT);
        }
        for (int y = (int) (Field.HEIGHT / 2) % GRID_STEP; y < Field.HEIGHT; y += GRID_STEP) {
            canvas.rect(0, y, Field.WIDTH, 1);
        }
        canvas.ring(Field.WIDTH / 2, Field.HEIGHT / 2, 2 * GRID_STEP, 3);
        for (Field.Wall wall : Field.OBSTACLES) {
            float width = wall.right() - wall.left();
            float height = wall.top() - wall.bottom();
            canvas.color(Palette.SHADOW, 0.3f).box(wall.left() + 3, wall.bottom() - 5, width, height, 4);
            canvas.color(Palette.WALL).box(wall.left(), wall.bottom(), width, height, 3);
            canvas.color(Palette.WALL_TOP).box(wall.left(), wall.bottom() + 5, width, height - 5, 3);
        }
    }

    private void drawActors() {
        for (ActorView actor : match.scene().actors()) {
            if (!Fighters.isFighter(actor)) {
                drawMissile(actor);
            } else if (actor.has(Tags.DEAD)) {
                drawGrave(actor);
            } else {
                drawFighter(actor);
            }
        }
        ActorView ghost = match.ghost();
        if (ghost != null && !ghost.has(Tags.DEAD)) {
            drawGhost(ghost.get(Body.X), ghost.get(Body.Y), ghost.get(Stats.RADIUS));
        }
    }

    /** Names, health and cast bars, which go over everything else on the field. */
    private void drawPlates() {
        for (ActorView actor : match.scene().actors()) {
            if (Fighters.isFighter(actor) && !actor.has(Tags.DEAD)) {
                drawPlate(actor);
            }
        }
    }

    /** A cross on each victim: white until the verdict, then red if the hit landed, or else grey with the reason. */
    private void drawHitMarkers() {
        for (HitMarkers.Marker marker : match.hitMarkers().shown()) {
            ActorView victim = match.scene().find(marker.victim());
            if (victim != null) {
                drawHitMarker(victim, marker.verdict(), match.hitMarkers().age(marker));
            }
        }
    }

    private void drawHitMarker(ActorView victim, HitMarkers.Verdict verdict, float age) {
        float x = victim.smoothed(Body.X);
        float y = victim.smoothed(Body.Y);
        float near = victim.get(Stats.RADIUS) + 3 + 10 * age;
        Color color = switch (verdict) {
            case AWAITED -> Palette.TEXT;
            case LANDED -> Palette.DANGER;
            case RESISTED, MISSED -> Palette.MUTED;
        };
        canvas.color(color, 2 * (1 - age));
        for (int i = 0; i < 4; i++) {
            canvas.ray(x, y, (i + 0.5f) * Geometry.QUARTER_TURN, near, near + 13, 3.5f);
        }
        if (verdict == HitMarkers.Verdict.RESISTED || verdict == HitMarkers.Verdict.MISSED) {
            canvas.textCentred(Font.LABEL, verdict.name(), x, y - near - 18);
        }
    }

    private void drawMissile(ActorView missile) {
        Color color = missile.archetype().equals(Fighters.DART) ? Palette.SEEKER : Palette.FIRE;
        float x = missile.smoothed(Body.X);
        float y = missile.smoothed(Body.Y);
        float radius = missile.get(Stats.RADIUS);
        float backX = -Geometry.cos(missile.get(Body.FACING));
        float backY = -Geometry.sin(missile.get(Body.FACING));
        canvas.color(color, 0.45f).glow(x, y, 4 * radius);
        for (int i = 6; i > 0; i--) {
            canvas.color(color, 0.7f - i * 0.1f).disc(x + backX * i * 6, y + backY * i * 6, radius * (1 - i * 0.11f));
        }
        canvas.color(color).disc(x, y, radius);
        canvas.color(Palette.EMBER).disc(x, y, radius * 0.6f);
    }

    private void drawGrave(ActorView fighter) {
        float x = fighter.smoothed(Body.X);
        float y = fighter.smoothed(Body.Y);
        float arm = fighter.get(Stats.RADIUS) * 0.7f;
        canvas.color(Palette.of(fighter, match), 0.4f);
        canvas.ray(x, y, Geometry.TURN / 8, -arm, arm, 4);
        canvas.ray(x, y, -Geometry.TURN / 8, -arm, arm, 4);
        EffectView wait = fighter.findEffect(Effects.RESPAWNING);
        if (wait != null) {
            canvas.arc(
                    x,
                    y,
                    arm + 5,
                    arm + 7,
                    Geometry.QUARTER_TURN,
                    -Geometry.TURN * wait.duration().fraction());
        }
    }

    private void drawFighter(ActorView fighter) {
        float x = fighter.smoothed(Body.X);
        float y = fighter.smoothed(Body.Y);
        float radius = fighter.get(Stats.RADIUS);
        float facing = fighter.get(Body.FACING);
        Color color = Palette.of(fighter, match);
        canvas.color(color, match.isSelf(fighter) ? 0.35f : 0.18f).glow(x, y, radius * 2.6f);
        if (Fighters.isBoss(fighter)) {
            for (int i = 1; i < 8; i++) {
                drawPoint(canvas.color(color, 0.75f), x, y, radius, facing + i * Geometry.TURN / 8, 8);
            }
        }
        drawPoint(canvas.color(Palette.TEXT), x, y, radius, facing, 11);
        canvas.color(color).disc(x, y, radius);
        canvas.color(Palette.BACKGROUND, 0.45f).disc(x, y, radius - 4);
        canvas.color(color).disc(x, y, radius * 0.35f);
        drawStates(fighter, x, y, radius);
        drawMelee(fighter, x, y, radius, facing);
    }

    private void drawMelee(ActorView fighter, float x, float y, float radius, float facing) {
        Progress windUp = fighter.ability(Kit.BASH).activation();
        if (windUp.isRunning()) {
            // The blow lands when the fill reaches the rim, so players can time a parry by it.
            float sweep = Kit.BASH_ARC.sweep();
            float from = facing - sweep / 2;
            float rim = radius + Kit.BASH_ARC.reach();
            float fill = Geometry.lerp(radius, rim, windUp.fraction());
            canvas.color(Palette.BASH, 0.14f).arc(x, y, fill, rim, from, sweep);
            canvas.color(Palette.BASH, 0.45f).arc(x, y, radius, fill, from, sweep);
            canvas.color(Palette.BASH).arc(x, y, rim - 2, rim, from, sweep);
            canvas.color(Palette.TEXT).arc(x, y, fill - 2, fill, from, sweep);
        }
        if (fighter.ability(Kit.LUNGE).activation().isRunning()) {
            drawPoint(canvas.color(Palette.LUNGE), x, y, radius, facing, 30);
        }
        for (int i = 0; i < 4 && fighter.has(Tags.PARRYING); i++) {
            canvas.color(Palette.TEXT)
                    .arc(x, y, radius + 7, radius + 12, facing - 0.6f + i * Geometry.QUARTER_TURN, 1.2f);
        }
    }

    private static void drawPoint(Canvas canvas, float x, float y, float radius, float direction, float length) {
        float spread = 7 / radius;
        canvas.triangle(
                x + Geometry.cos(direction - spread) * radius, y + Geometry.sin(direction - spread) * radius,
                x + Geometry.cos(direction + spread) * radius, y + Geometry.sin(direction + spread) * radius,
                x + Geometry.cos(direction) * (radius + length), y + Geometry.sin(direction) * (radius + length));
    }

    private void drawStates(ActorView fighter, float x, float y, float radius) {
        float time = match.seconds();
        Slot spell = Slot.castBy(fighter);
        if (spell != null) {
            float share = spell.castShare(fighter);
            canvas.color(spell.color(), 0.5f).glow(x, y, radius + 10 + 22 * share);
            canvas.color(spell.color())
                    .arc(x, y, radius + 2, radius + 5, Geometry.QUARTER_TURN, -Geometry.TURN * share);
        }
        if (fighter.stacks(Effects.SHIELDED) > 0) {
            canvas.color(Palette.SHIELD, 0.16f).disc(x, y, radius + 9);
            canvas.color(Palette.SHIELD, 0.9f).ring(x, y, radius + 9, 2);
        }
        if (fighter.has(Tags.PROTECTED)) {
            canvas.color(Palette.TEXT, 0.4f + 0.25f * Geometry.sin(time * 12)).ring(x, y, radius + 6, 2);
        }
        for (int i = 0; i < 5 && fighter.has(Cues.BURNING); i++) {
            float rise = (time * 1.6f + i * 0.4f) % 1;
            canvas.color(i % 2 == 0 ? Palette.FIRE : Palette.EMBER, 1 - rise)
                    .disc(x + (i - 2) * radius * 0.38f, y - radius * 0.3f + rise * radius * 1.6f, 4.5f - 3 * rise);
        }
        for (int i = 0; i < 4 && fighter.has(Tags.STUNNED); i++) {
            float angle = time * 6 + i * Geometry.QUARTER_TURN;
            canvas.color(Palette.SHOCK)
                    .disc(x + Geometry.cos(angle) * (radius + 5), y + Geometry.sin(angle) * (radius + 5), 3.5f);
        }
    }

    private void drawGhost(float x, float y, float radius) {
        int dashes = 10;
        canvas.color(Palette.TEXT, 0.75f);
        for (int i = 0; i < dashes; i++) {
            canvas.arc(x, y, radius - 1, radius + 1, Geometry.TURN * i / dashes, Geometry.TURN * 0.6f / dashes);
        }
        canvas.textCentred(Font.LABEL, "server", x, y - radius - 10);
    }

    private void drawPlate(ActorView fighter) {
        float radius = fighter.get(Stats.RADIUS);
        float width = 3 * radius;
        float x = Geometry.clamp(fighter.smoothed(Body.X), width / 2 + 2, Field.WIDTH - width / 2 - 2);
        float y = Math.min(fighter.smoothed(Body.Y) + radius + 14, Field.HEIGHT - 24);
        canvas.bar(
                x - width / 2,
                y,
                width,
                5,
                Fighters.healthShare(fighter),
                match.isSelf(fighter) ? Palette.HEALTH : Palette.DANGER);
        canvas.color(Palette.of(fighter, match)).textCentred(Font.LABEL, match.nameOf(fighter), x, y + 14);
        Slot spell = Slot.castBy(fighter);
        if (spell != null && !match.isSelf(fighter)) {
            float below = Math.max(fighter.smoothed(Body.Y) - radius - 19, 20);
            canvas.bar(x - 30, below, 60, 6, spell.castShare(fighter), spell.color());
            canvas.textCentred(Font.LABEL, Words.name(spell.ability()), x, below - 9);
        }
    }
}

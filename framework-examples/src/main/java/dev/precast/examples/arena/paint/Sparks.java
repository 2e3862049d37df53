package dev.precast.examples.arena.paint;

import static java.util.Objects.requireNonNull;

import dev.precast.ability.Cosmetic;
import dev.precast.actor.ActorView;
import dev.precast.cue.Cue;
import dev.precast.cue.CueEvent;
import dev.precast.examples.arena.match.Show;
import dev.precast.examples.arena.match.Words;
import dev.precast.examples.arena.paint.Canvas.Font;
import dev.precast.examples.arena.play.ArenaRules;
import dev.precast.examples.arena.play.Body;
import dev.precast.examples.arena.play.Cues;
import dev.precast.examples.arena.play.Geometry;
import dev.precast.examples.arena.play.Kit;
import dev.precast.examples.arena.play.Presenter;
import dev.precast.examples.arena.play.Stats;
import dev.precast.id.ActorId;
import dev.precast.variable.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Short-lived visual effects. Cosmetic hooks and cues start them, and a mispredicted one is removed. */
public final class Sparks implements Presenter {
    /**
     * A spark that arrives late skips at most this share of its lifetime, so that the player still sees what hit them.
     */
    private static final float MOST_SKIPPED = 0.5f;

    /** Draws a spark at an age from 0 to 1. */
    private interface Look {
        void draw(Canvas canvas, float age);
    }

    private record Spark(ActorId actor, long id, float born, float lifetime, Look look) {}

    private final List<Spark> sparks = new ArrayList<>();
    private final Map<ActorId, Integer> numbersShown = new HashMap<>();

    private @Nullable Show show;

    /** Sets the show, and returns it. The constructor cannot take it, because the show is built with this presenter. */
    public <T extends Show> T present(T shown) {
        show = shown;
        return shown;
    }

    private Show show() {
        return requireNonNull(show);
    }

    void draw(Canvas canvas) {
        forgetTheOld();
        float now = show().seconds();
        sparks.forEach(spark -> spark.look.draw(canvas, (now - spark.born) / spark.lifetime));
    }

    private void forgetTheOld() {
        float now = show().seconds();
        sparks.removeIf(spark -> now >= spark.born + spark.lifetime);
    }

    private void add(CueEvent cue, float lifetime, Look look) {
        add(cue.actor(), cue.id(), cue.ticksLate(), lifetime, look);
    }

    private void add(Cosmetic moment, float lifetime, Look look) {
        add(moment.actor().id(), moment.id(), moment.ticksLate(), lifetime, look);
    }

    private void add(ActorId actor, long id, long ticksLate, float lifetime, Look look) {
        // A hidden tab draws nothing, and its sparks must not pile up.
        forgetTheOld();
        float skipped = Math.min((float) ticksLate / ArenaRules.RULES.tickRate(), MOST_SKIPPED * lifetime);
        sparks.add(new Spark(actor, id, show().seconds() - skipped, lifetime, look));
    }

    @Override
    public void tracer(Cosmetic shot, float direction, float length) {
        ActorView shooter = shot.actor();
        float x = shooter.smoothed(Body.X);
        float y = shooter.smoothed(Body.Y);
        float muzzle = Math.min(length, shooter.get(Stats.RADIUS) + 8);
        Color color = Palette.of(shooter, show());
        add(shot, 0.25f, (canvas, age) -> {
            canvas.color(color, 0.35f * (1 - age)).ray(x, y, direction, muzzle, length, 6);
            canvas.color(Palette.TEXT, 1 - age).ray(x, y, direction, muzzle, length, 1.5f);
            canvas.glow(x + Geometry.cos(direction) * length, y + Geometry.sin(direction) * length, 14);
        });
    }

    @Override
    public void swing(Cosmetic blow, float direction, float reach, float sweep) {
        ActorView fighter = blow.actor();
        Color color = Palette.of(fighter, show());
        add(blow, 0.28f, (canvas, age) -> {
            float x = fighter.smoothed(Body.X);
            float y = fighter.smoothed(Body.Y);
            float swept = sweep * Math.min(1, 0.3f + 3 * age);
            canvas.color(color, 0.35f * (1 - age)).arc(x, y, reach * 0.5f, reach, direction - sweep / 2, swept);
            canvas.color(Palette.TEXT, 1 - age).arc(x, y, reach - 3, reach, direction - sweep / 2, swept);
        });
    }

    @Override
    public void retract(ActorView actor, long id) {
        retract(actor.id(), id);
    }

    @Override
    public void onCueCancelled(CueEvent event) {
        retract(event.actor(), event.id());
    }

    private void retract(ActorId actor, long id) {
        sparks.removeIf(spark -> spark.id == id && spark.actor.equals(actor));
    }

    @Override
    public void onCuePlayed(CueEvent event) {
        Cue cue = event.cue();
        ActorView actor = show().scene().find(event.actor());
        // A missile has despawned by the time it bursts, so its cue carries the position.
        if (cue.equals(Cues.EXPLODED)) {
            burst(event, event.payload(), Palette.FIRE, Kit.BLAST_REACH);
        } else if (cue.equals(Cues.POPPED)) {
            burst(event, event.payload(), Palette.SEEKER, 18);
        } else if (actor != null) {
            playOn(actor, event);
        }
    }

    private void playOn(ActorView actor, CueEvent event) {
        Cue cue = event.cue();
        ActorView other = show().scene().find(event.payload().target());
        int amount = Words.amount(event.payload().get(Cues.AMOUNT));
        if (cue.equals(Cues.DASHED)) {
            streak(actor, event, Palette.of(actor, show()));
        } else if (cue.equals(Cues.LUNGED)) {
            streak(actor, event, Palette.LUNGE);
        } else if (cue.equals(Cues.PARRIED)) {
            burst(event, actor, Palette.TEXT, 2.5f * actor.get(Stats.RADIUS));
            number(actor, event, "Parry!", Palette.TEXT);
        } else if (cue.equals(Cues.HEALED) && amount > 0) {
            number(actor, event, "+" + amount, Palette.HEALTH);
        } else if (cue.equals(Cues.ABSORBED) && amount > 0) {
            number(actor, event, "(" + amount + ")", Palette.SHIELD);
        } else if (cue.equals(Cues.HURT) && amount > 0) {
            number(actor, event, "-" + amount, show().isSelf(actor) ? Palette.DANGER : Palette.TEXT);
        } else if (cue.equals(Cues.KILLED)) {
            burst(event, actor, Palette.of(actor, show()), 3 * actor.get(Stats.RADIUS));
        } else if (cue.equals(Cues.ZAPPED) && other != null) {
            bolt(event, actor, other);
        }
    }

    @Override
    public void onLeave(ActorView actor) {
        numbersShown.remove(actor.id());
    }

    private void streak(ActorView fighter, CueEvent event, Color color) {
        float fromX = fighter.smoothed(Body.X);
        float fromY = fighter.smoothed(Body.Y);
        add(event, 0.35f, (canvas, age) -> {
            for (int i = 0; i < 6; i++) {
                float x = Geometry.lerp(fromX, fighter.smoothed(Body.X), i / 6f);
                float y = Geometry.lerp(fromY, fighter.smoothed(Body.Y), i / 6f);
                canvas.color(color, (0.1f + 0.05f * i) * (1 - age))
                        .disc(x, y, fighter.get(Stats.RADIUS) * (0.5f + i * 0.08f));
            }
        });
    }

    private void number(ActorView fighter, CueEvent event, String text, Color color) {
        // Numbers that come together take different places, so that each can be read.
        int place = numbersShown.merge(fighter.id(), 1, (count, one) -> (count + one) % 4);
        float aside = (place % 2 == 0 ? 1 : -1) * (fighter.get(Stats.RADIUS) + 24);
        float above = place < 2 ? -24 : -6;
        add(
                event,
                0.8f,
                (canvas, age) -> canvas.color(color, 3 * (1 - age))
                        .textCentred(
                                Font.STRONG,
                                text,
                                fighter.smoothed(Body.X) + aside,
                                fighter.smoothed(Body.Y) + above + 26 * age));
    }

    private void burst(CueEvent event, Values place, Color color, float radius) {
        float x = place.get(Body.X);
        float y = place.get(Body.Y);
        add(event, 0.45f, (canvas, age) -> {
            float reach = radius * Math.min(1, 0.4f + 2.5f * age);
            canvas.color(color, 0.9f * (1 - age)).glow(x, y, 1.4f * reach);
            canvas.color(color, 1 - age).ring(x, y, reach, 3);
            canvas.color(Palette.EMBER, 1 - age);
            for (int i = 0; i < 10; i++) {
                canvas.ray(x, y, i * Geometry.TURN / 10, reach * (0.4f + 0.7f * age), reach * (0.7f + 0.6f * age), 2);
            }
        });
    }

    private void bolt(CueEvent event, ActorView from, ActorView to) {
        add(event, 0.35f, (canvas, age) -> {
            int joints = 9;
            float x = from.smoothed(Body.X);
            float y = from.smoothed(Body.Y);
            canvas.color(Palette.SHOCK, 1.5f * (1 - age));
            for (int i = 1; i <= joints; i++) {
                float crook = i == joints ? 0 : 11;
                float nextX = Geometry.lerp(from.smoothed(Body.X), to.smoothed(Body.X), (float) i / joints)
                        + crook * Geometry.sin(i * 2.6f + age * 20);
                float nextY = Geometry.lerp(from.smoothed(Body.Y), to.smoothed(Body.Y), (float) i / joints)
                        + crook * Geometry.cos(i * 3.7f + age * 20);
                canvas.line(x, y, nextX, nextY, 2.5f);
                x = nextX;
                y = nextY;
            }
        });
    }
}

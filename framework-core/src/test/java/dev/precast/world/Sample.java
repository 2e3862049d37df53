package dev.precast.world;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static java.util.Objects.requireNonNull;

import dev.precast.ability.Ability;
import dev.precast.ability.Actor;
import dev.precast.ability.Charges;
import dev.precast.ability.Phase;
import dev.precast.ability.Signal;
import dev.precast.actor.Archetype;
import dev.precast.attribute.Attribute;
import dev.precast.attribute.Visibility;
import dev.precast.cue.Cue;
import dev.precast.effect.Effect;
import dev.precast.effect.Stacking;
import dev.precast.id.ActorId;
import dev.precast.internal.authority.RemotePlayer;
import dev.precast.internal.authority.Simulation;
import dev.precast.internal.sight.View;
import dev.precast.rules.Rules;
import dev.precast.tag.Tag;
import dev.precast.variable.FloatVariable;
import dev.precast.variable.IntVariable;
import dev.precast.variable.Payload;
import dev.precast.variable.Scope;
import dev.precast.variable.Variable;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Proxy;
import java.util.Map;

/** The small match in {@code match-1.recording}, which has something in every table and of every kind of event. */
final class Sample {
    static final Attribute HEALTH =
            Attribute.named("health").initial(100).min(0).precision(1).build();
    static final Attribute MANA =
            Attribute.named("mana").initial(50).visibility(Visibility.OWNER).build();
    static final Attribute THREAT =
            Attribute.named("threat").initial(7).visibility(Visibility.SERVER).build();
    static final FloatVariable X =
            Variable.ofFloat("x").precision(0.5f).interpolated().build();
    static final IntVariable POWER =
            Variable.ofInt("power").scope(Scope.ACTIVATION).build();
    static final FloatVariable SHIELD =
            Variable.ofFloat("shield").scope(Scope.EFFECT).build();
    static final Tag PLOTTING = Tag.of("Covert.Plotting");
    static final Tag HIDDEN = Tag.of("Hidden");
    static final Cue BANG = Cue.named("bang");
    static final Cue GLOW = Cue.named("glow");
    static final Effect WOUND = Effect.instant("wound").add(HEALTH, -12.25f).build();
    static final Effect WARD = Effect.timed("ward", ofSeconds(5))
            .add(HEALTH, 20)
            .variables(SHIELD)
            .stacking(Stacking.perTarget(3))
            .lastingCue(GLOW)
            .build();
    static final Ability SWING = new Ability(Ability.named("swing")
            .cost(MANA, 10)
            .cooldown(ofSeconds(2))
            .charges(Charges.of(2, ofSeconds(6)))
            .phases(
                    Phase.of("wind-up", ofMillis(500)),
                    Phase.of("blow", ofMillis(500))
                            .onStart(step -> step.hit(requireNonNull(step.seen(step.target())), step.spec(WOUND))))
            .on(Signal.STARTED, step -> {
                step.set(POWER, 3);
                step.cue(BANG, Payload.of(X, 1.5f));
            })
            .sees(X)
            .uses(POWER, BANG, WOUND));
    static final Archetype HERO = Archetype.named("hero").abilities(SWING).build();
    static final Archetype SPARK = Archetype.named("spark").build();
    static final ActorId ANN = new ActorId(1);
    static final ActorId BOB = new ActorId(2);

    private Sample() {}

    static Rules.Builder rules() {
        return Rules.builder().add(HERO, SPARK, WARD, THREAT).teamOnly(PLOTTING).concealedBy(HIDDEN);
    }

    /** Ticks 1 to 600. Ann walks throughout, and swings at Bob from tick 61. Bob is warded from 121, and hides from 481. */
    static byte[] record(boolean withServerOnlyValues) {
        World world = World.builder(rules().build()).seed(1).build();
        Actor ann = world.spawn(HERO);
        Actor bob = world.spawn(HERO);
        ann.setTeam(1);
        bob.setTeam(2);
        bob.addTag(PLOTTING);
        Simulation.of(world).players.add(watching(bob, ann));
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try (MatchRecorder recorder = world.record(file, Runnable::run, withServerOnlyValues)) {
            for (int tick = 1; tick <= 600; tick++) {
                ann.set(X, tick * 0.1f);
                if (tick == 61) {
                    ann.controller().press(SWING, Payload.targeting(BOB));
                } else if (tick == 121 || tick == 122) {
                    bob.spec(WARD).set(SHIELD, 30).applyToSelf();
                } else if (tick == 300) {
                    Actor spark = world.spawn(SPARK);
                    spark.cue(BANG);
                    spark.despawn();
                    recorder.mark("halfway <b>");
                } else if (tick == 481) {
                    bob.addTag(HIDDEN);
                }
                world.step();
            }
        }
        return file.toByteArray();
    }

    /** Player 9, as much as a recorder asks of one. */
    private static RemotePlayer watching(Actor controlled, Actor seen) {
        Map<String, Object> answers = Map.of(
                "id",
                9L,
                "predictsShared",
                false,
                "controlledId",
                controlled.id().value(),
                "view",
                View.NONE,
                "sight",
                new long[] {seen.id().value()});
        return (RemotePlayer) Proxy.newProxyInstance(
                Sample.class.getClassLoader(),
                new Class<?>[] {RemotePlayer.class},
                (proxy, method, arguments) -> answers.get(method.getName()));
    }

    static byte[] stored() {
        try (InputStream in = Sample.class.getResourceAsStream("match-1.recording")) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

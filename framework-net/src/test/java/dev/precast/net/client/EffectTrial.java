package dev.precast.net.client;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.precast.ability.Ability;
import dev.precast.ability.Actor;
import dev.precast.ability.Controller;
import dev.precast.ability.Press;
import dev.precast.ability.Step;
import dev.precast.actor.ActorView;
import dev.precast.actor.Archetype;
import dev.precast.attribute.Attribute;
import dev.precast.effect.Effect;
import dev.precast.id.Definition;
import dev.precast.net.server.GameServer;
import dev.precast.net.simulated.LinkConditions;
import dev.precast.net.testkit.SimulatedClient;
import dev.precast.net.testkit.SimulatedMatch;
import dev.precast.prediction.Fault;
import dev.precast.prediction.FaultListener;
import dev.precast.prediction.Misprediction;
import dev.precast.prediction.PredictionListener;
import dev.precast.rules.Rules;
import dev.precast.variable.IntVariable;
import dev.precast.variable.Payload;
import dev.precast.variable.Scope;
import dev.precast.variable.Variable;
import dev.precast.world.World;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/**
 * Plays a script of predicted changes on one actor, offline or on a client at 150 ms. On a client, each check is made at
 * once on the prediction, and later on what the server had at the same tick. Nothing may be corrected in between.
 */
final class EffectTrial {
    enum Where {
        OFFLINE,
        CLIENT
    }

    private record Check(long tick, Attribute attribute, float base, float value) {}

    /** The press names its entry in the script, so that the server and a replay run the same one. */
    private static final class Scripted extends Ability {
        private final List<Consumer<Step>> script;

        Scripted(List<Consumer<Step>> script) {
            super(named("scripted").uses(ENTRY));
            this.script = script;
        }

        @Override
        public void onStart(Step step) {
            script.get(step.get(ENTRY)).accept(step);
        }
    }

    private static final IntVariable ENTRY =
            Variable.ofInt("entry").scope(Scope.PAYLOAD).range(0, 99).build();
    private static final int TICKS_A_SECOND = 60;

    final List<Fault> faults = new ArrayList<>();

    private final List<Consumer<Step>> script = new ArrayList<>();
    private final Ability scripted = new Scripted(script);
    private final List<Check> checks = new ArrayList<>();
    private final List<Check> truths = new ArrayList<>();
    private final List<Misprediction> corrections = new ArrayList<>();
    private final World world;
    private final Actor truth;
    private final ActorView shown;
    private final Controller input;
    private final LongSupplier clock;
    private final Runnable frame;
    private long zero = -1;

    /** The abilities among the definitions are granted. */
    EffectTrial(Where where, Definition... definitions) {
        Archetype.Builder archetype = Archetype.named("hero").abilities(scripted);
        Arrays.stream(definitions)
                .filter(Ability.class::isInstance)
                .forEach(ability -> archetype.abilities((Ability) ability));
        Archetype hero = archetype.build();
        Rules rules = Rules.builder().add(definitions).add(hero).build();
        if (where == Where.OFFLINE) {
            world = World.create(rules);
            truth = world.spawn(hero);
            shown = truth;
            input = truth.controller();
            clock = world::tick;
            frame = world::step;
        } else {
            SimulatedMatch match = SimulatedMatch.start(
                    1,
                    GameServer.builder(rules)
                            .onJoin(player -> player.control(player.world().spawn(hero))));
            match.tolerateFaults();
            SimulatedClient client = match.join(LinkConditions.perfect().withRoundTrip(ofMillis(150)));
            match.run(ofSeconds(2));
            world = match.world();
            truth = client.serverActor();
            shown = client.actor();
            input = client.controller();
            clock = client.client()::tick;
            // Frames shorter than a tick, so that a client which is catching up still stops at every tick.
            frame = () -> match.step(ofMillis(4));
            client.client().addListener(new PredictionListener() {
                @Override
                public void onMisprediction(Misprediction misprediction) {
                    corrections.add(misprediction);
                }
            });
        }
        world.addListener((FaultListener) faults::add);
        world.addSystem(server -> rules.all(Attribute.class)
                .forEach(attribute ->
                        truths.add(new Check(server.tick(), attribute, truth.base(attribute), truth.get(attribute)))));
    }

    /** Runs predicted code in the next tick. The first such tick is second zero. */
    EffectTrial act(Consumer<Step> code) {
        script.add(code);
        assertThat(press(scripted, Payload.EMPTY.with(ENTRY, script.size() - 1)).isSent())
                .isTrue();
        return this;
    }

    EffectTrial apply(Effect effect) {
        return act(step -> step.applyToSelf(effect));
    }

    EffectTrial remove(Effect effect) {
        return act(step -> step.removeEffect(effect));
    }

    Press press(Ability ability, Payload payload) {
        Press press = input.press(ability, payload);
        runTo(clock.getAsLong() + 1);
        zero = zero < 0 ? clock.getAsLong() : zero;
        return press;
    }

    /** A change that no client foresees, so its correction is not held against the trial. */
    EffectTrial onServer(Consumer<Actor> change) {
        change.accept(truth);
        runTo(clock.getAsLong() + TICKS_A_SECOND);
        corrections.clear();
        return this;
    }

    EffectTrial at(int second) {
        runTo(zero + (long) second * TICKS_A_SECOND);
        return this;
    }

    /** Stops one tick short, so that the next act or press falls on the second. */
    EffectTrial justBefore(int second) {
        runTo(zero + (long) second * TICKS_A_SECOND - 1);
        return this;
    }

    private void runTo(long tick) {
        for (int frames = 0; clock.getAsLong() < tick && frames < 100_000; frames++) {
            frame.run();
        }
        assertThat(clock.getAsLong()).isEqualTo(tick);
    }

    ActorView shown() {
        return shown;
    }

    EffectTrial expect(Attribute attribute, float value) {
        assertThat(shown.get(attribute)).isCloseTo(value, within(1e-4f));
        checks.add(new Check(clock.getAsLong(), attribute, shown.base(attribute), shown.get(attribute)));
        return this;
    }

    EffectTrial expectBase(Attribute attribute, float base) {
        assertThat(shown.base(attribute)).isEqualTo(base);
        return this;
    }

    /** Lets the server catch up and answer. */
    void confirm() {
        runTo(clock.getAsLong() + TICKS_A_SECOND);
        assertThat(truths).containsAll(checks);
        assertThat(corrections).isEmpty();
    }
}

package dev.precast.world;

import dev.precast.ability.Ability;
import dev.precast.ability.AbilityListener;
import dev.precast.ability.Actor;
import dev.precast.ability.Controller;
import dev.precast.ability.Cosmetic;
import dev.precast.ability.Press;
import dev.precast.actor.Archetype;
import dev.precast.attribute.Attribute;
import dev.precast.id.Definition;
import dev.precast.prediction.Fault;
import dev.precast.prediction.FaultListener;
import dev.precast.prediction.Outcome;
import dev.precast.prediction.PredictionListener;
import dev.precast.rules.Rules;
import dev.precast.tag.Tag;
import dev.precast.variable.FloatVariable;
import dev.precast.variable.Variable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** One hero with the given abilities in a world of its own, with a log of every moment and fault. */
final class Offline {
    static final Attribute MANA =
            Attribute.named("mana").initial(100).min(0).max(100).build();
    static final FloatVariable X = Variable.ofFloat("x").interpolated().build();
    static final Tag STUNNED = Tag.of("State.Stunned");

    final World world;
    final Actor hero;
    final Controller input;
    final List<String> moments = new ArrayList<>();
    final List<Fault> faults = new ArrayList<>();
    final List<Outcome> outcomes = new ArrayList<>();

    /** The abilities among the definitions are granted. */
    Offline(Definition... definitions) {
        Archetype.Builder archetype = Archetype.named("hero");
        Arrays.stream(definitions)
                .filter(Ability.class::isInstance)
                .forEach(ability -> archetype.abilities((Ability) ability));
        world = World.builder(Rules.builder()
                        .add(definitions)
                        .add(archetype.build(), MANA, X, STUNNED)
                        .build())
                .seed(1)
                .build();
        world.addListener(new Recorder());
        hero = world.spawn(Archetype.ref("hero"));
        input = hero.controller();
    }

    /** Presses, and runs the tick of the press. */
    Press press(Ability ability) {
        Press press = input.press(ability);
        world.step();
        return press;
    }

    boolean isRunning(Ability ability) {
        return hero.ability(ability).activation().isRunning();
    }

    private final class Recorder implements AbilityListener, FaultListener, PredictionListener {
        @Override
        public void onMoment(Cosmetic view) {
            String reason =
                    view.reason() == null ? "" : " " + view.reason().name().replaceAll(".*\\.", "");
            moments.add(view.tick() + " " + view.ability().name() + " " + view.moment() + reason);
        }

        @Override
        public void onFault(Fault fault) {
            faults.add(fault);
        }

        @Override
        public void onOutcome(Outcome outcome) {
            outcomes.add(outcome);
        }
    }
}

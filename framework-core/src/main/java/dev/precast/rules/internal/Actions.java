package dev.precast.rules.internal;

import dev.precast.ability.ActivationCheck;
import dev.precast.ability.Moment;
import dev.precast.ability.Step;
import dev.precast.ability.internal.AbilitySettings;
import dev.precast.actor.AbilityView;
import dev.precast.attribute.Attribute;
import dev.precast.effect.Effect;
import dev.precast.effect.Inputs;
import dev.precast.effect.Magnitude;
import dev.precast.id.ActorId;
import dev.precast.id.Definition;
import dev.precast.rules.Rules;
import dev.precast.variable.FloatVariable;
import dev.precast.variable.IntVariable;
import dev.precast.variable.Variable;
import java.util.List;
import java.util.Map;
import java.util.function.DoublePredicate;
import org.jspecify.annotations.Nullable;

/**
 * The actions that a definition file gives an ability. This definition has the ability's name, and is among those that
 * the ability uses.
 */
public abstract class Actions extends Definition {
    /** The level of the ability whose action spawned this actor. Its passives, such as a flight, start at no less. */
    public static final IntVariable SPAWNERS_LEVEL = Variable.ofInt("precast.level")
            .initial(1)
            .range(1, AbilityView.MAX_LEVEL)
            .predictorsOnly()
            .build();

    /** A step, with extra methods for the library's own use. Every step implements it. */
    public interface Context extends Step {
        /** Use it only for settings that a retune cannot change. */
        Rules rules();

        void setTarget(ActorId actor);
    }

    /**
     * One effect that an action applies.
     *
     * @param stacks the name of one of the ability's numbers; null for one stack
     * @param values for each of the effect's variables that it sets, the name of a number
     */
    public record Application(
            Effect effect, boolean toSelf, @Nullable String stacks, Map<FloatVariable, String> values) {}

    protected Actions(String ability) {
        super("actions", ability);
    }

    /** Null for an ability that was built in code. */
    public static @Nullable Actions of(AbilitySettings ability) {
        for (Definition used : ability.dependencies()) {
            if (used instanceof Actions actions) {
                return actions;
            }
        }
        return null;
    }

    /** Runs before the moment's step hook. */
    public abstract void run(Moment moment, Context step);

    /** Runs before {@code canActivate}. */
    public abstract void check(ActivationCheck check, Rules rules);

    public abstract List<Application> applications();

    /** The problems that only the finished rules can show, as whole lines that start with their file and line. */
    public abstract List<String> problems(Rules rules);

    /** Like {@link #problems}, for actions that still load but cannot work as written. */
    public abstract List<String> warnings(Rules rules);

    /**
     * The first level at which a magnitude that reads nothing has a value that fails the test, with that value. Null if
     * there is none, or if the magnitude depends on an actor.
     */
    public static Map.@Nullable Entry<Integer, Float> firstMisfit(Magnitude magnitude, DoublePredicate fits) {
        int levels = !magnitude.reads().isEmpty() ? 0 : magnitude.constant().isPresent() ? 1 : AbilityView.MAX_LEVEL;
        LevelAlone inputs = new LevelAlone();
        try {
            for (; inputs.level <= levels; inputs.level++) {
                float value = magnitude.evaluate(inputs);
                if (!fits.test(value)) {
                    return Map.entry(inputs.level, value);
                }
            }
            return null;
        } catch (RuntimeException e) {
            // A game's own formula need not cover levels that the game lacks.
            return null;
        }
    }

    private static final class LevelAlone implements Inputs {
        int level = 1;

        @Override
        public int level() {
            return level;
        }

        @Override
        public float source(Attribute attribute) {
            throw new UnsupportedOperationException();
        }

        @Override
        public float sourceBase(Attribute attribute) {
            throw new UnsupportedOperationException();
        }

        @Override
        public float target(Attribute attribute) {
            throw new UnsupportedOperationException();
        }

        @Override
        public float targetBase(Attribute attribute) {
            throw new UnsupportedOperationException();
        }

        @Override
        public float get(FloatVariable variable) {
            throw new UnsupportedOperationException();
        }
    }
}

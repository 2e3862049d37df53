package dev.precast.shape;

import dev.precast.ability.Ability;
import dev.precast.ability.AbilityBuilder;
import dev.precast.ability.Reasons;
import dev.precast.ability.Signal;
import dev.precast.ability.Step;
import dev.precast.variable.IntVariable;
import dev.precast.variable.LongVariable;
import dev.precast.variable.Scope;
import dev.precast.variable.Variable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * One input that runs a series of abilities. A press inside a step's window moves on to the next step, and cancels the
 * one before if it is still running. The combo completes, and so resets, when its step has ended and no window is open
 * or to come. Steps need no grant, and pay their own costs.
 */
public class ComboAbility extends Ability {
    /** The step that a combo is on, from 0. A combo's hooks can read it. */
    public static final IntVariable STEP =
            Variable.ofInt("precast.combo.step").scope(Scope.ACTIVATION).build();

    private static final LongVariable STEP_BEGAN = Variable.ofLong("precast.combo.began")
            .scope(Scope.ACTIVATION)
            .predictorsOnly()
            .build();

    /** Takes the combo's own settings, and the steps that {@link #startingWith} began. */
    public ComboAbility(AbilityBuilder ability, Settings steps) {
        super(new Sequence(List.copyOf(steps.links)).applyTo(ability));
    }

    /** Starts the list of steps with the one that the first press runs. */
    public static Settings startingWith(Ability first) {
        return new Settings(first);
    }

    /** A combo's steps and windows. */
    public static final class Settings {
        private final List<Link> links = new ArrayList<>();

        private Settings(Ability first) {
            links.add(new Link(first, "", Duration.ZERO, "", Duration.ZERO));
        }

        /**
         * Adds a step, and the window for its press, measured from the start of the step before. An earlier press is
         * {@link Reasons#BUSY}, so the input buffer can hold it. The window is the combo's times {@code NAME.opens} and {@code
         * NAME.closes}, by the step's name. A step that has had a window before goes by {@code NAME-2}, and so on.
         */
        public Settings then(Ability next, Duration opens, Duration closes) {
            if (opens.isNegative() || closes.compareTo(opens) <= 0) {
                throw new IllegalArgumentException("The combo window for " + next
                        + " must close after it opens, but is from " + opens + " to " + closes + ".");
            }
            String name = next.name();
            for (int count = 2; hasWindow(name); count++) {
                name = next.name() + "-" + count;
            }
            links.add(new Link(next, name + ".opens", opens, name + ".closes", closes));
            return this;
        }

        private boolean hasWindow(String name) {
            return links.stream().anyMatch(link -> link.opensName.equals(name + ".opens"));
        }
    }

    private record Link(Ability ability, String opensName, Duration opens, String closesName, Duration closes) {}

    private record Sequence(List<Link> links) {
        AbilityBuilder applyTo(AbilityBuilder ability) {
            links.forEach(link -> ability.uses(link.ability));
            for (Link link : links.subList(1, links.size())) {
                ability.time(link.opensName, link.opens).time(link.closesName, link.closes);
            }
            SettingsBeforeShape given = new SettingsBeforeShape(ability);
            given.requireSame("opensWith", given.settings.opening(), links.get(0).ability);
            return SettingsBeforeShape.lastUntilEndedOrLimit(ability)
                    .opensWith(links.get(0).ability)
                    .uses(STEP, STEP_BEGAN)
                    .on(Signal.PRESSED_AGAIN, this::advance)
                    .on(Signal.TICK, this::resetWhenOver);
        }

        private void advance(Step step) {
            int next = step.get(STEP) + 1;
            if (!canFollow(step, next) || sinceStepBegan(step) < step.ticks(links.get(next).opensName)) {
                step.refusePress(Reasons.BUSY);
            } else if (step.chain(links.get(next).ability)) {
                step.set(STEP, next);
                step.set(STEP_BEGAN, step.elapsedTicks());
            }
        }

        private void resetWhenOver(Step step) {
            int current = step.get(STEP);
            if (!canFollow(step, current + 1)
                    && !step.ability(links.get(current).ability).activation().isRunning()) {
                step.complete();
            }
        }

        private boolean canFollow(Step step, int next) {
            return next < links.size() && sinceStepBegan(step) <= step.ticks(links.get(next).closesName);
        }

        private static long sinceStepBegan(Step step) {
            return step.elapsedTicks() - step.get(STEP_BEGAN);
        }
    }
}

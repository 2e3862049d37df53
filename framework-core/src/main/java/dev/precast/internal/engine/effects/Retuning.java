package dev.precast.internal.engine.effects;

import static java.util.Objects.requireNonNull;

import dev.precast.ability.Charges;
import dev.precast.attribute.Attribute;
import dev.precast.effect.Magnitude;
import dev.precast.effect.Stacking;
import dev.precast.effect.internal.Read;
import dev.precast.internal.engine.context.StepContext;
import dev.precast.internal.layout.AttributeInfo;
import dev.precast.internal.layout.EffectInfo;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.ModifierInfo;
import dev.precast.internal.layout.Numbers;
import dev.precast.internal.state.AbilityRows;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.EffectRows;

/**
 * Applies retuned numbers to an existing actor. Values that came from the rules <em>follow</em> them, and so change.
 * Values that the game wrote stay, and so does the end of each running timer. Saves use the same tests, so a patch acts
 * like a retune.
 */
public final class Retuning {
    private final StepContext context;
    private final Layout layout;
    private final Attributes attributes;
    private final EffectInputs inputs;
    private final AttributeInfo[] allAttributes;

    public Retuning(StepContext context, Attributes attributes) {
        this.context = context;
        this.attributes = attributes;
        layout = context.layout;
        inputs = new EffectInputs(layout);
        allAttributes = layout.attributes.all().toArray(new AttributeInfo[0]);
    }

    /** The base value that a new actor of the same archetype gets, before bounds apply. */
    public static float startingBase(ActorState state, AttributeInfo attribute) {
        return startingBase(attribute, attribute.numbers, state.archetype().numbers);
    }

    private static float startingBase(AttributeInfo attribute, Numbers.OfAttribute own, Numbers.OfArchetype archetype) {
        Float given = archetype.bases.get(attribute.definition);
        return given == null ? own.initial : given;
    }

    /** Whether the base was never written, and is the starting value as far as the bounds allow. */
    public static boolean isAtStart(ActorState state, AttributeInfo attribute) {
        return isAtStart(state, attribute, attribute.numbers, startingBase(state, attribute));
    }

    private static boolean isAtStart(ActorState state, AttributeInfo attribute, Numbers.OfAttribute own, float start) {
        float min = attribute.min != null ? state.current(attribute.min) : own.min;
        float max = attribute.max != null ? state.current(attribute.max) : own.max;
        return !state.isWritten(attribute) && state.base(attribute) == Math.max(min, Math.min(max, start));
    }

    /** An effect keeps no copy of what it read from its target, so such a magnitude cannot be worked out again. */
    public static boolean readsTarget(Magnitude magnitude) {
        return Read.of(magnitude).stream()
                .anyMatch(read -> read.subject() instanceof Attribute && !read.isFromSource());
    }

    /** Whether a waiting effect already holds its magnitudes. Other effects compute them as they land. */
    public static boolean hasNumbersWhileWaiting(EffectInfo effect) {
        return effect.traits.isDeliveredWhenSeen() && !effect.evaluatesAsItLands;
    }

    /** Evaluates a magnitude with an instance's level, captures and variables. It throws if the formula does. */
    public float evaluate(Magnitude magnitude, ActorState state, EffectRows rows, int row) {
        inputs.bind(state, rows, row);
        return inputs.evaluate(magnitude);
    }

    /** Called in the first tick with new numbers, on every machine that steps the actor. */
    public void adopt(ActorState state) {
        Numbers former = layout.tunings.former();
        Numbers.OfArchetype archetype = former.of(state.archetype());
        if (state.head[layout.head.keptLifespan] == 0
                && archetype.lifespanTicks != state.archetype().numbers.lifespanTicks) {
            state.head[layout.head.keptLifespan] = archetype.lifespanTicks + 1;
        }

        // A running activation keeps its end, but its next phase may now be due at another time.
        state.wakeAt(context.now);
        retuneAbilities(state, archetype);

        attributes.beginOperation(state);
        try {
            retuneBases(state, former);
            retuneEffects(state, former);
            attributes.refresh(state, allAttributes);
        } finally {
            attributes.endOperation(state);
        }
    }

    private void retuneAbilities(ActorState state, Numbers.OfArchetype former) {
        AbilityRows rows = state.abilities;
        for (int row = 0; row < rows.count(); row++) {
            if (!rows.isUsed(row)) {
                continue;
            }
            Charges charges = rows.info(row).numbers.charges;
            if (charges != null && rows.chargesUsed(row) > charges.count()) {
                rows.setChargesUsed(row, charges.count());
            }
            if (hasStartingLevel(rows, row, former)) {
                int level = requireNonNull(state.archetype().numbers.levels.get(rows.info(row).definition));
                int before = rows.grantedLevel(row);
                rows.setGrant(row, level, rows.isGrantedByTag(row));
                rows.relevelPassive(row, before);
                rows.setRelevelled(row, false);
            }
        }
    }

    /** Whether the ability has the level that the archetype gives, and has had no other. */
    public static boolean hasStartingLevel(AbilityRows rows, int row, Numbers.OfArchetype archetype) {
        Integer level = archetype.levels.get(rows.info(row).definition);
        return level != null && level == rows.explicitLevel(row) && !rows.isRelevelled(row);
    }

    private void retuneBases(ActorState state, Numbers former) {
        for (AttributeInfo attribute : allAttributes) {
            if (attribute.holdsValue() && context.audienceOf(state).sees(attribute)) {
                float was = startingBase(attribute, former.of(attribute), former.of(state.archetype()));
                float start = startingBase(state, attribute);
                // A starting value that the old bound cut may fit the new bound.
                if ((start != was || state.base(attribute) != was)
                        && isAtStart(state, attribute, former.of(attribute), was)) {
                    attributes.load(state, attribute, start, 0);
                }
            }
        }
    }

    private void retuneEffects(ActorState state, Numbers former) {
        EffectRows rows = state.effects;
        for (int row = 0; row < rows.count(); row++) {
            if (rows.isUsed(row) && !rows.holds(row, layout.cooldown)) {
                double period = rows.periodTicks(row);
                retuneEffect(state, rows, row, former);
                Stacking stacking = rows.info(row).numbers.stacking;
                if (stacking != null && rows.stacks(row) > stacking.limit()) {
                    rows.setStacks(row, stacking.limit());
                }
                rows.keepLastShare(row, period);
            }
        }

        EffectRows waiting = state.waiting;
        for (int row = 0; waiting != null && row < waiting.count(); row++) {
            if (waiting.isUsed(row) && hasNumbersWhileWaiting(waiting.info(row))) {
                retuneEffect(state, waiting, row, former);
            }
        }
    }

    /**
     * Updates a number only if the old formula still gives the stored value. So a number whose variable has since been
     * consumed stays.
     */
    private void retuneEffect(ActorState state, EffectRows rows, int row, Numbers former) {
        EffectInfo effect = rows.info(row);
        Numbers.OfEffect was = former.of(effect);
        Numbers.OfEffect is = effect.numbers;
        try {
            for (int i = 0; i < effect.modifiers.length; i++) {
                if (holdsAmount(state, rows, row, effect.modifiers[i])
                        && canEvaluate(is.amounts[i], state, rows, row)
                        && evaluate(was.amounts[i], state, rows, row) == rows.magnitude(row, i)) {
                    rows.setMagnitude(row, i, evaluate(is.amounts[i], state, rows, row));
                }
            }
            if (is.period != null
                    && canEvaluate(is.period, state, rows, row)
                    && layout.pulseUnits(evaluate(requireNonNull(was.period), state, rows, row)) == rows.period(row)) {
                rows.setLengths(row, rows.duration(row), layout.pulseUnits(evaluate(is.period, state, rows, row)));
            }
            // The end tick stays. The new duration applies to the next stack, where stacks expire one by one.
            if (is.duration != null
                    && canEvaluate(is.duration, state, rows, row)
                    && ticks(requireNonNull(was.duration), state, rows, row) == rows.duration(row)) {
                rows.setLengths(row, ticks(is.duration, state, rows, row), rows.period(row));
            }
        } catch (Throwable e) {
            context.host.fault(effect, state, e);
        }
    }

    private long ticks(Magnitude seconds, ActorState state, EffectRows rows, int row) {
        return Math.max(1, layout.ticks(evaluate(seconds, state, rows, row)));
    }

    private boolean holdsAmount(ActorState state, EffectRows rows, int row, ModifierInfo modifier) {
        return !modifier.live()
                && context.audienceOf(state)
                        .receivesAmount(rows.info(row), modifier, state.withholdsNumbers(rows, row));
    }

    /** A client that was not sent one of the inputs keeps the old number until the server's arrives. */
    private boolean canEvaluate(Magnitude magnitude, ActorState state, EffectRows rows, int row) {
        if (readsTarget(magnitude)) {
            return false;
        }
        EffectInfo effect = rows.info(row);
        for (Read read : Read.of(magnitude)) {
            EffectInfo.Input input = effect.inputs[effect.input(read.subject(), read.isBase())];
            if (context.audienceOf(state).sent(input, state.withholdsNumbers(rows, row), 1) == 0) {
                return false;
            }
        }
        return true;
    }
}

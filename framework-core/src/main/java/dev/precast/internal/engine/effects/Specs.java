package dev.precast.internal.engine.effects;

import dev.precast.effect.Effect;
import dev.precast.effect.FollowUp;
import dev.precast.internal.engine.context.StepContext;
import dev.precast.internal.layout.AttributeInfo;
import dev.precast.internal.layout.EffectInfo;
import dev.precast.internal.layout.Numbers;
import dev.precast.internal.layout.VariableInfo;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.EffectRows;
import dev.precast.internal.state.Pool;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes the rows that effects are applied from. Applying writes to the row, so each application borrows its own. */
public final class Specs {
    private final StepContext context;
    private final Executions executions;
    private final LastingEffects lastingEffects;
    private final Effects effects;
    private final Pool<EffectRows> borrowed;

    /** A cached spec for each effect whose specs are always the same, with the numbers that it was made from. */
    private final @Nullable EffectRows[] plainSpecs;

    private final Numbers.@Nullable OfEffect[] plainNumbers;

    public Specs(StepContext context, Executions executions, LastingEffects lastingEffects, Effects effects) {
        this.context = context;
        this.executions = executions;
        this.lastingEffects = lastingEffects;
        this.effects = effects;
        plainSpecs = new EffectRows[context.layout.effects.size()];
        plainNumbers = new Numbers.OfEffect[plainSpecs.length];
        borrowed = new Pool<>(() -> new EffectRows(context.layout));
    }

    /** Captures the source's values, and gives the variables their initial ones. */
    public static void draft(EffectRows spec, EffectInfo effect, ActorState source, int level, int ability) {
        spec.reset(0, effect);
        spec.setLevel(0, level);
        spec.setAbility(0, ability);
        for (int i = 0; i < effect.inputs.length; i++) {
            EffectInfo.Input input = effect.inputs[i];
            if (input.subject() instanceof AttributeInfo attribute) {
                spec.setInput(
                        0, i, VariableInfo.bits(input.base() ? source.base(attribute) : source.current(attribute)));
            } else {
                spec.setInput(0, i, ((VariableInfo) input.subject()).initial);
            }
        }
    }

    public static void requireInputs(EffectInfo effect, long given) {
        long missing = effect.requiredInputs & ~given;
        if (missing != 0) {
            throw new IllegalStateException(
                    effect + " needs the set-by-caller " + effect.inputs[Long.numberOfTrailingZeros(missing)].subject()
                            + ". Give it with spec(...).set(...).");
        }
    }

    public boolean applyToSelf(ActorState state, EffectInfo effect, int level, int ability) {
        if (effect.plain && effect.numbers.constant && !effects.mayBeImmune(state)) {
            EffectRows spec = plainSpec(state, effect);
            if (effect.instant) {
                return executions.execute(state, spec, 0);
            }
            spec.setLevel(0, level);
            spec.setAbility(0, ability);
            return lastingEffects.add(state, spec, effect, 1);
        }
        requireInputs(effect, 0);
        EffectRows spec = borrowed.add();
        try {
            draft(spec, effect, state, level, ability);
            return effects.apply(state, spec);
        } finally {
            borrowed.removeLast();
        }
    }

    private EffectRows plainSpec(ActorState state, EffectInfo effect) {
        EffectRows spec = plainSpecs[effect.index];
        if (spec == null || plainNumbers[effect.index] != effect.numbers) {
            plainNumbers[effect.index] = effect.numbers;
            spec = new EffectRows(context.layout);
            spec.reset(0, effect);
            effects.evaluate(state, spec, effect);
            plainSpecs[effect.index] = spec;
        }
        return spec;
    }

    public boolean applyCopy(ActorState target, EffectRows original, long source) {
        EffectRows spec = borrowed.add();
        try {
            spec.copyRow(0, original, 0);
            spec.setSource(0, source == target.id() ? EffectRows.SELF : source);
            return effects.apply(target, spec);
        } finally {
            borrowed.removeLast();
        }
    }

    public void applyFollowUps(ActorState state, EffectRows parent, FollowUp when) {
        List<Effect> followUps = parent.info(0).traits.followUps(when);
        int life = state.life;
        for (int i = 0; i < followUps.size() && state.life == life; i++) {
            EffectInfo effect = context.layout.effects.get(followUps.get(i));
            EffectRows spec = borrowed.add();
            try {
                inherit(spec, effect, parent);
                effects.applyFollowUp(state, spec, parent, when);
            } catch (Throwable e) {
                context.host.fault(effect, state, e);
            } finally {
                borrowed.removeLast();
            }
        }
    }

    private static void inherit(EffectRows spec, EffectInfo effect, EffectRows parent) {
        spec.reset(0, effect);
        spec.setLevel(0, parent.level(0));
        spec.setAbility(0, parent.ability(0));
        spec.setSource(0, parent.source(0));
        spec.setWord(0, EffectRows.TAGS, parent.word(0, EffectRows.TAGS));
        for (int i = 0; i < effect.inputs.length; i++) {
            EffectInfo.Input input = effect.inputs[i];
            spec.setInput(0, i, parent.input(0, parent.info(0).input(input.subject().definition, input.base())));
        }
    }
}

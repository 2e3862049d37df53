package dev.precast.internal.engine.effects;

import dev.precast.effect.FollowUp;
import dev.precast.effect.Magnitude;
import dev.precast.effect.internal.EffectSettings;
import dev.precast.internal.engine.context.Consequences;
import dev.precast.internal.engine.context.StepContext;
import dev.precast.internal.engine.context.TagsOf;
import dev.precast.internal.engine.events.Causes;
import dev.precast.internal.engine.events.Chain;
import dev.precast.internal.engine.events.Outbox;
import dev.precast.internal.engine.events.OutboxEntry;
import dev.precast.internal.layout.EffectInfo;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.EffectRows;
import dev.precast.tag.TagQuery;
import org.jspecify.annotations.Nullable;

/** Decides whether an effect is admitted, works out its numbers, and applies it as one operation. */
public final class Effects {
    private final StepContext context;
    private final Chain chain;
    private final Causes causes;
    private final Outbox outbox;
    private final Attributes attributes;
    private final Executions executions;
    private final Removals removals;
    private final LastingEffects lastingEffects;
    private final Consequences consequences;
    private final Layout layout;
    private final TagsOf tags;
    private final EffectInputs inputs;
    private final boolean anyImmunity;

    public Effects(
            StepContext context,
            Chain chain,
            Causes causes,
            Outbox outbox,
            Attributes attributes,
            Executions executions,
            Removals removals,
            LastingEffects lastingEffects,
            Consequences consequences) {
        this.context = context;
        this.chain = chain;
        this.causes = causes;
        this.outbox = outbox;
        this.attributes = attributes;
        this.executions = executions;
        this.removals = removals;
        this.lastingEffects = lastingEffects;
        this.consequences = consequences;
        layout = context.layout;
        tags = new TagsOf(layout);
        inputs = new EffectInputs(layout);
        anyImmunity = layout.effects.all().stream().anyMatch(effect -> effect.traits.immunity() != TagQuery.NEVER);
    }

    /** Applies the spec in row 0, and writes its magnitudes there. If a formula throws, nothing has changed. */
    public boolean apply(ActorState state, EffectRows spec) {
        EffectInfo effect = spec.info(0);
        if (effect == layout.cooldown) {
            throw new IllegalArgumentException(
                    "Only a commit applies " + effect + ". Give the ability a cooldown(...).");
        }
        if (isForServer(state, effect) && context.leavesToServer()) {
            outbox.defer(state, OutboxEntry.Kind.APPLICATION, spec, 0);
            return true;
        }
        if (context.inPredictedCode && spec.source(0) != EffectRows.SELF) {
            if (state.withholdsNumbers(spec, 0)) {
                outbox.defer(state, OutboxEntry.Kind.APPLICATION, spec, 0);
            } else {
                outbox.deferEverywhere(state, OutboxEntry.Kind.APPLICATION, spec, 0, causes.next(state, effect));
            }
            return true;
        }
        return admits(state, spec, effect) && applyAdmitted(state, spec, true);
    }

    /** Like {@link #apply}, but a follow-up can be predicted only where clients have the inputs that it inherits. */
    void applyFollowUp(ActorState state, EffectRows spec, EffectRows parent, FollowUp when) {
        boolean isOfRemoval = when == FollowUp.ON_EXPIRY || when == FollowUp.ON_EARLY_REMOVAL;
        if (context.landsInFull && when == FollowUp.ON_APPLICATION && spec.source(0) != EffectRows.SELF) {
            land(state, spec, true);
        } else if (isOfRemoval && state.withholdsNumbers(parent, 0) && context.leavesToServer()) {
            outbox.defer(state, OutboxEntry.Kind.APPLICATION, spec, 0);
        } else {
            apply(state, spec);
        }
    }

    private static boolean isForServer(ActorState state, EffectInfo effect) {
        return effect.appliesOnServer || state.keepsFromClients(effect);
    }

    /**
     * Applies another actor's effect, even in predicted code. If a client cannot compute the effect, it is only
     * admitted here, and the server applies it.
     */
    public boolean land(ActorState state, EffectRows spec, boolean evaluates) {
        EffectInfo effect = spec.info(0);
        if (!admits(state, spec, effect)) {
            return false;
        }
        if (context.inPredictedCode
                ? (effect.instant || effect.hidesAmountsWhileWaiting) && !context.landsInFull
                : isForServer(state, effect) && context.leavesToServer()) {
            outbox.defer(state, OutboxEntry.Kind.ADMITTED_APPLICATION, spec, 0);
            return true;
        }
        return applyAdmitted(state, spec, evaluates);
    }

    /** Applies a spec that has passed the checks. Unless it {@code evaluates}, it holds its magnitudes already. */
    public boolean applyAdmitted(ActorState state, EffectRows spec, boolean evaluates) {
        EffectInfo effect = spec.info(0);
        if (!chain.enter(state, effect)) {
            return false;
        }
        boolean raises = effect.cues.length > 0 || effect.hasFollowUps || effect.raisesAsItExecutes;
        if (raises) {
            causes.enterNext(state, effect);
        }
        int life = state.life;
        attributes.beginOperation(state);
        try {
            if (evaluates) {
                evaluate(state, spec, effect);
            }
            boolean applied = effect.instant ? execute(state, spec, effect) : lastingEffects.apply(state, spec, effect);
            if (applied && effect.hasFollowUps && state.life == life) {
                consequences.applyFollowUps(state, spec, FollowUp.ON_APPLICATION);
            }
            return applied;
        } finally {
            attributes.endOperation(state);
            if (raises) {
                causes.exit();
            }
            chain.exit();
        }
    }

    private boolean execute(ActorState state, EffectRows spec, EffectInfo effect) {
        int life = state.life;
        if (effect.traits.dispel() != TagQuery.NEVER) {
            removals.dispel(state, effect.traits.dispel());
        }
        return state.life == life && executions.execute(state, spec, 0);
    }

    private boolean admits(ActorState state, EffectRows spec, EffectInfo effect) {
        EffectSettings traits = effect.traits;
        if ((traits.requirement() != TagQuery.ALWAYS && !traits.requirement().matches(tags.actor(state)))
                || (effect.reactsToTags && traits.removal().matches(tags.actor(state)))) {
            return false;
        }
        for (int row = 0; anyImmunity && row < state.effects.count(); row++) {
            if (state.effects.isInForce(row)
                    && state.effects.info(row).traits.immunity().matches(tags.effect(spec, 0))) {
                return false;
            }
        }
        return true;
    }

    /** Whether anything on the actor gives immunity to any effect. */
    boolean mayBeImmune(ActorState state) {
        for (int row = 0; anyImmunity && row < state.effects.count(); row++) {
            if (state.effects.isUsed(row) && state.effects.info(row).traits.immunity() != TagQuery.NEVER) {
                return true;
            }
        }
        return false;
    }

    public void evaluate(ActorState state, EffectRows spec, EffectInfo effect) {
        inputs.bind(state, spec, 0);
        for (int i = 0; i < effect.modifiers.length; i++) {
            Magnitude magnitude = effect.numbers.amounts[i];
            if (!magnitude.isLive()) {
                spec.setMagnitude(0, i, inputs.evaluate(magnitude));
            }
        }
        if (!effect.instant) {
            Magnitude period = effect.numbers.period;
            spec.setLengths(
                    0,
                    ticksOf(effect.numbers.duration),
                    period == null ? 0 : layout.pulseUnits(inputs.evaluate(period)));
        }
    }

    private long ticksOf(@Nullable Magnitude seconds) {
        return seconds == null ? 0 : Math.max(1, layout.ticks(inputs.evaluate(seconds)));
    }
}

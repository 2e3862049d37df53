package dev.precast.internal.engine.facade;

import dev.precast.effect.Effect;
import dev.precast.effect.EffectSpec;
import dev.precast.effect.Stacking;
import dev.precast.id.ActorId;
import dev.precast.internal.engine.abilities.Grants;
import dev.precast.internal.engine.context.StepContext;
import dev.precast.internal.engine.effects.Specs;
import dev.precast.internal.layout.VariableInfo;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.EffectRows;
import dev.precast.internal.state.OwnerStats;
import dev.precast.tag.Tag;
import dev.precast.variable.FloatVariable;
import dev.precast.variable.Payload;
import org.jspecify.annotations.Nullable;

/** A spec as the game fills it in. A subclass says which actors it can reach. */
public abstract class Spec implements EffectSpec {
    private final StepContext context;
    private final Edits edits;
    private final EffectRows row;
    private ActorId makerId = ActorId.NONE;
    protected long source;
    private long given;

    /** The owner of the spawn that made the spec, or the maker itself if the maker is not a spawn. */
    protected long ownerId;

    private @Nullable OwnerStats ownerStats;
    private @Nullable EffectRows withOwnerStats;

    protected Spec(StepContext context, Edits edits) {
        this.context = context;
        this.edits = edits;
        row = new EffectRows(context.layout);
    }

    /** Resets the spec for a new effect. The ability is an index, or -1 for none. */
    public final Spec draft(Effect effect, ActorState maker, int level, int ability) {
        Specs.draft(row, context.layout.effects.get(effect), maker, level, ability);
        makerId = maker.actorId();
        source = maker.id();
        ownerId = maker.isSpawn() ? maker.owner() : maker.id();
        ownerStats = maker.isSpawn() ? maker.ownerStats : null;
        given = 0;
        return this;
    }

    /** Who gets the credit when it is applied to this actor. */
    protected long sourceFor(ActorState target) {
        return source;
    }

    /** A spawn's spec has its owner's stats, unless the credit goes to the spawn itself. */
    private EffectRows rowFor(long credited) {
        if (ownerStats == null || credited == makerId.value()) {
            return row;
        }
        if (withOwnerStats == null) {
            withOwnerStats = new EffectRows(context.layout);
        }
        withOwnerStats.copyRow(0, row, 0);
        ownerStats.captureInto(withOwnerStats);
        return withOwnerStats;
    }

    /** Whether it must not reach this actor, because it was meant for an earlier life. */
    protected boolean misses(ActorState target) {
        return false;
    }

    protected final boolean applyTo(ActorState target) {
        Specs.requireInputs(row.info(0), given);
        long credited = sourceFor(target);
        return !misses(target) && edits.applySpec(target, rowFor(credited), credited);
    }

    /** Whether the spec belongs to this context, so that an actor edited in that context may apply it. */
    final boolean isFrom(StepContext editing) {
        return context == editing && (this instanceof SystemStep.StepSpec) == editing.inPredictedCode;
    }

    final long applyWithHandle(ActorState target) {
        if (row.info(0).instant) {
            throw new IllegalArgumentException(row.info(0) + " is instant, so it leaves nothing to have a handle to.");
        }
        Specs.requireInputs(row.info(0), given);
        long credited = sourceFor(target);
        return misses(target) ? 0 : edits.applyWithHandle(target, rowFor(credited), credited);
    }

    final void hit(ActorState attacker, SeenActor victim, long credited) {
        Specs.requireInputs(row.info(0), given);
        edits.hit(attacker, rowFor(credited), credited, victim);
    }

    @Override
    public final boolean applyToSelf() {
        return applyTo(makerId);
    }

    @Override
    public final EffectSpec set(FloatVariable variable, float value) {
        put(context.layout.variables.get(variable), VariableInfo.bits(value));
        return this;
    }

    @Override
    public final EffectSpec set(Payload values) {
        for (int i = 0; i < values.size(); i++) {
            VariableInfo variable = context.layout.variables.get(values.variable(i));
            put(variable, variable.read(values));
        }
        return this;
    }

    private void put(VariableInfo variable, long bits) {
        int input = row.info(0).input(variable.definition, false);
        row.setInput(0, input, context.checked(variable, bits));
        given |= 1L << input;
    }

    @Override
    public final EffectSpec level(int level) {
        row.setLevel(0, Grants.checkedLevel(level));
        return this;
    }

    @Override
    public final EffectSpec stacks(int count) {
        if (count < 1 || (count > 1 && row.info(0).numbers.stacking == null)) {
            throw new IllegalArgumentException(row.info(0) + " cannot be given " + count + " stacks. "
                    + (count < 1 ? "Give it 1 or more." : "Make it stack."));
        }
        row.setStacks(0, Math.min(count, Stacking.MAX_LIMIT));
        return this;
    }

    @Override
    public EffectSpec tag(Tag tag) {
        if (!row.addTag(0, context.tag(tag))) {
            throw new IllegalArgumentException(
                    "A spec takes at most " + MAX_TAGS + " tags, so " + tag + " does not fit.");
        }
        return this;
    }
}

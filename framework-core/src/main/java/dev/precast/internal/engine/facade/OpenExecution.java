package dev.precast.internal.engine.facade;

import dev.precast.ability.Ability;
import dev.precast.ability.PredictedExecution;
import dev.precast.attribute.Attribute;
import dev.precast.effect.Effect;
import dev.precast.id.ActorId;
import dev.precast.internal.engine.context.ExecutionChanges;
import dev.precast.internal.layout.AttributeInfo;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.ValueInfo;
import dev.precast.internal.layout.VariableInfo;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.EffectRows;
import dev.precast.internal.view.WordValues;
import dev.precast.tag.Tag;
import dev.precast.variable.FloatVariable;
import org.jspecify.annotations.Nullable;

/** The argument of both kinds of execution hook. It is reused, and throws between calls. */
public abstract class OpenExecution extends WordValues implements PredictedExecution {
    private final Edits edits;
    private @Nullable ActorState state;
    private @Nullable ExecutionChanges changes;

    protected OpenExecution(Layout layout, Edits edits) {
        super(layout);
        this.edits = edits;
    }

    protected final void open(ActorState target, ExecutionChanges execution) {
        state = target;
        changes = execution;
    }

    protected final void close() {
        state = null;
        changes = null;
    }

    /** Throws if this kind of hook may not use the value. */
    protected abstract void requireUsable(ValueInfo<?> value);

    /** Throws if the method that is running may not change the target or the effect. */
    protected void requireWritable() {}

    protected static <T> T valid(@Nullable T part) {
        if (part == null) {
            throw new IllegalStateException("An Execution is valid only during its hook. Do not keep it.");
        }
        return part;
    }

    protected final EffectRows rows() {
        return valid(changes).effect;
    }

    private ExecutionChanges onlyIn(boolean before, String method) {
        if (valid(changes).isWritten == before) {
            throw new IllegalStateException(method + " works only in a hook's " + (before ? "before" : "after")
                    + " method." + (before ? " An override of before must not call super.before." : ""));
        }
        return valid(changes);
    }

    private AttributeInfo usable(Attribute attribute) {
        AttributeInfo info = layout.attributes.get(attribute);
        requireUsable(info);
        for (AttributeInfo pool : info.route) {
            requireUsable(pool);
        }
        return info;
    }

    /** The place of a variable among the executing effect's inputs. */
    protected int inputOf(VariableInfo variable) {
        requireUsable(variable);
        return rows().info(0).input(variable.definition, false);
    }

    @Override
    protected final long read(VariableInfo variable) {
        return rows().input(0, inputOf(variable));
    }

    @Override
    public final boolean has(Tag tag) {
        return rows().hasLabel(0, layout.tags.get(tag).index);
    }

    @Override
    public final Effect effect() {
        return rows().info(0).definition;
    }

    @Override
    public final ActorId sourceId() {
        return rows().sourceId(0, valid(state).actorId());
    }

    @Override
    public final @Nullable Ability ability() {
        return rows().ability(0) < 0 ? null : layout.abilities.at(rows().ability(0)).definition;
    }

    @Override
    public final int level() {
        return rows().level(0);
    }

    @Override
    public final float amount(Attribute attribute) {
        return valid(changes).amount(usable(attribute));
    }

    @Override
    public final void setAmount(Attribute attribute, float amount) {
        onlyIn(true, "setAmount").setAmount(usable(attribute), amount);
    }

    @Override
    public final void veto() {
        onlyIn(true, "veto").isVetoed = true;
    }

    @Override
    public final float applied(Attribute attribute) {
        return onlyIn(false, "applied").applied(usable(attribute));
    }

    @Override
    public final float consume(Effect holder, FloatVariable variable, float amount) {
        requireWritable();
        requireUsable(layout.variables.get(variable));
        return edits.consume(valid(state), layout.effects.get(holder), variable, amount);
    }

    @Override
    public final void set(FloatVariable variable, float value) {
        requireWritable();
        VariableInfo info = layout.variables.get(variable);
        int input = inputOf(info);
        long bits = info.checked(VariableInfo.bits(value));
        rows().setInput(0, input, bits);
        EffectRows live = valid(state).effects;
        int row = live.findSerial(rows().serial(0));
        if (row >= 0) {
            live.setInput(row, input, bits);
        }
    }
}

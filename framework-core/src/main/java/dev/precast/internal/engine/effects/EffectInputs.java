package dev.precast.internal.engine.effects;

import dev.precast.attribute.Attribute;
import dev.precast.effect.Magnitude;
import dev.precast.id.Definition;
import dev.precast.internal.engine.context.FormulaInputs;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.ModifierInfo;
import dev.precast.internal.layout.VariableInfo;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.EffectRows;
import dev.precast.variable.FloatVariable;

/** Works out an effect's magnitudes from one row and its target. */
class EffectInputs extends FormulaInputs {
    EffectRows rows;
    int row;

    EffectInputs(Layout layout) {
        super(layout);
        rows = state.effects;
    }

    final void bind(ActorState target, EffectRows effectRows, int effectRow) {
        state = target;
        rows = effectRows;
        row = effectRow;
    }

    final float evaluate(Magnitude magnitude) {
        return finite(magnitude.evaluate(this), rows.info(row));
    }

    /** A modifier's present amount, for all stacks together. */
    final double amount(ActorState target, EffectRows effectRows, int effectRow, ModifierInfo modifier, int index) {
        float single = effectRows.magnitude(effectRow, index);
        if (modifier.live()) {
            bind(target, effectRows, effectRow);
            single = evaluate(effectRows.info(effectRow).numbers.amounts[index]);
        }
        return modifier.scaled(modifier.stacked(single, effectRows.stacks(effectRow)), effectRows.share(effectRow));
    }

    @Override
    public final int level() {
        return rows.level(row);
    }

    @Override
    public final float source(Attribute attribute) {
        return input(attribute, false);
    }

    @Override
    public final float sourceBase(Attribute attribute) {
        return input(attribute, true);
    }

    @Override
    public final float get(FloatVariable variable) {
        return input(variable, false);
    }

    private float input(Definition subject, boolean base) {
        return VariableInfo.asFloat(rows.input(row, rows.info(row).input(subject, base)));
    }
}

package dev.precast.internal.engine.abilities;

import dev.precast.attribute.Attribute;
import dev.precast.effect.Magnitude;
import dev.precast.effect.internal.Read;
import dev.precast.internal.engine.context.FormulaInputs;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.VariableInfo;
import dev.precast.internal.state.AbilityRows;
import dev.precast.internal.state.ActorState;
import dev.precast.variable.FloatVariable;
import dev.precast.variable.Variable;
import java.util.List;

/** Works out an ability's costs and times from one activation and its actor. */
final class AbilityInputs extends FormulaInputs {
    private AbilityRows rows;
    private int row;

    AbilityInputs(Layout layout) {
        super(layout);
        rows = state.abilities;
    }

    float evaluate(Magnitude magnitude, ActorState actor, AbilityRows activation, int activationRow) {
        state = actor;
        rows = activation;
        row = activationRow;
        return finite(magnitude.evaluate(this), rows.info(row));
    }

    boolean readsUnset(Magnitude magnitude, AbilityRows activation, int activationRow) {
        List<Read> reads = Read.of(magnitude);
        for (int i = 0; i < reads.size(); i++) {
            if (reads.get(i).subject() instanceof Variable variable) {
                int own = activation.info(activationRow).findVariable(layout.variables.get(variable));
                if (own >= 0 && !activation.isSet(activationRow, own)) {
                    return true;
                }
            }
        }
        return false;
    }

    @Override
    public int level() {
        return rows.level(row);
    }

    @Override
    public float source(Attribute attribute) {
        return target(attribute);
    }

    @Override
    public float sourceBase(Attribute attribute) {
        return targetBase(attribute);
    }

    @Override
    public float get(FloatVariable variable) {
        VariableInfo info = layout.variables.get(variable);
        if (info.word >= 0) {
            return VariableInfo.asFloat(state.variable(info));
        }
        int own = rows.info(row).variable(info);
        if (!rows.isSet(row, own)) {
            throw new IllegalStateException(rows.info(row) + " needs " + info
                    + ", which nothing has set. Give it in the payload, or set it in a hook before it is used.");
        }
        return VariableInfo.asFloat(rows.variable(row, own));
    }
}

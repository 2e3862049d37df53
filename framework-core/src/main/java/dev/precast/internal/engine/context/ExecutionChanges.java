package dev.precast.internal.engine.context;

import dev.precast.effect.Operation;
import dev.precast.internal.layout.AttributeInfo;
import dev.precast.internal.layout.Audience;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.EffectRows;
import dev.precast.internal.state.Pool;
import java.util.ArrayList;
import java.util.List;

/** One execution: the changes that it is about to make, and then those that it really made. */
public final class ExecutionChanges {
    public static final class Change {
        public int attribute;
        public Operation operation = Operation.ADD;
        public double amount;
    }

    /** A copy of the executing effect, which a hook may remove from its actor. */
    public final EffectRows effect;

    /** Whether the changes have been made. */
    public boolean isWritten;

    public boolean isVetoed;

    /** Set only by {@link #keep}. */
    public final WrittenPools results;

    public final Pool<Change> planned = new Pool<>(Change::new);
    private final Pool<Change> made = new Pool<>(Change::new);
    private final Pool<Change> basesBefore = new Pool<>(Change::new);

    public ExecutionChanges(Layout layout) {
        effect = new EffectRows(layout);
        results = new WrittenPools(layout);
    }

    public void reset(EffectRows rows, int row) {
        effect.copyRow(0, rows, row);
        isWritten = false;
        isVetoed = false;
        planned.truncate(0);
        made.truncate(0);
        basesBefore.truncate(0);
    }

    /**
     * Copies an execution whose changes have been made, and records the target's attributes as the execution left them.
     */
    public void keep(ExecutionChanges done, ActorState target) {
        reset(done.effect, 0);
        isWritten = true;
        copy(done.planned, planned);
        copy(done.made, made);
        results.clear();
        for (int i = 0; i < done.basesBefore.size(); i++) {
            results.note(target, target.layout.attributes.at(done.basesBefore.get(i).attribute));
        }
    }

    private static void copy(Pool<Change> from, Pool<Change> into) {
        for (int i = 0; i < from.size(); i++) {
            Change change = into.add();
            change.attribute = from.get(i).attribute;
            change.operation = from.get(i).operation;
            change.amount = from.get(i).amount;
        }
    }

    public void plan(AttributeInfo attribute, Operation operation, double amount) {
        fill(planned.add(), attribute, operation, amount);
    }

    public void recordRouted(AttributeInfo meta, double amount) {
        fill(made.add(), meta, Operation.ADD, amount);
    }

    /** Before any write: notes the base value of the attribute, or of each pool that it routes to. */
    public void noteBases(ActorState state, AttributeInfo attribute) {
        for (AttributeInfo pool : attribute.route) {
            noteBases(state, pool);
        }
        for (int i = 0; i < basesBefore.size(); i++) {
            if (basesBefore.get(i).attribute == attribute.index) {
                return;
            }
        }
        if (attribute.route.length == 0) {
            fill(basesBefore.add(), attribute, Operation.OVERRIDE, state.base(attribute));
        }
    }

    /** After the last write: records how far each noted base value has moved. */
    public void recordBases(ActorState state) {
        isWritten = true;
        for (int i = 0; i < basesBefore.size(); i++) {
            AttributeInfo attribute = state.layout.attributes.at(basesBefore.get(i).attribute);
            fill(made.add(), attribute, Operation.ADD, state.base(attribute) - (float) basesBefore.get(i).amount);
        }
    }

    private static void fill(Change change, AttributeInfo attribute, Operation operation, double amount) {
        change.attribute = attribute.index;
        change.operation = operation;
        change.amount = amount;
    }

    public float amount(AttributeInfo attribute) {
        return sum(planned, attribute);
    }

    /** The new amount replaces the first addition to the attribute, so that the modifiers keep their order. */
    public void setAmount(AttributeInfo attribute, float amount) {
        if (attribute.definition.derivation() != null) {
            throw new IllegalArgumentException(attribute + " is derived. Change what it is derived from.");
        }
        FormulaInputs.finite(amount, attribute);
        boolean placed = false;
        for (int i = 0; i < planned.size(); i++) {
            if (adds(planned.get(i), attribute)) {
                planned.get(i).amount = placed ? 0 : amount;
                placed = true;
            }
        }
        if (!placed) {
            plan(attribute, Operation.ADD, amount);
        }
    }

    public float applied(AttributeInfo attribute) {
        return sum(made, attribute);
    }

    public float publicChange(Layout layout) {
        double sum = 0;
        for (int i = 0; i < made.size(); i++) {
            AttributeInfo attribute = layout.attributes.at(made.get(i).attribute);
            sum += Audience.OBSERVER.sees(attribute) && attribute.route.length == 0 ? made.get(i).amount : 0;
        }
        return (float) sum;
    }

    /** Each change that observers may see, rounded to the precision at which they receive it. */
    public List<Applied> publicChanges(Layout layout) {
        List<Applied> shown = new ArrayList<>();
        for (int i = 0; i < made.size(); i++) {
            AttributeInfo attribute = layout.attributes.at(made.get(i).attribute);
            float amount = (float) Math.max(-Float.MAX_VALUE, Math.min(Float.MAX_VALUE, made.get(i).amount));
            long sent = Audience.OBSERVER.sent(attribute, AttributeInfo.pack(amount, amount));
            float rounded = AttributeInfo.current(Audience.shownToObserver(attribute, sent));
            if (rounded != 0 && attribute.route.length == 0) {
                shown.add(new Applied(attribute.index, rounded));
            }
        }
        return shown;
    }

    private static float sum(Pool<Change> changes, AttributeInfo attribute) {
        double sum = 0;
        for (int i = 0; i < changes.size(); i++) {
            sum += adds(changes.get(i), attribute) ? changes.get(i).amount : 0;
        }
        return (float) sum;
    }

    private static boolean adds(Change change, AttributeInfo attribute) {
        return change.attribute == attribute.index
                && (change.operation == Operation.ADD || change.operation == Operation.FINAL_ADD);
    }
}

package dev.precast.internal.save;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.precast.id.Definition;
import dev.precast.internal.engine.Engine;
import dev.precast.internal.layout.Compiled;
import dev.precast.internal.layout.Index;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.VariableInfo;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.Rows;
import dev.precast.variable.ActorVariable;
import dev.precast.variable.BooleanVariable;
import dev.precast.variable.IntVariable;
import dev.precast.variable.LongVariable;
import dev.precast.variable.Variable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ObjLongConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Translates a save's names, times, ids and values for the world that restores it, and notes what does not fit. */
final class SaveConversion {
    /** A place in the actor's state that names the actor with this identity. */
    record Reference(long identity, ObjLongConsumer<ActorState> setter) {}

    private static final int MAX_TICK_RATE = 240;

    final Layout layout;
    final SavedIds ids;
    final Carried carried = new Carried();
    final List<Reference> references = new ArrayList<>();

    /** From version 3 on, a save leaves out the values that were never written. */
    final boolean listsOnlyWritten;

    private final long now;
    private final long rateOfSave;
    private final boolean hasFractions;
    private final Set<String> leftOut = new LinkedHashSet<>();
    private long savedRate;
    private int carriedValues;

    SaveConversion(Part save, Engine engine, SavedIds ids) {
        layout = engine.layout;
        now = engine.now();
        this.ids = ids;
        rateOfSave = save.get("tickRate").whole(1, MAX_TICK_RATE);
        savedRate = rateOfSave;
        long version = save.get("version").whole(1, SaveText.VERSION);
        hasFractions = version >= 2;
        listsOnlyWritten = version >= 3;
    }

    /**
     * Makes later times be read at this entry's tick rate. An entry that was carried over from an older save keeps its
     * own rate.
     */
    void enter(Part entry) {
        Part rate = entry.get("tickRate");
        savedRate = rate.isPresent() ? rate.whole(1, MAX_TICK_RATE) : rateOfSave;
    }

    /** Copies a value for the next save. */
    JsonNode copy(Part value) {
        carriedValues += value.countValues();
        if (carriedValues > SaveText.MAX_CARRIED) {
            throw SaveText.refusal(
                    "it holds more than " + SaveText.MAX_CARRIED + " values that the rules do not know.");
        }
        return value.toTree();
    }

    /** Copies the effect or ability that was last entered, for the next save. */
    ObjectNode copyEntry(Part entry) {
        ObjectNode copy = (ObjectNode) copy(entry);
        rewriteIds(entry, "source", copy);
        if (entry.get("activation").isObject()) {
            rewriteIds(entry.get("activation"), "target", copy.withObjectProperty("activation"));
        }
        return copy.put("tickRate", savedRate);
    }

    private void rewriteIds(Part holder, String key, ObjectNode copy) {
        ids.rewrite(holder, key, copy);
        holder.get("variables").byName(Variable::ref).forEach((name, value) -> {
            if (value.isObject()) {
                ids.rewrite(value, "actor", copy.withObjectProperty("variables").withObjectProperty(name.name()));
            }
        });
    }

    void leaveOut(Object what, String why) {
        leftOut.add(what + ": " + why);
    }

    List<String> leftOut() {
        return List.copyOf(leftOut);
    }

    /** Returns null, and notes the loss, if the rules no longer have the definition. */
    <T extends Compiled<?>> @Nullable T find(Index<T> index, Definition reference) {
        T found = index.find(reference);
        if (found == null) {
            leaveOut(reference, "the rules no longer have it");
        }
        return found;
    }

    /** A number of ticks at this world's rate, rounded up. */
    long length(Part ticks) {
        return scaledUp(ticks.whole(1, SaveText.MAX_TICKS));
    }

    long past(Part time) {
        return now - scaledUp(-time.whole(-SaveText.MAX_TICKS, 0));
    }

    long future(Part time) {
        return now + length(time);
    }

    /** Sets a start, which is now or earlier. */
    void setPast(Rows rows, int row, int column, Part time) {
        double ticks =
                isFraction(time) ? scaled(time.number((double) -SaveText.MAX_TICKS, 0)) : (double) (past(time) - now);
        rows.setTicksUntil(row, column, now, ticks);
    }

    void setFuture(Rows rows, int row, int column, Part time) {
        rows.setTicksUntil(row, column, now, exactLength(time));
    }

    /** Sets the end of an activation. It lies in the past if the activation waits at its end. */
    void setPastOrFuture(Rows rows, int row, int column, Part time) {
        double ticks = isFraction(time)
                ? scaled(time.number((double) -SaveText.MAX_TICKS, (double) SaveText.MAX_TICKS))
                : (double) scaledUp(time.whole(-SaveText.MAX_TICKS, SaveText.MAX_TICKS));
        rows.setTicksUntil(row, column, now, ticks);
    }

    /** Like {@link #length}, and keeps a fraction. */
    double exactLength(Part ticks) {
        return isFraction(ticks) ? scaled(ticks.number(0, (double) SaveText.MAX_TICKS)) : (double) length(ticks);
    }

    private boolean isFraction(Part time) {
        return hasFractions && time.isNumber() && time.number() != Math.rint(time.number());
    }

    private double scaled(double ticks) {
        return ticks * layout.tickRate / (double) savedRate;
    }

    /**
     * A pulse's time in fixed-point ticks. A pulse that was due in the tick of the save may lie up to a tick in the
     * past.
     */
    long pulse(Part time) {
        double ticks = time.number(-1, (double) SaveText.MAX_TICKS) * layout.tickRate / (double) savedRate;
        long units = Math.round(Math.scalb(Math.min(ticks, (double) SaveText.MAX_TICKS), Layout.PULSE_FRACTION_BITS));
        return (now << Layout.PULSE_FRACTION_BITS) + Math.max(1 - (1L << Layout.PULSE_FRACTION_BITS), units);
    }

    private long scaledUp(long ticks) {
        return Math.min(SaveText.MAX_TICKS, -Math.floorDiv(-ticks * layout.tickRate, savedRate));
    }

    /**
     * The saved values of those variables that their holder still has, each brought within its range.
     *
     * @param holder for the report
     * @param rest takes the others, and those that name an actor who is not in this world
     */
    Map<VariableInfo, Long> variables(Part saved, Object holder, Predicate<VariableInfo> isHeld, ObjectNode rest) {
        Map<VariableInfo, Long> values = new LinkedHashMap<>();
        saved.byName(Variable::ref).forEach((name, value) -> {
            VariableInfo variable = find(layout.variables, name);
            OptionalLong bits =
                    variable != null && isHeld.test(variable) ? bits(variable, value) : OptionalLong.empty();
            if (variable != null && bits.isEmpty()) {
                leaveOut(variable, holder + " no longer holds it as that type");
            }

            if (variable != null
                    && bits.isPresent()
                    && ids.absent(value, "actor").isEmpty()) {
                values.put(variable, withinRange(variable, bits.getAsLong()));
            } else {
                JsonNode copy = copy(value);
                if (copy instanceof ObjectNode id) {
                    ids.rewrite(value, "actor", id);
                }
                rest.withObjectProperty("variables").set(name.name(), copy);
            }
        });
        return values;
    }

    /** Notes how to point a reference at its actor, should that actor be restored later in the same batch. */
    void refer(Part holder, String key, ObjLongConsumer<ActorState> setter) {
        ids.identity(holder, key).ifPresent(identity -> references.add(new Reference(identity, setter)));
    }

    /** Does so for each saved variable that names an actor. The function gives null for one that the holder lacks. */
    void referByVariables(Part saved, Function<VariableInfo, @Nullable ObjLongConsumer<ActorState>> setters) {
        saved.byName(Variable::ref).forEach((name, value) -> {
            VariableInfo variable = layout.variables.find(name);
            ObjLongConsumer<ActorState> setter =
                    variable != null && variable.isId && value.isObject() ? setters.apply(variable) : null;
            if (setter != null) {
                refer(value, "actor", setter);
            }
        });
    }

    private OptionalLong bits(VariableInfo variable, Part value) {
        Variable type = variable.definition;
        if (value.isNumber()) {
            double number = value.number();
            return variable.isFloat
                    ? OptionalLong.of(VariableInfo.bits((float) number))
                    : onlyIf(type instanceof IntVariable && number == Math.rint(number), (long) number);
        } else if (value.isText()) {
            return onlyIf(type instanceof LongVariable, value.wide());
        } else if (value.isFlag()) {
            return onlyIf(type instanceof BooleanVariable, value.flag() ? 1 : 0);
        }
        return onlyIf(type instanceof ActorVariable, ids.actor(value.withKeys("actor", "actorIdentity"), "actor"));
    }

    private static OptionalLong onlyIf(boolean fits, long bits) {
        return fits ? OptionalLong.of(bits) : OptionalLong.empty();
    }

    private long withinRange(VariableInfo variable, long bits) {
        if (variable.allows(bits)) {
            return bits;
        }
        leaveOut(variable, "the part of " + variable.show(bits) + " that is outside its range");
        double min = variable.definition.min();
        double max = variable.definition.max();
        return variable.isFloat
                ? VariableInfo.bits((float) Math.max(min, Math.min(max, VariableInfo.asFloat(bits))))
                : Math.max((long) Math.ceil(min), Math.min((long) Math.floor(max), bits));
    }
}

package dev.precast.internal.save;

import static dev.precast.internal.save.SaveFields.putFlag;
import static dev.precast.internal.save.SaveFields.putNames;
import static dev.precast.internal.save.SaveFields.putSpan;
import static dev.precast.internal.save.SaveFields.putTicks;
import static dev.precast.internal.save.SaveFields.putUnless;
import static dev.precast.internal.save.SaveFields.putVariable;
import static dev.precast.internal.save.SaveFields.shortest;
import static dev.precast.internal.save.SaveFields.time;
import static dev.precast.internal.save.SaveFields.word;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.precast.effect.EffectSpec;
import dev.precast.effect.Magnitude;
import dev.precast.internal.engine.Engine;
import dev.precast.internal.engine.effects.Retuning;
import dev.precast.internal.layout.EffectInfo;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.ModifierInfo;
import dev.precast.internal.layout.VariableInfo;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.EffectRows;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Writes an actor's effects into its save: the applied ones, and those that still wait to land. */
final class SavedEffectWriter {
    private final Layout layout;
    private final Retuning retuning;
    private final Carried carried;
    private final ActorState state;
    private final long now;

    SavedEffectWriter(Engine engine, ActorState state, Carried carried) {
        layout = engine.layout;
        retuning = engine.lifecycle.retuning;
        now = engine.now();
        this.state = state;
        this.carried = carried;
    }

    /** Oldest first, including the effects that were carried over from an earlier save. */
    void writeEffects(ObjectNode save) {
        SortedMap<Long, ObjectNode> entries = new TreeMap<>();
        BitSet slots = new BitSet();
        for (int row : oldestFirst(state.effects)) {
            entries.put(state.effects.serial(row), effectAt(row));
            slots.set(row);
        }
        carried.effects.forEach((serial, left) -> {
            if (left.replacedBy() == null || state.effects.stacksOf(layout.effects.get(left.replacedBy())) == 0) {
                int saved = left.entry().path("slot").asInt();
                int slot = slots.get(saved) ? slots.nextClearBit(0) : saved;
                entries.put(serial, left.entry().deepCopy().put("slot", slot));
                slots.set(slot);
            }
        });
        entries.values().forEach(entry -> save.withArrayProperty("effects").add(entry));
    }

    private static List<Integer> oldestFirst(EffectRows rows) {
        return IntStream.range(0, rows.count())
                .filter(rows::isUsed)
                .boxed()
                .sorted(Comparator.comparingLong(rows::serial))
                .toList();
    }

    void writeWaiting(ObjectNode save, EffectRows rows) {
        for (int row : oldestFirst(rows)) {
            if (rows.info(row).traits.isSaved()) {
                ObjectNode out = save.withArrayProperty("waiting").addObject();
                writeSpec(out, rows, row);
                putUnless(1, out, "stacks", rows.stacks(row));
                if (Retuning.hasNumbersWhileWaiting(rows.info(row))) {
                    writeNumbers(out, rows, row);
                }
                putAbility(out.put("end", time(rows.end(row), now)), rows, row);
            }
        }
    }

    private void putAbility(ObjectNode out, EffectRows rows, int row) {
        if (rows.ability(row) >= 0) {
            out.put("ability", layout.abilities.at(rows.ability(row)).definition.name());
        }
    }

    private ObjectNode effectAt(int row) {
        EffectRows rows = state.effects;
        ObjectNode out = Carried.newObject();
        if (rows.holds(row, layout.cooldown)) {
            out.put("cooldown", layout.tags.at(rows.tag(row, 0)).definition.name());
        } else {
            writeSpec(out, rows, row);
            writeInstance(out, row);
        }
        putAbility(out, rows, row);
        putSpan(out.put("slot", row), rows, row, EffectRows.START, EffectRows.END, now);
        carried.addRestOfEffect(rows.serial(row), out);
        return out;
    }

    private void writeInstance(ObjectNode out, int row) {
        EffectRows rows = state.effects;
        Long absentSource = carried.absentSources.get(rows.serial(row));
        if (absentSource != null && rows.source(row) == EffectRows.UNKNOWN_SOURCE) {
            SavedIds.putAbsent(out, "source", absentSource);
        }
        putUnless(1, out, "stacks", rows.stacks(row));
        putFlag(out, "inhibited", rows.isInhibited(row));
        writeNumbers(out, rows, row);
        if (rows.period(row) > 0) {
            putTicks(out, "nextPeriod", rows.ticksUntil(row, EffectRows.NEXT_PERIOD, now));
        }
    }

    /** Marks each number that the effect's captures and variables still give, so that later rules may recompute it. */
    private void writeNumbers(ObjectNode out, EffectRows rows, int row) {
        EffectInfo effect = rows.info(row);
        if (effect.numbers.duration != null) {
            out.put("duration", rows.duration(row));
            putFlag(
                    out,
                    "durationFollows",
                    follows(
                            effect.numbers.duration,
                            rows,
                            row,
                            seconds -> Math.max(1, layout.ticks(seconds)) == rows.duration(row)));
        }
        if (effect.numbers.period != null) {
            putTicks(out, "period", rows.periodTicks(row));
            putFlag(
                    out,
                    "periodFollows",
                    follows(
                            effect.numbers.period,
                            rows,
                            row,
                            seconds -> layout.pulseUnits(seconds) == rows.period(row)));
        }

        for (int i = 0; i < effect.modifiers.length; i++) {
            ModifierInfo modifier = effect.modifiers[i];
            float saved = rows.magnitude(row, i);
            if (!modifier.live()) {
                ObjectNode amount = out.withArrayProperty("amounts")
                        .addObject()
                        .put("attribute", modifier.attribute().definition.name())
                        .put("operation", word(modifier.operation()))
                        .put("amount", shortest(saved));
                putFlag(amount, "follows", follows(effect.numbers.amounts[i], rows, row, value -> value == saved));
            }
        }
    }

    /** A magnitude that reads nothing always follows the rules, and needs no mark. */
    private boolean follows(Magnitude magnitude, EffectRows rows, int row, Predicate<Float> isAsSaved) {
        return !magnitude.reads().isEmpty()
                && SavedEffects.workedOut(retuning, magnitude, state, rows, row)
                        .filter(isAsSaved)
                        .isPresent();
    }

    /** Writes the values that came with the effect's spec. */
    private void writeSpec(ObjectNode out, EffectRows rows, int row) {
        EffectInfo effect = rows.info(row);
        out.put("effect", effect.definition.name())
                .put("source", rows.sourceId(row, state.actorId()).value());
        if (rows.handle(row) != 0) {
            out.put("handle", Long.toString(rows.handle(row)));
        }
        putUnless(1, out, "level", rows.level(row));
        putNames(
                out,
                "tags",
                IntStream.range(0, EffectSpec.MAX_TAGS)
                        .map(position -> rows.tag(row, position))
                        .filter(tag -> tag >= 0)
                        .mapToObj(tag -> layout.tags.at(tag).definition));
        for (int i = 0; i < effect.inputs.length; i++) {
            EffectInfo.Input input = effect.inputs[i];
            if (input.subject() instanceof VariableInfo variable) {
                putVariable(out, variable, rows.input(row, i));
            } else {
                out.withObjectProperty(input.base() ? "baseCaptures" : "captures")
                        .put(input.subject().definition.name(), shortest(VariableInfo.asFloat(rows.input(row, i))));
            }
        }
    }
}

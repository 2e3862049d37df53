package dev.precast.internal.save;

import static java.util.Objects.requireNonNull;

import dev.precast.effect.Stacking;
import dev.precast.internal.engine.Engine;
import dev.precast.internal.engine.effects.Retuning;
import dev.precast.internal.layout.EffectInfo;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.EffectRows;
import java.util.BitSet;

/** Reads the effects that were waiting to land on a saved actor. Each waits for the time that it had left. */
final class SavedWaiting {
    private final EffectRows rows;

    /** The rows whose amounts and lengths came from the save. */
    private final BitSet hasNumbers = new BitSet();

    SavedWaiting(SaveConversion conversion, SavedEffects effects, Part list) {
        Layout layout = conversion.layout;
        rows = new EffectRows(layout);
        for (Part entry : list.items()) {
            entry.withKeys(
                    "effect",
                    "ability",
                    "end",
                    "source",
                    "level",
                    "stacks",
                    "tags",
                    "variables",
                    "captures",
                    "baseCaptures",
                    "handle",
                    "sourceIdentity",
                    "tickRate",
                    "duration",
                    "durationFollows",
                    "period",
                    "periodFollows",
                    "amounts");
            conversion.enter(entry);
            if (!read(conversion, effects, entry)) {
                EffectInfo effect = effects.effectOf(entry);
                if (effect == null || effect.traits.isSaved()) {
                    conversion.carried.rest.withArrayProperty("waiting").add(conversion.copyEntry(entry));
                }
            }
        }
    }

    private boolean read(SaveConversion conversion, SavedEffects effects, Part entry) {
        long end = conversion.future(entry.get("end"));
        EffectRows spec = effects.readSpec(entry);
        if (spec == null) {
            return false;
        }
        EffectInfo effect = spec.info(0);
        if (!conversion.layout.delivers) {
            conversion.leaveOut(effect, "it was waiting to land, and effects are no longer delivered when seen");
            return false;
        }
        if (rows.count() == conversion.layout.rules.maxEffectsPerActor()) {
            conversion.leaveOut(effect, "too many effects were waiting to land");
            return false;
        }
        hasNumbers.set(rows.count(), Retuning.hasNumbersWhileWaiting(effect) && effects.readWaitingNumbers(entry));
        spec.setStacks(0, entry.get("stacks").count(1, Stacking.MAX_LIMIT));
        spec.setTime(0, 0, end);
        rows.copyRow(rows.count(), spec, 0);
        return true;
    }

    /** Call it once the actor has its attributes, which magnitudes may read. */
    void resumeWaiting(Engine engine, ActorState state) {
        EffectRows spec = new EffectRows(state.layout);
        for (int row = 0; row < rows.count(); row++) {
            spec.copyRow(0, rows, row);
            engine.authorityEdits.resumeWaiting(state, spec);

            // That call computed the magnitudes from the actor as it is now, and not as it was when it was hit.
            EffectRows waiting = requireNonNull(state.waiting);
            int resumed = waiting.findSerial(state.head[state.layout.head.serial]);
            if (hasNumbers.get(row) && resumed >= 0 && waiting.holds(resumed, rows.info(row))) {
                waiting.setLengths(resumed, rows.duration(row), rows.period(row));
                for (int i = 0; i < rows.info(row).modifiers.length; i++) {
                    waiting.setMagnitude(resumed, i, rows.magnitude(row, i));
                }
            }
        }
    }
}

package dev.precast.internal.save;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.precast.actor.AbilityView;
import dev.precast.actor.Grantable;
import dev.precast.actor.Progress;
import dev.precast.attribute.Attribute;
import dev.precast.effect.Effect;
import dev.precast.effect.EffectSpec;
import dev.precast.effect.Magnitude;
import dev.precast.effect.Stacking;
import dev.precast.internal.engine.Engine;
import dev.precast.internal.engine.effects.Retuning;
import dev.precast.internal.engine.events.Causes;
import dev.precast.internal.layout.AbilityInfo;
import dev.precast.internal.layout.EffectInfo;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.ModifierInfo;
import dev.precast.internal.layout.TagInfo;
import dev.precast.internal.layout.VariableInfo;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.EffectRows;
import dev.precast.internal.state.Rows;
import dev.precast.tag.Tag;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads a save's effects and cooldowns into a state. None of them is applied: each is put back as it was. */
final class SavedEffects {
    private static final String CHANGED = "its definition has changed too much";

    private final Layout layout;
    private final SaveConversion conversion;
    private final Retuning retuning;
    private final ActorState state;
    private final EffectRows draft;

    /** Slots decide the order of timers that are due in one tick, so an effect keeps its saved slot if it can. */
    private final BitSet claimed = new BitSet();

    /** The parts of the drafted effect that these rules do not use. */
    private ObjectNode rest = Carried.newObject();

    SavedEffects(Engine engine, SaveConversion conversion, ActorState state) {
        retuning = engine.lifecycle.retuning;
        this.conversion = conversion;
        this.state = state;
        layout = conversion.layout;
        draft = new EffectRows(layout);
    }

    void read(Part list) {
        List<Part> entries = list.itemsNamedBy("effect", Effect::ref);
        for (Part entry : entries) {
            if (claimed.get(slotOf(entry))) {
                throw entry.damaged("has the slot of an earlier effect.");
            }
            claimed.set(slotOf(entry));
        }
        for (Part entry : entries) {
            conversion.enter(entry);
            rest = Carried.newObject();
            if (!(entry.get("cooldown").isPresent() ? readCooldown(entry) : readEffect(entry))) {
                carryMisfit(entry, effectOf(entry));
            } else if (!place(entry)) {
                carry(entry, draft.info(0).numbers.stacking != null ? draft.info(0).definition : null);
            }
        }
    }

    /** @param effect null if the rules do not have it */
    private void carryMisfit(Part entry, @Nullable EffectInfo effect) {
        if (effect == null) {
            carry(entry, null);
        } else if (!effect.instant && state.archetype().definition.effects().contains(effect.definition)) {
            // The archetype gives the effect again, as the present rules define it.
            conversion.carried.given("effects").remove(effect.definition.name());
        } else if (effect.traits.isSaved()) {
            carry(entry, effect.definition);
        }
    }

    private void carry(Part entry, @Nullable Effect replacedBy) {
        conversion.carried.effects.put(
                state.nextSerial(), new Carried.LeftEffect(conversion.copyEntry(entry), replacedBy));
    }

    @Nullable
    EffectInfo effectOf(Part entry) {
        return entry.get("effect").isPresent()
                ? layout.effects.find(entry.get("effect").name(Effect::ref))
                : null;
    }

    private static int slotOf(Part entry) {
        return (int) entry.get("slot").whole(0, SaveText.MAX_ITEMS - 1);
    }

    /** Returns false if there is no room. */
    private boolean place(Part entry) {
        int slot = slotOf(entry);
        int limit = layout.rules.maxEffectsPerActor();
        int row = slot < limit ? slot : claimed.nextClearBit(0);
        if (row >= limit && !draft.holds(0, layout.cooldown)) {
            conversion.leaveOut(draft.info(0), "the actor is at its limit of " + limit + " effects");
            return false;
        }
        claimed.set(row);
        long serial = state.nextSerial();
        draft.setIdentity(0, serial, draft.holds(0, layout.cooldown) ? 0 : Causes.ofRestored(draft.info(0), serial));
        state.effects.copyRow(row, draft, 0);

        conversion
                .ids
                .absent(entry, "source")
                .ifPresent(source -> conversion.carried.absentSources.put(serial, source));
        if (!rest.isEmpty()) {
            conversion.carried.restOfEffects.put(serial, rest);
        }
        return true;
    }

    private void readAbility(Part name) {
        AbilityInfo ability = name.isPresent() ? conversion.find(layout.abilities, name.name(Grantable::ref)) : null;
        draft.setAbility(0, ability == null ? -1 : ability.index);
        if (ability == null && name.isPresent()) {
            rest.set("ability", conversion.copy(name));
        }
    }

    private boolean readCooldown(Part entry) {
        entry.withKeys("cooldown", "ability", "slot", "start", "end", "tickRate");
        draft.reset(0, layout.cooldown);
        conversion.setPast(draft, 0, EffectRows.START, entry.get("start"));
        conversion.setFuture(draft, 0, EffectRows.END, entry.get("end"));
        readAbility(entry.get("ability"));
        TagInfo tag = conversion.find(layout.tags, entry.get("cooldown").name(Tag::of));
        return tag != null && draft.addTag(0, tag.index);
    }

    private boolean readEffect(Part entry) {
        entry.withKeys(
                "effect",
                "ability",
                "slot",
                "start",
                "end",
                "source",
                "level",
                "stacks",
                "inhibited",
                "duration",
                "period",
                "nextPeriod",
                "tags",
                "amounts",
                "variables",
                "captures",
                "baseCaptures",
                "handle",
                "sourceIdentity",
                "durationFollows",
                "periodFollows",
                "tickRate");
        if (readSpec(entry) == null) {
            return false;
        }
        EffectInfo effect = draft.info(0);
        if (!readTimes(entry, effect) || !readAmounts(entry, effect)) {
            conversion.leaveOut(effect, CHANGED);
            return false;
        }
        draft.setInhibited(0, entry.get("inhibited").flag() && effect.reactsToTags);
        readStacks(entry.get("stacks"), effect);
        if (draft.period(0) > 0) {
            draft.keepLastShare(0, (double) savedPeriod(entry) / Rows.PARTS_PER_TICK);
        }
        return true;
    }

    /**
     * Reads the magnitudes that were computed when the drafted effect began to wait. Returns false if they do not fit
     * the rules.
     */
    boolean readWaitingNumbers(Part entry) {
        return readLengths(entry, draft.info(0)) && readAmounts(entry, draft.info(0));
    }

    /**
     * Reads the values that came with an effect's spec, into a row that is valid until the next call; null if they do
     * not fit the rules.
     */
    @Nullable
    EffectRows readSpec(Part entry) {
        EffectInfo effect = conversion.find(layout.effects, entry.get("effect").name(Effect::ref));
        if (effect == null) {
            return null;
        }
        if (effect == layout.cooldown) {
            throw entry.damaged("is a cooldown without a tag.");
        }
        draft.reset(0, effect);
        draft.setLevel(0, entry.get("level").count(1, AbilityView.MAX_LEVEL));
        if (!effect.traits.isSaved() || !readInputs(entry, effect)) {
            conversion.leaveOut(effect, effect.traits.isSaved() ? CHANGED : "it is no longer saved");
            return null;
        }
        long source = conversion.ids.actor(entry, "source");
        draft.setSource(0, source == state.id() ? EffectRows.SELF : source == 0 ? EffectRows.UNKNOWN_SOURCE : source);
        readTags(entry.get("tags"));
        if (entry.get("handle").isPresent()) {
            long handle = entry.get("handle").wide();
            if (handle < 1 || handle > EffectRows.LAST_HANDLE) {
                throw entry.get("handle").damaged("is no handle of an effect.");
            }
            draft.setHandle(0, handle);
        }
        readAbility(entry.get("ability"));
        return draft;
    }

    private void readStacks(Part saved, EffectInfo effect) {
        int stacks = saved.count(1, Stacking.MAX_LIMIT);
        Stacking stacking = effect.numbers.stacking;
        int limit = stacking == null ? 1 : stacking.limit();
        if (stacks > limit) {
            conversion.leaveOut(effect, "the stacks above its limit of " + limit);
        }
        draft.setStacks(0, Math.min(stacks, limit));
    }

    private void readTags(Part saved) {
        for (Part name : saved.items()) {
            TagInfo tag = conversion.find(layout.tags, name.name(Tag::of));
            if (tag == null) {
                rest.withArrayProperty("tags").add(conversion.copy(name));
            } else if (!draft.addTag(0, tag.index)) {
                throw saved.damaged("has more than " + EffectSpec.MAX_TAGS + " tags.");
            }
        }
    }

    private boolean readInputs(Part entry, EffectInfo effect) {
        Map<VariableInfo, Long> variables = conversion.variables(
                entry.get("variables"), effect, variable -> effect.findInput(variable.definition, false) >= 0, rest);
        Map<Attribute, Part> captures = captures(entry, "captures", effect, false);
        Map<Attribute, Part> baseCaptures = captures(entry, "baseCaptures", effect, true);
        for (int i = 0; i < effect.inputs.length; i++) {
            EffectInfo.Input input = effect.inputs[i];
            Part captured = (input.base() ? baseCaptures : captures).get(input.subject().definition);
            if (input.subject() instanceof VariableInfo variable
                    && (!input.required() || variables.containsKey(variable))) {
                draft.setInput(0, i, variables.getOrDefault(variable, variable.initial));
            } else if (captured != null) {
                draft.setInput(0, i, VariableInfo.bits((float) captured.number()));
            } else {
                return false;
            }
        }
        return true;
    }

    private Map<Attribute, Part> captures(Part entry, String key, EffectInfo effect, boolean base) {
        Map<Attribute, Part> saved = entry.get(key).byName(Attribute::ref);
        saved.forEach((attribute, value) -> {
            if (effect.findInput(attribute, base) < 0) {
                rest.withObjectProperty(key).set(attribute.name(), conversion.copy(value));
            }
        });
        return saved;
    }

    private boolean readTimes(Part entry, EffectInfo effect) {
        conversion.setPast(draft, 0, EffectRows.START, entry.get("start"));
        draft.setTick(0, EffectRows.END, Progress.NEVER);
        if (entry.get("end").isPresent() || entry.get("duration").isPresent()) {
            conversion.length(entry.get("duration"));
            conversion.setFuture(draft, 0, EffectRows.END, entry.get("end"));
        }
        if (entry.get("period").isPresent() || entry.get("nextPeriod").isPresent()) {
            conversion.exactLength(entry.get("period"));
            conversion.setFuture(draft, 0, EffectRows.NEXT_PERIOD, entry.get("nextPeriod"));
        }
        return readLengths(entry, effect);
    }

    private boolean readLengths(Part entry, EffectInfo effect) {
        Magnitude duration = effect.numbers.duration;
        Magnitude period = effect.numbers.period;
        if (effect.instant
                || entry.get("duration").isPresent() != (duration != null)
                || entry.get("period").isPresent() != (period != null)) {
            return false;
        }
        draft.setLengths(
                0, duration == null ? 0 : duration(duration, entry), period == null ? 0 : period(period, entry));
        return true;
    }

    private long period(Magnitude seconds, Part entry) {

        return retuned(seconds, entry.get("periodFollows").flag())
                .map(layout::pulseUnits)
                .orElse(savedPeriod(entry));
    }

    private long savedPeriod(Part entry) {
        return (long) (Math.max(1.0 / 16, conversion.exactLength(entry.get("period"))) * Rows.PARTS_PER_TICK);
    }

    private long duration(Magnitude seconds, Part entry) {
        long kept = conversion.length(entry.get("duration"));
        return retuned(seconds, entry.get("durationFollows").flag())
                .map(tuned -> Math.max(1, layout.ticks(tuned)))
                .orElse(kept);
    }

    /** Saved amounts go to the modifiers of the same attribute and operation, in order. */
    private boolean readAmounts(Part entry, EffectInfo effect) {
        Map<List<Object>, Deque<Part>> saved = new LinkedHashMap<>();
        for (Part amount : entry.get("amounts").items()) {
            amount.withKeys("attribute", "operation", "amount", "follows")
                    .get("amount")
                    .number();
            saved.computeIfAbsent(
                            List.of(
                                    amount.get("attribute").name(Attribute::ref),
                                    amount.get("operation").operation()),
                            key -> new ArrayDeque<>())
                    .add(amount);
        }

        for (int i = 0; i < effect.modifiers.length; i++) {
            ModifierInfo modifier = effect.modifiers[i];
            if (!modifier.live()) {
                Deque<Part> alike = saved.get(List.<Object>of(modifier.attribute().definition, modifier.operation()));
                Optional<Part> kept = Optional.ofNullable(alike == null ? null : alike.poll());
                boolean follows = kept.map(one -> one.get("follows").flag()).orElse(true);
                Optional<Float> amount = retuned(effect.numbers.amounts[i], follows)
                        .or(() -> kept.map(one -> (float) one.get("amount").number()));
                if (amount.isEmpty()) {
                    return false;
                }
                draft.setMagnitude(0, i, amount.get());
            }
        }
        saved.values()
                .forEach(unused ->
                        unused.forEach(one -> rest.withArrayProperty("amounts").add(conversion.copy(one))));
        return true;
    }

    /**
     * The value under the present rules, unless the number must stay as it was saved.
     *
     * @param follows whether the effect's captures and variables still gave the number when it was saved
     */
    private Optional<Float> retuned(Magnitude magnitude, boolean follows) {
        return follows || magnitude.reads().isEmpty()
                ? workedOut(retuning, magnitude, state, draft, 0)
                : Optional.empty();
    }

    /** Empty if the magnitude reads the target, or its formula fails. The saved number is then the best there is. */
    static Optional<Float> workedOut(
            Retuning retuning, Magnitude magnitude, ActorState state, EffectRows rows, int row) {
        try {
            return Retuning.readsTarget(magnitude)
                    ? Optional.empty()
                    : Optional.of(retuning.evaluate(magnitude, state, rows, row));
        } catch (RuntimeException failed) {
            return Optional.empty();
        }
    }
}

package dev.precast.internal.save;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.precast.ability.Charges;
import dev.precast.ability.Phase;
import dev.precast.ability.Reasons;
import dev.precast.actor.AbilityView;
import dev.precast.actor.Grantable;
import dev.precast.actor.Progress;
import dev.precast.internal.engine.Engine;
import dev.precast.internal.engine.abilities.Grants;
import dev.precast.internal.engine.events.Causes;
import dev.precast.internal.layout.AbilityInfo;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.Numbers;
import dev.precast.internal.state.AbilityRows;
import dev.precast.internal.state.ActorState;
import dev.precast.tag.Tag;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ObjLongConsumer;

/** Reads a save's grants, charges and running activations into a state. No hook runs. */
final class SavedAbilities {
    private final Layout layout;
    private final SaveConversion conversion;
    private final ActorState state;
    private final AbilityRows rows;
    private final AbilityRows draft;
    private final long now;
    private final boolean isShared;
    private final Numbers.OfArchetype archetype;

    /** The rows whose activations cannot go on, each with the reason to interrupt it for. */
    private final Map<Integer, Tag> toInterrupt = new TreeMap<>();

    SavedAbilities(Engine engine, SaveConversion conversion, ActorState state) {
        this.conversion = conversion;
        layout = engine.layout;
        now = engine.now();
        isShared = state.isShared();
        this.state = state;
        rows = state.abilities;
        archetype = state.archetype().numbers;
        draft = new AbilityRows(layout);
    }

    void read(Part list) {
        Map<Grantable, Part> entries = new LinkedHashMap<>();
        for (Part entry : list.itemsNamedBy("ability", Grantable::ref)) {
            entry.withKeys(
                    "ability",
                    "level",
                    "grantedByTag",
                    "grantedByEffect",
                    "charges",
                    "nextPulse",
                    "activation",
                    "startingLevel",
                    "tickRate");
            if (entries.put(entry.get("ability").name(Grantable::ref), entry) != null) {
                throw entry.damaged("repeats an earlier ability.");
            }
        }
        entries.forEach((name, entry) -> {
            conversion.enter(entry);
            AbilityInfo ability = conversion.find(layout.abilities, name);
            if (ability != null && ability.secretUse != null && isShared) {
                conversion.leaveOut(ability, "it " + ability.refusalOfGrant);
                ability = null;
            }
            if (ability != null) {
                readAbility(entry, ability, rows.findOrAdd(ability, now));
            } else {
                carry(entry);
            }
        });
        for (int row = 0; row < rows.count(); row++) {
            Part under = requireNonNull(entries.get(rows.info(row).definition))
                    .get("activation")
                    .get("under");
            if (under.isPresent()) {
                link(row, under);
            }
        }
    }

    private void carry(Part entry) {
        ObjectNode copy = conversion.copyEntry(entry);
        // The activation that chained to this one continues, and will find that this one has ended.
        if (entry.get("activation").get("under").isPresent()) {
            copy.remove("activation");
        }
        conversion.carried.rest.withArrayProperty("abilities").add(copy);
    }

    /** Call it once the actor is in its world, since end hooks run. */
    void interruptUnfit(Engine engine, ActorState state) {
        toInterrupt.forEach((row, reason) -> {
            if (state.abilities.isRunning(row, rows.cause(row))) {
                engine.authorityEdits.interrupt(state, row, reason);
                // Nothing else would ever start a passive again.
                if (reason.equals(Reasons.REVOKED)
                        && rows.info(row).traits.startsOnGrant()
                        && state.abilities.grantedLevel(row) > 0) {
                    engine.lifecycle.startOnGrant(state, rows.info(row));
                }
            }
        });
    }

    private void readAbility(Part entry, AbilityInfo ability, int row) {
        boolean byTag = entry.get("grantedByTag").flag();
        if (byTag && ability.grantingTags.length == 0) {
            conversion.leaveOut(ability, "its grant, since no tag grants it any more");
        }
        readLevel(entry, ability, row, byTag && ability.grantingTags.length > 0);

        rows.setLevelByEffects(row, Grants.levelByEffects(state, ability));

        if (entry.get("charges").isPresent()) {
            readCharges(entry.get("charges").withKeys("used", "start", "end"), ability, row);
        }
        boolean pulses = ability.numbers.pulseInterval != null;
        if (entry.get("nextPulse").isPresent()) {
            long next = conversion.pulse(entry.get("nextPulse"));
            rows.setNextPulse(row, pulses ? next : 0);
        }
        if (entry.get("activation").isPresent()) {
            readActivation(entry.get("activation"), ability, row);
            if ((rows.end(row) == Progress.NEVER) != (ability.numbers.duration == null)
                    || pulses != entry.get("nextPulse").isPresent()
                    || (ability.numbers.pulseLimit > 0 && rows.pulses(row) >= ability.numbers.pulseLimit)
                    || (byTag && rows.grantedLevel(row) == 0)) {
                giveUp(row, "its definition has changed too much");
            } else if (entry.get("grantedByEffect").flag()
                    && rows.grantedLevel(row) == 0
                    && !entry.get("activation").get("under").isPresent()) {
                // The effect that granted it was not saved, or no longer grants it.
                toInterrupt.put(row, Reasons.REVOKED);
            } else if (!entry.get("activation").get("under").isPresent()) {
                // A patch may have changed the starting level, and the effect that raised the level may not be saved.
                boolean wasRaised = entry.get("grantedByEffect").flag();
                rows.relevelPassive(
                        row, wasRaised ? rows.level(row) : entry.get("level").count(0, AbilityView.MAX_LEVEL));
            }
        }
    }

    private void readLevel(Part entry, AbilityInfo ability, int row, boolean byTag) {
        int level = entry.get("level").count(0, AbilityView.MAX_LEVEL);
        Integer starting = archetype.levels.get(ability.definition);
        if (starting == null) {
            rows.setGrant(row, level, byTag);
            return;
        }
        boolean follows =
                conversion.listsOnlyWritten ? entry.get("startingLevel").flag() : level == starting;
        rows.setGrant(row, follows ? starting : level, byTag);
        rows.setRelevelled(row, !follows);
    }

    private void readCharges(Part saved, AbilityInfo ability, int row) {
        int used = (int) saved.get("used").whole(1, Charges.MAX_COUNT);
        conversion.setPast(rows, row, AbilityRows.REFILL_START, saved.get("start"));
        conversion.setFuture(rows, row, AbilityRows.REFILL_END, saved.get("end"));
        Charges charges = ability.numbers.charges;
        if (charges == null) {
            conversion.leaveOut(ability, "its spent charges, since it no longer has any");
            rows.clearRefill(row);
        } else {
            rows.setChargesUsed(row, Math.min(used, charges.count()));
        }
    }

    private void readActivation(Part saved, AbilityInfo ability, int row) {
        saved.withKeys(
                "start",
                "end",
                "level",
                "target",
                "targetIdentity",
                "pulses",
                "committed",
                "held",
                "timer",
                "under",
                "variables",
                "phase");
        draft.draft(ability, saved.get("level").count(1, AbilityView.MAX_LEVEL), conversion.ids.actor(saved, "target"));
        conversion
                .variables(
                        saved.get("variables"),
                        ability,
                        variable -> ability.findVariable(variable) >= 0,
                        Carried.newObject())
                .forEach((variable, bits) -> draft.setVariable(0, ability.variable(variable), bits));
        draft.setCommitted(0, saved.get("committed").flag());
        draft.setWord(
                0,
                AbilityRows.PULSES,
                saved.get("pulses").isPresent() ? saved.get("pulses").whole(0, SaveText.MAX_TICKS) : 0);
        rows.activate(row, draft, Causes.ofRestored(ability, row), now, Progress.NEVER);
        if (saved.get("timer").isPresent()) {
            conversion.setFuture(rows, row, AbilityRows.TIMER, saved.get("timer"));
        }
        if (saved.get("end").isPresent()) {
            conversion.setPastOrFuture(rows, row, AbilityRows.END, saved.get("end"));
        }
        conversion.setPast(rows, row, AbilityRows.START, saved.get("start"));
        readPhase(saved.get("phase"), ability, row);
        readReferences(saved, ability, row);
        if (saved.get("held").flag()) {
            toInterrupt.put(row, Reasons.INPUT_LOST);
        }
    }

    private void readReferences(Part saved, AbilityInfo ability, int row) {
        conversion.refer(saved, "target", whileRunning(row, (running, id) -> running.setTarget(row, id)));
        conversion.referByVariables(saved.get("variables"), variable -> {
            int place = ability.findVariable(variable);
            return place < 0 ? null : whileRunning(row, (running, id) -> running.setVariable(row, place, id));
        });
    }

    private ObjLongConsumer<ActorState> whileRunning(int row, ObjLongConsumer<AbilityRows> setter) {
        return (restored, id) -> {
            if (restored.abilities.isRunning(row, rows.cause(row))) {
                setter.accept(restored.abilities, id);
            }
        };
    }

    private void readPhase(Part name, AbilityInfo ability, int row) {
        List<Phase> phases = ability.traits.phases();
        for (int phase = 0; phase < phases.size(); phase++) {
            if (name.isSpelt(phases.get(phase).name())) {
                rows.setPhase(row, phase);
                return;
            }
        }
        if (name.isPresent() || ability.hasPhases) {
            giveUp(row, "its phases have changed");
        }
    }

    private void link(int row, Part under) {
        AbilityInfo ability = layout.abilities.find(under.name(Grantable::ref));
        if (ability == null || (ability.secretUse != null && isShared)) {
            giveUp(row, "the ability that chained to it is gone");
            return;
        }
        int parent = rows.find(ability);
        if (!rows.isActive(parent) || rows.child(parent) >= 0) {
            throw under.damaged("names an ability that is not running, or that has chained to another.");
        }
        for (int above = parent; above >= 0; above = rows.parent(above)) {
            if (above == row) {
                throw under.damaged("puts an activation under itself.");
            }
        }
        rows.setParent(row, parent);
    }

    private void giveUp(int row, String why) {
        conversion.leaveOut(rows.info(row), "its running activation, since " + why);
        toInterrupt.put(row, Reasons.REVOKED);
    }
}

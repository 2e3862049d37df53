package dev.precast.internal.save;

import static dev.precast.internal.save.SaveFields.putFlag;
import static dev.precast.internal.save.SaveFields.putNames;
import static dev.precast.internal.save.SaveFields.putSpan;
import static dev.precast.internal.save.SaveFields.putTicks;
import static dev.precast.internal.save.SaveFields.putUnless;
import static dev.precast.internal.save.SaveFields.putVariable;
import static dev.precast.internal.save.SaveFields.time;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.precast.ability.Phase;
import dev.precast.actor.Archetype;
import dev.precast.actor.Progress;
import dev.precast.effect.Effect;
import dev.precast.id.Definition;
import dev.precast.internal.authority.Lives;
import dev.precast.internal.authority.ServerActor;
import dev.precast.internal.engine.Engine;
import dev.precast.internal.engine.effects.Retuning;
import dev.precast.internal.layout.EffectInfo;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.VariableInfo;
import dev.precast.internal.state.AbilityRows;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.TimeScale;
import dev.precast.variable.Scope;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.Set;

/** Writes one actor. Times are the actor's own ticks from the moment of saving, and default values are left out. */
final class SaveWriter {
    /** Starts the names of the library's variables that describe an effect which is itself not saved. */
    private static final String UNSAVED = "precast.unsaved.";

    private final Layout layout;
    private final SavedEffectWriter effects;
    private final long worldKey;
    private final Carried carried;
    private final ActorState actor;

    /** The actor without the effects that are not saved, at a time scale of one. */
    private final ActorState state;

    private final long now;

    SaveWriter(Saves saves, ServerActor saved, Carried carried) {
        Engine engine = saves.simulation.engine;
        layout = engine.layout;

        worldKey = saves.worldKey;
        now = engine.now();
        this.carried = carried;
        actor = saved.state();
        state = new ActorState(layout);
        state.copyFrom(actor);
        Lives.dropOldTargets(saved, state);
        engine.lifecycle.forgetUnsaved(state);
        TimeScale.refitToOwnTicks(state, now);
        effects = new SavedEffectWriter(engine, state, carried);
    }

    String write() {
        ObjectNode save = SaveText.begin()
                .put("tickRate", layout.tickRate)
                .put("archetype", state.archetype().definition.name())
                .put("id", state.id())
                .put("world", Long.toString(worldKey))
                .put("born", time(state.born(), now));
        carried.identities.forEach(
                identity -> save.withArrayProperty("formerly").add(identity.toString()));
        SavedRandom.write(actor, save);
        putUnless(0, save, "spawner", state.spawner());
        putUnless(0, save, "owner", state.owner());
        putFlag(save, "spawned", state.isSpawn());
        putUnless(0, save, "team", state.team());
        putUnless(0, save, "teleports", state.teleports() & Integer.MAX_VALUE);
        if (state.endOfLife() != Progress.NEVER || state.archetype().numbers.lifespanTicks > 0) {
            save.put("lifespan", state.endOfLife() == Progress.NEVER ? 0 : state.endOfLife() - state.born());
        }

        writeGiven(save.putObject("given"));
        writeValues(save);
        SavedOwnerStats.write(actor, save);
        effects.writeEffects(save);
        if (state.waiting != null) {
            effects.writeWaiting(save, state.waiting);
        }
        for (int row = 0; row < state.abilities.count(); row++) {
            writeAbility(save.withArrayProperty("abilities").addObject(), row);
        }
        Carried.addMissing(carried.rest, save);
        return SaveText.finish(save);
    }

    /** Names that earlier rules gave stay listed. Otherwise those rules would give them a second time. */
    private void writeGiven(ObjectNode out) {
        Archetype archetype = state.archetype().definition;
        putGiven(out, "tags", archetype.tags());
        putGiven(out, "effects", archetype.effects());
        putGiven(out, "abilities", archetype.abilities().keySet());
    }

    private void putGiven(ObjectNode out, String kind, Collection<? extends Definition> parts) {
        Set<String> names = new LinkedHashSet<>(carried.given(kind));
        parts.forEach(part -> names.add(part.name()));
        parts.stream().filter(this::isGivenAtEachRestore).forEach(part -> names.remove(part.name()));
        names.forEach(name -> out.withArrayProperty(kind).add(name));
    }

    /**
     * True for an archetype's infinite effect that is not saved. Unless each restore gives it again, the actor loses it
     * for good.
     */
    private boolean isGivenAtEachRestore(Definition part) {
        if (!(part instanceof Effect)) {
            return false;
        }
        EffectInfo effect = layout.effects.get(part);
        return !effect.traits.isSaved() && effect.numbers.duration == null && actor.effects.stacksOf(effect) > 0;
    }

    private void writeValues(ObjectNode save) {
        SavedAttributes.write(actor, state, save);
        for (VariableInfo variable : layout.variables.all()) {
            if (variable.scope == Scope.ACTOR
                    && !variable.definition.name().startsWith(UNSAVED)
                    && (state.variable(variable) != variable.initial || state.isWritten(variable))) {
                putVariable(save, variable, state.variable(variable));
            }
        }
        putNames(
                save,
                "tags",
                layout.tags.all().stream()
                        .filter(tag -> state.hasLooseTag(tag.index))
                        .map(tag -> tag.definition));
    }

    private void writeAbility(ObjectNode out, int row) {
        AbilityRows rows = state.abilities;
        out.put("ability", rows.info(row).definition.name());
        putUnless(0, out, "level", rows.explicitLevel(row));
        putFlag(out, "startingLevel", Retuning.hasStartingLevel(rows, row, state.archetype().numbers));
        putFlag(out, "grantedByTag", rows.isGrantedByTag(row));
        putFlag(out, "grantedByEffect", rows.isActive(row) && rows.levelByEffects(row) > 0);
        if (rows.chargesUsed(row) > 0) {
            putSpan(
                    out.putObject("charges").put("used", rows.chargesUsed(row)),
                    rows,
                    row,
                    AbilityRows.REFILL_START,
                    AbilityRows.REFILL_END,
                    now);
        }
        if (rows.info(row).numbers.pulseInterval != null && rows.nextPulseTick(row) >= now) {
            long units = rows.nextPulse(row) - (now << Layout.PULSE_FRACTION_BITS);
            out.put("nextPulse", Math.scalb((double) units, -Layout.PULSE_FRACTION_BITS));
        }
        if (rows.isActive(row)) {
            writeActivation(out.putObject("activation"), row);
        }
    }

    private void writeActivation(ObjectNode out, int row) {
        AbilityRows rows = state.abilities;
        putSpan(out, rows, row, AbilityRows.START, AbilityRows.END, now);
        Phase phase = rows.phase(row).definition;
        if (phase != null) {
            out.put("phase", phase.name());
        }
        putUnless(1, out, "level", rows.level(row));
        putUnless(0, out, "target", Math.max(0, rows.target(row)));
        putUnless(0, out, "pulses", rows.pulses(row));
        putFlag(out, "committed", rows.isCommitted(row));
        putFlag(out, "held", rows.isHeld(row) && rows.info(row).wantsRelease);
        if (rows.timer(row) != 0) {
            putTicks(out, "timer", rows.ticksUntil(row, AbilityRows.TIMER, now));
        }
        if (rows.parent(row) >= 0) {
            out.put("under", rows.info(rows.parent(row)).definition.name());
        }
        VariableInfo[] variables = rows.info(row).variables;
        for (int i = 0; i < variables.length; i++) {
            if (rows.isSet(row, i)) {
                putVariable(out, variables[i], rows.variable(row, i));
            }
        }
    }
}

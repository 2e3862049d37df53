package dev.precast.internal.authority;

import dev.precast.internal.engine.context.Command;
import dev.precast.internal.layout.VariableInfo;
import dev.precast.internal.sight.View;
import dev.precast.internal.state.AbilityRows;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.Pool;
import dev.precast.variable.Scope;
import org.jspecify.annotations.Nullable;

/**
 * Stops an attack that was aimed before a respawn from hitting the respawned actor. An actor keeps its id when it
 * respawns, so the server clears that id from the running activations and the spawns that hold it. Each holder is
 * checked when it next steps or changes, so a respawn costs the same in a world of any size.
 *
 * <p>A target that a player chose stays until that player's view shows the respawn. Until then both machines go on
 * aiming at the old life, and {@link Hits} answers that the victim is gone.
 */
public final class Lives {
    private final Simulation simulation;

    /** The world's revision at its latest respawn. */
    private long lastRevision;

    private long lastFirstTick;

    Lives(Simulation simulation) {
        this.simulation = simulation;
    }

    /** Records a respawn. Call it after the old life's outbox entries have run. */
    void respawned(ServerActor actor) {
        lastRevision = ++simulation.revision;
        lastFirstTick = simulation.tick() + (simulation.ticking ? 0 : 1);
        actor.lastRespawn = new Respawn(lastRevision, lastFirstTick);
    }

    void beforeStep(ServerActor actor, @Nullable Pool<Command> commands) {
        dropOldTargets(actor);
        // A press may carry an older view than its tick, so the next step checks the respawns in between again.
        for (int i = 0; commands != null && i < commands.size(); i++) {
            Command command = commands.get(i);
            if (command.view >= 0 && command.stamp <= simulation.tick() && command.actor.value() == actor.idValue()) {
                actor.checkedView = Math.min(actor.checkedView, shownTick(command.view));
            }
        }
    }

    /** Clears the actor's targets that have respawned. Call it before anything can give the actor a new target. */
    void dropOldTargets(ServerActor actor) {
        if (actor.checkedRevision >= lastRevision && actor.checkedView >= lastFirstTick) {
            return;
        }
        RemotePlayer player = actor.player();
        long view = player != null && hasView(actor) ? shownTick(player.view()) : lastFirstTick;
        if (drop(actor, actor.state(), view)) {
            actor.markDisturbed();
            simulation.interventions.note(actor);
        }
        actor.checkedRevision = lastRevision;
        actor.checkedView = Math.max(actor.checkedView, view);
    }

    /**
     * Clears the respawned targets from a copy of the actor's state, such as one for a save, whatever its player's
     * view.
     */
    public static void dropOldTargets(ServerActor actor, ActorState copy) {
        actor.simulation.dispatcher.lives.drop(actor, copy, Long.MAX_VALUE);
    }

    /**
     * Returns the id in a variable, or zero if that target has respawned. Server code may read it before the next
     * check.
     */
    long read(ServerActor actor, VariableInfo variable, long id) {
        return isOldAim(actor, variable, id, Long.MAX_VALUE) ? 0 : id;
    }

    /**
     * Whether the actor sees others through a player's view. A spawn does only if one of its systems looks at others.
     */
    private static boolean hasView(ServerActor actor) {
        return actor.player() != null
                && (!actor.state().isSpawn() || actor.state().archetype().hasSeeingSystem);
    }

    private long shownTick(long view) {
        return Math.max(View.from(view), simulation.tick() - simulation.rewindTicks);
    }

    /** Returns whether it changed the state. */
    private boolean drop(ServerActor actor, ActorState state, long view) {
        boolean dropped = false;
        for (int row = 0; row < state.abilities.count(); row++) {
            dropped |= state.abilities.isActive(row) && dropFromActivation(actor, state.abilities, row, view);
        }
        for (VariableInfo variable : state.layout.idVariables) {
            if (isOldAim(actor, variable, state.variable(variable), view)) {
                state.setWord(variable.word, 0);
                dropped = true;
            }
        }
        return dropped;
    }

    private boolean dropFromActivation(ServerActor actor, AbilityRows rows, int row, long view) {
        // An activation without a key was started by the server, which chose its target in the present.
        boolean byView = hasView(actor) && rows.key(row) != 0;
        boolean dropped = hasRespawned(rows.target(row), actor, view, byView);
        if (dropped) {
            rows.setTarget(row, 0);
        }
        VariableInfo[] variables = rows.info(row).variables;
        for (int i = 0; i < variables.length; i++) {
            if (variables[i].isId && hasRespawned(rows.variable(row, i), actor, view, byView)) {
                rows.setWord(row, AbilityRows.VARIABLES + i, 0);
                dropped = true;
            }
        }
        return dropped;
    }

    private boolean isOldAim(ServerActor actor, VariableInfo variable, long id, long view) {
        ActorState state = actor.state();
        if (!state.isSpawn() || variable.scope != Scope.ACTOR || id == state.owner() || id == state.spawner()) {
            return false;
        }
        // A player may have fired this spawn at a target that had already respawned on the server.
        return hasRespawned(id, actor, view, hasView(actor))
                || (actor.player() != null && hasRespawned(id, actor, view, true));
    }

    /** Whether the actor with this id has respawned since the holder of the id was last checked. */
    private boolean hasRespawned(long id, ServerActor holder, long view, boolean byView) {
        ServerActor target = id > 0 ? simulation.actorTable.find(id) : null;
        if (target == null) {
            return false;
        }
        return (byView && !target.sharesGroupWith(holder) && !target.state().isShared())
                ? target.lastRespawn.firstTick > holder.checkedView && target.lastRespawn.firstTick <= view
                : target.lastRespawn.revision > holder.checkedRevision;
    }
}

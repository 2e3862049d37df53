package dev.precast.internal.authority;

import dev.precast.internal.layout.VariableInfo;
import dev.precast.internal.sight.SnapshotTicks;
import dev.precast.internal.state.AbilityRows;
import dev.precast.internal.state.Pool;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Stops an authority hook from affecting an actor that has respawned since the hook's moment, or since the past time
 * that the hook rewound it to. A "life" is the time from one spawn or respawn to the next.
 */
final class HookTargets {
    private static final long NO_ENTRY = -1;

    private static final class OpenHook {
        long entry;
        final List<ServerActor> rewoundPastRespawn = new ArrayList<>();
    }

    private final Simulation simulation;

    /** A stack, because hooks nest. The last one is running. */
    private final Pool<OpenHook> open = new Pool<>(OpenHook::new);

    HookTargets(Simulation simulation) {
        this.simulation = simulation;
    }

    /**
     * Starts an ability's hook, and clears from its copy of the activation each actor that has respawned since the
     * moment.
     *
     * @param entry the moment's number, counted over all entries that the outbox has ever held
     */
    void enter(long entry, AbilityRows activation) {
        open.add().entry = entry;
        if (isOver(activation.target(0))) {
            activation.setTarget(0, 0);
        }
        VariableInfo[] variables = activation.info(0).variables;
        for (int i = 0; i < variables.length; i++) {
            if (variables[i].isId && isOver(activation.variable(0, i))) {
                activation.setWord(0, AbilityRows.VARIABLES + i, 0);
            }
        }
    }

    /** Starts an execution hook. It acts on current lives, even when it runs inside an ability's hook. */
    void enterExecution() {
        open.add().entry = NO_ENTRY;
    }

    void exit() {
        open.last().rewoundPastRespawn.clear();
        open.removeLast();
    }

    /** @param entries how many entries the outbox has ever held */
    void respawned(ServerActor actor, long entries) {
        actor.lastRespawn.entriesBefore = entries;
        actor.lastRespawn.respawnedBy = open.size() == 0 ? NO_ENTRY : open.last().entry;
    }

    /**
     * Notes that the running hook has rewound an actor, in case that goes back to before the actor's respawn.
     *
     * @param viewTick the time rewound to; NaN for the present
     * @param shown the snapshots that the player was sent, if they showed this actor
     */
    void rewound(ServerActor actor, double viewTick, @Nullable SnapshotTicks shown) {
        if (Double.isNaN(viewTick) || viewTick >= simulation.tick() || isOver(actor)) {
            return;
        }
        long tick = shown != null && shown.atOrBefore((long) viewTick) >= 0
                ? shown.atOrBefore((long) viewTick)
                : (long) viewTick;
        if (actor.lastRespawn.revision != 0
                && Math.max(tick, simulation.tick() - simulation.rewindTicks) < actor.lastRespawn.firstTick) {
            open.last().rewoundPastRespawn.add(actor);
        }
    }

    private boolean isOver(long id) {
        ServerActor actor = id > 0 ? simulation.actorTable.find(id) : null;
        return actor != null && isOver(actor);
    }

    /**
     * Whether the running hook knows only an earlier life of this actor. False if the hook itself respawned the actor.
     */
    boolean isOver(ServerActor actor) {
        if (open.size() == 0 || open.last().entry == NO_ENTRY) {
            return false;
        }
        OpenHook hook = open.last();
        return actor.lastRespawn.respawnedBy != hook.entry
                && (actor.lastRespawn.entriesBefore > hook.entry || hook.rewoundPastRespawn.contains(actor));
    }
}

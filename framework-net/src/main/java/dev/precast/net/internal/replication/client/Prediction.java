package dev.precast.net.internal.replication.client;

import dev.precast.internal.engine.Engine;
import dev.precast.internal.engine.context.Command;
import dev.precast.internal.engine.context.Role;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.Pool;
import dev.precast.internal.state.Projection;

/** Runs a client's predicted actors ahead of the server, and corrects them when the server disagrees. */
final class Prediction {
    final Ledger ledger;
    final Corrections corrections;
    final ClientSight sight;
    boolean isAlwaysRollingBack;

    private final Engine engine;
    private final Clock clock;
    private final ClientScene scene;
    private final Members members;

    private final Uplink uplink;
    private final TickStep step;

    Prediction(Engine engine, ClientScene scene, Uplink uplink) {
        this.engine = engine;
        this.scene = scene;
        sight = new ClientSight(engine.layout, scene);
        this.uplink = uplink;
        clock = scene.clock;
        members = scene.members;
        ledger = new Ledger(engine.layout, scene, uplink);
        corrections = new Corrections(engine.layout, scene, uplink);
        step = new TickStep(engine, scene, sight, uplink, ledger);
    }

    void predictUpTo(long tick) {
        while (clock.tick < tick) {
            engine.layout.tunings.enter(++clock.tick);
            if (clock.isAhead && members.size() > 0) {
                step.simulate(clock.tick, Role.FIRST_PREDICTION);
                showMembers();
            }
            uplink.withdrawRefused();
        }
    }

    void replay() {
        restoreAndReplay();
        showMembers();
    }

    /** Replays with input that has come late, and returns whether that has changed anything but spawns. */
    boolean replayWithLateInput() {
        corrections.beforeLateInput();
        replay();
        return corrections.afterLateInput();
    }

    /**
     * Compares the server's states with the predictions for their tick. If any differs, it restores them all and
     * replays every later tick with the unanswered commands. Nothing else undoes a prediction. A replay costs one step
     * of each member for each tick of the round trip.
     *
     * @param inStep whether the history reaches the snapshot's tick
     * @param isForced whether to roll back even if the states match
     * @return whether this counts as a rollback, which it does not if only spawns differed
     */
    boolean reconcile(boolean inStep, boolean isForced) {
        boolean rollsBack = members.size() > 0 && (!inStep || !clock.isAhead || isForced);
        boolean replays = ledger.needsReplay;
        for (int i = 0; i < members.size(); i++) {
            Member member = members.get(i);
            // Mark every member, so that listeners hear of actors in the same order with a rollback as without.
            markChanged(member);
            catchUp(member);

            ActorState predicted = inStep && clock.isAhead ? member.predictedAt(clock.snapshotTick) : null;
            if (predicted == null || !member.isConfirmed()) {
                replays |= predicted != null || member.isConfirmed();
                rollsBack |= member == members.root;
            } else if (!corrections.matches(member, predicted)) {
                replays = true;
                rollsBack |= !member.state.isSpawn();
            } else {
                // The states may match only after projection. The later ticks may then not follow from the server's
                // state.
                replays |= member.hasNewAudience() || Projection.movesEffects(predicted, member.state.heldBy);
            }
        }
        if (rollsBack || replays) {
            restoreAndReplay();
        }
        // A cancellation below may ask for a replay at the next snapshot. That replay does not count as a rollback.
        ledger.needsReplay = false;
        ledger.cancelRuledOut();
        dropCancelledSpawns();
        showMembers();
        return rollsBack && clock.isAhead;
    }

    /**
     * Steps a member's confirmed state up to the snapshot's tick. Snapshots omit the player's undisturbed spawns, since
     * the client can compute their states this way.
     */
    private void catchUp(Member member) {
        if (member.isConfirmed()) {
            // A longer gap needs an outage, after which the server sends the spawn's state again.
            long from = Math.max(member.confirmedTick, clock.snapshotTick - engine.layout.historyTicks);
            for (long tick = from + 1; tick <= clock.snapshotTick; tick++) {
                engine.enterTick(tick, Role.REPLAY);
                engine.step(member.confirmed.shown, null);
                engine.outbox.clear();
            }
            member.confirmedTick = clock.snapshotTick;
        }
    }

    private void restoreAndReplay() {
        for (int i = 0; i < members.size(); i++) {
            restore(members.get(i));
        }
        reopen(uplink.commands);
        ledger.beginReplay();
        sight.changed();
        for (long tick = clock.snapshotTick + 1; tick <= clock.tick && clock.isAhead; tick++) {
            step.simulate(tick, Role.REPLAY);
        }
        for (int i = 0; i < members.size(); i++) {
            Member member = members.get(i);
            if (member.wasObserved) {
                member.actor.moveOnFrom(member.drawn, 0);
            } else if (member.wasDrawn) {
                member.state.motion().afterCorrection(member.state, clock.tick, clock.fraction, member.drawn);
            }
            member.wasObserved = false;
            member.wasDrawn = false;
        }
        engine.layout.tunings.enter(clock.tick);
    }

    private void restore(Member member) {
        member.wasDrawn = member.actor.exists;
        if (!member.wasObserved) {
            member.state.motion().beforeCorrection(member.state, clock.tick, clock.fraction, member.drawn);
        }
        member.restore();
        member.setInputs(clock.isAhead ? clock.snapshotTick : clock.inputTick);
        member.group().members.moved(member);
        if (member.rivalInput != null) {
            reopen(member.rivalInput.commands());
        }
    }

    private static void reopen(Pool<Command> commands) {
        for (int i = 0; i < commands.size(); i++) {
            commands.get(i).resolvedAt = Command.UNRESOLVED;
        }
    }

    /** A spawn that the last replay has not reached stays as it is, until it is reached or cancelled. */
    private void showMembers() {
        for (int i = 0; i < members.size(); i++) {
            Member member = members.get(i);
            if (member.alive || member.endTick >= 0) {
                scene.setPresent(member.actor, member.alive);
            }
            markChanged(member);
        }
    }

    private void markChanged(Member member) {
        if (member.actor.exists) {
            scene.announcer.changed(member.actor);
        }
    }

    /** Starts to predict an actor from the newest snapshot on. */
    void gain(Member member, ActorState server, long rootId) {
        member.confirm(server, clock.snapshotTick);
        member.restore();
        members.add(member, groupOf(rootId));
        scene.setPresent(member.actor, true);
        ledger.needsReplay = true;
    }

    ClientGroup groupOf(long rootId) {
        ClientGroup group = members.groups.get(rootId);
        return group != null ? group : new ClientGroup(rootId, scene, sight);
    }

    /** Gives a predicted spawn the id that the server gave it. */
    void confirmSpawn(Member spawn, long id) {
        corrections.confirmedIds.put(spawn.idValue(), id);
        ledger.rename(spawn.idValue(), id);
        ClientGroup group = spawn.group();
        members.remove(spawn);
        spawn.state.setId(id);
        members.add(spawn, group);
        ledger.needsReplay = true;
        scene.announcer.tellSpawnVerdict(spawn.actor, true);
    }

    /** Stops predicting an actor for good. {@code livesOn} is true if the actor has not despawned. */
    void lose(Member member, boolean livesOn) {
        drop(member, livesOn);
        dropCancelledSpawns();
    }

    private void drop(Member member, boolean livesOn) {
        ledger.cancelAllOf(member, livesOn);
        members.remove(member);
        member.alive = false;
        member.confirmed.exists = false;
        if (member.controller != null) {
            uplink.letGo(member.controller);
        }
        if (livesOn && member.actor instanceof OwnActor own) {
            scene.handBack(own);
        } else {
            scene.leave(member.actor);
        }
        ledger.needsReplay = true;
    }

    void dropCancelledSpawns() {
        while (!ledger.cancelledSpawns.isEmpty()) {
            Member spawn = ledger.cancelledSpawns.remove();
            drop(spawn, false);
            scene.announcer.tellSpawnVerdict(spawn.actor, false);
        }
    }
}

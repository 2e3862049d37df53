package dev.precast.net.internal.replication.client;

import dev.precast.internal.engine.events.OneShot;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.state.Pool;
import dev.precast.net.internal.replication.wire.Entry;

/**
 * The shared actors that a client predicts and does not own. Each snapshot names them. The client observes them as well, so an actor keeps its {@link RemoteActor}, and gets its events in entries, whether it is predicted or not.
 */
final class Rivals {
    private final Layout layout;
    private final ClientScene scene;
    private final Clock clock;
    private final Members members;
    private final Prediction prediction;
    private final Ledger ledger;

    Rivals(Layout layout, ClientScene scene, Prediction prediction) {
        this.layout = layout;
        this.scene = scene;
        this.prediction = prediction;
        clock = scene.clock;
        members = scene.members;
        ledger = prediction.ledger;
    }

    /** Takes the input in a packet. Returns whether it differs from the input of a tick that was already predicted. */
    boolean takeInput(SharedReader packet, long tick) {
        boolean differs = false;
        for (int i = 0; i < packet.actors.size(); i++) {
            Member member = members.lookUp(packet.actors.get(i).id);
            if (member != null && member.rivalInput != null) {
                differs |= member.rivalInput.take(packet.actors.get(i), tick, clock.snapshotTick, clock.tick);
            }
        }
        return differs;
    }

    /**
     * Call it for each event of an observed actor. Returns true if the event must not be played, because it was
     * predicted or is a spawn.
     */
    boolean isPlayedAlready(RemoteActor actor, OneShot shot) {
        Member member = actor.memberIfMade();
        if (shot.kind != OneShot.Kind.SPAWN) {
            return member != null && ledger.confirm(member, shot);
        }
        Member spawn = member == null ? null : ledger.confirmSpawn(member, shot);
        if (spawn != null
                && spawn.actor instanceof RemoteActor view
                && scene.lookUp(shot.spawn.id) == null
                && members.lookUp(shot.spawn.id) == null) {
            prediction.confirmSpawn(spawn, shot.spawn.id);
            scene.register(view);
        } else if (spawn != null) {
            ledger.cancelledSpawns.add(spawn);
        }
        return true;
    }

    /** Takes a snapshot's states, once its events are in. Returns whether the prediction had resolved the same commands as the server. */
    boolean confirm(SharedReader snapshot) {
        prediction.dropCancelledSpawns();
        boolean agrees = true;
        for (int i = 0; clock.isAhead && i < snapshot.actors.size(); i++) {
            SharedReader.Relay relay = snapshot.actors.get(i);
            RemoteActor actor = scene.lookUp(relay.id);
            prediction.corrections.lackedAnActor |= members.lookUp(relay.id) == null;
            if (actor != null && actor.isInSight() && members.lookUpOwn(relay.id) == null) {
                agrees &= confirm(actor, relay);
            }
        }
        for (int i = members.size() - 1; i >= 0; i = Math.min(i, members.size()) - 1) {
            Member member = members.get(i);
            if (member.actor instanceof RemoteActor actor
                    && member.idValue() > 0
                    && member.confirmedTick != clock.snapshotTick) {
                retire(actor, member);
            }
        }
        return agrees;
    }

    private boolean confirm(RemoteActor actor, SharedReader.Relay relay) {
        Member member = actor.member();
        boolean isNew = !member.isPredicted();
        if (isNew) {
            member.wasObserved = actor.noteDrawing(member.drawn);
            member.rivalInput = null;
            prediction.gain(member, relay.state, relay.rootId);
            actor.playWaitingOneShots();
        } else {
            if (member.group().rootId != relay.rootId || member.state.isSpawn() != relay.state.isSpawn()) {
                members.remove(member);
                member.state.setOwner(relay.state.owner(), relay.state.isSpawn());
                members.add(member, prediction.groupOf(relay.rootId));
                ledger.needsReplay = true;
            }
            member.confirm(relay.state, clock.snapshotTick);
        }
        actor.cutShortUnlessRunning(relay.state, clock.snapshotTick);
        if (relay.state.isSpawn()) {
            member.rivalInput = null;
            return true;
        }
        if (member.rivalInput == null) {
            member.rivalInput = new RivalInput(layout);
            member.rivalInput.take(relay, clock.snapshotTick, clock.snapshotTick, clock.tick);
            ledger.needsReplay = true;
        }
        return member.rivalInput.confirm(clock.snapshotTick);
    }

    /** Asks for a replay if an entry changes what predicted steps saw. All steps see an unpredicted shared actor at its
     * newest state, and a rival's steps see every observed actor at its newest state. */
    void noteObserved(Pool<Entry> entries) {
        for (int i = 0; i < entries.size() && layout.shares && !ledger.needsReplay; i++) {
            Entry entry = entries.get(i);
            boolean isSeenAtNewest = members.lookUp(entry.id) == null
                    && (members.hasRivals() || !entry.hasState || entry.state.isShared());
            ledger.needsReplay = isSeenAtNewest && prediction.corrections.hasLookedAhead();
        }
    }

    /** Asks for a replay when an actor enters or leaves the screen, since a replayed {@code canActivate} lists those on it. */
    void noteScreenChange() {
        ledger.needsReplay |= layout.shares && prediction.corrections.hasLookedAhead();
    }

    /**
     * Stops predicting a rival. If it is still in sight, it keeps its view, and its predicted one-shots still get their
     * verdicts.
     */
    private void retire(RemoteActor actor, Member member) {
        prediction.corrections.lackedAnActor |= member.predictedAt(clock.snapshotTick) != null || actor.isInSight();
        if (actor.isInSight()) {
            boolean wasDrawn = actor.noteDrawing(member.drawn);
            members.remove(member);
            actor.observeAgain(wasDrawn ? member.drawn : null);
            ledger.needsReplay = true;
        } else {
            actor.showLastState();
            prediction.lose(member, true);
        }
    }

    /** Drops the prediction of an actor that is leaving the screen, or that the player is about to own. */
    void forget(RemoteActor actor) {
        Member member = actor.memberIfMade();
        if (member != null && (member.isPredicted() || member.pendingOneShots > 0)) {
            prediction.lose(member, true);
        }
    }

    /** Returns every rival to interpolation, when prediction is turned off. */
    void retireAll() {
        for (int i = members.size() - 1; i >= 0; i = Math.min(i, members.size()) - 1) {
            Member member = members.get(i);
            if (member.actor instanceof RemoteActor actor && member.idValue() > 0) {
                retire(actor, member);
            }
        }
    }
}

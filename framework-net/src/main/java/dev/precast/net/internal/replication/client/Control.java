package dev.precast.net.internal.replication.client;

import dev.precast.internal.engine.events.OneShot;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.Limits;
import dev.precast.internal.state.ActorState;
import dev.precast.net.internal.replication.wire.Notice;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Which actors the player controls and owns. The server's notices begin, change and end the prediction of them. */
final class Control {
    private final Layout layout;
    private final ClientScene scene;
    private final Members members;
    private final Uplink uplink;
    private final Prediction prediction;
    private final Ledger ledger;

    /** For each actor that the present snapshot gives the player, the view in which it was being drawn. */
    private final Map<Member, ClientActor> takenOver = new LinkedHashMap<>();

    /** The gained actors whose notices repeat events from when the client only observed them. */
    private final List<Member> withObservedShots = new ArrayList<>();

    Control(Layout layout, ClientScene scene, Uplink uplink, Prediction prediction) {
        this.layout = layout;
        this.scene = scene;
        this.uplink = uplink;
        this.prediction = prediction;
        members = scene.members;
        ledger = prediction.ledger;
    }

    /** Applies the notices. Returns false if the server has answered a command that the prediction had not yet resolved. */
    boolean takeNotices(OwnerReader owner, OwnedReader owned) {
        int lastChange = owner.lastControlChange();
        boolean foreseen = true;
        for (int i = 0; i < owner.notices.size(); i++) {
            Notice notice = owner.notices.get(i);
            Member root = members.root;
            uplink.gains += notice.kind == Notice.Kind.GAINED ? 1 : 0;
            if (notice.kind == Notice.Kind.ANSWER) {
                foreseen &= uplink.answer(notice);
                if (!notice.reasons.isEmpty()) {
                    ledger.rejected(notice.key);
                }
            } else if (notice.kind == Notice.Kind.NEW_CONTROL) {
                uplink.controlChanges++;
                change(i == lastChange ? owner.state : notice.state);
            } else if (notice.kind == Notice.Kind.ONE_SHOT && notice.shot.hit.hasWaited) {
                ledger.landed(notice.actor != 0 || root == null ? notice.actor : root.idValue(), notice.shot);
            } else if (root != null) {
                take(root, notice, owned);
            }
        }
        return foreseen;
    }

    /** A notice about an actor that the client does not have is dropped. */
    private void take(Member root, Notice notice, OwnedReader owned) {
        Member member = notice.actor == 0 ? root : members.lookUpOwn(notice.actor);
        ActorState gained = gainedState(root, notice, owned);
        if (notice.kind == Notice.Kind.GAINED && gained != null) {
            gain(gained, root.idValue());
        } else if (notice.kind == Notice.Kind.ONE_SHOT && member != null) {
            if (notice.observedTick < 0 || notice.observedTick > scene.heard.until(member.idValue())) {
                happened(member, notice.shot, gained);
            }
            if (notice.observedTick >= 0 && !withObservedShots.contains(member)) {
                withObservedShots.add(member);
            }
        } else if (notice.kind != Notice.Kind.GAINED && member != null && member != root) {
            prediction.lose(member, notice.kind == Notice.Kind.PASSED_ON);
        }
    }

    private @Nullable ActorState gainedState(Member root, Notice notice, OwnedReader owned) {
        long id = notice.gainedId();
        if (id == 0 || members.lookUpOwn(id) != null || root.group().members.size() > 2 * Limits.NOTICES) {
            return null;
        }
        ActorState state = notice.state != null ? notice.state : owned.find(id);
        return state != null && state.id() == id ? state : null;
    }

    /** Takes a one-shot from the server. For a spawn, {@code spawned} is the new actor's state. */
    private void happened(Member member, OneShot shot, @Nullable ActorState spawned) {
        if (shot.kind == OneShot.Kind.HIT) {
            ledger.confirmHit(member, shot);
        } else if (shot.kind == OneShot.Kind.SPAWN) {
            spawned(member, ledger.confirmSpawn(member, shot), spawned);
        } else if (!ledger.confirm(member, shot)) {
            member.actor.play(shot);
        }
        prediction.dropCancelledSpawns();
    }

    private void spawned(Member spawner, @Nullable Member predicted, @Nullable ActorState server) {
        if (predicted != null && server != null) {
            prediction.confirmSpawn(predicted, server.id());
            predicted.confirm(server, scene.clock.snapshotTick);
        } else if (predicted != null) {
            ledger.cancelledSpawns.add(predicted);
        } else if (server != null) {
            gain(server, spawner.group().rootId);
        }
    }

    private Member gain(ActorState server, long rootId) {

        ClientActor earlier = scene.vacate(server.id());
        scene.announceDeparture(server.id());
        OwnActor actor = new OwnActor(layout, scene, true);
        Member member = new Member(actor, scene);
        prediction.gain(member, server, rootId);
        if (server.id() == rootId) {
            member.controller = uplink.main;
            uplink.main.actor = actor;
        } else if (!server.isSpawn()) {
            member.controller = uplink.assign(actor);
        }
        if (!server.isSpawn()) {
            scene.playedAhead.gain(server);
            // The replay uses input that was taken before the client had the actor, and that the server never ran.
            uplink.activeTick = scene.clock.inputTick;
        }
        if (earlier != null) {
            takenOver.put(member, earlier);
        }
        return member;
    }

    private void change(@Nullable ActorState next) {
        loseAll();
        if (next != null) {
            // Until now, a shared actor may have headed a group of rivals.
            ClientGroup rivals = members.groups.get(next.id());
            if (rivals != null) {
                members.groups.remove(next.id(), rivals);
            }
            members.root = gain(next, next.id());
            members.own = members.root.group;
        }
    }

    /** Stops predicting all of the player's actors, when the client gets another actor to control or none. */
    void loseAll() {
        ClientGroup own = members.own;
        for (int i = own == null ? -1 : own.members.size() - 1;
                own != null && i >= 0;
                i = Math.min(i, own.members.size()) - 1) {
            if (own.members.get(i).isConfirmed()) {
                prediction.lose(own.members.get(i), true);
            }
        }
        members.own = null;
        members.root = null;
        withObservedShots.clear();
    }

    /** Takes the server's states of the player's actors. */
    void confirm(@Nullable ActorState controlled, OwnedReader owned, long tick) {
        Member root = members.root;
        if (root == null || controlled == null) {
            return;
        }
        root.confirm(controlled, tick);
        for (int i = 0; i < owned.latest.size(); i++) {
            ActorState state = owned.latest.get(i).state;
            Member member = members.lookUpOwn(state.id());
            if (member != null && member != root && member.state.isSpawn() == state.isSpawn()) {
                member.confirm(state, tick);
            }
        }
        // An observer misses the ends of activations that finish out of its sight, so end those now.
        if (!withObservedShots.isEmpty()) {
            withObservedShots.forEach(member -> member.actor.cutShortWhatIsOver(member.confirmed.shown));
            withObservedShots.clear();
        }
    }

    /** Call it once the prediction has caught up, so that each actor moves on from where it was being drawn. */
    void takeOverDrawing() {
        if (!takenOver.isEmpty()) {
            takenOver.forEach((member, earlier) -> member.actor.takeOverDrawing(earlier));
            takenOver.clear();
        }
    }
}

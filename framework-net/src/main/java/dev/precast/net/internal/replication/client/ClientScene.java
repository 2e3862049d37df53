package dev.precast.net.internal.replication.client;

import static java.util.Objects.requireNonNull;

import dev.precast.actor.ActorView;
import dev.precast.actor.Progress;
import dev.precast.actor.Scene;
import dev.precast.id.ActorId;
import dev.precast.internal.announce.Announcer;
import dev.precast.internal.announce.GameObjects;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.sight.View;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.Identified;
import dev.precast.internal.state.Pool;
import dev.precast.net.internal.replication.wire.Entry;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Every actor that a client sees: which they are, what snapshots say of them, and when they enter and leave. */
final class ClientScene implements Scene {
    private final Layout layout;
    private final GameObjects gameObjects;
    final Clock clock;
    final Announcer announcer;
    final PlayedAhead playedAhead;
    final HeardEvents heard;

    final Members members = new Members();

    /** Set once, as the replica is put together. */
    @Nullable
    Rivals rivals;

    private final List<ClientActor> visible = new ArrayList<>();
    private final List<ClientActor> visibleView = Collections.unmodifiableList(visible);

    /** The actors that the player owns, besides the controlled one. */
    private final List<ClientActor> owned = new ArrayList<>();

    final List<ClientActor> ownedView = Collections.unmodifiableList(owned);

    /**
     * The observed actors, in the order of ids. An actor that has left stays here until the server has an ack of its
     * departure.
     */
    private final List<RemoteActor> known = new ArrayList<>();

    /** The views of actors that the present snapshot has taken from the player, by id. */
    private final Map<Long, ClientActor> handedBack = new HashMap<>();

    private long acknowledgedTick = -1;
    private boolean hasNewcomer;

    ClientScene(Layout layout, GameObjects gameObjects, Clock clock) {
        this.layout = layout;
        this.gameObjects = gameObjects;
        this.clock = clock;
        announcer = new Announcer(layout, this, gameObjects);
        playedAhead = new PlayedAhead(layout);
        heard = new HeardEvents(layout);
    }

    /**
     * Returns whether an actor has come into sight.
     *
     * @param baseTick the snapshot that the server knows this client to have read, or -1
     */
    boolean apply(Pool<Entry> entries, long tick, long baseTick) {
        hasNewcomer = false;
        acknowledgedTick = Math.max(acknowledgedTick, baseTick);
        for (int i = 0; i < entries.size(); i++) {
            apply(entries.get(i), tick);
        }
        heard.forgetOld(tick);
        handedBack.clear();
        return hasNewcomer;
    }

    private void apply(Entry entry, long tick) {
        heard.keepNew(entry, tick);
        RemoteActor actor = lookUp(entry.id);
        if (actor == null || actor.hasLeft) {
            if (!entry.hasState || (entry.gone && entry.events.size() == 0)) {
                return;
            }
            // An actor that comes back into sight gets a new view.
            announceDeparture(entry.id);
            hasNewcomer = true;
            actor = register(new RemoteActor(layout, this, entry.id));
            actor.receive(entry.state, tick);
        } else if (!entry.left) {
            actor.receive(entry.state, tick);
        }
        actor.receive(entry.events, tick);
        actor.goneTick = entry.gone ? Math.min(actor.goneTick, tick) : Progress.NEVER;
        ClientActor earlier = handedBack.isEmpty() ? null : handedBack.get(entry.id);
        if (earlier != null && !entry.gone && !actor.exists) {
            actor.handedBack = true;
            presentObserved(actor);
            actor.takeOverDrawing(earlier);
        }
    }

    int knownCount() {
        return known.size();
    }

    Rivals rivals() {
        return requireNonNull(rivals);
    }

    RemoteActor register(RemoteActor actor) {
        int place = Identified.search(known, actor.idValue());
        if (place >= 0) {
            leave(known.set(place, actor));
        } else {
            known.add(-place - 1, actor);
        }
        return actor;
    }

    @Nullable
    RemoteActor lookUp(long id) {
        int place = Identified.search(known, id);
        return place < 0 ? null : known.get(place);
    }

    /** Shows each actor at this frame's time. */
    void present(double frameSeconds) {
        for (int i = 0; i < members.size(); i++) {
            ActorState state = members.get(i).state;
            if (state.isSpawn()) {
                state.motion().fadeInFlight(state, clock.tick, frameSeconds);
            } else {
                state.motion().fade(frameSeconds);
            }
        }
        int kept = 0;
        for (int i = 0; i < known.size(); i++) {
            RemoteActor actor = known.get(i);
            if (!actor.hasLeft && !actor.isPredicted()) {
                presentObserved(actor);
            }
            if (actor.handedBack && !actor.isPredicted()) {
                actor.shown.motion().fade(frameSeconds);
            }
            if (!actor.hasLeft || actor.goneTick > acknowledgedTick) {
                known.set(kept++, actor);
            }
        }
        while (known.size() > kept) {
            known.remove(known.size() - 1);
        }
    }

    private void presentObserved(RemoteActor actor) {
        if (actor.showAt(clock.view) && !actor.isPresumedGone()) {
            setPresent(actor, true);
        }
        if (actor.goneTick <= View.from(clock.view)) {
            leave(actor);
        }
    }

    /** Lets go of the observed view of an actor that the player is about to own. Returns it if it was being drawn. */
    @Nullable
    ClientActor vacate(long id) {
        RemoteActor observed = lookUp(id);
        if (observed == null) {
            return null;
        }
        boolean wasDrawn = observed.exists;
        leave(observed);
        return wasDrawn ? observed : null;
    }

    /**
     * Removes an actor that the player no longer owns. If this snapshot has it as an observed actor, it stays on the
     * screen.
     */
    void handBack(OwnActor actor) {
        handedBack.put(actor.shown.id(), actor);
        leave(actor);
    }

    /** Call it before a view is made. Listeners must hear the old view of an actor leave before a new one enters. */
    void announceDeparture(long id) {
        if (announcer.isLeaving(id)) {
            announcer.present(clock.tick);
        }
    }

    void leaveAll() {
        List.copyOf(known).forEach(this::leave);
        known.clear();
        heard.clear();
        handedBack.clear();
        acknowledgedTick = -1;
    }

    /** Puts an actor on the screen or takes it off, without ending its shown activations. */
    void setPresent(ClientActor actor, boolean present) {
        if (actor.exists != present) {
            actor.exists = present;
            rivals().noteScreenChange();
            if (!present) {
                visible.remove(actor);
                owned.remove(actor);
            } else {
                visible.add(actor);
                if (actor instanceof OwnActor && actor.shown.owner() != 0) {
                    owned.add(actor);
                }
            }
            announcer.changed(actor);
        }
    }

    void leave(ClientActor actor) {
        if (actor instanceof RemoteActor remote) {
            rivals().forget(remote);
            if (remote.showWaitingOneShots() && !remote.hasLeft) {
                setPresent(remote, true);
            }
            remote.hasLeft = true;
            remote.goneTick = Math.min(remote.goneTick, clock.snapshotTick);
        }
        actor.cutShortUnlessRunning(null, 0);
        setPresent(actor, false);
    }

    @Override
    public @Nullable ActorView find(ActorId id) {
        Member member = members.lookUp(id.value());
        ClientActor actor = member != null ? member.actor : lookUp(id.value());
        return actor != null && actor.exists ? actor : announcer.findLeaver(id);
    }

    @Override
    public List<? extends ActorView> actors() {
        return visibleView;
    }

    @Override
    public <T> T data(Class<T> type) {
        return gameObjects.data(type);
    }
}

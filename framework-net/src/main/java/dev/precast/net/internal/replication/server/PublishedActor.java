package dev.precast.net.internal.replication.server;

import dev.precast.internal.authority.Predictor;
import dev.precast.internal.authority.Replicator;
import dev.precast.internal.authority.ServerActor;
import dev.precast.internal.engine.events.Hearing;
import dev.precast.internal.engine.events.OneShot;
import dev.precast.internal.layout.Audience;
import dev.precast.internal.layout.Limits;
import dev.precast.internal.state.ActorState;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One actor as it is published: its events, and while any client observes it, a feed for its enemies and for its allies. */
final class PublishedActor implements Replicator.Published {
    /** A client that recently owned the actor, and so may already have played some of its one-shots by prediction. */
    record FormerOwner(Object client, int epoch, long untilTick) {}

    final ServerActor actor;

    /** Null unless a client predicts it as a shared actor. */
    @Nullable
    SharedActor shared;

    private final Publication publication;
    private final EventLog enemyEvents;

    /** The same object as {@link #enemyEvents} if the rules have no team secrets. */
    private final EventLog allyEvents;

    private @Nullable Feed forEnemies;
    private @Nullable Feed forAllies;
    private List<FormerOwner> formerOwners = List.of();
    private long eventCount;
    private int observers;
    private int slot;
    private boolean isListed;

    PublishedActor(Publication publication, ServerActor actor) {
        this.publication = publication;
        this.actor = actor;
        enemyEvents = new EventLog(publication, actor.idValue(), Audience.OBSERVER);
        allyEvents = publication.layout.hasTeamSecrets
                ? new EventLog(publication, actor.idValue(), Audience.ALLY)
                : enemyEvents;
    }

    @Override
    public void changed() {
        if (observers > 0 && !isListed) {
            isListed = true;
            publication.changed(this);
        }
    }

    @Override
    public void despawned() {
        if (eventCount > 0) {
            publication.despawned(actor);
        }
    }

    long prefetch() {
        return (forEnemies == null ? 0 : forEnemies.prefetch()) + (forAllies == null ? 0 : forAllies.prefetch());
    }

    void publish(ActorState scratch) {
        isListed = false;
        if (forEnemies != null) {
            forEnemies.publish(scratch);
        }
        if (forAllies != null) {
            forAllies.publish(scratch);
        }
    }

    /** Logs an event for each audience that may hear it. */
    void log(OneShot shot, long dueTick) {
        boolean isConcealed = Hearing.isConcealed(shot, actor.isConcealed());
        boolean isShared = shot.kind == OneShot.Kind.SPAWN || actor.state().isShared();
        enemyEvents.add(shot, isConcealed, dueTick, eventCount, isShared);
        if (allyEvents != enemyEvents) {
            allyEvents.add(shot, isConcealed, dueTick, eventCount, isShared);
        }
        eventCount++;
        changed();
    }

    /**
     * Returns {@link #eventCount}, and ends the current bursts, so that none has events from both before and after this
     * call.
     */
    long endOfEvents() {
        enemyEvents.seal();
        allyEvents.seal();
        return eventCount;
    }

    /** The number that the next event will get. */
    long eventCount() {
        return eventCount;
    }

    /** The number that the first event to be due after this tick has, or will have. */
    long firstDueAfter(long tick) {
        return allyEvents.firstDueAfter(tick, eventCount);
    }

    boolean hasEventsSince(long tick) {
        return allyEvents.firstSince(tick) != Long.MAX_VALUE;
    }

    EventLog events(Audience audience) {
        return audience == Audience.ALLY ? allyEvents : enemyEvents;
    }

    /** Opens the feed on first use. Call it only between {@link #addObserver} and {@link #removeObserver}. */
    Feed feed(Audience audience) {
        if (events(audience) != enemyEvents) {
            if (forAllies == null) {
                forAllies = publication.open(actor, allyEvents, Feeds.slotOf(slot, Audience.ALLY));
            }
            return forAllies;
        }
        if (forEnemies == null) {
            forEnemies = publication.open(actor, enemyEvents, Feeds.slotOf(slot, Audience.OBSERVER));
        }
        return forEnemies;
    }

    /** Returns the actor's slot among the {@link Feeds}, which is valid until its last observer is removed. */
    int addObserver() {
        if (observers++ == 0) {
            slot = publication.feeds.add(this);
        }
        return slot;
    }

    SharedActor addPredictor(Predictor predictor) {
        if (shared == null) {
            shared = new SharedActor(publication, actor);
            actor.predictors = new ArrayList<>();
        }
        actor.predictors.add(predictor);
        return shared;
    }

    void removePredictor(Predictor predictor) {
        actor.predictors.remove(predictor);
        if (actor.predictors.isEmpty()) {
            shared = null;
        }
    }

    void removeObserver() {
        if (--observers == 0) {
            if (forEnemies != null) {
                forEnemies.close();
            }
            if (forAllies != null) {
                forAllies.close();
            }
            forEnemies = null;
            forAllies = null;
            publication.feeds.remove(slot);
        }
    }

    void addFormerOwner(Object client, long now) {
        List<FormerOwner> owners = new ArrayList<>(formerOwners);
        owners.removeIf(owner -> owner.untilTick < now || owner.client.equals(client));
        long until = now + publication.layout.ticks(Limits.PLAYED_AHEAD) + publication.layout.historyTicks;
        owners.add(new FormerOwner(client, actor.state().controlEpoch(), until));
        formerOwners = owners;
    }

    @Nullable
    FormerOwner formerOwner(Object client, long now) {
        for (int i = 0; i < formerOwners.size(); i++) {
            if (formerOwners.get(i).untilTick >= now
                    && formerOwners.get(i).client.equals(client)) {
                return formerOwners.get(i);
            }
        }
        return null;
    }
}

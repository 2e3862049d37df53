package dev.precast.net.internal.replication.server;

import dev.precast.actor.Progress;
import dev.precast.internal.authority.ServerActor;
import dev.precast.internal.layout.Audience;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.Limits;
import dev.precast.internal.state.ActorState;
import dev.precast.net.internal.replication.wire.EntryCodec;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One client observing one actor. While a feed is set, the client is sent that feed's states and events. Relevance,
 * concealment, teams and ownership all work by setting or clearing the feed.
 */
final class Observation {
    private static final long NEVER = Long.MAX_VALUE;

    /** A change of team in {@code tick}. The events before number {@code end} must come from the old audience's log. */
    private record FormerSide(EventLog log, long end, long tick) {}

    final PublishedActor published;
    final ServerActor actor;
    final Spans spans;

    /** Null while the client is not to see the actor. */
    @Nullable
    Feed feed;

    /** The earliest tick whose events the client gets when a feed is set. */
    long sinceTick;

    /**
     * Whether the client shows the actor before any entry, because it owned the actor or predicted its spawn. The budget
     * must not delay that entry, or the actor would vanish from the screen.
     */
    boolean isShownAlready;

    /** Whether the client predicts the actor as a shared actor. */
    boolean isPredicted;

    /**
     * A prediction runs ahead of the snapshot that ends it. Until the client has acknowledged this tick, it may have
     * shown the actor's events and spawns already, so the budget must not delay those either.
     */
    long predictedAheadTick = -1;

    /** The newest snapshot that brought the client up to date, and that it has acknowledged; -1 if there is none. */
    long ackedTick = -1;

    /** The first snapshot that carried the present feed, or said that the actor had left sight. */
    private long firstTick = NEVER;

    private long changedTick;
    private long firstSentTick = NEVER;
    private final long repeatTicks;

    /** The number of the first event that the client is to hear from the present feed, or from any later one. */
    private long firstEvent;

    /** Events from earlier feeds that the client has yet to acknowledge. */
    private List<EventLog.Range> owed = List.of();

    /** The state to show while the owed events play, if the client may never have had the actor. */
    private @Nullable ActorState lastState;

    /** The client's last snapshot before the present feed was set. */
    private long snapshotBeforeFeed;

    /** A state that the client was allowed to see, for use until a snapshot has had the present feed. */
    private @Nullable ActorState stateOnEntering;

    private boolean mayBeOnScreen;

    /** The recent changes between ally and enemy while there was no feed, oldest first. */
    private List<FormerSide> formerSides = List.of();

    Observation(PublishedActor published, Layout layout) {
        this.published = published;
        actor = published.actor;
        repeatTicks = layout.ticks(Limits.OBSERVED_ONE_SHOT_AGE);
        spans = new Spans(published, layout.sight);
    }

    void setFeed(@Nullable Feed next, Acks acks, long now) {
        if (next == feed) {
            return;
        }
        acknowledge(acks.ackedTick);
        ActorState beforeChangingSides = feed != null && next != null ? stateWhileInSight(feed, acks) : null;
        if (feed != null) {
            keepUnheardEvents(feed, acks, now);
        }
        if (next != null) {
            oweEventsOfFormerSides(now);
            long since = next.events.firstSince(sinceTick);
            firstEvent = Math.max(firstEvent, since == Long.MAX_VALUE ? published.eventCount() : since);
        }
        feed = next;
        firstTick = NEVER;
        changedTick = now;
        snapshotBeforeFeed = acks.lastTick;
        stateOnEntering = beforeChangingSides;
    }

    /** Call it if the feed has just been set, and no snapshot follows in this tick. */
    void keepStateOnEntering() {
        stateOnEntering = feed == null ? null : feed.copyPresent();
    }

    private void keepUnheardEvents(Feed ended, Acks acks, long now) {
        long from = firstEvent;
        skipEventsSoFar();
        if (!isOwed(ended.events, from, firstEvent, now)) {
            return;
        }
        owe(new EventLog.Range(ended.events, from, firstEvent), now);
        ActorState seen = hasBaseline() ? null : stateWhileInSight(ended, acks);
        lastState = seen == null ? lastState : seen;
    }

    /** Avoids the present state, which may be the reason for hiding the actor, as after a teleport into the fog. */
    private @Nullable ActorState stateWhileInSight(Feed ended, Acks acks) {
        if (acks.lastTick == snapshotBeforeFeed) {
            return stateOnEntering != null ? stateOnEntering : ended.copyPresent();
        }
        ActorState state = new ActorState(actor.state().layout);
        ended.copy(ended.nearestRow(firstTick == NEVER ? acks.lastTick : spans.newestUpTo(acks.lastTick)), state);
        return state;
    }

    private void owe(EventLog.Range events, long now) {
        owed = owed.isEmpty() ? new ArrayList<>(2) : owed;
        owed.removeIf(range -> !isOwed(range.log(), range.from(), range.to(), now));
        owed.add(events);
    }

    /**
     * Records a change between ally and enemy while there is no feed. If a feed is set soon, each recent event comes
     * from the audience that the client was in when it happened.
     */
    void leaveSide(Audience side, long now) {
        formerSides = formerSides.isEmpty() ? new ArrayList<>(2) : formerSides;
        formerSides.removeIf(former -> former.tick < now - repeatTicks);
        formerSides.add(new FormerSide(published.events(side), published.endOfEvents(), now));
    }

    private void oweEventsOfFormerSides(long now) {
        for (int i = 0; i < formerSides.size(); i++) {
            FormerSide side = formerSides.get(i);
            long from = Math.max(firstEvent, side.log.firstSince(sinceTick));
            if (isOwed(side.log, from, side.end, now)) {
                owe(new EventLog.Range(side.log, from, side.end), now);
            }
            firstEvent = Math.max(firstEvent, side.end);
        }
        formerSides = List.of();
    }

    /** Skips every event raised so far. Call it only while there is no feed, or as the feed ends. */
    void skipEventsSoFar() {
        firstEvent = published.endOfEvents();
    }

    /** Skips the events of ticks in which the client could not see the actor. Call it only while there is no feed. */
    void skipEventsDueBy(long tick) {
        firstEvent = Math.max(firstEvent, published.firstDueAfter(tick));
    }

    /** Makes old events expire although the actor has never been sent. */
    void stopWaitingForFirstEntry(long now) {
        firstSentTick = Math.min(firstSentTick, now - repeatTicks);
    }

    /**
     * Events due by the returned tick are not sent. Old events wait for the actor's first entry, and then repeat for a
     * limited time.
     */
    private long heardTick(long now) {
        return firstSentTick > now - repeatTicks ? ackedTick : Math.max(ackedTick, now - repeatTicks);
    }

    private boolean isOwed(EventLog log, long from, long to, long now) {
        return log.isBefore(log.firstOwed(from, heardTick(now)), to);
    }

    /**
     * Ends the observation when the client starts to own the actor. Returns the unacknowledged events, which must be
     * resent as notices.
     */
    List<EventLog.Burst> handOver(Acks acks, long now) {
        formerSides = List.of();
        setFeed(feed != null ? feed : published.feed(Audience.ALLY), acks, now);
        setFeed(null, acks, now);
        List<EventLog.Burst> bursts = new ArrayList<>();
        forEachUnacknowledged(now, (log, place) -> bursts.add(log.burst(place)));
        owed = List.of();
        lastState = null;
        return bursts;
    }

    /** Passes each unacknowledged burst to the action, as a log and an index into it, oldest first. */
    void forEachUnacknowledged(long now, ObjIntConsumer<EventLog> action) {
        for (int i = 0; i < owed.size(); i++) {
            forEach(owed.get(i).log(), owed.get(i).from(), owed.get(i).to(), now, action);
        }
        if (feed != null) {
            forEach(feed.events, firstEvent, Long.MAX_VALUE, now, action);
        }
    }

    private void forEach(EventLog log, long from, long to, long now, ObjIntConsumer<EventLog> action) {
        for (int place = log.firstOwed(from, heardTick(now)); log.isBefore(place, to); place++) {
            action.accept(log, place);
        }
    }

    /** Whether there are events that the client has yet to acknowledge. */
    boolean hasEvents(long now) {
        for (int i = 0; i < owed.size(); i++) {
            if (isOwed(owed.get(i).log(), owed.get(i).from(), owed.get(i).to(), now)) {
                return true;
            }
        }
        return feed != null && isOwed(feed.events, firstEvent, Long.MAX_VALUE, now);
    }

    /** Takes the client's newest ack. It counts here only if that snapshot brought the client up to date. */
    void acknowledge(long tick) {
        if (tick > ackedTick && tick >= firstTick && spans.newestUpTo(tick) == tick) {
            ackedTick = tick;
            owed = List.of();
            lastState = null;
            stateOnEntering = null;
            isShownAlready = false;
            mayBeOnScreen = feed != null && feed.despawnTick > tick;
        }
    }

    boolean cannotWait(Acks acks) {
        return isShownAlready || acks.ackedTick < predictedAheadTick;
    }

    boolean hasBaseline() {
        return ackedTick >= firstTick;
    }

    /** Whether the actor has left sight or despawned, and the client has nothing more to learn of that. */
    boolean isOver(long now) {
        return isGone() && !mayBeOnScreen && !hasEvents(now);
    }

    boolean isGone() {
        return feed == null || feed.despawnTick != Progress.NEVER;
    }

    /** The last tick in which the feed was set. */
    long waitingSince() {
        return changedTick;
    }

    /** The last tick in which the feed changed, or that the client acknowledged. */
    long progressTick() {
        return Math.max(changedTick, ackedTick);
    }

    /** The flags of the entry that {@link #encodeWhole} builds. */
    int wholeForm() {
        return feed != null || lastState != null ? EntryCodec.WHOLE : EntryCodec.NO_STATE;
    }

    /** Builds an entry that needs no baseline, with every event that the client may lack. */
    long encodeWhole(Chunks chunks, long now, PublishedActor.@Nullable FormerOwner owner) {
        int start = feed != null ? chunks.begin(feed) : lastState != null ? chunks.begin(lastState) : chunks.begin();
        for (int i = 0; i < owed.size(); i++) {
            chunks.addEvents(owed.get(i).log(), owed.get(i).from(), owed.get(i).to(), heardTick(now), owner);
        }
        if (feed != null) {
            chunks.addEvents(feed.events, firstEvent, Long.MAX_VALUE, heardTick(now), owner);
        }
        return chunks.end(start);
    }

    /** Notes that this snapshot brings the client up to date, with an entry or because nothing has changed. */
    void include(long tick, long previous) {
        spans.include(tick, feed, previous, tick - published.keptTicks());
        firstTick = Math.min(firstTick, tick);
        firstSentTick = Math.min(firstSentTick, tick);
        mayBeOnScreen |= !isGone();
    }

    /** The first of the snapshots that have all brought the client up to date on the present feed. */
    long upToDateSince() {
        return Math.max(firstTick, spans.openSince());
    }
}

package dev.precast.net.internal.replication.server;

import dev.precast.actor.Progress;
import dev.precast.internal.authority.ServerActor;
import dev.precast.internal.layout.Audience;
import dev.precast.internal.state.ActorState;
import dev.precast.net.internal.replication.wire.EntryCodec;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One client observing one actor. While a feed is set, the client is sent that feed's states and events. Relevance,
 * concealment, teams and ownership all work by setting or clearing the feed.
 *
 * <p>In a crowd, hundreds begin and end in each tick. So the objects are reused, and name actors and feeds by slot:
 * storing a reference in a long-lived object makes work for the garbage collector.
 */
final class Observation {
    private static final long NEVER = Long.MAX_VALUE;

    /** A change of team in {@code tick}. The events before number {@code end} must come from the old audience's log. */
    private record FormerSide(EventLog log, long end, long tick) {}

    final Spans spans;
    private final Publication publication;
    private int actorSlot;

    /** {@link Feeds#NONE} while the client is not to see the actor. */
    private int feedSlot;

    /** Whether the feed has changed since the last snapshot or {@link #keepStateOnEntering}. */
    boolean isNewcomer;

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
    long predictedAheadTick;

    /** The newest snapshot that brought the client up to date, and that it has acknowledged; -1 if there is none. */
    long ackedTick;

    /** The first snapshot that carried the present feed, or said that the actor had left sight. */
    private long firstTick;

    private long changedTick;
    private long firstSentTick;

    /** The number of the first event that the client is to hear from the present feed, or from any later one. */
    private long firstEvent;

    /** Events from earlier feeds that the client has yet to acknowledge. */
    private final OwedEvents owed = new OwedEvents();

    /** The state to show while the owed events play, if the client may never have had the actor. */
    private @Nullable ActorState lastState;

    /** The client's last snapshot before the present feed was set. */
    private long snapshotBeforeFeed;

    /** A state that the client was allowed to see, for use until a snapshot has had the present feed. */
    private @Nullable ActorState stateOnEntering;

    private boolean mayBeOnScreen;

    /** The recent changes between ally and enemy while there was no feed, oldest first. */
    private @Nullable List<FormerSide> formerSides;

    Observation(Publication publication) {
        this.publication = publication;
        spans = new Spans(publication.feeds, publication.layout.sight);
    }

    void begin(PublishedActor observed) {
        actorSlot = observed.addObserver();
        feedSlot = Feeds.NONE;
        spans.clear();
        forgetOwedEvents();
        formerSides = null;
        stateOnEntering = null;
        isNewcomer = false;
        isShownAlready = false;
        isPredicted = false;
        mayBeOnScreen = false;
        sinceTick = 0;
        changedTick = 0;
        firstEvent = 0;
        snapshotBeforeFeed = 0;
        predictedAheadTick = -1;
        ackedTick = -1;
        firstTick = NEVER;
        firstSentTick = NEVER;
    }

    PublishedActor published() {
        return publication.feeds.actorAt(actorSlot);
    }

    ServerActor actor() {
        return published().actor;
    }

    /** Null while the client is not to see the actor. */
    @Nullable
    Feed feed() {
        return feedSlot == Feeds.NONE ? null : publication.feeds.at(feedSlot);
    }

    void setFeed(@Nullable Feed next, Acks acks, long now) {
        Feed feed = feed();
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
            firstEvent =
                    Math.max(firstEvent, since == Long.MAX_VALUE ? published().eventCount() : since);
        }
        feedSlot = next == null ? Feeds.NONE : next.slot;
        firstTick = NEVER;
        changedTick = now;
        snapshotBeforeFeed = acks.lastTick;
        stateOnEntering = beforeChangingSides;
    }

    /** Call it if the feed has just been set, and no snapshot follows in this tick. */
    void keepStateOnEntering() {
        Feed feed = feed();
        stateOnEntering = feed == null ? null : feed.copyPresent();
    }

    private void keepUnheardEvents(Feed ended, Acks acks, long now) {
        long from = firstEvent;
        skipEventsSoFar();
        if (!isOwed(ended.events, from, firstEvent, now)) {
            return;
        }
        owe(ended.events, from, firstEvent, now);
        ActorState seen = hasBaseline() ? null : stateWhileInSight(ended, acks);
        lastState = seen == null ? lastState : seen;
    }

    /** Avoids the present state, which may be the reason for hiding the actor, as after a teleport into the fog. */
    private @Nullable ActorState stateWhileInSight(Feed ended, Acks acks) {
        if (acks.lastTick == snapshotBeforeFeed) {
            return stateOnEntering != null ? stateOnEntering : ended.copyPresent();
        }
        ActorState state = new ActorState(publication.layout);
        ended.copy(ended.nearestRow(firstTick == NEVER ? acks.lastTick : spans.newestUpTo(acks.lastTick)), state);
        return state;
    }

    private void owe(EventLog log, long from, long to, long now) {
        for (int range = owed.size() - 1; range >= 0; range--) {
            if (!isOwed(logOf(range), owed.from(range), owed.to(range), now)) {
                owed.remove(range);
            }
        }
        owed.add(log.audience, from, to);
    }

    private EventLog logOf(int owedRange) {
        return published().events(owed.audience(owedRange));
    }

    private void forgetOwedEvents() {
        owed.clear();
        lastState = null;
    }

    /**
     * Records a change between ally and enemy while there is no feed. If a feed is set soon, each recent event comes
     * from the audience that the client was in when it happened.
     */
    void leaveSide(Audience side, long now) {
        formerSides = formerSides == null ? new ArrayList<>(2) : formerSides;
        formerSides.removeIf(former -> former.tick < now - publication.repeatTicks);
        formerSides.add(new FormerSide(published().events(side), published().endOfEvents(), now));
    }

    private void oweEventsOfFormerSides(long now) {
        for (int i = 0; formerSides != null && i < formerSides.size(); i++) {
            FormerSide side = formerSides.get(i);
            long from = Math.max(firstEvent, side.log.firstSince(sinceTick));
            if (isOwed(side.log, from, side.end, now)) {
                owe(side.log, from, side.end, now);
            }
            firstEvent = Math.max(firstEvent, side.end);
        }
        formerSides = null;
    }

    /** Skips every event raised so far. Call it only while there is no feed, or as the feed ends. */
    void skipEventsSoFar() {
        firstEvent = published().endOfEvents();
    }

    /** Skips the events of ticks in which the client could not see the actor. Call it only while there is no feed. */
    void skipEventsDueBy(long tick) {
        firstEvent = Math.max(firstEvent, published().firstDueAfter(tick));
    }

    /** Makes old events expire although the actor has never been sent. */
    void stopWaitingForFirstEntry(long now) {
        firstSentTick = Math.min(firstSentTick, now - publication.repeatTicks);
    }

    /**
     * Events due by the returned tick are not sent. Old events wait for the actor's first entry, and then repeat for a
     * limited time.
     */
    private long heardTick(long now) {
        return firstSentTick > now - publication.repeatTicks
                ? ackedTick
                : Math.max(ackedTick, now - publication.repeatTicks);
    }

    private boolean isOwed(EventLog log, long from, long to, long now) {
        return log.isBefore(log.firstOwed(from, heardTick(now)), to);
    }

    /**
     * Ends the observation when the client starts to own the actor. Returns the unacknowledged events, which must be
     * resent as notices.
     */
    List<EventLog.Burst> handOver(Acks acks, long now) {
        formerSides = null;
        setFeed(feedSlot != Feeds.NONE ? feed() : published().feed(Audience.ALLY), acks, now);
        setFeed(null, acks, now);
        List<EventLog.Burst> bursts = new ArrayList<>();
        forEachUnacknowledged(now, (log, place) -> bursts.add(log.burst(place)));
        forgetOwedEvents();
        return bursts;
    }

    /** Passes each unacknowledged burst to the action, as a log and an index into it, oldest first. */
    void forEachUnacknowledged(long now, ObjIntConsumer<EventLog> action) {
        Feed feed = feed();
        for (int i = 0; i < owed.size(); i++) {
            forEach(logOf(i), owed.from(i), owed.to(i), now, action);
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
        Feed feed = feed();
        for (int i = 0; i < owed.size(); i++) {
            if (isOwed(logOf(i), owed.from(i), owed.to(i), now)) {
                return true;
            }
        }
        return feed != null && isOwed(feed.events, firstEvent, Long.MAX_VALUE, now);
    }

    /** Takes the client's newest ack. It counts here only if that snapshot brought the client up to date. */
    void acknowledge(long tick) {
        if (tick > ackedTick && tick >= firstTick && spans.newestUpTo(tick) == tick) {
            ackedTick = tick;
            forgetOwedEvents();
            stateOnEntering = null;
            isShownAlready = false;
            Feed feed = feed();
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
        Feed feed = feed();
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
        return feedSlot != Feeds.NONE || lastState != null ? EntryCodec.WHOLE : EntryCodec.NO_STATE;
    }

    /** Builds an entry that needs no baseline, with every event that the client may lack. */
    long encodeWhole(Chunks chunks, long now, PublishedActor.@Nullable FormerOwner owner) {
        Feed feed = feed();
        int start = feed != null
                ? chunks.beginWhole(feedSlot)
                : lastState != null ? chunks.begin(lastState) : chunks.begin();
        for (int i = 0; i < owed.size(); i++) {
            chunks.addEvents(logOf(i), owed.from(i), owed.to(i), heardTick(now), owner);
        }
        if (feed != null) {
            chunks.addEvents(feed.events, firstEvent, Long.MAX_VALUE, heardTick(now), owner);
        }
        return chunks.end(start);
    }

    /** Notes that this snapshot brings the client up to date, with an entry or because nothing has changed. */
    void include(long tick, long previous) {
        spans.include(tick, feedSlot, previous, tick - publication.keptTicks);
        firstTick = Math.min(firstTick, tick);
        firstSentTick = Math.min(firstSentTick, tick);
        mayBeOnScreen |= !isGone();
    }

    /**
     * Marks this observation's row, so that later snapshots can write its entry without loading this object. The row stays
     * unsettled if a slot and two ticks cannot describe the entry. Call it after {@link #include}.
     */
    void settleIn(Observations all, int place, long now) {
        long upToDateSince = Math.max(firstTick, spans.openSince());
        // If the budget has skipped the actor since its first entry, an earlier ack may yet give a baseline.
        boolean canRepeat = !hasBaseline() && upToDateSince == firstTick && lastState == null;
        Feed feed = feed();
        if (feed != null) {
            long heard = canRepeat && owed.size() == 0
                    ? feed.events.startOfWindow(firstEvent, Long.MAX_VALUE, heardTick(now), now)
                    : EventLog.NO_WINDOW;
            all.settle(place, feedSlot, upToDateSince, Math.min(heard, upToDateSince));
            return;
        }
        // A concealed actor keeps its priority, and each snapshot must check whether it has reappeared.
        boolean hasJustLeft = firstTick == now && mayBeOnScreen && all.priority(place) == 0;
        if (!canRepeat || !hasJustLeft || owed.size() > 1) {
            all.unsettle(place);
        } else if (owed.size() == 0) {
            all.markLeaving(place, actorSlot, now, now);
        } else {
            long heard = logOf(0).startOfWindow(owed.from(0), owed.to(0), heardTick(now), now);
            all.markLeaving(place, Feeds.slotOf(actorSlot, owed.audience(0)), now, heard);
        }
    }
}

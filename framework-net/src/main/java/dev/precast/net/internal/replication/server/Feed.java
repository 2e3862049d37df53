package dev.precast.net.internal.replication.server;

import static java.util.Objects.requireNonNull;

import dev.precast.actor.Progress;
import dev.precast.internal.authority.ServerActor;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.Pool;
import dev.precast.internal.state.Prefetch;
import dev.precast.internal.state.Projection;
import dev.precast.internal.state.TickQueue;
import dev.precast.internal.state.Words;
import org.jspecify.annotations.Nullable;

/**
 * The recent states of one actor as one audience may see them, in a ring with a row for each tick in which the state
 * changed. A row holds the state's head, which changes often, and the number of a body. A body holds the rest of the
 * state, and many rows share one.
 */
final class Feed extends TickQueue {
    private static final int BODY = FIRST_COLUMN;
    private static final int HEAD = BODY + 1;

    final EventLog events;
    final int slot;
    final Deltas.Rest lastRest = new Deltas.Rest();

    /** The tick that published the actor's despawn. */
    long despawnTick = Progress.NEVER;

    private final Publication publication;
    private final ServerActor actor;
    private final HeadColumns columns;
    private final boolean hasSight;

    /** The bodies, oldest first. The last one also has the newest head, so it is the whole newest state. */
    private final Pool<ActorState> bodies;

    private @Nullable ActorState newest;
    private long newestBody = -1;
    private long newestTick = -1;
    private long droppedBodies;

    /* The actor's edit count and kind word at the last full projection. Most ticks change only its head. */
    private long projectedEdits;
    private long projectedKind;

    private boolean isClosed;

    Feed(Publication publication, ServerActor actor, EventLog events, int slot) {
        super(
                HEAD
                        + publication.columns.count
                        + (publication.layout.sight.isUsed ? publication.layout.sight.size : 0),
                2);
        this.publication = publication;
        this.actor = actor;
        this.events = events;
        Layout layout = publication.layout;
        columns = publication.columns;
        hasSight = layout.sight.isUsed;
        bodies = new Pool<>(() -> new ActorState(layout));
        this.slot = slot;
    }

    void close() {
        isClosed = true;
    }

    void publish(ActorState scratch) {
        if (isClosed) {
            return;
        }
        boolean isHidden = isHidden();
        if (!isHidden) {
            add(scratch, project(scratch), publication.tick);
            despawnTick = actor.isGone() ? Math.min(despawnTick, publication.tick) : despawnTick;
        }
        publication.feeds.note(
                slot, isHidden || actor.isGone() ? Feeds.OUT_OF_SIGHT : changeTick(), events.newestDue());
        if (!isHidden) {
            publication.chunks.changed(slot);
        }
    }

    long prefetch() {
        long sum = prefetch(count() - 1) + events.prefetch() + actor.state().kind();
        for (int i = 0; i < publication.chunks.commonCount; i++) {
            sum += prefetch(count() - publication.chunks.commonAges[i]);
        }
        return newest == null
                ? sum
                : sum
                        + Prefetch.words(newest.head, 0, publication.layout.head.observedSize)
                        + newest.abilities.count()
                        + newest.effects.count();
    }

    private boolean isHidden() {
        return !events.audience.seesTeamSecrets() && actor.isConcealed();
    }

    /**
     * Projects the actor, and returns whether its body equals the newest row's. If so, {@code into} may hold only the
     * head.
     */
    private boolean project(ActorState into) {
        ActorState state = actor.state();
        boolean isEnemyOfSecrets = publication.layout.hasTeamSecrets && !events.audience.seesTeamSecrets();
        if (newest != null
                && !isEnemyOfSecrets
                && state.observedEdits() == projectedEdits
                && state.kind() == projectedKind) {
            Projection.wordsForObservers(state, events.audience, into);
            if (publication.layout.head.pageCount == 0 || into.pages.sameAs(newest().pages)) {
                return true;
            }
        }
        projectedEdits = state.observedEdits();
        projectedKind = state.kind();
        Projection.forObservers(state, events.audience, into);
        return newest != null && newest.hasSameBody(into);
    }

    private void add(ActorState state, boolean sameBody, long tick) {
        if (sameBody && columns.holds(words, newestRow() + HEAD, state.head)) {
            return;
        }
        // Each tick adds at most one row, so the count often proves that the oldest row has expired. That saves
        // reading a tick which is not in the cache.
        if (isFull() && (count() > publication.keptTicks || tick(1) <= tick - publication.keptTicks)) {
            dropOldest(1);
        }
        if (!sameBody) {
            addBody(state);
        }
        int row = addRow(tick);
        words[row + BODY] = newestBody;
        columns.toRow(state.head, words, row + HEAD);
        System.arraycopy(state.head, 0, newest().head, 0, publication.layout.head.observedSize);
        if (hasSight) {
            Projection.forSight(state, true, words, sightAt(row));
        }
        newestTick = tick;
    }

    private void addBody(ActorState state) {
        int unused = count() == 0 ? 0 : (int) (column(0, BODY) - droppedBodies);
        bodies.removeFirst(unused);
        droppedBodies += unused;
        newest = bodies.add();
        newest.copyFrom(state);
        newestBody++;
    }

    /** The row that a snapshot of this tick held, or -1 if that is no longer kept. */
    int rowAt(long tick) {
        int place = earliestPlace(tick);
        while (place + 1 < count() && tick(place) < tick && tick(place + 1) <= tick) {
            place++;
        }
        return count() > 0 && tick(place) <= tick ? row(place) : -1;
    }

    /**
     * A lower bound for the index of a tick's row, since each tick adds at most one row. It is exact if the actor
     * changes every tick.
     */
    private int earliestPlace(long tick) {
        return (int) Math.max(0, Math.min(count() - 1, count() - 1 - (newestTick - tick)));
    }

    /** Like {@link #rowAt}, with the oldest row for any tick before it. The feed must have been published. */
    int nearestRow(long tick) {
        int row = rowAt(tick);
        return row < 0 ? row(0) : row;
    }

    int newestRow() {
        return row(count() - 1);
    }

    /** The last tick that published a state or an event. */
    long changeTick() {
        return Math.max(newestTick, events.newestDue());
    }

    ActorState newest() {
        return requireNonNull(newest);
    }

    /** Copies a row's head into {@code head}, and returns the body that holds the rest of that state. */
    ActorState read(int row, long[] head) {
        columns.toHead(words, row + HEAD, head);
        return words[row + BODY] == newestBody ? newest() : bodies.get((int) (words[row + BODY] - droppedBodies));
    }

    int stepsAt(int row) {
        return row + HEAD;
    }

    boolean differOnlyInSteps(int row, int other) {
        int rest = HEAD + columns.steps;
        return words[row + BODY] == words[other + BODY]
                && Words.same(words, row + rest, words, other + rest, columns.count - columns.steps);
    }

    void copy(int row, ActorState into) {
        into.copyFrom(read(row, into.head));
        read(row, into.head);
    }

    /** The actor as the audience may see it now, or as it last could. Null if it was concealed before it was published. */
    @Nullable
    ActorState copyPresent() {
        ActorState copy = new ActorState(publication.layout);
        if (!isHidden()) {
            Projection.forObservers(actor.state(), events.audience, copy);
        } else if (count() > 0) {
            copy.copyFrom(newest());
        } else {
            return null;
        }
        return copy;
    }

    /** The rows' storage. From {@link #sightAt} on, a row holds the values that other actors' steps can see. */
    long[] words() {
        return words;
    }

    int sightAt(int row) {
        return row + HEAD + columns.count;
    }
}

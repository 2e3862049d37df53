package dev.precast.net.internal.replication.server;

import static java.util.Objects.requireNonNull;

import dev.precast.internal.layout.Audience;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Gives each observed actor a slot for each of its feeds. The ticks that a snapshot checks for every actor are kept in
 * flat arrays by slot, so that the check never loads the feed itself.
 */
final class Feeds {
    /** A change tick which means that the actor is concealed or has despawned, so each observer needs its own check. */
    static final long OUT_OF_SIGHT = Long.MAX_VALUE;

    /** Stands for a slot where there is no feed. */
    static final int NONE = -1;

    private final int feedsPerActor;
    private @Nullable PublishedActor[] actors = new PublishedActor[16];
    private @Nullable Feed[] feeds = new Feed[16];
    private @Nullable EventLog[] logs = new EventLog[16];
    private long[] changeTicks = new long[16];
    private long[] eventTicks = new long[16];
    private int[] free = new int[16];
    private int freeCount;

    /**
     * How many of the free slots were freed before this tick. The others cannot be reused yet, because {@link Chunks}
     * may still cache this tick's chunks under them.
     */
    private int reusable;

    private int size;

    /** @param hasTeamSecrets whether an actor needs a second feed, for its allies */
    Feeds(boolean hasTeamSecrets) {
        feedsPerActor = hasTeamSecrets ? 2 : 1;
    }

    /** Returns the actor's slot, from which {@link #slotOf} finds those of its feeds. */
    int add(PublishedActor actor) {
        if (reusable == 0 && size == feeds.length) {
            actors = Arrays.copyOf(actors, 2 * size);
            feeds = Arrays.copyOf(feeds, 2 * size);
            logs = Arrays.copyOf(logs, 2 * size);
            changeTicks = Arrays.copyOf(changeTicks, 2 * size);
            eventTicks = Arrays.copyOf(eventTicks, 2 * size);
            free = Arrays.copyOf(free, 2 * size);
        }
        int slot;
        if (reusable > 0) {
            slot = free[--reusable];
            free[reusable] = free[--freeCount];
        } else {
            slot = size;
            size += feedsPerActor;
        }
        actors[slot] = actor;
        logs[slot] = actor.events(Audience.OBSERVER);
        logs[slot + feedsPerActor - 1] = actor.events(Audience.ALLY);
        return slot;
    }

    /** The slot of one of an actor's feeds. Only rules with team secrets have a feed for allies. */
    static int slotOf(int actorSlot, Audience audience) {
        return audience == Audience.ALLY ? actorSlot + 1 : actorSlot;
    }

    void open(Feed feed) {
        feeds[feed.slot] = feed;
        note(feed.slot, OUT_OF_SIGHT, -1);
    }

    void remove(int actorSlot) {
        actors[actorSlot] = null;
        Arrays.fill(feeds, actorSlot, actorSlot + feedsPerActor, null);
        Arrays.fill(logs, actorSlot, actorSlot + feedsPerActor, null);
        free[freeCount++] = actorSlot;
    }

    void reuseFreedSlots() {
        reusable = freeCount;
    }

    void note(int slot, long changeTick, long eventTick) {
        changeTicks[slot] = changeTick;
        eventTicks[slot] = eventTick;
    }

    PublishedActor actorAt(int slot) {
        return requireNonNull(actors[slot]);
    }

    Feed at(int slot) {
        return requireNonNull(feeds[slot]);
    }

    /** The feed need not be open. */
    EventLog eventsAt(int slot) {
        return requireNonNull(logs[slot]);
    }

    /** The last tick that published a state or an event, or {@link #OUT_OF_SIGHT}. */
    long changeTick(int slot) {
        return changeTicks[slot];
    }

    long eventTick(int slot) {
        return eventTicks[slot];
    }

    int capacity() {
        return feeds.length;
    }
}

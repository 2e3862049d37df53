package dev.precast.internal.authority;

import dev.precast.ability.Actor;
import dev.precast.actor.Progress;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.Prefetch;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.RandomAccess;
import java.util.Spliterator;
import java.util.Spliterators;
import org.jspecify.annotations.Nullable;

/**
 * A world's actors, oldest first. Each actor's next due tick is kept in one array, so a tick skips idle actors quickly.
 */
final class ActorTable extends AbstractList<Actor> implements RandomAccess {
    final Population population;

    private final Simulation simulation;
    private final List<ServerActor> actors = new ArrayList<>();
    private long[] ids = new long[16];
    private long[] due = new long[16];
    private int firstDespawned = Integer.MAX_VALUE;
    private final int[] batch = new int[2 * Prefetch.BATCH];
    private final Prefetch prefetch = new Prefetch();

    ActorTable(Simulation simulation) {
        this.simulation = simulation;
        population = new Population(simulation);
    }

    void add(ServerActor actor) {
        population.added(actor);
        actor.slot = actors.size();
        if (actor.slot == ids.length) {
            ids = Arrays.copyOf(ids, actor.slot * 2);
            due = Arrays.copyOf(due, actor.slot * 2);
        }
        actors.add(actor);
        ids[actor.slot] = actor.idValue();
        due[actor.slot] = 0;
    }

    ServerActor at(int slot) {
        return actors.get(slot);
    }

    /** Also finds an actor that has only just despawned. */
    @Nullable
    ServerActor find(long id) {
        int size = actors.size();
        if (size == 0 || id < ids[0] || id > ids[size - 1]) {
            return null;
        }
        // Ids rise by at least one per slot, so the range to search is no wider than the number of despawned actors.
        int from = (int) Math.max(0, size - 1 - (ids[size - 1] - id));
        int slot = Arrays.binarySearch(ids, from, (int) Math.min(size, id - ids[0] + 1), id);
        return slot < 0 ? null : actors.get(slot);
    }

    /** The first slot from this one on whose actor has something to do, or -1. */
    int nextDue(int from, long now) {
        for (int slot = from, size = actors.size(); slot < size; slot++) {
            if (due[slot] <= now) {
                return slot;
            }
        }
        return -1;
    }

    /** Prefetches the next few due actors, and returns the slot after them. */
    int fetchAhead(int from, long now) {
        if (actors.size() < Prefetch.FEWEST_ITEMS) {
            return Integer.MAX_VALUE;
        }
        int count = 0;
        int slot = from;
        for (int size = actors.size(); slot < size && count < batch.length; slot++) {
            batch[count] = slot;
            count += due[slot] <= now ? 1 : 0;
        }
        long sum = 0;
        for (int i = 0; i < count; i++) {
            ActorState state = actors.get(batch[i]).state();
            sum += state.head[0] + state.effects.count() + state.abilities.count();
        }
        for (int i = 0; i < count; i++) {
            sum += actors.get(batch[i]).prefetch();
        }
        prefetch.keep(sum);
        return slot;
    }

    boolean isDue(ServerActor actor, long now) {
        return due[actor.slot] <= now;
    }

    void setDue(ServerActor actor, long tick) {
        due[actor.slot] = tick;
    }

    void wakeAll() {
        actors.forEach(actor -> wakeAt(actor, 0));
    }

    void wakeAt(ServerActor actor, long tick) {
        if (actor.exists()) {
            due[actor.slot] = Math.min(due[actor.slot], tick);
        }
    }

    void despawned(ServerActor actor) {
        population.despawned(actor);
        due[actor.slot] = Progress.NEVER;
        firstDespawned = Math.min(firstDespawned, actor.slot);
    }

    /**
     * Removes despawned actors from the table. Does nothing during a tick or a change, which may still look them up.
     */
    void dropDespawned() {
        if (firstDespawned == Integer.MAX_VALUE || simulation.isChanging()) {
            return;
        }
        int kept = firstDespawned;
        for (int slot = kept; slot < actors.size(); slot++) {
            ServerActor actor = actors.get(slot);
            if (actor.exists()) {
                actor.slot = kept++;
                actors.set(actor.slot, actor);
                ids[actor.slot] = ids[slot];
                due[actor.slot] = due[slot];
            }
        }
        while (actors.size() > kept) {
            actors.remove(actors.size() - 1);
        }
        firstDespawned = Integer.MAX_VALUE;
    }

    @Override
    public Actor get(int index) {
        dropDespawned();
        return actors.get(index);
    }

    @Override
    public int size() {
        dropDespawned();
        return actors.size();
    }

    /**
     * The iterator tracks its position by id, so actors may spawn and despawn during a loop. It skips despawned actors.
     */
    @Override
    public Iterator<Actor> iterator() {
        return new Iterator<>() {
            private long lastId;
            private int lastSlot = -1;

            @Override
            public boolean hasNext() {
                return nextSlot() < actors.size();
            }

            @Override
            public Actor next() {
                if (!hasNext()) {
                    throw new NoSuchElementException();
                }
                lastSlot = nextSlot();
                lastId = ids[lastSlot];
                return actors.get(lastSlot);
            }

            private int nextSlot() {
                int found = lastSlot >= 0 && lastSlot < actors.size() && ids[lastSlot] == lastId
                        ? lastSlot
                        : Arrays.binarySearch(ids, 0, actors.size(), lastId);
                int slot = found >= 0 ? found + 1 : -found - 1;
                while (slot < actors.size() && !actors.get(slot).exists()) {
                    slot++;
                }
                return slot;
            }
        };
    }

    @Override
    public Spliterator<Actor> spliterator() {
        return Spliterators.spliteratorUnknownSize(iterator(), Spliterator.ORDERED);
    }
}

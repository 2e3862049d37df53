package dev.precast.internal.recording;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/** Goes through reels a tick at a time, and decodes only the actors and players that it is asked for. */
final class ReelCursor implements Frame {
    /** One actor or player, read up to the cursor's tick. */
    private final class Followed {
        final RecordedEntity entity;

        /** The positions of the entries that are still to be read, newest first. */
        final List<Integer> places;

        /** The events still to be collected, by position, which is the order in which they happened. */
        final Map<Integer, RecordedEvent> events = new HashMap<>();

        long goneTick = Long.MAX_VALUE;
        long nextTick;

        Followed(long id, Reel.@Nullable Track track) {
            entity = new RecordedEntity(id);
            places = reel().places(track);
        }

        Followed catchUp() {
            while (nextTick <= tick && !places.isEmpty()) {
                int place = places.get(places.size() - 1);
                ByteSource in = reel().bytes.readFrom(place);
                in.unsigned();
                nextTick = reel().firstTick + in.unsigned();
                if (nextTick <= tick) {
                    places.remove(places.size() - 1);
                    read(in, place);
                }
            }
            return this;
        }

        private void read(ByteSource in, int place) {
            switch ((int) in.unsigned()) {
                case Reel.BLOCKS -> {
                    entity.changedTick = nextTick;
                    for (int key; (key = (int) in.unsigned() - 1) >= 0; ) {
                        entity.readBlock(in, key, nextTick);
                    }
                }
                case Reel.EVENT -> {
                    if (nextTick == tick) {
                        events.put(place, RecordedEvent.read(in, (int) in.unsigned(), tick, place));
                    }
                }
                case Reel.GONE -> {
                    goneTick = nextTick;
                    entity.isDeparting = true;
                }
                case Reel.CONTROL -> {
                    long[] block = new long[Blocks.WIDTH];
                    block[Blocks.CONTROLLED] = in.signed();
                    block[Blocks.KIND] = in.unsigned();
                    block[Blocks.SIGHT] = in.unsigned();
                    for (int column = Blocks.FIRST_FORMER_TEAM; column < Blocks.WIDTH; column++) {
                        block[column] = in.unsigned();
                    }
                    entity.blocks.put(Blocks.key(Blocks.PLAYER, 0), block);
                }
                default -> entity.readSight(in, Integer.MAX_VALUE);
            }
        }
    }

    long tick;

    private final List<Reel> reels;
    private final long lastTick;
    private final Map<Long, Followed> actors = new HashMap<>();
    private final Map<Long, Followed> players = new HashMap<>();
    private int current;

    ReelCursor(List<Reel> reels, long lastTick) {
        this.reels = reels;
        this.lastTick = lastTick;
        tick = reels.get(0).firstTick - 1;
    }

    private Reel reel() {
        return reels.get(current);
    }

    /** Goes forward to a tick, or to the oldest that is kept. Returns false if that is past the end. */
    boolean advanceTo(long target) {
        tick = Math.max(target, reels.get(0).firstTick);
        while (current + 1 < reels.size() && reels.get(current + 1).firstTick <= tick) {
            current++;
            actors.clear();
            players.clear();
        }
        return tick <= lastTick;
    }

    /** Also finds an actor whose last frame this is. */
    @Override
    public @Nullable RecordedEntity actor(long id) {
        Followed actor = actors.computeIfAbsent(
                        id, added -> new Followed(id, reel().actors.get(id)))
                .catchUp();
        return actor.entity.blocks.isEmpty() || actor.goneTick < tick ? null : actor.entity;
    }

    @Override
    public @Nullable RecordedEntity player(long id) {
        Followed player = players.computeIfAbsent(
                        id, added -> new Followed(id, reel().players.get(id)))
                .catchUp();
        return player.entity.blocks.isEmpty() || player.entity.player(Blocks.CONTROLLED) < 0 ? null : player.entity;
    }

    /** Adds this tick's events of an actor that has been asked for, under keys that give their order. */
    void collectEvents(long id, SortedMap<Integer, RecordedEvent> into) {
        Followed actor = actors.get(id);
        if (actor != null && !actor.events.isEmpty()) {
            actor.events.values().removeIf(event -> event.frameTick != tick);
            into.putAll(actor.events);
            actor.events.clear();
        }
    }

    /** Adds the actor and all that it may own at this tick. */
    void collectGroup(long id, Set<Long> into) {
        List<Long> waiting = new ArrayList<>(List.of(id));
        while (!waiting.isEmpty()) {
            long next = waiting.remove(waiting.size() - 1);
            if (next != 0 && into.add(next)) {
                waiting.addAll(reel().everOwnedBy(next));
            }
        }
    }
}

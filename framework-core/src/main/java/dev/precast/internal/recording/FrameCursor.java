package dev.precast.internal.recording;

import static java.util.Objects.requireNonNull;

import dev.precast.internal.state.KindWord;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads a recording's frames in order, validates each, and holds the state of the last one read. */
final class FrameCursor implements Frame {
    /** Receives the contents of frames other than state. */
    interface Reader {
        Reader DEAF = new Reader() {};

        default void marker(long tick, String text) {}

        default void event(RecordedEvent event) {}

        /** Called at the player's first frame, and at each keyframe. */
        default void player(long id) {}

        /** The actor has its last state, and is no longer among the actors. */
        default void gone(RecordedEntity actor) {}
    }

    private static final int LONGEST_VIEW_SPAN = 127;

    final Map<Long, RecordedEntity> actors = new LinkedHashMap<>();
    final Map<Long, RecordedEntity> players = new HashMap<>();

    /** -1 before the first frame. */
    long tick = -1;

    private final RecordingReader parts;
    private final RecordingSchema schema;
    private ByteSource in = new ByteSource(new byte[0]);
    private int part = -1;

    /** How much of {@link RecordingLimits#BLOCKS} is in use, in quarters of a block. */
    private int quartersHeld;

    FrameCursor(RecordingReader parts) {
        this.parts = parts;
        schema = parts.schema;
    }

    /** Goes to a tick, or as near as there is one, by the shortest way. */
    void seek(long target) {
        if (parts.count() > 0 && (target < tick || parts.holding(target) > part)) {
            rewindTo(parts.holding(target));
            next(Reader.DEAF);
        }
        boolean more = true;
        while (tick < target && more) {
            more = next(Reader.DEAF);
        }
    }

    /** Moves to just before the first frame of this part. */
    void rewindTo(int firstPart) {
        part = firstPart - 1;
        in = new ByteSource(new byte[0]);
        tick = -1;
    }

    /** Returns false at the end. */
    boolean next(Reader reader) {
        if (!in.isAtEnd()) {
            ByteSource.require(++tick <= RecordingLimits.LAST_TICK, "a tick is out of range");
        } else if (part + 1 < parts.count()) {
            beginPart();
        } else {
            return false;
        }
        readEntities(actors, Reader.DEAF);
        for (long id = in.unsigned(); id != 0; id = in.unsigned()) {
            RecordedEntity gone = actors.remove(id);
            if (gone == null) {
                throw ByteSource.damaged("an actor is gone that was never there");
            }
            release(gone);
            gone.isDeparting = true;
            reader.gone(gone);
        }
        readEvents(reader);
        readEntities(players, reader);
        readSights();
        return true;
    }

    private void beginPart() {
        in = new ByteSource(parts.read(++part));
        long first = in.unsigned();
        ByteSource.require(
                first >= 0 && first <= RecordingLimits.LAST_TICK && (tick < 0 || first == tick + 1),
                "its parts are out of order");
        tick = first;
        actors.clear();
        players.clear();
        quartersHeld = 0;
    }

    private void readEntities(Map<Long, RecordedEntity> entities, Reader ofPlayers) {
        long id = 0;
        for (long code = in.unsigned(); code != 0; code = in.unsigned()) {
            id += ByteSource.unzigzag(code - 1);
            ByteSource.require(id > 0, "an id is out of range");
            RecordedEntity entity = entities.computeIfAbsent(id, RecordedEntity::new);
            entity.changedTick = tick;
            if (entity.blocks.isEmpty()) {
                ofPlayers.player(id);
            }
            for (int key; (key = in.upTo(Blocks.LAST_KEY + 1, "a block's key") - 1) >= 0; ) {
                ByteSource.require(
                        Blocks.table(key) <= Blocks.PLAYER
                                && (Blocks.table(key) == Blocks.PLAYER) == (entities == players),
                        "a block is of no known table");
                readBlock(entity, key);
            }
            if (entities == actors) {
                ByteSource.require(entity.identity(Blocks.KIND) != 0, "an actor has no archetype");
            } else if (entity.block(Blocks.PLAYER, 0)[Blocks.KIND] == 0) {
                release(requireNonNull(players.remove(id)));
            }
        }
    }

    private void readBlock(RecordedEntity entity, int key) {
        int held = entity.blocks.size();
        long[] block = entity.readBlock(in, key, tick);
        hold(4 * (entity.blocks.size() - held));
        boolean isValid = switch (Blocks.table(key)) {
            case Blocks.IDENTITY ->
                within(block[Blocks.KIND], schema.archetypes.size())
                        && within(block[Blocks.TEAM], KindWord.LAST_TEAM)
                        && within(block[Blocks.AUDIENCE], Blocks.AUDIENCES.size() - 1);
            case Blocks.ABILITY -> within(block[Blocks.KIND], schema.abilities.size());
            case Blocks.EFFECT -> within(block[Blocks.KIND], schema.effects.size());
            case Blocks.PLAYER ->
                within(block[Blocks.VIEW_FROM], tick + 1)
                        && within(block[Blocks.VIEW_SPAN], LONGEST_VIEW_SPAN)
                        && within(block[Blocks.VIEW_STEPS], block[Blocks.VIEW_SPAN] * Blocks.STEPS)
                        && within(block[Blocks.VIEW_FINE_STEPS], Blocks.STEPS - 1);
            default -> true;
        };
        ByteSource.require(isValid, "a state has a value out of range");
    }

    private static boolean within(long value, long most) {
        return value >= 0 && value <= most;
    }

    private void hold(int quarters) {
        quartersHeld += quarters;
        ByteSource.require(
                quartersHeld / 4 <= RecordingLimits.BLOCKS, "one tick has more than 262,144 blocks of state");
    }

    private void release(RecordedEntity entity) {
        quartersHeld -= 4 * entity.blocks.size() + entity.sight.size();
    }

    private void readEvents(Reader reader) {
        int shots = 0;
        for (int kind; (kind = in.upTo(Events.OUTCOME, "an event's kind")) != 0; ) {
            if (kind == Events.MARKER) {
                reader.marker(tick, in.text());
                continue;
            }
            RecordedEvent event = RecordedEvent.read(in, kind, tick, shots);
            shots += event.isCueOrMoment() ? 1 : 0;
            long[] numbers = event.numbers;
            List<?> subjects =
                    kind == Events.CUE ? schema.cues : kind == Events.HIT ? schema.effects : schema.abilities;
            ByteSource.require(
                    within(numbers[Events.SUBJECT], subjects.size() - 1L)
                            && (kind != Events.MOMENT || within(numbers[Events.WHICH], Events.MOMENTS.size() - 1))
                            && (kind != Events.HIT || within(numbers[Events.VERDICT], Events.VERDICTS.size() - 1)),
                    "an event has a value out of range");
            reader.event(event);
        }
    }

    private void readSights() {
        long id = 0;
        for (long code = in.unsigned(); code != 0; code = in.unsigned()) {
            id += ByteSource.unzigzag(code - 1);
            RecordedEntity player = players.get(id);
            if (player == null) {
                throw ByteSource.damaged("a player sees who is not there");
            }
            int held = player.sight.size();
            player.readSight(in, 4 * (RecordingLimits.BLOCKS + 1));
            hold(player.sight.size() - held);
        }
    }

    @Override
    public @Nullable RecordedEntity actor(long id) {
        return actors.get(id);
    }

    @Override
    public @Nullable RecordedEntity player(long id) {
        return players.get(id);
    }
}

package dev.precast.internal.recording;

import dev.precast.internal.engine.events.OneShot;
import dev.precast.internal.layout.Audience;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.state.ActorState;
import java.io.ByteArrayOutputStream;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Writes a kill cam: the last seconds of a match, with only what one player may know. It works in small pieces,
 * whatever the size of the world, so that a server can spread the work over its ticks.
 */
final class Clip implements Iterator<byte[]> {
    private static final int FRAMES_PER_PIECE = 8;

    /** A piece ends with the frame in which it reaches this many actor states. */
    private static final int STATES_PER_PIECE = 256;

    private static final int PART_SECONDS = 2;
    private static final int USUAL_PART_BYTES = 1 << 20;

    /** The most that a client accepts, less room for the last chunk. */
    private static final int MOST_BYTES = (16 << 20) - Chunks.HEADER_BYTES - 64;

    /** An actor as it was last written. */
    private static final class Shown {
        final ActorState state;
        Audience audience = Audience.OBSERVER;
        long tick = -1;

        Shown(Layout layout) {
            state = new ActorState(layout);
        }
    }

    private final Layout layout;
    private final byte[] schema;
    private final ReelCursor cursor;
    private final Translator translator;
    private final Viewpoint viewpoint;
    private final PartWriter writer;
    private final Set<Long> alsoShown;
    private final OneShot shot;
    private final Map<Long, Shown> shown = new HashMap<>();
    private final SortedMap<Integer, RecordedEvent> events = new TreeMap<>();
    private final ByteArrayOutputStream piece = new ByteArrayOutputStream();
    private long nextTick;
    private long bytes;
    private int states;
    private boolean hasPart;
    private boolean hasEnded;

    Clip(RecentPast past, ReelCursor cursor, long player, long firstTick, Set<Long> alsoShown) {
        this.cursor = cursor;
        this.alsoShown = alsoShown;
        layout = past.layout;
        schema = past.schemaBytes;
        translator = new Translator(past.schema, layout);
        viewpoint = new Viewpoint(translator, cursor, alsoShown);
        viewpoint.become(0, player);
        writer = new PartWriter(layout, past.places, false);
        shot = new OneShot(layout);
        nextTick = firstTick;
    }

    @Override
    public boolean hasNext() {
        return !hasEnded;
    }

    @Override
    public byte[] next() {
        if (hasEnded) {
            throw new NoSuchElementException();
        }
        piece.reset();
        if (bytes == 0) {
            begin();
        }
        states = 0;
        for (int frame = 0; frame < FRAMES_PER_PIECE && states < STATES_PER_PIECE && !hasEnded; frame++) {
            writeNextFrame();
        }
        return piece.toByteArray();
    }

    private void begin() {
        append(Chunks.opening());
        append(Chunks.pack(Chunks.SCHEMA, schema));
        // The previous tick says which actor the player had at the start of the first tick.
        cursor.advanceTo(nextTick - 1);
        viewpoint.look(false);
        nextTick = Math.max(nextTick, cursor.tick);
    }

    /** A clip that would pass a limit of recordings, or of the client, ends early. */
    private void writeNextFrame() {
        boolean goesOn = cursor.advanceTo(nextTick++);
        if (goesOn
                && hasPart
                && (cursor.tick - writer.firstTick() >= (long) PART_SECONDS * layout.tickRate
                        || writer.size() >= USUAL_PART_BYTES)) {
            goesOn = endPart();
        }
        if (!goesOn || !writeFrame()) {
            endPart();
            append(Chunks.pack(Chunks.END, new byte[0]));
            hasEnded = true;
        }
    }

    /** Returns false if there was no room for it. */
    private boolean endPart() {
        byte[] frames = hasPart ? writer.wholeFrames() : new byte[0];
        byte[] part = frames.length == 0 ? frames : Chunks.pack(Chunks.PART, frames);
        hasPart = false;
        boolean fits = bytes + part.length <= MOST_BYTES;
        if (fits) {
            append(part);
        }
        return fits;
    }

    /** Returns false if a reader would refuse it. */
    private boolean writeFrame() {
        boolean isKeyframe = !hasPart;
        if (isKeyframe) {
            writer.beginPart(cursor.tick);
            hasPart = true;
        }
        writer.beginFrame(cursor.tick);
        viewpoint.look(true);
        SortedSet<Long> candidates = candidates();
        for (long id : candidates) {
            writeActor(id, isKeyframe);
        }
        events.values().forEach(this::writeEvent);
        events.clear();
        // Sorted by id, so that the order does not reveal when an unseen actor despawned.
        for (long id : candidates) {
            Shown actor = shown.get(id);
            RecordedEntity recorded = cursor.actor(id);
            if (actor != null && (actor.tick != cursor.tick || recorded == null || recorded.isDeparting)) {
                shown.remove(id);
                writer.gone(id);
            }
        }
        writer.endActors();
        writer.endPlayers();
        if (writer.isTooLarge()) {
            return false;
        }
        writer.endFrame();
        return true;
    }

    private SortedSet<Long> candidates() {
        SortedSet<Long> ids = new TreeSet<>();
        RecordedEntity player = viewpoint.player();
        if (player != null) {
            cursor.collectGroup(viewpoint.controlled(), ids);
            ids.addAll(player.sight);
            ids.addAll(alsoShown);
        }
        ids.addAll(shown.keySet());
        return ids;
    }

    /**
     * An actor that has just left sight stays unchanged for this frame, so that its last one-shots have an actor to
     * play on.
     */
    private void writeActor(long id, boolean isKeyframe) {
        RecordedEntity recorded = cursor.actor(id);
        Audience audience = recorded == null || viewpoint.player() == null ? null : viewpoint.audienceOf(recorded);
        Shown actor = audience == null ? shown.get(id) : shown.computeIfAbsent(id, added -> new Shown(layout));
        if (actor == null) {
            return;
        }
        boolean hasChanged = false;
        if (recorded != null && audience != null) {
            hasChanged = actor.tick < 0 || recorded.changedTick == cursor.tick || actor.audience != audience;
            if (hasChanged) {
                translator.translate(recorded, audience, actor.state);
            }
            actor.audience = audience;
            actor.tick = cursor.tick;
        }
        if (hasChanged || isKeyframe) {
            writer.actor(id, actor.state, actor.audience);
            states++;
        }
        cursor.collectEvents(id, events);
    }

    private void writeEvent(RecordedEvent event) {
        Shown actor = shown.get(event.actor());
        RecordedEntity recorded = cursor.actor(event.actor());
        Audience audience = actor == null || recorded == null || viewpoint.player() == null
                ? null
                : viewpoint.hear(event, recorded, actor.audience, actor.state, shot);
        if (audience != null) {

            writer.events.shot(event.actor(), shot, audience);
        }
    }

    private void append(byte[] more) {
        piece.write(more, 0, more.length);
        bytes += more.length;
    }
}

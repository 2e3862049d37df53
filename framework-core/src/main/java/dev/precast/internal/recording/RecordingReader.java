package dev.precast.internal.recording;

import dev.precast.internal.layout.Layout;
import dev.precast.rules.Rules;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;

/** A recording that has been checked from end to end: its schema, where its parts lie, and a summary. */
public final class RecordingReader {
    /** Where the bytes come from. */
    public interface Source {
        /** Returns fewer bytes at the end of the recording. */
        byte[] read(long position, int length);
    }

    private static final int CACHED_PARTS = 3;

    public final RecordingSchema schema;
    public final List<Map.Entry<Long, String>> markers = new ArrayList<>();
    public final SortedSet<Long> players = new TreeSet<>();
    public boolean isComplete;
    public long firstTick;
    public long ticks;
    public long actors;
    public long oneShots;

    private final Source source;
    private final List<Long> positions = new ArrayList<>();
    private final Map<Integer, byte[]> cache = new LinkedHashMap<>();
    private long[] firstTicks = {};
    private long markerChars;
    private boolean isChecked;

    /** @throws IllegalArgumentException naming the cause, unless it is a recording, whole or cut short */
    public RecordingReader(Source source) {
        this.source = source;
        Chunks.requireOpening(source.read(0, Chunks.OPENING_BYTES));
        findChunks();
        schema = RecordingSchema.read(positions.isEmpty() ? emptySchema() : inflate(positions.remove(0)));
        firstTicks = new long[positions.size()];
        summarise();
    }

    private static byte[] emptySchema() {
        Layout layout = new Layout(Rules.builder().build());
        return RecordingSchema.write(layout, new RecordingSchema.Places(layout), false);
    }

    /** It checks every checksum before anything is decoded, so that damage anywhere is refused at the speed of the disk. */
    private void findChunks() {
        long position = Chunks.OPENING_BYTES;
        while (!isComplete) {
            byte[] start = source.read(position, Chunks.HEADER_BYTES);
            if (start.length < Chunks.HEADER_BYTES) {
                return;
            }
            long end = position + Chunks.HEADER_BYTES;
            Chunks.Header header;
            try {
                header = Chunks.header(start);
                byte[] stored = source.read(end, header.storedBytes());
                if (stored.length < header.storedBytes()) {
                    return;
                }
                end += stored.length;
                Chunks.requireIntact(header, stored);
            } catch (IllegalArgumentException damaged) {
                // A machine that loses power can leave zeros in the place of what was last written.
                if (isZerosFrom(end - 1)) {
                    return;
                }
                throw damaged;
            }
            isComplete = header.kind() == Chunks.END && !positions.isEmpty();
            if (!isComplete) {
                ByteSource.require(
                        header.kind() == (positions.isEmpty() ? Chunks.SCHEMA : Chunks.PART),
                        "a part is of no known kind");
                ByteSource.require(positions.size() <= RecordingLimits.PARTS, "it has more than 1,048,576 parts");
                positions.add(position);
            }
            position = end;
        }
        ByteSource.require(source.read(position, 1).length == 0, "it has bytes past its end");
    }

    private boolean isZerosFrom(long position) {
        long at = position;
        for (byte[] bytes = source.read(at, 1); bytes.length > 0; bytes = source.read(at, 1 << 16)) {
            if (!Arrays.equals(bytes, new byte[bytes.length])) {
                return false;
            }
            at += bytes.length;
        }
        return true;
    }

    private void summarise() {
        FrameCursor cursor = new FrameCursor(this);
        Summary summary = new Summary();
        while (cursor.next(summary)) {
            firstTick = ticks++ == 0 ? cursor.tick : firstTick;
        }
        actors += cursor.actors.size();
        isChecked = true;
    }

    private final class Summary implements FrameCursor.Reader {
        @Override
        public void marker(long tick, String text) {
            markerChars += text.length();
            ByteSource.require(
                    markers.size() < RecordingLimits.MARKERS && markerChars <= RecordingLimits.ALL_MARKERS_CHARS,
                    "it has too many markers");
            markers.add(Map.entry(tick, text));
        }

        @Override
        public void player(long id) {
            ByteSource.require(
                    !players.add(id) || players.size() <= RecordingLimits.PLAYERS, "it has more than 65,536 players");
        }

        @Override
        public void event(RecordedEvent event) {
            boolean isVerdict = event.kind == Events.HIT && event.numbers[Events.VERDICT] != 0;
            oneShots += event.kind == Events.OUTCOME || isVerdict ? 0 : 1;
        }

        @Override
        public void gone(RecordedEntity actor) {
            actors++;
        }
    }

    int count() {
        return firstTicks.length;
    }

    /** The last part that begins at or before this tick, or else the first. */
    int holding(long tick) {
        int place = Arrays.binarySearch(firstTicks, tick);
        return place >= 0 ? place : Math.max(0, -place - 2);
    }

    /** A part, inflated. Parts follow each other without a gap. */
    synchronized byte[] read(int part) {
        byte[] bytes = cache.get(part);
        if (bytes == null) {
            // The first check reads each part only once, so nothing is cached until that is done.
            cache.keySet().removeIf(other -> !isChecked || Math.abs(other - part) > CACHED_PARTS / 2);
            bytes = inflate(positions.get(part));
            cache.put(part, bytes);
            firstTicks[part] = new ByteSource(bytes).unsigned();
        }
        return bytes;
    }

    private byte[] inflate(long position) {
        byte[] start = source.read(position, Chunks.HEADER_BYTES);
        ByteSource.require(start.length == Chunks.HEADER_BYTES, "it has changed since it was opened");
        Chunks.Header header = Chunks.header(start);
        return Chunks.unpack(header, source.read(position + Chunks.HEADER_BYTES, header.storedBytes()));
    }
}

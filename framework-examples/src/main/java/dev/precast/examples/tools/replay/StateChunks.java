package dev.precast.examples.tools.replay;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.precast.actor.ActorView;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Every actor's exact state at every tick, in chunks that a page unpacks one at a time.
 *
 * <p>A chunk is a list of {@code [actor, series...]}. A series is {@code [field, gap, code, gap, code...]}, with a pair
 * for each change: the ticks since the last change or the chunk's start, and the new value. A float's code is the
 * second difference of its bits, which is near zero for steady motion. Each field starts a chunk as zero or null.
 */
final class StateChunks {
    static final int TICKS = 300;

    private static final class Series {
        final StringBuilder text = new StringBuilder();
        int tick;
        int bits;
        int step;

        @Nullable
        Object value;
    }

    final List<String> packed = new ArrayList<>();

    private final List<StateFields.Reader> fields;
    private final long firstTick;
    private final Map<Long, @Nullable Series[]> actors = new LinkedHashMap<>();
    private long packedChars;
    private long openChars;

    StateChunks(StateFields fields, long firstTick) {
        this.fields = fields.all;
        this.firstTick = firstTick;
    }

    /** The size of the chunks so far, with the open one as it is before packing. */
    long chars() {
        return packedChars + openChars;
    }

    void sample(ActorView actor, long tick) {
        reach(tick);
        int offset = (int) ((tick - firstTick) % TICKS);
        @Nullable Series[] all = actors.computeIfAbsent(actor.id().value(), id -> new Series[fields.size()]);
        for (int i = 0; i < all.length; i++) {
            StateFields.Reader reader = fields.get(i);
            if (!reader.isKnown().test(actor)) {
                continue;
            }
            Series series = all[i];
            ToIntFunction<ActorView> asBits = reader.bits();
            int bits = asBits == null ? 0 : asBits.applyAsInt(actor);
            Object value = reader.value().apply(actor);
            if (series == null
                    ? bits != 0 || value != null
                    : bits != series.bits || !Objects.equals(value, series.value)) {
                series = series == null ? new Series() : series;
                all[i] = series;
                add(series, offset, asBits == null ? json(value) : Integer.toString(bits - series.bits - series.step));
                series.step = series.bits == 0 || bits == 0 ? 0 : bits - series.bits;
                series.bits = bits;
                series.value = value;
            }
        }
    }

    private void add(Series series, int offset, String code) {
        series.text.append(',').append(offset - series.tick).append(',').append(code);
        series.tick = offset;
        openChars += code.length() + 3;
    }

    private static String json(@Nullable Object value) {
        try {
            return EventList.JSON.writeValueAsString(value);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Packs each chunk that ends before this tick. */
    void reach(long tick) {
        while (packed.size() < (tick - firstTick) / TICKS) {
            pack();
        }
    }

    /** Packs the open chunk. */
    void pack() {
        Packer packer = new Packer();
        try (Writer out = packer.writer) {
            out.write('[');
            String separator = "";
            for (Map.Entry<Long, @Nullable Series[]> actor : actors.entrySet()) {
                out.append(separator).append('[').append(actor.getKey().toString());
                separator = ",";
                for (int i = 0; i < fields.size(); i++) {
                    Series series = actor.getValue()[i];
                    if (series != null) {
                        out.append(",[")
                                .append(Integer.toString(i))
                                .append(series.text)
                                .append(']');
                    }
                }
                out.write(']');
            }
            out.write(']');
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        packed.add(packer.text());
        packedChars += packer.chars();
        actors.clear();
        openChars = 0;
    }
}

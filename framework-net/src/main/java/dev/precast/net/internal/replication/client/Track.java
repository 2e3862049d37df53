package dev.precast.net.internal.replication.client;

import dev.precast.internal.layout.SightLayout;
import dev.precast.internal.sight.ViewedActors;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.Projection;
import org.jspecify.annotations.Nullable;

/** One actor's recent samples in a {@link SightHistory}, oldest first. */
final class Track {
    private static final int TICK = 0;
    private static final int STATUS = 1;
    private static final int WORDS = 2;

    private static final long HAS_WORDS = 1;
    private static final long GONE = 2;

    private final int stride;
    private long[] samples;
    private int first;
    private int end;

    /** Where the last search ended. A replay asks for one view after another, so the next ends nearby. */
    private int cursor;

    Track(SightLayout sight) {
        stride = WORDS + sight.size;
        samples = new long[2 * stride];
    }

    void add(long tick, @Nullable ActorState received, boolean gone) {
        if (end == samples.length) {
            long[] roomy = first >= end / 2 ? samples : new long[2 * end];
            System.arraycopy(samples, first, roomy, 0, end - first);
            samples = roomy;
            end -= first;
            first = 0;
        }
        samples[end + TICK] = tick;
        samples[end + STATUS] = (received == null ? 0 : HAS_WORDS) | (gone ? GONE : 0);
        if (received != null) {
            Projection.forSight(received, true, samples, end + WORDS);
        }
        end += stride;
    }

    /** Drops the samples that no view from this tick on can need. Returns whether the whole track can go. */
    boolean forgetBefore(long tick) {
        while (first + stride < end && samples[first + stride + TICK] <= tick) {
            first += stride;
        }
        return first + stride == end && samples[first + TICK] <= tick && isGone(first);
    }

    /** Whether the newest sample has the actor in sight. */
    boolean isPresent() {
        return end > first && !isGone(end - stride);
    }

    boolean wasPresentSince(long tick) {
        int sample = end - stride;
        while (sample > first && isGone(sample) && tick(sample) > tick) {
            sample -= stride;
        }
        return !isGone(sample);
    }

    /** Gives the newest sample up to a snapshot. */
    void read(long snapshot, ViewedActors.Sample into) {
        int sample = Math.max(first, Math.min(cursor, end - stride));
        while (sample + stride < end && samples[sample + stride + TICK] <= snapshot) {
            sample += stride;
        }
        while (sample >= first && samples[sample + TICK] > snapshot) {
            sample -= stride;
        }
        cursor = sample;
        if (sample < first || (samples[sample + STATUS] & HAS_WORDS) == 0) {
            into.clear();
        } else {
            into.set(samples, sample + WORDS, isGone(sample));
        }
    }

    long tick(int sample) {
        return samples[sample + TICK];
    }

    boolean isGone(int sample) {
        return (samples[sample + STATUS] & GONE) != 0;
    }
}

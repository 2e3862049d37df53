package dev.precast.net.internal.replication.server;

import dev.precast.internal.engine.events.OneShot;
import dev.precast.internal.layout.Audience;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.state.Pool;
import dev.precast.net.internal.replication.wire.BitReader;
import dev.precast.net.internal.replication.wire.BitWriter;
import dev.precast.net.internal.replication.wire.EntryCodec;
import dev.precast.net.internal.replication.wire.OneShotCodec;
import java.util.ArrayList;
import java.util.List;

/** Turns bursts of events into bits and back, for all of a world's {@link EventLog}s, which keep only the bits. */
final class BurstCoder {
    final BitWriter bits = new BitWriter();

    private final Layout layout;
    private final EntryCodec forObservers;
    private final OneShotCodec forOwner;
    private final List<Pool<OneShot>> spareLists = new ArrayList<>();

    BurstCoder(Layout layout) {
        this.layout = layout;
        forObservers = new EntryCodec(layout);
        forOwner = new OneShotCodec(layout, Audience.OWNER);
    }

    /** An empty list to collect a burst in. {@link #encode} takes it back. */
    Pool<OneShot> lend() {
        return spareLists.isEmpty() ? new Pool<>(() -> new OneShot(layout)) : spareLists.remove(spareLists.size() - 1);
    }

    /**
     * Fills {@link #bits} with the burst twice: as observers receive it, and then in the owner's form. The second copy
     * is for a client that later becomes the actor's owner.
     *
     * @return the length of the first part
     */
    int encode(Pool<OneShot> shots, Audience audience, long dueTick) {
        bits.truncate(0);
        forObservers.writeBurst(bits, audience, shots, dueTick);
        int length = bits.size();
        forOwner.begin(dueTick);
        for (int i = 0; i < shots.size(); i++) {
            forOwner.write(bits, shots.get(i));
        }
        shots.truncate(0);
        spareLists.add(shots);
        return length;
    }

    /** Reads the second part of what {@link #encode} wrote. */
    List<OneShot> decode(long[] words, long firstBit, int count, long actor, long dueTick) {
        BitReader in = new BitReader(words, firstBit);
        forOwner.begin(dueTick);
        List<OneShot> shots = new ArrayList<>();
        while (shots.size() < count) {
            OneShot shot = new OneShot(layout);
            forOwner.read(in, shot);
            shot.actor = actor;
            shots.add(shot);
        }
        return shots;
    }
}

package dev.precast.net.internal.replication.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class FramesReadTest {
    private final FramesRead read = new FramesRead();

    @Test
    void onlyTheFramesSinceTheLastPacketAreRead() {
        assertThat(read.add(5, 10, false)).isEqualTo(5);
        assertThat(read.add(6, 11, false)).isEqualTo(11);
        assertThat(read.add(9, 14, false)).isEqualTo(12);
    }

    @Test
    void framesAreReadAgainOnceTheyHaveViewsOrTheActorHasChanged() {
        read.add(5, 10, false);
        assertThat(read.add(6, 11, true)).isEqualTo(6);
        read.clear();
        assertThat(read.add(7, 12, true)).isEqualTo(7);
    }

    @Test
    void noFrameIsSkippedUnreadWhateverTheLossOrderAndLengthOfPackets() {
        SplittableRandom random = new SplittableRandom(1);
        BitSet known = new BitSet();
        int skipped = 0;
        for (int tick = 20; tick < 5000; tick += 1 + random.nextInt(3)) {
            int newest = tick - random.nextInt(4);
            int oldest = newest + 1 - random.nextInt(9);
            long oldestUnread = read.add(oldest, newest, false);
            for (int frame = oldest; frame <= newest; frame++) {
                skipped += frame < oldestUnread ? 1 : 0;
                assertThat(frame >= oldestUnread || known.get(frame))
                        .as("frame %d", frame)
                        .isTrue();
                known.set(frame);
            }
        }
        assertThat(skipped).isGreaterThan(1000);
    }
}

package dev.precast.net.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class KillCamTurnsTest {
    private final KillCamTurns turns = new KillCamTurns();

    /** How many pieces each of so many kill cams has written after these ticks. */
    private int[] piecesWritten(int killCams, int ticks) {
        int[] written = new int[killCams];
        List<KillCamSender> senders = IntStream.range(0, killCams)
                .mapToObj(cam -> new KillCamSender(
                        Stream.generate(() -> {
                                    written[cam]++;
                                    return new byte[0];
                                })
                                .iterator(),
                        0))
                .toList();
        for (int tick = 0; tick < ticks; tick++) {
            turns.beginTick();
            senders.forEach(sender -> sender.next(1000, turns));
        }
        return written;
    }

    @Test
    void twoKillCamsAreWrittenInEveryTickAndTheRestInEveryThird() {
        int[] written = piecesWritten(16, 30);

        assertThat(Arrays.copyOf(written, 2)).containsOnly(30);
        assertThat(Arrays.copyOfRange(written, 2, 16)).containsOnly(10);
    }
}

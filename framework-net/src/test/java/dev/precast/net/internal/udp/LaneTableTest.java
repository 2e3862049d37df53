package dev.precast.net.internal.udp;

import static org.assertj.core.api.Assertions.assertThat;

import java.security.SecureRandom;
import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class LaneTableTest {
    @Test
    void everyLaneIsFoundWhileTheTableGrowsAndOthersAreRemoved() {
        ServerLanes lanes = new ServerLanes(new SecureRandom(), ServerLanes.PACKETS_PER_KEY);
        LaneTable table = new LaneTable();
        Map<Integer, ServerLane> expected = new HashMap<>();
        SplittableRandom random = new SplittableRandom(1);
        int refused = 0;
        for (int i = 0; i < 3000; i++) {
            int id = random.nextInt();
            ServerLane lane = lanes.open(() -> false, datagram -> {}, keys -> {});
            if (!table.add(id, lane)) {
                refused++;
            } else if (i % 3 == 0) {
                table.remove(id);
                assertThat(table.find(id)).isNull();
            } else {
                expected.put(id, lane);
            }
        }

        assertThat(refused).isBetween(1, 3000 / 4);
        expected.forEach((id, lane) -> assertThat(table.find(id)).isSameAs(lane));
    }
}

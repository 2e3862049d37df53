package dev.precast.net.testing;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.netty.buffer.ByteBufAllocator;
import org.junit.jupiter.api.Test;

class CleanNetworkTest {
    @Test
    void aLeakedBufferFailsTheTest() {
        CleanNetwork check = new CleanNetwork();
        assertThatThrownBy(() -> {
                    check.beforeEach(null);
                    ByteBufAllocator.DEFAULT.directBuffer(1).writeByte(1);
                    check.afterEach(null);
                    // On a loaded machine the collector may need another turn.
                    for (int turn = 0; turn < 100; turn++) {
                        check.beforeEach(null);
                        check.afterEach(null);
                    }
                })
                .hasMessageContaining("LEAK");
    }
}

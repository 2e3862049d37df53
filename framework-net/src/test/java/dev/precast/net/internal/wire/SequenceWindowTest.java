package dev.precast.net.internal.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SequenceWindowTest {
    private final SequenceWindow window = new SequenceWindow();

    @Test
    void reorderingIsNotLossAndADuplicateIsRefused() {
        for (int i = 0; i < 1000; i += 2) {
            assertThat(window.accept((i + 1) & 0xFF)).isTrue();
            assertThat(window.accept(i & 0xFF)).isEqualTo(i > 0);
            assertThat(window.accept(i & 0xFF)).isFalse();
        }

        assertThat(window.lossPercent()).isZero();
        assertThat(window.takeLongestRun()).isZero();
    }

    @Test
    void lossAndItsLongestRunAreMeasuredAcrossTheWrap() {
        IntStream.range(0, 4000).filter(i -> i % 40 >= 4).forEach(i -> window.accept(i & 0xFF));

        assertThat(window.lossPercent()).isCloseTo(10, within(1.0));
        assertThat(window.takeLongestRun()).isEqualTo(4);
        assertThat(window.takeLongestRun()).isZero();
    }

    @Test
    void itCarriesOnAfterAnOutageOfMoreThanHalfTheNumbers() {
        window.accept(0);

        assertThat(window.accept(200)).isTrue();
        assertThat(window.wasNewest()).isTrue();
    }
}

package dev.precast.net.internal.replication.wire;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BitsTest {
    @Test
    void anySequenceOfValuesComesBackAsItWasWritten() {
        RandomStates dice = new RandomStates(1);
        for (int run = 0; run < 300; run++) {
            BitWriter out = new BitWriter();
            List<Consumer<BitReader>> checks =
                    Stream.generate(() -> writeOne(dice, out)).limit(40).toList();
            BitReader in = new BitReader().over(out.toBytes());
            checks.forEach(check -> check.accept(in));
            in.requireEnd();
        }
    }

    private static Consumer<BitReader> writeOne(RandomStates dice, BitWriter out) {
        long value = dice.anyLong();
        int small = (int) (value >>> 34);
        int width = dice.random.nextInt(1, 65);
        float real = dice.anyFloat();
        switch (dice.random.nextInt(7)) {
            case 0 -> {
                out.bits(value, width);
                return in -> assertThat(in.bits(width)).isEqualTo(value & (-1L >>> (64 - width)));
            }
            case 1 -> {
                out.unsigned(value);
                return in -> assertThat(in.unsigned()).isEqualTo(value);
            }
            case 2 -> {
                out.signed(value);
                return in -> assertThat(in.signed()).isEqualTo(value);
            }
            case 3 -> {
                out.optional(value);
                return in -> assertThat(in.optional()).isEqualTo(value);
            }
            case 4 -> {
                out.count(small);
                return in -> assertThat(in.count(small, "too many")).isEqualTo(small);
            }
            case 5 -> {
                out.index(small, small + width);
                return in -> assertThat(in.index(small + width)).isEqualTo(small);
            }
            default -> {
                out.exact(real);
                return in -> assertThat(in.exact()).isEqualTo(real);
            }
        }
    }

    @Test
    void aPieceOfAnyLengthIsCopiedFromAnyOffsetToAnyOffset() {
        SplittableRandom random = new SplittableRandom(1);
        for (int run = 0; run < 500; run++) {
            BitWriter source = new BitWriter();
            BitWriter expected = new BitWriter();
            BitWriter out = new BitWriter();
            writeBits(random, random.nextInt(65), source);
            writeBits(random, random.nextInt(65), expected, out);
            int start = source.size();
            writeBits(random, random.nextInt(4 * 64), expected, source);
            long piece = source.pieceSince(start);
            writeBits(random, random.nextInt(65), source);

            out.append(source, piece);
            writeBits(random, 70, expected, out);

            assertThat(out.toBytes()).isEqualTo(expected.toBytes());
        }
    }

    private static void writeBits(SplittableRandom random, int count, BitWriter... writers) {
        for (int i = 0; i < count; i++) {
            boolean bit = random.nextBoolean();
            for (BitWriter writer : writers) {
                writer.bit(bit);
            }
        }
    }
}

package dev.precast.world;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.precast.ability.Actor;
import dev.precast.prediction.Fault;
import dev.precast.prediction.FaultListener;
import dev.precast.variable.LongVariable;
import dev.precast.variable.Variable;
import dev.precast.variable.VariableArray;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Files that are cut short, damaged or foreign, and disks that fail. */
class RecordingFileTest {
    private static final byte[] WHOLE = Sample.stored();

    private final World world = World.create(Sample.rules().build());
    private final List<Fault> faults = new ArrayList<>();

    RecordingFileTest() {
        world.spawn(Sample.HERO);
        world.addListener((FaultListener) faults::add);
    }

    @Test
    void aFileThatIsCutAnywherePlaysUpToItsLastWholePart() {
        Set<Long> lengths = new TreeSet<>();
        for (int size = 1; size < WHOLE.length; size += size < 40 || size > WHOLE.length - 40 ? 1 : 7) {
            Recording cut = Recording.of(Arrays.copyOf(WHOLE, size));
            Playback playback = World.builder(cut.rules()).buildPlayback(cut);
            playback.step(1000);

            assertThat(cut.isComplete()).isFalse();
            assertThat(playback.actors()).hasSize(cut.ticks() == 0 ? 0 : 2);
            lengths.add(cut.ticks());
        }
        assertThat(lengths).containsExactly(0L, 240L, 480L, 600L);
    }

    @Test
    void zerosThatAPowerCutLeftAtTheEndCountAsACut() {
        for (int size = 10; size < WHOLE.length; size += 7) {
            byte[] cut = Arrays.copyOf(WHOLE, size);

            assertThat(Recording.of(Arrays.copyOf(cut, WHOLE.length)).ticks())
                    .isEqualTo(Recording.of(cut).ticks());
        }
    }

    @Test
    void anyChangedByteIsRefused() {
        for (int at = 0; at < WHOLE.length; at++) {
            byte[] damaged = WHOLE.clone();
            damaged[at] ^= 0x10;

            assertThatThrownBy(() -> Recording.of(damaged))
                    .isInstanceOf(IllegalArgumentException.class)
                    .hasMessageContaining(
                            at < 8 ? "not a Precast recording" : at < 10 ? "reads versions 1 to 2" : "checksum");
        }
    }

    @Test
    void otherFilesAreRefusedByTheirCause(@TempDir Path folder) {
        assertThatThrownBy(() -> Recording.of(new byte[0])).hasMessage("The file is empty.");
        assertThatThrownBy(() -> Recording.of(Arrays.copyOf(WHOLE, WHOLE.length + 1)))
                .hasMessageContaining("past its end");
        assertThatThrownBy(() -> Recording.open(folder.resolve("none"))).isInstanceOf(UncheckedIOException.class);
    }

    @Test
    void aFullDiskStopsTheRecorderWithOneFaultAndLeavesWhatWasWritten() {
        ByteArrayOutputStream disk = new ByteArrayOutputStream() {
            @Override
            public void flush() throws IOException {
                if (world.tick() > 400) {
                    count -= 5;
                    throw new IOException("No space left on device");
                }
            }
        };
        MatchRecorder recorder = world.record(disk, Runnable::run);

        world.step(1000);

        assertThat(faults)
                .singleElement()
                .satisfies(fault -> assertThat(fault.cause()).hasMessageContaining("No space"));
        assertThatThrownBy(recorder::close).hasMessageContainingAll("cut short", "No space");
        assertThat(Recording.of(disk.toByteArray()).ticks()).isEqualTo(240);
    }

    @Test
    void theTickDoesNotWaitForADiskThatHangs() {
        ByteArrayOutputStream disk = new ByteArrayOutputStream();
        List<Runnable> stuck = new ArrayList<>();
        MatchRecorder recorder = world.record(disk, stuck::add);

        world.step(1000);
        CompletableFuture<Void> closed = recorder.stop();

        assertThat(disk.size()).isZero();
        assertThat(closed).isNotDone();
        stuck.forEach(Runnable::run);
        assertThat(closed).isDone();
        assertThat(Recording.of(disk.toByteArray()).ticks()).isEqualTo(1000);
    }

    @Test
    void aDiskThatFallsTooFarBehindStopsTheRecorder() {
        VariableArray<LongVariable> noise = Variable.ofLong("noise").buildArray(1000);
        World loud = World.create(Sample.rules().add(noise).build());
        Actor actor = loud.spawn(Sample.SPARK);
        loud.addListener((FaultListener) faults::add);
        ByteArrayOutputStream disk = new ByteArrayOutputStream();
        MatchRecorder recorder = loud.record(disk, neverRun -> {});
        SplittableRandom random = new SplittableRandom(1);

        while (faults.isEmpty() && loud.tick() < 10_000) {
            for (int i = 0; i < 1000; i++) {
                actor.set(noise.at(i), random.nextLong());
            }
            loud.step();
        }

        assertThat(recorder.failure())
                .hasValueSatisfying(cause -> assertThat(cause).hasMessageContaining("64 MiB behind"));
        assertThat(faults).hasSize(1);
    }
}

package dev.precast.operations;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.precast.net.server.CharacterStore.Holder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What a store promises to the servers that share it. */
class LeasesTest extends StoreSuite {
    private Holder holder() throws IOException {
        Holder holder = store.newHolder();
        assertThat(holder.renew()).isFalse();
        opened.push(holder::close);
        return holder;
    }

    private static byte[] bytes(String text) {
        return text.getBytes(UTF_8);
    }

    @Test
    void aHeldCharacterIsAskedForAndPassesOnWithItsLastWrite() throws IOException {
        Holder first = holder();
        Holder second = holder();
        long fence = first.acquire("ann", "").orElseThrow();
        assertThat(store.read("ann")).isNull();
        assertThat(first.write("ann", fence, bytes("one"))).isTrue();

        assertThat(second.acquire("ann", "ab12")).isEmpty();
        assertThat(first.renew()).isTrue();
        assertThat(first.requests()).isEqualTo(Map.of("ann", "ab12"));
        second.release("ann");
        assertThat(second.acquire("ann", "")).isEmpty();
        assertThat(second.acquire("ann", "cd34")).isEmpty();
        assertThat(first.requests()).as("a login comes first").isEqualTo(Map.of("ann", ""));

        first.release("ann");
        assertThat(second.acquire("ann", "")).isPresent();
        assertThat(store.read("ann")).isEqualTo(bytes("one"));
        assertThat(first.requests()).isEmpty();
        assertThat(second.requests()).isEmpty();
    }

    @Test
    void aHolderWhoseCharacterWasTakenCanNeitherWriteNorReleaseIt() throws IOException {
        Holder first = holder();
        long oldFence = first.acquire("ann", "").orElseThrow();
        backend.endLeases();
        Holder second = holder();
        assertThat(second.write("ann", second.acquire("ann", "").orElseThrow(), bytes("new")))
                .isTrue();

        assertThat(first.renew()).isFalse();
        assertThat(first.write("ann", oldFence, bytes("old"))).isFalse();
        first.release("ann");
        assertThat(first.acquire("ann", "")).isEmpty();

        second.release("ann");
        assertThat(first.acquire("ann", "").orElseThrow()).isGreaterThan(oldFence);
        assertThat(first.write("ann", oldFence, bytes("old")))
                .as("even once it has it back")
                .isFalse();
        assertThat(store.read("ann")).isEqualTo(bytes("new"));
    }

    @Test
    void aLateWriteStillCountsIfNobodyHasTakenTheCharacter() throws IOException {
        Holder holder = holder();
        long fence = holder.acquire("ann", "").orElseThrow();
        backend.endLeases();

        assertThat(holder.write("ann", fence, bytes("late"))).isTrue();
    }

    @Test
    void closingEndsALeaseAtOnce() throws IOException {
        Holder first = holder();
        first.acquire("ann", "");
        first.close();

        assertThat(holder().acquire("ann", "")).isPresent();
    }

    @Test
    void holdersThatRaceNeverLoseAnIncrement() throws Exception {
        List<Callable<Void>> racers = new ArrayList<>();
        for (int i = 0; i < 4; i++) {
            Holder holder = holder();
            racers.add(() -> increment(holder, 15));
        }
        ExecutorService threads = Executors.newCachedThreadPool();
        opened.push(threads::shutdownNow);
        for (Future<Void> racer : threads.invokeAll(racers)) {
            racer.get();
        }

        assertThat(store.read("ann")).hasSize(60);
    }

    private Void increment(Holder holder, int times) throws IOException, InterruptedException {
        for (int done = 0; done < times; ) {
            OptionalLong fence = holder.acquire("ann", "");
            if (fence.isEmpty()) {
                Thread.sleep(1);
            } else {
                byte[] last = store.read("ann");
                assertThat(holder.write("ann", fence.getAsLong(), new byte[last == null ? 1 : last.length + 1]))
                        .isTrue();
                holder.release("ann");
                done++;
            }
        }
        return null;
    }

    @Test
    void aStoreThatHasVanishedFailsAndDoesNotSeemEmpty() throws IOException {
        Holder holder = holder();
        if (backend instanceof Backend.Postgres postgres) {
            postgres.run("DROP TABLE precast_characters");
        } else {
            Files.move(Path.of(backend.address()), scratch.resolve("elsewhere"));
        }

        assertThatThrownBy(() -> holder.acquire("ann", "")).isInstanceOf(IOException.class);
        assertThatThrownBy(() -> store.read("ann")).isInstanceOf(IOException.class);
        // A server's renewal is both calls.
        assertThatThrownBy(() -> {
                    holder.renew();
                    holder.requests();
                })
                .isInstanceOf(IOException.class);
    }

    @Test
    @Tag("slow")
    void aWriteThatTimedOutDoesNotLandOnALaterOne() throws Exception {
        assumeTrue(kind == Backend.Kind.POSTGRES, "only a database goes on with a call that was given up");
        Backend.Postgres postgres = (Backend.Postgres) backend;
        Holder holder = backend.open(ofSeconds(15)).newHolder();
        holder.renew();
        long fence = holder.acquire("ann", "").orElseThrow();
        postgres.beforeEachWrite("PERFORM pg_sleep(8);");
        assertThatThrownBy(() -> holder.write("ann", fence, bytes("old"))).isInstanceOf(IOException.class);
        postgres.beforeEachWrite(null);

        assertThat(holder.write("ann", fence, bytes("new"))).isTrue();
        // It waits for the statement that is still asleep.
        postgres.run("BEGIN; LOCK TABLE precast_characters; COMMIT");
        assertThat(store.read("ann")).isEqualTo(bytes("new"));
    }

    @Test
    void aBadPlaceOrLeaseIsRefusedByName() throws IOException {
        Path file = Files.writeString(scratch.resolve("a-file"), "");

        assertThatThrownBy(() -> CharacterStores.inFolder(file))
                .hasMessageContaining("cannot keep characters in the folder " + file);
        assertThatThrownBy(() -> backend.open(ofMillis(999))).hasMessageContaining("from 1 s to 10 minutes");
    }
}

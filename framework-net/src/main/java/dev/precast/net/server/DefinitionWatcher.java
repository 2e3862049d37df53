package dev.precast.net.server;

import static java.util.Objects.requireNonNull;

import dev.precast.internal.authority.Simulation;
import dev.precast.rules.Rules;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.SortedMap;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Retunes a server when its files are saved. It compares their bytes, so it does not matter how an editor saves them, or whether
 * the file system reports changes.
 */
final class DefinitionWatcher implements Runnable {
    private static final Duration PAUSE = Duration.ofMillis(40);

    /** A little more than a definition file may hold. */
    private static final int MOST_BYTES = (8 << 20) + 1;

    private final GameServer server;
    private final List<Path> files;
    private final Supplier<Rules> reader;
    private final Consumer<String> messages;
    private List<ByteBuffer> seen = List.of();
    private List<ByteBuffer> handled = List.of();

    DefinitionWatcher(GameServer server, List<Path> files, Supplier<Rules> reader, Consumer<String> messages) {
        this.server = server;
        this.files = files;
        this.reader = reader;
        this.messages = messages;
    }

    @Override
    public void run() {
        try {
            while (!server.isClosed()) {
                look();
                Thread.sleep(PAUSE.toMillis());
            }
        } catch (InterruptedException serverClosed) {
            // There is nothing left to retune.
        }
    }

    /**
     * Acts only when two checks in a row find the same bytes, so that a half-written file is seldom reported as a
     * mistake.
     */
    void look() {
        List<ByteBuffer> before = seen;
        seen = files.stream().map(DefinitionWatcher::contents).toList();
        if (!seen.equals(before) || seen.equals(handled)) {
            return;
        }
        Runnable next;
        try {
            Rules tuned = requireNonNull(reader.get(), "the reader returned null");
            next = () -> retune(tuned);
        } catch (Throwable mistake) {
            next = () -> refuse(mistake);
        }
        try {
            server.submit(next);
            handled = seen;
        } catch (RejectedExecutionException fullOrClosed) {
            // The next check tries again, unless the server has closed.
        }
    }

    private static ByteBuffer contents(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return ByteBuffer.wrap(in.readNBytes(MOST_BYTES));
        } catch (IOException leftForTheReaderToReport) {
            return ByteBuffer.allocate(0);
        }
    }

    private void retune(Rules tuned) {
        tuned.warnings().forEach(warning -> messages.accept("Warning: " + warning));
        SortedMap<Long, Rules> tunings = Simulation.of(server.world()).retunes();
        if (requireNonNull(tunings.get(tunings.lastKey())).isSameAs(tuned)) {
            messages.accept("The numbers are up to date.");
            return;
        }
        long tick;
        try {
            tick = server.retune(tuned);
        } catch (Throwable mistake) {
            refuse(mistake);
            return;
        }
        messages.accept("Retuned from tick " + tick + ".");
    }

    private void refuse(Throwable mistake) {
        messages.accept("Not retuned: " + (mistake.getMessage() == null ? mistake : mistake.getMessage()));
    }
}

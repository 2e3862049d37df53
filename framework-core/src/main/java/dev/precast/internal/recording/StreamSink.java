package dev.precast.internal.recording;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Compresses parts and writes them to a stream, one at a time, on an executor. */
public final class StreamSink {
    private static final int MOST_WAITING_BYTES = 64 << 20;

    private interface Write {
        void run() throws IOException;
    }

    private final OutputStream out;
    private final Executor executor;
    private final AtomicLong waitingBytes = new AtomicLong();
    private final Queue<Write> writes = new ConcurrentLinkedQueue<>();
    private final AtomicInteger unwritten = new AtomicInteger();
    private final CompletableFuture<Void> finished = new CompletableFuture<>();
    private volatile @Nullable Throwable failure;
    private volatile boolean isBroken;

    public StreamSink(OutputStream out, Executor executor, byte[] schema) {
        this.out = out;
        this.executor = executor;
        submit(() -> {
            out.write(Chunks.opening());
            write(Chunks.SCHEMA, schema);
        });
    }

    public void add(long firstTick, byte[] part) {
        if (failure == null && waitingBytes.addAndGet(part.length) > MOST_WAITING_BYTES) {
            failure = new IOException("the disk has fallen 64 MiB behind");
        } else if (failure == null) {
            submit(() -> {
                write(Chunks.PART, part);
                waitingBytes.addAndGet(-part.length);
            });
        }
    }

    private void write(byte kind, byte[] bytes) throws IOException {
        if (!isBroken) {
            out.write(Chunks.pack(kind, bytes));
            out.flush();
        }
    }

    /** Why it has stopped accepting parts; null while it accepts them. Safe from any thread. */
    public @Nullable Throwable failure() {
        return failure;
    }

    /** A recording is whole if it has come to its proper end. */
    public CompletableFuture<Void> finish(boolean isWhole) {
        if (isWhole && failure == null) {
            submit(() -> write(Chunks.END, new byte[0]));
        }
        submit(out::close);
        submit(() -> finished.complete(null));
        return finished;
    }

    private void submit(Write write) {
        writes.add(write);
        if (unwritten.getAndIncrement() == 0) {
            try {
                executor.execute(this::drain);
            } catch (Throwable refused) {
                // With nothing left to write, draining only closes the stream.
                fail(refused);
                drain();
            }
        }
    }

    private void drain() {
        do {
            try {
                requireNonNull(writes.poll()).run();
            } catch (Throwable e) {
                fail(e);
            }
        } while (unwritten.decrementAndGet() > 0);
    }

    private void fail(Throwable cause) {
        isBroken = true;
        failure = failure == null ? cause : failure;
    }
}

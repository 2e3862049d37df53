package dev.precast.net.server;

import dev.precast.net.internal.support.QuietLog;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** Processes a list on the caller's thread and an executor's threads. It never waits for a task that has not begun. */
final class SharedWork<T> implements Runnable {
    /** Fewer than this many items are not worth waking a thread for. */
    private static final int ITEMS_PER_HELPER = 8;

    private final List<T> items;
    private final Consumer<T> work;
    private final AtomicInteger next = new AtomicInteger();
    private final AtomicInteger left;
    private final CompletableFuture<Boolean> done = new CompletableFuture<>();

    private SharedWork(List<T> items, Consumer<T> work) {
        this.items = List.copyOf(items);
        this.work = work;
        left = new AtomicInteger(items.size());
    }

    /** @param work must not throw */
    static <T> void run(List<T> items, Consumer<T> work, Executor executor, QuietLog faults) {
        if (items.isEmpty()) {
            return;
        }
        SharedWork<T> shared = new SharedWork<>(items, work);
        int helpers = Math.min(
                items.size() / ITEMS_PER_HELPER,
                Math.max(1, Runtime.getRuntime().availableProcessors() - 1));
        try {
            for (int i = 0; i < helpers; i++) {
                executor.execute(shared);
            }
        } catch (Throwable e) {
            faults.error(
                    "The executor refused a task, so the server encodes alone. Keep it running, with room in its queue",
                    e);
        }
        shared.run();
        shared.done.join();
    }

    @Override
    public void run() {
        for (int i = next.getAndIncrement(); i < items.size(); i = next.getAndIncrement()) {
            work.accept(items.get(i));
            if (left.decrementAndGet() == 0) {
                done.complete(true);
            }
        }
    }
}

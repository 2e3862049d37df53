package dev.precast.net.internal.support;

import java.util.ArrayDeque;
import java.util.concurrent.RejectedExecutionException;

/** Work that other threads hand to the one that updates. */
public final class TaskQueue {
    private final ArrayDeque<Runnable> tasks = new ArrayDeque<>();
    private boolean closed;

    public synchronized void add(Runnable task) {
        if (closed) {
            throw new RejectedExecutionException("The server has shut down.");
        }
        if (tasks.size() == NetLimits.TASKS) {
            throw new RejectedExecutionException(NetLimits.TASKS + " tasks are waiting. Is update being called?");
        }
        tasks.add(task);
    }

    /** Runs the tasks that are waiting now. A task that one of them adds waits for the next call. */
    public void runAll(QuietLog faults) {
        for (int left = size(); left > 0; left--) {
            try {
                take().run();
            } catch (Throwable e) {
                faults.error("A submitted task failed", e);
            }
        }
    }

    /** Runs what was accepted, and accepts no more. */
    public void close(QuietLog faults) {
        synchronized (this) {
            closed = true;
        }
        runAll(faults);
    }

    private synchronized int size() {
        return tasks.size();
    }

    private synchronized Runnable take() {
        return tasks.remove();
    }
}

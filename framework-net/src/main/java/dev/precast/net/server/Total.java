package dev.precast.net.server;

import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** A count that any thread may read, and that also counts towards the server's if it is a player's. */
final class Total {
    private final AtomicLong value = new AtomicLong();
    private final @Nullable Total whole;

    Total(@Nullable Total whole) {
        this.whole = whole;
    }

    void add(long amount) {
        if (amount != 0) {
            value.addAndGet(amount);
            if (whole != null) {
                whole.add(amount);
            }
        }
    }

    long get() {
        return value.get();
    }
}

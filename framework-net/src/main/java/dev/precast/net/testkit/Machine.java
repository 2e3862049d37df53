package dev.precast.net.testkit;

import dev.precast.net.internal.support.Checks;
import java.time.Duration;
import java.util.function.DoubleConsumer;

/** The simulated computer under a server or a client: it decides when that is updated, and with how much time. */
public final class Machine {
    private final DoubleConsumer update;
    private double clockRate = 1;
    private double frozenSeconds;
    private double unreportedSeconds;

    Machine(DoubleConsumer update) {
        this.update = update;
    }

    /** Skips its updates for this long, as a long pause would. The next update is then given all of that time. */
    public void freeze(Duration time) {
        frozenSeconds = Checks.seconds("A freeze", time, 0, 3600);
    }

    /** Scales the time that its updates are given, from 0.1 to 10: 1.001 is a drifting clock, 0.5 an overloaded host. */
    public void setClockRate(double rate) {
        if (!(rate >= 0.1 && rate <= 10)) {
            throw new IllegalArgumentException("The clock rate must be from 0.1 to 10, but was " + rate + ".");
        }
        clockRate = rate;
    }

    boolean hasClockError() {
        return clockRate != 1;
    }

    void heal() {
        clockRate = 1;
        frozenSeconds = 0;
    }

    void frame(double seconds) {
        unreportedSeconds += seconds * clockRate;
        frozenSeconds = Math.max(0, frozenSeconds - seconds);
        if (frozenSeconds == 0) {
            double elapsed = unreportedSeconds;
            unreportedSeconds = 0;
            update.accept(elapsed);
        }
    }
}

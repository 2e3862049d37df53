package dev.precast.examples.tools.bench;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** One tick of a {@link Crowd}. */
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init") // JMH calls the set-up.
public class TickBenchmark {
    @Param("10000")
    int actors;

    @Param("5")
    int effects;

    private Crowd crowd;
    private long ticks;

    /** Spawns the actors. */
    @Setup
    public void spawn() {
        crowd = new Crowd(actors, effects);
        // Collect now, because on a long-running server the collector has already moved the actors together.
        System.gc();
    }

    /** Simulates and presents one tick. */
    @Benchmark
    public void tick() {
        crowd.tick();
        ticks++;
    }

    /** Checks every attribute of every actor. */
    @TearDown
    public void verify() {
        crowd.verify(ticks);
    }
}

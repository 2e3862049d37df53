package dev.precast.examples.tools.bench;

import java.util.Arrays;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * A baseline for the tick: one plain pass that copies each actor's bytes from one array to another, and does nothing
 * else.
 */
@State(Scope.Thread)
public class CopyBenchmark {
    @Param("10000")
    int actors;

    @Param("1000")
    int bytes;

    private byte[][] states = {};
    private byte[][] copies = {};

    /** Fills the arrays. */
    @Setup
    public void fill() {
        states = new byte[actors][bytes];
        copies = new byte[actors][bytes];
        for (byte[] state : states) {
            Arrays.fill(state, (byte) 1);
        }
    }

    /** Copies every actor once. */
    @Benchmark
    public void copy() {
        for (int i = 0; i < actors; i++) {
            System.arraycopy(states[i], 0, copies[i], 0, bytes);
        }
    }

    /** The copies must equal the states. */
    @TearDown
    public void verify() {
        Work.require(Arrays.deepEquals(states, copies), "a copy differs");
    }
}

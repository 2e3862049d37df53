package dev.precast.examples.tools.bench;

import java.util.ArrayList;
import java.util.List;

/**
 * What a {@link Load} cost. A busy machine can starve the clients, so a load that fell short is marked as rough and
 * does not fail.
 *
 * @param players how many were asked for
 * @param game the usage while the game ran
 * @param bare the usage while only the transport ran
 * @param shortfalls how the match differed from the one that was asked for
 */
record LoadCost(int players, Usage game, Usage bare, List<String> shortfalls) {
    /** 60 up and 30 down. */
    private static final int DATAGRAMS_PER_PLAYER_SECOND = 90;

    private static final double FULL_PACE = 0.97;

    /** Totals over some turns. The CPU time is that of the game's thread and the network's. */
    record Usage(long frames, long nanos, long cpuNanos, long datagrams) {
        static final Usage NONE = new Usage(0, 0, 0, 0);

        /** Adds what was used between two readings. */
        Usage plus(Usage start, Usage end) {
            return new Usage(
                    frames + end.frames - start.frames,
                    nanos + end.nanos - start.nanos,
                    cpuNanos + end.cpuNanos - start.cpuNanos,
                    datagrams + end.datagrams - start.datagrams);
        }

        private double cpuPerDatagram() {
            return datagrams == 0 ? Double.NaN : cpuNanos / (double) datagrams;
        }
    }

    double cores() {
        return game.cpuNanos / (double) game.nanos;
    }

    /** The share of a core that the bare transport used. */
    double bareCores() {
        return bare.cpuNanos / (double) bare.nanos;
    }

    /** The game's CPU time over the bare transport's, for the same number of datagrams. NaN if either moved none. */
    double overTransport() {
        return game.cpuPerDatagram() / bare.cpuPerDatagram();
    }

    /**
     * The ticks or datagrams that really happened, whichever fell further short, as a share of what 60 Hz calls for.
     */
    double pace() {
        double seconds = game.nanos / 1e9;
        return Math.min(
                game.frames * Fight.TICK_SECONDS / seconds,
                game.datagrams / (seconds * players * DATAGRAMS_PER_PLAYER_SECOND));
    }

    List<String> doubts() {
        List<String> doubts = new ArrayList<>(shortfalls);
        if (pace() < FULL_PACE) {
            doubts.add("the load fell behind 60 Hz");
        }
        if (bare.datagrams * 2 <= game.datagrams) {
            doubts.add("the bare transport moved too few datagrams");
        }
        return doubts;
    }

    boolean isHeld() {
        return cores() <= 1 && doubts().isEmpty();
    }
}

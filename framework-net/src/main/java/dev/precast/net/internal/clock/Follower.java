package dev.precast.net.internal.clock;

/**
 * A clock that follows a target without ever going back. It leaves a small error alone, runs up to a tenth faster or
 * slower to close a larger one, jumps when far behind and pauses when far ahead.
 */
final class Follower {
    private static final double JUMP_SECONDS = 0.15;
    private static final double PAUSE_SECONDS = 0.25;
    private static final double TOLERATED_BEHIND = 0.4;
    private static final double TOLERATED_AHEAD = 0.75;
    private static final double MIN_SLEW = 0.01;
    private static final double MAX_SLEW = 0.1;
    private static final double SLEW_PER_TICK_OF_ERROR = 0.04;

    private final double jumpTicks;
    private final double pauseTicks;
    private double time = Double.NaN;
    private boolean slewing;
    private boolean paused;
    private long jumps;

    Follower(int tickRate) {
        jumpTicks = Math.max(2, JUMP_SECONDS * tickRate);
        pauseTicks = PAUSE_SECONDS * tickRate;
    }

    double time() {
        return time;
    }

    long jumps() {
        return jumps;
    }

    /**
     * Moves on by a frame.
     *
     * @param elapsed the frame's length on the server's clock
     * @param limit the time at which to wait while the server is silent, since it may have stopped too; it never
     *     decreases
     */
    void advance(double elapsed, double target, double limit) {
        follow(elapsed, Math.min(target, limit + elapsed));
        time = Math.min(time, limit);
    }

    private void follow(double elapsed, double target) {
        double error = target - (time + elapsed);
        if (Double.isNaN(time)) {
            time = target;
        } else if (error > jumpTicks) {
            time = target;
            paused = false;
            jumps++;
        } else if (paused || error < -pauseTicks) {
            paused = target <= time;
            time = Math.max(time, Math.min(target, time + elapsed));
        } else {
            time += elapsed + correction(error, elapsed);
        }
    }

    private double correction(double error, double elapsed) {
        if (!slewing && error <= TOLERATED_BEHIND && error >= -TOLERATED_AHEAD) {
            return 0;
        }
        double most = elapsed * Math.max(MIN_SLEW, Math.min(MAX_SLEW, Math.abs(error) * SLEW_PER_TICK_OF_ERROR));
        slewing = Math.abs(error) > most;
        return slewing ? Math.copySign(most, error) : error;
    }
}

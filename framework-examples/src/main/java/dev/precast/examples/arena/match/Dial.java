package dev.precast.examples.arena.match;

import static java.time.Duration.ofMillis;

import dev.precast.net.simulated.LinkConditions;

/** One of the link's conditions that the player can turn. */
public enum Dial {
    ROUND_TRIP("Round trip", " ms", 700, 25),
    JITTER("Jitter", " ms", 100, 5),
    LOSS("Loss", "%", 50, 1);

    private final String label;
    private final String unit;
    private final int most;
    private final int step;

    Dial(String label, String unit, int most, int step) {
        this.label = label;
        this.unit = unit;
        this.most = most;
        this.step = step;
    }

    public String label() {
        return label;
    }

    /** The greatest setting; the least is zero. */
    public int most() {
        return most;
    }

    /** What one key press changes it by. */
    public int step() {
        return step;
    }

    /** A setting with its unit. */
    public String format(int value) {
        return value + unit;
    }

    /** Its setting in these conditions. */
    public int of(LinkConditions link) {
        return (int)
                switch (this) {
                    case ROUND_TRIP -> link.roundTrip().toMillis();
                    case JITTER -> link.jitter().toMillis();
                    case LOSS -> Math.round(link.lossPercent());
                };
    }

    /** The conditions with this dial turned to a value, or as near as it goes. */
    public LinkConditions turn(LinkConditions link, int value) {
        int setting = Math.max(0, Math.min(most, value));
        return switch (this) {
            case ROUND_TRIP -> link.withRoundTrip(ofMillis(setting));
            case JITTER -> link.withJitter(ofMillis(setting));
            case LOSS -> link.withLoss(setting, 1);
        };
    }
}

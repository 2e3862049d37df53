package dev.precast.examples.arena.match;

/** A setting that the player can adjust: one of the link's conditions, or the input delay. */
public enum Dial {
    ROUND_TRIP("Round trip", " ms", 700, 25),
    JITTER("Jitter", " ms", 100, 5),
    LOSS("Loss", "%", 50, 1),
    INPUT_DELAY("Input delay", "", 15, 1);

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

    /** How much one key press changes the setting. */
    public int step() {
        return step;
    }

    /** A setting with its unit. */
    public String format(int value) {
        return this == INPUT_DELAY ? Words.ticks(value) : value + unit;
    }
}

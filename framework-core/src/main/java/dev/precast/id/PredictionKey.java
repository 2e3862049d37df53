package dev.precast.id;

/**
 * Names one command of one controller, from the input to the server's answer. A key undoes nothing: replay does that.
 *
 * @param value counts up from 1; zero for {@link #NONE}
 */
public record PredictionKey(long value) {
    /** The key of whatever no press caused. */
    public static final PredictionKey NONE = new PredictionKey(0);

    @Override
    public String toString() {
        return value == 0 ? "no key" : "key " + value;
    }
}

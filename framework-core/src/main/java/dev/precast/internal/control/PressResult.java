package dev.precast.internal.control;

import dev.precast.ability.Press;
import dev.precast.ability.Refusal;
import dev.precast.id.PredictionKey;

/** The immediate result of a press. */
record PressResult(PredictionKey key, boolean isBuffered, Refusal refusal) implements Press {
    @Override
    public boolean isSent() {
        return key.value() != 0;
    }

    @Override
    public String toString() {
        return isSent() ? "sent with " + key : (isBuffered ? "buffered: " : "refused: ") + refusal;
    }
}

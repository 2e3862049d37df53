package dev.precast.examples.arena.match;

import dev.precast.prediction.Misprediction;
import dev.precast.prediction.Outcome;
import dev.precast.prediction.PredictionListener;
import org.jspecify.annotations.Nullable;

/** Counts the server's answers, and keeps the last misprediction. */
public final class Ledger implements PredictionListener {
    private int accepted;
    private int rejected;
    private @Nullable Misprediction lastMisprediction;

    Ledger() {}

    public int accepted() {
        return accepted;
    }

    public int rejected() {
        return rejected;
    }

    /** Null until there is one. */
    public @Nullable Misprediction lastMisprediction() {
        return lastMisprediction;
    }

    @Override
    public void onOutcome(Outcome outcome) {
        if (outcome.isAccepted()) {
            accepted++;
        } else {
            rejected++;
        }
    }

    @Override
    public void onMisprediction(Misprediction misprediction) {
        lastMisprediction = misprediction;
    }
}

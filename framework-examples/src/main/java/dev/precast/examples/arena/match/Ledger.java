package dev.precast.examples.arena.match;

import dev.precast.id.ActorId;
import dev.precast.prediction.Misprediction;
import dev.precast.prediction.Outcome;
import dev.precast.prediction.PredictionListener;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Counts the server's answers and the corrections, and keeps the last misprediction of the player's own fighter. */
public final class Ledger implements PredictionListener {
    private final Map<Misprediction.Cause, Integer> corrections = new EnumMap<>(Misprediction.Cause.class);
    private ActorId fighter = ActorId.NONE;
    private int accepted;
    private int rejected;
    private @Nullable Misprediction lastMisprediction;

    Ledger() {}

    /** Resets the corrections when the player gets a new fighter, as after a switch of the model. */
    void follow(ActorId current) {
        if (!current.equals(fighter)) {
            fighter = current;
            corrections.clear();
            lastMisprediction = null;
        }
    }

    /** The corrections with this cause, over all the actors that the client predicts. */
    public int corrections(Misprediction.Cause cause) {
        return corrections.getOrDefault(cause, 0);
    }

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
        corrections.merge(misprediction.cause(), 1, Integer::sum);
        if (misprediction.actor().equals(fighter)) {
            lastMisprediction = misprediction;
        }
    }
}

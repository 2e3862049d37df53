package dev.precast.prediction;

import dev.precast.ability.Ability;
import dev.precast.ability.Reasons;
import dev.precast.ability.Refusal;
import dev.precast.id.ActorId;
import dev.precast.id.PredictionKey;

/** The server's one answer to a press. Immutable. */
public final class Outcome {
    private final ActorId actor;
    private final PredictionKey key;
    private final Ability ability;
    private final Refusal refusal;

    /** Made by Precast; public so that a game can test its listeners. */
    public Outcome(ActorId actor, PredictionKey key, Ability ability, Refusal refusal) {
        this.actor = actor;
        this.key = key;
        this.ability = ability;
        this.refusal = refusal;
    }

    /** The actor that the press was for. On the server, {@link ActorId#NONE} if its player no longer controls that. */
    public ActorId actor() {
        return actor;
    }

    /** The key that the press was given. */
    public PredictionKey key() {
        return key;
    }

    /** What was pressed. */
    public Ability ability() {
        return ability;
    }

    /** Whether the server ran it. */
    public boolean isAccepted() {
        return refusal.isEmpty();
    }

    /** Why it was rejected. With {@link Reasons#NO_CONNECTION} the answer never came, and the press may have run. */
    public Refusal refusal() {
        return refusal;
    }

    @Override
    public String toString() {
        return key + " (" + ability.name() + ") " + (isAccepted() ? "accepted" : "rejected: " + refusal);
    }
}

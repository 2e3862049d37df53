package dev.precast.prediction;

import dev.precast.id.ActorId;
import dev.precast.id.PredictionKey;
import java.util.List;

/** How a simulated state differed from the true one at the same tick. Immutable. */
public final class Misprediction {
    /**
     * One value that differed.
     *
     * @param name what it is, such as {@code attribute 'stamina'}
     * @param predicted the exact value as predicted or replayed, or {@code absent} for a tag, an effect or an activation that was not there
     * @param actual the value as the server had it
     */
    public record Difference(String name, String predicted, String actual) {
        @Override
        public String toString() {
            return name + ": predicted " + predicted + ", server " + actual;
        }
    }

    /** Why a prediction was wrong. If several causes are possible, it is one of them. */
    public enum Cause {
        /** The client predicted with other input than the server ran: a rival's came late, or the player's own did. */
        LATE_INPUT,
        /** The server did something that clients cannot predict, such as an authority hook or a refusal by {@code canActivate}. */
        SERVER_ACTION,
        /** An actor that this client does not predict made a hit or is the source of an effect, or a step may have seen one. */
        UNPREDICTED_ACTOR,
        /** None of those. The game's predicted code is not deterministic, or keeps state outside its variables. */
        UNEXPLAINED
    }

    private final ActorId actor;
    private final Cause cause;
    private final long tick;
    private final PredictionKey key;
    private final List<Difference> differences;

    /** Made by Precast; public so that a game can test its listeners. */
    public Misprediction(ActorId actor, long tick, PredictionKey key, List<Difference> differences, Cause cause) {
        this.cause = cause;
        this.actor = actor;
        this.tick = tick;
        this.key = key;
        this.differences = List.copyOf(differences);
    }

    /** Whose state it was. */
    public ActorId actor() {
        return actor;
    }

    /** The tick whose states were compared. */
    public long tick() {
        return tick;
    }

    /** The first command that was due since the states last agreed, or {@link PredictionKey#NONE}. */
    public PredictionKey key() {
        return key;
    }

    /** Why they differed. Only {@link Cause#UNEXPLAINED} is a bug in the game. */
    public Cause cause() {
        return cause;
    }

    /** Each value that differed: attributes and variables first, then tags, abilities and effects. */
    public List<Difference> differences() {
        return differences;
    }

    /**
     * The correction as one sentence of at most 200 characters, with its most telling difference, rounded numbers and the cause: "Attribute
     * 'mana' was 100, not the predicted 70, because input came late." The wording may change between releases.
     */
    public String summary() {
        return CorrectionSentence.of(differences, cause);
    }

    @Override
    public String toString() {
        return actor + ", tick " + tick + (key.equals(PredictionKey.NONE) ? "" : ", " + key) + ": " + summary();
    }
}

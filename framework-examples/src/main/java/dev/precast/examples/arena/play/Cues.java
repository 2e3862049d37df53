package dev.precast.examples.arena.play;

import dev.precast.cue.Cue;
import dev.precast.variable.FloatVariable;
import dev.precast.variable.Scope;
import dev.precast.variable.Variable;

/** The arena's cues. */
public final class Cues {
    /** Predicted: a dash began. */
    public static final Cue DASHED = Cue.named("Arena.Dashed");
    /** Predicted: a lunge began. */
    public static final Cue LUNGED = Cue.named("Arena.Lunged");
    /** Predicted: a parry turned a blow away. */
    public static final Cue PARRIED = Cue.named("Arena.Parried");
    /** Predicted: a fireball burst, at the payload's place. */
    public static final Cue EXPLODED = Cue.named("Arena.Exploded");
    /** Predicted: a dart burst, at the payload's place. */
    public static final Cue POPPED = Cue.named("Arena.Popped");
    /** Predicted: a heal pulsed, by {@link #AMOUNT}. */
    public static final Cue HEALED = Cue.named("Arena.Healed");
    /** The actor lost {@link #AMOUNT} health. */
    public static final Cue HURT = Cue.named("Arena.Hurt");
    /** The actor's shield took {@link #AMOUNT}. */
    public static final Cue ABSORBED = Cue.named("Arena.Absorbed");
    /** Predicted: the actor cast a stun at the payload's target. */
    public static final Cue ZAPPED = Cue.named("Arena.Zapped");
    /** The actor was killed by the payload's target. */
    public static final Cue KILLED = Cue.named("Arena.Killed");
    /** Lasting, while the actor burns. */
    public static final Cue BURNING = Cue.named("Arena.Burning");

    public static final FloatVariable AMOUNT =
            Variable.ofFloat("arena.amount").scope(Scope.ACTIVATION).build();

    private Cues() {}
}

package dev.precast.examples.arena.play;

import dev.precast.ability.Reasons;
import dev.precast.tag.Tag;

/** States, and the arena's own reasons for refusing a press. */
public final class Tags {
    public static final Tag STUNNED = Tag.of("Arena.Stunned");
    /** Knocked back. It is under {@link #STUNNED}, so it stops whatever a stun stops. */
    public static final Tag UNSTOPPABLE = Tag.of("Arena.Unstoppable");

    public static final Tag PROTECTED = Tag.of("Arena.Protected");
    public static final Tag DEAD = Tag.of("Arena.Dead");
    public static final Tag SPRINTING = Tag.of("Arena.Sprinting");
    public static final Tag DASHING = Tag.of("Arena.Dashing");
    public static final Tag PARRYING = Tag.of("Arena.Parrying");

    public static final Tag NO_TARGET = Reasons.NO_TARGET;
    public static final Tag OUT_OF_RANGE = Tag.of("Arena.Refused.OutOfRange");
    public static final Tag BEHIND_WALL = Tag.of("Arena.Refused.BehindWall");
    public static final Tag IMMUNE = Tag.of("Arena.Refused.Immune");
    public static final Tag UNHURT = Tag.of("Arena.Refused.Unhurt");

    private Tags() {}
}

package dev.precast.ability;

import dev.precast.id.Definition;
import dev.precast.tag.Tag;
import java.util.List;

/** The tags with which Precast explains a refusal or an interrupt. A game adds its own with {@link Tag#of}. */
public final class Reasons {
    /** One of its cooldowns is running. */
    public static final Tag COOLDOWN = Tag.of("Ability.ActivateFail.Cooldown");
    /** A cost, or a pulse's upkeep, cannot be paid. A refusal also holds {@link #shortOf} each pool that is short. */
    public static final Tag COST = Tag.of("Ability.ActivateFail.Cost");
    /** No charge is left. */
    public static final Tag OUT_OF_CHARGES = Tag.of("Ability.ActivateFail.Charge.OutOfCharges");
    /** The ability is running already, another running ability is in its way, or its next pulse is not yet due. */
    public static final Tag BUSY = Tag.of("Ability.ActivateFail.Busy");
    /** The actor has a blocking tag. The refusal holds that tag too. */
    public static final Tag BLOCKED = Tag.of("Ability.ActivateFail.Blocked");
    /** The actor lacks a required tag. The refusal holds that tag too. */
    public static final Tag MISSING_TAG = Tag.of("Ability.ActivateFail.MissingTag");
    /** The actor does not have the ability. */
    public static final Tag NOT_GRANTED = Tag.of("Ability.ActivateFail.NotGranted");
    /** The ability's settings do not let a player do this. */
    public static final Tag NOT_ALLOWED = Tag.of("Ability.ActivateFail.NotAllowed");
    /** The command was meant for an activation that is over. */
    public static final Tag NOT_ACTIVE = Tag.of("Ability.ActivateFail.NotActive");
    /** The press reached the server more than 250 ms after its tick. */
    public static final Tag TOO_LATE = Tag.of("Ability.ActivateFail.TooLate");
    /** The controller has too many commands in this tick, or unanswered. */
    public static final Tag TOO_MANY = Tag.of("Ability.ActivateFail.TooMany");
    /** The controller has no actor, or no longer the one that the press was for, or that actor has respawned since. */
    public static final Tag NO_ACTOR = Tag.of("Ability.ActivateFail.NoActor");
    /** The server has not been heard for too long, or the connection has closed. */
    public static final Tag NO_CONNECTION = Tag.of("Ability.ActivateFail.NoConnection");

    /** The server did not start what the client predicted. */
    public static final Tag REJECTED = Tag.of("Ability.Interrupt.Rejected");
    /** The player asked. */
    public static final Tag BY_PLAYER = Tag.of("Ability.Interrupt.ByPlayer");
    /** Another ability cancelled it, or the one that chained to it moved on or ended. */
    public static final Tag CANCELLED = Tag.of("Ability.Interrupt.Cancelled");
    /** The actor moved. */
    public static final Tag MOVED = Tag.of("Ability.Interrupt.Moved");
    /** The actor lost the ability. */
    public static final Tag REVOKED = Tag.of("Ability.Interrupt.Revoked");
    /** The ability was held, and its controller fell silent or left. */
    public static final Tag INPUT_LOST = Tag.of("Ability.Interrupt.InputLost");
    /** The actor despawned or respawned. */
    public static final Tag DESPAWNED = Tag.of("Ability.Interrupt.Despawned");
    /** This client lost sight of the activation before its end. Only cosmetic hooks see this. */
    public static final Tag OUT_OF_SIGHT = Tag.of("Ability.Interrupt.OutOfSight");
    /** A hook or a formula threw, or a limit was passed. */
    public static final Tag FAULT = Tag.of("Ability.Interrupt.Fault");

    /** All of the above. They are part of all rules. */
    public static final List<Tag> ALL = List.of(
            COOLDOWN,
            COST,
            OUT_OF_CHARGES,
            BUSY,
            BLOCKED,
            MISSING_TAG,
            NOT_GRANTED,
            NOT_ALLOWED,
            NOT_ACTIVE,
            TOO_LATE,
            TOO_MANY,
            NO_ACTOR,
            NO_CONNECTION,
            REJECTED,
            BY_PLAYER,
            CANCELLED,
            MOVED,
            REVOKED,
            INPUT_LOST,
            DESPAWNED,
            OUT_OF_SIGHT,
            FAULT);

    /**
     * An ability whose file asks for a {@code target} has no target, or one on the wrong side. Such an ability adds
     * this tag and the next three to the rules.
     */
    public static final Tag NO_TARGET = Tag.of("Ability.ActivateFail.Target.Missing");
    /** The target is too far away. */
    public static final Tag OUT_OF_RANGE = Tag.of("Ability.ActivateFail.Target.OutOfRange");
    /** A wall is in the way. */
    public static final Tag BEHIND_COVER = Tag.of("Ability.ActivateFail.Target.BehindCover");
    /** The target's tags do not match. */
    public static final Tag WRONG_TARGET = Tag.of("Ability.ActivateFail.Target.WrongTags");

    private Reasons() {}

    /** The tag under {@link #COST} with which a refusal names an attribute or a variable that cannot pay. */
    public static Tag shortOf(Definition pool) {
        return Tag.of(COST.name() + "." + pool.name());
    }
}

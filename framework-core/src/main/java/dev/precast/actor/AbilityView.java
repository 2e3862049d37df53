package dev.precast.actor;

/**
 * A live view of one ability on one actor, for a HUD. It may be kept for as long as its {@link ActorView}. Observers
 * see only running activations, and cooldowns under {@link Replication#FULL}. Not for games to implement.
 */
public interface AbilityView {
    /** The highest level of an ability or an effect spec. */
    int MAX_LEVEL = 1000;

    /** Whether the actor has it, by a grant or through a tag. */
    boolean isGranted();

    /** Its level, or zero if it is neither granted nor running. */
    int level();

    /** The running activation: a cast bar. It is running exactly while the ability is active. */
    Progress activation();

    /** Of the ability's running cooldowns, shared ones included, the one that ends last. */
    Progress cooldown();

    /** The charges left; zero for an ability without charges. */
    int charges();

    /** The charges when full; zero for an ability without charges. */
    int maxCharges();

    /** The time until charges next come back. */
    Progress refill();
}

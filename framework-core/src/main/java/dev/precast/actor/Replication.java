package dev.precast.actor;

/** Who receives an actor's list of effects. Public attributes, tags, casts and cues go to everyone in every mode. */
public enum Replication {
    /** The owner alone. */
    MIXED,
    /** Everyone, cooldowns included. */
    FULL,
    /** Nobody. A player cannot control such an actor, since it would hide their own cooldowns from them. */
    MINIMAL
}

package dev.precast.variable;

/** What a variable belongs to, and so how long its value lives. */
public enum Scope {
    /** One value per actor, such as a position. Public unless stated. */
    ACTOR,
    /** One value per actor that only its controller sets, such as a move direction. Owner-only unless stated. */
    INPUT,
    /** One value per activation of an ability that uses it, reset at each start. Public unless stated. */
    ACTIVATION,
    /** Like {@link #ACTIVATION}, but a press or release may bring the value, such as a direction of aim. */
    PAYLOAD,
    /** One value per applied effect, given through its spec: a set-by-caller amount, or what a shield has left. */
    EFFECT
}

package dev.precast.ability;

/** What a shape can react to while its ability is active. See {@link AbilityBuilder#on}. */
public enum Signal {
    /** The activation has just started; before the start hook. */
    STARTED,
    /** A tick after the one it started in; before its timers. */
    TICK,
    /** The time given to {@link Step#setTimer} has passed. */
    TIMER,
    /** The input was released. Handling this makes the ability <em>held</em>: silence from its client interrupts it. */
    RELEASED,
    /**
     * The ability was pressed again. Such a press carries its intent: if the activation is over when it reaches the
     * server, it is rejected and starts nothing.
     */
    PRESSED_AGAIN
}

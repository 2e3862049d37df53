package dev.precast.effect;

/** What happens to a periodic effect's rhythm when its inhibition ends. */
public enum Resume {
    /** It keeps the rhythm that it had; the executions in between are skipped. */
    KEEP_PERIOD,
    /** A whole period passes before the next execution. */
    RESET_PERIOD,
    /** It executes at once, and a whole period passes before the next. */
    EXECUTE_AND_RESET
}

package dev.precast.effect;

/** When one effect applies another. The follow-up inherits source, level, tags and set-by-caller values. */
public enum FollowUp {
    /** After each successful application. */
    ON_APPLICATION,
    /** When the last stack runs out of time. */
    ON_EXPIRY,
    /** When it is removed before that: dispelled, removed by code, or by its removal requirement. */
    ON_EARLY_REMOVAL,
    /** When it is applied to a full stack. */
    ON_OVERFLOW
}

package dev.precast.ability;

/** The four points in an activation at which hooks run. */
public enum Moment {
    /** The ability began. */
    START,
    /** Its pulse interval passed. */
    PULSE,
    /** It ran to its end. */
    COMPLETE,
    /** It was cut short. */
    INTERRUPT
}

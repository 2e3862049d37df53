package dev.precast.ability;

/** Who may start an ability, and whether the client waits for the server. Once running, every ability is predicted. */
public enum StartPolicy {
    /** A client may press it, and sees it start at once. */
    PREDICTED,
    /** A client may press it, and sees it start when the server says so. */
    AWAITED,
    /** Only the server starts it. */
    SERVER_ONLY
}

package dev.precast.net.internal.support;

/** The fixed bounds of the protocol. */
public final class NetLimits {
    public static final int NAME_BYTES = 128;
    public static final int TOKEN_BYTES = 8 * 1024;
    public static final int GAME_MESSAGE_BYTES = 64 * 1024;
    public static final int REASON_CHARS = 1000;

    /** Connections that have not yet said hello, or await the authenticator. */
    public static final int PENDING_JOINS = 256;

    /** Connections that a router has handed to one match, and whose server has not yet taken them. */
    public static final int ROUTED_JOINS = 1024;

    public static final int FRAGMENTS = 64;
    public static final int TASKS = 65_536;

    /** An honest client sends one; the rest is room for duplicates and clock error. */
    public static final int DATAGRAMS_PER_TICK = 4;

    public static final int DATAGRAM_BURST = 1024;
    public static final int MESSAGES_PER_SECOND = 100;
    public static final int MESSAGE_BURST = 500;
    public static final int MESSAGE_BYTES_PER_SECOND = 128 * 1024;
    public static final int MESSAGE_BYTES_BURST = 512 * 1024;

    public static final double DEFAULT_TIMEOUT_SECONDS = 10;

    /** The longest gap between two datagrams when there is nothing to send. */
    public static final double IDLE_SECONDS = 0.1;

    private NetLimits() {}

    /** How much of a frame counts towards a time-out, so that a pause of this process is not blamed on the peer. */
    public static double waited(double frameSeconds) {
        return Math.min(frameSeconds, 0.5);
    }
}

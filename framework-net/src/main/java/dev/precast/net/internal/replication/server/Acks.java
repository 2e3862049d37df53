package dev.precast.net.internal.replication.server;

/** The ticks of two of one client's snapshots. Each is -1 before there is one. */
final class Acks {
    /** The newest snapshot that the client has acknowledged. */
    long ackedTick = -1;

    /** The newest snapshot that has been written. */
    long lastTick = -1;
}

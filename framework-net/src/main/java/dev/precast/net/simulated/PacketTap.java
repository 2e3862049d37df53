package dev.precast.net.simulated;

/** Watches what crosses a {@link SimulatedLink}. */
@FunctionalInterface
public interface PacketTap {
    /**
     * Called once for each payload, on the sending thread, as soon as its fate is known: when it is sent, or, for a
     * message held by a partition, when that ends. A duplicate is not shown again.
     */
    void onPacket(Packet packet);
}

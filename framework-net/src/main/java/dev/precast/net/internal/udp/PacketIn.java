package dev.precast.net.internal.udp;

import java.net.InetSocketAddress;

/** Receives every packet that arrives at a socket, before any check of its sender or contents. */
public interface PacketIn {
    /** An answer should leave {@code via} the socket that the packet came to. */
    void receive(byte[] packet, int length, InetSocketAddress sender, PacketOut via);
}

package dev.precast.net.internal.replication.wire;

import dev.precast.internal.state.ActorState;
import org.jspecify.annotations.Nullable;

/**
 * Counts what the bits that a client reads were spent on. It is an interface so that a browser build which never counts
 * omits the counting code. A packet is not known to be valid until {@link #endPacket}.
 */
public interface Tally {
    /** Stands for the controlled actor's id. */
    long CONTROLLED = 0;

    long NO_ACTOR = -1;

    /** Starts a packet, and drops the charges of any packet that did not end. */
    void beginPacket();

    /** Charges the bits from the last charge up to the bit position {@code place}. */
    void charge(Spent what, long index, long place);

    /** The charges since the last such call were this actor's. The state, if the packet has one, tells its archetype. */
    void assign(long actor, @Nullable ActorState state);

    /** The packet was whole and valid. */
    void endPacket();

    /** For bytes outside a snapshot or a relay. */
    void chargeBytes(Spent what, int bytes);
}

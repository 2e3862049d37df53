package dev.precast.prediction;

import dev.precast.id.Listener;

/**
 * Hears of every fault, at once rather than at the end of the frame, so it must not change the world. Without one,
 * faults are logged, at most once in ten seconds for each definition.
 */
@FunctionalInterface
public interface FaultListener extends Listener {
    /** A replay does not report a fault again. An exception thrown here is only logged. */
    void onFault(Fault fault);
}

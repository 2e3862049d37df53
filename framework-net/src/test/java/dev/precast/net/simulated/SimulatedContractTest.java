package dev.precast.net.simulated;

import dev.precast.net.transport.Connection;
import dev.precast.net.transport.Transport;
import dev.precast.net.transport.TransportContract;
import java.time.Duration;
import java.util.function.Supplier;

class SimulatedContractTest extends TransportContract {
    private final SimulatedNetwork network = new SimulatedNetwork(1);

    @Override
    protected Transport listen() {
        return network.transport();
    }

    @Override
    protected Connection connect() {
        return network.connect(
                LinkConditions.perfect().withRoundTrip(Duration.ofMillis(150)).withJitter(Duration.ofMillis(30)));
    }

    @Override
    protected <T> T await(Supplier<T> poll) {
        for (int millis = 0; millis < 1000; millis++) {
            T value = poll.get();
            if (value != null) {
                return value;
            }
            network.advance(Duration.ofMillis(1));
        }
        throw new AssertionError("nothing happened within a virtual second");
    }
}

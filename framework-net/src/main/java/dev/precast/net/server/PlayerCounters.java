package dev.precast.net.server;

/** One player's totals, over all their connections, and the state of their link. Live, and safe to read from any thread. */
public final class PlayerCounters extends Counters {

    PlayerCounters(ServerCounters server) {
        super(server);
    }

    /** The recent mean, including the wait for each side's next update. A client can make it look different. */
    public double roundTripMillis() {
        return gauge(ROUND_TRIP_MILLIS);
    }

    /** The share of the player's last few hundred datagrams that never came, from 0 to 100. */
    public double lossPercent() {
        return gauge(LOSS_PERCENT);
    }

    /** How early the player's input has been arriving, on average; negative when it is late. */
    public double leadTicks() {
        return gauge(LEAD_TICKS);
    }
}

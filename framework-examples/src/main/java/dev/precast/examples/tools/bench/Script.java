package dev.precast.examples.tools.bench;

import static java.time.Duration.ofSeconds;

import dev.precast.net.simulated.LinkConditions;
import dev.precast.net.testkit.SimulatedClient;
import dev.precast.net.testkit.SimulatedMatch;
import java.util.ArrayList;
import java.util.List;

/** The input that a few real clients sent while they moved, aimed, shot and dashed, for puppets to send again. */
final class Script {
    static final int PLAYERS = 12;

    private final List<List<byte[]>> inputs = new ArrayList<>();

    private final List<Long> playerIds = new ArrayList<>();

    /** Whether the server checks each view in the input against the snapshots that it sent. */
    final boolean isSeeing;

    Script(LinkConditions link, int ticks, boolean isSeeing) {
        this.isSeeing = isSeeing;
        try (SimulatedMatch match =
                SimulatedMatch.start(1, Fight.forScript(PLAYERS, isSeeing).server())) {
            List<Fighter> fighters = new ArrayList<>();
            for (int i = 0; i < PLAYERS; i++) {
                fighters.add(Fighter.withoutCasts(match.join(link).client(), i)
                        .under(match.world().rules()));
            }
            match.run(ofSeconds(1), () -> keepToTheBeat(match));
            match.clients().forEach(client -> playerIds.add(client.client().playerId()));
            match.clients().forEach(client -> inputs.add(tap(client)));
            while (inputs.stream().anyMatch(input -> input.size() < ticks)) {
                fighters.forEach(Fighter::play);
                keepToTheBeat(match);
                match.step();
            }
        }
    }

    /**
     * Drops the extra snapshots that the server sends after a hit. A puppet gets none of those, so no view may refer to
     * one.
     */
    private void keepToTheBeat(SimulatedMatch match) {
        if (isSeeing) {
            for (SimulatedClient client : match.clients()) {
                client.link()
                        .dropNextDown(
                                isOnBeat(
                                                match.world().tick() + 1,
                                                client.client().playerId())
                                        ? 0
                                        : 1);
            }
        }
    }

    /**
     * Whether the player is due a regular snapshot. The server sends one every other tick, and alternates between
     * players.
     */
    static boolean isOnBeat(long tick, long playerId) {
        return (tick + playerId) % 2 == 0;
    }

    long playerIdOf(int seat) {
        return playerIds.get(seat % PLAYERS);
    }

    private static List<byte[]> tap(SimulatedClient client) {
        List<byte[]> input = new ArrayList<>();
        client.link().setTap(packet -> {
            if (packet.isDatagram() && packet.isUp()) {
                byte[] bytes = new byte[packet.size()];
                packet.bytes().get(bytes);
                input.add(bytes);
            }
        });
        return input;
    }

    /** One datagram for each tick. Seats that share a player's input start it at different times. */
    List<byte[]> inputOf(int seat) {
        return inputs.get(seat % PLAYERS);
    }
}

package dev.precast.net.server;

import dev.precast.internal.authority.Simulation;
import dev.precast.net.internal.wire.Hello;
import dev.precast.net.internal.wire.NumbersMessage;
import dev.precast.rules.Rules;
import dev.precast.world.World;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Sends the world's numbers to clients, and decides whether a client whose numbers differ may join. */
final class LiveTuning {
    /** The least and the most time from announcing a retune to its tick. A message that is lost once must still be in time. */
    private static final double LEAST_NOTICE_SECONDS = 0.3;

    private static final double MOST_NOTICE_SECONDS = 0.8;

    private record Entry(long firstTick, String fingerprint, Supplier<ByteBuffer> message) {}

    private final World world;
    private final boolean isOn;
    private final String schema;
    private SortedMap<Long, Rules> known = Collections.emptySortedMap();
    private List<Entry> entries = List.of();

    LiveTuning(Settings settings) {
        world = settings.world();
        isOn = settings.liveTuning();
        schema = world.rules().schemaFingerprint();
        follow(nobody -> {});
    }

    void requireOn() {
        if (!isOn) {
            throw new IllegalStateException(
                    "This server has not opted in to live tuning. Call ServerBuilder.liveTuning().");
        }
    }

    long retune(Rules tuned, List<Player> players) {
        requireOn();
        double roundTrip = players.stream()
                .mapToDouble(player -> player.counters().roundTripMillis() / 1000)
                .max()
                .orElse(0);
        double notice = Math.min(MOST_NOTICE_SECONDS, LEAST_NOTICE_SECONDS + 2 * roundTrip);
        long firstTick = Math.max(
                Simulation.of(world).retunes().lastKey() + 1,
                world.tick() + (long) Math.ceil(notice * tuned.tickRate()));
        // What a client would refuse must be refused here, before anything changes.
        NumbersMessage.encode(tuned, firstTick);
        tuned.withNumbers(tuned.numbers());
        world.retune(tuned, firstTick);
        return firstTick;
    }

    /**
     * Sends the players each retune that the world has had since the last call.
     *
     * @param forEachPlayer runs an action for each player, and handles its exceptions
     */
    void follow(Consumer<Consumer<Player>> forEachPlayer) {
        if (Simulation.of(world).retunes() == known) {
            return;
        }
        long lastTold = known.isEmpty() ? Long.MIN_VALUE : known.lastKey();
        known = Simulation.of(world).retunes();
        entries = Stream.concat(
                        entries.stream().filter(entry -> known.containsKey(entry.firstTick)),
                        known.tailMap(lastTold + 1).entrySet().stream()
                                .map(added -> entryOf(added.getKey(), added.getValue())))
                .toList();
        for (Entry entry : entries) {
            if (entry.firstTick > lastTold) {
                forEachPlayer.accept(player -> tell(player, entry));
            }
        }
    }

    private static Entry entryOf(long firstTick, Rules rules) {
        ByteBuffer[] encoded = new ByteBuffer[1];
        return new Entry(firstTick, rules.fingerprint(), () -> {
            encoded[0] = encoded[0] == null ? NumbersMessage.encode(rules, firstTick) : encoded[0];
            return encoded[0].duplicate();
        });
    }

    private void tell(Player player, Entry entry) {
        if (player.link != null) {
            player.link.sendMessage(entry.message.get());
        }
    }

    /**
     * After a retune, a client may have any earlier numbers. Before one, a server without live tuning requires its own.
     */
    boolean accepts(Hello hello) {
        return hello.fingerprint().equals(entries.get(0).fingerprint)
                || ((isOn || entries.size() > 1) && hello.schema().equals(schema));
    }

    /** Sends a joining client the numbers. Call it before the welcome. */
    void introduce(PlayerConnection link) {
        for (Entry entry : entries) {
            if (entry.firstTick >= 0 || !link.hello.fingerprint().equals(entry.fingerprint)) {
                link.sendMessage(entry.message.get());
            }
        }
    }
}

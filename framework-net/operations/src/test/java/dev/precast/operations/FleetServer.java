package dev.precast.operations;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofSeconds;

import dev.precast.net.server.CharacterStore;
import dev.precast.net.server.GameServer;
import dev.precast.net.server.Player;
import dev.precast.net.transport.Destination;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;

/**
 * A server of {@link Mine} in a process of its own. It prints all that becomes of its characters, and takes orders on standard input.
 * It ends with that input, so it never outlives its test.
 */
final class FleetServer {
    /** The moments of a transfer, in order, on the first server and then on the second. */
    enum Stage {
        BEFORE_TICKET_IS_SAVED,
        TICKET_SAVED,
        TICKET_CHECKED,
        CHARACTER_REQUESTED,
        PLAYER_REMOVED,
        LAST_SAVE_WRITTEN,
        RELEASED,
        ACQUIRED,
        TICKET_SPENT,
        JOINED
    }

    private static final Set<String> MOVING = ConcurrentHashMap.newKeySet();
    private static final Set<String> ARRIVING = ConcurrentHashMap.newKeySet();
    private static final Set<String> LOADING = ConcurrentHashMap.newKeySet();

    private static volatile Stage trap;
    private static volatile long delayMillis;

    private FleetServer() {}

    /** Takes the store's address, the lease in seconds, and whether to serve metrics. */
    public static void main(String[] args) {
        Thread orders = new Thread(FleetServer::obey);
        orders.setDaemon(true);
        orders.start();
        CharacterStore store = Backend.open(args[0], ofSeconds(Integer.parseInt(args[1])));
        GameServer server = Mine.server(new Watched(store))
                .timeout(ofSeconds(60))
                .onJoin(FleetServer::join)
                .onLeave(FleetServer::leave)
                .onMessage(FleetServer::transfer)
                .onStoreFailure((identity, cause) -> say(
                        "failure",
                        identity.isEmpty() ? "-" : identity,
                        String.valueOf(cause.getMessage()).replace('\n', ' ')))
                .bind(Probe.ANY_PORT);
        server.world().addSystem(world -> say("tick", System.nanoTime()));
        ServerRunner runner = ServerRunner.of(server);
        if (Boolean.parseBoolean(args[2])) {
            PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
            ServerMetrics.register(server, registry);
            runner.health(Probe.ANY_PORT).metrics(registry::scrape);
        }
        runner.onStart(health -> say(
                        "ready",
                        server.address().getPort(),
                        server.fingerprint(),
                        health == null ? 0 : health.getPort()))
                .run();
    }

    private static void obey() {
        new BufferedReader(new InputStreamReader(System.in, UTF_8))
                .lines()
                .map(line -> line.split(" ", -1))
                .forEach(order -> {
                    switch (order[0]) {
                        case "trap" -> trap = Stage.valueOf(order[1]);
                        case "delay" -> delayMillis = Long.parseLong(order[1]);
                        default -> trap = null;
                    }
                });
        Runtime.getRuntime().halt(1);
    }

    private static void say(Object... words) {
        System.out.println(Arrays.stream(words).map(String::valueOf).collect(Collectors.joining(" ")));
    }

    /** Holds the transfer still at the stage that the test waits for, until the test has killed one of the servers. */
    private static void reach(Stage stage, boolean isReached) {
        if (isReached && trap == stage) {

            say("trapped", stage);
            while (trap == stage) {
                LockSupport.parkNanos(1_000_000);
            }
        }
    }

    private static void join(Player player) {
        Mine.enter(player, () -> {
            long gold = Mine.goldOf(player);
            say("gold", player.identity(), gold);
            if (gold % 3 == 0) {
                save(player);
            }
        });
        long copies = player.world().actors().stream()
                .map(actor -> actor.entity(Mine.Miner.class))
                .filter(miner -> miner != null && miner.player().identity().equals(player.identity()))
                .count();
        long mules = player.world().actors().stream()
                .filter(actor -> actor.archetype().equals(Mine.MULE))
                .count();
        boolean isSingle = copies == 1 && 2 * mules == player.world().actors().size();
        say(isSingle ? "join" : "doubled", player.identity(), Mine.goldOf(player), System.nanoTime());
        reach(Stage.JOINED, ARRIVING.remove(player.identity()));
    }

    private static void save(Player player) {
        long gold = Mine.goldOf(player);
        player.save().thenRun(() -> say("saved", player.identity(), gold));
    }

    private static void leave(Player player, String reason) {
        say("left", player.identity(), System.nanoTime(), reason);
        if (player.actor() == null) {
            say("broken", player.identity());
            return;
        }
        save(player);
        if (reason.equals("the player moved to another server")) {
            MOVING.add(player.identity());
            reach(Stage.PLAYER_REMOVED, true);
        }
    }

    private static void transfer(Player player, byte[] message) {
        String[] words = new String(message, UTF_8).split(" ", -1);
        player.transfer(Destination.at("127.0.0.1", Integer.parseInt(words[0]), words[1]))
                .thenAccept(failure -> say(failure.isEmpty() ? "moved" : "stayed", player.identity()));
    }

    /** The real store, with the stages marked. */
    private record Watched(CharacterStore store) implements CharacterStore {
        @Override
        public Duration lease() {
            return store.lease();
        }

        @Override
        public byte[] read(String identity) throws IOException {
            byte[] read = store.read(identity);
            reach(Stage.TICKET_CHECKED, !LOADING.remove(identity));
            return read;
        }

        @Override
        public Holder newHolder() {
            return new WatchedHolder(store.newHolder());
        }
    }

    private record WatchedHolder(CharacterStore.Holder holder) implements CharacterStore.Holder {
        @Override
        public boolean renew() throws IOException {
            return holder.renew();
        }

        @Override
        public Map<String, String> requests() throws IOException {
            return holder.requests();
        }

        @Override
        public OptionalLong acquire(String identity, String request) throws IOException {
            OptionalLong fence = holder.acquire(identity, request);
            fence.ifPresent(given -> LOADING.add(identity));
            if (fence.isPresent() && !request.isEmpty()) {
                ARRIVING.add(identity);
            }
            reach(fence.isEmpty() ? Stage.CHARACTER_REQUESTED : Stage.ACQUIRED, !request.isEmpty());
            return fence;
        }

        @Override
        public boolean write(String identity, long fence, byte[] character) throws IOException {
            LockSupport.parkNanos(delayMillis * 1_000_000);
            boolean starts = !MOVING.contains(identity) && new String(character, UTF_8).contains("\"ticket\"");
            boolean ends = MOVING.contains(identity);
            reach(Stage.BEFORE_TICKET_IS_SAVED, starts);
            boolean isWritten = holder.write(identity, fence, character);
            reach(Stage.TICKET_SAVED, starts);
            reach(Stage.LAST_SAVE_WRITTEN, ends);
            reach(Stage.TICKET_SPENT, ARRIVING.contains(identity));
            return isWritten;
        }

        @Override
        public void release(String identity) throws IOException {
            holder.release(identity);
            ARRIVING.remove(identity);
            reach(Stage.RELEASED, MOVING.remove(identity));
        }

        @Override
        public void close() throws IOException {
            holder.close();
        }
    }
}

package dev.precast.examples.tools.measure;

import dev.precast.ability.Actor;
import dev.precast.net.client.ClientBuilder;
import dev.precast.net.client.ClientStatus;
import dev.precast.net.server.GameServer;
import dev.precast.net.server.ServerBuilder;
import dev.precast.net.simulated.LinkConditions;
import dev.precast.net.testkit.SimulatedClient;
import dev.precast.net.testkit.SimulatedMatch;
import dev.precast.prediction.FaultListener;
import dev.precast.world.World;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A simulated match of a measured player and one other, which checks that all three machines play everything once. */
final class AuditedMatch {
    /** Longer than any press can stay unanswered, or any ability can run, without the client giving up. */
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    final SimulatedMatch match;
    final SimulatedClient other;
    final SimulatedClient player;
    private final Audience onServer = new Audience();
    private final Audience onOther = new Audience();
    private final Audience onPlayer = new Audience();
    private final List<String> faults = new ArrayList<>();

    /**
     * Starts the server, and joins the other client and then the player's.
     *
     * @throws IllegalStateException if the link is too bad to join over
     */
    AuditedMatch(
            World world,
            Actor hero,
            Actor partner,
            Supplier<ClientBuilder> clients,
            LinkConditions link,
            long seed,
            UnaryOperator<ServerBuilder> server) {
        world.addListener(onServer);
        onServer.hasNoPlayer = id -> {
            Actor attacker = world.find(id);
            return attacker != null && attacker.owner().isNone() && !id.equals(hero.id()) && !id.equals(partner.id());
        };
        world.addListener(faultListener());
        match = SimulatedMatch.start(
                seed,
                server.apply(GameServer.builder(world))
                        .onJoin(joined -> joined.control(joined.id() == 1 ? partner : hero)));
        // Report faults with the figures, instead of throwing.
        match.tolerateFaults();
        other = join(link, clients.get().listener(onOther));
        player = join(link, clients.get().listener(onPlayer));
    }

    /** One frame. Throws {@link IllegalStateException} if a client has lost its connection. */
    void step() {
        match.step();
        for (SimulatedClient each : match.clients()) {
            if (each.client().status() == ClientStatus.CLOSED) {
                throw new IllegalStateException(
                        "a client lost its connection: " + each.client().closeReason());
            }
        }
    }

    /** Runs until both clients see every actor. Throws {@link IllegalStateException} if they never do. */
    void awaitSight() {
        BooleanSupplier seeAll = () -> match.clients().stream()
                .allMatch(each -> each.client().scene().actors().size()
                        == match.world().actors().size());
        await(seeAll, this::step);
        if (!seeAll.getAsBoolean()) {
            throw new IllegalStateException("the players never came to see each other");
        }
    }

    /**
     * Sets both clients' input delay, and waits until it is in force. Each tick of delay takes eight ticks to ease in.
     */
    void delayInput(int ticks) {
        Duration delay =
                Duration.ofSeconds(ticks).dividedBy(match.world().rules().tickRate());
        match.clients().forEach(each -> each.client().setInputDelay(delay));
        match.run(delay.multipliedBy(10));
    }

    /** Runs frames until the condition holds, or {@link #PATIENCE} runs out. */
    void await(BooleanSupplier condition, Runnable frame) {
        Duration deadline = match.now().plus(PATIENCE);
        while (!condition.getAsBoolean() && match.now().compareTo(deadline) < 0) {
            frame.run();
        }
    }

    /** Heals the link, and lets a second pass once the server is quiet. Returns how the clients then differ from it. */
    List<String> settle(BooleanSupplier isQuiet) {
        match.heal();
        await(isQuiet, this::step);
        match.run(Duration.ofSeconds(1));
        return match.differences();
    }

    /** Adds the miscounts and the convergence, once the match has settled. */
    void report(Figures figures, List<String> differences, List<String> hookMiscounts) {
        List<String> cues = Stream.of(
                        labelled("server", onServer.miscounts(onServer)),
                        labelled("player", onPlayer.miscounts(onServer)),
                        labelled("player", onPlayer.spawnMiscounts(onServer)),
                        labelled("observer", onOther.miscounts(onServer)))
                .flatMap(List::stream)
                .toList();
        List<String> authority = Stream.of(
                        labelled("authority hook", hookMiscounts),
                        labelled("server", onServer.hits.runMiscounts(onPlayer.hits, onOther.hits)))
                .flatMap(List::stream)
                .toList();
        figures.put(Figure.CUES_MISCOUNTED, cues.size());
        figures.put(Figure.AUTHORITY_MISCOUNTED, authority.size());
        figures.put(Figure.CONVERGED, differences.isEmpty());
        Stream.of(faults, cues, authority, differences).forEach(figures::addProblems);
    }

    private SimulatedClient join(LinkConditions link, ClientBuilder settings) {
        SimulatedClient joining = match.connect(link, settings.listener(faultListener()));
        // A client that cannot join closes by itself.
        while (joining.client().status() == ClientStatus.CONNECTING) {
            step();
        }
        return joining;
    }

    private FaultListener faultListener() {
        return fault -> faults.add(fault.toString());
    }

    private static List<String> labelled(String where, List<String> lines) {
        return lines.stream().map(line -> where + ": " + line).toList();
    }
}

package dev.precast.net.testkit;

import static java.time.Duration.ofSeconds;
import static java.util.Objects.requireNonNull;

import dev.precast.actor.ActorView;
import dev.precast.id.ActorId;
import dev.precast.net.client.ClientStatus;
import dev.precast.net.client.GameClient;
import dev.precast.net.server.Player;
import dev.precast.rules.Rules;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Compares clients with the server. Each shows its own actor ahead of the server and the others behind it, so this
 * records the server for a while, reads the clients once, and records on until the server has caught up with them.
 */
final class Convergence {
    private static final Duration PATIENCE = ofSeconds(5);

    /** Other actors show the snapshot next to the view time, and an idle server sends few. */
    private static final double SNAPSHOT_GAP_SECONDS = 0.25;

    /** A client's reading of an actor, or null for none, which must match the server's at some tick in a range. */
    private record Claim(
            String subject, ActorId actor, @Nullable Reading reading, long fromTick, long toTick) {}

    private record Truth(Map<ActorId, Reading> actors, Map<SimulatedClient, Set<ActorId>> relevant) {}

    private final SimulatedMatch match;
    private final Rules rules;
    private final long gapTicks;
    private final NavigableMap<Long, Truth> history = new TreeMap<>();
    private final Map<SimulatedClient, List<Claim>> claims = new LinkedHashMap<>();
    private final List<String> differences = new ArrayList<>();

    Convergence(SimulatedMatch match) {
        this.match = match;
        this.rules = match.world().rules();
        this.gapTicks = (long) Math.ceil(SNAPSHOT_GAP_SECONDS * rules.tickRate());
    }

    List<String> differences() {
        long start = match.world().tick();
        recordUntil(() -> openClients().allMatch(each -> each.client().viewTick() >= start + gapTicks));
        openClients().forEach(this::read);
        long last = claims.values().stream()
                .flatMap(List::stream)
                .mapToLong(Claim::toTick)
                .max()
                .orElse(start);
        recordUntil(() -> match.world().tick() >= last);
        claims.forEach((client, made) -> made.forEach(claim -> judge(client, claim)));
        return differences;
    }

    private Stream<SimulatedClient> openClients() {
        return match.clients().stream().filter(each -> each.client().status() != ClientStatus.CLOSED);
    }

    private void recordUntil(BooleanSupplier done) {
        Duration deadline = match.now().plus(PATIENCE);
        record();
        while (!done.getAsBoolean() && match.now().compareTo(deadline) < 0) {
            match.step();
            record();
        }
    }

    private void record() {
        Truth truth = new Truth(new HashMap<>(), new HashMap<>());
        match.world().actors().forEach(actor -> truth.actors().put(actor.id(), new Reading(rules, actor, true)));
        openClients().forEach(client -> truth.relevant().put(client, relevantTo(client.findPlayer())));
        history.put(match.world().tick(), truth);
    }

    private static Set<ActorId> relevantTo(@Nullable Player player) {
        Set<ActorId> ids = new LinkedHashSet<>();
        if (player != null) {
            player.relevantActors().forEach(actor -> ids.add(actor.id()));
            Optional.ofNullable(player.actor()).ifPresent(actor -> ids.add(actor.id()));
        }
        return ids;
    }

    private void read(SimulatedClient simulated) {
        GameClient client = simulated.client();
        String name = "client " + (match.clients().indexOf(simulated) + 1);
        Player player = simulated.findPlayer();
        if (player == null || client.status() != ClientStatus.PLAYING || client.isStalled()) {
            differences.add(name + " is not in touch with the server");
            return;
        }
        ActorView own = client.actor();
        if (!idOf(own).equals(idOf(player.actor()))) {
            differences.add(name + " controls " + idOf(own) + ", but " + idOf(player.actor()) + " on the server");
        }
        List<Claim> made = new ArrayList<>();
        if (own != null) {
            long tick = client.isPredicting() ? client.tick() : client.snapshotTick();
            made.add(ownClaim(name + " predicts", own, tick));
            made.add(ownClaim(name + " has confirmed", requireNonNull(client.confirmedActor()), client.snapshotTick()));
        }
        Set<ActorId> others = relevantTo(player);
        client.scene().actors().forEach(actor -> others.add(actor.id()));
        others.remove(idOf(own));
        for (ActorId id : others) {
            ActorView seen = client.scene().find(id);
            Reading reading = seen == null ? null : new Reading(rules, seen, false);
            // The player's own spawns are predicted, so the range runs up to the predicted tick.
            long to = seen != null && own != null && seen.spawner().equals(own.id())
                    ? client.tick()
                    : client.snapshotTick();
            made.add(new Claim(name + " sees", id, reading, (long) client.viewTick() - gapTicks, to));
        }
        claims.put(simulated, made);
    }

    private Claim ownClaim(String subject, ActorView actor, long tick) {
        return new Claim(subject, actor.id(), new Reading(rules, actor, true), tick, tick);
    }

    private void judge(SimulatedClient client, Claim claim) {
        List<String> found = List.of("the server was not seen at that tick");
        for (Truth truth : history.subMap(claim.fromTick(), true, Math.max(claim.fromTick(), claim.toTick()), true)
                .values()) {
            found = compare(client, claim, truth);
            if (found.isEmpty()) {
                return;
            }
        }
        found.forEach(line ->
                differences.add(claim.subject() + " " + claim.actor() + " at tick " + claim.toTick() + ": " + line));
    }

    private static List<String> compare(SimulatedClient client, Claim claim, Truth truth) {
        Reading shown = claim.reading();
        Reading real = truth.actors().get(claim.actor());
        if (shown == null) {
            boolean relevant = truth.relevant().getOrDefault(client, Set.of()).contains(claim.actor());
            return relevant ? List.of("it is missing") : List.of();
        }
        return real == null ? List.of("the server has no such actor") : shown.differencesFrom(real);
    }

    private static ActorId idOf(@Nullable ActorView actor) {
        return actor == null ? ActorId.NONE : actor.id();
    }
}

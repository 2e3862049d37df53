package dev.precast.net.testkit;

import static java.time.Duration.ofSeconds;
import static java.util.Objects.requireNonNull;

import dev.precast.ability.Actor;
import dev.precast.ability.ExecutionHook;
import dev.precast.actor.ActorView;
import dev.precast.actor.Archetype;
import dev.precast.actor.EffectView;
import dev.precast.attribute.Attribute;
import dev.precast.attribute.Visibility;
import dev.precast.effect.Calculation;
import dev.precast.effect.internal.EffectSettings;
import dev.precast.id.ActorId;
import dev.precast.id.Definition;
import dev.precast.net.client.ClientCounters;
import dev.precast.net.client.ClientStatus;
import dev.precast.net.client.GameClient;
import dev.precast.net.server.Player;
import dev.precast.prediction.Misprediction;
import dev.precast.rules.Rules;
import dev.precast.variable.Variable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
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
import java.util.function.Supplier;
import java.util.stream.IntStream;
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
            String subject,
            Supplier<ActorId> actor,
            @Nullable Reading reading,
            long fromTick,
            long toTick) {}

    private record Truth(Map<ActorId, Reading> actors, Map<SimulatedClient, Set<ActorId>> relevant) {}

    private final SimulatedMatch match;
    private final Rules rules;
    private final long gapTicks;
    private final NavigableMap<Long, Truth> history = new TreeMap<>();
    private final Map<SimulatedClient, List<Claim>> claims = new LinkedHashMap<>();
    private final List<String> differences = new ArrayList<>();

    /** The spawns that were unconfirmed when they were read, by the ids that they then had. */
    private final Map<ActorId, ActorView> provisional = new HashMap<>();

    Convergence(SimulatedMatch match) {
        this.match = match;
        this.rules = match.world().rules();
        this.gapTicks = (long) Math.ceil(SNAPSHOT_GAP_SECONDS * rules.tickRate());
    }

    List<String> differences() {
        long start = match.world().tick();
        recordUntil(() -> openClients().allMatch(each -> each.client().viewTick() >= start + gapTicks));
        openClients().forEach(this::read);
        Map<SimulatedClient, Long> wrongGuesses = new HashMap<>();
        Map<SimulatedClient, Long> readTicks = new HashMap<>();
        openClients().forEach(each -> {
            wrongGuesses.put(each, wrongGuessesOf(each));
            readTicks.put(each, each.client().snapshotTick());
        });
        boolean shares = rules.all(Archetype.class).stream().anyMatch(Archetype::isPredictedByAll);
        long last = claims.values().stream()
                .flatMap(List::stream)
                .mapToLong(Claim::toTick)
                .max()
                .orElse(start);
        recordUntil(() -> match.world().tick() >= last
                && openClients()
                        .allMatch(each -> each.client().snapshotTick() >= last || (provisional.isEmpty() && !shares)));
        // Past its snapshot, a client may rightly mispredict a shared actor that the server steers, or that depends on
        // an actor whose position the client knows only roughly.
        claims.forEach((client, made) -> made.removeIf(claim -> shares
                && wrongGuessesOf(client) > wrongGuesses.getOrDefault(client, 0L)
                && claim.toTick() > readTicks.getOrDefault(client, 0L)));
        claims.forEach((client, made) -> made.forEach(claim -> judge(client, claim)));
        return differences;
    }

    private Stream<SimulatedClient> openClients() {
        return match.clients().stream().filter(each -> each.client().status() != ClientStatus.CLOSED);
    }

    private static long wrongGuessesOf(SimulatedClient simulated) {
        ClientCounters counters = simulated.client().counters();
        return counters.corrections(Misprediction.Cause.LATE_INPUT)
                + counters.corrections(Misprediction.Cause.UNPREDICTED_ACTOR);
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
        Set<ActorId> others = relevantTo(player);
        client.scene().actors().forEach(actor -> others.add(actor.id()));
        long tick = client.isPredicting() ? client.tick() : client.snapshotTick();
        if (own != null) {
            made.add(predictedClaim(name + " predicts", own, tick));
            made.add(new Claim(
                    name + " has confirmed",
                    own::id,
                    new Reading(rules, requireNonNull(client.confirmedActor()), true),
                    client.snapshotTick(),
                    client.snapshotTick()));
            others.remove(own.id());
        }
        for (ActorView owned : client.ownedActors()) {
            made.add(predictedClaim(name + " predicts", owned, tick));
            others.remove(owned.id());
        }
        client.scene().actors().stream()
                .filter(actor -> actor.id().value() < 0)
                .forEach(spawn -> provisional.put(spawn.id(), spawn));
        for (ActorId id : others) {
            ActorView seen = client.scene().find(id);
            Actor real = match.world().find(id);
            // The player's own spawns are predicted, so one may be missing for having ended by the predicted tick.
            boolean isOwn = own != null && real != null && rootOf(real).equals(own.id());
            Reading reading = seen == null ? null : new Reading(rules, seen, false);
            made.add(new Claim(
                    name + " sees",
                    () -> id,
                    reading,
                    (long) client.viewTick() - gapTicks,
                    isOwn || client.predicts(id) ? tick : client.snapshotTick()));
        }
        claims.put(simulated, made);
    }

    private ActorId rootOf(Actor actor) {
        Actor owner = match.world().find(actor.owner());
        return owner == null ? actor.id() : rootOf(owner);
    }

    /** A spawn's id is asked for later, when the server has confirmed it. */
    private Claim predictedClaim(String subject, ActorView actor, long tick) {
        Reading reading = new Reading(rules, actor, true);
        if (IntStream.range(0, actor.effectCount()).anyMatch(i -> executesOnServer(actor, actor.effect(i)))) {
            reading.forgetAttributes(rules);
        }
        return new Claim(subject, actor::id, reading, tick, tick);
    }

    /**
     * True for an effect whose periods no client predicts, nor the server hooks that they run. The confirmed state is
     * still compared in full.
     */
    private boolean executesOnServer(ActorView actor, EffectView effect) {
        EffectSettings traits = EffectSettings.of(rules.traits(effect.effect()));
        List<Definition> touched = Stream.concat(
                        effect.effect().dependencies().stream(),
                        traits.calculations().stream()
                                .flatMap(calculation ->
                                        rules.resolve(Calculation.class, calculation).dependencies().stream()))
                .map(used -> rules.resolve(Definition.class, used))
                .toList();
        return traits.period() != null
                && (!effect.source().equals(actor.id())
                        || rules.all(ExecutionHook.class).stream()
                                .anyMatch(hook -> !Collections.disjoint(hook.attributes(), touched))
                        || touched.stream().anyMatch(used -> isHidden(actor, used)));
    }

    private static boolean isHidden(ActorView actor, Definition value) {
        if (value instanceof Attribute attribute) {
            return !actor.canRead(attribute) || !attribute.route().stream().allMatch(actor::canRead);
        }
        return value instanceof Variable variable && variable.visibility() == Visibility.SERVER;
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
        found.forEach(line -> differences.add(
                claim.subject() + " " + claim.actor().get() + " at tick " + claim.toTick() + ": " + line));
    }

    private List<String> compare(SimulatedClient client, Claim claim, Truth truth) {
        Reading shown = claim.reading();
        Reading real = truth.actors().get(claim.actor().get());
        if (shown == null) {
            boolean relevant = truth.relevant()
                    .getOrDefault(client, Set.of())
                    .contains(claim.actor().get());
            boolean wasUnconfirmed = provisional.values().stream()
                    .anyMatch(spawn -> spawn.id().equals(claim.actor().get()));
            return relevant && !wasUnconfirmed ? List.of("it is missing") : List.of();
        }
        return real == null
                ? List.of("the server has no such actor")
                : shown.differencesFrom(
                        real,
                        id -> provisional.containsKey(id) ? provisional.get(id).id() : id);
    }

    private static ActorId idOf(@Nullable ActorView actor) {
        return actor == null ? ActorId.NONE : actor.id();
    }
}

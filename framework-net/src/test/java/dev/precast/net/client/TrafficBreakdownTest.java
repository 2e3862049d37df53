package dev.precast.net.client;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precast.ability.Ability;
import dev.precast.ability.Actor;
import dev.precast.actor.Archetype;
import dev.precast.attribute.Attribute;
import dev.precast.cue.Cue;
import dev.precast.effect.Effect;
import dev.precast.fixtures.Deed;
import dev.precast.net.server.GameServer;
import dev.precast.net.simulated.LinkConditions;
import dev.precast.net.testkit.SimulatedClient;
import dev.precast.net.testkit.SimulatedMatch;
import dev.precast.rules.Rules;
import dev.precast.tag.Tag;
import dev.precast.variable.FloatVariable;
import dev.precast.variable.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class TrafficBreakdownTest {
    private static final String UNREAD = "late, repeated or partial packets";
    private static final FloatVariable NOISE = Variable.ofFloat("noise").build();
    private static final FloatVariable COARSE =
            Variable.ofFloat("coarse").precision(1).build();
    private static final Attribute HEALTH =
            Attribute.named("health").initial(100).build();
    private static final Tag LIT = Tag.of("Lit");
    private static final Cue BANG = Cue.named("bang");
    private static final Effect GLOW =
            Effect.timed("glow", ofMillis(200)).grants(LIT).visibleToAll().build();
    private static final Ability SHOUT = new Deed(Ability.named("shout").uses(BANG, GLOW), step -> {
        step.cue(BANG);
        step.applyToSelf(GLOW);
    });
    private static final Archetype HERO =
            Archetype.named("hero").abilities(SHOUT).build();
    private static final Archetype RADIO =
            Archetype.named("radio").abilities(SHOUT).build();
    private static final Archetype ROCK = Archetype.named("rock").build();

    private final SimulatedMatch match = SimulatedMatch.start(
            1,
            GameServer.builder(Rules.builder()
                            .add(HERO, RADIO, ROCK, NOISE, COARSE, HEALTH)
                            .build())
                    .onJoin(joined -> joined.control(joined.world().spawn(HERO))));
    private final SimulatedClient player = match.join(LinkConditions.perfect().withRoundTrip(ofMillis(100)));
    private final List<Actor> radios = new ArrayList<>();

    private void addRadios(int count) {
        Random random = new Random(1);
        for (int i = 0; i < count; i++) {
            radios.add(match.world().spawn(RADIO));
        }
        match.world()
                .addSystem(world -> radios.forEach(radio -> {
                    radio.set(NOISE, random.nextFloat());
                    radio.set(COARSE, random.nextInt(8));
                }));
    }

    private static Map<String, Double> rows(TrafficBreakdown traffic, String archetype) {
        Map<String, Double> rows = new HashMap<>(traffic.values(archetype));
        rows.putAll(traffic.events(archetype));
        rows.putAll(traffic.overhead(archetype));
        return rows;
    }

    private static double bytes(TrafficBreakdown traffic, String archetype, String name) {
        return rows(traffic, archetype).getOrDefault(name, 0.0);
    }

    private static double sum(Map<String, Double> rows) {
        return rows.values().stream().mapToDouble(Double::doubleValue).sum();
    }

    @Test
    void eachValueAndEventIsChargedToItsArchetypeAndNoByteIsLeftOver() {
        match.world().spawn(ROCK);
        addRadios(1);
        match.run(ofSeconds(1));
        long before = player.client().counters().bytesReceived();
        long snapshots = player.client().counters().snapshots();

        // docs:begin traffic-breakdown
        TrafficBreakdown traffic = player.client().measureTraffic();
        // docs:end traffic-breakdown
        player.controller().press(SHOUT);
        radios.get(0).controller().press(SHOUT);
        player.player().send(new byte[99]);
        match.run(ofSeconds(5));

        assertThat(traffic.totalBytes()).isEqualTo(player.client().counters().bytesReceived() - before);
        assertThat(sum(traffic.byArchetype())).isEqualTo((double) traffic.totalBytes());
        assertThat(traffic.byArchetype()).containsOnlyKeys("", "hero", "radio");
        traffic.byArchetype().forEach((archetype, bytes) -> {
            assertThat(sum(rows(traffic, archetype))).isEqualTo(bytes);
            assertThat(rows(traffic, archetype)).doesNotContainKeys(UNREAD, "attribute 'health'");
        });
        long count = player.client().counters().snapshots() - snapshots;
        assertThat(bytes(traffic, "radio", "variable 'noise'") / count).isBetween(3.0, 5.0);
        assertThat(bytes(traffic, "radio", "variable 'coarse'") / count).isBetween(0.4, 0.8);
        assertThat(bytes(traffic, "", "the game's messages")).isEqualTo(100);
        for (String archetype : List.of("hero", "radio")) {
            for (String name : List.of("cue 'bang'", "moments of ability 'shout'", "effect 'glow'", "tag 'Lit'")) {
                assertThat(bytes(traffic, archetype, name))
                        .as("%s of %s", name, archetype)
                        .isPositive();
            }
        }
        assertThat(bytes(traffic, "hero", "outcomes of presses")).isPositive();
        assertThat(traffic.events("hero")).containsKey("cue 'bang'");
        assertThat(traffic.values("hero")).doesNotContainKey("cue 'bang'");
        assertThat(traffic.toString())
                .containsSubsequence("By archetype", "radio", "Values", "variable 'noise'", "Events", "Overhead");
    }

    @Test
    void packetsThatAreNeverReadAreNamedAsSuch() {
        addRadios(400);
        player.setConditions(LinkConditions.perfect()
                .withRoundTrip(ofMillis(200))
                .withJitter(ofMillis(60))
                .withLoss(10, 2));
        TrafficBreakdown traffic = player.client().measureTraffic();
        match.run(ofSeconds(5));

        assertThat(bytes(traffic, "", UNREAD)).isPositive().isLessThan(traffic.totalBytes() * 0.6);
        traffic.byArchetype()
                .keySet()
                .forEach(archetype ->
                        assertThat(rows(traffic, archetype).values()).allMatch(bytes -> bytes > 0));
    }

    @Test
    void itCountsAcrossAReconnectUntilItIsClosedOrReplaced() {
        addRadios(1);
        TrafficBreakdown first = player.client().measureTraffic();
        player.client().reconnect();
        match.run(ofSeconds(2));
        assertThat(bytes(first, "radio", "variable 'noise'")).isPositive();
        Map<String, Double> atClose = first.byArchetype();

        TrafficBreakdown second = player.client().measureTraffic();
        first.close();
        match.run(ofSeconds(1));
        assertThat(first.byArchetype()).isEqualTo(atClose);
        assertThat(bytes(second, "radio", "variable 'noise'")).isPositive();
    }
}

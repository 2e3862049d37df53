package dev.precast.net.testkit;

import static dev.precast.net.testing.Game.AWFUL;
import static dev.precast.net.testing.Game.DASH;
import static dev.precast.net.testing.Game.FAR;
import static dev.precast.net.testing.Game.HEALTH;
import static dev.precast.net.testing.Game.HERO;
import static dev.precast.net.testing.Game.MOVE;
import static dev.precast.net.testing.Game.RULES;
import static dev.precast.net.testing.Game.STAMINA;
import static dev.precast.net.testing.Game.STATUE;
import static dev.precast.net.testing.Game.STUN;
import static dev.precast.net.testing.Game.STUNNED;
import static dev.precast.net.testing.Game.TYPICAL;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.precast.ability.AbilityListener;
import dev.precast.ability.Cosmetic;
import dev.precast.net.server.GameServer;
import dev.precast.net.simulated.LinkConditions;
import dev.precast.net.simulated.Packet;
import dev.precast.net.testing.Game;
import dev.precast.net.testing.Traffic;
import dev.precast.prediction.Fault;
import dev.precast.prediction.FaultListener;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SimulatedMatchTest {
    @Test
    void aStunThatTheClientHasNotSeenTakesItsDashBack() {
        // docs:begin server-testkit
        SimulatedMatch match = SimulatedMatch.start(
                42, GameServer.builder(RULES).onJoin(p -> p.control(p.world().spawn(HERO))));
        SimulatedClient ann = match.join(LinkConditions.perfect().withRoundTrip(ofMillis(150)));

        ann.serverActor().applyToSelf(STUN);
        ann.controller().press(DASH);
        match.step();
        assertThat(ann.actor().get(STAMINA)).isLessThan(100);

        match.assertConverges();
        assertThat(ann.player().counters().rejectionsByReason()).containsKey(STUNNED);
        // docs:end server-testkit
    }

    @Test
    void theSameSeedGivesTheSameBytesAndAnotherDoesNot() {
        assertThat(bytesOfARun(1)).isEqualTo(bytesOfARun(1)).isNotEqualTo(bytesOfARun(2));
    }

    @Test
    void aFaultOnTheServerFailsTheStep() {
        SimulatedMatch match = SimulatedMatch.start(1, Game.server());
        match.world().addSystem(world -> {
            throw new IllegalStateException("broken");
        });

        assertThatThrownBy(match::step)
                .isInstanceOf(AssertionError.class)
                .hasMessageStartingWith(
                        "the world's system 1 (from " + getClass().getName() + ") failed")
                .hasRootCauseMessage("broken");
    }

    @Test
    void aFaultOnAClientFailsTheStepUnlessFaultsAreTolerated() {
        SimulatedMatch match = SimulatedMatch.start(1, Game.server());
        SimulatedClient ann = match.join(FAR);
        ann.client().addListener(new AbilityListener() {
            @Override
            public void onMoment(Cosmetic view) {
                throw new IllegalStateException("broken");
            }
        });
        Runnable dashing = () -> ann.controller().press(DASH);

        assertThatThrownBy(() -> match.run(ofSeconds(1), dashing)).hasRootCauseMessage("broken");

        List<Fault> faults = new ArrayList<>();
        ann.client().addListener((FaultListener) faults::add);
        match.tolerateFaults();
        match.run(ofSeconds(1), dashing);
        assertThat(faults).isNotEmpty();
    }

    @Test
    void aMovingWorldCountsAsConverged() {
        SimulatedMatch match = SimulatedMatch.start(1, Game.server());
        match.join(AWFUL).controller().set(MOVE, 1);
        match.join(TYPICAL).controller().set(MOVE, -1);
        match.heal();
        match.run(ofSeconds(2));

        assertThat(match.differences()).isEmpty();
    }

    @Test
    void theConvergenceCheckNamesWhatAClientHasNotHeard() {
        SimulatedMatch match = SimulatedMatch.start(1, Game.server());
        SimulatedClient ann = match.join(FAR);
        match.run(ofSeconds(1));

        // Read before the snapshot with the change arrives, the client's prediction lacks it.
        long changeAt = match.world().tick() + 20;
        match.world().addSystem(world -> ann.serverActor().setBase(HEALTH, world.tick() < changeAt ? 1_000_000 : 7));

        assertThat(match.differences())
                .isNotEmpty()
                .allMatch(line -> line.startsWith("client 1 predicts") && line.endsWith("but 7.0 on the server"));
    }

    @Test
    void aClientThatIsCutOffHasNotConverged() {
        SimulatedMatch match = SimulatedMatch.start(7, Game.server());
        match.join(FAR).link().sever();

        assertThatThrownBy(match::assertConverges).hasMessageContainingAll("client 1 is not in touch", "seed 7");
    }

    @Test
    void anActorThatTheBudgetKeepsStaleIsADifference() {
        SimulatedMatch match = SimulatedMatch.start(1, Game.server().bytesPerSecond(1000));
        IntStream.range(0, 300)
                .forEach(i -> match.world().spawn(STATUE).controller().set(MOVE, 1));
        match.join(FAR);

        assertThat(match.differences())
                .anyMatch(line -> line.endsWith("it is missing"))
                .anyMatch(line -> line.contains("variable 'x' is "));
    }

    private static List<ByteBuffer> bytesOfARun(long seed) {
        SimulatedMatch match = SimulatedMatch.start(seed, Game.server());
        SimulatedClient ann = match.join(AWFUL);
        Traffic traffic = new Traffic(ann.link());
        match.run(ofSeconds(5), () -> ann.controller().press(DASH));
        return Stream.concat(traffic.up.stream(), traffic.down.stream())
                .map(Packet::bytes)
                .toList();
    }
}

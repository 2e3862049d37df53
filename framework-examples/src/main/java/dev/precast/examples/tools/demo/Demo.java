package dev.precast.examples.tools.demo;

import static java.util.Objects.requireNonNull;

import dev.precast.ability.AbilityListener;
import dev.precast.ability.Actor;
import dev.precast.ability.Cosmetic;
import dev.precast.ability.Moment;
import dev.precast.actor.ActorView;
import dev.precast.actor.Progress;
import dev.precast.examples.abilities.Hero;
import dev.precast.examples.tools.measure.Lab;
import dev.precast.examples.tools.scenario.FrameClock;
import dev.precast.examples.tools.scenario.Lanes;
import dev.precast.examples.tools.scenario.Pilot;
import dev.precast.examples.tools.scenario.Scenario;
import dev.precast.net.client.ClientStatus;
import dev.precast.net.client.GameClient;
import dev.precast.net.server.GameServer;
import dev.precast.net.simulated.LinkConditions;
import dev.precast.rules.Rules;
import dev.precast.world.World;
import java.io.PrintWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Plays a few presses of one scenario on loopback. Alice plays, Bob watches, and both have the same delay. */
public final class Demo {
    private static final double LIMIT_SECONDS = 60;

    private final Scenario scenario;
    private final Duration roundTrip;
    private final PrintWriter out;
    private final Rules rules;
    private final FrameClock clock = new FrameClock(500);
    private final List<GameClient> clients = new ArrayList<>();
    private final Timeline timeline;
    private Runnable afterFrame = () -> {};
    private double seconds;

    /** Prepares a run that prints to {@code out}. */
    public Demo(Scenario scenario, Duration roundTrip, PrintWriter out) {
        this.scenario = scenario;
        this.roundTrip = roundTrip;
        this.out = out;
        rules = scenario.rules();
        timeline = new Timeline(out, () -> seconds);
    }

    /**
     * Runs for a few seconds, printing as it goes.
     *
     * @return whether both players ended up seeing what the server has
     * @throws IllegalStateException if a client cannot join, or loses its connection
     */
    public boolean run() throws InterruptedException {
        // Warm the JVM up. A cold one can take 100 ms over its first press, which would look like lag.
        new Lab(scenario, LinkConditions.perfect().withRoundTrip(Duration.ofMillis(150)), 1, true).run(20, part -> {});

        World world = World.builder(rules).data(Scenario.PIT).build();
        Lanes lanes = new Lanes(scenario, world);
        lanes.stopInterfering();
        Lanes.Lane lane = lanes.open();
        try (GameServer server = GameServer.builder(world)
                        .onJoin(player -> player.control(player.id() == 1 ? lane.partner() : lane.hero()))
                        .bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
                GameClient bob = join(server);
                GameClient alice = join(server)) {
            out.printf("%n== %s: %s ==%n", scenario, scenario.summary());
            out.printf(
                    "Alice plays and Bob watches. Each has a round trip of %d ms to a dedicated server, over TCP and UDP.%n%n",
                    roundTrip.toMillis());
            pass(server, 1);
            Narrator narrator = new Narrator(timeline, scenario.ability(), lane, alice);
            narrator.listenTo(world, bob);
            afterFrame = narrator::afterFrame;
            play(server, alice, lane);
            pass(server, 1 + roundTrip.toMillis() / 1000.0);
            boolean agree = Stream.of(alice, bob)
                    .allMatch(client -> agrees(client, lane.hero()) && agrees(client, lane.partner()));
            narrator.summarize(agree);
            return agree;
        }
    }

    private GameClient join(GameServer server) throws InterruptedException {
        GameClient client = GameClient.builder(rules)
                .data(Scenario.PIT)
                .trust(server.fingerprint())
                .linkConditions(LinkConditions.perfect().withRoundTrip(roundTrip))
                .connect(server.address());
        clients.add(client);
        while (client.status() == ClientStatus.CONNECTING) {
            frame(server);
        }
        return client;
    }

    private void play(GameServer server, GameClient alice, Lanes.Lane lane) throws InterruptedException {
        ActorView me = requireNonNull(alice.actor());
        Pilot pilot = new Pilot(scenario, me, alice.controller(), alice.scene(), alice.tick());
        alice.addListener(pilot);
        int presses = switch (scenario) {
            case CHARGES -> 4;
            case DASH_STUNNED, COMBO -> 3;
            default -> 2;
        };
        alice.addListener(new Ambush(scenario, presses, lane.hero()));
        Progress activation = me.ability(scenario.ability()).activation();
        while (pilot.presses() < presses || activation.isRunning() || pilot.unanswered() > 0) {
            if (pilot.presses() == presses) {
                pilot.pressNoMore();
            }
            pilot.act(alice.tick());
            frame(server);
        }
        pilot.stop(alice.tick());
    }

    private void pass(GameServer server, double time) throws InterruptedException {
        double end = seconds + time;
        while (seconds < end) {
            frame(server);
        }
    }

    private void frame(GameServer server) throws InterruptedException {
        double elapsed = clock.awaitFrame();
        seconds += elapsed;
        server.update(elapsed);
        for (GameClient client : clients) {
            client.update(elapsed);
            if (client.status() == ClientStatus.CLOSED) {
                throw new IllegalStateException(client.closeReason());
            }
        }
        afterFrame.run();
        timeline.flush();
        if (seconds > LIMIT_SECONDS) {
            throw new IllegalStateException("the script did not finish within a minute");
        }
    }

    private static boolean agrees(GameClient client, Actor truth) {
        ActorView seen = client.scene().find(truth.id());
        return seen != null
                && seen.get(Hero.HEALTH) == truth.get(Hero.HEALTH)
                && Hero.distance(seen, truth) <= Hero.X.precision();
    }

    /**
     * Stuns Alice on the server just as her client shows her last press, or completes her last cast. The server is
     * behind her, so the stun comes first there, and she cannot know of it yet.
     */
    private static final class Ambush implements AbilityListener {
        private final Scenario scenario;
        private final Actor hero;
        private int left;

        Ambush(Scenario scenario, int presses, Actor hero) {
            this.scenario = scenario;
            this.hero = hero;
            left = presses;
        }

        @Override
        public void onMoment(Cosmetic view) {
            boolean due = scenario == Scenario.CAST_TIME
                    ? view.moment() == Moment.COMPLETE
                    : scenario.isStunned() && view.moment() == Moment.START;
            if (due && --left == 0) {
                hero.applyToSelf(Hero.STUN);
            }
        }
    }
}

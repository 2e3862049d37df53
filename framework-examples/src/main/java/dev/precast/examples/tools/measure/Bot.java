package dev.precast.examples.tools.measure;

import dev.precast.actor.ActorView;
import dev.precast.examples.tools.scenario.FrameClock;
import dev.precast.examples.tools.scenario.Pilot;
import dev.precast.examples.tools.scenario.Scenario;
import dev.precast.net.client.ClientBuilder;
import dev.precast.net.client.ClientStatus;
import dev.precast.net.client.GameClient;
import dev.precast.rules.Rules;
import java.util.Locale;
import java.util.function.DoubleConsumer;
import java.util.function.Function;

/** Plays a scenario against a real server, in real time. */
public final class Bot {
    private static final int PATIENCE_SECONDS = 15;

    private final GameClient client;
    private final FrameClock clock = new FrameClock(120);

    private Bot(GameClient client) {
        this.client = client;
    }

    /**
     * Connects, plays for this long, and leaves.
     *
     * @param dial connects a client that has been given the scenario's rules and map
     * @param progress is told how far the run is, from 0 to 1
     * @throws IllegalStateException with the reason, if the client cannot join or loses its connection
     */
    public static Figures play(
            Scenario scenario, Function<ClientBuilder, GameClient> dial, int seconds, DoubleConsumer progress)
            throws InterruptedException {
        Rules rules = scenario.rules();
        long ticks = (long) seconds * rules.tickRate();
        // Play offline before connecting, so that this also warms the JVM up.
        int acceptedOffline = Offline.play(scenario, ticks, 1, part -> {}).accepted();
        try (GameClient client = dial.apply(GameClient.builder(rules).data(Scenario.PIT))) {
            Bot bot = new Bot(client);
            ActorView me = bot.join();
            Pilot pilot = new Pilot(scenario, me, client.controller(), client.scene(), client.tick());
            Meter meter = new Meter(scenario, client::rules, me, pilot, client.tick(), ticks);
            client.addListener(pilot);
            client.addListener(meter);
            return bot.measure(meter, acceptedOffline, progress);
        }
    }

    private ActorView join() throws InterruptedException {
        while (client.status() == ClientStatus.CONNECTING) {
            update();
        }
        ActorView me = client.actor();
        if (me == null) {
            throw new IllegalStateException("the server gave this client no actor to play");
        }
        return me;
    }

    private Figures measure(Meter meter, int acceptedOffline, DoubleConsumer progress) throws InterruptedException {
        Traffic traffic = new Traffic(client.counters()::bytesSent, client.counters()::bytesReceived);
        long earlierRollbacks = client.counters().rollbacks();
        while (meter.isPlaying()) {
            traffic.pass(frame(meter));
            progress.accept(meter.progress());
        }
        Figures figures = new Figures();
        traffic.report(figures);
        double waited = 0;
        while (!meter.isDone() && waited < PATIENCE_SECONDS) {
            waited += frame(meter);
        }
        meter.report(figures, acceptedOffline);
        figures.put(Figure.ROLLBACKS, client.counters().rollbacks() - earlierRollbacks);
        figures.put(Figure.DATAGRAMS, client.datagramPath().name().toLowerCase(Locale.ROOT));
        return figures;
    }

    private double frame(Meter meter) throws InterruptedException {
        meter.beforeFrame();
        double seconds = update();
        meter.afterFrame(client.tick());
        return seconds;
    }

    private double update() throws InterruptedException {
        double seconds = clock.awaitFrame();
        client.update(seconds);
        if (client.status() == ClientStatus.CLOSED) {
            throw new IllegalStateException(client.closeReason());
        }
        return seconds;
    }
}

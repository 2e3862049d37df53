package dev.precast.examples.tools.cookbook;

import static java.time.Duration.ofSeconds;

import dev.precast.ability.Ability;
import dev.precast.ability.Actor;
import dev.precast.ability.Controller;
import dev.precast.ability.Press;
import dev.precast.actor.ActorView;
import dev.precast.actor.Archetype;
import dev.precast.actor.EffectView;
import dev.precast.actor.Progress;
import dev.precast.actor.Scene;
import dev.precast.effect.Effect;
import dev.precast.net.client.ClientBuilder;
import dev.precast.net.client.GameClient;
import dev.precast.net.server.GameServer;
import dev.precast.net.server.ServerBuilder;
import dev.precast.net.simulated.LinkConditions;
import dev.precast.net.testkit.SimulatedClient;
import dev.precast.net.testkit.SimulatedMatch;
import dev.precast.prediction.Outcome;
import dev.precast.prediction.PredictionListener;
import dev.precast.rules.Rules;
import dev.precast.variable.Payload;
import dev.precast.world.World;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * A simulated match with one scripted player. It collects the script's output, and counts presses and interferences.
 */
final class Stage implements AutoCloseable {
    private static final Duration PATIENCE = ofSeconds(20);

    private final List<Object> data;
    private final LinkConditions link;
    private final SimulatedMatch match;
    private final SimulatedClient player;
    private final List<String> story = new ArrayList<>();
    private int joiningTeam = 1;
    private int accepted;
    private int interferences;

    Stage(Rules rules, Archetype hero, List<Object> data, Duration roundTrip) {
        this.data = data;
        link = LinkConditions.perfect().withRoundTrip(roundTrip);
        ServerBuilder server = GameServer.builder(rules).onJoin(joined -> {
            Actor actor = joined.world().spawn(hero);
            actor.setTeam(joiningTeam);
            joined.control(actor);
        });
        data.forEach(server::data);
        match = SimulatedMatch.start(1, server);
        player = join(1);
        player.client().addListener(new PredictionListener() {
            @Override
            public void onOutcome(Outcome outcome) {
                accepted += outcome.isAccepted() ? 1 : 0;
            }
        });
    }

    /** Brings in another player. The scripted one is on team 1. */
    SimulatedClient join(int team) {
        joiningTeam = team;
        ClientBuilder client = GameClient.builder(match.world().rules());
        data.forEach(client::data);
        SimulatedClient joined = match.join(link, client);
        settle();
        return joined;
    }

    /** The hero as its player sees it. */
    ActorView hero() {
        return player.actor();
    }

    /** All that the player sees. */
    Scene scene() {
        return player.client().scene();
    }

    Actor serverHero() {
        return player.serverActor();
    }

    World serverWorld() {
        return match.world();
    }

    Controller controller() {
        return player.controller();
    }

    /** The tick that the player has predicted. */
    long tick() {
        return player.client().tick();
    }

    Press press(Ability ability) {
        return press(ability, Payload.EMPTY);
    }

    /** Presses, and lets the tick of the press run. */
    Press press(Ability ability, Payload payload) {
        Press press = controller().press(ability, payload);
        runTicks(1);
        return press;
    }

    /** Presses, and puts the client's answer into words. */
    String attempt(Ability ability) {
        Press press = press(ability);
        if (press.isSent()) {
            return "allowed";
        }
        return press.isBuffered() ? "queued" : "refused (" + press.refusal() + ")";
    }

    boolean isRunning(Ability ability) {
        return hero().ability(ability).activation().isRunning();
    }

    void run(Duration time) {
        runTicks(time.toMillis() * match.world().rules().tickRate() / 1000);
    }

    // Counted on the player's clock, which may run no tick or two in a frame.
    void runTicks(long ticks) {
        long end = tick() + ticks;
        runUntil(() -> tick() >= end);
    }

    void runUntil(BooleanSupplier condition) {
        match.runUntil(condition, PATIENCE);
    }

    /** Waits until the actions so far have reached the server, and the results have reached every client. */
    void settle() {
        match.run(link.roundTrip().plusMillis(300));
    }

    /** Has the server do something to the hero that its player cannot foresee. */
    void interfere(Consumer<Actor> deed) {
        deed.accept(serverHero());
        countInterference();
    }

    /** Counts an interference that the recipe's own server code has made. */
    void countInterference() {
        interferences++;
    }

    double seconds(long ticks) {
        return (double) ticks / match.world().rules().tickRate();
    }

    /** From its start to its end, in seconds. */
    double length(Progress timer) {
        return seconds(timer.endTick() - timer.startTick());
    }

    /** What an effect on the hero has left, in seconds; zero if the hero does not have it. */
    float secondsLeft(Effect effect) {
        EffectView found = hero().findEffect(effect);
        return found == null ? 0 : found.duration().remainingSeconds();
    }

    float cooldownLeft(Ability ability) {
        return hero().ability(ability).cooldown().remainingSeconds();
    }

    @SuppressWarnings("AnnotateFormatMethod") // Error Prone's annotations are not on the class path.
    void tell(String format, Object... values) {
        story.add(String.format(Locale.ROOT, format, values));
    }

    Playthrough finish() {
        match.run(link.roundTrip().plusSeconds(1));
        return new Playthrough(
                List.copyOf(story),
                accepted,
                match.differences().isEmpty(),
                interferences,
                player.client().counters().rollbacks());
    }

    @Override
    public void close() {
        match.close();
    }
}

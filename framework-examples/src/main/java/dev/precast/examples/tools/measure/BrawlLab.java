package dev.precast.examples.tools.measure;

import static dev.precast.examples.abilities.shared.Body.HEALTH;
import static dev.precast.examples.abilities.shared.Body.VELOCITY_X;
import static dev.precast.examples.abilities.shared.Body.VELOCITY_Y;
import static dev.precast.examples.abilities.shared.Body.X;
import static dev.precast.examples.abilities.shared.Body.Y;

import dev.precast.ability.Actor;
import dev.precast.cue.Cue;
import dev.precast.examples.abilities.shared.Ball;
import dev.precast.examples.abilities.shared.Grab;
import dev.precast.examples.abilities.shared.Haymaker;
import dev.precast.examples.abilities.shared.Monsters;
import dev.precast.examples.abilities.shared.Punches;
import dev.precast.examples.abilities.shared.SlowBolt;
import dev.precast.examples.tools.scenario.Brawl;
import dev.precast.examples.tools.scenario.BrawlScript;
import dev.precast.examples.tools.scenario.Pit;
import dev.precast.id.ActorId;
import dev.precast.net.client.GameClient;
import dev.precast.net.server.GameServer;
import dev.precast.net.server.ServerBuilder;
import dev.precast.net.simulated.LinkConditions;
import dev.precast.net.testkit.LatencyReport;
import dev.precast.prediction.Misprediction;
import dev.precast.rules.Rules;
import dev.precast.world.World;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleConsumer;
import java.util.function.LongPredicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** One run of a brawl in virtual time: the real server and two playing clients, each on a simulated link of one kind. */
public final class BrawlLab implements Experiment {
    /** Long enough for the last blow to end, and for both machines to have shown it. */
    private static final Duration WIND_DOWN = Duration.ofSeconds(3);

    private final Brawl brawl;
    private final long seed;
    private final World world;
    private final Pit pit;
    private final OfflineTwin twin;
    private final AuditedMatch audited;
    private final GameClient client;
    private final GameClient other;
    private final Presses presses = new Presses();
    private final List<Blows> records = new ArrayList<>();
    private final Reactions reactions;
    private long firstTick = Long.MAX_VALUE;
    private long lastTick = Long.MAX_VALUE;

    /**
     * Starts the server, joins both players, and waits until they see everything.
     *
     * @throws IllegalStateException if the link is too bad to join over
     */
    BrawlLab(
            Brawl brawl,
            Rules rules,
            LinkConditions link,
            long seed,
            boolean predicting,
            UnaryOperator<ServerBuilder> server) {
        this.brawl = brawl;
        this.seed = seed;
        LongPredicate isOn = tick -> tick >= firstTick && tick <= lastTick;
        world = World.builder(rules).seed(seed).build();
        pit = new Pit(brawl, world, isOn);
        World offline = World.builder(rules).seed(seed).build();
        new Pit(brawl, offline, isOn);
        twin = new OfflineTwin(world, offline, List.of(pit.hero(), pit.rival()), brawl.attacks());
        audited = new AuditedMatch(world, pit.hero(), pit.rival(), () -> GameClient.builder(rules), link, seed, server);
        audited.match.afterEachFrame(twin::catchUp);
        client = audited.player.client();
        other = audited.other.client();
        client.setPredicting(predicting);
        audited.awaitSight();
        client.addListener(presses);
        reactions = new Reactions(
                client,
                audited.match::now,
                brawl == Brawl.BALL
                        ? ball -> StrictMath.hypot(ball.get(VELOCITY_X), ball.get(VELOCITY_Y))
                        : victim -> -victim.get(HEALTH));
    }

    @Override
    public GameServer server() {
        return audited.match.server();
    }

    @Override
    public GameClient client() {
        return audited.player.client();
    }

    @Override
    public void delayInput(int ticks) {
        audited.delayInput(ticks);
        presses.delayBy(ticks);
    }

    @Override
    public LatencyReport record(String name) {
        return LatencyReport.of(name, audited.match, audited.player)
                .plot("Position x, m", actor -> actor.get(X))
                .plot("Position y, m", actor -> actor.get(Y))
                .plot("Health", actor -> actor.get(HEALTH));
    }

    @Override
    public Figures run(int seconds, DoubleConsumer progress) {
        SplittableRandom random = new SplittableRandom(seed);
        BrawlScript hero = new BrawlScript(brawl, pit, false, client.scene(), client.controller(), random.split());
        BrawlScript rival = new BrawlScript(brawl, pit, true, other.scene(), other.controller(), random.split());
        Supplier<Blows.Score> ofAttacker = score(dealt(), follow(dealt(), client));
        Blows onVictim = follow(taken(), brawl == Brawl.MONSTERS ? client : other);
        Supplier<Blows.Score> ofVictim = score(taken(), onVictim);
        Guesses guesses = new Guesses(client, pit.rival().id());
        Traffic traffic = new Traffic(
                client.counters()::bytesSent, audited.player.player().counters()::bytesSent);
        long earlierRollbacks = client.counters().rollbacks();

        int tickRate = world.rules().tickRate();
        long frames = (long) seconds * tickRate;
        firstTick = world.tick() + 1;
        for (long frame = 1; frame <= frames; frame++) {
            hero.act();
            rival.act();
            frame();
            guesses.endFrame(world);
            traffic.pass(1.0 / tickRate);
            progress.accept(frame / (double) frames);
        }
        lastTick = world.tick();
        Figures figures = new Figures();
        traffic.report(figures);
        hero.finish();
        rival.finish();
        Duration end = audited.match.now().plus(WIND_DOWN);
        audited.await(() -> audited.match.now().compareTo(end) >= 0 && presses.areAnswered() && isQuiet(), this::frame);

        presses.report(figures, client.tick());
        reactions.report(figures);
        guesses.report(figures);
        figures.put(Figure.INTERACTIONS, ofAttacker.get().blows());
        figures.put(Figure.DISAGREED, ofAttacker.get().per1000());
        figures.put(Figure.VICTIM_DISAGREED, ofVictim.get().per1000());
        onVictim.medianTicksLate().ifPresent(ticks -> figures.put(Figure.SHOWN_LATE, ticks));
        figures.put(Figure.ROLLBACKS, client.counters().rollbacks() - earlierRollbacks);
        audited.report(figures, audited.settle(this::isQuiet), List.of());
        figures.put(Figure.SAME_AS_OFFLINE, twin.isSame());
        figures.put(Figure.UNEXPLAINED, unexplained(client) + unexplained(other));
        return figures;
    }

    /** The hero's attacks. For the ball and the monsters, the impact is the contact cue that plays on the hero. */
    private Blows.Kind dealt() {
        Cue impact = switch (brawl) {
            case SWING -> Haymaker.THUD;
            case JAB -> Punches.SMACK;
            case DODGE -> SlowBolt.SCORCH;
            case GRAB -> Grab.GRUNT;
            case BALL -> Ball.THUMP;
            case MONSTERS -> Punches.SPARK;
        };
        Actor struck = brawl == Brawl.BALL || brawl == Brawl.MONSTERS ? pit.hero() : pit.rival();
        return new Blows.Kind(pit.hero().id(), brawl.attacks(), impact, struck.id());
    }

    /** The blows that a player takes: the hero's attacks again, or the monsters' bites on the hero. */
    private Blows.Kind taken() {
        return brawl == Brawl.MONSTERS
                ? new Blows.Kind(
                        ActorId.NONE, List.of(), Monsters.CHOMP, pit.hero().id())
                : dealt();
    }

    private Blows follow(Blows.Kind kind, GameClient screen) {
        Blows shown = new Blows(kind, screen::tick);
        screen.addListener(shown);
        records.add(shown);
        return shown;
    }

    /** Starts recording the server's blows, and returns a comparison with this screen to call after the run. */
    private Supplier<Blows.Score> score(Blows.Kind kind, Blows shown) {
        Blows decided = new Blows(kind, world::tick);
        world.addListener(decided);
        records.add(decided);
        return () -> shown.against(decided);
    }

    private void frame() {
        long frameTick = client.tick() + 1;
        records.forEach(Blows::beginFrame);
        audited.step();
        presses.endFrame(Math.min(frameTick, client.tick()));
        reactions.endFrame();
    }

    private static long unexplained(GameClient player) {
        return player.counters().corrections(Misprediction.Cause.UNEXPLAINED);
    }

    /** Whether everything on the server has come to rest. */
    private boolean isQuiet() {
        return world.actors().stream().allMatch(actor -> actor.get(VELOCITY_X) == 0 && actor.get(VELOCITY_Y) == 0);
    }
}

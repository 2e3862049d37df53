package dev.precast.examples.tools.measure;

import dev.precast.ability.Actor;
import dev.precast.actor.ActorView;
import dev.precast.actor.Scene;
import dev.precast.bodies.Bodies;
import dev.precast.bodies.Mover;
import dev.precast.bodies.Space;
import dev.precast.examples.abilities.bodies.Course;
import dev.precast.examples.abilities.bodies.Runner;
import dev.precast.examples.tools.scenario.Trip;
import dev.precast.examples.tools.scenario.TripScript;
import dev.precast.net.client.GameClient;
import dev.precast.net.server.GameServer;
import dev.precast.net.server.ServerBuilder;
import dev.precast.net.simulated.LinkConditions;
import dev.precast.net.testkit.LatencyReport;
import dev.precast.rules.Rules;
import dev.precast.variable.FloatVariable;
import dev.precast.variable.Payload;
import dev.precast.variable.Vec3;
import dev.precast.world.World;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.function.DoubleConsumer;
import java.util.function.UnaryOperator;

/** One run of a trip in virtual time: the real server and two clients, each on a simulated link of one kind. */
final class TripLab implements Experiment {
    final Slip slip;
    private final Trip trip;
    private final long seed;
    private final World world;
    private final Actor hero;
    private final Actor partner;
    private final Actor platform;
    private final AuditedMatch audited;
    private final GameClient client;
    private final GameClient other;
    private final Presses presses = new Presses();

    /** Draws riders with {@code Space.drawn}, as the manual recommends. */
    TripLab(Trip trip, LinkConditions link, long seed, boolean predicting, UnaryOperator<ServerBuilder> server) {
        this(
                trip,
                link,
                seed,
                predicting,
                server,
                (scene, actor) -> Space.drawn(scene).positionOf(actor));
    }

    TripLab(
            Trip trip,
            LinkConditions link,
            long seed,
            boolean predicting,
            UnaryOperator<ServerBuilder> server,
            BiFunction<Scene, ActorView, Vec3> drawing) {
        this.trip = trip;
        this.seed = seed;
        Rules rules = Course.rules();
        world = World.builder(rules).seed(seed).build();
        hero = world.spawn(Runner.HERO, Payload.of(Bodies.POSITION, new Vec3(trip == Trip.RIDE ? 22 : 0, 0, 0)));
        partner = world.spawn(Runner.HERO, Payload.of(Bodies.POSITION, TripScript.MEETING_POINT));
        partner.grant(Course.GRAB);
        platform = world.spawn(Course.PLATFORM, Payload.of(Bodies.POSITION, Course.PLATFORM_START));
        slip = new Slip(world, hero.id(), drawing);
        audited = new AuditedMatch(world, hero, partner, () -> GameClient.builder(rules), link, seed, server);
        client = audited.player.client();
        other = audited.other.client();
        client.setPredicting(predicting);
        audited.awaitSight();
        client.addListener(presses);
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
        LatencyReport report = LatencyReport.of(name, audited.match, audited.player);
        for (int axis = 0; axis < 3; axis++) {
            FloatVariable variable = Bodies.POSITION.axes().get(axis);
            report.plot("Position " + "xyz".charAt(axis) + ", m", actor -> actor.get(variable));
        }
        return report;
    }

    @Override
    public Figures run(int seconds, DoubleConsumer progress) {
        SplittableRandom random = new SplittableRandom(seed);
        TripScript player =
                new TripScript(client.scene(), hero.id(), partner.id(), client.controller(), random.split());
        TripScript carrier = new TripScript(other.scene(), partner.id(), hero.id(), other.controller(), random.split());
        Traffic traffic = new Traffic(
                client.counters()::bytesSent, audited.player.player().counters()::bytesSent);
        long earlierRollbacks = client.counters().rollbacks();
        long frames = (long) seconds * world.rules().tickRate();
        for (long frame = 1; frame <= frames; frame++) {
            if (trip == Trip.COURSE) {
                player.runTheCourse();
            } else {
                player.ride();
                carrier.carry();
            }
            frame();
            traffic.pass(1.0 / world.rules().tickRate());
            progress.accept(frame / (double) frames);
        }
        Figures figures = new Figures();
        traffic.report(figures);
        player.finish();
        carrier.finish();
        audited.await(presses::areAnswered, this::frame);
        presses.report(figures, client.tick());
        figures.put(Figure.ROLLBACKS, client.counters().rollbacks() - earlierRollbacks);
        platform.setBase(Runner.SPEED, 0);
        long rested = world.tick() + 4L * world.rules().tickRate();
        audited.report(figures, audited.settle(() -> world.tick() >= rested && hero.has(Mover.GROUNDED)), List.of());
        slip.report(figures);
        return figures;
    }

    private void frame() {
        long frameTick = client.tick() + 1;
        audited.step();
        presses.endFrame(Math.min(frameTick, client.tick()));
        slip.look(client.scene());
        slip.look(other.scene());
    }
}

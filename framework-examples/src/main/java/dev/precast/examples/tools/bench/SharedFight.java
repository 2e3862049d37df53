package dev.precast.examples.tools.bench;

import static dev.precast.examples.abilities.shared.Body.HEALTH;
import static dev.precast.examples.abilities.shared.Body.MOVE_X;
import static dev.precast.examples.abilities.shared.Body.MOVE_Y;
import static dev.precast.examples.abilities.shared.Body.STUNNED;
import static dev.precast.examples.abilities.shared.Body.X;
import static dev.precast.examples.abilities.shared.Body.Y;
import static dev.precast.examples.tools.bench.Fight.FACING;
import static dev.precast.examples.tools.bench.Fight.LOOK;
import static java.time.Duration.ofSeconds;

import dev.precast.ability.Actor;
import dev.precast.ability.ActorStep;
import dev.precast.ability.Controller;
import dev.precast.actor.ActorView;
import dev.precast.actor.Archetype;
import dev.precast.examples.abilities.Hero;
import dev.precast.examples.abilities.shared.Punches;
import dev.precast.examples.abilities.shared.SlowBolt;
import dev.precast.net.server.GameServer;
import dev.precast.net.testkit.SimulatedClient;
import dev.precast.net.testkit.SimulatedMatch;
import dev.precast.rules.GameSystem;
import dev.precast.rules.Rules;
import dev.precast.variable.Payload;
import dev.precast.world.World;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** The game of the shared benchmarks: twelve fighters whom every client predicts, and who aim, punch and shoot bolts. */
final class SharedFight {
    static final int FIGHTERS = 12;
    static final Rules RULES = dev.precast.examples.abilities.shared.Fighter.rules()
            .add(SlowBolt.SHOOT, new SlowBolt.Flight(), new Aiming())
            .build();

    private static final float FIELD_METRES = 5;
    private static final Duration SETTLING = ofSeconds(3);

    final World world = World.builder(RULES).seed(1).build();
    private final List<Actor> fighters = new ArrayList<>();
    private long stunnedTicks;

    SharedFight() {
        world.addSystem(ignored -> heal());
    }

    Actor spawn() {
        int seat = fighters.size();
        Actor fighter = world.spawn(
                dev.precast.examples.abilities.shared.Fighter.ARCHETYPE,
                Payload.of(X, seat % 4 * 2f - 3).with(Y, Math.floorDiv(seat, 4) * 2f - 2));
        fighter.setTeam(1 + seat % 2);
        fighter.grant(SlowBolt.SHOOT);
        fighters.add(fighter);
        return fighter;
    }

    private void heal() {
        for (int i = 0; i < fighters.size(); i++) {
            stunnedTicks += fighters.get(i).has(STUNNED) ? 1 : 0;
            if (fighters.get(i).get(HEALTH) == 0) {
                fighters.get(i).setBase(HEALTH, 1000);
            }
        }
    }

    void verify() {
        Work.require(stunnedTicks > 0, "no punch landed");
        Work.requireCount(world.faultCount(), 0, "the number of faults");
    }

    /** The mean payload a second to twelve real clients on the typical link, counted as sent, so before any loss. */
    static double bytesDown(int seconds) {
        SharedFight fight = new SharedFight();
        try (SimulatedMatch match = SimulatedMatch.start(
                1, GameServer.builder(fight.world).onJoin(player -> player.control(fight.spawn())))) {
            List<Hands> players = new ArrayList<>();
            for (int i = 0; i < FIGHTERS; i++) {
                SimulatedClient player = match.join(Fight.TYPICAL_LINK);
                players.add(new Hands(player.actor(), player.controller(), i, true));
            }
            Runnable script = () -> players.forEach(Hands::play);
            match.run(SETTLING, script);
            long before = match.server().counters().bytesSent();
            match.run(ofSeconds(seconds), script);
            long sent = match.server().counters().bytesSent() - before;

            // If the bandwidth budget were full, clients would predict fewer fighters, and the figure would be too low.
            for (SimulatedClient player : match.clients()) {
                Work.require(
                        fight.fighters.stream()
                                .allMatch(fighter -> player.client().predicts(fighter.id())),
                        "a client does not predict every fighter");
            }
            players.forEach(Hands::stop);
            match.heal();
            match.run(SETTLING);
            Work.require(match.differences().isEmpty(), "the clients did not converge");
            fight.verify();
            return sent / (double) (FIGHTERS * seconds);
        }
    }

    /** Plays one fighter. It turns twice a second, moves its aim every frame, tries a punch once a second and shoots every two. */
    static final class Hands {
        private final ActorView self;
        private final Controller controller;
        private final SplittableRandom random;
        private final boolean shoots;
        private float look;
        private float turn;

        Hands(ActorView self, Controller controller, long seed, boolean shoots) {
            this.self = self;
            this.controller = controller;
            this.shoots = shoots;
            random = new SplittableRandom(seed);
        }

        void play() {
            steer();
            if (random.nextInt(60) == 0) {
                controller.press(random.nextInt(4) == 0 ? Punches.HEAVY : Punches.JAB);
            }
            if (shoots && random.nextInt(30) == 0) {
                controller.press(SlowBolt.SHOOT, Payload.of(Hero.AIM, look));
            }
        }

        void steer() {
            if (turn == 0 || random.nextInt(30) == 0) {
                float x = stick(self.get(X));
                float y = stick(self.get(Y));
                controller.set(MOVE_X, x == 0 && y == 0 ? 1 : x);
                controller.set(MOVE_Y, y);
                turn = random.nextFloat(0.5f, 4) * (random.nextBoolean() ? 1 : -1);
            }
            look = (look + turn * random.nextFloat(0.5f, 1.5f) + 360) % 360;
            controller.set(LOOK, look);
        }

        void stop() {
            controller.set(MOVE_X, 0);
            controller.set(MOVE_Y, 0);
        }

        private float stick(float position) {
            return Math.abs(position) > FIELD_METRES ? -Math.signum(position) : random.nextInt(-1, 2);
        }
    }

    private static final class Aiming extends GameSystem {
        Aiming() {
            super("aiming", LOOK, FACING);
        }

        @Override
        public boolean runsOn(Archetype archetype) {
            return !archetype.equals(SlowBolt.BOLT);
        }

        @Override
        public void step(ActorStep step) {
            step.set(FACING, step.get(LOOK));
        }
    }
}

package dev.precast.examples.tools.bench;

import static java.util.Objects.requireNonNull;

import dev.precast.ability.Ability;
import dev.precast.ability.Actor;
import dev.precast.ability.ActorStep;
import dev.precast.ability.Sight;
import dev.precast.ability.Step;
import dev.precast.actor.ActorView;
import dev.precast.actor.Archetype;
import dev.precast.actor.Seen;
import dev.precast.examples.abilities.Hero;
import dev.precast.examples.abilities.Movement;
import dev.precast.id.ActorId;
import dev.precast.id.Definition;
import dev.precast.json.DefinitionFiles;
import dev.precast.net.internal.replication.client.ClientReplica;
import dev.precast.net.internal.replication.server.ServerSession;
import dev.precast.prediction.Misprediction;
import dev.precast.prediction.PredictionListener;
import dev.precast.rules.GameSystem;
import dev.precast.rules.Rules;
import dev.precast.variable.ActorVariable;
import dev.precast.variable.IntVariable;
import dev.precast.variable.Payload;
import dev.precast.variable.Variable;
import dev.precast.world.World;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Like a {@link Dasher}, but with homing bolts in flight, among a crowd that moves. Each frame replays all of them. */
final class Archer {
    static final int BOLTS = 10;

    private static final int LEAD_TICKS = Dasher.LEAD_TICKS;
    private static final int CROWD = 50;
    private static final int BYTES = 10_000;
    private static final float METRES_PER_TICK = 0.2f;

    private static final ActorVariable PREY = Variable.ofActor("prey").build();
    private static final IntVariable BRUSHES = Variable.ofInt("brushes").build();
    private static final Archetype BOLT = Archetype.named("bolt").build();
    private static final Archetype RUNNER = Archetype.named("runner").build();

    private static final Ability FIRE = new Ability(Ability.named("fire").uses(BOLT, PREY)) {
        @Override
        public void onStart(Step step) {
            step.spawn(BOLT, Payload.EMPTY.with(PREY, step.target()));
        }
    };

    private final World world;
    private final ServerSession session;
    private final ClientReplica replica;
    private final List<Actor> crowd = new ArrayList<>();
    private long ticks;
    private long mispredictions;

    Archer() {
        Rules rules = Rules.builder()
                .add(DefinitionFiles.readResources(Hero.class, "hero.json"))
                .position(Hero.X, Hero.Y)
                .add(FIRE, RUNNER, new Homing(), new Walking())
                .build();
        world = World.create(rules);
        Actor hero = world.spawn(Hero.ARCHETYPE);
        hero.grant(FIRE);
        for (int i = 0; i < CROWD; i++) {
            crowd.add(world.spawn(RUNNER, Payload.of(Hero.Y, i)));
        }
        session = new ServerSession(world, 1);
        session.control(hero);
        session.chooseRelevant(interest -> crowd.forEach(actor -> interest.add(actor, 1)));
        replica = new ClientReplica(rules);
        replica.readSnapshot(session.writeSnapshot(BYTES));
        replica.setAlwaysRollingBack(true);
        replica.addListener(new PredictionListener() {
            @Override
            public void onMisprediction(Misprediction misprediction) {
                mispredictions++;
            }
        });
        for (int i = 0; i < LEAD_TICKS; i++) {
            predict();
        }
        replica.controller().set(Hero.MOVE_X, 1);
        for (int i = 0; i < BOLTS + 2 * LEAD_TICKS; i++) {
            if (i < BOLTS) {
                replica.controller()
                        .press(
                                FIRE,
                                Payload.targeting(crowd.get(i * CROWD / BOLTS).id()));
            }
            frame();
        }
    }

    void frame() {
        predict();
        // Back and forth, and faster than the bolts, which therefore never stop steering.
        float x = Math.abs(world.tick() % 120 - 60) * 2 * METRES_PER_TICK;
        for (int i = 0; i < CROWD; i++) {
            crowd.get(i).set(Hero.X, x);
        }
        world.step();
        replica.readSnapshot(session.writeSnapshot(BYTES));
        session.acknowledge(replica.snapshotTick());
        replica.present(1, world.tick() - 1.5, 1.0 / 60);
        ticks++;
    }

    private void predict() {
        replica.step();
        session.readInput(replica.writeInput(1, BYTES));
    }

    void verify() {
        Work.requireCount(replica.rollbacks(), ticks, "the number of rollbacks");
        Work.requireCount(mispredictions, 0, "the number of mispredictions");
        Work.requireCount(replica.tick() - replica.snapshotTick(), LEAD_TICKS, "the length of a replay");
        Work.requireCount(replica.ownedActors().size(), BOLTS, "the number of bolts");
        Work.requireCount(replica.actors().size(), 1 + BOLTS + CROWD, "the number of actors in sight");
        Work.require(
                replica.ownedActors().stream().anyMatch(bolt -> bolt.get(BRUSHES) > 0), "no bolt came near the crowd");
        Map<ActorId, Float> predicted =
                replica.ownedActors().stream().collect(Collectors.toMap(ActorView::id, bolt -> bolt.get(Hero.X)));
        for (int i = 0; i < LEAD_TICKS; i++) {
            frame();
        }
        predicted.forEach(
                (id, x) -> Work.requireEqual(requireNonNull(world.find(id)).get(Hero.X), x, "a bolt's position"));
    }

    /** The examples' movement, for the hero alone. */
    private static final class Walking extends GameSystem {
        private final Movement movement = new Movement();

        Walking() {
            super("walking", new Movement().dependencies().toArray(new Definition[0]));
        }

        @Override
        public boolean runsOn(Archetype archetype) {
            return archetype.equals(Hero.ARCHETYPE);
        }

        @Override
        public void step(ActorStep step) {
            movement.step(step);
        }
    }

    /** Steers a bolt at its prey, and checks for contact as a real bolt would. The bolt never bursts. */
    private static final class Homing extends GameSystem {
        Homing() {
            super("homing", Sight.of(Hero.X, Hero.Y), PREY, BRUSHES);
        }

        @Override
        public boolean runsOn(Archetype archetype) {
            return archetype.equals(BOLT);
        }

        @Override
        public void step(ActorStep step) {
            Seen prey = step.seen(step.get(PREY));
            if (prey != null) {
                float dx = prey.get(Hero.X) - step.get(Hero.X);
                float dy = prey.get(Hero.Y) - step.get(Hero.Y);
                float scale = METRES_PER_TICK / Math.max(METRES_PER_TICK, (float) Math.sqrt(dx * dx + dy * dy));
                step.set(Hero.X, step.get(Hero.X) + dx * scale);
                step.set(Hero.Y, step.get(Hero.Y) + dy * scale);
            }
            step.set(BRUSHES, Math.min(1000, step.get(BRUSHES) + step.near(0.5f).size()));
        }
    }
}

package dev.precast.examples.tools.bench;

import static java.util.Objects.requireNonNull;

import dev.precast.ability.Actor;
import dev.precast.examples.abilities.Dash;
import dev.precast.examples.abilities.Hero;
import dev.precast.examples.abilities.Movement;
import dev.precast.json.DefinitionFiles;
import dev.precast.net.internal.replication.client.ClientReplica;
import dev.precast.net.internal.replication.server.PressCounter;
import dev.precast.net.internal.replication.server.ServerSession;
import dev.precast.net.transport.Connection;
import dev.precast.rules.Rules;
import dev.precast.variable.Payload;
import dev.precast.world.World;

/**
 * A player who runs and dashes flat out, 30 ticks ahead of the server, with no network between the two. A snapshot
 * comes every tick, and each one makes the client restore and replay.
 */
final class Dasher {
    static final int LEAD_TICKS = 30;

    private static final int COOLDOWN_TICKS = 18;
    private static final int BYTES = Connection.MAX_DATAGRAM_BYTES;

    private final Dash dash = new Dash();
    private final Payload east = Payload.of(Hero.AIM, 0);
    private final Payload west = Payload.of(Hero.AIM, 180);
    private final World world;
    private final Actor hero;
    private final ServerSession session;
    private final ClientReplica replica;
    private final float[] predictedX = new float[LEAD_TICKS + 1];
    private long ticks;
    private long presses;
    private long accepted;
    private long rejected;
    private long ticksMoved;

    Dasher() {
        Rules rules = Rules.builder()
                .add(DefinitionFiles.readResources(Hero.class, "hero.json", "dash.json"))
                .add(dash, new Movement())
                .build();
        world = World.create(rules);
        hero = world.spawn(Hero.ARCHETYPE);
        hero.grant(dash);
        session = new ServerSession(world, 1, new PressCounter() {
            @Override
            public void answered(boolean isAccepted) {
                accepted += isAccepted ? 1 : 0;
                rejected += isAccepted ? 0 : 1;
            }
        });
        session.control(hero);
        replica = new ClientReplica(rules);
        replica.readSnapshot(session.writeSnapshot(BYTES));
        replica.setAlwaysRollingBack(true);
        for (int i = 0; i < LEAD_TICKS; i++) {
            predict();
        }
    }

    /** The game's part of a frame: it turns round and dashes whenever the cooldown is over. */
    void press() {
        if (ticks % COOLDOWN_TICKS == 0) {
            boolean eastwards = presses++ % 2 == 0;
            replica.controller().set(Hero.MOVE_X, eastwards ? 1 : -1);
            Work.require(
                    replica.controller().press(dash, eastwards ? east : west).isSent(), "a dash was refused");
        }
    }

    /** The library's part: a predicted tick, the server's tick, its snapshot, and the replay. */
    void tick() {
        predict();
        float before = hero.get(Hero.X);
        world.step();
        Work.requireEqual(hero.get(Hero.X), predictedX[slotOf(world.tick())], "the server's position");
        ticksMoved += hero.get(Hero.X) != before ? 1 : 0;
        replica.readSnapshot(session.writeSnapshot(BYTES));
        session.acknowledge(replica.snapshotTick());
        replica.present(1, (double) world.tick(), 1.0 / 60);
        ticks++;
    }

    private void predict() {
        replica.step();
        predictedX[slotOf(replica.tick())] = requireNonNull(replica.actor()).get(Hero.X);
        session.readInput(replica.writeInput(1, BYTES));
    }

    private int slotOf(long tick) {
        return (int) (tick % predictedX.length);
    }

    void verify() {
        Work.require(ticks > LEAD_TICKS, "the server never reached the first dash");
        Work.requireCount(replica.rollbacks(), ticks, "the number of rollbacks");
        Work.requireCount(replica.tick() - replica.snapshotTick(), LEAD_TICKS, "the length of a replay");
        Work.requireCount(ticksMoved, ticks - LEAD_TICKS, "the number of ticks with movement");
        Work.requireCount(rejected, 0, "the number of rejections");
        Work.require(accepted >= presses - 2, "the server missed dashes");
    }
}

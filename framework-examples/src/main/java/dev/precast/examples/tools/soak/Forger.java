package dev.precast.examples.tools.soak;

import static dev.precast.examples.tools.soak.Vocabulary.AIM;
import static dev.precast.examples.tools.soak.Vocabulary.MOVE;

import dev.precast.ability.Ability;
import dev.precast.ability.AbilityBuilder;
import dev.precast.ability.Actor;
import dev.precast.ability.Controller;
import dev.precast.ability.Signal;
import dev.precast.actor.Archetype;
import dev.precast.id.ActorId;
import dev.precast.net.internal.replication.client.ClientReplica;
import dev.precast.net.internal.replication.server.ServerSession;
import dev.precast.net.internal.replication.wire.ProtocolException;
import dev.precast.net.transport.Connection;
import dev.precast.rules.Rules;
import dev.precast.shape.ToggleAbility;
import dev.precast.variable.Payload;
import dev.precast.world.World;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * A cheat. It plays a private game in which every ability is free, on a false clock, and sends that game's input to the
 * real world: well-formed commands of every kind, at any time, that no honest controller would let through.
 */
final class Forger {
    private static final List<Long> FIRST_KEYS = List.of(1L, (1L << 16) - 40, (1L << 32) - 40);

    private final Dice dice;
    private final Kit kit;
    private final World world;
    private final Actor actor;
    private final Rules freeRules;
    private final Archetype freeHero;
    private Game game;
    private long clockError;
    private int fakeRespawns;

    /** The real session, and the private game that feeds it. */
    private record Game(ServerSession real, World fake, ServerSession answers, ClientReplica replica) {}

    Forger(Dice dice, Kit kit, World world, Actor actor) {
        this.dice = dice;
        this.kit = kit;
        this.world = world;
        this.actor = actor;
        freeHero = Archetype.named("hero")
                .abilities(kit.rules.all(Ability.class).stream().map(this::free).toArray(Ability[]::new))
                .build();
        freeRules = Rules.builder().tickRate(kit.tickRate).add(freeHero, MOVE).build();
        game = open(dice.pick(FIRST_KEYS));
    }

    /** A copy of the ability with no cost. It has a release handler only so that the controller sends releases. */
    private Ability free(Ability real) {
        AbilityBuilder settings =
                Ability.named(real.name()).uses(AIM).interruptibleByPlayer().on(Signal.RELEASED, step -> {});
        if (kit.fights) {
            settings.sees();
        }
        return dice.chance(0.3) ? new ToggleAbility(settings) : new Ability(settings.lasts(kit.lasting(1)));
    }

    private Game open(long firstKey) {
        World fake = World.builder(freeRules)
                .seed(0)
                .startTick(Math.max(0, world.tick() - kit.tickRate / 4))
                .build();

        Game opened = new Game(
                new ServerSession(world, firstKey),
                fake,
                new ServerSession(fake, firstKey),
                new ClientReplica(freeRules));
        fakeRespawns = 0;
        opened.real.control(actor);
        opened.answers.control(fake.spawn(freeHero));
        opened.replica.readSnapshot(opened.answers.writeSnapshot(0));
        return opened;
    }

    void play(double seconds) {
        if (!actor.exists()) {
            return;
        }
        if (dice.chance(seconds * 2)) {
            clockError = Math.round(dice.real(-0.3, dice.chance(0.8) ? 0.05 : 2.1) * kit.tickRate);
        }
        try {
            while (game.replica.tick() < world.tick() + clockError) {
                forgeTick();
            }
        } catch (ProtocolException caught) {
            // Reconnect at once, to test whether a new session gives a cheat any advantage.
            clockError = 0;
            game = open(game.real.close());
        }
    }

    private void forgeTick() {
        // Keep the fake hero's respawn count in step, because a command counts only in the life that it names.
        for (; fakeRespawns < actor.get(Vocabulary.LIFE); fakeRespawns++) {
            game.fake.actors().get(0).respawn();
        }
        Controller controller = game.replica.controller();
        for (Ability ability : kit.pressed) {
            dice.maybe(0.4, () -> controller.press(ability, Payload.targeting(new ActorId(dice.between(0, 8)))));
            dice.maybe(0.1, () -> controller.release(ability));
            dice.maybe(0.02, () -> controller.interrupt(ability));
        }
        dice.maybe(0.1, () -> controller.press(dice.pick(freeRules.all(Ability.class))));
        game.replica.step();
        ByteBuffer input = game.replica.writeInput(1, Connection.MAX_DATAGRAM_BYTES);
        game.answers.readInput(input);
        game.real.readInput(input);
        game.fake.step();
        game.replica.readSnapshot(game.answers.writeSnapshot(0));
        game.answers.acknowledge(game.fake.tick());
        // Never call present(): its views would name snapshots that the real session never sent.
    }

    void leave() {
        game.real.close();
    }
}

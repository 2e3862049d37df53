package dev.precast.examples.tools.scenario;

import static dev.precast.examples.abilities.shared.Body.HEALTH;
import static dev.precast.examples.abilities.shared.Body.MOVE_X;
import static dev.precast.examples.abilities.shared.Body.MOVE_Y;
import static dev.precast.examples.abilities.shared.Body.X;
import static dev.precast.examples.abilities.shared.Body.Y;

import dev.precast.ability.Actor;
import dev.precast.ability.AuthorityWorld;
import dev.precast.examples.abilities.shared.Ball;
import dev.precast.examples.abilities.shared.Fighter;
import dev.precast.examples.abilities.shared.Monsters;
import dev.precast.variable.Payload;
import dev.precast.world.World;
import java.util.function.LongPredicate;

/** A brawl's server side: the two fighters, and the ball or the monsters. */
public final class Pit {
    private static final int MONSTERS = 60;

    private final Actor hero;
    private final Actor rival;

    /**
     * Spawns and arms them in a world with the brawl's rules.
     *
     * @param isOn whether the monsters hunt in a tick
     */
    public Pit(Brawl brawl, World world, LongPredicate isOn) {
        hero = enter(brawl, world, -3, 1);
        rival = enter(brawl, world, 3, brawl == Brawl.MONSTERS ? 1 : 2);
        if (brawl == Brawl.BALL) {
            Actor ball = world.spawn(Ball.ARCHETYPE);
            world.addSystem(ignored -> Ball.judge(ball));
        } else if (brawl == Brawl.MONSTERS) {
            for (int i = 0; i < MONSTERS; i++) {
                Actor monster = world.spawn(
                        Monsters.ARCHETYPE, Payload.of(X, i % 10 * 3f - 13.5f).with(Y, Math.floorDiv(i, 10) * 4f - 10));
                monster.setTeam(2);
                Actor prey = i % 2 == 0 ? hero : rival;
                world.addSystem(server -> hunt(server, monster, prey, isOn.test(server.tick())));
            }
        }
        world.addSystem(server -> server.actors().forEach(Pit::heal));
    }

    private static Actor enter(Brawl brawl, World world, float x, int team) {
        Actor fighter = world.spawn(Fighter.ARCHETYPE, Payload.of(X, x));
        fighter.setTeam(team);
        brawl.attacks().forEach(fighter::grant);
        brawl.reactions().forEach(fighter::grant);
        return fighter;
    }

    private static void hunt(AuthorityWorld world, Actor monster, Actor prey, boolean isOn) {
        if (isOn) {
            Monsters.steer(world, monster, prey);
        } else {
            monster.controller().set(MOVE_X, 0);
            monster.controller().set(MOVE_Y, 0);
        }
    }

    /** Refills health, so that the fight never ends. */
    private static void heal(Actor actor) {
        if (actor.get(HEALTH) < 100) {
            actor.setBase(HEALTH, 1000);
        }
    }

    /** The measured player's actor. */
    public Actor hero() {
        return hero;
    }

    /** The other player's actor. */
    public Actor rival() {
        return rival;
    }
}

package dev.precast.examples.tools.scenario;

import static dev.precast.examples.abilities.Hero.HEALTH;
import static dev.precast.examples.abilities.Hero.X;

import dev.precast.ability.Actor;
import dev.precast.examples.abilities.Hero;
import dev.precast.examples.abilities.fights.Pet;
import dev.precast.variable.Payload;
import dev.precast.world.World;

/** A duel's server side: the two heroes, and a pet if the duel has one. */
public final class Ring {
    private final Actor hero;
    private final Actor rival;
    private final Actor striker;

    /** Spawns and arms them in a world with the duel's rules. */
    public Ring(Duel duel, World world) {
        hero = world.spawn(Hero.ARCHETYPE, Payload.of(X, -2));
        rival = world.spawn(Hero.ARCHETYPE, Payload.of(X, 2));
        striker = duel == Duel.PET ? Pet.summon(world, hero) : hero;
        duel.rivalAbility().ifPresent(rival::grant);
        if (duel != Duel.PET && !duel.ability().equals(duel.rivalAbility())) {
            duel.ability().ifPresent(hero::grant);
        }
        world.addSystem(ignored -> {
            revive(hero);
            revive(rival);
        });
    }

    /** The measured player's actor. */
    public Actor hero() {
        return hero;
    }

    /** The other player's actor. */
    public Actor rival() {
        return rival;
    }

    /** The actor that the measured player's presses are for: the pet, or else the hero. */
    public Actor striker() {
        return striker;
    }

    /** Refills health, so that the duel never ends. */
    private static void revive(Actor actor) {
        if (actor.get(HEALTH) == 0) {
            actor.setBase(HEALTH, 100);
        }
    }
}

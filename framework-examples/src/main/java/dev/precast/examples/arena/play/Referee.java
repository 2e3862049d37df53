package dev.precast.examples.arena.play;

import dev.precast.ability.Actor;
import dev.precast.ability.AuthorityWorld;
import dev.precast.actor.ActorView;
import dev.precast.actor.Archetype;
import dev.precast.attribute.Visibility;
import dev.precast.effect.EffectSpec;
import dev.precast.id.ActorId;
import dev.precast.variable.BooleanVariable;
import dev.precast.variable.Variable;
import java.util.Collections;
import java.util.Comparator;

/** What only the server decides, each tick: whom a missile hits, and when and where fighters come in. */
public final class Referee {
    static final BooleanVariable BLAST_DEALT =
            Variable.ofBoolean("arena.blastDealt").visibility(Visibility.SERVER).build();

    private Referee() {}

    /** Brings a new fighter onto the field. */
    public static Actor admit(AuthorityWorld world, Archetype kind) {
        Field.Spot spot = entrance(world, kind, ActorId.NONE);
        return world.spawn(kind, Body.at(spot.x(), spot.y()));
    }

    /** Runs at the end of each tick. */
    static void judge(AuthorityWorld world) {
        for (Actor actor : world.actors()) {
            if (Fighters.isFighter(actor)) {
                respawnWhenDue(world, actor);
            } else if (actor.exists()
                    && !actor.get(BLAST_DEALT)
                    && (actor.has(Tags.BURST) || touchesEnemy(world, actor))) {
                burst(world, actor);
            }
        }
    }

    private static void respawnWhenDue(AuthorityWorld world, Actor fighter) {
        if (fighter.has(Tags.DEAD) && fighter.stacks(Effects.RESPAWNING) == 0) {
            Field.Spot spot = entrance(world, fighter.archetype(), fighter.id());
            fighter.respawn();
            fighter.set(Body.X, spot.x());
            fighter.set(Body.Y, spot.y());
        }
    }

    /** The boss has the middle. Anyone else gets the entrance that is farthest from an enemy. */
    private static Field.Spot entrance(AuthorityWorld world, Archetype kind, ActorId fighter) {
        if (kind.equals(Fighters.BOSS)) {
            return new Field.Spot(Field.WIDTH / 2, Field.HEIGHT / 2);
        }
        return Collections.max(world.data(Field.class).entrances(), Comparator.comparingDouble(spot -> {
            ActorView enemy = Fighters.nearestEnemy(world, fighter, spot.x(), spot.y());
            return enemy == null ? 0 : Body.distance(Body.at(spot.x(), spot.y()), enemy);
        }));
    }

    private static boolean touchesEnemy(AuthorityWorld world, Actor missile) {
        for (Actor other : world.actors()) {
            if (isWithin(missile, other, missile.get(Stats.RADIUS))) {
                return true;
            }
        }
        return false;
    }

    /** The missile stays where it burst until its lifespan ends, so a client that lost a snapshot still sees the blast. */
    private static void burst(AuthorityWorld world, Actor missile) {
        missile.addTag(Tags.BURST);
        missile.set(BLAST_DEALT, true);
        Actor caster = world.find(missile.spawner());
        if (caster == null) {
            return;
        }
        EffectSpec blast = caster.spec(Effects.BLAST_HIT);
        for (Actor other : world.actors()) {
            if (isWithin(missile, other, Kit.BLAST_RADIUS)
                    && world.data(Field.class).isClearBetween(missile, other)) {
                blast.applyTo(other.id());
            }
        }
    }

    private static boolean isWithin(Actor missile, Actor other, float reach) {
        return Fighters.isEnemy(missile.spawner(), other)
                && Body.distance(missile, other) <= reach + other.get(Stats.RADIUS);
    }
}

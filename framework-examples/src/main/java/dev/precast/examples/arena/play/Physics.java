package dev.precast.examples.arena.play;

import dev.precast.actor.Archetype;
import dev.precast.bodies.Bodies;
import dev.precast.bodies.Motion;
import dev.precast.bodies.Mover;
import dev.precast.bodies.Projectile;
import dev.precast.cue.Cue;
import dev.precast.effect.Effect;
import dev.precast.id.Definition;
import dev.precast.tag.TagQuery;
import dev.precast.variable.Payload;
import java.util.List;

/**
 * The movement and collisions of fighters and missiles. Every shape has a radius of 1, and is scaled by its actor's
 * radius, which {@code arena.json} tunes.
 */
final class Physics {
    /** What an ability or a system must declare that it sees, to look for enemies. */
    static final Definition[] LOOKS = {Bodies.SIGHT, Tags.DEAD};

    /** The most that {@code arena.json} allows. */
    private static final float GREATEST_RADIUS = 30;

    private Physics() {}

    static Bodies bodies() {
        // docs:begin arena-bodies
        Mover fighter = Mover.flat(1, Stats.SPEED)
                .steeredBy(Mover.MOVE, Body.AIM)
                .steeredWhen(TagQuery.none(Tags.STUNNED, Tags.DEAD))
                .solidWhen(TagQuery.none(Tags.DEAD));
        Bodies.Builder bodies = Bodies.in(Field.LEVEL)
                .position(Body.POSITION)
                .facing(Body.FACING)
                .scaledBy(Stats.RADIUS, GREATEST_RADIUS)
                .add(Fighters.MISSILE, missile(Effects.BLAST_HIT, Kit.BLAST_REACH, Cues.EXPLODED))
                .add(Fighters.DART, missile(Effects.DART_HIT, 0, Cues.POPPED))
                .motions(
                        Motion.dash(Kit.LUNGE, Body.RUSH_DIRECTION, Stats.DASH_SPEED),
                        Motion.dash(Effects.REELING, Effects.PUSH_DIRECTION, Stats.KNOCKBACK_SPEED));
        // docs:end arena-bodies
        for (Archetype kind : List.of(Fighters.PLAYER, Fighters.BOT, Fighters.BOSS)) {
            bodies.add(kind, fighter).add(Model.SHARED.twinOf(kind), fighter);
        }
        return bodies.build();
    }

    /**
     * A missile that bursts on a wall or an enemy. The blast gets one extra pixel, so that it includes the enemy that
     * was touched.
     */
    private static Projectile missile(Effect hit, float blastReach, Cue burst) {
        Arc blast = new Arc(blastReach + 1, Geometry.TURN);
        return Projectile.ofRadius(1)
                .meeting(Arc.LIVING_ENEMIES)
                .onImpact(
                        (step, contact) -> {
                            blast.enemies(step, 0).forEach(enemy -> step.hit(enemy, step.spec(hit)));
                            step.cue(burst, Payload.of(Body.POSITION, step.get(Body.POSITION)));
                        },
                        hit,
                        burst);
    }
}

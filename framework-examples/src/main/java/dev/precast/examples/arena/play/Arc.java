package dev.precast.examples.arena.play;

import dev.precast.ability.ActorStep;
import dev.precast.ability.Cosmetic;
import dev.precast.actor.ActorView;
import dev.precast.actor.Seen;
import dev.precast.bodies.Contact;
import dev.precast.bodies.Filter;
import dev.precast.bodies.Shape;
import dev.precast.bodies.Space;
import dev.precast.tag.TagQuery;
import dev.precast.variable.Vec3;
import java.util.List;

/**
 * A part of a ring around an actor: what a swing covers, or where a lunge or a dart looks for its prey.
 *
 * @param reach counts from the actor's edge
 * @param sweep in radians, clockwise if negative
 */
public record Arc(float reach, float sweep) {
    static final Filter LIVING_ENEMIES = Filter.ENEMIES.matching(TagQuery.none(Tags.DEAD));

    /** The enemies in the arc that no wall shelters, nearest first. */
    List<Seen> enemies(ActorStep step, float direction) {
        Vec3 centre = step.get(Body.POSITION);
        float range = step.get(Stats.RADIUS) + reach;
        Shape shape = sweep == Geometry.TURN
                ? Shape.sphere(centre, range)
                : Shape.cone(centre, Geometry.towards(direction), range, 360 * Math.abs(sweep) / Geometry.TURN);
        return Space.of(step).only(LIVING_ENEMIES).overlapInSight(shape).stream()
                .map(Contact::actor)
                .toList();
    }

    /** Has the presenter draw a swing through this arc. */
    void show(Cosmetic view) {
        ActorView fighter = view.actor();
        view.presenter(Presenter.class)
                .ifPresent(presenter ->
                        presenter.swing(view, fighter.get(Body.FACING), fighter.get(Stats.RADIUS) + reach, sweep));
    }
}

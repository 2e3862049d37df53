package dev.precast.bodies;

import dev.precast.ability.Ability;
import dev.precast.ability.ActorStep;
import dev.precast.ability.Sight;
import dev.precast.actor.Archetype;
import dev.precast.effect.Effect;
import dev.precast.effect.Magnitude;
import dev.precast.id.Definition;
import dev.precast.rules.Rules;
import dev.precast.tag.TagQuery;
import dev.precast.variable.VectorVariable;
import java.util.ArrayList;
import java.util.List;

/**
 * A system that runs on no actor. {@link Bodies#SIGHT} names it, and it checks the bodies against the finished rules.
 */
final class SightSystem extends BodyPhysics {

    SightSystem(Bodies bodies, Sight sight) {
        super(bodies, sight);
    }

    @Override
    public boolean runsOn(Archetype archetype) {
        return false;
    }

    @Override
    public void step(ActorStep step) {
        throw new IllegalStateException(this + " runs on no actor.");
    }

    @Override
    protected List<String> problems(Rules rules) {
        List<String> problems = new ArrayList<>();
        if (!rules.position().equals(bodies.position.axes())) {
            problems.add("needs " + bodies.position
                    + " as the rules' position. Give another to Bodies.Builder.position, and not to the rules.");
        }
        bodies.byKind.forEach((kind, body) -> {
            if (body.mover != null && body.mover.isFlat() != bodies.position.isFlat()) {
                problems.add("has a mover for " + kind + " that does not suit " + bodies.position
                        + ". Mover.flat needs a vector of two as the position, and Mover.capsule one of three.");
            }
        });
        if (!bodies.motions.isEmpty() && bodies.byKind.values().stream().allMatch(body -> body.mover == null)) {
            problems.add("has motions, but no archetype has a mover for them to move. Add one.");
        }
        for (Archetype kind : rules.all(Archetype.class)) {
            if (bodies.of(kind).mover == null
                    && kind.abilities().keySet().stream()
                            .anyMatch(ability -> rules.resolve(Ability.class, ability) instanceof Jump)) {
                problems.add("has no mover for " + kind + ", which has a Jump. Give it one with Bodies.Builder.add.");
            }
        }
        bodies.motions.forEach(motion -> check(motion, rules, problems));
        ZoneSystem.zonesOf(bodies).forEach(zone -> check(zone, rules, problems));
        return problems;
    }

    private static void check(Motion motion, Rules rules, List<String> problems) {
        Definition cause = rules.resolve(Definition.class, motion.cause);
        Magnitude duration = cause instanceof Effect effect
                ? rules.traits(effect).duration()
                : rules.traits((Ability) cause).duration();
        if (cause instanceof Effect effect
                ? rules.traits(effect).isInstant()
                : duration != null && duration.constant().orElse(1f) == 0) {
            problems.add("has " + motion + ", which is over at once. Give the cause a duration.");
        } else if (duration == null
                && (motion.kind == Motion.Kind.CURVE
                        || ((motion.endsAtWalls || motion.carrierCondition != TagQuery.ALWAYS)
                                && cause instanceof Ability))) {
            problems.add("has " + motion + ", which needs a cause with a set end. Give the cause a duration.");
        }
        Definition read = motion.variable instanceof VectorVariable vector ? vector.x() : motion.variable;
        if (read != null && !motion.readsActor() && !cause.dependencies().contains(read)) {
            problems.add(
                    "has " + motion + ", which reads " + motion.variable + ". List that among the cause's variables.");
        }
    }

    private void check(Zone zone, Rules rules, List<String> problems) {
        if (!rules.all(Effect.class).contains(zone.effect)
                || bodies.byKind.entrySet().stream()
                        .noneMatch(kind -> ZoneSystem.canAffect(zone, kind.getKey(), kind.getValue()))) {
            problems.add("has a zone of " + zone.effect
                    + " that can affect nobody. Give an archetype that it admits a mover or a hitbox.");
        } else if (rules.traits(zone.effect).isInstant()
                || rules.traits(zone.effect).isSaved()) {
            problems.add(
                    "has a zone of " + zone.effect
                            + ", which must last, and must not be saved with an actor who may come back elsewhere. Use Effect.infinite with notSaved().");
        }
    }
}

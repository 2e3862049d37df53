package dev.precast.bodies;

import static java.util.Objects.requireNonNull;

import dev.precast.ability.ActorStep;
import dev.precast.ability.Sight;
import dev.precast.actor.Archetype;
import dev.precast.actor.Seen;
import dev.precast.bodies.internal.Point;
import dev.precast.id.Definition;
import dev.precast.rules.GameSystem;
import dev.precast.rules.Physics;
import dev.precast.variable.IntVariable;
import dev.precast.variable.Vec3;
import dev.precast.variable.VectorVariable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Flies the projectiles of one archetype. */
final class ProjectileSystem extends GameSystem {
    /** Enough to pierce the most actors, and to rattle in a corner. The rest of that tick's flight is dropped. */
    private static final int MOST_CONTACTS = Limits.PIERCINGS + 8;

    private final Bodies bodies;
    private final Archetype kind;
    private final Projectile projectile;
    private final @Nullable Deflection deflection;

    private ProjectileSystem(Bodies bodies, Archetype kind, Projectile projectile, @Nullable Deflection deflection) {
        super(
                "bodies.projectile." + kind.name(),
                Sight.of(Stream.concat(Stream.of(Bodies.SIGHT), projectile.seenTags().stream())
                        .toArray(Definition[]::new)),
                Stream.concat(
                                projectile.uses().stream(),
                                deflection == null
                                        ? Stream.of(Bodies.VELOCITY)
                                        : Stream.of(Bodies.VELOCITY, deflection.effect))
                        .toArray(Definition[]::new));
        this.bodies = bodies;
        this.kind = kind;
        this.projectile = projectile;
        this.deflection = deflection;
    }

    static void addTo(List<Definition> definitions, Bodies bodies, Archetype kind, Projectile projectile) {
        Deflection deflection = projectile.deflector == null ? null : Deflection.of(kind, projectile.deflectionCues);
        definitions.add(new ProjectileSystem(bodies, kind, projectile, deflection));
        if (deflection != null) {
            definitions.add(deflection);
        }
    }

    @Override
    public boolean runsOn(Archetype archetype) {
        return archetype.equals(kind);
    }

    /** Half of the tick's gravity comes before the flight and half after, which gives the exact arc at any tick rate. */
    @Override
    public void step(ActorStep step) {
        float seconds = step.tickSeconds() * step.timeScale();
        float gain = (float) projectile.gravity.read(step) * seconds;
        float radius =
                projectile.radius * (bodies.scale == null ? 1 : (float) bodies.limitScale(step.get(bodies.scale)));
        Query<Seen> query = Space.of(step).only(projectile.filter).query();
        accelerate(step, -gain / 2);
        if (!step.hasLifespan() && velocity(step).length() > 0) {
            step.set(State.FLOWN, step.get(State.FLOWN) + seconds);
        }
        Seen thrower = throwerAround(step, query, radius);
        for (int contacts = 0; contacts < MOST_CONTACTS && seconds > 0; contacts++) {
            Vec3 move = velocity(step).times(seconds);
            Contact<Seen> contact = advance(step, query, move, radius, projectile.bounces == 0, passed(step, thrower));
            seconds -= seconds * shareOf(move, contact);
            if (contact != null && !meet(step, query, contact, radius, gain)) {
                step.despawn(step.id());
                return;
            }
        }
        accelerate(step, -gain / 2);
        if (step.get(State.FLOWN) >= Physics.LONGEST_FLIGHT_SECONDS) {
            step.despawn(step.id());
        }
    }

    /** Moves the actor as a sphere, as far as its first contact. */
    static @Nullable Contact<Seen> advance(
            ActorStep step, Query<Seen> query, Vec3 move, float radius, boolean startCounts, List<Seen> passed) {
        VectorVariable position = query.bodies.position;
        Vec3 from = step.get(position);
        Contact<Seen> contact = query.sweep(query.sphere(from, radius), new Point().set(move), startCounts, passed);
        step.set(position, from.plus(move.times(shareOf(move, contact))));
        return contact;
    }

    private static float shareOf(Vec3 move, @Nullable Contact<Seen> contact) {
        return contact == null ? 1 : contact.distance() == 0 ? 0 : Math.min(1, contact.distance() / move.length());
    }

    private Vec3 velocity(ActorStep step) {
        Vec3 velocity = step.get(Bodies.VELOCITY);
        return bodies.position.isFlat() ? new Vec3(velocity.x(), velocity.y()) : velocity;
    }

    static void accelerate(ActorStep step, float upwards) {
        step.set(Bodies.VELOCITY.y(), step.get(Bodies.VELOCITY.y()) + upwards);
    }

    /** A projectile often starts inside its thrower, and must not meet the thrower until it has come out. */
    private @Nullable Seen throwerAround(ActorStep step, Query<Seen> query, float radius) {
        Seen thrower = step.get(State.HAS_LEFT_THROWER) ? null : step.seen(step.spawner());
        boolean isInside = thrower != null
                && (bodies.of(thrower.archetype()).hasSolids || query.admits(thrower))
                && Space.of(step).overlap(Shape.sphere(step.get(bodies.position), radius)).stream()
                        .anyMatch(contact -> contact.actor().id().equals(thrower.id()));
        step.set(State.HAS_LEFT_THROWER, !isInside);
        return isInside ? thrower : null;
    }

    private List<Seen> passed(ActorStep step, @Nullable Seen thrower) {
        int count = projectile.piercings == 0 ? 0 : step.get(State.PIERCINGS);
        List<Seen> passed = count == 0 && thrower == null ? List.of() : new ArrayList<>();
        if (thrower != null) {
            passed.add(thrower);
        }
        for (int i = 0; i < count; i++) {
            Stream.ofNullable(step.seen(step.get(State.PIERCED.at(i)))).forEach(passed::add);
        }
        return passed;
    }

    /** Returns whether it flies on. */
    private boolean meet(ActorStep step, Query<Seen> query, Contact<Seen> contact, float radius, float gain) {
        step.set(State.FLOWN, 0);
        Seen victim = contact.isActor() && query.admits(contact.actor()) ? contact.actor() : null;
        if (victim != null && deflection != null && victim.has(requireNonNull(projectile.deflector))) {
            deflection.begin(
                    step, victim, step.get(bodies.position), velocity(step).times(-1));
            return false;
        }
        float intoWall = -velocity(step).dot(contact.normal());
        boolean slides = contact.isSolid()
                && projectile.bounces > 0
                && intoWall * projectile.bounciness
                        <= 2 * gain * contact.normal().y()
                && contact.normal().y() > 0
                && gain > 0;
        // A hard landing is an impact even if too little speed is left to bounce.
        if (!slides || intoWall > 2 * gain) {
            if (victim != null && projectile.effect != null) {
                step.hit(victim, step.spec(projectile.effect));
            }
            projectile.onImpact.accept(step, contact);
        }
        if (!contact.isSolid()) {
            if (!countUp(step, State.PIERCINGS, projectile.piercings)) {
                return false;
            }
            step.set(
                    State.PIERCED.at(step.get(State.PIERCINGS) - 1),
                    contact.actor().id());
            return true;
        }
        if (!slides && projectile.bounces != Projectile.ALWAYS && !countUp(step, State.BOUNCES, projectile.bounces)) {
            return false;
        }
        bounce(step, contact, radius, intoWall * (slides ? 1 : 1 + projectile.bounciness));
        return true;
    }

    private static boolean countUp(ActorStep step, IntVariable count, int limit) {
        boolean hasRoom = limit > 0 && step.get(count) < limit;
        if (hasRoom) {
            step.set(count, step.get(count) + 1);
        }
        return hasRoom;
    }

    /** Friction takes speed along the wall in proportion to the push, so one rule serves a bounce and a slide. */
    private void bounce(ActorStep step, Contact<Seen> contact, float radius, float push) {
        Vec3 normal = contact.normal();
        Vec3 velocity = velocity(step);
        float outwards = velocity.dot(normal);
        Vec3 along = velocity.minus(normal.times(outwards));
        float speed = along.length();
        float kept = speed == 0 ? 0 : Math.max(0, 1 - projectile.friction * push / speed);
        // A trace of speed away from the wall keeps rounding from meeting it again in this tick.
        step.set(Bodies.VELOCITY, along.times(kept).plus(normal.times(outwards + push + speed * kept * 1e-6f)));
        Vec3 at = step.get(bodies.position);
        float depth = radius - at.minus(contact.point()).dot(normal);
        if (depth > radius / 20) {
            step.set(bodies.position, at.plus(normal.times(depth)));
        }
    }
}

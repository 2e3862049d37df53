package dev.precast.bodies;

import dev.precast.ability.ActorStep;
import dev.precast.ability.Sight;
import dev.precast.actor.ActorView;
import dev.precast.actor.Archetype;
import dev.precast.actor.Scene;
import dev.precast.actor.Seen;
import dev.precast.bodies.internal.Point;
import dev.precast.bodies.internal.Pose;
import dev.precast.bodies.internal.Turns;
import dev.precast.id.ActorId;
import dev.precast.rules.Physics;
import dev.precast.tag.TagQuery;
import dev.precast.tag.Tagged;
import dev.precast.variable.FloatVariable;
import dev.precast.variable.Payload;
import dev.precast.variable.Vec3;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Carries out the actions of definition files with the level, the hitboxes and the movers. */
abstract class BodyPhysics extends Physics {
    final Bodies bodies;

    BodyPhysics(Bodies bodies, Sight sight) {
        super(sight, Bodies.VELOCITY);
        this.bodies = bodies;
    }

    /** A mover turns only after its abilities have run, so the look input is newer than the facing. */
    @Override
    public Vec3 aim(ActorStep step, boolean orWalks) {
        Mover mover = bodies.of(step.archetype()).mover;
        if (mover != null && orWalks && mover.obeysStick(step)) {
            Vec3 stick = step.get(mover.move);
            Point way = new Point().set(stick.x(), mover.isFlat() ? stick.y() : 0, mover.isFlat() ? 0 : stick.y());
            if (way.normalize() > 0) {
                return way.toVec3();
            }
        }
        FloatVariable angle = mover != null && mover.obeysLook(step) ? mover.look : bodies.facing;
        return turned(null, State.turns(angle, step.get(angle)));
    }

    @Override
    public Vec3 toward(ActorStep step, Seen target, boolean walks) {
        Pose pose = new SeenActors().of(step, bodies).pose(target, new Pose());
        return walks
                ? pose.position.toVec3().minus(step.get(bodies.position))
                : middle(target.archetype(), target, pose).minus(middle(step));
    }

    @Override
    public Vec3 turned(@Nullable Vec3 direction, double turns) {
        Pose pose = new Pose();
        pose.face(turns, bodies.position.isFlat());
        return (direction == null ? pose.forward(new Point()) : pose.turn(new Point().set(direction))).toVec3();
    }

    @Override
    public List<Seen> inArc(ActorStep step, Vec3 direction, float reach, float degrees, Side side, TagQuery tags) {
        Shape shape =
                degrees > 180 ? Shape.sphere(middle(step), reach) : Shape.cone(middle(step), direction, reach, degrees);
        return space(step, side, tags).overlapInSight(shape).stream()
                .map(Contact::actor)
                .toList();
    }

    @Override
    public @Nullable Seen onRay(ActorStep step, Vec3 direction, float length, Side side, TagQuery tags) {
        Space<Seen> space = space(step, side, tags);
        return victim(space.query(), space.ray(middle(step), direction, length));
    }

    @Override
    public float distance(Scene scene, ActorView from, ActorView to) {
        Space<ActorView> drawn = Space.drawn(scene);
        return drawn.positionOf(from).distanceTo(drawn.positionOf(to));
    }

    @Override
    public boolean isClear(Scene scene, ActorView from, ActorView to) {
        Actors<ActorView> drawn = new SceneActors.Drawn(scene);
        return Space.drawn(scene)
                .query()
                .isClear(
                        middle(from.archetype(), from, drawn.pose(from, new Pose())),
                        middle(to.archetype(), to, drawn.pose(to, new Pose())),
                        List.of(from, to));
    }

    @Override
    public Payload launch(ActorStep step, Vec3 direction, float speed) {
        double turns = bodies.position.isFlat()
                ? Turns.of(direction.x(), direction.y())
                : Turns.of(direction.z(), direction.x());
        return Payload.of(bodies.position, middle(step))
                .with(bodies.facing, (float) (turns * (bodies.facing.max() - bodies.facing.min())))
                .with(Bodies.VELOCITY, direction.times(speed));
    }

    @Override
    public @Nullable ActorId fly(ActorStep step, float radius, float gravity, Side side, TagQuery tags) {
        float seconds = step.tickSeconds() * step.timeScale();
        Query<Seen> query = space(step, side, tags).query();
        ProjectileSystem.accelerate(step, -gravity * seconds / 2);
        Vec3 velocity = step.get(Bodies.VELOCITY);
        Vec3 move = new Vec3(velocity.x(), velocity.y(), bodies.position.isFlat() ? 0 : velocity.z()).times(seconds);
        // A projectile starts inside its thrower, whose solid hitboxes no filter leaves out.
        Seen thrower = step.seen(step.spawner());
        Contact<Seen> contact = ProjectileSystem.advance(
                step, query, move, radius, true, thrower == null ? List.of() : List.of(thrower));
        ProjectileSystem.accelerate(step, -gravity * seconds / 2);
        Seen victim = victim(query, contact);
        return contact == null ? null : victim == null ? ActorId.NONE : victim.id();
    }

    @Override
    public boolean canMove(Archetype archetype) {
        return bodies.of(archetype).mover != null;
    }

    /** A solid hitbox stops a query even if the filter does not admit its actor. */
    private static @Nullable Seen victim(Query<Seen> query, @Nullable Contact<Seen> contact) {
        return contact != null && contact.isActor() && query.admits(contact.actor()) ? contact.actor() : null;
    }

    private static Space<Seen> space(ActorStep step, Side side, TagQuery tags) {
        return Space.of(step)
                .only((side == Side.ENEMIES ? Filter.ENEMIES : side == Side.ALLIES ? Filter.ALLIES : Filter.ANYONE)
                        .matching(tags));
    }

    /** Reads the step itself, since an ability that only spawns has no sight. */
    private Vec3 middle(ActorStep step) {
        Pose pose = new Pose();
        State.read(step, bodies.position, pose.position);
        pose.face(State.turns(bodies.facing, step.get(bodies.facing)), bodies.position.isFlat());
        pose.scale = bodies.scale == null ? 1 : bodies.limitScale(step.get(bodies.scale));
        return middle(step.archetype(), step, pose);
    }

    /**
     * The centre of the hitbox that is nearest to half a mover's height. The position would not do: it is often at the
     * feet, where a missile would meet the floor.
     */
    private Vec3 middle(Archetype kind, Tagged actor, Pose pose) {
        Body body = bodies.of(kind);
        Point waist = new Point().set(0, body.mover == null ? 0 : body.mover.height / 2, 0);
        Point nearest = null;
        for (Hitbox hitbox : body.hitboxes) {
            Point centre = hitbox.shape.convex.origin(new Point());
            if (hitbox.condition.matches(actor)
                    && (nearest == null || centre.squareTo(waist) < nearest.squareTo(waist))) {
                nearest = centre;
            }
        }
        return pose.place(nearest == null ? waist : nearest).toVec3();
    }
}

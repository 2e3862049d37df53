package dev.precast.bodies;

import dev.precast.ability.ActorStep;
import dev.precast.actor.Seen;
import dev.precast.bodies.internal.Point;
import dev.precast.bodies.internal.Pose;
import dev.precast.id.ActorId;
import dev.precast.id.Definition;
import dev.precast.variable.FloatVariable;
import dev.precast.variable.IntVariable;
import dev.precast.variable.Values;
import dev.precast.variable.Variable;
import dev.precast.variable.VectorVariable;
import org.jspecify.annotations.Nullable;

/**
 * The variables that place a rider on its carrier. A screen may show the two at different times, such as the rider
 * ahead of the server and a platform behind it. So each machine places a rider relative to its own view of the carrier,
 * and not at the rider's own position.
 */
final class Riding {
    /**
     * How far a search allows for a rider being placed away from its own position: 7 m for a hero, or 300 ms of a
     * platform at 24 m/s.
     */
    static final double LAG_IN_HEIGHTS = 4;

    /** In the carrier's frame. */
    final VectorVariable place;

    /**
     * Counts changes of carrier. While its interpolated value lies between two counts, the place mixes two carriers'
     * frames and is invalid.
     */
    final FloatVariable rides;

    /** The low bits of the carrier's count of teleports. A carrier that has jumped away since is no longer ridden. */
    static final IntVariable TELEPORTS = Variable.ofInt("body.carrierTeleports").build();

    /** The same for the rider, whose own teleport takes it off. */
    static final IntVariable OWN_TELEPORTS =
            Variable.ofInt("body.riderTeleports").build();

    Riding(FloatVariable axis) {
        place = like(axis, Variable.ofVector3("body.place"))
                .precision(axis.precision())
                .build();
        rides = like(axis, Variable.ofFloat("body.rides")).precision(1).build();
    }

    private static <V extends Definition> Variable.Builder<V> like(FloatVariable axis, Variable.Builder<V> variable) {
        variable.interpolated().fadeTime(axis.fadeTime());
        return axis.isRewindable() ? variable.rewindable() : variable;
    }

    static boolean isStillOn(Values rider, long ownTeleports, long carrierTeleports) {
        return (int) ownTeleports == rider.get(OWN_TELEPORTS) && (int) carrierTeleports == rider.get(TELEPORTS);
    }

    /**
     * Records the carrier, or none, with its pose. It converts {@code position} into the place in the carrier's frame.
     */
    void board(ActorStep rider, @Nullable Seen seen, Pose pose, Point position) {
        ActorId carrier = seen == null ? ActorId.NONE : seen.id();
        if (!carrier.equals(rider.get(Bodies.CARRIER))) {
            rider.set(rides, (rider.get(rides) + (carrier.isNone() ? 0 : 1)) % 1024);
        }
        // Written even if unchanged, or the next save would still name a carrier that is in another world.
        rider.set(Bodies.CARRIER, carrier);
        if (seen != null) {
            rider.set(TELEPORTS, (int) seen.teleports());
            rider.set(OWN_TELEPORTS, (int) rider.teleports());
            State.write(rider, State.ANCHOR, pose.position);
            rider.set(State.ANCHOR_TURNS, (float) pose.turns());
            State.write(rider, place, pose.turnBack(position.add(pose.position, -1)));
        }
    }
}

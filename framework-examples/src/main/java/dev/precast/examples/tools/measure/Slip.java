package dev.precast.examples.tools.measure;

import static java.util.Objects.requireNonNull;

import dev.precast.ability.Actor;
import dev.precast.actor.ActorView;
import dev.precast.actor.Scene;
import dev.precast.bodies.Bodies;
import dev.precast.bodies.Space;
import dev.precast.id.ActorId;
import dev.precast.variable.Vec3;
import dev.precast.world.World;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;

/**
 * Measures how far screens draw a rider from its true place on its carrier. A screen runs ahead of the server or behind
 * it, so each drawn place is compared with the nearest place that the server had within a second.
 */
final class Slip {
    /** A position in the carrier's own coordinates. */
    private record Place(ActorId carrier, Vec3 at, long tick) {}

    private final World world;
    private final ActorId rider;
    private final BiFunction<Scene, ActorView, Vec3> drawing;
    private final List<Place> truth = new ArrayList<>();
    private final Deque<Place> drawn = new ArrayDeque<>();
    private final Set<List<Object>> ridesShown = new HashSet<>();
    private double worst;

    /** @param drawing where a game draws an actor */
    Slip(World world, ActorId rider, BiFunction<Scene, ActorView, Vec3> drawing) {
        this.world = world;
        this.rider = rider;
        this.drawing = drawing;
        world.addSystem(ignored -> {
            Actor actor = requireNonNull(world.find(rider));
            Actor carrier = world.find(actor.get(Bodies.CARRIER));
            if (carrier != null) {
                truth.add(placeOn(
                        carrier.id(),
                        carrier.get(Bodies.POSITION),
                        carrier.get(Bodies.FACING),
                        Space.of(world).positionOf(actor)));
            }
        });
    }

    /** Call it for each screen after each frame. */
    void look(Scene screen) {
        ActorView actor = requireNonNull(screen.find(rider));
        ActorView carrier = screen.find(actor.get(Bodies.CARRIER));
        if (carrier != null) {
            drawn.add(placeOn(
                    carrier.id(),
                    drawing.apply(screen, carrier),
                    carrier.smoothed(Bodies.FACING),
                    drawing.apply(screen, actor)));
            ridesShown.add(List.of(screen, carrier.id()));
        }
        judgeUpTo(world.tick() - world.rules().tickRate());
    }

    private Place placeOn(ActorId carrier, Vec3 origin, float degrees, Vec3 position) {
        Vec3 way = position.minus(origin);
        double sin = StrictMath.sin(Math.toRadians(degrees));
        double cos = StrictMath.cos(Math.toRadians(degrees));
        return new Place(
                carrier,
                new Vec3((float) (way.x() * cos - way.z() * sin), way.y(), (float) (way.x() * sin + way.z() * cos)),
                world.tick());
    }

    /** Skips a ride that the server never had. That is a misprediction, with no true place to compare with. */
    private void judgeUpTo(long tick) {
        int second = world.rules().tickRate();
        while (!drawn.isEmpty() && drawn.element().tick <= tick) {
            Place shown = drawn.remove();
            double nearest = Double.POSITIVE_INFINITY;
            for (int i = 0; i < truth.size(); i++) {
                Place place = truth.get(i);
                Place next = truth.get(Math.min(i + 1, truth.size() - 1));
                if (place.carrier.equals(shown.carrier) && Math.abs(place.tick - shown.tick) <= second) {
                    nearest = Math.min(
                            nearest,
                            distance(
                                    shown.at,
                                    place.at,
                                    next.carrier.equals(place.carrier) && next.tick == place.tick + 1
                                            ? next.at
                                            : place.at));
                }
            }
            worst = Double.isFinite(nearest) ? Math.max(worst, nearest) : worst;
        }
        truth.removeIf(place -> place.tick < world.tick() - 3L * second);
    }

    private static double distance(Vec3 point, Vec3 from, Vec3 to) {
        Vec3 way = to.minus(from);
        float share = way.length() == 0
                ? 0
                : Math.max(0, Math.min(1, point.minus(from).dot(way) / way.dot(way)));
        return point.distanceTo(from.plus(way.times(share)));
    }

    /** How many pairs of a screen and a carrier it has measured. */
    int ridesShown() {
        return ridesShown.size();
    }

    /** It reports nothing if no screen has shown a ride. */
    void report(Figures figures) {
        judgeUpTo(Long.MAX_VALUE);
        if (!ridesShown.isEmpty()) {
            figures.put(Figure.SLIP, 100 * worst);
        }
    }
}

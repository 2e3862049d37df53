package dev.precast.examples.arena.play;

import dev.precast.variable.Values;
import java.util.List;
import java.util.stream.Stream;

/** The map: immutable data that the server and every client are built with. The origin is its lower left corner. */
public final class Field {
    public static final float WIDTH = 980;
    public static final float HEIGHT = 580;

    /** A rectangle that stops fighters, missiles and shots. */
    public record Wall(float left, float bottom, float right, float top) {}

    /** A place on the field. */
    public record Spot(float x, float y) {}

    /** The one map. */
    public static final Field STANDARD = new Field();

    private static final float EDGE = 100;

    private final List<Wall> obstacles = List.of(
            new Wall(190, 380, 330, 412),
            new Wall(650, 168, 790, 200),
            new Wall(220, 110, 252, 230),
            new Wall(728, 350, 760, 470),
            new Wall(466, 458, 514, 506),
            new Wall(466, 74, 514, 122));
    private final List<Wall> walls = Stream.concat(
                    obstacles.stream(),
                    Stream.of(
                            new Wall(-EDGE, -EDGE, 0, HEIGHT + EDGE),
                            new Wall(WIDTH, -EDGE, WIDTH + EDGE, HEIGHT + EDGE),
                            new Wall(-EDGE, -EDGE, WIDTH + EDGE, 0),
                            new Wall(-EDGE, HEIGHT, WIDTH + EDGE, HEIGHT + EDGE)))
            .toList();
    private final List<Spot> entrances = List.of(
            new Spot(90, 290),
            new Spot(890, 290),
            new Spot(110, 500),
            new Spot(870, 80),
            new Spot(110, 80),
            new Spot(870, 500),
            new Spot(360, 520),
            new Spot(620, 60));

    private Field() {}

    /** The walls inside the field. */
    public List<Wall> obstacles() {
        return obstacles;
    }

    /** The obstacles, and the four walls around the field. */
    List<Wall> walls() {
        return walls;
    }

    /** Where fighters other than the boss come in. */
    public List<Spot> entrances() {
        return entrances;
    }

    /** How far a ray goes before it meets a wall. */
    public float clearance(float x, float y, float direction) {
        return clearance(x, y, direction, 0);
    }

    /** The same, with every wall thicker by a margin. */
    float clearance(float x, float y, float direction, float margin) {
        float perX = 1 / Geometry.cos(direction);
        float perY = 1 / Geometry.sin(direction);
        float nearest = Float.POSITIVE_INFINITY;
        for (int i = 0; i < walls.size(); i++) {
            Wall wall = walls.get(i);
            float left = (wall.left - margin - x) * perX;
            float right = (wall.right + margin - x) * perX;
            float bottom = (wall.bottom - margin - y) * perY;
            float top = (wall.top + margin - y) * perY;
            float enters = Math.max(Math.min(left, right), Math.min(bottom, top));
            float leaves = Math.min(Math.max(left, right), Math.max(bottom, top));
            if (enters <= leaves && leaves > 0) {
                nearest = Math.min(nearest, Math.max(0, enters));
            }
        }
        return nearest;
    }

    /** Whether no wall stands between two actors. */
    public boolean isClearBetween(Values from, Values to) {
        return clearance(from.get(Body.X), from.get(Body.Y), Body.direction(from, to)) >= Body.distance(from, to);
    }
}

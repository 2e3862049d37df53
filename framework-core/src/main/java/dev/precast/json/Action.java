package dev.precast.json;

import static java.util.Objects.requireNonNull;

import dev.precast.actor.Archetype;
import dev.precast.actor.Seen;
import dev.precast.cue.Cue;
import dev.precast.effect.Effect;
import dev.precast.effect.EffectSpec;
import dev.precast.effect.Stacking;
import dev.precast.id.Definition;
import dev.precast.id.SettingsWriter;
import dev.precast.rules.Physics;
import dev.precast.rules.internal.Actions;
import dev.precast.rules.internal.Actions.Context;
import dev.precast.tag.TagQuery;
import dev.precast.variable.FloatVariable;
import dev.precast.variable.Payload;
import dev.precast.variable.Values;
import dev.precast.variable.Variable;
import dev.precast.variable.Vec3;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One row of an {@link ActionTable}. Its amounts are the names of the ability's numbers, so that a retune reaches them. Only
 * {@link ActionReader} writes its fields.
 */
final class Action {
    enum Kind {
        APPLY,
        REMOVE,
        HIT,
        SPAWN,
        CUE,
        MOVE
    }

    enum Toward {
        AIM,
        MOVEMENT,
        TARGET
    }

    static final int MAX_COUNT = 64;

    private static final float ANY = Float.MAX_VALUE;

    final Kind kind;
    final String place;

    /** The effect, archetype or cue. */
    Definition subject = Physics.MOVE_VELOCITY;

    /** The name of a number for each key that has an amount, such as {@code reach}. */
    final Map<String, String> amounts = new TreeMap<>();

    final List<FloatVariable> variables = new ArrayList<>();
    final List<String> values = new ArrayList<>();

    @Nullable
    Effect thenApply;

    /** Whether its {@code apply} or {@code thenApply} is for the actor that fired this projectile. */
    boolean isForShooter;

    Physics.Side side = Physics.Side.ENEMIES;
    TagQuery requires = TagQuery.ALWAYS;

    @Nullable
    Toward toward;

    /** An angle, or the axes of a vector. */
    List<FloatVariable> direction = List.of();

    /** Whether the files define its effect, which can then be checked without the game's code. */
    boolean isEffectKnown;

    Action(Kind kind, String place) {
        this.kind = kind;
        this.place = place;
    }

    boolean hitsTarget() {
        return kind == Kind.HIT && !amounts.containsKey("reach") && !amounts.containsKey("ray");
    }

    /** The lowest valid amount for a key. */
    static float least(String key) {
        return key.equals("stacks") ? 1 : key.equals("move") || key.equals("gravity") ? -ANY : 0;
    }

    static float most(String key) {
        return switch (key) {
            case "stacks" -> Stacking.MAX_LIMIT;
            case "count" -> MAX_COUNT;
            case "degrees" -> 180;
            case "spread" -> 360;
            default -> ANY;
        };
    }

    static boolean isWhole(String key) {
        return key.equals("stacks") || key.equals("count");
    }

    static boolean fits(String key, double value) {
        return value >= least(key) && value <= most(key) && (!isWhole(key) || value == Math.rint(value));
    }

    /** Describes the range that {@link #fits} accepts, for messages. */
    static String wanted(String key) {
        return most(key) == ANY
                ? least(key) == 0 ? "a number of zero or more" : "a finite number"
                : (isWhole(key) ? "a whole" : "a") + " number from " + (int) least(key) + " to " + (int) most(key)
                        + (key.equals("degrees") ? " (leave it out for all around)" : "");
    }

    /** A spawn with no direction, speed or spread only appears where its actor is. */
    boolean needsPhysics() {
        return kind == Kind.MOVE
                || (kind == Kind.HIT && !hitsTarget())
                || toward != null
                || !direction.isEmpty()
                || amounts.containsKey("speed")
                || amounts.containsKey("spread");
    }

    /** @param shown the values that a cue carries besides its own */
    void run(Context step, Payload shown) {
        switch (kind) {
            case APPLY -> {
                if (isForShooter) {
                    hitShooter(step, spec(step));
                } else if (amounts.isEmpty() && variables.isEmpty()) {
                    step.applyToSelf((Effect) subject);
                } else {
                    spec(step).applyToSelf();
                }
            }
            case REMOVE -> step.removeEffect((Effect) subject);
            case HIT -> hit(step);
            case SPAWN -> spawn(step);
            case CUE -> step.cue((Cue) subject, withValues(shown, step));
            case MOVE -> move(step);
        }
    }

    private float amount(Context step, String key, float usual) {
        String number = amounts.get(key);
        return number == null ? usual : Math.max(0, step.number(number));
    }

    private Payload withValues(Payload start, Context step) {
        Payload payload = start;
        for (int i = 0; i < variables.size(); i++) {
            payload = payload.with(variables.get(i), step.number(values.get(i)));
        }
        return payload;
    }

    private EffectSpec spec(Context step) {
        EffectSpec spec = step.spec((Effect) subject).stacks(Math.max(1, (int) amount(step, "stacks", 1)));
        for (int i = 0; i < variables.size(); i++) {
            spec.set(variables.get(i), step.number(values.get(i)));
        }
        return spec;
    }

    /** One spec serves all victims, so that a bonus from hitting the first does not add to the same blow. */
    private void hit(Context step) {
        EffectSpec blow = spec(step);
        if (hitsTarget()) {
            strike(step, step.target().isNone() ? null : step.seen(step.target()), blow);
            return;
        }
        Physics physics = step.data(Physics.class);
        Vec3 way = way(step, physics);
        if (amounts.containsKey("ray")) {
            strike(step, physics.onRay(step, way, amount(step, "ray", 0), side, requires), blow);
        } else {
            float degrees = amounts.containsKey("degrees") ? Math.min(180, amount(step, "degrees", 0)) : 360;
            for (Seen victim : physics.inArc(step, way, amount(step, "reach", 0), degrees, side, requires)) {
                strike(step, victim, blow);
            }
        }
    }

    private void strike(Context step, @Nullable Seen victim, EffectSpec blow) {
        if (victim != null) {
            step.hit(victim, blow);
            if (thenApply != null && isForShooter) {
                hitShooter(step, step.spec(thenApply));
            } else if (thenApply != null) {
                step.applyToSelf(thenApply);
            }
        }
    }

    /** A step can change only its own actor, so it takes a hit to reach the owner. */
    private static void hitShooter(Context step, EffectSpec spec) {
        Seen shooter = step.owner().isNone() ? null : step.seen(step.owner());
        if (shooter != null) {
            step.hit(shooter, spec);
        }
    }

    private void spawn(Context step) {
        List<Physics> physics = step.rules().all(Physics.class);
        int count = Math.min(MAX_COUNT, (int) amount(step, "count", 1));
        for (int i = 0; i < count; i++) {
            Payload start = physics.isEmpty()
                    ? placeOf(step, Payload.EMPTY)
                    : launch(step, physics.get(0), i - (count - 1) / 2.0);
            step.spawn((Archetype) subject, withValues(start.with(Actions.SPAWNERS_LEVEL, step.level()), step));
        }
    }

    private Payload launch(Context step, Physics physics, double placesFromMiddle) {
        Vec3 way = physics.turned(way(step, physics), placesFromMiddle * amount(step, "spread", 0) / 360);
        return physics.launch(step, way, amount(step, "speed", 0));
    }

    static Payload placeOf(Context step, Payload start) {
        Payload payload = start;
        for (FloatVariable axis : step.rules().position()) {
            payload = payload.with(axis, step.get(axis));
        }
        return payload;
    }

    private void move(Context step) {
        Physics physics = step.data(Physics.class);
        if (!physics.canMove(step.archetype())) {
            throw new IllegalStateException(place + ": 'move' cannot move " + step.archetype() + ". Give it a mover.");
        }
        step.set(Physics.MOVE_VELOCITY, way(step, physics).times(step.number(requireNonNull(amounts.get("move")))));
    }

    /** The action's direction, of length 1. It is the aim if there is no target in sight, or the vector is zero. */
    private Vec3 way(Context step, Physics physics) {
        if (direction.size() == 1) {
            Variable angle = step.rules().resolve(Variable.class, direction.get(0));
            return physics.turned(null, step.get(direction.get(0)) / (angle.max() - angle.min()));
        }
        List<FloatVariable> position = step.rules().position();
        Seen target = toward == Toward.TARGET && !step.target().isNone() ? step.seen(step.target()) : null;
        Vec3 way = target == null ? read(step, direction) : physics.toward(step, target, kind == Kind.MOVE);
        // Two axes lie on the ground, as those of a mover's stick do.
        way = position.size() < 3
                ? new Vec3(way.x(), way.y())
                : direction.size() == 2 ? new Vec3(way.x(), 0, way.y()) : way;
        return way.length() > 1e-6f ? way.times(1 / way.length()) : physics.aim(step, toward == Toward.MOVEMENT);
    }

    static Vec3 read(Values from, List<FloatVariable> axes) {
        return axes.size() < 2
                ? Vec3.ZERO
                : new Vec3(from.get(axes.get(0)), from.get(axes.get(1)), axes.size() == 2 ? 0 : from.get(axes.get(2)));
    }

    List<Definition> uses() {
        List<Definition> all = new ArrayList<>(List.of(subject));
        all.addAll(variables);
        all.addAll(direction);
        if (thenApply != null) {
            all.add(thenApply);
        }
        if (kind == Kind.SPAWN) {
            all.add(Actions.SPAWNERS_LEVEL);
        }
        return all;
    }

    void writeTo(SettingsWriter out) {
        out.put("action", kind.name())
                .put("uses", uses())
                .put("sets", String.join(" ", values))
                .put("side", side.name())
                .put("toward", toward == null ? "" : toward.name());
        write(amounts, out);
        requires.writeTo(out, "requires");
    }

    static void write(Map<String, String> amounts, SettingsWriter out) {
        amounts.forEach(out::put);
    }
}

package dev.precast.json;

import static java.util.Objects.requireNonNull;

import dev.precast.ability.Ability;
import dev.precast.ability.AbilityBuilder;
import dev.precast.ability.ActivationCheck;
import dev.precast.ability.Moment;
import dev.precast.ability.Reasons;
import dev.precast.ability.Step;
import dev.precast.actor.ActorView;
import dev.precast.actor.Scene;
import dev.precast.effect.Effect;
import dev.precast.id.ActorId;
import dev.precast.id.Definition;
import dev.precast.id.SettingsWriter;
import dev.precast.rules.Physics;
import dev.precast.rules.Rules;
import dev.precast.rules.internal.Actions;
import dev.precast.tag.TagQuery;
import dev.precast.variable.FloatVariable;
import dev.precast.variable.Payload;
import dev.precast.variable.Variable;
import dev.precast.variable.Vec3;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The behaviour of an ability from a file: its valid targets, its flight, and its actions at each moment. Only the
 * readers write its fields.
 */
final class ActionTable extends Actions {
    /**
     * The filter for an ability's target, or for the actors that a projectile hits. Its amounts are the names of
     * numbers.
     */
    static final class Aim {
        final String place;
        final Map<String, String> amounts = new TreeMap<>();
        Physics.Side side = Physics.Side.ENEMIES;
        TagQuery requires = TagQuery.ALWAYS;
        boolean inSight;

        Aim(String place) {
            this.place = place;
        }

        void writeTo(SettingsWriter out) {
            Action.write(amounts, out);
            requires.writeTo(out.put("side", side.name()).put("inSight", inSight), "requires");
        }
    }

    /** The seconds for which a flight with no time limit has moved. A mine's time at rest does not count. */
    private static final FloatVariable FLOWN =
            Variable.ofFloat("precast.flown").predictorsOnly().build();

    /** By the key of a moment, or by {@code phase.} and the name of a phase. */
    final Map<String, List<Action>> rows = new TreeMap<>();

    @Nullable
    Aim target;

    @Nullable
    Aim projectile;

    String className = "";

    /** Whether it is a flight for which the file gives no duration, not even an infinite one. */
    boolean isUntimedFlight;

    ActionTable(String ability) {
        super(ability);
    }

    private static String keyOf(Moment moment) {
        return switch (moment) {
            case START -> "onStart";
            case PULSE -> "onPulse";
            case COMPLETE -> "onComplete";
            case INTERRUPT -> "onInterrupt";
        };
    }

    List<Action> all() {
        List<Action> all = new ArrayList<>();
        for (List<Action> row : rows.values()) {
            all.addAll(row);
        }
        return all;
    }

    @Override
    public void run(Moment moment, Context step) {
        boolean ends = moment == Moment.COMPLETE || moment == Moment.INTERRUPT;
        if (projectile != null && step.data(Physics.class).canMove(step.archetype())) {
            if (moment == Moment.START) {
                throw new IllegalStateException(
                        projectile.place + ": " + step.ability() + " would fly and despawn " + step.archetype()
                                + ", which has a mover. Give the flight to an archetype of its own, and 'spawn' that.");
            }
            return;
        }
        if (projectile != null && ends && !Reasons.DESPAWNED.equals(step.reason())) {
            step.despawn(step.id());
        }
        run(rows.getOrDefault(keyOf(moment), List.of()), step);
    }

    /** If one action ends a running activation, the remaining actions are skipped. */
    void run(List<Action> actions, Context step) {
        boolean wasActive = step.isActive();
        for (int i = 0; i < actions.size() && step.isActive() == wasActive; i++) {
            actions.get(i).run(step, actions.get(i).kind == Action.Kind.CUE ? shownBy(step) : Payload.EMPTY);
        }
    }

    private Payload shownBy(Context step) {
        if (target == null && projectile == null) {
            return Payload.EMPTY;
        }
        Payload aimed = Payload.targeting(step.target());
        return projectile == null ? aimed : Action.placeOf(step, aimed);
    }

    void fly(Step flying) {
        Context step = (Context) flying;
        Aim flight = requireNonNull(projectile);
        String gravity = flight.amounts.get("gravity");
        boolean mayGetLost = isUntimedFlight && !step.hasLifespan();
        Vec3 from = mayGetLost ? Action.read(step, step.rules().position()) : Vec3.ZERO;
        ActorId met = step.data(Physics.class)
                .fly(
                        step,
                        Math.max(0, step.number(requireNonNull(flight.amounts.get("radius")))),
                        gravity == null ? 0 : step.number(gravity),
                        flight.side,
                        flight.requires);
        if (met == null
                && mayGetLost
                && !from.equals(Action.read(step, step.rules().position()))) {
            step.set(FLOWN, step.get(FLOWN) + step.tickSeconds() * step.timeScale());
            met = step.get(FLOWN) >= Physics.LONGEST_FLIGHT_SECONDS ? ActorId.NONE : null;
        }
        if (met != null) {
            step.setTarget(met);
            step.complete();
        }
    }

    @Override
    public void check(ActivationCheck check, Rules rules) {
        if (target == null) {
            return;
        }
        ActorView actor = check.actor();
        ActorView other = check.target();
        String range = target.amounts.get("range");
        if (other == null
                || (target.side != Physics.Side.ANYONE
                        && areAllies(check.scene(), actor, other) != (target.side == Physics.Side.ALLIES))) {
            check.refuse(Reasons.NO_TARGET);
        } else if (range != null && distance(check.scene(), rules, actor, other) > check.number(range)) {
            check.refuse(Reasons.OUT_OF_RANGE);
        } else if (target.inSight && !check.scene().data(Physics.class).isClear(check.scene(), actor, other)) {
            check.refuse(Reasons.BEHIND_COVER);
        } else if (!target.requires.matches(other)) {
            check.refuse(Reasons.WRONG_TARGET);
        }
    }

    /** The physics may place an actor away from its position, as it does a rider. */
    private static float distance(Scene scene, Rules rules, ActorView one, ActorView other) {
        List<Physics> physics = rules.all(Physics.class);
        return physics.isEmpty()
                ? Action.read(one, rules.position()).distanceTo(Action.read(other, rules.position()))
                : physics.get(0).distance(scene, one, other);
    }

    /** Follows owners and not spawners, as an area or a ray does, because a spawn can change hands. */
    private static boolean areAllies(Scene scene, ActorView one, ActorView other) {
        return (one.team() != 0 && one.team() == other.team())
                || topOwner(scene, one).equals(topOwner(scene, other));
    }

    /** The actor's own id if it has no owner. */
    private static ActorId topOwner(Scene scene, ActorView actor) {
        ActorId top = actor.id();
        for (ActorView next = actor; next != null && !next.owner().isNone(); next = scene.find(top)) {
            top = next.owner();
        }
        return top;
    }

    /** Adds the definitions that the table uses and sees to the ability's builder. */
    void addTo(AbilityBuilder ability) {
        ability.uses(this).uses(dependencies().toArray(new Definition[0]));
        Set<Definition> seen = new LinkedHashSet<>();
        boolean sees = false;
        for (Action action : all()) {
            seen.addAll(action.requires.tags());
            if (action.needsPhysics()) {
                seen.add(Physics.SIGHT);
            }
            sees |= action.hitsTarget();
        }
        for (Aim aim : new Aim[] {target, projectile}) {
            if (aim != null) {
                seen.addAll(aim.requires.tags());
            }
        }
        if (projectile != null || (target != null && target.inSight)) {
            seen.add(Physics.SIGHT);
        }
        if (sees || !seen.isEmpty()) {
            ability.sees(seen.toArray(new Definition[0]));
        }
    }

    @Override
    public List<Definition> dependencies() {
        Set<Definition> used = new LinkedHashSet<>();
        for (Action action : all()) {
            used.addAll(action.uses());
        }
        if (target != null) {
            used.addAll(List.of(Reasons.NO_TARGET, Reasons.OUT_OF_RANGE, Reasons.BEHIND_COVER, Reasons.WRONG_TARGET));
        }
        if (isUntimedFlight) {
            used.add(FLOWN);
        }
        return List.copyOf(used);
    }

    @Override
    public List<Application> applications() {
        List<Application> found = new ArrayList<>();
        for (Action action : all()) {
            if (action.kind == Action.Kind.APPLY || action.kind == Action.Kind.HIT) {
                Map<FloatVariable, String> values = new HashMap<>();
                for (int i = 0; i < action.variables.size(); i++) {
                    values.put(action.variables.get(i), action.values.get(i));
                }
                found.add(new Application(
                        (Effect) action.subject,
                        action.kind == Action.Kind.APPLY && !action.isForShooter,
                        action.amounts.get("stacks"),
                        values));
            }
            if (action.thenApply != null) {
                found.add(new Application(action.thenApply, !action.isForShooter, null, Map.of()));
            }
        }
        return found;
    }

    @Override
    public List<String> problems(Rules rules) {
        ActionProblems problems = new ActionProblems(rules, Ability.ref(name()));
        Aim aim = target == null ? projectile : target;
        String aimedAt = aim == null ? null : aim.place;
        for (Action action : all()) {
            problems.check(action);
            aimedAt = aimedAt == null && action.kind == Action.Kind.HIT ? action.place : aimedAt;
        }
        if (aimedAt != null) {
            problems.checkReads(aimedAt, projectile != null);
        }
        if (target != null) {
            problems.require(
                    !target.amounts.containsKey("range") || !rules.position().isEmpty(),
                    target.place,
                    "has a range, but the rules do not say where actors are. Call Rules.Builder.position.");
        }
        return problems.found;
    }

    @Override
    public List<String> warnings(Rules rules) {
        return ActionWarnings.of(Ability.ref(name()), rules);
    }

    @Override
    public void writeTo(SettingsWriter out) {
        out.put("class", className);
        for (Map.Entry<String, List<Action>> row : rows.entrySet()) {
            for (Action action : row.getValue()) {
                action.writeTo(out.put("at", row.getKey()));
            }
        }
        if (target != null) {
            target.writeTo(out.put("target", true));
        }
        if (projectile != null) {
            projectile.writeTo(out.put("projectile", true));
        }
    }
}

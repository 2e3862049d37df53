package dev.precast.json;

import static java.util.Objects.requireNonNull;

import dev.precast.ability.Ability;
import dev.precast.ability.AbilityBuilder;
import dev.precast.ability.AbilityTraits;
import dev.precast.ability.Charges;
import dev.precast.ability.CommitPoint;
import dev.precast.ability.GameEvent;
import dev.precast.ability.Phase;
import dev.precast.ability.Signal;
import dev.precast.ability.StartPolicy;
import dev.precast.ability.Tuning;
import dev.precast.ability.internal.AbilitySettings;
import dev.precast.ability.internal.Cooldown;
import dev.precast.ability.internal.Cost;
import dev.precast.attribute.Attribute;
import dev.precast.cue.Cue;
import dev.precast.effect.Magnitude;
import dev.precast.id.Definition;
import dev.precast.rules.Physics;
import dev.precast.rules.internal.Actions;
import dev.precast.shape.CastTimeAbility;
import dev.precast.shape.ChannelAbility;
import dev.precast.shape.ComboAbility;
import dev.precast.shape.ToggleAbility;
import dev.precast.tag.Tag;
import dev.precast.variable.FloatVariable;
import dev.precast.variable.Variable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The settings that a file gives a whole ability, ready for the builder and the bundled shapes. It keeps no
 * {@link Node}, since it outlives the parsed file until a class is registered. Only the readers write its fields.
 */
final class Blueprint {
    enum Shape {
        PLAIN,
        CAST,
        CHARGE_UP,
        CHANNEL,
        TOGGLE,
        COMBO,
        PROJECTILE
    }

    /** A combo's step. The first has no window. */
    record Link(Ability ability, Duration opens, Duration closes) {}

    /** A phase, with its tags by their keys. */
    record Part(String name, Duration length, Map<String, Tag[]> tags, List<Action> actions) {}

    final ActionTable table;
    final Map<String, Tag[]> tags = new HashMap<>();
    final Set<String> flags = new HashSet<>();
    final List<Link> steps = new ArrayList<>();
    final List<Part> phases = new ArrayList<>();
    final List<GameEvent> triggers = new ArrayList<>();

    /** The amounts that are written in its actions, under names such as {@code onStart.1.reach}. */
    final Map<String, Magnitude> amounts = new TreeMap<>();

    Shape shape = Shape.PLAIN;
    List<Cue> lastingCues = List.of();
    FloatVariable[] breaksOnMovement = {};
    StartPolicy policy = StartPolicy.PREDICTED;
    CommitPoint commitPoint = CommitPoint.START;

    @Nullable
    Duration tolerance;

    int pulseLimit;
    boolean isEndless;

    @Nullable
    Tuning tuning;

    Blueprint(String name) {
        table = new ActionTable(name);
    }

    /** Until its class is registered, the ability mentions a missing definition, so that building the rules fails. */
    Ability withoutClass() {
        return new Ability(table.className.isEmpty() ? settings() : settings().uses(new MissingClass(table.className)));
    }

    AbilityBuilder settings() {
        // The numbers were read as a tuning. Applying that to an empty ability gives access to them.
        AbilitySettings numbers =
                AbilitySettings.of(new Ability(Ability.named(table.name()).lastsUntilEnded()), tuning);
        AbilityBuilder ability = Ability.named(table.name())
                .tags(tags(tags, "tags"))
                .owns(tags(tags, "owns"))
                .requires(tags(tags, "requires"))
                .blockedBy(tags(tags, "blockedBy"))
                .interruptedBy(tags(tags, "interruptedBy"))
                .blocks(tags(tags, "blocks"))
                .cancels(tags(tags, "cancels"))
                .grantedBy(tags(tags, "grantedBy"))
                .owns(movingIf(table.rows.getOrDefault("onStart", List.of())))
                .triggeredBy(triggers.toArray(new GameEvent[0]))
                .policy(policy)
                .commitAt(commitPoint)
                .pulseLimit(pulseLimit);
        for (Cue cue : lastingCues) {
            ability.lastingCue(cue);
        }
        if (tolerance != null) {
            ability.cooldownTolerance(tolerance);
        }
        addFlags(ability);
        addNumbers(ability, numbers);
        addShape(ability, numbers);
        table.addTo(ability);
        return ability;
    }

    private static Tag[] tags(Map<String, Tag[]> byKey, String key) {
        return requireNonNull(byKey.get(key));
    }

    private static Tag[] movingIf(List<Action> actions) {
        for (Action action : actions) {
            if (action.kind == Action.Kind.MOVE) {
                return new Tag[] {Physics.MOVING};
            }
        }
        return new Tag[0];
    }

    private void addFlags(AbilityBuilder ability) {
        for (String flag : flags) {
            switch (flag) {
                case "pulseAtStart" -> ability.pulseAtStart();
                case "interruptibleByPlayer" -> ability.interruptibleByPlayer();
                case "startsOnGrant" -> ability.startsOnGrant();
                case "offGlobalCooldown" -> ability.offGlobalCooldown();
                case "realTimeCooldowns" -> ability.realTimeCooldowns();
                case "restartsWhileHeld" -> ability.restartsWhileHeld();
                case "cooldownsRunOffline" -> ability.cooldownsRunOffline();
                default -> throw new IllegalStateException(flag);
            }
        }
    }

    private void addNumbers(AbilityBuilder ability, AbilitySettings numbers) {
        for (Cost cost : numbers.costEntries()) {
            if (cost.pool() instanceof Attribute pool) {
                ability.cost(pool, cost.amount());
            } else {
                ability.cost((Variable) cost.pool(), cost.amount());
            }
        }
        for (Cost cost : numbers.upkeepEntries()) {
            if (cost.pool() instanceof Attribute pool) {
                ability.upkeep(pool, cost.amount());
            } else {
                ability.upkeep((Variable) cost.pool(), cost.amount());
            }
        }
        for (Cooldown cooldown : numbers.cooldownEntries()) {
            ability.cooldown(cooldown.tag(), cooldown.seconds());
        }
        Charges charges = numbers.charges();
        if (charges != null) {
            ability.charges(charges);
        }
        Magnitude interval = numbers.pulseInterval();
        if (interval != null) {
            ability.pulseEvery(interval);
        }
        for (Map<String, Magnitude> named : List.of(numbers.numbers(), amounts)) {
            named.forEach(ability::number);
        }
    }

    /**
     * An entry's {@code times} replace the lengths of its phases and windows, so that an entry that extends another can
     * change just one.
     */
    private void addShape(AbilityBuilder ability, AbilityTraits numbers) {
        Magnitude duration = numbers.duration();
        Map<String, Duration> times = new TreeMap<>(numbers.times());
        if (duration != null) {
            ability.lasts(duration);
        } else if (isEndless || shape == Shape.PROJECTILE) {
            ability.lastsUntilEnded();
        }
        for (Part part : phases) {
            ability.phases(phase(part, take(times, part.name, part.length)));
        }
        // A bundled shape does all its work on the builder that it is given.
        Ability unused = switch (shape) {
            case PLAIN -> null;
            case CAST -> new CastTimeAbility(ability, cast(duration));
            case CHARGE_UP -> new CastTimeAbility(ability, cast(duration).completesOnRelease());
            case CHANNEL ->
                new ChannelAbility(
                        ability,
                        ChannelAbility.pulseEvery(requireNonNull(numbers.pulseInterval()))
                                .breaksOnMovement(breaksOnMovement));
            case TOGGLE -> new ToggleAbility(ability);
            case COMBO -> new ComboAbility(ability, combo(times));
            case PROJECTILE ->
                new Ability(ability.startsOnGrant().offGlobalCooldown().on(Signal.TICK, table::fly));
        };
        times.forEach(ability::time);
    }

    private static Duration take(Map<String, Duration> times, String name, Duration otherwise) {
        Duration given = times.remove(name);
        return given == null ? otherwise : given;
    }

    private CastTimeAbility.Settings cast(@Nullable Magnitude time) {
        return CastTimeAbility.castTime(requireNonNull(time)).breaksOnMovement(breaksOnMovement);
    }

    private ComboAbility.Settings combo(Map<String, Duration> times) {
        ComboAbility.Settings combo = ComboAbility.startingWith(steps.get(0).ability);
        for (int i = 1; i < steps.size(); i++) {
            Link link = steps.get(i);
            combo.then(
                    link.ability,
                    take(times, windowOf(i) + ".opens", link.opens),
                    take(times, windowOf(i) + ".closes", link.closes));
        }
        return combo;
    }

    private String windowOf(int step) {
        Ability ability = steps.get(step).ability;
        int count = 0;
        for (Link link : steps.subList(1, step + 1)) {
            count += link.ability.equals(ability) ? 1 : 0;
        }
        return ability.name() + (count == 1 ? "" : "-" + count);
    }

    /** The names under which {@code times} replaces a phase's length or an end of a window. */
    Set<String> timeNames() {
        Set<String> names = new HashSet<>();
        for (Part part : phases) {
            names.add(part.name);
        }
        for (int i = 1; i < steps.size(); i++) {
            names.addAll(List.of(windowOf(i) + ".opens", windowOf(i) + ".closes"));
        }
        return names;
    }

    private Phase phase(Part part, Duration length) {
        Phase phase = Phase.of(part.name, length)
                .owns(tags(part.tags, "owns"))
                .owns(movingIf(part.actions))
                .cancelledBy(tags(part.tags, "cancelledBy"))
                .interruptedBy(tags(part.tags, "interruptedBy"));
        return part.actions.isEmpty() ? phase : phase.onStart(step -> table.run(part.actions, (Actions.Context) step));
    }

    static final class MissingClass extends Definition {
        MissingClass(String name) {
            super("class", name);
        }

        @Override
        public boolean isReference() {
            return true;
        }
    }
}

package dev.precast.rules;

import dev.precast.ability.Ability;
import dev.precast.ability.Charges;
import dev.precast.ability.internal.AbilitySettings;
import dev.precast.ability.internal.Cooldown;
import dev.precast.ability.internal.Cost;
import dev.precast.ability.internal.Prices;
import dev.precast.actor.Archetype;
import dev.precast.actor.Grantable;
import dev.precast.actor.ReadableActor;
import dev.precast.attribute.Attribute;
import dev.precast.effect.Effect;
import dev.precast.effect.FollowUp;
import dev.precast.effect.Inputs;
import dev.precast.effect.Magnitude;
import dev.precast.effect.Modifier;
import dev.precast.effect.Stacking;
import dev.precast.id.Definition;
import dev.precast.internal.text.Rounded;
import dev.precast.internal.text.SharedLimits;
import dev.precast.rules.internal.Actions;
import dev.precast.variable.FloatVariable;
import dev.precast.variable.Variable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * What an ability would cost, take and do for one actor at one level, from {@link Rules#tooltip}. Each call reads the actor as
 * it is then, so a tooltip may be kept while the actor and the rules are. Times are in seconds, before rounding to ticks.
 *
 * <p>A number is {@code NaN} if it cannot be known here: it reads another actor, a value that the press or a hook gives, or
 * one that is hidden from this machine. So is one of an effect that the ability applies twice, with different values.
 */
public final class Tooltip {
    /**
     * An ability that applies effects: this one, one of its steps, or a passive of what it spawns, such as a flight.
     *
     * @param press the actor's own ability that leads to it
     */
    private record User(AbilitySettings settings, int level, AbilitySettings press, boolean isSpawn) {}

    private record Use(User user, Actions.Application how) {}

    private final Rules rules;
    private final String title;
    private final AbilitySettings ability;

    /** The abilities that a press starts: this one, and the first step of each combo on the way. */
    private final List<AbilitySettings> started = new ArrayList<>();

    private final ReadableActor actor;
    private final int level;
    private final User self;

    /** For each effect, its uses by the first press that leads to any. */
    private final Map<Effect, List<Use>> uses = new LinkedHashMap<>();

    Tooltip(Rules rules, Ability shown, ReadableActor actor, int level) {
        this.rules = rules;
        this.actor = actor;
        this.level = level;
        title = shown.name() + " at level " + level;
        ability = rules.settings(shown);
        for (Ability next = shown; next != null; next = rules.settings(next).opening()) {
            started.add(rules.settings(next));
        }
        self = new User(ability, level, ability, false);
        collect(shown, level, null, new HashSet<>());
    }

    /** @param spawnedBy the press that leads to the spawn that runs it; null for the actor's own ability */
    private void collect(Ability next, int itsLevel, @Nullable AbilitySettings spawnedBy, Set<Ability> met) {
        if (!met.add(next)) {
            return;
        }
        AbilitySettings settings = rules.settings(next);
        User user = new User(settings, itsLevel, spawnedBy == null ? settings : spawnedBy, spawnedBy != null);
        Actions actions = Actions.of(settings);
        List<Definition> ofActions = actions == null ? List.of() : actions.dependencies();
        if (actions != null) {
            actions.applications().forEach(how -> add(user, how));
        }
        for (Definition used : settings.dependencies()) {
            if (used instanceof Effect effect && !ofActions.contains(effect)) {
                add(user, new Actions.Application(effect, false, null, Map.of()));
            } else if (used instanceof Ability step) {
                collect(step, itsLevel, spawnedBy, met);
            } else if (used instanceof Archetype) {
                for (Map.Entry<Grantable, Integer> granted :
                        rules.resolve(Archetype.class, used).abilities().entrySet()) {
                    Ability passive = rules.resolve(Ability.class, granted.getKey());
                    if (ofActions.contains(used) && rules.settings(passive).startsOnGrant()) {
                        collect(passive, Math.max(itsLevel, granted.getValue()), user.press, met);
                    }
                }
            }
        }
    }

    private void add(User user, Actions.Application how) {
        Use use = new Use(user, how);
        List<Use> known = uses.computeIfAbsent(rules.resolve(Effect.class, how.effect()), effect -> new ArrayList<>());
        if (known.isEmpty() || (known.get(0).user.press.equals(user.press) && !known.contains(use))) {
            known.add(use);
            for (Effect next : rules.settings(how.effect()).followUps(FollowUp.ON_APPLICATION)) {
                add(user, new Actions.Application(next, how.toSelf(), null, how.values()));
            }
        }
    }

    /** The level that it is for. */
    public int level() {
        return level;
    }

    /** What a commit takes from each attribute or variable. For a combo, that includes the costs of its first step. */
    public Map<Definition, Float> costs() {
        List<Cost> costs = new ArrayList<>();
        for (AbilitySettings part : started) {
            costs.addAll(part.costEntries());
        }
        return prices(costs);
    }

    /** What each pulse takes. This, the pulse interval and the refill are those of a combo's first step, unless it has its own. */
    public Map<Definition, Float> upkeep() {
        return prices(firstThat(part -> !part.upkeepEntries().isEmpty()).upkeepEntries());
    }

    private AbilitySettings firstThat(Predicate<AbilitySettings> has) {
        return started.stream().filter(has).findFirst().orElse(ability);
    }

    private Map<Definition, Float> prices(List<Cost> costs) {
        Map<Definition, Float> all = new LinkedHashMap<>();
        for (Cost cost : costs) {
            float amount = evaluate(cost.amount(), self, null);
            all.merge(
                    cost.pool(),
                    cost.pool() instanceof Variable && !Float.isNaN(amount) ? (float) Prices.whole(amount) : amount,
                    Float::sum);
        }
        return all;
    }

    /**
     * The longest of its own and its shared cooldowns, and those of a combo's first step; zero for none. Like its other
     * times, it follows the actor's time scale.
     */
    public float cooldown() {
        float longest = 0;
        for (AbilitySettings part : started) {
            for (Cooldown cooldown : part.cooldownEntries()) {
                longest = Math.max(longest, real(cooldown.seconds(), part.hasRealTimeCooldowns()));
            }
        }
        return longest;
    }

    /** The time for charges to come back; zero without charges. */
    public float refill() {
        AbilitySettings charged = firstThat(part -> part.charges() != null);
        Charges charges = charged.charges();
        return charges == null ? 0 : real(charges.refill(), charged.hasRealTimeCooldowns());
    }

    /** Its cast time or other length; infinite if it lasts until it is ended. A combo with no time limit has its first step's. */
    public float duration() {
        for (AbilitySettings part : started) {
            Magnitude duration = part.duration();
            if (duration != null) {
                return real(duration, false);
            }
        }
        return Float.POSITIVE_INFINITY;
    }

    /** The time between pulses; zero if it does not pulse. */
    public float pulseInterval() {
        Magnitude interval = firstThat(part -> part.pulseInterval() != null).pulseInterval();
        return interval == null ? 0 : real(interval, false);
    }

    private float real(Magnitude seconds, boolean isRealTime) {
        float own = Math.max(0, evaluate(seconds, self, null));
        for (Attribute attribute : rules.all(Attribute.class)) {
            if (attribute.isTimeScale() && !isRealTime && own > 0) {
                return actor.canRead(attribute)
                        ? own / Math.max(0, Math.min(SharedLimits.FASTEST, actor.get(attribute)))
                        : Float.NaN;
            }
        }
        return own;
    }

    /** One of the game's own numbers, such as a range. */
    public float number(String name) {
        return number(self, name);
    }

    private float number(User of, String name) {
        Magnitude number = of.settings.numbers().get(name);
        if (number == null) {
            throw new IllegalArgumentException("The ability has no number '" + name + "'. It has "
                    + of.settings.numbers().keySet() + ".");
        }
        return evaluate(number, of, null);
    }

    /**
     * The effects that its actions apply or that it lists in {@code uses}, with their follow-ups on application. Those of a
     * combo's steps count too, and those of a projectile that an action spawns.
     */
    public List<Effect> effects() {
        return List.copyOf(uses.keySet());
    }

    /** What each of an effect's modifiers comes to for one stack, before any calculation or hook. Any effect of the rules will do. */
    public Map<Modifier, Float> amounts(Effect effect) {
        Map<Modifier, Float> all = new LinkedHashMap<>();
        for (Modifier modifier : rules.settings(effect).modifiers()) {
            // A client's rules have a made-up amount for a server-only attribute.
            boolean isHidden = rules.isSecret(modifier.attribute()) && !actor.canRead(modifier.attribute());
            all.put(modifier, isHidden ? Float.NaN : evaluate(modifier.magnitude(), effect));
        }
        return all;
    }

    /** How many stacks one application adds to a target that has the effect. A first one gives at least {@link Stacking#initial}. */
    public float stacks(Effect effect) {
        return agreed(effect, use -> stacks(use, rules.settings(effect).stacking()));
    }

    private float stacks(Use use, @Nullable Stacking stacking) {
        String number = use.how.stacks();
        return number == null || stacking == null
                ? 1
                : Math.max(1, Math.min(stacking.limit(), (float) Math.floor(number(use.user, number))));
    }

    /** How long an effect lasts, in its target's own time: zero if it is instant, and infinite if it has no end. */
    public float duration(Effect effect) {
        Magnitude duration = rules.settings(effect).duration();
        return duration != null
                ? evaluate(duration, effect)
                : rules.settings(effect).isInstant() ? 0 : Float.POSITIVE_INFINITY;
    }

    /** The time between an effect's executions, in its target's own time; zero unless it is periodic. */
    public float period(Effect effect) {
        Magnitude period = rules.settings(effect).period();
        return period == null ? 0 : evaluate(period, effect);
    }

    /** One line for each number that it has, for logs. The wording may change between releases. */
    @Override
    public String toString() {
        StringBuilder text = new StringBuilder(title);
        for (Map.Entry<Definition, Float> cost : costs().entrySet()) {
            addLine(text, "cost in " + cost.getKey().name(), cost.getValue(), "");
        }
        for (Map.Entry<Definition, Float> cost : upkeep().entrySet()) {
            addLine(text, "upkeep in " + cost.getKey().name(), cost.getValue(), "");
        }
        addTime(text, "duration", duration());
        addTime(text, "cooldown", cooldown());
        addTime(text, "refill", refill());
        addTime(text, "pulse interval", pulseInterval());
        for (String number : ability.numbers().keySet()) {
            addLine(text, number, number(number), "");
        }
        for (Effect effect : effects()) {
            text.append("\n  ").append(effect);
            addTime(text, "  duration", duration(effect));
            addTime(text, "  period", period(effect));
            for (Map.Entry<Modifier, Float> amount : amounts(effect).entrySet()) {
                addLine(
                        text,
                        "  " + amount.getKey().attribute().name() + " "
                                + amount.getKey().operation(),
                        amount.getValue(),
                        "");
            }
        }
        return text.toString();
    }

    private static void addTime(StringBuilder text, String label, float seconds) {
        if (seconds != 0) {
            addLine(text, label, seconds, " s");
        }
    }

    private static void addLine(StringBuilder text, String label, float value, String unit) {
        text.append("\n  " + label + ": ")
                .append(Float.isNaN(value) ? "?" : Float.isInfinite(value) ? "infinite" : Rounded.of(value) + unit);
    }

    /** The value that all uses of the effect give, or NaN if they differ. */
    private float agreed(Effect effect, ToDoubleFunction<Use> value) {
        List<Use> all = uses.getOrDefault(
                effect, List.of(new Use(self, new Actions.Application(effect, false, null, Map.of()))));
        double first = value.applyAsDouble(all.get(0));
        return all.stream().allMatch(use -> value.applyAsDouble(use) == first) ? (float) first : Float.NaN;
    }

    private float evaluate(Magnitude magnitude, Effect effect) {
        return agreed(effect, use -> evaluate(magnitude, use.user, use.how));
    }

    /** @param how null for one of the ability's own magnitudes, which read the actor that runs it */
    private float evaluate(Magnitude magnitude, User user, Actions.@Nullable Application how) {
        Reading reading = new Reading(user, how);
        float value = magnitude.evaluate(reading);
        return reading.isKnown ? value : Float.NaN;
    }

    /** A custom formula may swallow a NaN, so this also notes whether it handed the formula one. */
    private final class Reading implements Inputs {
        private final User user;
        private final Actions.@Nullable Application how;
        private final boolean knowsSource;
        private final boolean knowsTarget;
        boolean isKnown = true;

        Reading(User user, Actions.@Nullable Application how) {
            this.user = user;
            this.how = how;
            boolean staysWithUser = how == null || how.toSelf();
            // A spawn's hit has its owner's stats. All else that a spawn does reads the spawn.
            knowsSource = !(user.isSpawn && staysWithUser);
            knowsTarget = !user.isSpawn && staysWithUser;
        }

        private float noted(float value) {
            isKnown &= !Float.isNaN(value);
            return value;
        }

        @Override
        public int level() {
            return user.level;
        }

        @Override
        public float source(Attribute attribute) {
            return noted(knowsSource && actor.canRead(attribute) ? actor.get(attribute) : Float.NaN);
        }

        @Override
        public float sourceBase(Attribute attribute) {
            return noted(knowsSource && actor.canRead(attribute) ? actor.base(attribute) : Float.NaN);
        }

        @Override
        public float target(Attribute attribute) {
            return knowsTarget ? source(attribute) : noted(Float.NaN);
        }

        @Override
        public float targetBase(Attribute attribute) {
            return knowsTarget ? sourceBase(attribute) : noted(Float.NaN);
        }

        @Override
        public float get(FloatVariable variable) {
            if (how == null) {
                return noted(knowsSource && actor.canRead(variable) ? actor.get(variable) : Float.NaN);
            }
            String number = how.values().get(variable);
            return noted(number == null ? Float.NaN : number(user, number));
        }
    }
}

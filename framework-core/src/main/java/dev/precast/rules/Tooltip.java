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
import org.jspecify.annotations.Nullable;

/**
 * What an ability would cost, take and do for one actor at one level, from {@link Rules#tooltip}. Each call reads the actor as
 * it is then, so a tooltip may be kept while the actor and the rules are. Times are in seconds, before rounding to ticks.
 *
 * <p>A number is {@code NaN} if it cannot be known here: it reads another actor, a value that the press or a hook gives, or
 * one that is hidden from this machine.
 */
public final class Tooltip {
    /** An effect, and the ability that applies it: this one, one of its steps, or the flight of what it spawns. */
    private record Use(AbilitySettings user, Actions.Application how) {}

    private final Rules rules;
    private final String title;
    private final AbilitySettings ability;

    /** The abilities that a press starts: this one, and the first step of each combo on the way. */
    private final List<AbilitySettings> started = new ArrayList<>();

    private final ReadableActor actor;
    private final int level;
    private final Map<Effect, Use> uses = new LinkedHashMap<>();

    Tooltip(Rules rules, Ability shown, ReadableActor actor, int level) {
        this.rules = rules;
        this.actor = actor;
        this.level = level;
        title = shown.name() + " at level " + level;
        ability = rules.settings(shown);
        for (Ability next = shown; next != null; next = rules.settings(next).opening()) {
            started.add(rules.settings(next));
        }
        collect(shown, new HashSet<>());
    }

    private void collect(Ability user, Set<Ability> met) {
        if (!met.add(user)) {
            return;
        }
        AbilitySettings settings = rules.settings(user);
        Actions actions = Actions.of(settings);
        List<Definition> ofActions = actions == null ? List.of() : actions.dependencies();
        if (actions != null) {
            actions.applications().forEach(how -> add(settings, how));
        }
        for (Definition used : settings.dependencies()) {
            if (used instanceof Effect effect && !ofActions.contains(effect)) {
                add(settings, new Actions.Application(effect, false, null, Map.of()));
            } else if (used instanceof Ability step) {
                collect(step, met);
            } else if (used instanceof Archetype) {
                for (Grantable granted :
                        rules.resolve(Archetype.class, used).abilities().keySet()) {
                    Ability passive = rules.resolve(Ability.class, granted);
                    if (ofActions.contains(used) && rules.settings(passive).startsOnGrant()) {
                        collect(passive, met);
                    }
                }
            }
        }
    }

    private void add(AbilitySettings user, Actions.Application how) {
        if (uses.putIfAbsent(rules.resolve(Effect.class, how.effect()), new Use(user, how)) == null) {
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

    /** What each pulse takes. */
    public Map<Definition, Float> upkeep() {
        return prices(ability.upkeepEntries());
    }

    private Map<Definition, Float> prices(List<Cost> costs) {
        Map<Definition, Float> all = new LinkedHashMap<>();
        for (Cost cost : costs) {
            float amount = evaluate(cost.amount(), null);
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
        Charges charges = ability.charges();
        return charges == null ? 0 : real(charges.refill(), ability.hasRealTimeCooldowns());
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
        Magnitude interval = ability.pulseInterval();
        return interval == null ? 0 : real(interval, false);
    }

    private float real(Magnitude seconds, boolean isRealTime) {
        float own = Math.max(0, evaluate(seconds, null));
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
        return number(ability, name);
    }

    private float number(AbilitySettings of, String name) {
        Magnitude number = of.numbers().get(name);
        if (number == null) {
            throw new IllegalArgumentException("The ability has no number '" + name + "'. It has "
                    + of.numbers().keySet() + ".");
        }
        return evaluate(number, null);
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
            all.put(modifier, isHidden ? Float.NaN : evaluate(modifier.magnitude(), useOf(effect)));
        }
        return all;
    }

    /** How many stacks one application adds. */
    public float stacks(Effect effect) {
        Use use = useOf(effect);
        Stacking stacking = rules.settings(effect).stacking();
        String number = use.how.stacks();
        return number == null || stacking == null
                ? 1
                : Math.max(1, Math.min(stacking.limit(), (float) Math.floor(number(use.user, number))));
    }

    /** How long an effect lasts, in its target's own time: zero if it is instant, and infinite if it has no end. */
    public float duration(Effect effect) {
        Magnitude duration = rules.settings(effect).duration();
        return duration != null
                ? evaluate(duration, useOf(effect))
                : rules.settings(effect).isInstant() ? 0 : Float.POSITIVE_INFINITY;
    }

    /** The time between an effect's executions, in its target's own time; zero unless it is periodic. */
    public float period(Effect effect) {
        Magnitude period = rules.settings(effect).period();
        return period == null ? 0 : evaluate(period, useOf(effect));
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

    private Use useOf(Effect effect) {
        return uses.getOrDefault(effect, new Use(ability, new Actions.Application(effect, false, null, Map.of())));
    }

    /** @param use null for one of the ability's own magnitudes, whose target is the actor */
    private float evaluate(Magnitude magnitude, @Nullable Use use) {
        Reading reading = new Reading(use);
        float value = magnitude.evaluate(reading);
        return reading.isKnown ? value : Float.NaN;
    }

    /** A custom formula may swallow a NaN, so this also notes whether it handed the formula one. */
    private final class Reading implements Inputs {
        private final @Nullable Use use;
        boolean isKnown = true;

        Reading(@Nullable Use use) {
            this.use = use;
        }

        private float noted(float value) {
            isKnown &= !Float.isNaN(value);
            return value;
        }

        private boolean knowsTarget() {
            return use == null || (use.how.toSelf() && (use.user.equals(ability) || !use.user.startsOnGrant()));
        }

        @Override
        public int level() {
            return level;
        }

        @Override
        public float source(Attribute attribute) {
            return noted(actor.canRead(attribute) ? actor.get(attribute) : Float.NaN);
        }

        @Override
        public float sourceBase(Attribute attribute) {
            return noted(actor.canRead(attribute) ? actor.base(attribute) : Float.NaN);
        }

        @Override
        public float target(Attribute attribute) {
            return knowsTarget() ? source(attribute) : noted(Float.NaN);
        }

        @Override
        public float targetBase(Attribute attribute) {
            return knowsTarget() ? sourceBase(attribute) : noted(Float.NaN);
        }

        @Override
        public float get(FloatVariable variable) {
            if (use == null) {
                return noted(actor.canRead(variable) ? actor.get(variable) : Float.NaN);
            }
            String number = use.how.values().get(variable);
            return noted(number == null ? Float.NaN : number(use.user, number));
        }
    }
}

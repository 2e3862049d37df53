package dev.precast.ability;

import dev.precast.ability.internal.Cooldown;
import dev.precast.ability.internal.Cost;
import dev.precast.actor.Grantable;
import dev.precast.effect.Magnitude;
import dev.precast.id.Definition;
import dev.precast.id.SettingsWriter;
import dev.precast.tag.Tag;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Numbers that replace those which an ability was given in code, as an entry under {@code abilities} in a file does. Add it
 * to the rules beside the ability. Numbers that it does not give stay as they were. Immutable.
 */
public final class Tuning extends Definition {
    /** A null field leaves the ability's own number. It changes only before its tuning is constructed. */
    static final class Changes {
        @Nullable
        List<Cost> costs;

        @Nullable
        List<Cost> upkeep;

        List<Cooldown> cooldowns = List.of();

        @Nullable
        Charges charges;

        @Nullable
        Magnitude duration;

        @Nullable
        Magnitude pulseInterval;

        Map<String, Duration> times = Map.of();
        Map<String, Magnitude> numbers = Map.of();
        boolean cooldownsRunOffline;
        boolean setsCastTime;

        private Changes copy() {
            Changes copy = new Changes();
            copy.costs = costs;
            copy.upkeep = upkeep;
            copy.cooldowns = cooldowns;
            copy.charges = charges;
            copy.duration = duration;
            copy.pulseInterval = pulseInterval;
            copy.times = times;
            copy.numbers = numbers;
            copy.cooldownsRunOffline = cooldownsRunOffline;
            copy.setsCastTime = setsCastTime;
            return copy;
        }
    }

    final Changes changes;

    private Tuning(String ability, Changes changes) {
        super("tuning", ability);
        this.changes = changes;
    }

    /** A tuning that changes nothing yet, for the ability of this name. */
    public static Tuning of(String ability) {
        return new Tuning(ability, new Changes());
    }

    /** A copy with one more cost, paid from an attribute or a variable. The tuning's costs replace all of the ability's. */
    public Tuning withCost(Definition pool, Magnitude amount) {
        return with(next -> next.costs = plus(next.costs, new Cost(pool, amount)));
    }

    /** A copy that makes the ability free. */
    public Tuning withoutCosts() {
        return with(next -> next.costs = List.of());
    }

    /** A copy with one more cost for each pulse. The tuning's upkeep replaces all of the ability's. */
    public Tuning withUpkeep(Definition pool, Magnitude amount) {
        return with(next -> next.upkeep = plus(next.upkeep, new Cost(pool, amount)));
    }

    /** A copy that makes the ability's pulses free. */
    public Tuning withoutUpkeep() {
        return with(next -> next.upkeep = List.of());
    }

    /** A copy that sets the ability's own cooldown. */
    public Tuning withCooldown(Magnitude seconds) {
        return withCooldown(Ability.named(name()).cooldownTag, seconds);
    }

    /** A copy that sets the cooldown with this tag, and adds it if the ability has none. */
    public Tuning withCooldown(Tag shared, Magnitude seconds) {
        return with(next -> next.cooldowns = plus(next.cooldowns, new Cooldown(shared, seconds)));
    }

    /** A copy that replaces the charges. */
    public Tuning withCharges(Charges uses) {
        return with(next -> next.charges = uses);
    }

    /** A copy that turns on {@link AbilityBuilder#cooldownsRunOffline}. That setting is not a number, so a retune cannot change it. */
    public Tuning withCooldownsRunningOffline() {
        return with(next -> next.cooldownsRunOffline = true);
    }

    /** A copy that replaces the wind-up. Building the rules fails if the ability is not a cast. */
    public Tuning withCastTime(Magnitude seconds) {
        return withLength(seconds, true);
    }

    /** A copy that replaces how long the ability stays active, such as a channel's time limit. */
    public Tuning withDuration(Magnitude seconds) {
        return withLength(seconds, false);
    }

    /** A copy that replaces the time between pulses. */
    public Tuning withPulseInterval(Magnitude seconds) {
        return with(next -> next.pulseInterval = seconds);
    }

    /** A copy that replaces some of the ability's {@link AbilityTraits#times() named times}. */
    public Tuning withTimes(Map<String, Duration> byName) {
        byName.forEach((time, value) -> BuiltAbility.checkedTime(name(), time, value));
        return with(next -> next.times = plus(next.times, byName));
    }

    /** A copy that replaces some of the ability's {@link AbilityTraits#numbers() own numbers}. */
    public Tuning withNumbers(Map<String, Magnitude> byName) {
        return with(next -> next.numbers = plus(next.numbers, byName));
    }

    /** Whether it gives a cast time, and so suits only an ability that casts. */
    public boolean setsCastTime() {
        return changes.setsCastTime;
    }

    @Override
    public List<Definition> dependencies() {
        List<Definition> all = new ArrayList<>(
                new BuiltAbility(Ability.named(name())).tunedBy(this).dependencies());
        all.add(Grantable.ref(name()));
        return all;
    }

    /** The fingerprint has the tuned ability instead, so the same numbers in code and in a file give the same rules. */
    @Override
    public void writeTo(SettingsWriter out) {
        out.put("setsCosts", changes.costs != null).put("setsUpkeep", changes.upkeep != null);
        new BuiltAbility(Ability.named(name()).lastsUntilEnded()).tunedBy(this).writeTo(out);
    }

    private Tuning withLength(Magnitude seconds, boolean isCastTime) {
        return with(next -> {
            next.duration = seconds;
            next.setsCastTime = isCastTime;
        });
    }

    private Tuning with(Consumer<Changes> change) {
        Changes next = changes.copy();
        change.accept(next);
        return new Tuning(name(), next);
    }

    private static <T> List<T> plus(@Nullable List<T> list, T added) {
        List<T> all = new ArrayList<>(list == null ? List.of() : list);
        all.add(added);
        return List.copyOf(all);
    }

    private static <T> Map<String, T> plus(Map<String, T> map, Map<String, T> added) {
        Map<String, T> all = new HashMap<>(map);
        all.putAll(added);
        return Map.copyOf(all);
    }
}

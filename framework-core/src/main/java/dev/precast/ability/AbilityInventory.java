package dev.precast.ability;

import dev.precast.ability.internal.Cooldown;
import dev.precast.ability.internal.Cost;
import dev.precast.effect.internal.Read;
import dev.precast.id.Definition;
import dev.precast.id.SettingsWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Goes through all of an ability's settings, to list the definitions that they mention or to write them for the fingerprint. */
final class AbilityInventory {
    private AbilityInventory() {}

    static List<Read> reads(BuiltAbility ability) {
        return Stream.of(
                        ability.costs.stream().map(Cost::amount),
                        ability.upkeep.stream().map(Cost::amount),
                        ability.cooldowns.stream().map(Cooldown::seconds),
                        ability.numbers.values().stream(),
                        Stream.of(
                                ability.duration,
                                ability.pulseInterval,
                                ability.charges == null ? null : ability.charges.refill()))
                .flatMap(magnitudes -> magnitudes)
                .filter(Objects::nonNull)
                .flatMap(magnitude -> Read.of(magnitude).stream())
                .distinct()
                .toList();
    }

    static List<Definition> dependencies(BuiltAbility ability) {
        BuiltAbility.Fixed fixed = ability.fixed;
        List<Definition> all = new ArrayList<>(List.of(ability.cooldownTag));
        Stream.of(
                        fixed.uses(),
                        fixed.tags(),
                        fixed.ownedTags(),
                        fixed.requiredTags(),
                        fixed.blockingTags(),
                        fixed.interruptingTags(),
                        fixed.grantingTags(),
                        fixed.blocks(),
                        fixed.cancels(),
                        fixed.triggers(),
                        fixed.lastingCues())
                .forEach(all::addAll);
        for (Phase phase : fixed.phases()) {
            Stream.of(phase.ownedTags(), phase.cancellingLabels(), phase.interruptingTags())
                    .forEach(all::addAll);
        }
        fixed.triggers().forEach(event -> all.addAll(event.variables()));
        Stream.concat(ability.costs.stream(), ability.upkeep.stream())
                .map(Cost::pool)
                .distinct()
                .forEach(pool -> all.addAll(List.of(pool, Reasons.shortOf(pool))));
        ability.cooldowns.forEach(cooldown -> all.add(cooldown.tag()));
        reads(ability).forEach(read -> all.add(read.subject()));
        Stream.ofNullable(fixed.opening()).forEach(all::add);
        if (fixed.sight() != null) {
            all.addAll(fixed.sight().values());
        }
        return all;
    }

    static void write(BuiltAbility ability, SettingsWriter out) {
        BuiltAbility.Fixed fixed = ability.fixed;
        ability.costs.forEach(cost -> cost.amount().writeTo(out.put("costs", List.of(cost.pool())), "amount"));
        ability.upkeep.forEach(cost -> cost.amount().writeTo(out.put("upkeep", List.of(cost.pool())), "amount"));
        ability.cooldowns.forEach(one -> one.seconds().writeTo(out.put("cooldown", List.of(one.tag())), "seconds"));
        if (ability.charges != null) {
            out.numbers().put("charges", ability.charges.count());
            ability.charges.refill().writeTo(out.put("refillsAllAtOnce", ability.charges.refillsAllAtOnce()), "refill");
        }
        if (ability.duration != null) {
            ability.duration.writeTo(out.put("instant", ability.isInstant()), "duration");
        }
        if (ability.pulseInterval != null) {
            ability.pulseInterval.writeTo(out, "pulseInterval");
        }
        out.put("pulseLimit", fixed.pulseLimit());
        writeTime(out, "tolerance", fixed.tolerance());
        writeTime(out, "commitDelay", fixed.commitPoint().delay());
        out.put("commitAt", fixed.commitPoint().kind())
                .put("policy", fixed.policy().name())
                .put("waitsAtEnd", fixed.waitsAtEnd())
                .put("pulsesAtStart", fixed.pulsesAtStart())
                .put("interruptibleByPlayer", fixed.interruptible())
                .put("startsOnGrant", fixed.startsOnGrant())
                .put("offGlobalCooldown", fixed.offGlobalCooldown())
                .put("realTimeCooldowns", fixed.realTimeCooldowns())
                .put("restartsWhileHeld", fixed.restartsWhileHeld())
                .put("opensWith", Stream.ofNullable(fixed.opening()).toList())
                .put("tags", fixed.tags())
                .put("owns", fixed.ownedTags())
                .put("requires", fixed.requiredTags())
                .put("blockedBy", fixed.blockingTags())
                .put("interruptedBy", fixed.interruptingTags())
                .put("grantedBy", fixed.grantingTags())
                .put("blocks", fixed.blocks())
                .put("cancels", fixed.cancels())
                .put("triggeredBy", fixed.triggers())
                .put("lastingCues", fixed.lastingCues())
                .put("uses", fixed.uses());
        if (ability.cooldownsRunOffline) {
            out.put("cooldownsRunOffline", true);
        }
        if (fixed.sight() != null) {
            out.put("sees", fixed.sight().values());
        }
        fixed.phases().forEach(phase -> phase.writeTo(out));
        ability.times.forEach((name, time) -> writeTime(out.put("time", name).numbers(), "", time));
        ability.numbers.forEach((name, number) -> number.writeTo(out.put("number", name), "value"));
        ability.handlers.forEach((signal, list) -> out.put("on", signal.name()).put("handlers", list.size()));
    }

    static void writeTime(SettingsWriter out, String key, @Nullable Duration time) {
        if (time != null) {
            out.put(key + "Seconds", time.getSeconds()).put(key + "Nanos", time.getNano());
        }
    }
}

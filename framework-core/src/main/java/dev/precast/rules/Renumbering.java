package dev.precast.rules;

import dev.precast.ability.Ability;
import dev.precast.ability.Charges;
import dev.precast.ability.GlobalCooldown;
import dev.precast.ability.Tuning;
import dev.precast.ability.internal.AbilitySettings;
import dev.precast.ability.internal.Cooldown;
import dev.precast.ability.internal.Cost;
import dev.precast.actor.Archetype;
import dev.precast.attribute.Attribute;
import dev.precast.effect.Effect;
import dev.precast.effect.EffectBuilder;
import dev.precast.effect.FollowUp;
import dev.precast.effect.Magnitude;
import dev.precast.effect.Modifier;
import dev.precast.effect.Stacking;
import dev.precast.effect.internal.EffectSettings;
import dev.precast.id.Definition;
import dev.precast.id.SettingsWriter;
import dev.precast.internal.canonical.CanonicalBytes;
import dev.precast.internal.canonical.CanonicalReader;
import dev.precast.internal.canonical.Compression;
import dev.precast.internal.canonical.Digest;
import dev.precast.tag.Tag;
import dev.precast.variable.Variable;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import java.util.zip.Deflater;

/**
 * Writes the numbers of rules as bytes, and reads them back. Reading rebuilds each definition through its own builder,
 * so it gets the same checks as one from code or a file. Each method reads the values that the definition's
 * {@code writeTo} gives to {@code numbers()}, in that order.
 */
final class Renumbering {
    private static final int MOST_BYTES = 16 << 20;

    private final Rules rules;
    private final CanonicalReader in;
    private final MagnitudeRebuilder magnitudes;

    private Renumbering(Rules rules, byte[] bytes) {
        this.rules = rules;
        in = new CanonicalReader(bytes);
        magnitudes = new MagnitudeRebuilder(rules, in);
    }

    static byte[] write(Rules rules) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        SettingsWriter out = new CanonicalBytes(new Digest(), bytes, rules::isSecret);
        out.numbers().put("schema", rules.schemaFingerprint());
        for (Definition part : partsOf(rules)) {
            out.numbers().put("next", true);
            if (part instanceof Ability ability) {
                rules.settings(ability).writeTo(out);
            } else {
                part.writeTo(out);
            }
        }
        return Compression.deflate(bytes.toByteArray(), Deflater.DEFAULT_STRATEGY);
    }

    private static List<Definition> partsOf(Rules rules) {
        return Stream.of(Attribute.class, Effect.class, Ability.class, Archetype.class, GlobalCooldown.class)
                .<Definition>flatMap(type -> rules.all(type).stream())
                .filter(part -> !rules.isServerOnly(part))
                .toList();
    }

    /** The definitions that take the place of the rules' own; for an ability, its tuning. */
    static List<Definition> read(Rules rules, byte[] numbers) {
        byte[] bytes = Compression.inflate(numbers, MOST_BYTES);
        if (bytes == null) {
            throw new IllegalArgumentException("The numbers are damaged, or take more than 16 MiB.");
        }
        return new Renumbering(rules, bytes).readAll();
    }

    private List<Definition> readAll() {
        if (!in.text("schema").equals(rules.schemaFingerprint())) {
            throw new IllegalArgumentException("The numbers are of rules with another schema.");
        }
        List<Definition> read = new ArrayList<>();
        for (Definition part : partsOf(rules)) {
            in.flag("next");
            read.add(read(part));
        }
        if (!in.isAtEnd()) {
            throw CanonicalReader.damaged();
        }
        return read;
    }

    private Definition read(Definition part) {
        if (part instanceof Attribute attribute) {
            return rules.isSecret(attribute) ? attribute : attribute(attribute);
        } else if (part instanceof Effect effect) {
            return effect.equals(Effect.COOLDOWN) ? effect : effect(effect.name(), rules.settings(effect));
        } else if (part instanceof Ability ability) {
            return tuning(ability.name(), rules.settings(ability));
        } else if (part instanceof Archetype archetype) {
            return archetype(archetype);
        }
        return GlobalCooldown.of(magnitudes.inPlaceOf(((GlobalCooldown) part).seconds()))
                .withQueueWindow(in.time("queueWindow"));
    }

    private Attribute attribute(Attribute old) {
        Attribute.Builder next = Attribute.named(old.name())
                .visibility(old.visibility())
                .precision(old.precision())
                .tags(old.tags().toArray(new Tag[0]))
                .initial(in.real("initial"))
                .min(in.real("min"))
                .max(in.real("max"));
        Optional.ofNullable(old.minAttribute()).ifPresent(next::min);
        Optional.ofNullable(old.maxAttribute()).ifPresent(next::max);
        ToDoubleFunction<float[]> derivation = old.derivation();
        if (in.nextIs("weight")) {
            old.inputs().forEach(input -> next.derivedFrom(input, in.real("weight")));
        } else if (derivation != null) {
            next.derivedBy(derivation, old.inputs().toArray(new Attribute[0]));
        }
        Attribute[] route = old.route().toArray(new Attribute[0]);
        when(old.fills(), () -> next.fills(route));
        when(!old.fills(), () -> next.drains(route));
        when(old.keepsRatio(), next::keepRatio);
        when(old.isTimeScale(), next::timeScale);
        return next.build();
    }

    private Effect effect(String name, EffectSettings old) {
        Duration wait = in.nextIs("longestWaitNanos") ? Duration.ofNanos(in.whole("longestWaitNanos")) : null;
        Magnitude duration = old.duration();
        EffectBuilder next = duration != null
                ? Effect.timed(name, magnitudes.inPlaceOf(duration))
                : old.isInstant() ? Effect.instant(name) : Effect.infinite(name);
        Optional.ofNullable(wait).ifPresent(next::deliveredWhenSeen);
        Optional.ofNullable(old.period()).map(magnitudes::inPlaceOf).ifPresent(next::every);
        Optional.ofNullable(old.stacking()).map(this::stacking).ifPresent(next::stacking);
        old.modifiers()
                .forEach(modifier ->
                        next.modifier(rules.isSecret(modifier.attribute()) ? modifier : modifier(modifier)));
        old.grantedAbilities().forEach((ability, levels) -> next.grantsAbility(ability, readLevels()));
        copySchema(old, next);
        return next.build();
    }

    private int[] readLevels() {
        List<Integer> levels = new ArrayList<>();
        in.flag("levels");
        while (in.nextIs("grantedLevel")) {
            levels.add(in.count("grantedLevel"));
        }
        return levels.stream().mapToInt(Integer::intValue).toArray();
    }

    private static void copySchema(EffectSettings old, EffectBuilder next) {
        next.resume(old.resume())
                .tags(old.tags().toArray(new Tag[0]))
                .grants(old.grantedTags().toArray(new Tag[0]))
                .variables(old.variables().toArray(new Variable[0]))
                .requires(old.requirement())
                .activeWhile(old.ongoing())
                .removedWhen(old.removal())
                .immuneTo(old.immunity())
                .dispels(old.dispel());
        old.calculations().forEach(next::calculation);
        old.cues().forEach(next::cue);
        old.lastingCues().forEach(next::lastingCue);
        for (FollowUp occasion : FollowUp.values()) {
            old.followUps(occasion).forEach(effect -> next.followUp(occasion, effect));
        }
        when(old.executesOnApplication(), next::executeOnApplication);
        when(old.executesOnExpiry(), next::executeOnExpiry);
        when(old.periodFollowsSource(), next::periodFollowsSource);
        when(old.isRealTime(), next::realTime);
        when(old.runsOffline(), next::runsOffline);
        when(old.isVisibleToAll(), next::visibleToAll);
        when(old.isDeliveredWhenSeen(), next::deliveredWhenSeen);
        when(!old.isSaved(), next::notSaved);
    }

    private Modifier modifier(Modifier old) {
        Modifier next = Modifier.of(old.attribute(), old.operation(), magnitudes.inPlaceOf(old.magnitude()))
                .withPriority(old.priority());
        String group = old.group();
        return group == null ? next : next.strongestIn(group);
    }

    private Stacking stacking(Stacking old) {
        int limit = in.count("stackLimit");
        Stacking next = (old.isPerSource() ? Stacking.perSource(limit) : Stacking.perTarget(limit))
                .withInitial(in.count("initialStacks"))
                .withCarryOver(in.real("carryOver"))
                .withTimer(old.timer())
                .withOverflow(old.overflow());
        next = old.resetsPeriod() ? next.withPeriodReset() : next;
        return old.expiresOneByOne() ? next.withExpiryOneByOne() : next;
    }

    private Tuning tuning(String ability, AbilitySettings old) {
        Tuning next = Tuning.of(ability).withoutCosts().withoutUpkeep();
        for (Cost cost : old.costEntries()) {
            next = next.withCost(cost.pool(), magnitudes.inPlaceOf(cost.amount()));
        }
        for (Cost cost : old.upkeepEntries()) {
            next = next.withUpkeep(cost.pool(), magnitudes.inPlaceOf(cost.amount()));
        }
        for (Cooldown cooldown : old.cooldownEntries()) {
            next = next.withCooldown(cooldown.tag(), magnitudes.inPlaceOf(cooldown.seconds()));
        }
        next = old.cooldownsRunOffline() ? next.withCooldownsRunningOffline() : next;
        Charges charges = old.charges();
        if (charges != null) {
            Charges read = Charges.of(in.count("charges"), magnitudes.inPlaceOf(charges.refill()));
            next = next.withCharges(charges.refillsAllAtOnce() ? read.allAtOnce() : read);
        }
        next = old.duration() == null ? next : next.withDuration(magnitudes.inPlaceOf(old.duration()));
        next = old.pulseInterval() == null ? next : next.withPulseInterval(magnitudes.inPlaceOf(old.pulseInterval()));
        Map<String, Duration> times = new HashMap<>();
        old.times().keySet().forEach(name -> times.put(name, in.time("")));
        Map<String, Magnitude> numbers = new HashMap<>();
        old.numbers().forEach((name, number) -> numbers.put(name, magnitudes.inPlaceOf(number)));
        return next.withTimes(times).withNumbers(numbers);
    }

    private Archetype archetype(Archetype old) {
        Archetype.Builder next = Archetype.named(old.name())
                .tags(old.tags().toArray(new Tag[0]))
                .effects(old.effects().toArray(new Effect[0]))
                .replication(old.replication());
        when(old.isPredictedByAll(), next::predictedByAll);
        old.attributes()
                .forEach((attribute, base) -> when(rules.isSecret(attribute), () -> next.attribute(attribute, base)));
        for (Map.Entry<String, String> set : in.mentions("sets")) {
            next.attribute(rules.resolve(Attribute.class, Attribute.ref(set.getValue())), in.real("base"));
        }
        old.abilities().keySet().forEach(ability -> next.ability(ability, in.count("level")));
        return next.lifespan(in.time("lifespan")).build();
    }

    private static void when(boolean condition, Runnable setting) {
        if (condition) {
            setting.run();
        }
    }
}

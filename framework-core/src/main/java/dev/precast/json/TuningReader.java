package dev.precast.json;

import dev.precast.ability.Charges;
import dev.precast.ability.GlobalCooldown;
import dev.precast.ability.Tuning;
import dev.precast.ability.internal.Cost;
import dev.precast.actor.Grantable;
import dev.precast.effect.Magnitude;
import dev.precast.id.Definition;
import dev.precast.internal.text.Letters;
import dev.precast.internal.text.SharedLimits;
import dev.precast.json.MagnitudeReader.Measure;
import dev.precast.tag.Tag;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;

/** Reads the numbers of an entry under {@code abilities}. */
final class TuningReader {
    private final Catalog catalog;
    private final MagnitudeReader magnitudes;

    TuningReader(Catalog catalog) {
        this.catalog = catalog;
        magnitudes = new MagnitudeReader(catalog);
    }

    /** @param isEndless whether its {@code duration} is "infinite" */
    Supplier<Tuning> read(String name, Fields fields, boolean isEndless) {
        Tuning tuning = Tuning.of(name);
        Optional<List<Cost>> costs = fields.get("cost").map(this::costs);
        tuning = costs.isPresent() ? tuning.withoutCosts() : tuning;
        for (Cost cost : costs.orElse(List.of())) {
            tuning = tuning.withCost(cost.pool(), cost.amount());
        }
        Optional<List<Cost>> upkeep = fields.get("upkeep").map(this::costs);
        tuning = upkeep.isPresent() ? tuning.withoutUpkeep() : tuning;
        for (Cost cost : upkeep.orElse(List.of())) {
            tuning = tuning.withUpkeep(cost.pool(), cost.amount());
        }
        tuning = readCooldowns(tuning, fields);
        Optional<String> lengthKey =
                fields.atMostOne(List.of("castTime", "duration")).filter(key -> !isEndless);
        tuning = lengthKey
                .flatMap(key -> time(fields, key, Measure.TIME))
                .map(lengthKey.equals(Optional.of("castTime")) ? tuning::withCastTime : tuning::withDuration)
                .orElse(tuning);
        tuning = time(fields, "pulseInterval", Measure.POSITIVE_TIME)
                .map(tuning::withPulseInterval)
                .orElse(tuning);
        tuning = fields.get("charges")
                .flatMap(this::charges)
                .map(tuning::withCharges)
                .orElse(tuning);
        tuning = fields.flag("cooldownsRunOffline") ? tuning.withCooldownsRunningOffline() : tuning;
        catalog.readNamesAndText(fields, Grantable.ref(name));
        Map<String, Duration> times = readTimes(fields);
        Tuning withoutTimes = tuning.withNumbers(readNumbers(fields));
        return () -> withoutTimes.withTimes(times);
    }

    private Tuning readCooldowns(Tuning before, Fields fields) {
        Tuning tuning =
                time(fields, "cooldown", Measure.TIME).map(before::withCooldown).orElse(before);
        Optional<Tag> own = fields.get("cooldown").map(given -> Catalog.cooldownTag(before.name()));
        for (Node.Member shared : fields.uniqueMembers("sharedCooldowns", "tags with their times")) {
            Optional<Tag> tag = catalog.tags.use(shared.key());
            if (own.isPresent() && tag.equals(own)) {
                shared.key()
                        .problem(shared.key()
                                + " is this ability's own cooldown, which 'cooldown' sets. Keep one of the two.");
            }
            Optional<Magnitude> seconds = magnitudes.read(shared.value(), Measure.TIME);
            if (tag.isPresent() && seconds.isPresent()) {
                tuning = tuning.withCooldown(tag.get(), seconds.get());
            }
        }
        return tuning;
    }

    private static Map<String, Duration> readTimes(Fields fields) {
        Map<String, Duration> times = new TreeMap<>();
        for (Node.Member named : fields.mergedMembers("times", "names with their times")) {
            Times.readNotNegative(named.value()).ifPresent(time -> times.put(named.name(), time));
        }
        return times;
    }

    private Map<String, Magnitude> readNumbers(Fields fields) {
        Map<String, Magnitude> read = new TreeMap<>();
        List<Node.Member> numbers = fields.mergedMembers("numbers", "names with their numbers");
        fields.refuseIf(
                numbers.size() > SharedLimits.NUMBERS,
                "numbers",
                "has more than " + SharedLimits.NUMBERS + " entries.");
        for (Node.Member named : numbers) {
            if (!Letters.isName(named.name(), Definition.MAX_NAME_LENGTH)) {
                named.key().expected("a name of up to 128 letters, digits, '_', '-' and '.'");
            }
            magnitudes.read(named.value(), Measure.NUMBER).ifPresent(number -> read.put(named.name(), number));
        }
        return read;
    }

    /** Reads the file's {@code globalCooldown}. */
    Supplier<Definition> readGlobalCooldown(Node body) {
        Fields fields = new Fields(body, Keys.GLOBAL_COOLDOWN);
        Optional<Magnitude> seconds =
                fields.required("duration", "\"1.5s\"").flatMap(node -> magnitudes.read(node, Measure.TIME));
        Duration window =
                fields.get("queueWindow").flatMap(Times::readNotNegative).orElse(Duration.ZERO);
        return () -> GlobalCooldown.of(seconds.orElseThrow()).withQueueWindow(window);
    }

    private Optional<Magnitude> time(Fields fields, String key, Measure measure) {
        return fields.get(key).flatMap(node -> magnitudes.read(node, measure));
    }

    private List<Cost> costs(Node node) {
        List<Cost> costs = new ArrayList<>();
        for (Node.Member cost : node.uniqueMembers("attributes with their amounts")) {
            Optional<? extends Definition> pool = catalog.purses.contains(cost.name())
                    ? catalog.variables.use(cost.key())
                    : catalog.attributes.use(cost.key());
            magnitudes
                    .read(cost.value(), Measure.NUMBER)
                    .flatMap(amount -> pool.map(named -> new Cost(named, amount)))
                    .ifPresent(costs::add);
        }
        return costs;
    }

    private Optional<Charges> charges(Node node) {
        Fields fields = new Fields(node, Keys.CHARGES);
        Optional<Integer> count = fields.required("count", "3").flatMap(value -> value.whole(1, Charges.MAX_COUNT));
        boolean allAtOnce = fields.flag("allAtOnce");
        return fields.required("refill", "\"5s\"")
                .flatMap(value -> magnitudes.read(value, Measure.POSITIVE_TIME))
                .flatMap(refill -> count.map(uses -> Charges.of(uses, refill)))
                .map(charges -> allAtOnce ? charges.allAtOnce() : charges);
    }
}

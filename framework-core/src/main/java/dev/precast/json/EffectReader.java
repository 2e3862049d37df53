package dev.precast.json;

import static java.time.Duration.ofSeconds;

import dev.precast.actor.AbilityView;
import dev.precast.actor.Grantable;
import dev.precast.attribute.Attribute;
import dev.precast.effect.Effect;
import dev.precast.effect.EffectBuilder;
import dev.precast.effect.FollowUp;
import dev.precast.effect.Magnitude;
import dev.precast.effect.Modifier;
import dev.precast.effect.Operation;
import dev.precast.effect.Resume;
import dev.precast.effect.Stacking;
import dev.precast.id.Definition;
import dev.precast.internal.text.Letters;
import dev.precast.internal.text.Names;
import dev.precast.json.MagnitudeReader.Measure;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Reads one entry under {@code effects}. */
final class EffectReader {
    /** Whether stacks are counted for each source or for the target. */
    enum Per {
        TARGET,
        SOURCE
    }

    private static final Names UNTIMED = new Names(List.of("instant", "infinite"));
    private static final List<String> OPERATIONS = Keywords.of(Operation.class);
    private static final List<String> LASTING_ONLY = List.of(
            "period",
            "stacking",
            "grants",
            "grantsAbilities",
            "lastingCues",
            "activeWhile",
            "removedWhen",
            "immuneTo",
            "onEarlyRemoval");

    private final Catalog catalog;
    private final MagnitudeReader magnitudes;
    private final QueryReader queries;

    EffectReader(Catalog catalog) {
        this.catalog = catalog;
        magnitudes = new MagnitudeReader(catalog);
        queries = new QueryReader(catalog);
    }

    Supplier<Definition> read(String name, Fields fields) {
        EffectBuilder effect = fields.required("duration", "\"5s\", \"instant\" or \"infinite\"")
                .flatMap(duration -> start(name, duration))
                .orElseGet(() -> Effect.infinite(name));
        fields.get("period")
                .flatMap(period -> magnitudes.read(period, Measure.POSITIVE_TIME))
                .ifPresent(effect::every);
        fields.keyword("resume", Resume.class).ifPresent(effect::resume);
        boolean executes = lasts(fields, "instant") || fields.has("period");
        fields.items("modifiers").forEach(node -> modifier(node, executes).ifPresent(effect::modifier));
        catalog.calculations.useAll(fields.items("calculations")).forEach(effect::calculation);
        fields.get("stacking").flatMap(EffectReader::stacking).ifPresent(effect::stacking);
        for (FollowUp when : FollowUp.values()) {
            catalog.effects.useAll(fields.items(Keywords.of(when))).forEach(next -> effect.followUp(when, next));
        }
        catalog.cues.useAll(fields.uniqueItems("cues")).forEach(effect::cue);
        catalog.cues.useAll(fields.uniqueItems("lastingCues")).forEach(effect::lastingCue);
        catalog.variables.useAll(fields.uniqueItems("variables")).forEach(effect::variables);
        readTags(fields, effect);
        readFlags(fields, effect);
        readDelivery(fields, effect);
        if (fields.flag("serverOnly")) {
            catalog.serverOnly.add(Effect.ref(name));
        }
        catalog.readNamesAndText(fields, Effect.ref(name));
        Map<Grantable, int[]> granted = grantedAbilities(fields);
        refuseContradictions(fields);
        return () -> {
            granted.forEach(effect::grantsAbility);
            return effect.build();
        };
    }

    private Optional<EffectBuilder> start(String name, Node duration) {
        if (duration.isKeyword("instant")) {
            return Optional.of(Effect.instant(name));
        }
        if (duration.isKeyword("infinite")) {
            return Optional.of(Effect.infinite(name));
        }
        if (isWord(duration)) {
            duration.problem("expected a time, instant or infinite, but found " + duration + "."
                    + Report.suggestion(duration.textOrEmpty(), UNTIMED));
            return Optional.empty();
        }
        return magnitudes.read(duration, Measure.POSITIVE_TIME).map(seconds -> Effect.timed(name, seconds));
    }

    private void readTags(Fields fields, EffectBuilder effect) {
        catalog.tags.useAll(fields.uniqueItems("tags")).forEach(effect::tags);
        catalog.tags.useAll(fields.uniqueItems("grants")).forEach(effect::grants);
        filled(fields, "requires").map(queries::all).ifPresent(effect::requires);
        filled(fields, "activeWhile").map(queries::all).ifPresent(effect::activeWhile);
        filled(fields, "removedWhen").map(queries::any).ifPresent(effect::removedWhen);
        filled(fields, "immuneTo").map(queries::any).ifPresent(effect::immuneTo);
        filled(fields, "dispels").map(queries::any).ifPresent(effect::dispels);
    }

    private Map<Grantable, int[]> grantedAbilities(Fields fields) {
        Map<Grantable, int[]> granted = new LinkedHashMap<>();
        for (Node.Member grant : fields.uniqueMembers("grantsAbilities", "abilities with their levels")) {
            List<Node> items = grant.value().items();
            if (items.isEmpty() || items.size() > AbilityView.MAX_LEVEL) {
                grant.value().expected("a level, or a list of 1 to " + AbilityView.MAX_LEVEL + " levels");
                continue;
            }
            int[] levels = items.stream()
                    .mapToInt(level -> level.whole(1, AbilityView.MAX_LEVEL).orElse(1))
                    .toArray();
            catalog.abilities.use(grant.key()).ifPresent(ability -> granted.put(ability, levels));
        }
        return granted;
    }

    private static void readFlags(Fields fields, EffectBuilder effect) {
        if (fields.flag("executeOnApplication")) {
            effect.executeOnApplication();
            if (fields.lacks("period")) {
                fields.refuse("executeOnApplication", "needs a 'period'.");
            }
        }
        // Every period is exact, but stored files have this key.
        boolean exact = fields.flag("exactPeriod");
        if (exact && fields.lacks("period")) {
            fields.refuse("exactPeriod", "needs a 'period'.");
        }
        fields.get("exactPeriod")
                .filter(node -> !exact && fields.has("period"))
                .ifPresent(node -> node.warning("'exactPeriod' is false, but every period is exact. Remove the key."));
        if (fields.flag("executeOnExpiry")) {
            effect.executeOnExpiry();
            fields.refuseIf(
                    fields.lacks("period") || lasts(fields, "infinite"),
                    "executeOnExpiry",
                    "needs a 'period', and a 'duration' that is a time.");
        }
        if (fields.flag("periodFollowsSource")) {
            effect.periodFollowsSource();
            fields.refuseIf(
                    fields.lacks("period")
                            || fields.get("period")
                                    .filter(period -> !period.isObject())
                                    .isPresent(),
                    "periodFollowsSource",
                    "needs a 'period' that reads an attribute of the source.");
        }
        if (fields.flag("realTime")) {
            effect.realTime();
        }
        if (fields.flag("runsOffline")) {
            effect.runsOffline();
            if (lasts(fields, "instant") || lasts(fields, "infinite")) {
                fields.refuse("runsOffline", "needs a 'duration' that is a time.");
            }
        }
        if (fields.flag("visibleToAll")) {
            effect.visibleToAll();
        }
        if (!fields.get("saved").flatMap(Node::flag).orElse(true)) {
            effect.notSaved();
        }
    }

    private static void readDelivery(Fields fields, EffectBuilder effect) {
        if (fields.flag("deliveredWhenSeen")) {
            effect.deliveredWhenSeen();
        } else if (fields.has("deliveredWhenSeen") || fields.lacks("deliveredWhenSeen")) {
            fields.refuse("longestWait", "needs \"deliveredWhenSeen\": true.");
        }
        fields.get("longestWait")
                .ifPresent(node -> Times.read(node)
                        .flatMap(time -> time.isNegative() || time.isZero() || time.compareTo(ofSeconds(2)) > 0
                                ? node.expected("a time of more than zero and up to 2 s")
                                : Optional.of(time))
                        .ifPresent(effect::deliveredWhenSeen));
    }

    // The builder refuses these too, but reports only the first, with no line number and in Java's terms.
    private static void refuseContradictions(Fields fields) {
        boolean instant = lasts(fields, "instant");
        for (String key : LASTING_ONLY) {
            fields.refuseIf(instant, key, "needs an effect that lasts. Make its 'duration' a time or \"infinite\".");
        }
        fields.refuseIf(instant || lasts(fields, "infinite"), "onExpiry", "needs a 'duration' that is a time.");
        fields.refuseIf(fields.lacks("stacking"), "onOverflow", "needs 'stacking'.");
        fields.refuseIf(fields.lacks("period"), "resume", "needs a 'period'.");
        boolean surelyLasts = lasts(fields, "infinite")
                || fields.get("duration").filter(duration -> !isWord(duration)).isPresent();
        fields.refuseIf(
                surelyLasts && fields.lacks("period"), "calculations", "needs an instant effect or a 'period'.");
    }

    private static boolean lasts(Fields fields, String keyword) {
        return fields.get("duration").filter(node -> node.isKeyword(keyword)).isPresent();
    }

    private static boolean isWord(Node node) {
        return !node.textOrEmpty().isEmpty() && Letters.areAll(node.textOrEmpty());
    }

    /** An empty list says the same as no key at all. */
    private static Optional<Node> filled(Fields fields, String key) {
        return fields.get(key).filter(node -> !node.items().isEmpty());
    }

    private Optional<Modifier> modifier(Node node, boolean executes) {
        Fields fields = new Fields(node, Keys.MODIFIER);
        Optional<Attribute> attribute =
                fields.required("attribute", "\"health\"").flatMap(catalog.attributes::use);
        Optional<String> key = fields.exactlyOne(OPERATIONS);
        Optional<Magnitude> amount = key.flatMap(fields::get).flatMap(value -> magnitudes.read(value, Measure.NUMBER));
        int priority = fields.get("priority")
                .flatMap(value -> value.whole(Integer.MIN_VALUE, Integer.MAX_VALUE))
                .orElse(0);
        Optional<String> group = fields.get("group").flatMap(EffectReader::group);
        fields.refuseIf(executes, "group", "works only in an effect that lasts and has no 'period'.");
        fields.refuseIf(key.isPresent() && !fields.has("override"), "priority", "works only with 'override'.");
        if (attribute.isEmpty() || key.isEmpty() || amount.isEmpty()) {
            return Optional.empty();
        }
        Operation operation = Keywords.find(Operation.class, key.get()).orElseThrow();
        Modifier modifier =
                Modifier.of(attribute.get(), operation, amount.get()).withPriority(priority);
        return Optional.of(group.map(modifier::strongestIn).orElse(modifier));
    }

    private static Optional<String> group(Node node) {
        String wanted = "a group's name of up to " + Definition.MAX_NAME_LENGTH + " letters, digits, '_', '-' and '.'";
        return node.text(wanted)
                .flatMap(name ->
                        Letters.isName(name, Definition.MAX_NAME_LENGTH) ? Optional.of(name) : node.expected(wanted));
    }

    private static Optional<Stacking> stacking(Node node) {
        Fields fields = new Fields(node, Keys.STACKING);
        Optional<Integer> given = fields.required("limit", "5").flatMap(value -> value.whole(1, Stacking.MAX_LIMIT));
        int limit = given.orElse(Stacking.MAX_LIMIT);
        Stacking policy = fields.keyword("per", Per.class).orElse(Per.TARGET) == Per.SOURCE
                ? Stacking.perSource(limit)
                : Stacking.perTarget(limit);
        policy = fields.get("initial")
                .flatMap(value -> value.whole(1, limit))
                .map(policy::withInitial)
                .orElse(policy);
        policy = fields.keyword("timer", Stacking.Timer.class)
                .map(policy::withTimer)
                .orElse(policy);
        policy = fields.keyword("overflow", Stacking.Overflow.class)
                .map(policy::withOverflow)
                .orElse(policy);
        policy = fields.flag("resetPeriod") ? policy.withPeriodReset() : policy;
        policy = fields.flag("expireOneByOne") ? policy.withExpiryOneByOne() : policy;
        policy = fields.get("carryOver")
                .flatMap(value -> value.number()
                        .flatMap(share -> share < 0
                                ? value.expected("a share of zero or more, such as 0.3")
                                : Optional.of(share)))
                .map(policy::withCarryOver)
                .orElse(policy);
        return given.isPresent() ? Optional.of(policy) : Optional.empty();
    }
}

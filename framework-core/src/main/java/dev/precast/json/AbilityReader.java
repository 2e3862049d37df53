package dev.precast.json;

import dev.precast.ability.Ability;
import dev.precast.ability.CommitPoint;
import dev.precast.ability.GameEvent;
import dev.precast.ability.StartPolicy;
import dev.precast.ability.Tuning;
import dev.precast.actor.Grantable;
import dev.precast.effect.Effect;
import dev.precast.id.Definition;
import dev.precast.internal.text.Letters;
import dev.precast.internal.text.Names;
import dev.precast.internal.text.Printable;
import dev.precast.internal.text.SharedLimits;
import dev.precast.json.Blueprint.Shape;
import dev.precast.tag.Tag;
import dev.precast.variable.FloatVariable;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads one entry under {@code abilities}: a whole ability if it has a shape, and otherwise a tuning. */
final class AbilityReader {
    private static final int MAX_PARTS = 32;
    private static final int MAX_TRIGGERING_NAME = Definition.MAX_NAME_LENGTH - "incoming.".length();
    private static final List<String> TAG_LISTS =
            List.of("tags", "owns", "requires", "blockedBy", "interruptedBy", "blocks", "cancels", "grantedBy");
    private static final List<String> FLAGS = List.of(
            "pulseAtStart",
            "interruptibleByPlayer",
            "startsOnGrant",
            "offGlobalCooldown",
            "realTimeCooldowns",
            "restartsWhileHeld",
            "cooldownsRunOffline");

    /** The keys that only an ability with a shape takes. */
    private static final List<String> OF_A_DEFINITION = Keys.ABILITY
            .all()
            .subList(Keys.ABILITY.all().indexOf("class"), Keys.ABILITY.all().size());

    private static final List<CommitPoint> COMMIT_POINTS =
            List.of(CommitPoint.START, CommitPoint.COMPLETION, CommitPoint.RELEASE, CommitPoint.MANUAL);

    private final Catalog catalog;
    private final TuningReader tunings;
    private final MagnitudeReader magnitudes;
    private final QueryReader queries;

    AbilityReader(Catalog catalog, TuningReader tunings) {
        this.catalog = catalog;
        this.tunings = tunings;
        magnitudes = new MagnitudeReader(catalog);
        queries = new QueryReader(catalog);
    }

    Supplier<Definition> read(String name, Fields fields) {
        Node duration = fields.find("duration");
        boolean isEndless = !fields.lacks("shape") && duration != null && duration.isKeyword("infinite");
        Supplier<Tuning> tuning = tunings.read(name, fields, isEndless);
        if (fields.lacks("shape")) {
            for (String key : OF_A_DEFINITION) {
                fields.refuse(
                        key,
                        "needs a 'shape', such as \"shape\": \"" + likelyShape(fields)
                                + "\". An entry without one only tunes an ability that is defined in code.");
            }
            return tuning::get;
        }
        Blueprint ability = new Blueprint(name);
        ability.isEndless = isEndless;
        Shape shape = fields.keyword("shape", Shape.class).orElse(null);
        if (shape != null) {
            ability.shape = shape;
            ability.table.isUntimedFlight = shape == Shape.PROJECTILE && duration == null;
            refuseContradictions(shape, fields);
        }
        readSettings(fields, ability);
        ActionReader actions = new ActionReader(ability, fields, catalog, magnitudes, queries);
        actions.readAll();
        readSteps(fields, ability.steps);
        for (Node phase : limited(fields, "phases")) {
            ability.phases.add(phase(phase, actions));
        }
        warnOfUnusedNames(fields, "numbers", actions.usedNumbers());
        warnOfUnusedNames(fields, "times", ability.timeNames());
        return () -> {
            ability.tuning = tuning.get();
            Ability plain = ability.withoutClass();
            if (!ability.table.className.isEmpty()) {
                catalog.blueprints.put(plain, ability);
            }
            return plain;
        };
    }

    private static String likelyShape(Fields fields) {
        if (fields.has("steps")) {
            return "combo";
        } else if (fields.has("projectile")) {
            return "projectile";
        }
        return fields.has("castTime") ? "cast" : fields.has("pulseInterval") ? "channel" : "plain";
    }

    /**
     * Warns of a name that looks like a misspelt replacement for another, and so only adds a name. It is not an error,
     * since code may read it.
     *
     * @param used the names that the entry's actions, phases or steps use
     */
    private static void warnOfUnusedNames(Fields fields, String key, Set<String> used) {
        String wanted = "names with their " + key;
        Set<String> inherited = fields.inheritedNames(key, wanted);
        Set<String> known = new TreeSet<>(inherited);
        known.addAll(used);
        List<Node.Member> given = fields.uniqueMembers(key, wanted);
        if (!fields.isComplete() || given.size() > SharedLimits.NUMBERS) {
            return;
        }
        Set<String> unset = new TreeSet<>(known);
        for (Node.Member member : given) {
            unset.remove(member.name());
        }
        for (Node.Member member : given) {
            String suggestion =
                    known.contains(member.name()) ? null : Report.suggestion(member.name(), new Names(unset));
            if (suggestion != null && (!suggestion.isEmpty() || (!inherited.isEmpty() && fields.lacks("class")))) {
                member.key()
                        .warning(member.key() + " under '" + key
                                + "' replaces nothing, and nothing in the entry uses it."
                                + (suggestion.isEmpty()
                                        ? " The entry inherits " + Printable.line(String.join(", ", inherited), 200)
                                                + ". If code reads the new name, give it in the parent too."
                                        : suggestion));
            }
        }
    }

    private static void refuseContradictions(Shape shape, Fields fields) {
        boolean casts = shape == Shape.CAST || shape == Shape.CHARGE_UP;
        requireOnlyIf(casts, fields, "castTime", "\"500ms\"", "cast or chargeUp");
        requireOnlyIf(shape == Shape.COMBO, fields, "steps", "[\"slash\"]", "combo");
        requireOnlyIf(shape == Shape.PROJECTILE, fields, "projectile", "{ \"radius\": 0.2 }", "projectile");
        if (shape == Shape.CHANNEL) {
            fields.required("pulseInterval", "\"250ms\"");
        }
        fields.refuseIf(shape != Shape.PLAIN, "phases", "needs the shape plain.");
        fields.refuseIf(
                fields.has("duration"),
                "phases",
                "cannot stand beside 'duration', since the phases make up its length.");
        fields.refuseIf(
                !casts && shape != Shape.CHANNEL, "breaksOnMovement", "needs the shape cast, chargeUp or channel.");
        fields.refuseIf(fields.lacks("pulseInterval"), "onPulse", "needs a 'pulseInterval'.");
        if (shape == Shape.PROJECTILE) {
            fields.refuse("target", "does not go with the shape projectile, whose target is the actor that it meets.");
        }
    }

    private static void requireOnlyIf(boolean isOfShape, Fields fields, String key, String example, String shapes) {
        if (isOfShape) {
            fields.required(key, example);
        } else {
            fields.refuse(key, "needs the shape " + shapes + ".");
        }
    }

    private void readSettings(Fields fields, Blueprint ability) {
        Node type = fields.find("class");
        if (type != null && catalog.classes.use(type).isPresent()) {
            ability.table.className = type.textOrEmpty();
        }
        ability.tags.putAll(tags(fields, TAG_LISTS));
        for (String key : FLAGS) {
            if (fields.flag(key)) {
                ability.flags.add(key);
            }
        }
        ability.lastingCues = catalog.cues.useAll(fields.uniqueItems("lastingCues"));
        ability.breaksOnMovement =
                catalog.variables.useAll(fields.uniqueItems("breaksOnMovement")).toArray(new FloatVariable[0]);
        ability.policy = fields.keyword("policy", StartPolicy.class).orElse(StartPolicy.PREDICTED);
        ability.commitPoint = commitPoint(fields.find("commitAt"));
        ability.tolerance = fields.time("cooldownTolerance").orElse(null);
        Node limit = fields.find("pulseLimit");
        ability.pulseLimit =
                limit == null ? 0 : limit.whole(1, Integer.MAX_VALUE).orElse(0);
        for (Node trigger : limited(fields, "triggeredBy")) {
            readTrigger(trigger, ability.triggers);
        }
    }

    private Map<String, Tag[]> tags(Fields fields, List<String> keys) {
        Map<String, Tag[]> byKey = new HashMap<>();
        for (String key : keys) {
            byKey.put(key, catalog.tags.useAll(fields.uniqueItems(key)).toArray(new Tag[0]));
        }
        return byKey;
    }

    private static List<Node> limited(Fields fields, String key) {
        List<Node> items = fields.items(key);
        fields.refuseIf(items.size() > MAX_PARTS, key, "has more than " + MAX_PARTS + " entries.");
        return items.size() > MAX_PARTS ? List.of() : items;
    }

    private static CommitPoint commitPoint(@Nullable Node node) {
        if (node == null) {
            return CommitPoint.START;
        }
        for (CommitPoint point : COMMIT_POINTS) {
            if (node.isKeyword(point.toString())) {
                return point;
            }
        }
        Optional<Duration> delay = node.isNumber() || !Letters.areAll(node.textOrEmpty())
                ? Times.readNotNegative(node)
                : node.expected("start, completion, release, manual or a time");
        return CommitPoint.after(delay.orElse(Duration.ZERO));
    }

    private void readTrigger(Node node, List<GameEvent> triggers) {
        if (!node.isObject()) {
            triggers.addAll(catalog.events.useAll(List.of(node)));
            return;
        }
        Fields fields = new Fields(node, Keys.TRIGGER);
        Node name = fields.find(fields.exactlyOne(Keys.TRIGGER.all()).orElse(""));
        Effect effect = name == null ? null : catalog.effects.use(name).orElse(null);
        if (effect != null && effect.name().length() > MAX_TRIGGERING_NAME) {
            node.problem("the name of " + effect + " is too long for a trigger. Use at most " + MAX_TRIGGERING_NAME
                    + " characters.");
        } else if (effect != null) {
            triggers.add(fields.has("landed") ? GameEvent.landed(effect) : GameEvent.incoming(effect));
        }
    }

    /** The first step has no window, since the press that starts the combo runs it. */
    private void readSteps(Fields ability, List<Blueprint.Link> steps) {
        Node given = ability.find("steps");
        if (given != null && given.items().isEmpty()) {
            given.expected("at least one step");
        }
        for (Node node : limited(ability, "steps")) {
            if (steps.isEmpty()) {
                steps.add(new Blueprint.Link(step(node), Duration.ZERO, Duration.ZERO));
                continue;
            }
            Fields fields = new Fields(node, Keys.STEP);
            Ability step = step(fields.required("ability", "\"thrust\"").orElse(null));
            fields.required("opens", "\"200ms\"");
            fields.required("closes", "\"700ms\"");
            Duration opens = fields.time("opens").orElse(Duration.ZERO);
            Duration closes = fields.time("closes").orElse(opens.plus(Times.MAX));
            fields.refuseIf(closes.compareTo(opens) <= 0, "closes", "must be later than 'opens'.");
            steps.add(new Blueprint.Link(step, opens, closes));
        }
    }

    private Ability step(@Nullable Node name) {
        Grantable named = name == null ? null : catalog.abilities.use(name).orElse(null);
        return Ability.ref(named == null ? "unnamed" : named.name());
    }

    private Blueprint.Part phase(Node node, ActionReader actions) {
        Fields fields = new Fields(node, Keys.PHASE);
        Node given = fields.required("name", "\"wind-up\"").orElse(null);
        String name = given == null ? "" : given.textOrEmpty();
        if (given != null && !Letters.isName(name, Definition.MAX_NAME_LENGTH)) {
            given.expected("a name of up to 128 letters, digits, '_', '-' and '.'");
        }
        fields.required("duration", "\"200ms\"");
        return new Blueprint.Part(
                name,
                fields.time("duration").orElse(Duration.ZERO),
                tags(fields, List.of("owns", "cancelledBy", "interruptedBy")),
                actions.readList(fields, "onStart", "phase." + name));
    }
}

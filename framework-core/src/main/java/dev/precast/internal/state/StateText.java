package dev.precast.internal.state;

import dev.precast.actor.Progress;
import dev.precast.id.ActorId;
import dev.precast.internal.layout.AbilityInfo;
import dev.precast.internal.layout.AttributeInfo;
import dev.precast.internal.layout.EffectInfo;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.TagInfo;
import dev.precast.internal.layout.VariableInfo;
import dev.precast.prediction.Misprediction;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;

/**
 * Describes the differences between two states, value by value, for a misprediction report.
 *
 * <p>A value that a client is not sent is zero in both states. So a number is printed only if the two states disagree
 * on it. Something that is in only one state, such as a new effect, is printed with its times and without amounts.
 */
public final class StateText {
    private static final String ABSENT = "absent";

    private final ActorState predicted;
    private final ActorState actual;
    private final Layout layout;
    private final List<Misprediction.Difference> found = new ArrayList<>();

    private StateText(ActorState predicted, ActorState actual) {
        this.predicted = predicted;
        this.actual = actual;
        layout = actual.layout;
    }

    public static List<Misprediction.Difference> differences(ActorState predicted, ActorState actual) {
        StateText text = new StateText(predicted, actual);
        text.compareValues();
        text.compareTags();
        text.compareCounts();
        for (AbilityInfo ability : text.layout.abilities.all()) {
            text.compareAbility(ability);
        }
        text.compareEffects("", predicted.effects, actual.effects);
        if (predicted.waiting != null && actual.waiting != null) {
            text.compareEffects("waiting ", predicted.waiting, actual.waiting);
        }
        if (text.found.isEmpty() && !predicted.sameAs(actual)) {
            text.add("the order or origin of effects and one-shots", "as predicted", "different");
        }
        return text.found;
    }

    private void add(String name, String was, String is) {
        if (!was.equals(is)) {
            found.add(new Misprediction.Difference(name, was, is));
        }
    }

    private void compare(String part, Object owner, long was, long is, LongFunction<String> text) {
        if (was != is) {
            add(part + owner, text.apply(was), text.apply(is));
        }
    }

    private void compareValues() {
        for (AttributeInfo attribute : layout.attributes.all()) {
            float was = predicted.current(attribute);
            float is = actual.current(attribute);
            compare("", attribute, VariableInfo.bits(was), VariableInfo.bits(is), StateText::decimal);
            if (was != predicted.base(attribute) || is != actual.base(attribute)) {
                compare(
                        "the base of ",
                        attribute,
                        VariableInfo.bits(predicted.base(attribute)),
                        VariableInfo.bits(actual.base(attribute)),
                        StateText::decimal);
            }
        }
        for (VariableInfo variable : layout.variables.all()) {
            if (variable.word >= 0) {
                compare("", variable, predicted.variable(variable), actual.variable(variable), textOf(variable));
            }
        }
    }

    private void compareTags() {
        List<TagInfo> changed = new ArrayList<>();
        for (TagInfo tag : layout.tags.all()) {
            if (predicted.hasFlag(tag.index) != actual.hasFlag(tag.index)) {
                changed.add(tag);
            }
        }
        for (TagInfo tag : changed) {
            // Report only the most specific tag, since its parents change with it.
            if (changed.stream().noneMatch(other -> other != tag && other.matches(tag.index))) {
                boolean isThere = actual.hasFlag(tag.index);
                add(tag.toString(), isThere ? ABSENT : "present", isThere ? "present" : ABSENT);
            }
        }
    }

    private void compareCounts() {
        compare("", "the team", predicted.team(), actual.team(), Long::toString);
        compare(
                "",
                "the count of random draws",
                predicted.head[layout.head.draws],
                actual.head[layout.head.draws],
                Long::toString);
        compare("", "the count of respawns", predicted.respawns(), actual.respawns(), Long::toString);
        compare("", "the count of teleports", predicted.teleports(), actual.teleports(), Long::toString);
    }

    private void compareAbility(AbilityInfo ability) {
        AbilityRows left = predicted.abilities;
        AbilityRows right = actual.abilities;
        int was = left.find(ability);
        int is = right.find(ability);
        if (left.isActive(was) && right.isActive(is)) {
            compareActivations(ability, left, was, right, is);
        } else if (left.isActive(was) || right.isActive(is)) {
            add(
                    "an activation of " + ability,
                    left.isActive(was) ? span(left.start(was), left.end(was)) : ABSENT,
                    right.isActive(is) ? span(right.start(is), right.end(is)) : ABSENT);
        }
        compare("the level of ", ability, left.grantedLevel(was), right.grantedLevel(is), Long::toString);
        compare("the count of used charges of ", ability, left.chargesUsed(was), right.chargesUsed(is), Long::toString);
        if (left.chargesUsed(was) > 0 && right.chargesUsed(is) > 0) {
            compare("the next refill of ", ability, left.refillEnd(was), right.refillEnd(is), StateText::tick);
        }
        if (was >= 0 && is >= 0) {
            compare("the last ready time of ", ability, left.ready(was), right.ready(is), StateText::tick);
        }
    }

    private void compareActivations(AbilityInfo ability, AbilityRows left, int was, AbilityRows right, int is) {
        compare("the start of ", ability, left.start(was), right.start(is), StateText::tick);
        compare("the end of ", ability, left.end(was), right.end(is), StateText::tick);
        compare("the phase of ", ability, left.phaseIndex(was) + 1L, right.phaseIndex(is) + 1L, Long::toString);
        compare("the count of pulses of ", ability, left.pulses(was), right.pulses(is), Long::toString);
        compare("the target of ", ability, left.target(was), right.target(is), StateText::actor);
        compare("the timer of ", ability, left.timer(was), right.timer(is), StateText::tick);
        add(
                ability.toString(),
                left.isCommitted(was) ? "paid for" : "unpaid",
                right.isCommitted(is) ? "paid for" : "unpaid");
        if (ability.held) {
            add(ability.toString(), left.isHeld(was) ? "held" : "released", right.isHeld(is) ? "held" : "released");
        }
        for (int i = 0; i < ability.variables.length; i++) {
            VariableInfo variable = ability.variables[i];
            compare(variable + " of ", ability, left.variable(was, i), right.variable(is, i), textOf(variable));
        }
    }

    /** Pairs the instances of each effect by age. */
    private void compareEffects(String prefix, EffectRows left, EffectRows right) {
        Map<String, List<Integer>> was = instances(prefix, left);
        Map<String, List<Integer>> is = instances(prefix, right);
        was.keySet().forEach(name -> is.putIfAbsent(name, List.of()));
        is.forEach((name, rows) -> {
            List<Integer> before = was.getOrDefault(name, List.of());
            if (before.size() == rows.size()) {
                for (int i = 0; i < rows.size(); i++) {
                    compareInstances(name, left, before.get(i), right, rows.get(i));
                }
            } else if (before.isEmpty() || rows.isEmpty()) {
                add(name, times(prefix, left, before), times(prefix, right, rows));
            } else {
                compare("the count of instances of ", name, before.size(), rows.size(), Long::toString);
            }
        });
    }

    private Map<String, List<Integer>> instances(String prefix, EffectRows rows) {
        Map<String, List<Integer>> byName = new LinkedHashMap<>();
        for (int row = 0; row < rows.count(); row++) {
            if (rows.isUsed(row)) {
                String name = rows.info(row) == layout.cooldown
                        ? "cooldown '" + rows.tagInfo(row, 0).definition.name() + "'"
                        : prefix + rows.info(row);
                List<Integer> list = byName.computeIfAbsent(name, key -> new ArrayList<>());
                int place = list.size();
                while (place > 0 && rows.serial(list.get(place - 1)) > rows.serial(row)) {
                    place--;
                }
                list.add(place, row);
            }
        }
        return byName;
    }

    private void compareInstances(String name, EffectRows left, int was, EffectRows right, int is) {
        compare("the start of ", name, left.start(was), right.start(is), StateText::tick);
        compare("the end of ", name, left.end(was), right.end(is), StateText::tick);
        compare("the count of stacks of ", name, left.stacks(was), right.stacks(is), Long::toString);
        compare("the level of ", name, left.level(was), right.level(is), Long::toString);
        compare("the next period of ", name, left.nextPeriod(was), right.nextPeriod(is), StateText::tick);
        add(name, left.isInhibited(was) ? "inhibited" : "in force", right.isInhibited(is) ? "inhibited" : "in force");
        if (left.source(was) != right.source(is)) {
            // Which numbers a client is sent depends on the source, so they cannot be compared.
            add(
                    "the source of " + name,
                    left.sourceId(was, actual.actorId()).toString(),
                    right.sourceId(is, actual.actorId()).toString());
            return;
        }
        EffectInfo effect = right.info(is);
        for (int i = 0; i < effect.modifiers.length; i++) {
            // A live amount is worked out at each use, and is not in the row.
            if (!effect.modifiers[i].live()) {
                compare(
                        "the amount for " + effect.modifiers[i].attribute() + " in ",
                        name,
                        VariableInfo.bits(left.magnitude(was, i)),
                        VariableInfo.bits(right.magnitude(is, i)),
                        StateText::decimal);
            }
        }
        for (int i = 0; i < effect.inputs.length; i++) {
            compare(
                    effect.inputs[i].subject() + " in ",
                    name,
                    left.input(was, i),
                    right.input(is, i),
                    effect.inputs[i].subject() instanceof VariableInfo variable
                            ? textOf(variable)
                            : StateText::decimal);
        }
    }

    private static String times(String prefix, EffectRows rows, List<Integer> instances) {
        if (instances.isEmpty()) {
            return ABSENT;
        }
        int first = instances.get(0);
        return (prefix.isEmpty() ? span(rows.start(first), rows.end(first)) : "due at " + tick(rows.end(first)))
                + (instances.size() > 1 ? ", and " + (instances.size() - 1) + " more" : "");
    }

    private static LongFunction<String> textOf(VariableInfo variable) {
        return variable.isId ? StateText::actor : variable::show;
    }

    private static String decimal(long bits) {
        return Float.toString(VariableInfo.asFloat(bits));
    }

    private static String actor(long id) {
        return id == 0 ? "nobody" : new ActorId(id).toString();
    }

    private static String tick(long tick) {
        return tick == 0 || tick == Progress.NEVER ? "not set" : "tick " + tick;
    }

    private static String span(long start, long end) {
        return "from tick " + start + (end == Progress.NEVER ? "" : " to " + end);
    }
}

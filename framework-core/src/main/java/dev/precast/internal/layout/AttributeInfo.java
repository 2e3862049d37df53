package dev.precast.internal.layout;

import dev.precast.attribute.Attribute;
import dev.precast.effect.Operation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An attribute. Its index is greater than that of anything it depends on. */
public final class AttributeInfo extends ValueInfo<Attribute> {
    private static final AttributeInfo[] NONE = {};

    public Numbers.OfAttribute numbers;
    public @Nullable AttributeInfo min;
    public @Nullable AttributeInfo max;
    public AttributeInfo[] inputs = NONE;
    public AttributeInfo[] route = NONE;

    /** The attributes to recompute when this one changes. */
    public AttributeInfo[] dependents = NONE;

    /** False if no effect in the rules has a lasting modifier for it, so its current value is its base. */
    public boolean modifiable;

    /** Whether a lasting modifier of it is live, so that its amount can change while no effect does. */
    public boolean hasLiveModifier;

    /**
     * In rules with shared actors: whether a bound, an input or a live modifier can make it depend on a hidden value.
     */
    public boolean mayFollowHidden;

    /** The operation of each of its strongest-only groups. */
    public final List<Operation> groups = new ArrayList<>();

    private final Map<String, Integer> groupIndices = new HashMap<>();

    AttributeInfo(Attribute attribute, int index, HeadLayout head) {
        super(attribute, index, head.wordOf(attribute), attribute.visibility());
        numbers = new Numbers.OfAttribute(attribute);
    }

    /**
     * Packs both values into one word. The high half holds how the base differs from the current value, so it is zero,
     * and costs nothing to send, when they are equal.
     */
    public static long pack(float base, float current) {
        return pair(Float.floatToRawIntBits(base), Float.floatToRawIntBits(current));
    }

    public static float current(long word) {
        return Float.intBitsToFloat((int) word);
    }

    public static float base(long word) {
        return Float.intBitsToFloat(baseHalf(word));
    }

    private static long pair(int base, int current) {
        return (long) (base ^ current) << 32 | Integer.toUnsignedLong(current);
    }

    private static int baseHalf(long word) {
        return (int) (word ^ word >>> 32);
    }

    @Override
    public long toSteps(long bits) {
        float step = definition.precision();
        return step == 0 ? bits : pair(Steps.count(base(bits), step), Steps.count(current(bits), step));
    }

    @Override
    public long fromSteps(long steps) {
        float step = definition.precision();
        int current = (int) steps;
        return step == 0 ? steps : pack(Steps.value(baseHalf(steps), step), Steps.value(current, step));
    }

    /** False for a derived or meta attribute, whose base value is not its own. */
    public boolean holdsValue() {
        return definition.derivation() == null && route.length == 0;
    }

    void link(Index<AttributeInfo> all) {
        Attribute least = definition.minAttribute();
        Attribute greatest = definition.maxAttribute();
        min = least == null ? null : all.get(least);
        max = greatest == null ? null : all.get(greatest);
        inputs = definition.inputs().stream().map(all::get).toArray(AttributeInfo[]::new);
        route = definition.route().stream().map(all::get).toArray(AttributeInfo[]::new);
        Stream.concat(Stream.of(min, max).filter(Objects::nonNull), Arrays.stream(inputs))
                .forEach(input -> input.addDependent(this));
    }

    void addDependent(AttributeInfo dependent) {
        if (dependent != this && !Arrays.asList(dependents).contains(dependent)) {
            dependents = Arrays.copyOf(dependents, dependents.length + 1);
            dependents[dependents.length - 1] = dependent;
        }
    }

    int groupOf(String name, Operation operation) {
        return groupIndices.computeIfAbsent(operation + " " + name, key -> {
            groups.add(operation);
            return groups.size() - 1;
        });
    }
}

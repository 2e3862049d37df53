package dev.precast.internal.layout;

import dev.precast.ability.Ability;
import dev.precast.ability.Sight;
import dev.precast.ability.internal.AbilitySettings;
import dev.precast.effect.Effect;
import dev.precast.effect.internal.EffectSettings;
import dev.precast.id.Definition;
import dev.precast.rules.GameSystem;
import dev.precast.rules.Rules;
import dev.precast.tag.Tag;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The layout of the values that steps may read of other actors. A seen actor is a few words: its kind, each value that
 * any ability or system declares, and then one bit for each declared tag.
 */
public final class SightLayout {
    /** The archetype, the team, and whether the actor is concealed. */
    public static final int KIND = 0;

    public static final int SPAWNER = 1;
    public static final int TELEPORTS = 2;
    public static final int VALUES = 3;

    /** The values that one ability or system has declared it reads. */
    public static final class Clearance {
        public final Definition reader;
        private final BitSet values = new BitSet();
        private final BitSet tags = new BitSet();

        private Clearance(Definition reader) {
            this.reader = reader;
        }

        public boolean allows(ValueInfo<?> value) {
            return value.word >= 0 && values.get(value.word);
        }

        public boolean allows(TagInfo tag) {
            return tags.get(tag.index);
        }
    }

    /** Whether any ability, system or effect looks at other actors. */
    public final boolean isUsed;

    public final ValueInfo<?>[] values;
    public final int[] tags;
    public final int firstTagWord;
    public final int size;

    /** Empty, or two or three variables. They are the first of the values. */
    public final VariableInfo[] position;

    private final Map<Definition, Clearance> clearances = new HashMap<>();
    private final int[] placesOfValues;
    private final int[] placesOfTags;

    SightLayout(Layout layout) {
        Rules rules = layout.rules;
        rules.all(Ability.class)
                .forEach(ability -> declare(
                        ability, AbilitySettings.of(rules.traits(ability)).sight(), layout));
        rules.all(GameSystem.class).forEach(system -> declare(system, rules.sight(system), layout));
        for (Effect effect : rules.all(Effect.class)) {
            List<Definition> seen = EffectSettings.of(rules.traits(effect)).seenOfSource();
            declare(effect, seen.isEmpty() ? null : Sight.of(seen.toArray(new Definition[0])), layout);
        }
        isUsed = !clearances.isEmpty();
        position = rules.position().stream().map(layout.variables::get).toArray(VariableInfo[]::new);
        BitSet allValues = new BitSet();
        BitSet allTags = new BitSet();
        for (Clearance clearance : clearances.values()) {
            allValues.or(clearance.values);
            allTags.or(clearance.tags);
        }
        values = Stream.<ValueInfo<?>>concat(
                        Arrays.stream(position), allValues.stream().mapToObj(word -> layout.values[word]))
                .distinct()
                .toArray(ValueInfo<?>[]::new);
        tags = allTags.stream().toArray();
        firstTagWord = VALUES + values.length;
        size = firstTagWord + (tags.length + 63) / 64;
        placesOfValues = new int[layout.values.length];
        placesOfTags = new int[allTags.length()];
        for (int i = 0; i < values.length; i++) {
            placesOfValues[values[i].word] = VALUES + i;
        }
        for (int i = 0; i < tags.length; i++) {
            placesOfTags[tags[i]] = i;
        }
    }

    private void declare(Definition reader, @Nullable Sight sight, Layout layout) {
        if (sight == null) {
            return;
        }
        Clearance clearance = new Clearance(reader);
        List<Definition> seen = new ArrayList<>(sight.values());
        for (int i = 0; i < seen.size(); i++) {
            Definition value = seen.get(i);
            if (value instanceof GameSystem system) {
                Sight borrowed = layout.rules.sight(system);
                if (borrowed != null) {
                    borrowed.values().stream()
                            .filter(more -> !seen.contains(more))
                            .forEach(seen::add);
                }
            } else if (value instanceof Tag) {
                clearance.tags.set(layout.tags.get(value).index);
            } else {
                clearance.values.set(layout.valueOf(value).word);
            }
        }
        clearances.put(reader, clearance);
    }

    /** Null if it looks at no other actor. */
    @Nullable
    Clearance clearanceOf(Definition reader) {
        return clearances.get(reader);
    }

    /** Whether a seen actor's words have the value. */
    public boolean holds(ValueInfo<?> value) {
        return placesOfValues[value.word] != 0;
    }

    public boolean holds(TagInfo tag) {
        return Ints.contains(tags, tag.index);
    }

    public long read(long[] seen, ValueInfo<?> declared) {
        return seen[placesOfValues[declared.word]];
    }

    public boolean has(long[] seen, TagInfo declared) {
        int bit = placesOfTags[declared.index];
        return ((seen[firstTagWord + (bit >>> 6)] >>> bit) & 1) != 0;
    }

    /** One coordinate of a seen actor; zero for the third in a plane. */
    public float coordinate(long[] seen, int axis) {
        return axis < position.length ? VariableInfo.asFloat(seen[VALUES + axis]) : 0;
    }

    public void requirePosition() {
        if (position.length == 0) {
            throw new IllegalStateException("These rules do not say where actors are. Call Rules.Builder.position.");
        }
    }
}

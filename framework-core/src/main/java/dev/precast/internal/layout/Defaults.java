package dev.precast.internal.layout;

import dev.precast.actor.Archetype;
import dev.precast.attribute.Attribute;
import dev.precast.rules.Rules;
import java.util.Arrays;
import java.util.function.ToDoubleFunction;

/**
 * The most likely attribute and variable values of an archetype's actors, in each form that a state takes. States share
 * these pages until they write to one. An actor that comes into sight is sent as a delta against them. They come from
 * the rules that the layout was made from, so a retune does not change them.
 */
public final class Defaults {
    /** The default words for one form of state. Read-only. */
    public static final class Words {
        public final long[] head;
        public final long[][] pages;

        private Words(HeadLayout layout, long[] all) {
            head = Arrays.copyOf(all, layout.size);
            pages = new long[layout.pageCount][];
            for (int page = 0; page < pages.length; page++) {
                int first = layout.size + page * HeadLayout.PAGE_WORDS;
                pages[page] = Arrays.copyOfRange(all, first, first + HeadLayout.PAGE_WORDS);
            }
        }
    }

    public final Words whole;
    private final Words sentToOwner;
    public final Words sentToObservers;
    private final Words sentToPredictors;
    private final Words sentToAlliedPredictors;
    private final Words sentToAllies;
    public final Words shownToObservers;

    Defaults(ArchetypeInfo archetype, Layout layout) {
        Rules first = layout.tunings.first();
        long[] all = new long[layout.values.length];
        all[layout.head.archetype] = archetype.index;
        for (VariableInfo variable : layout.variables.all()) {
            if (variable.word >= 0) {
                all[variable.word] = variable.initial;
            }
        }
        for (AttributeInfo attribute : layout.attributes.all()) {
            float base = likelyBase(
                    attribute,
                    first.resolve(Attribute.class, attribute.definition),
                    first.resolve(Archetype.class, archetype.definition),
                    all);
            all[attribute.word] = AttributeInfo.pack(base, base);
        }
        long[] observed = convert(all, layout, Audience.OBSERVER::sent);
        whole = new Words(layout.head, all);
        sentToOwner = new Words(layout.head, convert(all, layout, Audience.OWNER::sent));
        sentToObservers = new Words(layout.head, observed);
        sentToPredictors =
                layout.shares ? new Words(layout.head, convert(all, layout, Audience.PREDICTOR::sent)) : sentToOwner;
        sentToAlliedPredictors = layout.shares
                ? new Words(layout.head, convert(all, layout, Audience.ALLIED_PREDICTOR::sent))
                : sentToOwner;
        sentToAllies = layout.hasTeamSecrets
                ? new Words(layout.head, convert(all, layout, Audience.ALLY::sent))
                : sentToObservers;
        shownToObservers = new Words(layout.head, convert(observed, layout, Audience::shownToObserver));
    }

    public Words sentTo(Audience audience) {
        return switch (audience) {
            case OBSERVER -> sentToObservers;
            case ALLY -> sentToAllies;
            case PREDICTOR -> sentToPredictors;
            case ALLIED_PREDICTOR -> sentToAlliedPredictors;
            case OWNER -> sentToOwner;
            case SERVER -> whole;
        };
    }

    private static float likelyBase(
            AttributeInfo attribute, Attribute definition, Archetype archetype, long[] earlier) {
        ToDoubleFunction<float[]> derivation = definition.derivation();
        if (derivation == null) {
            return archetype.attributes().getOrDefault(definition, definition.initial());
        }
        float[] inputs = new float[attribute.inputs.length];
        for (int i = 0; i < inputs.length; i++) {
            inputs[i] = AttributeInfo.current(earlier[attribute.inputs[i].word]);
        }
        try {
            float derived = (float) derivation.applyAsDouble(inputs);
            return Float.isFinite(derived) ? derived : definition.initial();
        } catch (Throwable reportedAtTheSpawn) {
            return definition.initial();
        }
    }

    private static long[] convert(long[] words, Layout layout, WordConversion conversion) {
        long[] converted = words.clone();
        for (int word = 0; word < words.length; word++) {
            ValueInfo<?> value = layout.values[word];
            if (value != null) {
                converted[word] = conversion.convert(value, words[word]);
            }
        }
        return converted;
    }
}

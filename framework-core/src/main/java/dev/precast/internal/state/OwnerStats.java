package dev.precast.internal.state;

import dev.precast.internal.layout.AttributeInfo;
import dev.precast.internal.layout.EffectInfo;
import dev.precast.internal.layout.HeadLayout;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.VariableInfo;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * An owner's attributes at the moment of a spawn, for that spawn's hits. It holds only the attributes that some effect
 * reads from its source. It is immutable, so a volley shares one, and the next copies only the pages that have changed.
 * Only the server evaluates a hit, so no client is sent it.
 */
public final class OwnerStats {
    private static final int PAGE = HeadLayout.PAGE_WORDS;
    private static final Comparator<AttributeInfo> BY_INDEX = Comparator.comparingInt(attribute -> attribute.index);

    private final AttributeInfo[] attributes;
    private final long[][] pages;

    private OwnerStats(AttributeInfo[] attributes, long[][] pages) {
        this.attributes = attributes;
        this.pages = pages;
    }

    /**
     * Stats of all zeros, to {@link #updatedFrom update} from an actor. This scans every effect in the rules, so keep
     * the result.
     */
    public static OwnerStats blank(Layout layout) {
        AttributeInfo[] read = layout.effects.all().stream()
                .flatMap(effect -> Arrays.stream(effect.inputs))
                .map(EffectInfo.Input::subject)
                .filter(AttributeInfo.class::isInstance)
                .map(AttributeInfo.class::cast)
                .distinct()
                .sorted(BY_INDEX)
                .toArray(AttributeInfo[]::new);
        long[][] pages = new long[(read.length + PAGE - 1) / PAGE][];
        Arrays.fill(pages, new long[PAGE]);
        return new OwnerStats(read, pages);
    }

    /** The owner's current stats. Returns this object if none has changed. */
    public OwnerStats updatedFrom(ActorState owner) {
        long[][] updated = pages;
        for (int place = 0; place < attributes.length; place++) {
            long word = owner.word(attributes[place].word);
            int page = place / PAGE;
            if (word != pages[page][place % PAGE]) {
                updated = updated == pages ? pages.clone() : updated;
                updated[page] = updated[page] == pages[page] ? pages[page].clone() : updated[page];
                updated[page][place % PAGE] = word;
            }
        }
        return updated == pages ? this : new OwnerStats(attributes, updated);
    }

    public List<AttributeInfo> attributes() {
        return Arrays.asList(attributes);
    }

    public float current(AttributeInfo attribute) {
        return AttributeInfo.current(word(attribute));
    }

    public float base(AttributeInfo attribute) {
        return AttributeInfo.base(word(attribute));
    }

    private long word(AttributeInfo attribute) {
        int place = Arrays.binarySearch(attributes, attribute, BY_INDEX);
        return pages[place / PAGE][place % PAGE];
    }

    /** Replaces the source's values that the spec in row 0 has captured. */
    public void captureInto(EffectRows spec) {
        EffectInfo.Input[] inputs = spec.info(0).inputs;
        for (int i = 0; i < inputs.length; i++) {
            if (inputs[i].subject() instanceof AttributeInfo attribute) {
                spec.setInput(0, i, VariableInfo.bits(inputs[i].base() ? base(attribute) : current(attribute)));
            }
        }
    }
}

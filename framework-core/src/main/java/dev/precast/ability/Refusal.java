package dev.precast.ability;

import dev.precast.tag.Tag;
import dev.precast.tag.Tagged;
import java.util.List;
import java.util.stream.Collectors;

/** Every reason why an ability cannot start. It is immutable, and empty when nothing is in the way. */
public final class Refusal implements Tagged {
    /** Nothing is in the way. */
    public static final Refusal NONE = new Refusal(List.of());

    private final List<Tag> reasons;

    private Refusal(List<Tag> reasons) {
        this.reasons = reasons;
    }

    /** A refusal for these reasons. */
    public static Refusal of(List<Tag> reasons) {
        return reasons.isEmpty() ? NONE : new Refusal(List.copyOf(reasons));
    }

    /** Tags from {@link Reasons}, the blocking or missing tags, and the game's own reasons. */
    public List<Tag> reasons() {
        return reasons;
    }

    /** Whether nothing is in the way. */
    public boolean isEmpty() {
        return reasons.isEmpty();
    }

    @Override
    public boolean has(Tag tag) {
        for (int i = 0; i < reasons.size(); i++) {
            if (reasons.get(i).matches(tag)) {
                return true;
            }
        }
        return false;
    }

    @Override
    public String toString() {
        return isEmpty() ? "none" : reasons.stream().map(Tag::name).collect(Collectors.joining(", "));
    }
}

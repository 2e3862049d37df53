package dev.precast.internal.layout;

import dev.precast.ability.Phase;
import dev.precast.ability.internal.AbilitySettings;
import dev.precast.tag.Tag;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The settings that apply during one phase of an ability, including the ability's own. An ability without phases has
 * one of these.
 */
public final class PhaseInfo {
    /** Null for an ability without phases. */
    public final @Nullable Phase definition;

    public final GivenFlags flags;
    public final int[] interruptingTags;
    public final int[] cancellingLabels;

    PhaseInfo(@Nullable Phase phase, AbilitySettings traits, Layout layout) {
        definition = phase;
        flags = layout.given(
                joined(traits.ownedTags(), phase == null ? List.of() : phase.ownedTags()), traits.lastingCues());
        interruptingTags = layout.tags.indices(
                joined(traits.interruptingTags(), phase == null ? List.of() : phase.interruptingTags()));
        cancellingLabels = layout.tags.indices(phase == null ? List.of() : phase.cancellingLabels());
    }

    private static List<Tag> joined(List<Tag> first, List<Tag> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}

package dev.precast.ability;

import dev.precast.effect.Magnitude;
import dev.precast.id.Definition;
import dev.precast.tag.Tag;
import java.time.Duration;
import java.util.Map;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/** An ability's numbers as they are tuned, from {@code Rules.traits}, for a tooltip. Immutable. Not for games to implement. */
public interface AbilityTraits {
    /** The numbers in the code, with a tuning if one is given. Once the rules are built, call {@code Rules.traits} instead. */
    static AbilityTraits of(Ability ability, @Nullable Tuning tuning) {
        if (ability.isReference()) {
            throw new IllegalArgumentException(ability + " is only a reference. Ask Rules.traits for its settings.");
        }
        return tuning == null ? ability.traits : ability.traits.tunedBy(tuning);
    }

    /** What the commit takes from each attribute or variable. */
    Map<Definition, Magnitude> costs();

    /** What each pulse takes from each attribute or variable. */
    Map<Definition, Magnitude> upkeep();

    /** The seconds of its own and its shared cooldowns, by their tags. */
    Map<Tag, Magnitude> cooldowns();

    /** Null for unlimited uses. */
    @Nullable
    Charges charges();

    /** The cast time or other length, in seconds; null if it lasts until ended. */
    @Nullable
    Magnitude duration();

    /** In seconds; null if it does not pulse. */
    @Nullable
    Magnitude pulseInterval();

    /** Its named times: the lengths of its phases, a combo's windows, and those of {@link AbilityBuilder#time}. */
    SortedMap<String, Duration> times();

    /** The game's own numbers, from {@link AbilityBuilder#number}. */
    SortedMap<String, Magnitude> numbers();
}

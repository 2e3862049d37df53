package dev.precast.shape;

import dev.precast.ability.Ability;
import dev.precast.ability.AbilityBuilder;
import dev.precast.ability.internal.AbilitySettings;
import dev.precast.effect.Magnitude;
import org.jspecify.annotations.Nullable;

/** The settings that an ability's builder had before its shape was applied. A shape refuses to replace any of them. */
final class SettingsBeforeShape {
    final AbilitySettings settings;
    private final Ability unshaped;

    SettingsBeforeShape(AbilityBuilder ability) {
        unshaped = new Ability(ability);
        settings = AbilitySettings.of(unshaped, null);
    }

    /** What {@code lasts} was given, or null if the builder has no length of its own. */
    @Nullable
    Magnitude length() {
        return settings.isInstant() ? null : settings.duration();
    }

    /** @param given null if the builder does not have this setting */
    void requireSame(String setting, @Nullable Object given, Object byShape) {
        if (given != null && !given.toString().equals(byShape.toString())) {
            throw new IllegalArgumentException(
                    unshaped + " has " + setting + "(...) on its builder, and its shape sets that too. Drop one.");
        }
    }

    /** For a shape that runs until it is ended: a length on the builder stays, as a limit. */
    static AbilityBuilder lastUntilEndedOrLimit(AbilityBuilder ability) {
        return new SettingsBeforeShape(ability).length() == null ? ability.lastsUntilEnded() : ability;
    }
}

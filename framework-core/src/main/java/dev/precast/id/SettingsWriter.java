package dev.precast.id;

import java.util.Collection;

/**
 * Takes a definition's settings, in a fixed order and each under a key. The fingerprint is a digest of only these settings, so it
 * is the same under any compiler, shrinker or locale. Not for games to implement.
 */
public interface SettingsWriter {
    /** Writes one setting, and returns this writer. */
    SettingsWriter put(String key, String value);

    /** Writes one setting, and returns this writer. */
    SettingsWriter put(String key, boolean value);

    /** Writes one setting, and returns this writer. */
    SettingsWriter put(String key, long value);

    /** Writes one setting exactly, and returns this writer. */
    SettingsWriter put(String key, double value);

    /** Writes the kinds and names of other definitions, and returns this writer. */
    SettingsWriter put(String key, Collection<? extends Definition> mentioned);

    /** The writer for durations, costs, amounts and bounds, which a retune may change. A game's own are never retuned. */
    SettingsWriter numbers();
}

package dev.precast.cue;

import dev.precast.id.Definition;

/**
 * Names a sound or a visual. Raised by a hook or an effect it is a <em>one-shot</em>, which plays once however often
 * its tick is replayed. Attached to an effect or an ability it is <em>lasting</em>, and is on for as long as they are.
 */
public final class Cue extends Definition {
    private Cue(String name) {
        super("cue", name);
    }

    /** The cue with this name. Two cues of one name are equal. */
    public static Cue named(String name) {
        return new Cue(name);
    }
}

package dev.precast.internal.layout;

import dev.precast.id.Definition;
import org.jspecify.annotations.Nullable;

/** A definition with its index among those of its kind. The index depends only on the names in the rules. */
public class Compiled<D extends Definition> {
    public final D definition;
    public final int index;

    /** A number that is unique among all definitions of these rules, which the hash of a name would not be. */
    public final int type;

    /** Whether this tag, cue or effect is hidden from enemies. Only {@link Audience} reads it. */
    boolean teamOnly;

    /**
     * The hidden value that stops a shared actor's step from using it, as the rest of a sentence after "uses". Null if
     * there is none, and in rules with no shared actors.
     */
    public @Nullable String secretUse;

    /** Whether a client may lack it. Such a definition comes after all others of its kind, and is never sent. */
    public boolean isServerOnly;

    Compiled(D definition, int index) {
        this.definition = definition;
        this.index = index;
        type = definition.kind().hashCode() * 8192 + index;
    }

    @Override
    public final String toString() {
        return definition.toString();
    }
}

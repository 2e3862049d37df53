package dev.precast.tag;

import dev.precast.id.Definition;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A dotted label such as {@code State.Debuff.Stunned}. Whoever has a tag also has each of its parents. */
public final class Tag extends Definition {
    private final @Nullable Tag parent;

    private Tag(String name) {
        super("tag", name);
        int lastDot = name.lastIndexOf('.');
        parent = lastDot < 0 ? null : new Tag(name.substring(0, lastDot));
    }

    /** The tag with this dotted name. Two tags of one name are equal. */
    public static Tag of(String name) {
        return new Tag(name);
    }

    /** This tag without its last part, or null at the top. */
    public @Nullable Tag parent() {
        return parent;
    }

    /** Whether this is {@code other} or lies under it: {@code A.B} matches {@code A}, but not the other way round. */
    public boolean matches(Tag other) {
        return equals(other) || (parent != null && parent.matches(other));
    }

    @Override
    public List<Definition> dependencies() {
        return parent == null ? List.of() : List.of(parent);
    }
}

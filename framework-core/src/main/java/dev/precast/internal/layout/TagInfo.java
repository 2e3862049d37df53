package dev.precast.internal.layout;

import dev.precast.tag.Tag;
import java.util.Objects;
import java.util.stream.Stream;

/** A tag. Its index is also its bit among an actor's flags. */
public final class TagInfo extends Compiled<Tag> {
    /** Itself and all its parents. */
    public int[] lineage = {};

    /** The index of its parent, or -1. */
    public int parent = -1;

    /** The flag bits that the tag turns on. */
    public GivenFlags flags = new GivenFlags(lineage, lineage);

    TagInfo(Tag tag, int index) {
        super(tag, index);
    }

    void link(Index<TagInfo> tags) {
        lineage = tags.indices(
                Stream.iterate(definition, Objects::nonNull, Tag::parent).toList());
        parent = lineage.length > 1 ? lineage[1] : -1;
        flags = new GivenFlags(lineage, teamOnly ? new int[0] : lineage);
    }

    public boolean matches(int other) {
        return Ints.contains(lineage, other);
    }
}

package dev.precast.tag;

/** Anything that a {@link TagQuery} can be asked about. */
@FunctionalInterface
public interface Tagged {
    /** Whether it has this tag, or one under it. */
    boolean has(Tag tag);
}

package dev.precast.internal.state;

import dev.precast.internal.layout.Layout;

/**
 * Packs an actor's archetype, its team, whether it is shared, and one mark bit into a word. In an observer's copy, the
 * mark means "made for allies". In the words of a seen actor, it means "concealed".
 */
public final class KindWord {
    public static final int LAST_TEAM = 0xFFFF;

    private static final int TEAM_SHIFT = 17;
    private static final long MARK = 1L << 16;

    /** Set for an actor that is shared only because its owner is. */
    private static final long SHARED_BY_OWNER = 1L << 33;

    private KindWord() {}

    public static long withTeam(long word, int team) {
        return (word & ~((long) LAST_TEAM << TEAM_SHIFT)) | (long) team << TEAM_SHIFT;
    }

    public static long withMark(long word, boolean marked) {
        return marked ? word | MARK : word & ~MARK;
    }

    static long withSharedOwner(long word, Layout layout, boolean isShared) {
        return isShared && !layout.archetypes.at(archetype(word)).isShared
                ? word | SHARED_BY_OWNER
                : word & ~SHARED_BY_OWNER;
    }

    public static boolean isShared(long word, Layout layout) {
        return layout.shares && ((word & SHARED_BY_OWNER) != 0 || layout.archetypes.at(archetype(word)).isShared);
    }

    public static int archetype(long word) {
        return (int) (word & (MARK - 1));
    }

    public static int team(long word) {
        return (int) (word >>> TEAM_SHIFT) & LAST_TEAM;
    }

    public static boolean isMarked(long word) {
        return (word & MARK) != 0;
    }

    /** Zero is no team, so two actors without one are no allies. */
    public static boolean areAllies(int team, int other) {
        return team != 0 && team == other;
    }
}

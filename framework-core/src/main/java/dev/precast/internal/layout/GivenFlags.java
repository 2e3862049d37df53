package dev.precast.internal.layout;

/** The flag bits that some tags, with their parents, and some lasting cues turn on. */
public final class GivenFlags {
    public final int[] all;

    /** The bits that remain when team-only tags and cues are left out. */
    private final int[] forEnemies;

    GivenFlags(int[] all, int[] forEnemies) {
        this.all = all;
        this.forEnemies = forEnemies;
    }

    public int[] seenBy(Audience audience) {
        return audience.seesTeamSecrets() ? all : forEnemies;
    }

    public boolean isEmpty() {
        return all.length == 0;
    }
}

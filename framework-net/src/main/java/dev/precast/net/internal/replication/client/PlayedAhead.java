package dev.precast.net.internal.replication.client;

import dev.precast.internal.engine.events.Causes;
import dev.precast.internal.engine.events.OneShot;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.Limits;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.Pool;

/**
 * The one-shots that had been shown ahead of the server when the client lost its actor or its connection. They have been
 * cancelled, but may still happen. If the client then sees that actor again, it must not show them a second time.
 */
final class PlayedAhead {

    private final Pool<OneShot> shown;
    private final Layout layout;
    private final long keptTicks;

    PlayedAhead(Layout layout) {
        this.layout = layout;
        keptTicks = layout.ticks(Limits.PLAYED_AHEAD);
        shown = new Pool<>(() -> new OneShot(layout));
    }

    /**
     * Call it with a connection's first snapshot. A distant tick means another world, so one-shots far from it are
     * dropped.
     */
    void reconnect(long tick) {
        shown.removeIf(played -> Math.abs(played.tick - tick) > keptTicks);
    }

    /**
     * Call it when the client gains an actor. Control epochs only rise, so a remembered one-shot from this epoch or a
     * later one came from another world, and is dropped.
     */
    void gain(ActorState actor) {
        shown.removeIf(
                played -> played.actor == actor.id() && Causes.isAfterEpoch(played.identity, actor.controlEpoch() - 1));
    }

    void add(OneShot shot, long lastPredicted) {
        if (shown.size() == Limits.PENDING_ONE_SHOTS) {
            shown.remove(0);
        }
        OneShot played = shown.add();
        played.copyFrom(shot);
        played.tick = lastPredicted;
    }

    /** Whether this one-shot has been shown already. A match is removed, so it suppresses only one. */
    boolean take(long actor, OneShot shot) {
        for (int i = shown.size() - 1; i >= 0; i--) {
            OneShot played = shown.get(i);
            if (played.tick < shot.tick - keptTicks) {
                shown.remove(i);
            } else if (played.actor == actor && isSame(played, shot)) {
                shown.remove(i);
                return true;
            }
        }
        return false;
    }

    /**
     * A one-shot that comes from a press keeps its identity however long it is delayed. A system's cue is identified
     * only by a count, so its tick must be close too.
     */
    private boolean isSame(OneShot played, OneShot shot) {
        return played.identity == shot.identity
                && played.isLike(shot)
                && (Causes.root(shot.identity) != 0 || Math.abs(played.tick - shot.tick) <= 2L * layout.latenessTicks);
    }
}

package dev.precast.internal.recording;

import dev.precast.id.ActorId;
import dev.precast.internal.authority.Simulation;
import dev.precast.internal.layout.Layout;
import java.time.Duration;
import java.util.Collection;
import java.util.Iterator;
import java.util.stream.Collectors;

/** Keeps the last seconds of a world in memory, and makes recordings of them that are safe to send to one player. */
public final class KillCams {
    private final RecentPast past;
    private final Layout layout;
    private final Duration kept;

    public KillCams(Simulation simulation, Duration kept) {
        if (kept.compareTo(Duration.ZERO) <= 0 || kept.compareTo(Duration.ofMinutes(1)) > 0) {
            throw new IllegalArgumentException(
                    "Kill cams keep more than zero and up to 60 s, but were given " + kept + ".");
        }
        this.kept = kept;
        layout = simulation.layout;
        past = new RecentPast(simulation, layout.ticks(kept));
    }

    /**
     * A recording that ends with the tick in progress or the next, in pieces that join into the bytes for {@code Recording.of}.
     * Each piece takes little work, and may be empty. The recording has the player's own actors, and the actors and
     * values that the player was sent in each tick.
     *
     * @param alsoShown actors to put in even where relevance left them out, such as the killer. They are shown as an
     *     enemy sees them, and never while concealed.
     * @throws IllegalArgumentException unless the length is more than zero, and no more than is kept
     */
    public Iterator<byte[]> clip(long playerId, Duration length, Collection<ActorId> alsoShown) {
        if (length.compareTo(Duration.ZERO) <= 0 || length.compareTo(kept) > 0) {
            throw new IllegalArgumentException("A kill cam must be longer than zero, and no longer than the " + kept
                    + " that is kept, but was " + length + ".");
        }
        return past.clip(
                playerId,
                layout.ticks(length),
                alsoShown.stream().map(ActorId::value).collect(Collectors.toSet()));
    }
}

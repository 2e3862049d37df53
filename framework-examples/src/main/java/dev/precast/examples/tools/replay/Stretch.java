package dev.precast.examples.tools.replay;

import dev.precast.world.Playback;
import dev.precast.world.Recording;
import dev.precast.world.World;
import java.util.Locale;
import java.util.function.Consumer;

/**
 * A range of a recording's ticks, both ends included.
 *
 * @param recording the recording
 * @param from at least its first tick
 * @param to at most its last tick
 */
public record Stretch(Recording recording, long from, long to) {
    /** How long the playback runs past the range's end, to learn the verdicts of waiting hits. */
    private static final int VERDICT_SECONDS = 10;

    /** Looks at each tick as the playback reaches it. */
    interface Watcher {
        /** Called once, before the first tick. */
        default void begin(Playback playback) {}

        /** Returns whether the watcher has room for another tick. */
        boolean watch(Playback playback);
    }

    /** Clamps the range to the recording. */
    public Stretch {
        from = Math.max(from, recording.firstTick());
        to = Math.min(to, recording.firstTick() + recording.ticks() - 1);
    }

    /** One line for a person, about the whole recording. */
    public String summary() {
        return String.format(
                Locale.ROOT,
                "%d ticks (%.1f s), %d players, %d actors, %d one-shots, %d markers. %s",
                recording.ticks(),
                recording.ticks() / (double) recording.rules().tickRate(),
                recording.players().size(),
                recording.actorCount(),
                recording.oneShotCount(),
                recording.markers().size(),
                recording.isComplete() ? "It is complete." : "It is cut short.");
    }

    /** Plays the range once with no game code, and returns the last tick that the watcher had room for. */
    long play(Watcher watcher, Consumer<MatchEvent> sink) {
        if (from > to) {
            return to;
        }
        Playback playback = World.builder(recording.rules()).buildPlayback(recording);
        playback.seek(from - 1);
        long[] end = {to};
        EventCollector events = new EventCollector(recording, playback, from, event -> {
            if (event.tick <= end[0]) {
                sink.accept(event);
            }
        });
        if (playback.tick() < from && playback.tick() == recording.firstTick()) {
            // Flush the one-shots of the recording's first tick, which lie before this range.
            playback.update(0);
        }
        events.start();
        watcher.begin(playback);
        if (playback.tick() == from) {
            playback.update(0);
        } else {
            playback.step(1);
        }
        for (events.endFrame(); watcher.watch(playback) && playback.tick() < to; events.endFrame()) {
            playback.step(1);
        }
        end[0] = playback.tick();
        long patience = end[0] + (long) VERDICT_SECONDS * recording.rules().tickRate();
        while (events.awaitsVerdictUpTo(end[0]) && !playback.isAtEnd() && playback.tick() < patience) {
            playback.step(1);
            events.endFrame();
        }
        events.finish();
        return end[0];
    }
}

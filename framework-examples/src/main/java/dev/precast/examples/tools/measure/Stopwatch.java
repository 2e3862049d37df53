package dev.precast.examples.tools.measure;

import dev.precast.cue.Cue;
import dev.precast.cue.CueEvent;
import dev.precast.cue.CueListener;
import dev.precast.id.ActorId;
import dev.precast.net.client.GameClient;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Supplier;

/** Measures the time from a cue playing on the player's client to the same cue playing on the other client. */
final class Stopwatch {
    /** The server runs a late press up to this long after the tick in which its player heard it. */
    private static final int LATE_TICKS = 15;

    private record Heard(ActorId actor, Cue cue) {}

    private final Supplier<Duration> clock;
    private final Map<Heard, TreeMap<Long, Duration>> byPlayer = new HashMap<>();
    private final List<Duration> delays = new ArrayList<>();

    Stopwatch(Supplier<Duration> clock, GameClient player, GameClient watcher) {
        this.clock = clock;
        player.addListener(new CueListener() {
            @Override
            public void onCuePlayed(CueEvent event) {
                if (event.isPredicted()) {
                    playsOf(event).put(event.tick(), clock.get());
                }
            }
        });
        watcher.addListener(new CueListener() {
            @Override
            public void onCuePlayed(CueEvent event) {
                stop(event);
            }
        });
    }

    private NavigableMap<Long, Duration> playsOf(CueEvent event) {
        return byPlayer.computeIfAbsent(new Heard(event.actor(), event.cue()), first -> new TreeMap<>());
    }

    private void stop(CueEvent event) {
        Map.Entry<Long, Duration> play = playsOf(event).floorEntry(event.tick());
        if (play != null && play.getKey() >= event.tick() - LATE_TICKS) {
            delays.add(clock.get().minus(play.getValue()));
            playsOf(event).remove(play.getKey());
        }
    }

    /** It is left out if the player predicted no cue. */
    void report(Figures figures) {
        if (!delays.isEmpty()) {
            Collections.sort(delays);
            figures.put(
                    Figure.TO_WATCHER, Math.round(delays.get(delays.size() / 2).toNanos() / 1e6));
        }
    }
}

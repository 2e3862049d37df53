package dev.precast.examples.tools.replay;

import dev.precast.actor.ActorView;
import dev.precast.rules.Rules;
import dev.precast.variable.FloatVariable;
import dev.precast.world.Playback;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Samples a playback's actors, to learn which player has each one and what area the map must cover. */
final class Cast {
    /** For each actor that has no spawner: the first player who had it. */
    final Map<Long, Long> players = new HashMap<>();

    private final List<FloatVariable> axes;
    private final List<DoubleSummaryStatistics> ranges;

    Cast(Rules rules) {
        axes = !rules.position().isEmpty()
                ? rules.position()
                : rules.all(FloatVariable.class).stream()
                        .filter(variable -> variable.isInterpolated() && !variable.isAngle())
                        .limit(2)
                        .toList();
        ranges =
                Stream.generate(DoubleSummaryStatistics::new).limit(axes.size()).toList();
    }

    /** Spawns are left out, since a missed shot can fly far beyond where anyone plays. */
    void look(Playback playback) {
        for (ActorView actor : playback.actors()) {
            if (!actor.spawner().isNone()) {
                continue;
            }
            Playback.PlayerView view = players.containsKey(actor.id().value()) ? null : playback.viewOf(actor.id());
            if (view != null) {
                players.put(actor.id().value(), view.player());
            }
            for (int i = 0; i < axes.size(); i++) {
                if (actor.canRead(axes.get(i)) && Float.isFinite(actor.get(axes.get(i)))) {
                    ranges.get(i).accept(actor.get(axes.get(i)));
                }
            }
        }
    }

    /**
     * For each axis of the position: its name, least and greatest value, and whether the map shows it. The map shows
     * the two widest.
     */
    List<List<Object>> axes() {
        List<Integer> drawn = IntStream.range(0, axes.size())
                .boxed()
                .sorted(Comparator.comparingDouble(
                        i -> ranges.get(i).getMin() - ranges.get(i).getMax()))
                .limit(2)
                .toList();
        return IntStream.range(0, axes.size())
                .mapToObj(i -> {
                    DoubleSummaryStatistics range = ranges.get(i);
                    boolean isEmpty = range.getCount() == 0;
                    return List.<Object>of(
                            axes.get(i).name(),
                            isEmpty ? 0 : range.getMin(),
                            isEmpty ? 0 : range.getMax(),
                            drawn.contains(i));
                })
                .toList();
    }
}

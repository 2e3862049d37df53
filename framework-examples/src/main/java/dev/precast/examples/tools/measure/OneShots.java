package dev.precast.examples.tools.measure;

import dev.precast.id.ActorId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.LongUnaryOperator;
import java.util.stream.Collectors;

/**
 * The cues, cosmetic hooks and spawns that one machine played. They are checked for repeats, and against the server's.
 */
final class OneShots {
    /**
     * The most ticks between a predicted one-shot and the server's. It allows for a late press, a wait and a delayed
     * release.
     */
    private static final int MAX_SHIFT_TICKS = 45;

    /** The server runs a press at most this many ticks late. */
    private static final int LATE_TICKS = 15;

    private record Kind(ActorId actor, String name) {}

    private record Identity(ActorId actor, long id) {}

    private static final class Play {
        final long tick;
        final boolean predicted;
        int confirmations;
        int cancellations;

        Play(long tick, boolean predicted) {
            this.tick = tick;
            this.predicted = predicted;
        }

        boolean stands() {
            return cancellations == 0;
        }
    }

    private final Map<Kind, List<Play>> byKind = new HashMap<>();
    private final Map<Identity, Play> byIdentity = new HashMap<>();
    private final Map<String, String> startOfEnd = new HashMap<>();
    private final List<String> problems = new ArrayList<>();

    void played(ActorId actor, long id, String name, long tick, boolean predicted) {
        played(actor, actor, id, name, tick, predicted);
    }

    /** @param namesake the actor under which the one-shot is matched with the server's; for a spawn, its spawner */
    void played(ActorId actor, ActorId namesake, long id, String name, long tick, boolean predicted) {
        Play play = new Play(tick, predicted);
        if (byIdentity.putIfAbsent(new Identity(actor, id), play) == null) {
            byKind.computeIfAbsent(new Kind(namesake, name), kind -> new ArrayList<>())
                    .add(play);
        } else {
            problems.add(name + " at tick " + tick + " played twice");
        }
    }

    /** Says that the one-shot named {@code end} ends the activations that {@code start} begins. */
    void noteEnd(String end, String start) {
        startOfEnd.put(end, start);
    }

    /** The latest server tick that can match a one-shot which was predicted in this tick. */
    private long latestFor(Kind kind, long tick) {
        String start = startOfEnd.get(kind.name);
        if (start == null) {
            return tick + MAX_SHIFT_TICKS;
        }
        // An end may come any time before the next start. A grab that was predicted to miss, for example, ends a whole
        // carry later.
        return byKind.getOrDefault(new Kind(kind.actor, start), List.of()).stream()
                .mapToLong(play -> play.tick)
                .filter(next -> next > tick)
                .map(next -> Math.max(next, tick + MAX_SHIFT_TICKS))
                .min()
                .orElse(Long.MAX_VALUE);
    }

    void judged(ActorId actor, long id, boolean confirmed) {
        Play play = byIdentity.get(new Identity(actor, id));
        if (play == null) {
            problems.add("a verdict came for one-shot " + id + ", which never played");
        } else if (confirmed) {
            play.confirmations++;
        } else {
            play.cancellations++;
        }
    }

    /** One line for each one-shot that played twice, or never, or did not get exactly the verdict that was due. */
    List<String> miscounts(OneShots server) {
        List<String> all = new ArrayList<>(problems);
        Set<Kind> kinds = new TreeSet<>(Comparator.comparing(Kind::toString));
        kinds.addAll(byKind.keySet());
        kinds.addAll(server.byKind.keySet());
        for (Kind kind : kinds) {
            List<Play> own = byKind.getOrDefault(kind, List.of());
            checkVerdicts(kind.name, own, all);
            match(
                    kind.name,
                    own,
                    server.byKind.getOrDefault(kind, List.of()),
                    tick -> server.latestFor(kind, tick),
                    all);
        }
        return all;
    }

    private static void checkVerdicts(String name, List<Play> plays, List<String> found) {
        TreeSet<Long> cancelled = plays.stream()
                .filter(play -> !play.stands())
                .map(play -> play.tick)
                .collect(Collectors.toCollection(TreeSet::new));
        for (Play play : plays) {
            int verdicts = play.confirmations + play.cancellations;
            if (verdicts != (play.predicted ? 1 : 0)) {
                found.add(name + " at tick " + play.tick + " got " + verdicts + " verdicts");
            } else if (!play.predicted
                    && !cancelled
                            .subSet(play.tick - LATE_TICKS, true, play.tick, true)
                            .isEmpty()) {
                found.add(name + " at tick " + play.tick + " was cancelled, and then played again");
            }
        }
    }

    /** Pairs equal ticks first, so that an extra one-shot at one time cannot hide a missing one at another. */
    private static void match(
            String name, List<Play> own, List<Play> server, LongUnaryOperator latest, List<String> found) {
        TreeMap<Long, Integer> unmatched = new TreeMap<>();
        server.forEach(play -> unmatched.merge(play.tick, 1, Integer::sum));
        List<Play> moved = new ArrayList<>();
        for (Play play : own) {
            if (play.stands() && !take(unmatched, play.tick)) {
                moved.add(play);
            }
        }
        moved.sort(Comparator.comparingLong(play -> play.tick));
        for (Play play : moved) {
            Long near = unmatched.ceilingKey(play.tick - MAX_SHIFT_TICKS);
            if (!play.predicted || near == null || near > latest.applyAsLong(play.tick) || !take(unmatched, near)) {
                found.add(name + " at tick " + play.tick + " played once more than on the server");
            }
        }
        unmatched.forEach(
                (tick, count) -> found.addAll(Collections.nCopies(count, name + " at tick " + tick + " never played")));
    }

    private static boolean take(Map<Long, Integer> counts, long tick) {
        boolean present = counts.containsKey(tick);
        counts.computeIfPresent(tick, (key, count) -> count > 1 ? count - 1 : null);
        return present;
    }
}

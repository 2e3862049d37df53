package dev.precast.examples.tools.measure;

import dev.precast.cue.Cue;
import dev.precast.effect.Effect;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The hits that one machine heard of, and their verdicts. */
final class HitLedger {
    private final Map<Long, Integer> verdicts = new LinkedHashMap<>();
    private final Map<Cue, Integer> confirmed = new LinkedHashMap<>();
    private final Map<Cue, Integer> ofNpcs = new LinkedHashMap<>();
    private final Map<Cue, Integer> played = new HashMap<>();
    private final List<String> problems = new ArrayList<>();

    void shown(long id) {
        if (verdicts.putIfAbsent(id, 0) != null) {
            problems.add("hit " + id + " showed twice");
        }
    }

    void cancelled(long id) {
        judge(id);
    }

    /** Counts a confirmed hit by its effect's cues, which play once each time that the effect lands. */
    void confirmed(long id, Effect effect) {
        judge(id);
        countCues(effect, confirmed);
    }

    void confirmedToNoClient(Effect effect) {
        countCues(effect, ofNpcs);
    }

    private static void countCues(Effect effect, Map<Cue, Integer> counts) {
        effect.dependencies().stream()
                .filter(Cue.class::isInstance)
                .forEach(cue -> counts.merge((Cue) cue, 1, Integer::sum));
    }

    void played(Cue cue) {
        played.merge(cue, 1, Integer::sum);
    }

    /** One line for each hit that did not get exactly one verdict. */
    List<String> verdictMiscounts() {
        List<String> all = new ArrayList<>(problems);
        verdicts.forEach((id, count) -> {
            if (count != 1) {
                all.add("hit " + id + " got " + count + " verdicts");
            }
        });
        return all;
    }

    /**
     * Call it on the server's ledger. Returns a line for each landing that was not confirmed exactly once, both on the
     * server and to the attacker.
     */
    List<String> runMiscounts(HitLedger... clients) {
        Map<Cue, Integer> told = new LinkedHashMap<>(ofNpcs);
        Stream.of(clients).forEach(client -> client.confirmed.forEach((cue, n) -> told.merge(cue, n, Integer::sum)));
        Set<Cue> cues = new LinkedHashSet<>(confirmed.keySet());
        cues.addAll(told.keySet());
        List<String> all = new ArrayList<>();
        for (Cue cue : cues) {
            int runs = played.getOrDefault(cue, 0);
            int here = confirmed.getOrDefault(cue, 0);
            int there = told.getOrDefault(cue, 0);
            all.addAll(Collections.nCopies(
                    Math.max(Math.abs(runs - here), Math.abs(runs - there)),
                    cue + " landed " + runs + " times, with " + here + " confirmations here and " + there
                            + " on clients"));
        }
        return all;
    }

    private void judge(long id) {
        if (verdicts.computeIfPresent(id, (key, count) -> count + 1) == null) {
            problems.add("a verdict came for hit " + id + ", which never showed");
        }
    }
}

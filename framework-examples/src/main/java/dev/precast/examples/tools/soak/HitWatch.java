package dev.precast.examples.tools.soak;

import dev.precast.id.ActorId;
import dev.precast.prediction.Hit;
import dev.precast.prediction.HitListener;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Follows the hits that one machine hears of, and their verdicts. */
final class HitWatch implements HitListener {
    private final String machine;
    private final Journal journal;
    private final Set<Long> pending = new HashSet<>();
    private final List<Hit> confirmed = new ArrayList<>();
    private long nicks;

    HitWatch(String machine, Journal journal) {
        this.machine = machine;
        this.journal = journal;
    }

    @Override
    public void onHit(Hit hit) {
        journal.note(machine, "marks", hit.toString(), hit.id());
        journal.require(pending.add(hit.id()), Invariant.ONE_HIT, () -> machine + " heard twice that " + hit);
    }

    @Override
    public void onHitConfirmed(Hit hit) {
        judge(hit, "confirms");
        confirmed.add(hit);
        nicks += Fights.COUNTED.contains(hit.effect()) ? 1 : 0;
    }

    @Override
    public void onHitCancelled(Hit hit) {
        judge(hit, "cancels");
    }

    private void judge(Hit hit, String verdict) {
        journal.note(machine, verdict, hit.toString(), List.of(hit.id(), hit.applied(Vocabulary.HEALTH)));
        journal.require(
                pending.remove(hit.id()), Invariant.ONE_HIT, () -> machine + " got a verdict that was not due: " + hit);
    }

    boolean isSettled() {
        return pending.isEmpty();
    }

    void checkSettled() {
        journal.require(isSettled(), Invariant.ONE_HIT, () -> machine + " got no verdict on the hits " + pending);
    }

    /** For the server. */
    void checkExecutions(long executed, long restored) {
        journal.require(
                executed >= nicks && executed <= nicks + restored,
                Invariant.ONE_HIT,
                () -> nicks + " confirmed hits executed " + executed + " times");
    }

    /** For a client. */
    void checkNoneInvented(HitWatch server) {
        requireAmong(count(hit -> true), server.count(hit -> true), " confirmed too many of ");
    }

    /** A client that controlled its actor throughout must also have missed no confirmation. */
    void checkNoneMissed(HitWatch server, ActorId own, long controlledAfter) {
        requireAmong(
                server.count(hit -> hit.attacker().equals(own) && hit.tick() > controlledAfter),
                count(hit -> true),
                " missed a confirmation of ");
    }

    private Map<List<Object>, Long> count(Predicate<Hit> counts) {
        return confirmed.stream()
                .filter(counts)
                .collect(Collectors.groupingBy(
                        hit -> List.of(hit.attacker(), hit.victim(), hit.effect()), Collectors.counting()));
    }

    private void requireAmong(Map<List<Object>, Long> some, Map<List<Object>, Long> all, String problem) {
        some.forEach((hit, count) ->
                journal.require(count <= all.getOrDefault(hit, 0L), Invariant.ONE_HIT, () -> machine + problem + hit));
    }
}

package dev.precast.examples.tools.soak;

import dev.precast.ability.Ability;
import dev.precast.ability.AbilityListener;
import dev.precast.ability.Cosmetic;
import dev.precast.ability.Moment;
import dev.precast.ability.Reasons;
import dev.precast.actor.ActorView;
import dev.precast.cue.CueEvent;
import dev.precast.cue.CueListener;
import dev.precast.id.ActorId;
import dev.precast.id.PredictionKey;
import dev.precast.tag.Tag;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Follows the cues and moments that one honest client plays, and their verdicts. */
final class ShotWatch implements AbilityListener, CueListener {
    private static final int MOST_PENDING = 2048;

    private final String machine;
    private final Journal journal;
    private final Truth truth;
    private final Map<Long, Shot> pending = new HashMap<>();
    private final Map<Long, Life> pendingStarts = new HashMap<>();

    /** The plays that a press caused, keyed by the press instead of the tick, to catch one that plays twice. */
    private final Set<List<Object>> caused = new HashSet<>();

    /** The one-shots that were played because the server sent them, by the server's tick. */
    private final Map<Shot.At, Integer> told = new HashMap<>();

    /** The one-shots in {@link #told}, and the predicted ones that were confirmed, by the tick at which they played. */
    private final List<Shot.At> upheld = new ArrayList<>();

    private final Set<Long> beacons = new HashSet<>();

    /** The number of starts minus the number of final ends. */
    private final Map<Life, Integer> unended = new LinkedHashMap<>();

    /** The activations of an ability in one view of an actor. Only an owner can tell them apart, by key. */
    private record Life(ActorView view, Ability ability, PredictionKey key) {}

    ShotWatch(String machine, Journal journal, Truth truth) {
        this.machine = machine;
        this.journal = journal;
        this.truth = truth;
    }

    @Override
    public void onCuePlayed(CueEvent event) {
        long origin = event.payload().get(Vocabulary.ORIGIN);
        played(Shot.of(event), event.id(), event.tick(), event.isPredicted(), origin);
        if (event.cue().equals(Vocabulary.BEACON)) {
            beacons.add(origin);
        }
        if (origin != 0) {
            requireFirst(Shot.of(event), origin);
        }
    }

    @Override
    public void onCueConfirmed(CueEvent event) {
        judged(Shot.of(event), event.id(), event.tick(), true);
    }

    @Override
    public void onCueCancelled(CueEvent event) {
        // An end that was taken back, such as a switching off that was refused, may come again with all that it raises.
        long origin = event.payload().get(Vocabulary.ORIGIN);
        if (origin < 0) {
            caused.remove(List.of(Shot.of(event), origin));
        }
        judged(Shot.of(event), event.id(), event.tick(), false);
    }

    @Override
    public void onMoment(Cosmetic view) {
        Tag reason = view.reason();
        if (Reasons.REJECTED.equals(reason) || Reasons.OUT_OF_SIGHT.equals(reason)) {
            journal.note(machine, "cuts short", Shot.of(view), List.of(view.key(), reason));
            journal.require(
                    unended.getOrDefault(lifeOf(view), 0) > 0,
                    Invariant.ONE_END,
                    () -> machine + " ended " + lifeOf(view) + " once too often");
        } else {
            played(Shot.of(view), view.id(), view.tick(), view.isPredicted(), view.key());
        }
        if (view.moment() == Moment.START) {
            unended.merge(lifeOf(view), 1, Integer::sum);
            if (view.isPredicted()) {
                pendingStarts.put(view.id(), lifeOf(view));
            }
        } else if (isEnd(view) && !view.isPredicted()) {
            ended(view);
        }
        // A predicted end is provisional, so the same end may follow its own cancellation.
        if (!isEnd(view) && view.key().value() != 0) {
            requireFirst(Shot.of(view), List.of(view.key(), view.pulses()));
        }
    }

    @Override
    public void onMomentConfirmed(Cosmetic view) {
        judged(Shot.of(view), view.id(), view.tick(), true);
        if (isEnd(view)) {
            ended(view);
        }
    }

    @Override
    public void onMomentCancelled(Cosmetic view) {
        judged(Shot.of(view), view.id(), view.tick(), false);
    }

    private static boolean isEnd(Cosmetic view) {
        return view.moment() == Moment.COMPLETE || view.moment() == Moment.INTERRUPT;
    }

    private static Life lifeOf(Cosmetic view) {
        return new Life(view.actor(), view.ability(), view.key());
    }

    /** A client that first saw an activation under way gets its end with no start. */
    private void ended(Cosmetic view) {
        Life life = lifeOf(view);
        journal.require(
                life.key().value() == 0 || caused.add(List.of(life)),
                Invariant.ONE_END,
                () -> machine + " saw two final ends of " + life);
        // A start gets its verdict before its final end. So a start that still awaits one belongs to another
        // activation.
        if (unended.getOrDefault(life, 0) > Collections.frequency(pendingStarts.values(), life)) {
            unended.computeIfPresent(life, (same, count) -> count == 1 ? null : count - 1);
        }
    }

    private void played(Shot shot, long id, long tick, boolean predicted, Object cause) {
        journal.note(machine, predicted ? "predicts" : "plays", shot, List.of(cause, id, tick));
        if (predicted) {
            journal.require(
                    pending.put(id, shot) == null, Invariant.ONE_PLAY, () -> machine + " reused the id of " + shot);
            return;
        }
        Shot.At at = new Shot.At(shot, tick);
        upheld.add(at);
        int plays = told.merge(at, 1, Integer::sum);
        journal.require(
                plays <= truth.shots.getOrDefault(at, 0),
                Invariant.ONE_PLAY,
                () -> machine + " played " + shot + " of tick " + tick + " more often than it happened");
    }

    private void requireFirst(Shot shot, Object cause) {
        journal.require(
                caused.add(List.of(shot, cause)),
                Invariant.ONE_PLAY,
                () -> machine + " played " + shot + " twice, for " + cause);
    }

    /** A spawn has the server's id by the time that one of its one-shots is confirmed. */
    private void judged(Shot shot, long id, long tick, boolean confirmed) {
        boolean wasPending = pending.remove(id) != null;
        pendingStarts.remove(id);
        journal.require(
                wasPending, Invariant.ONE_PLAY, () -> machine + " got a verdict on play " + id + ", which awaits none");
        if (wasPending) {
            journal.note(machine, confirmed ? "confirms" : "cancels", shot, id);
            if (confirmed) {
                upheld.add(new Shot.At(shot, tick));
            }
        }
    }

    void checkFrame() {
        journal.require(
                pending.size() <= MOST_PENDING,
                Invariant.LIMITS,
                () -> machine + " awaits " + pending.size() + " verdicts");
    }

    boolean isSettled() {
        return pending.isEmpty() && unended.isEmpty();
    }

    void checkSettled() {
        journal.require(
                pending.isEmpty(), Invariant.ONE_PLAY, () -> machine + " got no verdict on " + pending.values());
        journal.require(unended.isEmpty(), Invariant.ONE_END, () -> machine + " saw no end of " + unended.keySet());
    }

    /** No one-shot may be played or confirmed more often than it happened on the server. */
    void checkNoneInvented() {
        Map<Shot, Integer> surplus = surplus(at -> true);
        surplus.values().removeIf(count -> count <= 0);
        journal.require(surplus.isEmpty(), Invariant.ONE_PLAY, () -> machine + " upheld too many of " + surplus);
    }

    boolean hasPlayedBeacons(Set<Long> due) {
        return beacons.containsAll(due);
    }

    void checkBeacons(Set<Long> due) {
        List<Long> missed =
                due.stream().filter(beacon -> !beacons.contains(beacon)).toList();
        journal.require(missed.isEmpty(), Invariant.ONE_PLAY, () -> machine + " never played the beacons " + missed);
    }

    /** A client that controlled its actor throughout must also have missed none of that actor's one-shots. */
    void checkNoneMissed(ActorId own, long controlledAfter) {
        Map<Shot, Integer> surplus = surplus(at -> at.shot().actor().equals(own) && at.tick() > controlledAfter);
        surplus.values().removeIf(count -> count == 0);
        journal.require(
                surplus.isEmpty(),
                Invariant.ONE_PLAY,
                () -> machine + " differs from the server's count by " + surplus);
    }

    private Map<Shot, Integer> surplus(Predicate<Shot.At> counts) {
        Map<Shot, Integer> surplus = new HashMap<>();
        upheld.stream().filter(counts).forEach(at -> surplus.merge(at.shot(), 1, Integer::sum));
        truth.shots.forEach((at, count) -> {
            if (counts.test(at)) {
                surplus.merge(at.shot(), -count, Integer::sum);
            }
        });
        return surplus;
    }
}

package dev.precast.examples.tools.measure;

import dev.precast.ability.Ability;
import dev.precast.ability.AbilityListener;
import dev.precast.ability.Cosmetic;
import dev.precast.ability.Moment;
import dev.precast.cue.Cue;
import dev.precast.cue.CueEvent;
import dev.precast.cue.CueListener;
import dev.precast.id.ActorId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;

/** One machine's record of an actor's attacks, and of the frames in which their impacts showed. */
final class Blows implements CueListener, AbilityListener {
    /** The server runs a press at most this many ticks late. */
    private static final int LATE_TICKS = 15;

    /**
     * Which blows to follow.
     *
     * @param attacker {@code ActorId.NONE} for a crowd; each impact then counts as one blow, and misses do not count
     * @param impact the cue that says a blow struck
     * @param struck the actor that this cue plays on
     */
    record Kind(ActorId attacker, List<Ability> attacks, Cue impact, ActorId struck) {}

    /** How a screen compares with the server. */
    record Score(int blows, int wrong) {
        double per1000() {
            return 1000.0 * wrong / Math.max(1, blows);
        }
    }

    private record Impact(long tick, boolean isInItsTick) {}

    private final Kind kind;
    private final LongSupplier clock;
    private final NavigableSet<Long> starts = new TreeSet<>();
    private final List<Impact> impacts = new ArrayList<>();
    private final Samples ticksLate = new Samples();
    private long firstTick;

    Blows(Kind kind, LongSupplier clock) {
        this.kind = kind;
        this.clock = clock;
    }

    /** Call before each frame. */
    void beginFrame() {
        firstTick = clock.getAsLong() + 1;
    }

    @Override
    public void onMoment(Cosmetic view) {
        if (view.moment() == Moment.START
                && view.actor().id().equals(kind.attacker)
                && kind.attacks.contains(view.ability())) {
            starts.add(view.tick());
        }
    }

    /** An impact counts even if it is cancelled later, because the player has seen it. */
    @Override
    public void onCuePlayed(CueEvent event) {
        if (event.cue().equals(kind.impact) && event.actor().equals(kind.struck)) {
            impacts.add(new Impact(event.tick(), event.tick() >= firstTick));
            ticksLate.add((double) Math.max(0, firstTick - event.tick()));
        }
    }

    /** The median ticks from an impact's own tick to the frame that showed it. */
    Optional<Long> medianTicksLate() {
        return ticksLate.median();
    }

    /** A blow is right if this screen showed exactly the server's impacts for it, each in the frame of its own tick. */
    Score against(Blows server) {
        NavigableSet<Long> blows = new TreeSet<>(starts);
        // If the server started an attack a little late, do not count it as a second attack.
        server.starts.stream()
                .filter(start ->
                        starts.subSet(start - LATE_TICKS, true, start, true).isEmpty())
                .forEach(blows::add);
        Map<Long, List<Impact>> shown = byBlow(blows);
        Map<Long, List<Impact>> decided = server.byBlow(blows);
        blows.addAll(shown.keySet());
        blows.addAll(decided.keySet());
        long wrong = blows.stream()
                .filter(blow -> !Objects.equals(shown.get(blow), decided.get(blow)))
                .count();
        return new Score(blows.size(), (int) wrong);
    }

    private Map<Long, List<Impact>> byBlow(NavigableSet<Long> blows) {
        return impacts.stream()
                .collect(Collectors.groupingBy(
                        impact -> Objects.requireNonNullElse(blows.lower(impact.tick), impact.tick)));
    }
}

package dev.precast.examples.tools.soak;

import static java.util.Objects.requireNonNull;

import dev.precast.actor.ActorListener;
import dev.precast.actor.ActorView;
import dev.precast.id.ActorId;
import dev.precast.world.Playback;
import dev.precast.world.Recording;
import dev.precast.world.World;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Checks the live client, the playbacks and the kill cam against what a {@link Witness} saw live, and against what it
 * was allowed to see.
 */
final class AudienceCheck {
    private final Dice dice;
    private final Kit kit;
    private final Readings readings;
    private final Journal journal;
    private final Witness witness;
    private final long firstTick;
    private final long lastTick;

    /** The most ticks by which a client on a perfect link shows others late. */
    private final int viewDelay;

    AudienceCheck(
            Dice dice, Kit kit, Readings readings, Journal journal, Witness witness, long firstTick, long lastTick) {
        this.dice = dice;
        this.kit = kit;
        this.readings = readings;
        this.journal = journal;
        this.witness = witness;
        this.firstTick = firstTick;
        this.lastTick = lastTick;
        viewDelay = 3 + kit.tickRate / 10;
    }

    /** The live client shows the actors that it may see, and no others. */
    void live() {
        witness.shown.subMap(firstTick, lastTick).forEach((tick, rows) -> {
            rightsAt(tick).standings().keySet().forEach(id -> {
                boolean maySee = maySee(id, tick);
                require(
                        maySee == rows.containsKey(id) || blinks(id, tick) || isIncomparable(id, tick),
                        "the live client",
                        tick,
                        () -> (maySee ? "lacks " : "shows ") + id);
            });
        });
    }

    /** The team's playback has all that the live client had, and more only where relevance kept that from the client. */
    void team(Recording recording) {
        for (long from = firstTick, to; from < lastTick; from = to + 1) {
            int team = rightsAt(from).team();
            to = from;
            while (to + 1 < lastTick && rightsAt(to + 1).team() == team && !witness.changedTeamAfter.contains(to)) {
                to++;
            }
            Playback playback = playbackOf(recording);
            playback.showTeam(team);
            String view = "the playback of team " + team;
            Map<Shot.At, Integer> played =
                    play(playback, view, from, to, (id, tick) -> isConcealed(id, tick, team), () -> {
                        compareAll(playback, view, id -> true);
                        for (ActorView actor : playback.actors()) {
                            Witness.Standing standing = requireNonNull(standingOf(actor.id(), playback.tick()));
                            require(
                                    !standing.isConcealedFrom(team)
                                            && (standing.isAllyOf(team) || !Teams.showsSecrets(kit, actor)),
                                    view,
                                    playback.tick(),
                                    () -> "shows too much of " + actor.id());
                        }
                    });
            requirePlayed(played, view, from, to);
            requireHeardLive(played, view, this::isLeftOut);
        }
    }

    /** The player's playback shows others as they were a little earlier, so each state must be one that the live client showed. */
    void player(Recording recording) {
        Playback playback = playbackOf(recording);
        playback.showPlayer(witness.client.playerId());
        String view = "the player's playback";
        Map<Shot.At, Integer> played = play(
                playback,
                view,
                firstTick,
                lastTick,
                (id, tick) -> !wasShownBefore(id, tick, row -> true)
                        && !isNear(witness.entered.get(id), tick)
                        && !diedComingIntoSight(id, tick),
                () -> {
                    long tick = playback.tick();
                    compareOwn(playback, view);
                    for (ActorView actor : playback.actors()) {
                        long[] row = readings.of(actor);
                        require(
                                wasShownBefore(actor.id(), tick, live -> Arrays.equals(live, row))
                                        || isIncomparable(actor.id(), tick - 2),
                                view,
                                tick,
                                () -> "shows " + actor.id() + " as the live client never did");
                    }
                });
        // The server learns of the client's view only a round trip after the client has one.
        requirePlayed(played, view, firstTick + viewDelay, lastTick - kit.tickRate / 2);
        requireHeardLive(played, view, at -> false);
    }

    /** A kill cam has what the live client had. It adds a named actor only as an enemy would see it. */
    void killCam(Recording killCam, Set<ActorId> named) {
        Playback playback = playbackOf(killCam);
        String view = "the kill cam";

        Map<Shot.At, Integer> played = play(
                playback,
                view,
                firstTick,
                lastTick - 1,
                (id, tick) -> isConcealed(id, tick, rightsAt(tick).team()),
                () -> {
                    long tick = playback.tick();
                    Witness.Rights rights = rightsAt(tick);
                    compareOwn(playback, view);
                    compareAll(playback, view, named::contains);
                    for (ActorView actor : playback.actors()) {
                        Witness.Standing standing = rights.standings().get(actor.id());
                        if (standing != null && !isRelevant(actor.id(), tick) && !isOwnAround(actor.id(), tick)) {
                            require(
                                    named.contains(actor.id())
                                            && !standing.hasConcealingTag()
                                            && !Teams.showsSecrets(kit, actor),
                                    view,
                                    tick,
                                    () -> "adds too much of " + actor.id());
                        }
                    }
                });
        requirePlayed(played, view, firstTick, lastTick - 2);
        requireHeardLive(played, view, at -> named.contains(at.shot().actor()) && isLeftOut(at));
    }

    private Playback playbackOf(Recording recording) {
        return World.builder(kit.rules).buildPlayback(recording);
    }

    /**
     * Plays in strides of random length, and returns the one-shots after the first tick. An actor that enters within a
     * stride must have been visible to the audience at some tick of that stride.
     */
    private Map<Shot.At, Integer> play(
            Playback playback,
            String view,
            long from,
            long to,
            BiPredicate<ActorId, Long> isHidden,
            Runnable atEachStop) {
        playback.seek(from);
        ShotLog shots = new ShotLog();
        List<ActorId> entered = new ArrayList<>();
        playback.addListener(shots);
        playback.addListener(new ActorListener() {
            @Override
            public void onEnter(ActorView actor) {
                entered.add(actor.id());
            }
        });
        for (long before = from - 1; ; ) {
            long tick = playback.tick();
            for (ActorId id : entered) {
                require(
                        LongStream.rangeClosed(before + 1, tick)
                                .anyMatch(at -> isOwnAround(id, at) || !isHidden.test(id, at)),
                        view,
                        tick,
                        () -> "lets " + id + " enter");
            }
            entered.clear();
            atEachStop.run();
            if (tick >= to || playback.isAtEnd()) {
                return shots.counts;
            }
            before = tick;
            playback.step((int) Math.min(to - tick, dice.between(1, dice.chance(0.9) ? 5 : 30)));
        }
    }

    /** @param mayAdd which actors it may show though relevance left them out */
    private void compareAll(Playback playback, String view, Predicate<ActorId> mayAdd) {
        long tick = playback.tick();
        Map<ActorId, long[]> live = witness.shown.get(tick);
        if (live == null) {
            return;
        }
        live.forEach((id, row) -> {
            compare(playback, view, id, row, () -> blinks(id, tick) || isIncomparable(id, tick));
        });
        for (ActorView actor : playback.actors()) {
            ActorId id = actor.id();
            require(
                    live.containsKey(id)
                            || isIncomparable(id, tick)
                            || (mayAdd.test(id)
                                    && !isRelevant(id, tick)
                                    && !isConcealed(id, tick, rightsAt(tick).team())),
                    view,
                    tick,
                    () -> "shows " + id + ", which the live client did not");
        }
    }

    private void compareOwn(Playback playback, String view) {
        Map.Entry<ActorId, long[]> own = witness.confirmed.get(playback.tick());
        if (own != null) {
            compare(playback, view, own.getKey(), own.getValue(), () -> false);
        }
    }

    private void compare(Playback playback, String view, ActorId id, long[] live, BooleanSupplier isExcused) {
        ActorView actor = playback.find(id);
        long[] row = actor == null ? null : readings.of(actor);
        require(
                Arrays.equals(live, row) || isExcused.getAsBoolean(),
                view,
                playback.tick(),
                () -> row == null ? "lacks " + id : "differs on " + id + ": " + readings.difference(live, row));
    }

    /** What the live client played between two ticks must be played too. */
    private void requirePlayed(Map<Shot.At, Integer> played, String view, long after, long before) {
        witness.shots.counts.forEach((at, count) -> require(
                at.tick() <= after
                        || at.tick() >= before
                        || count <= played.getOrDefault(at, 0)
                        || isBetweenConcealments(at)
                        || isJustBeforeFog(at)
                        || isOwnAround(at.shot().actor(), at.tick()),
                view,
                at.tick(),
                () -> "plays " + at.shot() + " " + played.getOrDefault(at, 0) + " times, not " + count));
    }

    private void requireHeardLive(Map<Shot.At, Integer> played, String view, Predicate<Shot.At> mayAdd) {
        played.forEach((at, count) -> require(
                count <= witness.shots.counts.getOrDefault(at, 0)
                        || isOwnAround(at.shot().actor(), at.tick())
                        || witness.shots.cancelled.contains(at.shot())
                        || mayAdd.test(at),
                view,
                at.tick(),
                () -> "plays " + at.shot() + " " + count + " times, not " + witness.shots.counts.getOrDefault(at, 0)));
    }

    private boolean wasShownBefore(ActorId id, long tick, Predicate<long[]> matches) {
        return witness.shown.subMap(tick - kit.tickRate / 2, tick + 1).values().stream()
                .map(rows -> rows.get(id))
                .anyMatch(row -> row != null && matches.test(row));
    }

    private Witness.Rights rightsAt(long tick) {
        return requireNonNull(
                witness.rights.get(Math.max(witness.rights.firstKey(), Math.min(tick, witness.rights.lastKey()))));
    }

    /**
     * In the tick of its despawn, an actor has the previous tick's standing. Null if it spawned and despawned within
     * the tick.
     */
    private Witness.@Nullable Standing standingOf(ActorId id, long tick) {
        return rightsAt(tick)
                .standings()
                .getOrDefault(id, rightsAt(tick - 1).standings().get(id));
    }

    private boolean isConcealed(ActorId id, long tick, int team) {
        Witness.Standing standing = standingOf(id, tick);
        return standing != null && standing.isConcealedFrom(team);
    }

    private boolean isRelevant(ActorId id, long tick) {
        return rightsAt(tick).isRelevant().test(id);
    }

    /**
     * A player who briefly joins a concealed actor's team between two ticks receives its one-shots. A playback never
     * shows that actor, so it cannot play them.
     */
    private boolean isBetweenConcealments(Shot.At at) {
        ActorId id = at.shot().actor();
        long tick = at.tick();
        return witness.changedTeamAfter.contains(tick)
                && isRelevant(id, tick)
                && !maySee(id, tick)
                && !maySee(id, tick + 1);
    }

    /**
     * Likewise, a playback cannot play a cue that server code raises between two ticks on an actor that it then makes
     * irrelevant.
     */
    private boolean isJustBeforeFog(Shot.At at) {
        return at.shot().subject().equals(Teams.WHISPER)
                && isRelevant(at.shot().actor(), at.tick())
                && !isRelevant(at.shot().actor(), at.tick() + 1);
    }

    /**
     * Whether relevance kept a one-shot from the client. One that is raised between two ticks carries the earlier tick.
     * If its actor was new or concealed then, the later tick's relevance decides.
     */
    private boolean isLeftOut(Shot.At at) {
        ActorId id = at.shot().actor();
        return !isRelevant(id, at.tick()) || (!maySee(id, at.tick()) && !isRelevant(id, at.tick() + 1));
    }

    private boolean isOwnAround(ActorId id, long tick) {
        return isNear(witness.ownAt.get(id), tick);
    }

    private boolean isNear(@Nullable NavigableSet<Long> ticks, long tick) {
        Long next = ticks == null ? null : ticks.ceiling(tick - kit.tickRate / 3);
        return next != null && next <= tick + kit.tickRate / 3;
    }

    /**
     * A live client shows others a few ticks late, but learns of a new team at once. So near a team change, a playback
     * is checked only against what the player may see.
     */
    private boolean isChangingSides(ActorId id, long tick) {

        return witness.rights.subMap(tick - viewDelay, tick + viewDelay).values().stream()
                        .filter(rights -> rights.standings().containsKey(id))
                        .map(rights -> List.of(
                                rights.team(),
                                requireNonNull(rights.standings().get(id)).team()))
                        .distinct()
                        .count()
                > 1;
    }

    private boolean maySee(ActorId id, long tick) {
        return standingOf(id, tick) != null
                && isRelevant(id, tick)
                && !isConcealed(id, tick, rightsAt(tick).team());
    }

    /**
     * Whether the actor is hidden so briefly that it is back within the view's delay. A live client then keeps showing
     * it.
     */
    private boolean blinks(ActorId id, long tick) {
        return !maySee(id, tick)
                && LongStream.rangeClosed(1, viewDelay).anyMatch(ticks -> maySee(id, tick - ticks))
                && LongStream.rangeClosed(1, viewDelay).anyMatch(ticks -> maySee(id, tick + ticks));
    }

    /**
     * Whether the actor despawned in the tick in which it became visible. A live client is sent it only if it has
     * one-shots.
     */
    private boolean diedComingIntoSight(ActorId id, long tick) {
        Long at = witness.despawnedAt.get(id);
        return at != null
                && at <= tick
                && !maySee(id, at - 1)
                && isRelevant(id, at)
                && !isConcealed(id, at, rightsAt(at).team());
    }

    private boolean isIncomparable(ActorId id, long tick) {
        return isOwnAround(id, tick) || isChangingSides(id, tick);
    }

    private void require(boolean holds, String view, long tick, Supplier<String> problem) {
        journal.require(holds, Invariant.AUDIENCE, () -> "for tick " + tick + ", " + view + " " + problem.get());
    }
}

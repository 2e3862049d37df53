package dev.precast.net.internal.replication.client;

import static java.util.Objects.requireNonNull;

import dev.precast.ability.Reasons;
import dev.precast.internal.announce.Announcer;
import dev.precast.internal.announce.QueuedOneShot;
import dev.precast.internal.engine.context.Applied;
import dev.precast.internal.engine.events.Causes;
import dev.precast.internal.engine.events.Marks;
import dev.precast.internal.engine.events.OneShot;
import dev.precast.internal.engine.events.Verdict;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.Limits;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.Pool;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The predicted cues, moments, spawns and hits that the server has yet to confirm. Replays find them here and do not
 * play them again. A confirmed entry is removed, because every later replay starts from a state in which it has already
 * happened.
 */
final class Ledger {
    private static final class Entry {
        final OneShot shot;

        @Nullable
        Member member;

        @Nullable
        Member spawn;

        /** Zero if listeners get no verdict for the one-shot, because it is a spawn or an earlier view played it. */
        long playId;

        long lastPredicted;

        /** The last replay that raised the one-shot; see {@link Ledger#beginReplay}. */
        long timeline;

        /** Whether the command that last caused the one-shot has been rejected. */
        boolean rejected;

        // For a hit: whether it was shown ahead of the server, and whether the server has made it too but not yet
        // landed it.
        boolean wasPredicted;
        boolean isWaiting;
        boolean viewWasTooOld;

        Entry(Layout layout) {
            shot = new OneShot(layout);
        }

        Member member() {
            return requireNonNull(member);
        }

        boolean isHit() {
            return shot.kind == OneShot.Kind.HIT;
        }
    }

    /** The spawns whose one-shots have been cancelled, for the caller to remove. */
    final Deque<Member> cancelledSpawns = new ArrayDeque<>();

    /** Set when the predicted ticks and the entries may disagree, so that the next snapshot replays even if states match. */
    boolean needsReplay;

    private final Layout layout;
    private final ClientScene scene;
    private final Uplink uplink;
    private final Announcer announcer;
    private final Pool<Entry> pending;
    private long timeline;

    Ledger(Layout layout, ClientScene scene, Uplink uplink) {
        this.layout = layout;
        this.scene = scene;
        this.uplink = uplink;
        announcer = scene.announcer;
        pending = new Pool<>(() -> new Entry(layout));
    }

    void beginReplay() {
        timeline++;
    }

    /**
     * Call it for each cue and moment of a predicted or replayed tick. It plays those that are not yet in the ledger.
     */
    void predicted(Member member, OneShot shot) {
        Entry entry = recall(member, shot) == null && hasRoom() ? add(member, shot) : null;
        if (entry != null && !member.actor.wasPlayedAhead(shot)) {
            entry.playId = announcer.play(member.actor, shot, true);
            if (shot.isStart()) {
                member.actor.follow(shot, true);
            }
        }
    }

    void predictedHit(Member attacker, OneShot shot, boolean viewIsTooOld) {
        Entry entry = recall(attacker, shot);
        entry = entry == null && hasRoom() ? showHit(attacker, shot, true) : entry;
        if (entry != null) {
            entry.viewWasTooOld = viewIsTooOld;
        }
    }

    /**
     * The member for a predicted spawn, which is the same in every replay. Null if the client does not predict this
     * spawn.
     */
    @Nullable
    Member predictedSpawn(Member spawner, OneShot shot, boolean groupHasRoom) {
        Entry entry = recall(spawner, shot);
        if (entry != null) {
            return entry.shot.isLike(shot) ? entry.spawn : null;
        }
        if (!groupHasRoom || !hasRoom()) {
            return null;
        }
        Member spawn = spawner.isOwn()
                ? new Member(new OwnActor(layout, scene, true), scene)
                : new RemoteActor(layout, scene, 0).member();
        add(spawner, shot).spawn = spawn;
        return spawn;
    }

    private boolean hasRoom() {
        return pending.size() < Limits.PENDING_ONE_SHOTS;
    }

    private @Nullable Entry recall(Member member, OneShot shot) {
        Entry entry = match(member, shot, true);
        if (entry != null && entry.timeline != timeline && isAnotherOccasion(entry, shot)) {
            settle(entry, false);
            return null;
        }
        if (entry != null && entry.shot.isLike(shot)) {
            adopt(entry, shot, false);
            entry.lastPredicted = shot.tick;
            entry.timeline = timeline;
            entry.shot.commandKey = shot.commandKey;
            entry.rejected = false;
        }
        return entry;
    }

    /**
     * Whether a cue with a matching identity is really a different cue. A system's cues are identified only by their
     * count, so if a rival's input removes one, the next takes its identity. For example, a ball is wrongly shown
     * trapped by one player, and is then really trapped by the other.
     */
    private boolean isAnotherOccasion(Entry entry, OneShot shot) {
        if (shot.kind != OneShot.Kind.CUE
                || shot.anchor != 0
                || Causes.root(shot.identity) != 0
                || !entry.member().state.isShared()) {
            return false;
        }
        long target = entry.shot.cue.payload.target().value();
        return Math.abs(shot.tick - entry.lastPredicted) > layout.latenessTicks
                || (target > 0 && target != shot.cue.payload.target().value());
    }

    private static void adopt(Entry entry, OneShot shot, boolean isConfirmed) {
        if (entry.shot.isStart()) {
            entry.member().actor.refollow(entry.shot.anchor, shot, isConfirmed);
        }
        entry.shot.identity = shot.identity;
        entry.shot.anchor = shot.anchor;
        entry.shot.mark = shot.mark;
    }

    /**
     * Finds the entry with the same identity. A hit gets a new identity if a correction moves it to another pulse or
     * reorders its victims, and so does everything that the hit causes. For those, the oldest similar entry from the
     * same press also matches.
     *
     * @param onlyLeftOver whether a similar entry matches only if the current replay has not raised it
     */
    private @Nullable Entry match(Member member, OneShot shot, boolean onlyLeftOver) {
        boolean isHit = shot.kind == OneShot.Kind.HIT;
        boolean mayHaveMoved = isHit || (shot.kind != OneShot.Kind.SPAWN && Causes.isOfHit(shot.identity));
        Entry similar = null;
        for (int i = 0; i < pending.size() && member.pendingOneShots > 0; i++) {
            Entry entry = pending.get(i);
            if (entry.member != member || entry.isWaiting || entry.isHit() != isHit) {
                continue;
            }
            if (entry.shot.identity == shot.identity && (!isHit || entry.shot.isLike(shot))) {
                return entry;
            }
            if (similar == null
                    && mayHaveMoved
                    && entry.shot.isLike(shot)
                    && Causes.root(entry.shot.identity) == Causes.root(shot.identity)
                    && (!onlyLeftOver
                            || entry.timeline != timeline
                            || entry.lastPredicted <= scene.clock.snapshotTick)) {
                similar = entry;
            }
        }
        return similar;
    }

    private Entry add(Member member, OneShot shot) {
        Entry entry = pending.add();
        entry.shot.copyFrom(shot);
        entry.member = member;
        entry.spawn = null;
        entry.playId = 0;
        entry.lastPredicted = shot.tick;
        entry.timeline = timeline;
        entry.rejected = false;
        entry.isWaiting = false;
        entry.viewWasTooOld = false;
        member.pendingOneShots++;
        return entry;
    }

    private Entry showHit(Member attacker, OneShot shot, boolean predicted) {
        Entry entry = add(attacker, shot);
        entry.shot.actor = attacker.idValue();
        entry.wasPredicted = predicted;
        entry.playId = scene.playedAhead.take(attacker.idValue(), shot) ? 0 : announcer.tellHit(entry.shot, predicted);
        return entry;
    }

    /** Call it for each cue and moment from the server. Returns whether the client has already played it. */
    boolean confirm(Member member, OneShot shot) {
        if (shot.isEnd()) {
            confirmStartOf(member, shot);
        }
        Entry entry = match(member, shot, false);
        boolean confirms = entry != null && entry.shot.isLike(shot) && !isAnotherOccasion(entry, shot);
        if (entry != null) {
            if (confirms) {
                noteDisplacement(entry, shot);
                adopt(entry, shot, true);
            }
            settle(entry, confirms);
        }
        if (confirms && shot.isEnd()) {
            member.actor.follow(shot, false);
        }
        return confirms;
    }

    /**
     * Confirms an activation's start when its end arrives. An observer can miss the start if an actor raises too many
     * events.
     */
    private void confirmStartOf(Member member, OneShot end) {
        for (int i = 0; i < pending.size() && member.pendingOneShots > 0; i++) {
            Entry entry = pending.get(i);
            if (entry.member == member && entry.shot.isStart() && entry.shot.anchor == end.anchor) {
                settle(entry, true);
                return;
            }
        }
    }

    /** Returns the predicted spawn that the server's one-shot confirms, or null. */
    @Nullable
    Member confirmSpawn(Member spawner, OneShot shot) {
        Entry entry = match(spawner, shot, false);
        Member spawn = entry != null && entry.shot.isLike(shot) ? entry.spawn : null;
        if (entry != null) {
            settle(entry, spawn != null);
        }
        return spawn;
    }

    /** Takes the server's first notice of a hit, which may also carry the verdict. */
    void confirmHit(Member attacker, OneShot shot) {
        Entry entry = match(attacker, shot, false);
        if (entry != null) {
            noteDisplacement(entry, shot);
        } else {
            entry = showHit(attacker, shot, false);
        }
        entry.shot.identity = shot.identity;
        entry.isWaiting = true;
        if (shot.hit.verdict != Verdict.WAITING || pending.size() > Limits.NOTICES) {
            settleAsTold(entry, shot);
        }
    }

    /**
     * Asks for a replay if the server raised the one-shot at another point than predicted. The prediction may then be a
     * second one-shot, which the replay plays again.
     */
    private void noteDisplacement(Entry entry, OneShot shot) {
        needsReplay |= entry.shot.identity != shot.identity || (entry.isHit() && entry.lastPredicted != shot.tick);
    }

    /** Takes the verdict on a hit whose effect had been waiting to land. The attacker may be gone by now. */
    void landed(long attacker, OneShot shot) {
        for (int i = 0; i < pending.size(); i++) {
            Entry entry = pending.get(i);
            if (entry.isWaiting
                    && entry.member().idValue() == attacker
                    && entry.shot.identity == shot.identity
                    && entry.shot.isLike(shot)) {
                settleAsTold(entry, shot);
                return;
            }
        }
    }

    /** Gives pending hits on a predicted spawn the id that the server gave the spawn. */
    void rename(long provisionalId, long id) {
        for (int i = 0; i < pending.size(); i++) {
            OneShot.HitPart hit = pending.get(i).shot.hit;
            hit.victim = hit.victim == provisionalId ? id : hit.victim;
        }
    }

    /**
     * Marks the one-shots of a rejected command for cancellation. A replay clears the mark if it raises them some other
     * way.
     */
    void rejected(long commandKey) {
        for (int i = 0; i < pending.size(); i++) {
            Entry entry = pending.get(i);
            entry.rejected |= entry.member().isOwn() && !entry.isHit() && entry.shot.commandKey == commandKey;
        }
    }

    /** Cancels the one-shots that the server's state rules out. */
    void cancelRuledOut() {
        for (int place = 0; place < pending.size(); ) {
            Entry entry = pending.get(place);
            if (!entry.isWaiting && (entry.rejected || isRuledOut(entry))) {
                cancel(entry);
                needsReplay = true;
                place = 0;
            } else {
                place++;
            }
        }
    }

    /** Whether a one-shot can no longer come. A late press and a late release can each move it past its predicted tick. */
    private boolean isRuledOut(Entry entry) {
        Member member = entry.member();
        long snapshotTick = scene.clock.snapshotTick;
        long heardTick = !member.isPredicted() && member.actor instanceof RemoteActor observed
                ? observed.heardTick()
                : snapshotTick;
        boolean isOverdue = heardTick >= entry.lastPredicted + 2L * layout.latenessTicks;
        if (!member.isPredicted() || !member.isConfirmed()) {
            return !member.isPredicted() && isOverdue;
        }
        boolean isOfOwnPress = member.isOwn() && !Causes.isOfHit(entry.shot.identity);
        boolean isOpen = isOfOwnPress
                ? uplink.awaitsAnswer(member.state, entry.shot)
                : entry.lastPredicted > snapshotTick
                        || (member.rivalInput != null && member.rivalInput.awaitsAnswer(member.state, entry.shot));
        ActorState confirmed = member.confirmed.shown;
        return !isOpen
                && (Marks.isPast(confirmed, entry.shot) || (isOverdue && !Marks.isPutOff(confirmed, entry.shot)));
    }

    /**
     * Cancels the one-shots of an actor that the client has lost.
     *
     * @param mayStillHappen whether the actor lives on, so that the server may yet raise them. They are then remembered
     *     in {@link PlayedAhead}.
     */
    void cancelAllOf(Member member, boolean mayStillHappen) {
        for (int place = 0; place < pending.size() && mayStillHappen && member.isPredicted(); place++) {
            if (pending.get(place).member == member && !pending.get(place).isWaiting) {
                rememberAsPlayed(pending.get(place));
            }
        }
        for (int place = 0; place < pending.size() && member.pendingOneShots > 0; ) {
            Entry entry = pending.get(place);
            if (entry.member != member || entry.isWaiting) {
                place++;
            } else if (entry.isHit() && mayStillHappen) {
                settleHit(entry, Verdict.UNANSWERED, List.of());
            } else {
                cancel(entry);
                place = 0;
            }
        }
    }

    private void rememberAsPlayed(Entry entry) {
        entry.shot.actor = entry.member().idValue();
        scene.playedAhead.add(entry.shot, entry.lastPredicted);
    }

    /**
     * Settles the waiting hits of a closed connection. Call it once the actors are lost, when no other entries remain.
     */
    void abandon() {
        while (pending.size() > 0) {
            settleHit(pending.get(0), Verdict.UNANSWERED, List.of());
        }
    }

    /** Cancelling a start also cancels the activation's later one-shots, and plays an interrupt to end it. */
    private void cancel(Entry entry) {
        if (entry.isHit()) {
            settleHit(entry, entry.viewWasTooOld ? Verdict.VIEW_TOO_OLD : Verdict.MISSED, List.of());
            return;
        }
        Member member = entry.member();
        boolean wasStart = entry.shot.isStart();
        long activation = entry.shot.anchor;
        settle(entry, false);
        if (wasStart) {
            for (int place = 0; place < pending.size(); ) {
                Entry later = pending.get(place);
                if (later.member == member && later.shot.anchor == activation && !later.isHit()) {
                    settle(later, false);
                } else {
                    place++;
                }
            }
            member.actor.cutShort(activation, Reasons.REJECTED);
        }
    }

    private void settle(Entry entry, boolean confirmed) {
        // The actor is no longer predicted. If a full budget has delayed its events, this one may still arrive, and
        // must not play twice.
        if (!confirmed && !entry.member().isPredicted()) {
            rememberAsPlayed(entry);
        }
        if (entry.spawn != null && !confirmed) {
            cancelledSpawns.add(entry.spawn);
        } else if (entry.playId != 0) {
            announcer.show(
                    entry.member().actor,
                    entry.shot,
                    confirmed ? QueuedOneShot.Kind.CONFIRM : QueuedOneShot.Kind.CANCEL,
                    entry.playId);
        }
        remove(entry);
    }

    private void settleAsTold(Entry entry, OneShot told) {
        settleHit(entry, told.hit.verdict == Verdict.WAITING ? Verdict.UNANSWERED : told.hit.verdict, told.hit.applied);
    }

    private void settleHit(Entry entry, Verdict verdict, List<Applied> applied) {
        entry.shot.actor = entry.member().idValue();
        entry.shot.hit.applied = applied;
        if (entry.playId != 0) {
            announcer.tellVerdict(entry.shot, entry.playId, entry.wasPredicted, verdict);
        }
        remove(entry);
    }

    private void remove(Entry entry) {
        int place = 0;
        while (pending.get(place) != entry) {
            place++;
        }
        entry.member().pendingOneShots--;
        entry.member = null;
        entry.spawn = null;
        pending.remove(place);
    }
}

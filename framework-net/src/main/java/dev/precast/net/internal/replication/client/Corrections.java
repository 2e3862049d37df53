package dev.precast.net.internal.replication.client;

import static java.util.Objects.requireNonNull;

import dev.precast.id.PredictionKey;
import dev.precast.internal.engine.events.Handles;
import dev.precast.internal.layout.Audience;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.sight.View;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.Pool;
import dev.precast.internal.state.Projection;
import dev.precast.internal.state.StateText;
import dev.precast.net.internal.replication.wire.CauseHints;
import dev.precast.prediction.Misprediction;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Compares predicted states with the server's or with a replay's, finds the cause of any difference, and reports it to
 * the game.
 */
final class Corrections {

    private final Map<Misprediction.Cause, long[]> counts = new EnumMap<>(Misprediction.Cause.class);

    /** For each spawn that the present snapshot confirms, its provisional id and the server's. */
    final Map<Long, Long> confirmedIds = new HashMap<>();

    /** Whether the client has just started or stopped predicting an actor, whose last ticks it therefore lacks. */
    boolean lackedAnActor;

    private final Layout layout;
    private final ClientScene scene;
    private final Clock clock;
    private final Uplink uplink;
    private final ActorState predicted;
    private final ActorState replayed;
    private final ActorState toldToEnemies;

    /** Each member's state before a replay for late input. */
    private final Pool<ActorState> before;

    private final List<Member> noted = new ArrayList<>();

    /** The recent ticks in which a step looked at actors that this client may not have right. */
    private final long[] lookedTicks;

    private CauseHints hints = new CauseHints();
    private long previousTick;
    private long refusedTargetTick = -1;
    private long firstDueKey;
    private boolean isCounted;

    Corrections(Layout layout, ClientScene scene, Uplink uplink) {
        this.layout = layout;
        this.scene = scene;
        this.uplink = uplink;
        clock = scene.clock;
        predicted = new ActorState(layout);
        replayed = new ActorState(layout);
        toldToEnemies = new ActorState(layout);
        before = new Pool<>(() -> new ActorState(layout));
        lookedTicks = new long[layout.historyTicks + 1];
        for (Misprediction.Cause cause : Misprediction.Cause.values()) {
            counts.put(cause, new long[1]);
        }
    }

    long count(Misprediction.Cause cause) {
        return requireNonNull(counts.get(cause))[0];
    }

    /**
     * Notes that a step read other actors. Without shared actors this matters only for a spawn, since any other step
     * sees the same on both machines.
     */
    void looked(ActorState state, long tick) {
        if (layout.shares || state.isSpawn()) {
            noteLook(tick);
        }
    }

    /**
     * Notes that a step refused a target that the client lacks. The server accepts that target if it has sent the actor
     * by this tick.
     */
    void refusedTarget(long tick) {
        refusedTargetTick = Math.max(refusedTargetTick, tick);
        noteLook(tick);
    }

    private void noteLook(long tick) {
        lookedTicks[(int) (tick % lookedTicks.length)] = tick;
    }

    boolean hasRefusedTargetAhead() {
        return refusedTargetTick > clock.snapshotTick;
    }

    /** Whether any step after the newest snapshot has read other actors. */
    boolean hasLookedAhead() {
        return hasLooked(clock.snapshotTick, clock.tick);
    }

    /** Call it before a snapshot changes anything. */
    void beginSnapshot(CauseHints told, long tick) {
        hints = told;
        previousTick = clock.snapshotTick;
        // A new connection may lead to another world, whose ticks are lower.
        refusedTargetTick = previousTick < 0 ? -1 : refusedTargetTick;
        firstDueKey = uplink.firstKeyDueBy(tick);
        isCounted = false;
        lackedAnActor = false;
        confirmedIds.clear();
    }

    /** Whether the prediction for the newest snapshot's tick equals the server's state. */
    boolean matches(Member member, ActorState prediction) {
        ActorState server = member.confirmed.shown;
        Audience audience = server.heldBy;
        if (member.hasNewAudience() && audience.seesTeamSecrets()) {
            // The rival was predicted as an enemy, so a difference in team-only values is no misprediction.
            audience = member.state.heldBy;
            Projection.forPrediction(server, audience, toldToEnemies);
            server = toldToEnemies;
        }
        Projection.forPrediction(prediction, audience, predicted);
        if (!confirmedIds.isEmpty()) {
            Handles.rename(predicted, id -> confirmedIds.getOrDefault(id, id));
        }
        boolean matches = predicted.sameAs(server);
        if (!matches && !server.isSpawn()) {
            report(member, clock.snapshotTick, predicted, server, cause());
        }
        return matches;
    }

    /**
     * The likeliest cause of a mismatch. The prediction has already been replayed with all known input, so only missing
     * input counts as late.
     */
    private Misprediction.Cause cause() {
        boolean ownInputWasLate = hints.ranOtherInput || (hints.inputWasLate && uplink.activeTick > previousTick);
        // The previous snapshot has already shown all that happened before its tick.
        if (ownInputWasLate && clock.snapshotTick - hints.interventionAge < previousTick) {
            return Misprediction.Cause.LATE_INPUT;
        }
        if (hints.serverActed) {
            return Misprediction.Cause.SERVER_ACTION;
        }
        if (hints.unpredictedActorStruck) {
            return Misprediction.Cause.UNPREDICTED_ACTOR;
        }
        if (ownInputWasLate || lacksRivalInput()) {
            return Misprediction.Cause.LATE_INPUT;
        }
        if (lackedAnActor || ((hints.worldIsLarger || !layout.shares) && hasLooked(previousTick, clock.snapshotTick))) {
            return Misprediction.Cause.UNPREDICTED_ACTOR;
        }
        // The server sends no hint for an effect that is hidden from this client, since the hint would reveal it.
        // Assume that there was one.
        return layout.hasTeamOnlyParts && scene.members.hasRivals()
                ? Misprediction.Cause.SERVER_ACTION
                : Misprediction.Cause.UNEXPLAINED;
    }

    private boolean isViewTooOld() {
        return uplink.seesOthers() && viewAge() > clock.rewindTicks;
    }

    private long viewAge() {
        return clock.snapshotTick - View.from(uplink.viewAt(clock.snapshotTick));
    }

    private boolean lacksRivalInput() {
        for (int i = 0; i < scene.members.size(); i++) {
            RivalInput input = scene.members.get(i).rivalInput;
            if (input != null && input.gapTick > previousTick) {
                return true;
            }
        }
        return false;
    }

    private boolean hasLooked(long afterTick, long untilTick) {
        for (long tick = Math.max(afterTick + 1, untilTick - layout.historyTicks); tick <= untilTick; tick++) {
            if (lookedTicks[(int) (tick % lookedTicks.length)] == tick) {
                return true;
            }
        }
        return false;
    }

    /** Notes the present states, before a replay with a rival's late input. */
    void beforeLateInput() {
        before.truncate(0);
        noted.clear();
        for (int i = 0; i < scene.members.size(); i++) {
            Member member = scene.members.get(i);
            if (member.alive && !member.state.isSpawn()) {
                noted.add(member);
                Projection.forPrediction(member.state, member.state.heldBy, before.add());
            }
        }
    }

    /** Returns whether the replay has changed any state that {@link #beforeLateInput} noted. */
    boolean afterLateInput() {
        isCounted = false;
        firstDueKey = 0;
        for (int i = 0; i < noted.size(); i++) {
            Member member = noted.get(i);
            Projection.forPrediction(member.state, member.state.heldBy, replayed);
            if (!replayed.sameAs(before.get(i))) {
                report(member, clock.tick, before.get(i), replayed, Misprediction.Cause.LATE_INPUT);
            }
        }
        noted.clear();
        return isCounted;
    }

    private void report(Member member, long tick, ActorState wrong, ActorState right, Misprediction.Cause cause) {
        requireNonNull(counts.get(cause))[0] += isCounted ? 0 : 1;
        isCounted = true;
        if (!scene.announcer.followsPrediction()) {
            return;
        }
        List<Misprediction.Difference> differences = new ArrayList<>(StateText.differences(wrong, right));
        if (member.isOwn() && isViewTooOld()) {
            differences.add(new Misprediction.Difference(
                    "the age of the view", viewAge() + " ticks", clock.rewindTicks + ", the rewind limit"));
        }
        Misprediction report = new Misprediction(
                member.actor.id(), tick, new PredictionKey(member.isOwn() ? firstDueKey : 0), differences, cause);
        scene.announcer.tellPrediction(member.actor.id(), listener -> listener.onMisprediction(report));
    }
}

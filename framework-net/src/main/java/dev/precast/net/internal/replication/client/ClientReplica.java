package dev.precast.net.internal.replication.client;

import static java.util.Objects.requireNonNull;

import dev.precast.ability.Controller;
import dev.precast.ability.Reasons;
import dev.precast.actor.ActorView;
import dev.precast.actor.Scene;
import dev.precast.id.ActorId;
import dev.precast.id.Listener;
import dev.precast.internal.announce.Announcer;
import dev.precast.internal.announce.GameObjects;
import dev.precast.internal.engine.Engine;
import dev.precast.internal.engine.context.Host;
import dev.precast.internal.engine.context.Role;
import dev.precast.internal.engine.context.Surroundings;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.Tunings;
import dev.precast.internal.state.ActorState;
import dev.precast.net.internal.replication.wire.BitReader;
import dev.precast.net.internal.replication.wire.Spent;
import dev.precast.net.internal.replication.wire.Tally;
import dev.precast.prediction.Misprediction;
import dev.precast.rules.Rules;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * A client's copy of the world. It delegates snapshots to {@link SnapshotIntake}, ticks to {@link Prediction} and
 * frames to {@link ClientScene}.
 */
public final class ClientReplica implements Scene {
    private final Clock clock = new Clock();
    private final BitReader reader = new BitReader();

    private final Layout layout;
    private final ClientScene scene;
    private final Announcer announcer;
    private final Engine engine;
    private final Uplink uplink;
    private final InputWriter input;
    private final Members members;

    private final Prediction prediction;
    private final Rivals rivals;

    private final Control control;

    private SnapshotIntake intake;
    private boolean toldOfStall;

    public ClientReplica(Rules rules) {
        this(rules, List.of(), List.of());
    }

    public ClientReplica(Rules rules, List<Object> data, List<Object> presenters) {
        layout = new Layout(rules);
        scene = new ClientScene(layout, new GameObjects(layout.rules, data, presenters), clock);
        announcer = scene.announcer;

        engine = new Engine(layout, new ClientHost(), Role.FIRST_PREDICTION);
        uplink = new Uplink(engine, scene, this::surroundings);
        input = new InputWriter(layout, clock, uplink);
        members = scene.members;
        prediction = new Prediction(engine, scene, uplink);
        control = new Control(layout, scene, uplink, prediction);
        rivals = new Rivals(layout, scene, prediction);
        scene.rivals = rivals;
        intake = new SnapshotIntake(layout, scene, uplink, prediction, control, reader);
    }

    /**
     * Reads a snapshot and, if the prediction was wrong, restores the server's state and replays.
     *
     * @return false if the snapshot was ignored, because it is no newer than one already read
     * @throws dev.precast.net.internal.replication.wire.ProtocolException if the bytes are malformed; close the replica
     *     then
     */
    public boolean readSnapshot(ByteBuffer bytes) {
        requireBetweenFrames();
        return intake.readSnapshot(bytes);
    }

    /**
     * Reads the input of shared actors that the server relays between two snapshots.
     *
     * @throws dev.precast.net.internal.replication.wire.ProtocolException if the bytes are malformed; close the replica
     *     then
     */
    public void readRelay(ByteBuffer bytes) {
        requireBetweenFrames();
        intake.readRelay(bytes);
    }

    /** Sets the tally that counts the bits of later packets. Null stops the counting. */
    public void setTally(@Nullable Tally tally) {
        reader.tally = tally;
    }

    /** Counts bytes that are outside any snapshot, if it has a tally. */
    public void chargeBytes(Spent what, int bytes) {
        if (reader.tally != null) {
            reader.tally.chargeBytes(what, bytes);
        }
    }

    public Layout layout() {
        return layout;
    }

    private Surroundings surroundings(ActorState state) {
        Member member = members.hasRivals() ? members.lookUp(state.id()) : members.root;
        return member == null ? Surroundings.NONE : member.group();
    }

    /**
     * Takes the controllers' present input for the next tick, and predicts as far as input delay allows.
     *
     * @return false, having done nothing, before the first snapshot or while {@link #isStalled()}
     */
    public boolean step() {
        requireBetweenFrames();
        if (clock.snapshotTick < 0 || uplink.isCutOff()) {
            return false;
        }
        intake.replayLateInput();
        uplink.beginTick();
        prediction.predictUpTo(clock.inputTick - (long) Math.ceil(clock.delay));
        return true;
    }

    /** Delays the player's input by this many ticks. A change takes effect gradually. */
    public void setInputDelay(int ticks) {
        clock.wantedDelay = ticks;
        clock.delay = clock.snapshotTick < 0 ? ticks : clock.delay;
    }

    public int inputDelay() {
        return clock.wantedDelay;
    }

    /**
     * Ends a frame: sets the clocks that views read, and runs listeners and cosmetic hooks.
     *
     * @param tickFraction how far the input's clock is towards its next tick, from 0 to 1
     * @param viewTick the server time at which to show other actors, a little behind {@link #snapshotTick()}
     * @param frameSeconds the time since the last frame, for fading corrections
     */
    public void present(double tickFraction, double viewTick, double frameSeconds) {
        requireBetweenFrames();
        intake.replayLateInput();
        uplink.endFrame();
        double time = clock.inputTick + Math.max(0, Math.min(1, tickFraction)) - clock.delay;
        prediction.predictUpTo(Math.min(clock.inputTick, (long) Math.floor(time)));
        clock.fraction = (float) Math.max(0, Math.min(1, time - clock.tick));
        clock.viewTick =
                Math.max(Math.max(clock.viewTick, viewTick), (double) (clock.snapshotTick - layout.historyTicks));
        clock.view = intake.views.pick(clock.viewTick, clock.view);
        prediction.sight.view = clock.view;
        scene.present(frameSeconds);
        if (toldOfStall != isStalled()) {
            boolean stalled = !toldOfStall;
            toldOfStall = stalled;
            announcer.tellPrediction(ActorId.NONE, listener -> listener.onStallChanged(stalled));
        }
        announcer.present(clock.tick);
    }

    /** The rules in force at the last tick predicted. */
    public Rules rules() {
        return layout.tunings.inForce();
    }

    /**
     * Takes one entry of the server's {@code World.retunes()}. Give them in order, and that of tick -1 before the first snapshot.
     *
     * @throws IllegalArgumentException if they are out of order, or more than numbers differ
     */
    public void retune(Rules tuned, long firstTick) {
        requireBetweenFrames();
        if (firstTick == Tunings.FIRST && clock.snapshotTick < 0) {
            layout.tunings.startWith(tuned);
            return;
        }
        layout.tunings.forgetBefore(clock.snapshotTick - layout.historyTicks - 1);
        layout.tunings.add(tuned, firstTick);
        if (firstTick <= clock.tick) {
            prediction.replay();
        }
    }

    /**
     * Rejects unanswered commands, cancels unconfirmed one-shots and removes every actor. Listeners are called before
     * it returns.
     */
    public void close() {
        if (!uplink.closed) {
            requireBetweenFrames();
            uplink.closed = true;
            uplink.main.orphan();
            uplink.assigned.forEach(ClientController::orphan);
            uplink.queue.rejectAll(Reasons.NO_CONNECTION);
            control.loseAll();
            scene.leaveAll();
            prediction.ledger.abandon();
            announcer.present(clock.tick);
        }
    }

    /**
     * Closes the replica, and readies it for the first snapshot of another session, as after a reconnect. Its
     * controller, listeners and settings stay, and its ticks and counts start again. A one-shot that it had predicted
     * does not play again.
     */
    public void reopen() {
        close();
        clock.reset();
        layout.tunings.startWith(layout.rules);
        uplink.reopen();
        intake = new SnapshotIntake(layout, scene, uplink, prediction, control, reader);
        prediction.sight.view = clock.view;
    }

    private void requireBetweenFrames() {
        if (announcer.isPresenting() || engine.isInPredictedCode()) {
            throw new IllegalStateException(
                    "A client cannot be updated or closed from inside its own hooks or listeners.");
        }
    }

    /**
     * Turns prediction off or on. When off, the actor shows the newest snapshot, and every press waits for the server.
     */
    public void setPredicting(boolean on) {
        if (on != clock.isAhead) {
            if (!on) {
                rivals.retireAll();
            }
            clock.isAhead = on;
            prediction.replay();
        }
    }

    /**
     * Replays on every snapshot, even when the prediction matched. This tests determinism, since such a replay must
     * change nothing.
     */
    public void setAlwaysRollingBack(boolean always) {
        prediction.isAlwaysRollingBack = always;
    }

    /** The input of the controlled actor. It stays the same object when the server changes that actor. */
    public Controller controller() {
        return uplink.main;
    }

    /** The input of the controlled actor or of an assigned one; null for any other. It lasts as long as the assignment. */
    public @Nullable Controller controllerOf(ActorId actor) {
        Member member = members.lookUp(actor.value());
        return member == null ? null : member.controller;
    }

    /** The actors that this client predicts besides the controlled one: a live, unmodifiable list. */
    public List<? extends ActorView> ownedActors() {
        return scene.ownedView;
    }

    /** The controlled actor as predicted; null before the first snapshot, and for a spectator. */
    public @Nullable ActorView actor() {
        return uplink.main.actor;
    }

    /** The controlled actor as the newest snapshot had it, for a debug ghost; null when {@link #actor()} is. */
    public @Nullable ActorView confirmedActor() {
        return members.root == null ? null : members.root.confirmed;
    }

    /** Adds an object that implements any of the listener interfaces. */
    public void addListener(Listener listener) {
        announcer.addListener(listener);
    }

    /** Removes a listener. */
    public void removeListener(Listener listener) {
        announcer.removeListener(listener);
    }

    /** The tick of the newest snapshot, which the caller should acknowledge; -1 before the first. */
    public long snapshotTick() {
        return clock.snapshotTick;
    }

    /** The last tick predicted. It never goes back, and jumps forward if a snapshot overtakes it. */
    public long tick() {
        return clock.tick;
    }

    /** The last tick whose input has been taken. Without input delay it is {@link #tick()}. */
    public long inputTick() {
        return clock.inputTick;
    }

    public boolean predicts(ActorId actor) {
        return clock.isAhead && members.lookUp(actor.value()) != null;
    }

    /**
     * How many ticks the prediction of a rival has run past its newest known input. Empty for any other actor, and
     * before any of the rival's input has arrived.
     */
    public OptionalLong inputAge(ActorId actor) {
        Member member = members.lookUp(actor.value());
        RivalInput input = member == null ? null : member.rivalInput;
        return input == null || input.newestTick() < 0
                ? OptionalLong.empty()
                : OptionalLong.of(clock.tick - input.newestTick());
    }

    /** The number of mispredictions with this cause, over all of the replica's sessions. */
    public long corrections(Misprediction.Cause cause) {
        return prediction.corrections.count(cause);
    }

    /** Whether the prediction has run as far past the newest snapshot as the history allows: two seconds. */
    public boolean isStalled() {
        return uplink.isStalled();
    }

    /** Whether there is input, a held ability, an unanswered command or a step that sees others, so that a packet should go up every tick. */
    public boolean hasInput() {
        return uplink.hasInput();
    }

    /** Whether the newest snapshot should be acknowledged at once, since the server repeats part of it until then. */
    public boolean owesAck() {
        return uplink.owesAck;
    }

    /**
     * Encodes every unanswered command that fits, oldest first, and the newest input frames.
     *
     * @param frames how many ticks of input to repeat: those that could still reach the server in time
     * @return the bytes, valid until the next call
     */
    public ByteBuffer writeInput(int frames, int maxBytes) {
        return input.write(frames, maxBytes);
    }

    /** How many times it has restored the server's state and replayed. */
    public long rollbacks() {
        return intake.rollbacks;
    }

    @Override
    public @Nullable ActorView find(ActorId id) {
        return scene.find(id);
    }

    @Override
    public List<? extends ActorView> actors() {
        return scene.actors();
    }

    @Override
    public <T> T data(Class<T> type) {
        return scene.data(type);
    }

    private final class ClientHost implements Host {
        @Override
        public Scene scene() {
            return scene;
        }

        @Override
        public Surroundings surroundings(ActorState state) {
            prediction.corrections.looked(state, engine.now());
            return ClientReplica.this.surroundings(state);
        }

        @Override
        public @Nullable ActorState beginSourceChange(long id) {
            Member source = members.lookUp(id);
            return source == null ? null : source.livingState();
        }

        @Override
        public void endSourceChange(ActorState source) {
            Member member = requireNonNull(members.lookUp(source.id()));
            member.group().members.moved(member);
        }

        @Override
        public void targetRefused(ActorState state) {
            prediction.corrections.refusedTarget(engine.now());
        }

        @Override
        public void fault(Object where, ActorState state, Throwable cause) {
            if (engine.role() == Role.FIRST_PREDICTION) {
                announcer.fault(where, state.actorId(), engine.now(), cause);
            }
        }
    }
}

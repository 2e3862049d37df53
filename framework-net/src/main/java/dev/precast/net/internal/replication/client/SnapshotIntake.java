package dev.precast.net.internal.replication.client;

import dev.precast.internal.layout.Layout;
import dev.precast.internal.state.ActorState;
import dev.precast.net.internal.replication.wire.BitReader;
import java.nio.ByteBuffer;

/** Decodes and validates the snapshots and relays of one connection, and then applies them. */
final class SnapshotIntake {
    final ViewPicker views;
    long rollbacks;

    private final Layout layout;
    private final ClientScene scene;
    private final Clock clock;
    private final Members members;
    private final Uplink uplink;
    private final Prediction prediction;
    private final Control control;
    private final Rivals rivals;
    private final BitReader in;
    private final OwnerReader owner;
    private final SharedReader shared;
    private final EntryReader others;
    private final OwnedReader owned;
    private boolean hasLateInput;

    SnapshotIntake(
            Layout layout, ClientScene scene, Uplink uplink, Prediction prediction, Control control, BitReader in) {
        this.in = in;
        this.layout = layout;
        this.scene = scene;
        this.uplink = uplink;
        this.prediction = prediction;
        this.control = control;
        clock = scene.clock;
        members = scene.members;
        rivals = scene.rivals();
        owner = new OwnerReader(layout);
        shared = new SharedReader(layout);
        others = new EntryReader(layout, scene);
        owned = new OwnedReader(layout);
        views = new ViewPicker(layout);
        prediction.sight.history = views.history;
    }

    /** Returns false if the snapshot is no newer than the last. */
    boolean readSnapshot(ByteBuffer bytes) {

        if (uplink.closed || !owner.read(in.over(bytes))) {
            return false;
        }
        long controlled = owner.state == null ? 0 : owner.state.id();
        shared.readSnapshot(in, controlled, owner.tick, owner.baseTick);
        others.read(in, owner.tick, owner.baseTick);
        owned.read(in, controlled, owner.tick, owner.baseTick);
        in.requireEnd();
        requireConsistent();
        owner.accept();
        owned.accept(owner.tick);
        shared.accept(owner.tick, owner.baseTick);
        apply();
        return true;
    }

    /** The last of the checks, so that a snapshot which is refused has changed nothing. */
    private void requireConsistent() {
        ActorState server = owner.state;
        Member root = members.root;
        BitReader.require(
                owner.lastControlChange() >= 0
                        || (root == null ? server == null : server != null && server.id() == root.idValue()),
                "a state is for another actor");
        BitReader.require(server == null || server.owner() == 0, "a controlled actor has an owner");
        BitReader.require(uplink.awaitsEachAnswer(owner.notices), "an outcome names a key that is not open");
    }

    private void apply() {
        if (clock.snapshotTick < 0) {
            scene.playedAhead.reconnect(owner.tick);
            uplink.queue.nextKey = owner.firstKey;
        }
        boolean inStep = owner.tick <= clock.inputTick;
        if (inStep) {
            prediction.predictUpTo(owner.tick);
            // Replayed before the states are compared, so that late input is never blamed for anything else.
            hasLateInput |= rivals.takeInput(shared, owner.tick);
            replayLateInput();
        } else {
            rivals.takeInput(shared, owner.tick);
            clock.tick = owner.tick;
            clock.inputTick = owner.tick;
            // The ticks before the next one were skipped, so there are no frames for them.
            uplink.firstFrameTick = owner.tick + 1;
        }
        prediction.corrections.beginSnapshot(owner.hints, owner.tick);
        clock.snapshotTick = owner.tick;
        clock.rewindTicks = owner.rewindTicks;
        clock.completeTick = others.hasSkippedActors ? clock.completeTick : owner.tick;
        uplink.owesAck = others.hasUnusualEntry;
        views.read(owner.tick, others.entries, clock.viewTick);
        views.history.dropIndexesBefore(inStep ? uplink.viewAt(owner.tick) : clock.view);

        Member rootBefore = members.root;
        boolean commandsAgree = control.takeNotices(owner, owned) && !uplink.ranAheadOfServer();

        control.confirm(owner.state, owned, owner.tick);
        boolean hasNewcomer = scene.apply(others.entries, owner.tick, owner.baseTick);
        prediction.ledger.needsReplay |= hasNewcomer && prediction.corrections.hasRefusedTargetAhead();
        commandsAgree &= rivals.confirm(shared);
        rivals.noteObserved(others.entries);
        boolean rolledBack = prediction.reconcile(inStep, !commandsAgree || prediction.isAlwaysRollingBack);
        rollbacks += rolledBack && members.root == rootBefore ? 1 : 0;
        control.takeOverDrawing();
        layout.tunings.enter(clock.tick);
    }

    void readRelay(ByteBuffer bytes) {

        BitReader.require(layout.shares, "input is relayed in rules that share no actor");
        if (!uplink.closed && clock.snapshotTick >= 0) {
            long tick = shared.readRelay(in.over(bytes), clock.snapshotTick);
            if (tick > clock.snapshotTick) {
                hasLateInput |= rivals.takeInput(shared, tick);
            }
        }
    }

    /** Call it before anything is predicted or shown. However many relays a long frame has brought, it replays once. */
    void replayLateInput() {
        if (hasLateInput) {
            hasLateInput = false;
            rollbacks += prediction.replayWithLateInput() ? 1 : 0;
        }
    }
}

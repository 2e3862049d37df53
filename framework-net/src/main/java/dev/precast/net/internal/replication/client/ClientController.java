package dev.precast.net.internal.replication.client;

import dev.precast.internal.control.CommandQueue;
import dev.precast.internal.control.InputController;
import dev.precast.internal.control.Rehearsal;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.state.AbilityRows;
import dev.precast.internal.state.ActorState;
import dev.precast.net.internal.replication.wire.BitWriter;
import dev.precast.net.internal.replication.wire.InputCodec;
import java.util.Arrays;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The controller of one of a remote player's actors. It keeps recent input, for replays and for the server. */
final class ClientController extends InputController {
    @Nullable
    OwnActor actor;

    private final Layout layout;
    private final Clock clock;
    private final Uplink uplink;
    private final long[] neutral;
    private final long[][] frames;
    private long inputChangedTick = Long.MIN_VALUE / 2;

    ClientController(Layout layout, ClientScene scene, Rehearsal rehearsal, Uplink uplink, CommandQueue queue) {
        super(layout, scene.announcer, rehearsal, queue);
        this.layout = layout;
        this.uplink = uplink;
        clock = scene.clock;
        neutral = layout.neutralInput();
        frames = Stream.generate(layout::neutralInput)
                .limit(layout.historyTicks + 1L)
                .toArray(long[][]::new);
    }

    void reopen() {
        inputChangedTick = Long.MIN_VALUE / 2;
    }

    /** Call it when the player loses the actor. */
    void letGo() {
        // Otherwise a later controller of the same actor would end this frame, with a view from after it.
        endFrame();
        if (actor != null) {
            queue.orphan(actor.id());
        }
        actor = null;
        orphan();
    }

    /** Adopts the frames that an earlier controller of the same actor recorded, from the newest snapshot on. */
    void takeOverFrames(ClientController earlier, long lastTick) {
        for (long tick = clock.snapshotTick; tick <= lastTick; tick++) {
            System.arraycopy(earlier.frameAt(tick), 0, frameAt(tick), 0, neutral.length);
        }
        inputChangedTick = clock.inputTick;
    }

    void recordFrame() {
        if (!Arrays.equals(inputs, frameAt(clock.inputTick - 1))) {
            inputChangedTick = clock.inputTick;
        }
        System.arraycopy(inputs, 0, frameAt(clock.inputTick), 0, inputs.length);
    }

    long[] frameAt(long tick) {
        return frames[(int) Math.floorMod(tick, (long) frames.length)];
    }

    /** Writes a frame as its changes from the next one, or from neutral if it is the newest. */
    void writeFrame(BitWriter out, long tick) {
        InputCodec.writeFrame(out, layout.inputs, tick == clock.inputTick ? neutral : frameAt(tick + 1), frameAt(tick));
    }

    /** Whether any of the newest {@code count} frames is not neutral. */
    boolean hasFrames(int count) {
        return clock.inputTick - inputChangedTick < count || !Arrays.equals(frameAt(clock.inputTick), neutral);
    }

    boolean hasInput() {
        return actor != null
                && (!Arrays.equals(inputs, neutral)
                        || clock.inputTick - inputChangedTick <= layout.latenessTicks
                        || holdsAbility(actor.shown.abilities));
    }

    private static boolean holdsAbility(AbilityRows rows) {
        for (int row = 0; row < rows.count(); row++) {
            if (rows.awaitsRelease(row)) {
                return true;
            }
        }
        return false;
    }

    @Override
    protected @Nullable ActorState state() {
        return actor == null ? null : actor.shown;
    }

    @Override
    protected long nextTick() {
        return clock.inputTick + 1;
    }

    @Override
    protected long tickAfterState() {
        return (clock.isAhead ? clock.tick : clock.snapshotTick) + 1;
    }

    @Override
    protected long @Nullable [] heldBackFrame(long tick) {
        return clock.isAhead && tick <= clock.inputTick ? frameAt(tick) : null;
    }

    @Override
    protected long view() {
        return clock.view;
    }

    @Override
    protected boolean isCutOff() {
        return uplink.isCutOff();
    }

    @Override
    protected boolean isInPredictedCode() {
        return uplink.isInPredictedCode();
    }
}

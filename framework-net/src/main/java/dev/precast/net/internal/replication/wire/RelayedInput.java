package dev.precast.net.internal.replication.wire;

import dev.precast.id.ActorId;
import dev.precast.internal.engine.context.Command;
import dev.precast.internal.engine.events.Causes;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.Limits;
import dev.precast.internal.sight.View;
import dev.precast.internal.state.Pool;
import java.util.Arrays;
import java.util.stream.Stream;

/** The recent and early input and commands of one shared actor, as the server relays them and as a client holds them. */
public final class RelayedInput {
    private static final String MALFORMED = "relayed input is malformed";

    /** In the order of their keys. */
    public final Pool<Command> commands;

    /** The frames that are held run from the first tick to the newest; both are -1 until there is one. */
    public long firstTick = -1;

    public long newestTick = -1;

    /**
     * Set by {@link #read}: the commands are those that were still open in this tick. It equals {@link #firstTick}
     * unless frames were left out.
     */
    public long fromTick = -1;

    private final Layout layout;
    private final long[] neutral;
    private final long[][] frames;
    private ActorId lastId = ActorId.NONE;

    /** @param pastTicks how many ticks of frames to keep from before the server's current tick */
    public RelayedInput(Layout layout, int pastTicks) {
        this.layout = layout;
        neutral = layout.neutralInput();
        frames = Stream.generate(layout::neutralInput)
                .limit(pastTicks + layout.earlyInputTicks + 2L)
                .toArray(long[][]::new);
        commands = new Pool<>(() -> new Command(layout));
    }

    /** Past the newest frame, that frame repeats. */
    public long[] frameAt(long tick) {
        return newestTick < 0 ? neutral : slotOf(Math.max(firstTick, Math.min(newestTick, tick)));
    }

    private long[] slotOf(long tick) {
        return frames[(int) (tick % frames.length)];
    }

    /** Stores a tick's frame, and returns whether {@link #frameAt} gave a different one before. */
    public boolean setFrame(long tick, long[] frame) {
        boolean differs = !Arrays.equals(frameAt(tick), frame);
        long[] repeated = frameAt(newestTick);
        firstTick = Math.max(newestTick < 0 ? tick : firstTick, tick - frames.length + 1);
        for (long gap = Math.max(firstTick, newestTick + 1); gap < tick; gap++) {
            System.arraycopy(repeated, 0, slotOf(gap), 0, frame.length);
        }
        newestTick = Math.max(newestTick, tick);
        if (tick >= firstTick) {
            System.arraycopy(frame, 0, slotOf(tick), 0, frame.length);
        }
        return differs;
    }

    /** Drops the frames after this tick, so that its frame repeats. Returns whether that changes any tick's input. */
    public boolean endAt(long tick) {
        boolean differs = false;
        for (long later = tick + 1; later <= newestTick; later++) {
            differs |= !Arrays.equals(frameAt(later), frameAt(tick));
        }
        newestTick = Math.max(firstTick, Math.min(newestTick, tick));
        return differs;
    }

    /**
     * Writes the frames from one tick to another, and the commands that were still open in the first.
     *
     * @param from no later than now, and no earlier than the lateness limit
     * @param firstFrame from {@code from} to {@code to}; the frames before it are left out
     * @param withOpen whether commands go too that the server has yet to resolve
     */
    public void write(BitWriter out, long from, long firstFrame, long to, boolean withOpen, long now) {
        writeFrames(out, from, firstFrame, to, now);
        writeCommands(out, from, firstFrame, to, withOpen, now);
    }

    /** Like {@link #write}, with this tick's frame and nothing else. */
    public void writeBare(BitWriter out, long now) {
        writeFrames(out, now, now, now, now);
        out.bit(false);
    }

    private void writeFrames(BitWriter out, long from, long firstFrame, long to, long now) {
        out.count((int) (now - from));
        out.index((int) (to - now), layout.earlyInputTicks + 1);
        out.count((int) (firstFrame - from));
        InputCodec.writeFrame(out, layout.inputs, neutral, frameAt(firstFrame));
        long last = firstFrame;
        for (long tick = firstFrame + 1; tick <= to; tick++) {
            if (!Arrays.equals(frameAt(tick), frameAt(last))) {
                out.bit(true);
                if (last + 1 < to) {
                    out.count((int) (tick - last - 1));
                }
                InputCodec.writeChanges(out, layout.inputs, frameAt(last), frameAt(tick));
                last = tick;
            }
        }
        if (last < to) {
            out.bit(false);
        }
    }

    private void writeCommands(BitWriter out, long from, long firstFrame, long to, boolean withOpen, long now) {
        long lastKey = 0;
        for (int i = 0; i < commands.size(); i++) {
            Command command = commands.get(i);
            if (command.answeredTick >= from && (withOpen || command.answeredTick <= now)) {
                out.bit(true);
                out.signed(command.key - lastKey);
                lastKey = command.key;
                writeCommand(out, command, frameAt(Math.max(firstFrame, Math.min(to, command.stamp))), now);
            }
        }
        out.bit(false);
    }

    private void writeCommand(BitWriter out, Command command, long[] frame, long now) {
        out.signed(command.stamp - now);
        out.optional(Math.max(0, command.arrivalTick - command.stamp));
        out.optional(command.answeredTick <= now ? now + 1 - command.answeredTick : 0);
        // A command runs with its own frame's input, unless it came from a controller on the server. It then uses the
        // tick's input.
        out.bit(command.view == View.OF_TICK);
        out.count(command.relayedEpoch);
        InputCodec.writeRequest(out, command, frame, layout);
    }

    /** Replaces the contents with what {@link #write} wrote. */
    public void read(BitReader in, long actor, long now) {
        fromTick = now - in.count(layout.latenessTicks, MALFORMED);
        long to = now + in.index(layout.earlyInputTicks + 1);
        BitReader.require(fromTick >= 0, MALFORMED);
        long from = fromTick + in.count((int) (to - fromTick), MALFORMED);
        firstTick = from;
        newestTick = from;
        System.arraycopy(neutral, 0, slotOf(from), 0, neutral.length);
        InputCodec.readFrame(in, layout.inputs, slotOf(from));
        while (newestTick < to && in.bit()) {
            int unchanged = newestTick + 1 < to ? in.count((int) (to - newestTick - 1), MALFORMED) : 0;
            setFrame(newestTick + 1 + unchanged, frameAt(newestTick));
            InputCodec.readChanges(in, layout.inputs, slotOf(newestTick));
        }
        setFrame(to, frameAt(newestTick));
        commands.truncate(0);
        for (long key = 0; in.bit(); ) {
            BitReader.require(commands.size() < Limits.RELAYED_COMMANDS, MALFORMED);
            key += in.signed();
            readCommand(in, commands.add(), key, now);
            lastId = lastId.value() == actor ? lastId : new ActorId(actor);
            commands.last().actor = lastId;
        }
    }

    private void readCommand(BitReader in, Command command, long key, long now) {
        long stamp = now + in.signed();
        long late = in.optional();
        long answered = in.optional();
        boolean runsWithTick = in.bit();
        int epoch = in.count(Causes.EPOCHS, MALFORMED);
        BitReader.require(
                key > 0 && stamp <= now + layout.earlyInputTicks && answered >= 0 && answered <= now + 1, MALFORMED);
        InputCodec.readRequest(in, command, key, frameAt(stamp), layout);
        command.stamp = stamp;
        command.relayedEpoch = epoch;
        command.arrivalTick = stamp + late;
        command.answeredTick = answered == 0 ? Command.UNRESOLVED : now + 1 - answered;
        command.view = runsWithTick ? View.OF_TICK : View.NONE;
    }
}

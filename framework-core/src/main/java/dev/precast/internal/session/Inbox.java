package dev.precast.internal.session;

import dev.precast.internal.engine.Command;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.Limits;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.Pool;
import dev.precast.internal.wire.BitReader;
import dev.precast.internal.wire.InputCodec;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Reads a client's packets, trusting none of it, and holds its input and commands until their ticks. */
final class Inbox {
    final Pool<Command> commands;
    long nextKey;
    double viewLag;
    private final Layout layout;
    private final Counters counters;
    private final BitReader in = new BitReader();
    private final Command incoming;
    private final long[] neutral;
    private final long[] decoded;
    private final long[] current;
    private final long[] frames;
    private final long[] frameTicks;
    private long currentTick = -1;
    private long newestSent = -1;
    private long heardUntil;
    private long lastStamp = Long.MIN_VALUE;
    private int pressesAtStamp;
    private int commandsAtStamp;

    Inbox(Layout layout, Counters counters, long firstKey) {
        this.layout = layout;
        this.counters = counters;
        nextKey = firstKey;
        commands = new Pool<>(() -> new Command(layout));
        incoming = new Command(layout);
        neutral = layout.neutralInput();
        decoded = neutral.clone();
        current = neutral.clone();
        frameTicks = new long[layout.historyTicks + 1];
        frames = new long[frameTicks.length * neutral.length];
    }

    /**
     * Returns the client's tick.
     *
     * @param control how often the controlled actor has changed
     */
    long read(ByteBuffer bytes, long now, long control) {
        in.over(bytes);
        long sent = in.near(now);
        BitReader.require(sent <= now + layout.historyTicks, "input is stamped too far ahead");
        boolean forThisActor = in.bits(InputCodec.CONTROL_BITS) == control % (1 << InputCodec.CONTROL_BITS);
        double lag = InputCodec.readViewLag(in);
        readFrames(sent, now, forThisActor);
        if (in.bit()) {
            long key = in.near(nextKey);
            BitReader.require(key <= nextKey, "keys are not contiguous");
            int count = 0;
            do {
                BitReader.require(++count <= Limits.UNANSWERED_COMMANDS, "a packet has too many commands");
                InputCodec.readCommand(in, incoming, key, sent, layout);
                if (key++ == nextKey) {
                    accept(now, forThisActor);
                }
            } while (in.bit());
        }
        in.requireEnd();
        if (sent > newestSent) {
            newestSent = sent;
            viewLag = lag;
            heardUntil = Math.max(heardUntil, Math.max(sent, now));
        }
        return sent;
    }

    private void readFrames(long sent, long now, boolean forThisActor) {
        System.arraycopy(neutral, 0, decoded, 0, decoded.length);
        int count = in.count(Limits.INPUT_FRAMES_PER_PACKET, "a packet has too many input frames");
        for (long tick = sent; tick > sent - count; tick--) {
            InputCodec.readFrame(in, layout.inputs, decoded);
            if (forThisActor && tick > now) {
                frameTicks[slotOf(tick)] = tick;
                System.arraycopy(decoded, 0, frames, slotOf(tick) * decoded.length, decoded.length);
            } else if (forThisActor && tick > currentTick) {
                // Too late for its tick, but a better guess than the older frame that is being repeated.
                currentTick = tick;
                System.arraycopy(decoded, 0, current, 0, decoded.length);
            }
        }
    }

    private void accept(long now, boolean forThisActor) {
        BitReader.require(incoming.stamp >= lastStamp, "stamps go backwards");
        BitReader.require(commands.size() < Limits.UNANSWERED_COMMANDS, "too many commands are unanswered");
        if (incoming.stamp > lastStamp) {
            lastStamp = incoming.stamp;
            pressesAtStamp = 0;
            commandsAtStamp = 0;
        }
        pressesAtStamp += incoming.hasOutcome() ? 1 : 0;
        // A controller never refuses a release, and each ability can be held.
        BitReader.require(
                pressesAtStamp <= Limits.COMMANDS_PER_TICK
                        && ++commandsAtStamp <= 2 * Limits.COMMANDS_PER_TICK + layout.abilities.size(),
                "a tick has too many commands");
        counters.latePresses += incoming.hasOutcome() && incoming.stamp <= now ? 1 : 0;
        incoming.orphaned |= !forThisActor;
        commands.add().copyFrom(incoming);
        nextKey++;
    }

    /** Gives the state this tick's input. Returns false if the client has been silent for too long. */
    boolean applyInput(ActorState state, long now) {
        if (frameTicks[slotOf(now)] == now) {
            currentTick = now;
            System.arraycopy(frames, slotOf(now) * current.length, current, 0, current.length);
        }
        boolean heard = now - heardUntil <= layout.latenessTicks;
        if (!heard) {
            System.arraycopy(neutral, 0, current, 0, current.length);
        }
        state.setInputs(current, 0);
        return heard;
    }

    /** Drops what was meant for the actor before. */
    void orphan() {
        Arrays.fill(frameTicks, 0);
        System.arraycopy(neutral, 0, current, 0, current.length);
        for (int i = 0; i < commands.size(); i++) {
            commands.get(i).orphaned = true;
        }
    }

    private int slotOf(long tick) {
        return (int) (tick % frameTicks.length);
    }
}

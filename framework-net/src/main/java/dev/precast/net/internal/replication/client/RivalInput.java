package dev.precast.net.internal.replication.client;

import dev.precast.internal.engine.context.Command;
import dev.precast.internal.engine.events.OneShot;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.Limits;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.Pool;
import dev.precast.net.internal.replication.wire.RelayedInput;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The input and commands of one rival, as the server has relayed them. */
final class RivalInput {
    /** The last tick for which the client may lack some of the input that the server ran. */
    long gapTick = -1;

    private final RelayedInput held;

    /** The server's tick in the newest relay. */
    private long relayTick = -1;

    RivalInput(Layout layout) {
        held = new RelayedInput(layout, layout.historyTicks + layout.latenessTicks);
    }

    long[] frameAt(long tick) {
        return held.frameAt(tick);
    }

    Pool<Command> commands() {
        return held.commands;
    }

    /** The newest tick whose input has arrived, or -1. */
    long newestTick() {
        return held.newestTick;
    }

    /** Whether the command that a one-shot leads back to is still open. It may be waiting for a block to end. */
    boolean awaitsAnswer(ActorState actor, OneShot shot) {
        return Uplink.leadsBackTo(held.commands, actor, shot);
    }

    /** Takes a relay, unless a newer one has overtaken it. Returns whether input changed in (afterTick, untilTick]. */
    boolean take(SharedReader.Relay relay, long tick, long afterTick, long untilTick) {
        if (tick < relayTick) {
            return false;
        }
        if (!relay.hasInput) {
            gapTick = tick;
            return false;
        }
        RelayedInput told = relay.input;
        gapTick = relay.completeSince > Math.min(told.fromTick, relayTick + 1) ? relay.completeSince - 1 : gapTick;
        relayTick = tick;
        boolean differs = false;
        for (long at = Math.max(told.firstTick, afterTick + 1); at <= untilTick; at++) {
            differs |= !Arrays.equals(held.frameAt(at), told.frameAt(at));
        }
        for (long at = told.firstTick; at <= told.newestTick; at++) {
            held.setFrame(at, told.frameAt(at));
        }
        held.endAt(told.newestTick);
        return takeCommands(told, afterTick, untilTick) || differs;
    }

    private boolean takeCommands(RelayedInput told, long afterTick, long untilTick) {
        boolean differs = false;
        for (int i = held.commands.size() - 1; i >= 0; i--) {
            Command command = held.commands.get(i);
            if (command.answeredTick < told.fromTick || find(told.commands, command) != null) {
                continue;
            }
            if (firstRunTick(command) < told.fromTick) {
                // The server answered the command in a tick whose relay was lost, so assume the earliest tick. With a
                // later guess, the command could outlast a snapshot that has its effects, and would run twice.
                differs |= answer(command, firstRunTick(command), untilTick);
            } else {
                differs |= firstRunTick(command) <= untilTick;
                held.commands.remove(i);
            }
        }
        for (int i = 0; i < told.commands.size(); i++) {
            Command command = told.commands.get(i);
            Command known = find(held.commands, command);
            if (known != null) {
                differs |= answer(known, command.answeredTick, untilTick);
            } else if (command.answeredTick > afterTick && held.commands.size() < Limits.UNANSWERED_COMMANDS) {
                held.commands.add().copyFrom(command);
                differs |= firstRunTick(command) <= untilTick;
            }
        }
        return differs;
    }

    /**
     * Records the tick in which the server answered a command. Returns whether the prediction up to {@code untilTick}
     * resolved it differently.
     */
    private static boolean answer(Command command, long answeredTick, long untilTick) {
        boolean isNew = command.answeredTick != answeredTick;
        command.answeredTick = answeredTick;
        return isNew
                && Math.min(command.resolvedAt, answeredTick) <= untilTick
                && (command.resolvedAt != answeredTick || !command.reasons.isEmpty());
    }

    private static long firstRunTick(Command command) {
        return Math.max(command.stamp, command.arrivalTick);
    }

    private static @Nullable Command find(Pool<Command> commands, Command wanted) {
        for (int i = 0; i < commands.size(); i++) {
            if (commands.get(i).key == wanted.key && commands.get(i).stamp == wanted.stamp) {
                return commands.get(i);
            }
        }
        return null;
    }

    /** Drops the commands that the server had answered by this tick. Returns whether the prediction had resolved the same ones. */
    boolean confirm(long tick) {
        boolean agrees = true;
        for (int i = held.commands.size() - 1; i >= 0; i--) {
            Command command = held.commands.get(i);
            agrees &= (command.answeredTick <= tick) == (command.resolvedAt <= tick);
            if (command.answeredTick <= tick) {
                held.commands.remove(i);
            }
        }
        return agrees;
    }
}

package dev.precast.net.internal.replication.client;

import static java.util.Objects.requireNonNull;

import dev.precast.internal.engine.context.Command;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.Limits;
import dev.precast.internal.sight.View;
import dev.precast.net.internal.replication.wire.BitWriter;
import dev.precast.net.internal.replication.wire.InputCodec;
import dev.precast.net.internal.replication.wire.ViewCodec;
import java.nio.ByteBuffer;

/**
 * Encodes a client's input packet. The newest frame and the oldest command always go in. If room is short, further
 * commands come before further frames.
 */
final class InputWriter {
    private final Layout layout;
    private final Clock clock;
    private final Uplink uplink;
    private final long[] neutral;
    private final BitWriter out = new BitWriter();

    InputWriter(Layout layout, Clock clock, Uplink uplink) {
        this.layout = layout;
        this.clock = clock;
        this.uplink = uplink;
        neutral = layout.neutralInput();
    }

    ByteBuffer write(int wantedFrames, int maxBytes) {
        uplink.endFrame();
        uplink.owesAck = false;
        out.truncate(0);
        out.bits(clock.inputTick, 16);
        out.bits(uplink.controlChanges, InputCodec.CONTROL_BITS);

        boolean withAssigned = !uplink.assigned.isEmpty();
        if (withAssigned) {
            out.count(InputCodec.WITH_ASSIGNED);
        }
        int header = out.size();
        long available = Math.min(
                clock.inputTick - uplink.firstFrameTick + 1,
                Math.min(Limits.INPUT_FRAMES_PER_PACKET, layout.historyTicks + 1));
        for (int count = (int) Math.max(0, Math.min(Math.max(1, wantedFrames), available)); ; count /= 2) {
            out.truncate(header);
            out.count(count);
            boolean withViews = layout.sight.isUsed && out.bit(uplink.seesOthers());
            if (count > 0) {
                uplink.main.writeFrame(out, clock.inputTick);
                ViewCodec.write(out, uplink.viewAt(clock.inputTick), clock.inputTick);
            }
            boolean fits = !withAssigned || writeAssignedFrames(count, maxBytes * 4L);
            fits &= writeCommands(withAssigned, count > 0, maxBytes * 8L);
            writeOlderFrames(count, withViews);

            if ((fits && out.size() <= maxBytes * 8L) || count <= 1) {
                return out.toBytes();
            }
        }
    }

    /**
     * These come last, newest first, so that the server can stop reading at the first that it already has. Only steps that
     * see others need the view of every tick.
     */
    private void writeOlderFrames(int count, boolean withViews) {
        for (long tick = clock.inputTick - 1; tick > clock.inputTick - count; tick--) {
            uplink.main.writeFrame(out, tick);
            if (withViews) {
                ViewCodec.writeEarlier(out, uplink.viewAt(tick), tick, uplink.viewAt(tick + 1), 1);
            }
        }
    }

    /** Returns whether all of them fitted. An actor that is left out has neutral input. */
    private boolean writeAssignedFrames(int count, long maxBits) {
        long lastId = 0;
        boolean fits = true;
        for (int i = 0; i < uplink.assigned.size() && fits; i++) {
            ClientController controller = uplink.assigned.get(i);
            if (controller.hasFrames(count)) {
                int before = out.size();
                long id = requireNonNull(controller.actor).shown.id();
                out.bit(true);
                out.unsigned(id - lastId);
                for (long tick = clock.inputTick; tick > clock.inputTick - count; tick--) {
                    controller.writeFrame(out, tick);
                }
                lastId = id;
                fits = out.size() < maxBits;
                out.truncate(fits ? out.size() : before);
            }
        }
        out.bit(false);
        return fits;
    }

    /** Returns whether all of them fitted. */
    private boolean writeCommands(boolean withAssigned, boolean hasFrames, long maxBits) {
        long[] newestFrame = hasFrames ? uplink.main.frameAt(clock.inputTick) : neutral;
        long newestView = hasFrames ? uplink.viewAt(clock.inputTick) : View.NONE;
        boolean first = true;
        boolean fits = true;
        OwnActor controlled = uplink.main.actor;
        for (int i = 0; i < uplink.commands.size() && fits; i++) {
            Command command = uplink.commands.get(i);
            if (command.key > uplink.highestAnswered) {
                int before = out.size();
                out.bit(true);
                if (first) {
                    out.bits(command.key, 16);
                }
                if (first && withAssigned) {
                    out.unsigned(uplink.gains);
                }
                if (withAssigned) {
                    out.optional(
                            controlled != null && command.actor.equals(controlled.id()) ? 0 : command.actor.value());
                }
                InputCodec.writeCommand(out, command, clock.inputTick, newestFrame, newestView, layout);

                fits = first || out.size() < maxBits;
                out.truncate(fits ? out.size() : before);
                uplink.highestWritten = fits ? Math.max(uplink.highestWritten, command.key) : uplink.highestWritten;
                first = false;
            }
        }
        out.bit(false);
        return fits;
    }
}

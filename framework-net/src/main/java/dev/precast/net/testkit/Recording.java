package dev.precast.net.testkit;

import dev.precast.actor.ActorView;
import dev.precast.net.internal.wire.DownHeader;
import dev.precast.net.internal.wire.Messages;
import dev.precast.net.internal.wire.UpHeader;
import dev.precast.net.simulated.Packet;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** The data that a {@link LatencyReport} has gathered. Times are milliseconds since its start. */
final class Recording {
    private static final double MAX_MILLIS = 120_000;
    private static final int MAX_FRAMES = 30_000;
    private static final int MAX_EVENTS = 50_000;
    private static final int MAX_PLOTS = 16;

    /** One chart. A frame without an actor, or with a value that is not finite, leaves a gap. */
    record Plot(String label, ToDoubleFunction<ActorView> value, List<Float> client, List<Float> server) {}

    /**
     * Something on a lane.
     *
     * @param type decides where and how the page draws it
     * @param id ties it to the other events of its press or one-shot
     */
    record Event(double time, String type, String id, String text) {}

    /**
     * @param arrives negative if it was lost
     * @param mayCarryPress whether it is a datagram of input or of a snapshot, which repeats each press or outcome that is not yet acknowledged
     */
    record Crossing(boolean up, double sent, double arrives, int bytes, boolean mayCarryPress) {}

    final String name;
    final boolean seesServer;
    final List<Double> times = new ArrayList<>();
    final List<Plot> plots = new ArrayList<>();
    final List<Event> events = new ArrayList<>();
    final List<Crossing> packets = new ArrayList<>();
    final Map<String, String> figures = new LinkedHashMap<>();
    private double frameMillis;
    private DoubleSupplier clock = () -> frameMillis;

    Recording(String name, boolean seesServer) {
        this.name = name;
        this.seesServer = seesServer;
    }

    /** Takes the time from this clock, instead of adding up the frames. */
    void useClock(DoubleSupplier millis) {
        clock = millis;
    }

    boolean isFull() {
        return clock.getAsDouble() > MAX_MILLIS
                || times.size() >= MAX_FRAMES
                || events.size() + packets.size() >= MAX_EVENTS;
    }

    void addPlot(String label, ToDoubleFunction<ActorView> value) {
        if (!times.isEmpty() || plots.size() == MAX_PLOTS) {
            throw new IllegalStateException(
                    "A report takes up to " + MAX_PLOTS + " charts, all before its first frame.");
        }
        plots.add(new Plot(label, value, new ArrayList<>(), new ArrayList<>()));
    }

    void sample(double seconds, @Nullable ActorView shown, @Nullable ActorView truth) {
        if (!isFull()) {
            times.add(clock.getAsDouble());
            for (Plot plot : plots) {
                plot.client.add(shown == null ? Float.NaN : (float) plot.value.applyAsDouble(shown));
                plot.server.add(truth == null ? Float.NaN : (float) plot.value.applyAsDouble(truth));
            }
        }
        frameMillis += seconds * 1000;
    }

    /** The text is only made while there is room for it. */
    void event(String type, String id, Supplier<String> text) {
        if (!isFull()) {
            events.add(new Event(clock.getAsDouble(), type, id, text.get()));
        }
    }

    void packet(Packet packet) {
        if (!isFull()) {
            double now = clock.getAsDouble();
            double arrives = packet.arrivesAt()
                    .map(time -> now + time.minus(packet.sentAt()).toNanos() / 1e6)
                    .orElse(-1.0);
            packets.add(new Crossing(packet.isUp(), now, arrives, packet.size(), mayCarryPress(packet)));
        }
    }

    private static boolean mayCarryPress(Packet packet) {
        if (!packet.isDatagram()) {
            return !packet.isUp() && Messages.kind(packet.bytes()) == Messages.SNAPSHOT;
        } else if (packet.isUp()) {
            return packet.size() > UpHeader.BYTES;
        }
        DownHeader header = new DownHeader();
        header.read(packet.bytes());
        return header.kind == DownHeader.SNAPSHOT || header.kind == DownHeader.FRAGMENT;
    }
}

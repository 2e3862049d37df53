package dev.precast.net.internal.replication.server;

import dev.precast.internal.engine.context.Command;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.sight.View;
import dev.precast.net.internal.replication.wire.BitReader;
import dev.precast.net.internal.replication.wire.InputCodec;
import dev.precast.net.internal.replication.wire.ViewCodec;
import org.jspecify.annotations.Nullable;

/** The packet that is being read. All of a world's inboxes share one, so that it stays in the processor's cache. */
final class InputPacket {
    final BitReader in = new BitReader();
    final Command command;

    /** The controlled actor's newest frame; neutral if the packet has none. */
    final long[] newestFrame;

    long newestView;

    private final Layout layout;
    private final long[] neutral;
    private final long[] frame;

    InputPacket(Layout layout) {
        this.layout = layout;
        command = new Command(layout);
        neutral = layout.neutralInput();
        newestFrame = neutral.clone();
        frame = neutral.clone();
    }

    /** Reads the controlled actor's newest frame and its view, if the packet has any frames. */
    void readNewest(@Nullable InputFrames frames, ViewClaims views, long sent, boolean hasFrames, long now) {
        System.arraycopy(neutral, 0, newestFrame, 0, neutral.length);
        newestView = View.NONE;
        if (hasFrames) {
            readFrame(frames, newestFrame, sent, now);
            newestView = ViewCodec.read(in, sent, layout);
            views.put(sent, newestView, now);
        }
    }

    /**
     * Reads the controlled actor's other frames, back to {@code oldest}.
     *
     * @param views null if only the newest frame has a view
     */
    void readOlder(@Nullable InputFrames frames, @Nullable ViewClaims views, long sent, long oldest, long now) {
        System.arraycopy(newestFrame, 0, frame, 0, frame.length);
        long view = newestView;
        for (long tick = sent - 1; tick >= oldest; tick--) {
            readFrame(frames, frame, tick, now);
            if (views != null) {
                view = ViewCodec.readEarlier(in, tick, view, 1, layout);
                views.put(tick, view, now);
            }
        }
    }

    /** Reads all frames of an assigned actor, newest first. */
    void readFrames(@Nullable InputFrames frames, long sent, int count, long now) {
        System.arraycopy(neutral, 0, frame, 0, frame.length);
        for (long tick = sent; tick > sent - count; tick--) {
            readFrame(frames, frame, tick, now);
        }
    }

    /** @param frames null if the frame is meant for an actor that the client no longer has */
    private void readFrame(@Nullable InputFrames frames, long[] changed, long tick, long now) {
        InputCodec.readFrame(in, layout.inputs, changed);
        if (frames != null) {
            frames.put(tick, changed, now);
        }
    }

    /** For an assigned actor that the packet leaves out. */
    void assumeNeutral(InputFrames into, long sent, int count, long now) {
        for (long tick = sent; tick > sent - count; tick--) {
            into.put(tick, neutral, now);
        }
    }
}

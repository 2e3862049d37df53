package dev.precast.internal.recording;

import dev.precast.id.ActorId;
import dev.precast.internal.authority.RemotePlayer;
import dev.precast.internal.authority.ServerActor;
import dev.precast.internal.authority.Simulation;
import dev.precast.internal.authority.Taps;
import dev.precast.internal.engine.context.Command;
import dev.precast.internal.engine.context.ReasonList;
import dev.precast.internal.engine.events.OneShot;
import dev.precast.internal.engine.events.Verdict;
import dev.precast.internal.layout.Audience;
import dev.precast.internal.layout.Layout;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Records a world, a frame at the end of each tick. A frame is finished a tick later, once its snapshots have been written. */
public final class Capture implements Taps.Tap {
    private static final long PART_SECONDS = 4;
    private static final int USUAL_PART_BYTES = 2 << 20;

    private final Layout layout;
    private final PartWriter writer;
    private final StreamSink sink;

    private final Simulation simulation;
    private final Audience audience;
    private final Set<Long> players = new HashSet<>();
    private final List<String> markersSinceFrame = new ArrayList<>();
    private @Nullable CompletableFuture<Void> finished;
    private @Nullable Throwable failure;
    private boolean isFrameOpen;
    private long parts;
    private int keyframeBytes;
    private int markers;
    private long markerChars;
    private long sessionsCounted;

    /** @param sinks makes the sink, given the schema's bytes */
    public Capture(Simulation simulation, boolean withServerOnlyValues, Function<byte[], StreamSink> sinks) {
        this.simulation = simulation;
        layout = simulation.layout;
        audience = withServerOnlyValues ? Audience.SERVER : Audience.OWNER;
        RecordingSchema.Places places = new RecordingSchema.Places(layout);
        writer = new PartWriter(layout, places, true);
        writer.events.tick = simulation.tick() + 1;
        sink = sinks.apply(RecordingSchema.write(layout, places, false));
        simulation.taps.add(this);
    }

    public @Nullable Throwable failure() {
        return failure != null ? failure : sink.failure();
    }

    public long tick() {
        return simulation.tick();
    }

    public void mark(String text) {
        if (finished != null) {
            return;
        }
        if (markers == RecordingLimits.MARKERS || markerChars + text.length() > RecordingLimits.ALL_MARKERS_CHARS) {
            simulation.announcer.ignored("the recording", "has as many markers as it can hold. Start another.");
            return;
        }
        markers++;
        markerChars += text.length();
        writer.events.marker(text);
        markersSinceFrame.add(text);
    }

    @Override
    public void shot(long actor, OneShot shot) {
        writer.events.shot(simulation.recent(actor), shot, audience);
    }

    @Override
    public void hit(OneShot shot, long id, Verdict verdict) {
        writer.events.hit(shot, id, verdict);
    }

    @Override
    public void outcome(long actor, Command command, ReasonList reasons) {
        writer.events.outcome(actor, command, reasons);
    }

    @Override
    public void leftTeam(long player, int team) {
        writer.leftTeam(player, team);
    }

    @Override
    public boolean endTick(List<ServerActor> changed) {
        if (finished == null && failure() == null) {
            writeFrame(changed, simulation.tick());
        }
        Throwable cause = failure();
        if (finished == null && cause != null) {
            finished = sink.finish(false);
            simulation.announcer.fault("the recorder, which has stopped", ActorId.NONE, simulation.tick(), cause);
        }
        return finished == null;
    }

    private void writeFrame(List<ServerActor> changed, long tick) {
        boolean isKeyframe = parts == 0
                || tick - writer.firstTick() >= PART_SECONDS * layout.tickRate
                || writer.size() >= USUAL_PART_BYTES + keyframeBytes;
        if (isKeyframe) {
            if (parts++ > 0) {
                sink.add(writer.firstTick(), writer.wholeFrames());
            }
            writer.beginPart(tick);
        }
        writer.beginFrame(tick);
        if (layout.tunings.areNew()) {
            mark("retuned");
        }
        for (int i = 0; isKeyframe && i < simulation.actors().size(); i++) {
            writer.actor((ServerActor) simulation.actors().get(i), audience);
        }
        for (int i = 0; i < changed.size(); i++) {
            writer.actor(changed.get(i), audience);
        }
        keyframeBytes = isKeyframe ? writer.size() : keyframeBytes;
        writer.endActors();
        markersSinceFrame.clear();
        writePlayers();
        writer.events.tick = tick + 1;
        isFrameOpen = true;
    }

    private void writePlayers() {
        for (int i = 0; i < simulation.players.size(); i++) {
            RemotePlayer player = simulation.players.get(i);
            writer.player(
                    player.id(),
                    Blocks.kindOf(player),
                    player.controlledId(),
                    player.view(),
                    simulation.taps.wasChosenBetweenTicks(i));
            if (sessionsCounted != simulation.sessionsOpened) {
                players.add(player.id());
            }
        }
        sessionsCounted = simulation.sessionsOpened;
        writer.endPlayers();
    }

    @Override
    public void finishFrame() {
        if (!isFrameOpen) {
            return;
        }
        isFrameOpen = false;
        for (int i = 0; i < simulation.players.size(); i++) {
            RemotePlayer player = simulation.players.get(i);
            writer.sight(player.id(), player.sight());
        }
        if (writer.isTooLarge() || players.size() > RecordingLimits.PLAYERS || parts > RecordingLimits.PARTS) {
            failure =
                    new IllegalStateException("The match has outgrown a limit of recordings. See docs/recordings.md.");
            flush();
        } else {
            writer.endFrame();
        }
    }

    private void flush() {
        byte[] frames = writer.wholeFrames();
        if (frames.length > 0) {
            sink.add(writer.firstTick(), frames);
        }
    }

    /** Calling it again is safe. Markers made since the last tick are kept, and other changes since then are not. */
    public CompletableFuture<Void> stop() {
        if (finished == null) {
            if (isFrameOpen) {
                writer.addLastMarkers(markersSinceFrame);
            } else if (!markersSinceFrame.isEmpty()) {
                // No tick has run, and a marker needs a frame.
                writeFrame(List.of(), simulation.tick() + 1);
            }
            finishFrame();
            if (failure == null) {
                flush();
            }
            finished = sink.finish(failure == null);
        }
        return finished;
    }
}

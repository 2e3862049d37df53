package dev.precast.internal.recording;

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
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the last seconds of a world in memory for kill cams. A recording's size limits do not apply, so it never stops.
 */
public final class RecentPast implements Taps.Tap {
    private static final int MOST_BYTES = 64 << 20;
    private static final int USUAL_REEL_BYTES = 2 << 20;
    private static final int REEL_SECONDS = 2;

    final Layout layout;
    final RecordingSchema.Places places;
    /** The schema as clients are sent it, without the names of server-only definitions. */
    final byte[] schemaBytes;

    final RecordingSchema schema;

    private final Simulation simulation;
    private final long keptTicks;
    private final ActorWriter actors;
    private final EventWriter events;
    private final FormerTeams formerTeams = new FormerTeams();

    /** Oldest first. The current tick goes into the last one. */
    private final Deque<Reel> reels = new ArrayDeque<>();

    /** The reel and the tick of the frame that lacks only its players' sight. */
    private Reel framed;

    private long framedTick;
    private int keyframeBytes;

    public RecentPast(Simulation simulation, long keptTicks) {
        this.simulation = simulation;
        this.keptTicks = keptTicks;
        layout = simulation.layout;
        places = new RecordingSchema.Places(layout);
        schemaBytes = RecordingSchema.write(layout, places, true);
        schema = RecordingSchema.read(RecordingSchema.write(layout, places, false));
        actors = new ActorWriter(layout, places, true);
        events = new EventWriter(layout, places);
        framedTick = simulation.tick();
        events.tick = framedTick + 1;
        framed = new Reel(events.tick, 0);
        reels.add(framed);
        simulation.taps.add(this);
    }

    /**
     * The pieces of a recording of this many ticks, with only what the player may know. It ends with the tick that has
     * what the game has just done, such as a kill, and its pieces are empty until that tick's frame is finished.
     */
    public Iterator<byte[]> clip(long player, long ticks, Set<Long> alsoShown) {
        long lastTick = framedTick + 1;
        return new Iterator<>() {
            private @Nullable Clip clip;

            @Override
            public boolean hasNext() {
                return clip == null || clip.hasNext();
            }

            @Override
            public byte[] next() {
                if (clip == null && framedTick > lastTick) {
                    ReelCursor cursor = new ReelCursor(List.copyOf(reels), lastTick);
                    clip = new Clip(RecentPast.this, cursor, player, lastTick + 1 - ticks, alsoShown);
                }
                return clip == null ? new byte[0] : clip.next();
            }
        };
    }

    @Override
    public void shot(long actor, OneShot shot) {
        events.shot(simulation.recent(actor), shot, Audience.OWNER);
        Reel reel = reels.getLast();
        reel.add(reel.actor(actor), events.tick, Reel.EVENT).append(events.out);
        events.out.clear();
    }

    @Override
    public void hit(OneShot shot, long id, Verdict verdict) {}

    @Override
    public void outcome(long actor, Command command, ReasonList reasons) {}

    @Override
    public void leftTeam(long player, int team) {
        formerTeams.add(player, team, reels.getLast().bytes.size());
    }

    @Override
    public void finishFrame() {
        for (int i = 0; i < simulation.players.size(); i++) {
            RemotePlayer player = simulation.players.get(i);
            Reel.PlayerTrack track = framed.players.get(player.id());
            if (track != null && track.sight != player.sight()) {
                PartWriter.writeToggled(framed.add(track, framedTick, Reel.SIGHT), track.sight, player.sight());
                track.sight = player.sight();
            }
        }
    }

    @Override
    public boolean endTick(List<ServerActor> changed) {
        framed = reels.getLast();
        framedTick = simulation.tick();
        boolean isKeyframe = framedTick == framed.firstTick;
        if (isKeyframe) {
            actors.forgetAll();
            for (int i = 0; i < simulation.actors().size(); i++) {
                write((ServerActor) simulation.actors().get(i));
            }
            keyframeBytes = framed.bytes.size();
        }
        for (int i = 0; i < changed.size(); i++) {
            write(changed.get(i));
        }
        writePlayers();
        events.tick = framedTick + 1;
        if (events.tick - framed.firstTick >= (long) REEL_SECONDS * layout.tickRate
                || framed.bytes.size() >= USUAL_REEL_BYTES + keyframeBytes) {
            dropOldReels();
            reels.add(new Reel(events.tick, framed.bytes.size() / 8 * 9));
        }
        return true;
    }

    private void write(ServerActor actor) {
        ByteSink changes = actors.write(actor, Audience.OWNER, framedTick);
        if (changes.size() > 0) {
            Reel.Track track = framed.actor(actor.idValue());
            framed.add(track, framedTick, Reel.BLOCKS).append(changes).unsigned(0);
            framed.noteOwner(actor.idValue(), track, actor.state().owner());
        }
        if (actor.isGone() && actors.forget(actor.idValue())) {
            framed.add(framed.actor(actor.idValue()), framedTick, Reel.GONE);
        }
    }

    private void writePlayers() {
        for (int i = 0; i < simulation.players.size(); i++) {
            RemotePlayer player = simulation.players.get(i);
            Reel.PlayerTrack track = framed.player(player.id());
            track.seenTick = framedTick;
            track.kind = Blocks.kindOf(player);
            int sightKind = simulation.taps.wasChosenBetweenTicks(i) ? Blocks.SIGHT_CHOSEN_ANEW : Blocks.SIGHT_OF_TICK;
            writeControl(track, player.controlledId(), sightKind, formerTeams.columnsOf(player.id()));
        }
        for (int place = 0; place < framed.players.size(); place++) {
            if (framed.players.at(place).seenTick != framedTick) {
                writeControl(framed.players.at(place), -1, Blocks.SIGHT_OF_TICK, Blocks.ZEROS);
            }
        }
        formerTeams.clear();
    }

    /** @param controlled -1 for a player who is away */
    private void writeControl(Reel.PlayerTrack track, long controlled, int sightKind, long[] teams) {
        boolean hasFormerTeams = teams[0] != 0;
        if (track.controlled != controlled || track.sightKind != sightKind || hasFormerTeams || track.hasFormerTeams) {
            ByteSink out = framed.add(track, framedTick, Reel.CONTROL)
                    .signed(controlled)
                    .unsigned(track.kind)
                    .unsigned(sightKind);
            for (int column = 0; column < FormerTeams.COLUMNS; column++) {
                out.unsigned(teams[column]);
            }
            track.controlled = controlled;
            track.sightKind = sightKind;
            track.hasFormerTeams = hasFormerTeams;
        }
    }

    /** A clip also reads the tick before its first, and may begin to read a few ticks after its last. */
    private void dropOldReels() {
        long bytes = reels.stream().mapToLong(reel -> reel.bytes.size()).sum();
        while (reels.size() > 1) {
            Reel oldest = reels.removeFirst();
            if (bytes <= MOST_BYTES && reels.getFirst().firstTick >= framedTick - keptTicks - layout.latenessTicks) {
                reels.addFirst(oldest);
                return;
            }
            bytes -= oldest.bytes.size();
        }
    }
}

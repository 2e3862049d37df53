package dev.precast.internal.recording;

import dev.precast.internal.authority.ServerActor;
import dev.precast.internal.layout.Audience;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.sight.View;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.IdMap;
import java.util.List;

/**
 * Writes the parts of a recording. A part is its first tick and then a frame for each tick, of which the first is a keyframe. A
 * frame has actors, the ids of those that are gone, events, players, and changes to their sight. Each list ends in a zero.
 */
final class PartWriter {
    private static final long[] NOBODY = {};

    private static final class WrittenPlayer {
        final long[] block = new long[Blocks.WIDTH];
        long[] sight = NOBODY;
        long seenAt;
    }

    final EventWriter events;

    private final ActorWriter actors;
    private final ByteSink out = new ByteSink();
    private final ByteSink gone = new ByteSink();
    private final IdMap<WrittenPlayer> players = new IdMap<>();
    private final FormerTeams formerTeams = new FormerTeams();
    private final long[] spareBlock = new long[Blocks.WIDTH];
    private long firstTick;
    private long lastId;
    private int wholeBytes;
    private int endOfEvents;
    private long inSight;
    private int goneBlocks;

    PartWriter(Layout layout, RecordingSchema.Places places, boolean ofAWorld) {
        events = new EventWriter(layout, places);
        actors = new ActorWriter(layout, places, ofAWorld);
    }

    long firstTick() {
        return firstTick;
    }

    int size() {
        return out.size();
    }

    /** The bytes of the finished frames; empty if only the part's first tick number has been written. */
    byte[] wholeFrames() {
        return out.copy(wholeBytes);
    }

    /** Whether a reader would refuse it. */
    boolean isTooLarge() {
        return out.size() > RecordingLimits.PART_BYTES
                || actors.blocks() + goneBlocks + players.size() + inSight / 4 > RecordingLimits.BLOCKS;
    }

    /** The next frame must be given every actor. */
    void beginPart(long tick) {
        firstTick = tick;
        wholeBytes = 0;
        inSight = 0;
        out.clear();
        out.unsigned(tick);
        actors.forgetAll();
        players.removeIf(player -> true);
    }

    void beginFrame(long tick) {
        events.tick = tick;
        lastId = 0;
        goneBlocks = 0;
    }

    void actor(long id, ActorState state, Audience audience) {
        append(id, actors.write(id, state, audience, events.tick));
    }

    void actor(ServerActor actor, Audience audience) {
        append(actor.idValue(), actors.write(actor, audience, events.tick));
        if (actor.isGone()) {
            gone(actor.idValue());
        }
    }

    private void append(long id, ByteSink changes) {
        if (changes.size() > 0) {
            next(id).append(changes).unsigned(0);
        }
    }

    void gone(long id) {
        int before = actors.blocks();
        if (actors.forget(id)) {
            gone.unsigned(id);
            goneBlocks += before - actors.blocks();
        }
    }

    /** Ends the actors, and adds the events that have been collected. */
    void endActors() {
        out.unsigned(0).append(gone).unsigned(0).append(events.out);
        endOfEvents = out.size();
        out.unsigned(0);
        gone.clear();
        events.out.clear();
        events.shots = 0;
        lastId = 0;
    }

    /** Puts markers in the open frame, and drops the events that were collected for the next frame. */
    void addLastMarkers(List<String> texts) {
        events.out.clear();
        texts.forEach(events::marker);
        out.insert(endOfEvents, events.out);
    }

    void leftTeam(long player, int team) {
        formerTeams.add(player, team, events.shots);
    }

    /** Call it for every player in every frame. */
    void player(long id, int kind, long controlled, long view, boolean wasChosenAnew) {
        WrittenPlayer player = players.get(id);
        if (player == null) {
            player = new WrittenPlayer();
            players.put(id, player);
        }
        player.seenAt = events.tick;
        long[] block = spareBlock;
        block[Blocks.KIND] = kind;
        block[Blocks.VIEW_FROM] = View.from(view) + 1;
        block[Blocks.VIEW_SPAN] = View.span(view);
        int fineSteps = View.steps(view) * Blocks.STEPS * Blocks.STEPS / View.STEPS_PER_TICK;
        block[Blocks.VIEW_STEPS] = fineSteps / Blocks.STEPS;
        block[Blocks.VIEW_FINE_STEPS] = fineSteps % Blocks.STEPS;
        block[Blocks.SIGHT] = wasChosenAnew ? Blocks.SIGHT_CHOSEN_ANEW : Blocks.SIGHT_OF_TICK;
        block[Blocks.CONTROLLED] = controlled;
        System.arraycopy(formerTeams.columnsOf(id), 0, block, Blocks.FIRST_FORMER_TEAM, FormerTeams.COLUMNS);
        writePlayer(id, player.block, block);
        System.arraycopy(block, 0, player.block, 0, Blocks.WIDTH);
    }

    private void writePlayer(long id, long[] before, long[] after) {
        Blocks.write(next(id), Blocks.key(Blocks.PLAYER, 0), before, after, Blocks.WIDTH, events.tick, Blocks.ZEROS);
        out.unsigned(0);
    }

    void endPlayers() {
        formerTeams.clear();
        for (int place = players.size() - 1; place >= 0; place--) {
            WrittenPlayer player = players.at(place);
            if (player.seenAt != events.tick) {
                writePlayer(players.idAt(place), player.block, Blocks.ZEROS);
                inSight -= player.sight.length;
                players.remove(players.idAt(place), player);
            }
        }
        out.unsigned(0);
        lastId = 0;
    }

    /**
     * @param sight the sorted ids of the actors that the player is sent. Pass the same array while they do not change.
     */
    void sight(long id, long[] sight) {
        WrittenPlayer player = players.get(id);
        if (player == null || player.sight == sight) {
            return;
        }
        writeToggled(next(id), player.sight, sight);
        inSight += sight.length - player.sight.length;
        player.sight = sight;
    }

    /** The ids that are in only one of two sorted lists. */
    static void writeToggled(ByteSink out, long[] old, long[] sight) {
        long last = 0;
        for (int was = 0, is = 0; was < old.length || is < sight.length; ) {
            int order = was == old.length ? 1 : is == sight.length ? -1 : Long.compare(old[was], sight[is]);
            if (order != 0) {
                long toggled = order < 0 ? old[was] : sight[is];
                out.unsigned(toggled - last);
                last = toggled;
            }
            was += order <= 0 ? 1 : 0;
            is += order >= 0 ? 1 : 0;
        }
        out.unsigned(0);
    }

    void endFrame() {
        out.unsigned(0);
        wholeBytes = out.size();
    }

    private ByteSink next(long id) {
        out.unsigned(1 + ByteSink.zigzag(id - lastId));
        lastId = id;
        return out;
    }
}

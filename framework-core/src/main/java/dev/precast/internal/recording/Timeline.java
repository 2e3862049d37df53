package dev.precast.internal.recording;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A position in a recording: the frame, its events, a later frame to interpolate towards, and an {@link Viewpoint} for
 * each frame.
 */
final class Timeline implements FrameCursor.Reader {
    /** The most numbers in one frame's events. Only a file that was crafted to fill the heap has more. */
    private static final int MOST_NUMBERS = 1 << 20;

    final FrameCursor frame;
    final Viewpoint viewpoint;
    final FrameCursor later;
    final Viewpoint laterViewpoint;
    final List<RecordedEvent> events = new ArrayList<>();
    final Map<Long, RecordedEntity> departed = new LinkedHashMap<>();

    private long numbers;

    Timeline(RecordingReader recording, Translator translator) {
        frame = new FrameCursor(recording);
        later = new FrameCursor(recording);
        viewpoint = new Viewpoint(translator, frame, Set.of());
        laterViewpoint = new Viewpoint(translator, later, Set.of());
    }

    void setViewpoint(int team, long player) {
        viewpoint.become(team, player);
        laterViewpoint.become(team, player);
    }

    /** Collects no events on the way. */
    void seek(long tick) {
        forgetWhatHappened();
        frame.seek(tick);
        viewpoint.look(false);
    }

    /** Moves one frame on, and collects what happened in it. Returns false at the end. */
    boolean next() {
        forgetWhatHappened();
        boolean moved = frame.next(this);
        viewpoint.look(moved);
        return moved;
    }

    void seekLater(long tick) {
        later.seek(tick);
        laterViewpoint.look(false);
    }

    void forgetWhatHappened() {
        events.clear();
        departed.clear();
        numbers = 0;
    }

    /** Also finds an actor whose last frame this is. */
    @Nullable
    RecordedEntity find(long id) {
        return frame.actors.getOrDefault(id, departed.get(id));
    }

    /** The player who controls the actor, or an actor that it belongs to; null if there is none. */
    @Nullable
    RecordedEntity playerOf(long id) {
        RecordedEntity at = frame.actor(id);
        for (int owners = 0; at != null && owners < Viewpoint.MOST_OWNERS; owners++) {
            for (RecordedEntity player : frame.players.values()) {
                if (player.player(Blocks.CONTROLLED) == at.id) {
                    return player;
                }
            }
            at = frame.actor(at.identity(Blocks.OWNER));
        }
        return null;
    }

    @Override
    public void event(RecordedEvent event) {
        numbers += event.numbers.length;
        if (numbers <= MOST_NUMBERS) {
            events.add(event);
        }
    }

    @Override
    public void gone(RecordedEntity actor) {
        departed.put(actor.id, actor);
    }
}

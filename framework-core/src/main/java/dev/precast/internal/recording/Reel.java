package dev.precast.internal.recording;

import dev.precast.internal.state.IdMap;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A keyframe and the ticks after it, in memory. Each entry links back to the previous entry of the same actor or
 * player, so a reader pays only for the actors and players that it follows. An entry is that link, its tick, its kind,
 * and then its bytes.
 */
final class Reel {
    /* The kinds of entry of an actor. */
    static final int BLOCKS = 0;
    static final int EVENT = 1;
    static final int GONE = 2;

    /* Those of a player. */
    static final int CONTROL = 3;
    static final int SIGHT = 4;

    /** The entries of one actor or player. */
    static class Track {
        /** The position of the newest entry; -1 if there is none. */
        int last = -1;

        /** For an actor: its owner as last listed. */
        long owner;
    }

    /** A player's entries, and the state that they result in. */
    static final class PlayerTrack extends Track {
        private static final long[] NOBODY = {};

        long[] sight = NOBODY;
        long controlled = -1;
        int kind;
        int sightKind;
        boolean hasFormerTeams;
        long seenTick;
    }

    final long firstTick;
    final ByteSink bytes;
    final IdMap<Track> actors = new IdMap<>();
    final IdMap<PlayerTrack> players = new IdMap<>();

    private final IdMap<List<Long>> owned = new IdMap<>();

    Reel(long firstTick, int expectedBytes) {
        this.firstTick = firstTick;
        bytes = new ByteSink(expectedBytes);
    }

    Track actor(long id) {
        Track track = actors.get(id);
        if (track == null) {
            track = new Track();
            actors.put(id, track);
        }
        return track;
    }

    PlayerTrack player(long id) {
        PlayerTrack track = players.get(id);
        if (track == null) {
            track = new PlayerTrack();
            players.put(id, track);
        }
        return track;
    }

    /** Begins an entry, whose bytes the caller writes. */
    ByteSink add(Track track, long tick, int kind) {
        int place = bytes.size();
        bytes.unsigned(place - track.last).unsigned(tick - firstTick).unsigned(kind);
        track.last = place;
        return bytes;
    }

    /** The places of a track's entries, newest first. */
    List<Integer> places(@Nullable Track track) {
        List<Integer> places = new ArrayList<>();
        for (int place = track == null ? -1 : track.last;
                place >= 0;
                place -= (int) bytes.readFrom(place).unsigned()) {
            places.add(place);
        }
        return places;
    }

    void noteOwner(long id, Track track, long owner) {
        if (owner != track.owner && owner != 0) {
            List<Long> ids = owned.get(owner);
            if (ids == null) {
                ids = new ArrayList<>();
                owned.put(owner, ids);
            }
            ids.add(id);
        }
        track.owner = owner;
    }

    /** Every actor that this one owns at some tick of the reel. */
    List<Long> everOwnedBy(long owner) {
        List<Long> ids = owned.get(owner);
        return ids == null ? List.of() : ids;
    }
}

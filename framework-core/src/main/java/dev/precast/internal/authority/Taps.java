package dev.precast.internal.authority;

import dev.precast.internal.announce.Announcer;
import dev.precast.internal.announce.Witness;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Gives recorders the actors that have changed in each tick, those that have despawned included. */
public final class Taps {
    /** One recorder. */
    public interface Tap extends Witness {
        /** Finishes recording the previous tick, now that the game has chosen what each player sees in it. */
        void finishFrame();

        void leftTeam(long player, int team);

        /** Records this tick. Returns false once the recorder has stopped. */
        boolean endTick(List<ServerActor> changed);
    }

    private final Announcer announcer;
    private final List<RemotePlayer> players;
    private final List<Tap> taps = new ArrayList<>();
    private final List<ServerActor> changed = new ArrayList<>();
    private final BitSet chosenBetweenTicks = new BitSet();

    Taps(Announcer announcer, List<RemotePlayer> players) {
        this.announcer = announcer;
        this.players = players;
    }

    public boolean isEmpty() {
        return taps.isEmpty();
    }

    public void add(Tap tap) {
        taps.add(tap);
        announcer.witnesses.add(tap);
    }

    void changed(ServerActor actor) {
        if (!actor.listedForTaps && !taps.isEmpty()) {
            actor.listedForTaps = true;
            changed.add(actor);
        }
    }

    /** Tells recorders that the player no longer receives this team's one-shots. */
    public void leftTeam(RemotePlayer player, int team) {
        taps.forEach(tap -> tap.leftTeam(player.id(), team));
    }

    /** Whether the interest of the player at this index changed between the last frame and this tick. */
    public boolean wasChosenBetweenTicks(int place) {
        return chosenBetweenTicks.get(place);
    }

    void endTick() {
        for (int i = 0; i < taps.size(); i++) {
            taps.get(i).finishFrame();
        }
        for (int i = 0; i < players.size() && !taps.isEmpty(); i++) {
            long[] before = players.get(i).sight();
            players.get(i).refreshSight();
            chosenBetweenTicks.set(i, players.get(i).sight() != before);
        }
        for (int i = taps.size() - 1; i >= 0; i--) {
            if (!taps.get(i).endTick(changed)) {
                announcer.witnesses.remove(taps.remove(i));
            }
        }
        for (int i = 0; i < changed.size(); i++) {
            changed.get(i).listedForTaps = false;
        }
        changed.clear();
    }
}

package dev.precast.net.client;

import dev.precast.actor.ActorView;
import dev.precast.internal.layout.Compiled;
import dev.precast.internal.layout.Index;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.state.ActorState;
import dev.precast.net.internal.replication.wire.Spent;
import dev.precast.net.internal.replication.wire.Tally;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Adds up a client's bits by archetype and use, and names them. */
final class TrafficTally implements Tally {
    /** The archetypes of so many actors are remembered, for events that come without a state. */
    private static final int MOST_ACTORS = 65_536;

    enum Kind {
        VALUE,
        EVENT,
        OVERHEAD
    }

    /** The bytes that one thing took on the actors of one archetype. */
    record Part(String archetype, Kind kind, String name, double bytes) {}

    private record Use(String archetype, Kind kind, String name) {}

    private static final class Charge {
        final Spent what;
        final long index;
        final long bits;
        long actor = NO_ACTOR;

        Charge(Spent what, long index, long bits) {
            this.what = what;
            this.index = index;
            this.bits = bits;
        }
    }

    private final Layout layout;
    private final Map<Use, Long> bits = new HashMap<>();

    /** In order of last use, oldest first. */
    private final Map<Long, String> archetypes = new LinkedHashMap<>();

    /**
     * The charges of the packet being read. They wait because an actor's events can come before the state that gives
     * its archetype.
     */
    private final List<Charge> charges = new ArrayList<>();

    private int assigned;
    private long chargedUpTo;

    TrafficTally(Layout layout) {
        this.layout = layout;
    }

    void learn(ActorView actor) {
        learn(actor.id().value(), actor.archetype().name());
    }

    private void learn(long actor, String archetype) {
        archetypes.remove(actor);
        archetypes.put(actor, archetype);
        if (archetypes.size() > MOST_ACTORS) {
            archetypes.remove(archetypes.keySet().iterator().next());
        }
    }

    @Override
    public void beginPacket() {
        charges.clear();
        assigned = 0;
        chargedUpTo = 0;
    }

    @Override
    public void charge(Spent what, long index, long place) {
        if (place > chargedUpTo) {
            charges.add(new Charge(what, index, place - chargedUpTo));
            chargedUpTo = place;
        }
    }

    @Override
    public void assign(long actor, @Nullable ActorState state) {
        if (state != null) {
            learn(actor, state.archetype().definition.name());
        }
        for (; assigned < charges.size(); assigned++) {
            charges.get(assigned).actor = actor;
        }
    }

    @Override
    public void endPacket() {
        for (Charge charge : charges) {
            add(archetypes.getOrDefault(charge.actor, ""), charge.what, charge.index, charge.bits);
        }
    }

    @Override
    public void chargeBytes(Spent what, int bytes) {
        add("", what, 0, 8L * bytes);
    }

    private void add(String archetype, Spent what, long index, long count) {
        bits.merge(new Use(archetype, kindOf(what), nameOf(what, index)), count, Long::sum);
    }

    List<Part> parts() {
        List<Part> parts = new ArrayList<>();
        bits.forEach((use, count) -> parts.add(new Part(use.archetype, use.kind, use.name, count / 8.0)));
        return parts;
    }

    private static Kind kindOf(Spent what) {
        return switch (what) {
            case WORD, FLAG, ABILITY, EFFECT, INPUT -> Kind.VALUE;
            case MOMENT, CUE, HIT, SPAWN, OUTCOME, OWNERSHIP, GAME_MESSAGE, KILL_CAM -> Kind.EVENT;
            case ACTOR_HEADER, SNAPSHOT_HEADER, DATAGRAM_HEADER, CLOCK, OTHER_MESSAGE -> Kind.OVERHEAD;
        };
    }

    private String nameOf(Spent what, long index) {
        return switch (what) {
            case WORD ->
                layout.values[(int) index] == null
                        ? "identity and counters"
                        : String.valueOf(layout.values[(int) index]);
            case FLAG ->
                index < layout.tags.size()
                        ? nameIn(layout.tags, index)
                        : "lasting " + nameIn(layout.cues, index - layout.tags.size());
            case ABILITY -> nameIn(layout.abilities, index);
            case EFFECT -> index == layout.cooldown.index ? "cooldowns" : nameIn(layout.effects, index);
            case INPUT -> "relayed input";
            case MOMENT -> "moments of " + nameIn(layout.abilities, index);
            case CUE -> nameIn(layout.cues, index);
            case HIT -> "hits with " + nameIn(layout.effects, index);
            case SPAWN -> "spawns of " + nameIn(layout.archetypes, index);
            case OUTCOME -> "outcomes of presses";
            case OWNERSHIP -> "changes of ownership";
            case GAME_MESSAGE -> "the game's messages";
            case KILL_CAM -> "kill cams";
            case ACTOR_HEADER -> "actors' headers";
            case SNAPSHOT_HEADER -> "snapshots' headers";
            case DATAGRAM_HEADER -> "datagrams' headers";
            case CLOCK -> "clock reports";
            case OTHER_MESSAGE -> "messages for joining, tuning and transfers";
        };
    }

    /** A valid packet may clear a row that held nothing. */
    private static String nameIn(Index<? extends Compiled<?>> all, long index) {
        return index >= 0 && index < all.size() ? all.at((int) index).toString() : "empty rows";
    }
}

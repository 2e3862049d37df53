package dev.precast.internal.session;

import dev.precast.actor.ActorView;
import dev.precast.internal.authority.ServerActor;
import dev.precast.internal.authority.Simulation;
import dev.precast.internal.state.Identified;
import dev.precast.internal.wire.BitWriter;
import dev.precast.internal.wire.EntryKind;
import dev.precast.prediction.Interest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The other actors that one client sees, and which of them go into a snapshot. */
final class Sights implements Interest {
    /** About what the id and the kind of an entry take. */
    private static final int ENTRY_HEADER_BITS = 16;

    private static final int LEFT_OUT = -1;

    private final Simulation simulation;
    private final List<Sight> sights = new ArrayList<>();
    /** The places of those with something to tell. Storing thousands of references a tick would busy the collector. */
    private int[] news = {};

    private int newsCount;
    private long[] ranking = {};
    private @Nullable ServerActor own;
    private long choice;
    private int chosen;

    /** Only an actor newer than this can have one-shots that are neither old nor already told. */
    private long newestKnownId;

    private long newestChosenId;

    Sights(Simulation simulation) {
        this.simulation = simulation;
        newestKnownId = simulation.lastId();
    }

    void choose(Consumer<Interest> chooser) {
        choice++;
        chosen = 0;
        chooser.accept(this);
        newestKnownId = Math.max(newestKnownId, newestChosenId);
        for (int i = 0; i < sights.size(); i++) {
            Sight sight = sights.get(i);
            // One that has despawned stays until its last state and one-shots are told.
            if (sight.chosenIn != choice && !sight.pinned && sight.actor.exists()) {
                lose(sight);
            }
        }
    }

    @Override
    public void add(ActorView view, float priority) {
        ServerActor actor = simulation.own(view);
        if (priority > 0 && actor != own && actor.exists() && chosen < MAX_ACTORS) {
            Sight sight = see(actor);
            chosen += sight.chosenIn == choice ? 0 : 1;
            sight.chosenIn = choice;
            sight.priority = priority;
        }
    }

    void pin(ServerActor spawn) {
        see(spawn).pinned = true;
    }

    void setOwn(@Nullable ServerActor actor) {
        own = actor;
        if (actor != null) {
            newestKnownId = Math.max(newestKnownId, actor.idValue());
            int place = Identified.search(sights, actor.idValue());
            if (place >= 0) {
                lose(sights.get(place));
            }
        }
    }

    private Sight see(ServerActor actor) {
        int place = Identified.search(sights, actor.idValue());
        if (place >= 0 && !sights.get(place).leaving) {
            return sights.get(place);
        }
        boolean fromItsStart = place < 0 && actor.idValue() > newestKnownId && actor.isNew();
        Sight sight = new Sight(actor, fromItsStart ? 0 : actor.publication().shotCount(), simulation.tick());
        newestChosenId = Math.max(newestChosenId, actor.idValue());
        if (place >= 0) {
            // The client may still hold the one before, so even this one's leaving must be told.
            sight.sends = sights.set(place, sight).sends;
        } else {
            sights.add(-place - 1, sight);
        }
        return sight;
    }

    private static void lose(Sight sight) {
        sight.leaving = true;
        sight.forgotten |= sight.sends == 0 && !sight.pinned;
    }

    /** Returns whether there was anything to tell. */
    boolean write(BitWriter out, long tick, long sessionAck, int budgetBits, Told told) {
        int bits = collectNews(tick, sessionAck);
        if (bits > budgetBits) {
            keepMostUrgent(tick, budgetBits);
        }
        long lastId = 0;
        for (int i = 0; i < newsCount; i++) {
            Sight sight = sights.get(news[i]);
            if (sight.kind != LEFT_OUT) {
                writeEntry(out, sight, sight.idValue() - lastId, tick);
                lastId = sight.idValue();
                sight.sent(tick, told);
            }
        }
        out.bit(false);
        out.optional(0);
        return newsCount > 0;
    }

    /** The client has read the snapshot that told this. Both lists are in the order of ids. */
    void acknowledge(Told told, long tick) {
        int place = 0;
        for (int entry = 0; entry < told.size(); entry++) {
            while (place < sights.size() && sights.get(place).idValue() < told.id(entry)) {
                place++;
            }
            if (place < sights.size() && sights.get(place).idValue() == told.id(entry)) {
                told.acknowledge(entry, sights.get(place), tick);
            }
        }
    }

    private int collectNews(long tick, long sessionAck) {
        news = news.length < sights.size() ? new int[sights.size() * 2] : news;
        newsCount = 0;
        int bits = 0;
        int kept = 0;
        for (int i = 0; i < sights.size(); i++) {
            Sight sight = sights.get(i);
            if (!sight.forgotten) {
                if (kept++ < i) {
                    sights.set(kept - 1, sight);
                }
                if (sight.prepare(tick, sessionAck, simulation.layout.historyTicks)) {
                    news[newsCount++] = kept - 1;
                    bits += sizeOf(sight);
                }
            }
        }
        while (sights.size() > kept) {
            sights.remove(sights.size() - 1);
        }
        return bits;
    }

    /** The most urgent always goes, so that none is starved by its size. One that is gone is at least named. */
    private void keepMostUrgent(long tick, int budgetBits) {
        ranking = ranking.length < newsCount ? new long[news.length] : ranking;
        for (int i = 0; i < newsCount; i++) {
            Sight sight = sights.get(news[i]);
            float urgency = sight.priority * (tick - sight.lastSentTick);
            ranking[i] = ((long) Float.floatToIntBits(urgency) << 32) | news[i];
        }
        Arrays.sort(ranking, 0, newsCount);
        int left = budgetBits;
        for (int rank = newsCount - 1; rank >= 0; rank--) {
            Sight sight = sights.get((int) ranking[rank]);
            if (sizeOf(sight) > left && rank < newsCount - 1) {
                sight.kind = sight.isGone() ? EntryKind.GONE : LEFT_OUT;
                sight.bits = 0;
            }
            left -= sight.kind == LEFT_OUT ? 0 : sizeOf(sight);
        }
    }

    private static int sizeOf(Sight sight) {
        return ENTRY_HEADER_BITS + sight.bits;
    }

    /** It begins with one bit for the usual case: the next id, against the acknowledged snapshot. */
    private static void writeEntry(BitWriter out, Sight sight, long gap, long tick) {
        if (!out.bit(gap == 1 && sight.kind == EntryKind.SINCE_ACK)) {
            out.optional(gap);
            out.count(sight.kind);
        }
        if (sight.kind == EntryKind.SINCE_EARLIER) {
            out.unsigned(tick - sight.ackedTick);
        }
        if (sight.kind != EntryKind.GONE) {
            sight.publication.copyTo(out, sight.encoding);
        }
    }
}

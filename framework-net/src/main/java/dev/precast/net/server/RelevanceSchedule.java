package dev.precast.net.server;

import dev.precast.ability.Actor;
import dev.precast.actor.Scene;
import dev.precast.net.internal.replication.server.ServerSession;
import dev.precast.net.internal.support.QuietLog;
import dev.precast.prediction.Interest;
import dev.precast.world.World;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Decides when to ask the game what one player sees: about all actors four times a second, and about a spawn in its tick. */
final class RelevanceSchedule {
    private static final int REFRESHES_PER_SECOND = 4;

    private final Player player;
    private final ServerSession session;
    private final World world;
    private final GuardedRelevance relevance;
    private final Cadence cadence;

    // Kept, so that a tick does not allocate them.
    private final Consumer<Interest> amongAll = this::chooseAmongAll;
    private final Consumer<Interest> amongSpawns = this::chooseAmongSpawns;
    private final BiConsumer<Scene, Interest> amongDeparted;
    private final PartialScene spawns;

    private long newestActorOffered;
    private long askedTick = -1;
    private boolean hadActor;
    private int teamWhenAsked;
    private boolean stale;

    RelevanceSchedule(Player player, ServerSession session, Settings settings, QuietLog faults) {
        this.player = player;
        this.session = session;
        world = settings.world();
        relevance = new GuardedRelevance(settings.relevance(), player, faults);
        cadence = new Cadence(settings.tickRate() / REFRESHES_PER_SECOND, player.id());
        amongDeparted = relevance::choose;
        spawns = new PartialScene(world);
    }

    void invalidate() {
        stale = true;
    }

    /** Call it after a tick that ends with a snapshot. */
    void beforeSnapshot(long newestActor) {
        ask(cadence.take(world.tick()), newestActor);
    }

    /** Call it after a tick without a snapshot. */
    void afterTick(long newestActor) {
        if (askedTick >= 0) {
            ask(false, newestActor);
            session.keepStatesOfNewcomers();
        }
    }

    /**
     * Call it before a tick. If the game has invalidated relevance, this asks again now, so that the answer applies to
     * this tick.
     */
    void refreshIfStale() {
        if (askedTick != world.tick() || isStale()) {
            afterTick(newestActor());
        }
    }

    /** Ids only grow, so the newest actor's id shows whether any has appeared. */
    private void ask(boolean isDue, long newestActor) {
        askedTick = world.tick();
        session.chooseAmongDeparted(amongDeparted);
        if (isDue || isStale()) {
            session.chooseRelevant(amongAll);
        } else if (newestActor > newestActorOffered) {
            session.addRelevant(amongSpawns);
        }
    }

    /** An answer for the player's old team must not outlast a change of sides. */
    private boolean isStale() {
        Actor actor = player.actor();
        return stale || (actor == null ? hadActor : actor.team() != teamWhenAsked);
    }

    private void chooseAmongAll(Interest interest) {
        stale = false;
        Actor actor = player.actor();
        hadActor = actor != null;
        teamWhenAsked = actor == null ? 0 : actor.team();
        newestActorOffered = Math.max(newestActorOffered, newestActor());
        relevance.choose(world, interest);
    }

    private void chooseAmongSpawns(Interest interest) {
        List<Actor> actors = world.actors();
        int first = actors.size();
        while (first > 0 && actors.get(first - 1).id().value() > newestActorOffered) {
            first--;
        }
        for (int i = first; i < actors.size(); i++) {
            spawns.listed.add(actors.get(i));
        }
        newestActorOffered = Math.max(newestActorOffered, newestActor());
        relevance.choose(spawns, interest);
        spawns.listed.clear();
    }

    private long newestActor() {
        List<Actor> actors = world.actors();
        return actors.isEmpty() ? 0 : actors.get(actors.size() - 1).id().value();
    }
}

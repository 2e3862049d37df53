package dev.precast.net.server;

import dev.precast.prediction.Interest;
import dev.precast.prediction.Session;
import java.util.function.Consumer;

/** Decides when to ask the game again what one player sees. */
final class RelevanceSchedule {
    private static final int REFRESHES_PER_SECOND = 4;

    private final Session session;
    private final Consumer<Interest> choice;
    private final Cadence cadence;
    private long newestActorOffered;
    private boolean stale = true;

    RelevanceSchedule(Player player, Session session, Settings settings) {
        this.session = session;
        this.choice = interest -> settings.relevance().choose(player, settings.world(), interest);
        this.cadence = new Cadence(settings.tickRate() / REFRESHES_PER_SECOND, player.id());
    }

    void invalidate() {
        stale = true;
    }

    /** Ids only grow, so the newest actor's id shows whether any has appeared. */
    void refresh(long tick, long newestActor) {
        if (cadence.take(tick) || stale || newestActor > newestActorOffered) {
            stale = false;
            newestActorOffered = Math.max(newestActorOffered, newestActor);
            session.chooseRelevant(choice);
        }
    }
}

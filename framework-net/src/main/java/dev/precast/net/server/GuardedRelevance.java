package dev.precast.net.server;

import dev.precast.actor.ActorView;
import dev.precast.actor.Scene;
import dev.precast.net.internal.support.QuietLog;
import dev.precast.prediction.Interest;
import java.util.ArrayList;
import java.util.List;

/** Asks the game's {@link Relevance} for one player. An actor on which it throws is left out, and the others are not. */
final class GuardedRelevance {
    /** Limits the search for the actors on which relevance throws, in case it throws on all of them. */
    private static final int MOST_FAILED_TRIALS = 256;

    private static final Interest DISCARDED = (actor, priority) -> {};

    private final Relevance relevance;
    private final Player player;
    private final QuietLog faults;
    private int failedTrials;

    GuardedRelevance(Relevance relevance, Player player, QuietLog faults) {
        this.player = player;
        this.faults = faults;
        this.relevance = relevance instanceof NearbyRelevance nearby ? nearby.onFailure(this::report) : relevance;
    }

    void choose(Scene scene, Interest interest) {
        try {
            relevance.choose(player, scene, interest);
        } catch (Throwable e) {
            report(e);
            chooseWithoutCulprits(scene, interest);
        }
    }

    private void report(Throwable cause) {
        faults.error("Relevance threw for " + player + ", who does not see the actor that it failed on", cause);
    }

    /**
     * Finds the actors on which relevance throws, by bisection. It then asks once about all the others together, since
     * relevance may compare actors with each other.
     */
    private void chooseWithoutCulprits(Scene scene, Interest interest) {
        failedTrials = 0;
        if (!passes(scene, List.of(), DISCARDED)) {
            return;
        }
        List<ActorView> sound = new ArrayList<>();
        collectSound(scene, List.copyOf(scene.actors()), sound);
        passes(scene, sound, interest);
    }

    /** Bisects a list on which relevance has thrown, and adds the parts that pass to {@code sound}. */
    private void collectSound(Scene scene, List<ActorView> suspects, List<ActorView> sound) {
        if (suspects.size() < 2) {
            return;
        }
        int middle = suspects.size() / 2;
        for (List<ActorView> half : List.of(suspects.subList(0, middle), suspects.subList(middle, suspects.size()))) {
            if (passes(scene, half, DISCARDED)) {
                sound.addAll(half);
            } else if (++failedTrials < MOST_FAILED_TRIALS) {
                collectSound(scene, half, sound);
            }
        }
    }

    private boolean passes(Scene scene, List<ActorView> actors, Interest interest) {
        PartialScene part = new PartialScene(scene);
        part.listed.addAll(actors);
        try {
            relevance.choose(player, part, interest);
            return true;
        } catch (Throwable reportedAlready) {
            return false;
        }
    }
}

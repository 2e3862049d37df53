package dev.precast.net.internal.replication.server;

import dev.precast.actor.ActorView;
import dev.precast.internal.authority.ServerActor;
import dev.precast.internal.authority.Simulation;
import dev.precast.prediction.Interest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** The actors that the game's relevance offers for one client, cut down to the most that a client may see. */
final class InterestOffers implements Interest {
    private final Simulation simulation;
    private Predicate<ServerActor> isOwn = actor -> false;
    private final List<ServerActor> actors = new ArrayList<>();
    private float[] priorities = new float[16];

    InterestOffers(Simulation simulation) {
        this.simulation = simulation;
    }

    /** @param own true for the client's own actors, which are left out */
    void collect(Consumer<Interest> chooser, Predicate<ServerActor> own) {
        isOwn = own;
        clear();
        chooser.accept(this);
        if (actors.size() > MAX_ACTORS) {
            keepHighestPriorities();
        }
    }

    @Override
    public void add(ActorView view, float priority) {
        ServerActor actor = simulation.own(view);
        if (priority > 0 && actor.exists() && !isOwn.test(actor)) {
            if (actors.size() == priorities.length) {
                priorities = Arrays.copyOf(priorities, 2 * actors.size());
            }
            priorities[actors.size()] = priority;
            actors.add(actor);
        }
    }

    /** Ties go to the actor that was offered first. An actor that is offered twice gets its later priority. */
    private void keepHighestPriorities() {
        Map<ServerActor, Float> distinct = new LinkedHashMap<>();
        for (int i = 0; i < actors.size(); i++) {
            distinct.put(actors.get(i), priorities[i]);
        }
        clear();
        distinct.entrySet().stream()
                .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                .limit(MAX_ACTORS)
                .forEachOrdered(offer -> add(offer.getKey(), offer.getValue()));
    }

    int size() {
        return actors.size();
    }

    ServerActor actor(int index) {
        return actors.get(index);
    }

    float priority(int index) {
        return priorities[index];
    }

    void clear() {
        actors.clear();
    }
}

package dev.precast.net.internal.replication.server;

import dev.precast.actor.Scene;
import dev.precast.internal.authority.RemotePlayer;
import dev.precast.internal.authority.ServerActor;
import dev.precast.internal.authority.Simulation;
import dev.precast.internal.layout.Audience;
import dev.precast.internal.state.Identified;
import dev.precast.internal.state.KindWord;
import dev.precast.prediction.Interest;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Decides which feed of each other actor one client is sent, from relevance, teams, concealment and ownership. */
final class InterestSet {
    final Observations all;
    final Acks acks = new Acks();
    final ChosenIds chosenIds;

    /** Names the client across its connections. */
    Object client = this;

    private final Publication publication;
    private final Simulation simulation;
    private final InterestOffers offers;
    private final Predicate<ServerActor> own = this::noteIfOwn;
    private final RemotePlayer player;
    private final long openedTick;

    /** The client's own actors that relevance last chose. The client keeps seeing these if it stops owning them. */
    private final Set<ServerActor> namedOwn = new HashSet<>();

    /** Actors that have despawned with events since the game was last asked. */
    private final List<ServerActor> despawned = new ArrayList<>();

    /** Whether any observation may be {@linkplain Observation#isNewcomer a newcomer}. */
    boolean hasNewcomers;

    private int team;
    private int lastPlace;
    private boolean hasChosen;

    /** Every actor up to this id has been offered to relevance, or existed before the client joined. */
    private long newestAsked;

    InterestSet(Publication publication, RemotePlayer player) {
        this.publication = publication;
        this.player = player;
        simulation = publication.simulation;
        offers = publication.offers;
        all = new Observations(publication);
        chosenIds = new ChosenIds(simulation, all, acks);
        openedTick = simulation.tick();
        newestAsked = simulation.lastId();
        publication.interests.add(this);
    }

    void close() {
        publication.interests.remove(this);
        all.clear();
    }

    long prefetch() {
        return despawned.size() + acks.lastTick;
    }

    private boolean noteIfOwn(ServerActor actor) {
        if (actor.state().owner() == 0) {
            return actor.idValue() == player.controlledId();
        }
        boolean isOwn = actor.player() == player;
        if (isOwn) {
            namedOwn.add(actor);
        }
        return isOwn;
    }

    /** Replaces the chosen actors with a new answer from relevance. */
    void choose(Consumer<Interest> chooser) {
        simulation.announcer.announceNewActors();
        namedOwn.clear();
        offers.collect(chooser, own);
        // Negate the old priorities, so that an actor which is not named again is left with a negative one.
        for (int place = 0; place < all.size(); place++) {
            all.setPriority(place, -all.priority(place));
        }
        for (int i = 0; i < offers.size(); i++) {
            if (!offers.actor(i).isGone()) {
                admit(offers.actor(i), offers.priority(i));
            }
        }
        for (int place = 0; place < all.size(); place++) {
            if (all.priority(place) < 0) {
                // An actor that has despawned stays until the client has its last state and events.
                all.setPriority(place, all.get(place).actor().isGone() ? -all.priority(place) : 0);
                refresh(place);
            }
        }
        offers.clear();
        hasChosen = true;
        newestAsked = simulation.lastId();
        chosenIds.chosenAnew();
    }

    /** Adds the answer about the actors that have just spawned. */
    void add(Consumer<Interest> chooser) {
        if (!hasChosen) {
            choose(chooser);
            return;
        }
        simulation.announcer.announceNewActors();
        offers.collect(chooser, own);
        int room = all.size() + offers.size() <= Interest.MAX_ACTORS
                ? offers.size()
                : Interest.MAX_ACTORS - all.chosenCount();
        for (int i = 0; i < offers.size(); i++) {
            if (i < room || dropOneBelow(offers.priority(i))) {
                admit(offers.actor(i), offers.priority(i));
            }
        }
        offers.clear();
        newestAsked = simulation.lastId();
        chosenIds.added();
    }

    /** Drops the chosen actor with the lowest priority, if that is below this one. Returns whether it did. */
    private boolean dropOneBelow(float priority) {
        int lowest = -1;
        float least = priority;
        for (int place = all.size() - 1; place >= 0; place--) {
            if (all.priority(place) > 0
                    && all.priority(place) < least
                    && !all.get(place).actor().isGone()) {
                lowest = place;
                least = all.priority(place);
            }
        }
        if (lowest >= 0) {
            all.setPriority(lowest, 0);
            refresh(lowest);
        }
        return lowest >= 0;
    }

    void despawned(ServerActor actor) {
        if (hasChosen && despawned.size() < Interest.MAX_ACTORS && actor.player() != player && !isChosen(actor)) {
            despawned.add(actor);
        }
    }

    /** Asks about the actors that despawned before the game could name them, so that their events still play. */
    void chooseAmongDespawned(BiConsumer<Scene, Interest> chooser) {
        if (despawned.isEmpty()) {
            return;
        }
        List<ServerActor> unasked = despawned.stream()
                .filter(this::hasRecentEvents)
                .sorted(Comparator.comparingLong(ServerActor::idValue))
                .toList();
        despawned.clear();
        if (unasked.isEmpty()) {
            return;
        }
        simulation.announcer.announceNewActors();
        unasked.forEach(actor -> actor.setPosing(true));
        try {
            offers.collect(interest -> chooser.accept(new DepartedScene(simulation, unasked), interest), own);
        } finally {
            unasked.forEach(actor -> actor.setPosing(false));
        }
        for (int i = 0; i < offers.size(); i++) {
            if (Identified.search(unasked, offers.actor(i).idValue()) >= 0) {
                admit(offers.actor(i), offers.priority(i));
            }
        }
        offers.clear();
        chosenIds.added();
    }

    private boolean isChosen(ServerActor actor) {
        int place = all.search(actor.idValue());
        return place >= 0 && all.priority(place) > 0;
    }

    private void admit(ServerActor actor, float priority) {
        int place = placeOf(actor);
        boolean enters = all.priority(place) == 0;
        all.setPriority(place, priority);
        if (enters) {
            all.get(place).sinceTick = firstTickSeen(actor);
            if (actor.idValue() <= newestAsked) {
                all.get(place).skipEventsDueBy(acks.lastTick);
            }
            all.unsettle(place);
            refresh(place);
        }
    }

    private int placeOf(ServerActor actor) {
        // Relevance often names actors in the order of their ids.
        boolean isNext = lastPlace + 1 < all.size() && all.id(lastPlace + 1) == actor.idValue();
        int place = isNext ? lastPlace + 1 : all.search(actor.idValue());
        if (place < 0) {
            place = -place - 1;
            all.insert(place, publication.recordOf(actor));
        }
        lastPlace = place;
        return place;
    }

    /**
     * The tick from which the client gets an actor's events. A new actor's events count from its spawn, but a client
     * that has just joined gets only recent ones.
     */
    private long firstTickSeen(ServerActor actor) {
        long now = simulation.tick();
        if (actor.idValue() <= newestAsked) {
            return Math.max(now, openedTick + 1);
        }
        return hasChosen ? 0 : now - simulation.layout.latenessTicks;
    }

    /** Gives an observation the feed that the client may have now. */
    void refresh(int place) {
        refresh(place, all.get(place).actor().team());
    }

    private void refresh(int place, int itsTeam) {
        Observation observation = all.get(place);
        Audience audience = all.priority(place) > 0
                ? Audience.ofViewer(
                        KindWord.areAllies(team, itsTeam), observation.actor().isConcealed())
                : null;
        Feed feed = audience == null ? null : observation.published().feed(audience);
        if (feed != observation.feed()) {
            observation.setFeed(feed, acks, simulation.tick());
            observation.isNewcomer = true;
            hasNewcomers = true;
            all.unsettle(place);
        }
        if (feed == null) {
            observation.sinceTick = simulation.tick();
            if (all.priority(place) > 0) {
                observation.skipEventsDueBy(publication.tick);
            }
        }
    }

    void keepStatesOfNewcomers() {
        for (int place = 0; hasNewcomers && place < all.size(); place++) {
            if (all.slot(place) == Observations.UNSETTLED && all.get(place).isNewcomer) {
                all.get(place).isNewcomer = false;
                all.get(place).keepStateOnEntering();
            }
        }
        hasNewcomers = false;
    }

    /** Stops checking an observation with nothing to send, unless its actor is only concealed and may reappear. */
    void rest(int place, long untilTick) {
        if (all.priority(place) == 0 || all.get(place).actor().isGone()) {
            all.setPriority(place, 0);
            all.rest(place, untilTick);
        }
    }

    /** Moves the client to a team at once, so that no later event goes to the wrong audience. */
    void joinTeam(int next) {
        int before = team;
        if (next == before) {
            return;
        }
        team = next;
        simulation.taps.leftTeam(player, before);
        // A despawned actor may still have events to be heard.
        Set<ServerActor> actors = new LinkedHashSet<>(despawned);
        for (int place = 0; place < all.size(); place++) {
            actors.add(all.get(place).actor());
        }
        simulation.actors().stream()
                .map(simulation::own)
                .filter(this::hasRecentEvents)
                .forEach(actors::add);
        actors.forEach(actor -> changeSides(actor, KindWord.areAllies(before, actor.team()), actor.team()));
    }

    /** Switches the client to the right feed of an actor that is about to join a team. */
    void follow(ServerActor actor, int itsTeam) {
        changeSides(actor, KindWord.areAllies(team, actor.team()), itsTeam);
    }

    private void changeSides(ServerActor actor, boolean wasAlly, int itsTeam) {
        if (wasAlly == KindWord.areAllies(team, itsTeam)
                || !(isChosen(actor) || (hasRecentEvents(actor) && actor.player() != player))) {
            return;
        }
        int place = placeOf(actor);
        if (all.get(place).feed() == null) {
            all.get(place).leaveSide(wasAlly ? Audience.ALLY : Audience.OBSERVER, simulation.tick());
            all.unsettle(place);
        }
        refresh(place, itsTeam);
    }

    /** Whether the client would hear anything of an actor if relevance chose it now. */
    private boolean hasRecentEvents(ServerActor actor) {
        return actor.published != null && publication.recordOf(actor).hasEventsSince(firstTickSeen(actor));
    }

    /**
     * Call it when the client stops owning an actor. The client keeps seeing the actor if relevance last chose it, or
     * chooses it in this tick.
     */
    void letGo(ServerActor actor) {
        boolean isNamed = namedOwn.remove(actor);
        if (!actor.isGone()) {
            Observation observation = all.get(placeOf(actor));
            observation.skipEventsSoFar();
            observation.isShownAlready = true;
            observation.published().addFormerOwner(client, simulation.tick());
            all.unsettle(placeOf(actor));
            if (isNamed) {
                admit(actor, 1);
                observation.keepStateOnEntering();
            }
        } else if (actor.player() != player) {
            // A spawn that despawns with its owner looks like any other to relevance, but the client has heard its
            // events.
            all.get(placeOf(actor)).skipEventsSoFar();
        }
    }

    /**
     * Call it when the client starts to own an actor. Returns the events that it has not acknowledged as an observer,
     * which must be resent as notices.
     */
    List<EventLog.Burst> takeOver(ServerActor actor) {
        int place = placeOf(actor);
        if (all.priority(place) > 0) {
            namedOwn.add(actor);
        }
        all.setPriority(place, 0);
        all.unsettle(place);
        all.get(place).sinceTick = firstTickSeen(actor);
        return all.get(place).handOver(acks, simulation.tick());
    }

    PublishedActor.@Nullable FormerOwner asFormerOwner(Observation observation) {
        return observation.published().formerOwner(client, simulation.tick());
    }

    boolean observes(long id) {
        int place = all.search(id);
        return place >= 0 && all.priority(place) > 0 && !all.get(place).actor().isConcealedFrom(team);
    }

    /** Null if the actor is concealed from the client. */
    @Nullable
    Audience audienceOf(ServerActor actor) {
        return Audience.ofViewer(
                simulation.layout.hasTeamSecrets && KindWord.areAllies(team, actor.team()), actor.isConcealed());
    }

    /** Whether an actor in sight has an event that no snapshot has carried. */
    boolean hasUnsentEvents() {
        publication.publish();
        for (int place = 0; place < all.size() && publication.eventTick > acks.lastTick; place++) {
            int slot = all.slot(place);
            Feed unsettled = slot == Observations.UNSETTLED ? all.get(place).feed() : null;
            slot = unsettled != null ? unsettled.slot : slot;
            if (slot >= 0 && publication.feeds.eventTick(slot) > acks.lastTick) {
                return true;
            }
        }
        return false;
    }
}

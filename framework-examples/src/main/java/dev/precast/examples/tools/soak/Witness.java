package dev.precast.examples.tools.soak;

import dev.precast.ability.Actor;
import dev.precast.actor.ActorListener;
import dev.precast.actor.ActorView;
import dev.precast.id.ActorId;
import dev.precast.net.client.ClientStatus;
import dev.precast.net.client.GameClient;
import dev.precast.net.server.Player;
import dev.precast.net.simulated.LinkConditions;
import dev.precast.net.testkit.SimulatedMatch;
import dev.precast.prediction.FaultListener;
import dev.precast.world.Recording;
import dev.precast.world.World;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A player on a perfect link. It keeps what its client showed at each tick, and what the server would let it see then. */
final class Witness implements ActorListener {
    final GameClient client;
    final ShotLog shots = new ShotLog();

    /** The actors that the client does not predict, by the tick that it showed them at. */
    final NavigableMap<Long, Map<ActorId, long[]>> shown = new TreeMap<>();

    /** The player's own actor as the server confirmed it, by tick. */
    final Map<Long, Map.Entry<ActorId, long[]>> confirmed = new HashMap<>();

    final NavigableMap<Long, Rights> rights = new TreeMap<>();

    /** When each actor came into sight, by the tick shown. Some leave again within the frame. */
    final Map<ActorId, NavigableSet<Long>> entered = new HashMap<>();

    /** The ticks at which each actor was the player's own. Such an actor is shown on another clock. */
    final Map<ActorId, NavigableSet<Long>> ownAt = new HashMap<>();

    /** The ticks after which the player changed team. They may be back before the next tick ends. */
    final Set<Long> changedTeamAfter = new HashSet<>();

    final Map<ActorId, Long> despawnedAt = new HashMap<>();
    final List<Recording> killCams = new ArrayList<>();
    private final Readings readings;
    private final Hands hands;
    private final Journal journal;

    /** One actor's team and concealment at the end of one tick. */
    record Standing(int team, boolean hasConcealingTag) {
        boolean isAllyOf(int viewersTeam) {
            return team != 0 && team == viewersTeam;
        }

        boolean isConcealedFrom(int viewersTeam) {
            return hasConcealingTag && !isAllyOf(viewersTeam);
        }
    }

    /** What decides the player's view at the end of one tick: their team, the relevance, and each actor's standing. */
    record Rights(int team, Predicate<ActorId> isRelevant, Map<ActorId, Standing> standings) {}

    Witness(SimulatedMatch match, Dice dice, Kit kit, Readings readings, Journal journal) {
        this.readings = readings;
        this.journal = journal;
        hands = new Hands(dice, kit);
        client = match.connect(
                        LinkConditions.perfect(),
                        GameClient.builder(kit.clientRules)
                                .listener(shots)
                                .listener((FaultListener) fault -> Truth.judge(fault, "witness", journal))
                                .onKillCam(killCams::add))
                .client();
        client.addListener(this);
    }

    @Override
    public void onEnter(ActorView actor) {
        journal.note("witness", "sees", actor.id(), client.viewTick());
        entered.computeIfAbsent(actor.id(), id -> new TreeSet<>()).add((long) client.viewTick());
    }

    void play(double seconds) {
        hands.play(client.controller(), client.scene(), seconds);
    }

    /** For the end of a tick on the server. */
    void noteRights(Player player, Beacons beacons) {
        World world = player.world();
        noteOwned(player);
        Map<ActorId, Standing> standings = new HashMap<>();
        for (Actor actor : world.actors()) {

            standings.put(actor.id(), new Standing(actor.team(), actor.isConcealedFrom(0)));
        }
        rights.put(world.tick(), new Rights(teamOf(player), beacons.relevantTo(player.id()), standings));
    }

    /** An actor may change hands twice between two ticks, and a player may change team twice. */
    void noteBetweenTicks(Player player) {
        noteOwned(player);
        Rights last = rights.get(player.world().tick());
        if (last != null && last.team() != teamOf(player)) {
            changedTeamAfter.add(player.world().tick());
        }
    }

    private static int teamOf(Player player) {
        Actor own = player.actor();
        return own == null ? 0 : own.team();
    }

    private void noteOwned(Player player) {
        World world = player.world();
        for (Actor actor : world.actors()) {
            if (isUnder(world, actor, player.actor())) {
                noteOwn(actor, world.tick());
            }
        }
    }

    /**
     * If an actor spawns something just as its player loses it, the spawn is sent as the player's own, although they
     * never own it at the end of a tick.
     */
    void noteSpawn(ActorView spawn, long tick) {
        NavigableSet<Long> ticks = ownAt.get(spawn.spawner());
        if (ticks != null && ticks.last() >= tick - 1) {
            noteOwn(spawn, tick);
        }
    }

    private void noteOwn(ActorView actor, long tick) {
        ownAt.computeIfAbsent(actor.id(), id -> new TreeSet<>()).add(tick);
    }

    private static boolean isUnder(World world, @Nullable Actor actor, @Nullable Actor top) {
        return actor != null && (actor.equals(top) || isUnder(world, world.find(actor.owner()), top));
    }

    void afterFrame() {
        if (client.status() != ClientStatus.PLAYING) {
            return;
        }

        ActorView own = client.confirmedActor();
        if (own != null) {
            confirmed.computeIfAbsent(client.snapshotTick(), tick -> Map.entry(own.id(), readings.of(own)));
        }
        shown.computeIfAbsent((long) client.viewTick(), tick -> {
            Map<ActorId, long[]> rows = new HashMap<>();
            for (ActorView actor : client.scene().actors()) {
                if (!actor.equals(client.actor()) && !client.ownedActors().contains(actor)) {
                    rows.put(actor.id(), readings.of(actor));
                }
            }
            return rows;
        });
    }
}

package dev.precast.examples.tools.soak;

import dev.precast.ability.Actor;
import dev.precast.actor.ActorView;
import dev.precast.actor.Scene;
import dev.precast.id.ActorId;
import dev.precast.net.server.Player;
import dev.precast.prediction.Interest;
import dev.precast.variable.Payload;
import dev.precast.world.World;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Raises numbered cues ("beacons") at awkward moments, and computes independently which players must receive each one.
 * It also provides the server's relevance, a "fog" that hides a changing third of the actors.
 */
final class Beacons {
    private final Dice dice;
    private final World world;
    private final int tickRate;
    private final List<Actor> lamps = new ArrayList<>();
    private final List<Actor> crowd = new ArrayList<>();
    private final Map<Actor, Long> sparks = new LinkedHashMap<>();
    private final Map<Long, Set<Long>> dueByPlayer = new HashMap<>();
    private long raised;
    private long settledAt;
    private int fog;

    /** @param crowdSize how many props keep moving, to use up the players' budgets */
    Beacons(Dice dice, World world, int crowdSize) {
        this.dice = dice;
        this.world = world;
        tickRate = world.rules().tickRate();
        settledAt = world.tick() + tickRate;
        for (int i = 0; i < 3; i++) {
            lamps.add(world.spawn(Vocabulary.PROP));
        }
        for (int i = 0; i < crowdSize; i++) {
            crowd.add(world.spawn(Vocabulary.PROP, Payload.of(Vocabulary.VELOCITY, dice.between(1, 9))));
        }
    }

    void chooseRelevant(Player player, Scene scene, Interest interest) {
        scene.actors().forEach(actor -> interest.add(actor, priority(player.id(), actor)));
    }

    private int priority(long player, ActorView actor) {
        if (actor.archetype().equals(Fights.VEILED)) {
            return 0;
        }
        return fog == 0 || actor.archetype().equals(Teams.BANNER) ? 1 : priorityIn(fog, player, actor.id());
    }

    private static int priorityIn(int fog, long player, ActorId actor) {
        return (int) ((actor.value() + player + fog) % 3);
    }

    /** Which ids the present fog lets through to a player, those of actors that are gone included. */
    Predicate<ActorId> relevantTo(long player) {
        int fogNow = fog;
        Set<ActorId> banners = world.actors().stream()
                .filter(actor -> actor.archetype().equals(Teams.BANNER))
                .map(Actor::id)
                .collect(Collectors.toSet());
        return id -> fogNow == 0 || banners.contains(id) || priorityIn(fogNow, player, id) > 0;
    }

    /** Raises a beacon on an actor that spawns, and despawns within two ticks. */
    void spark(List<Long> audience) {
        Actor spark = world.spawn(Vocabulary.PROP);
        raise(spark, audience);
        sparks.put(spark, world.tick() + dice.between(0, 2));
        putOutSparks();
    }

    void putOutSparks() {
        sparks.forEach((spark, end) -> {
            if (end <= world.tick()) {
                spark.despawn();
            }
        });
        sparks.keySet().removeIf(spark -> !spark.exists());
    }

    void killOneOfTheCrowd(List<Long> audience) {
        if (!crowd.isEmpty()) {
            Actor victim = crowd.remove(dice.between(0, crowd.size() - 1));
            raise(victim, audience);
            victim.despawn();
        }
    }

    /**
     * Changes the fog in the tick of a beacon. Players who lose sight of its actor and players who gain it must both
     * receive it.
     */
    void shiftFog(List<Player> players, List<Long> audience) {
        // Wait until relevance has run for the last beacon's actor, or the new fog would change that beacon's audience.
        if (world.tick() >= settledAt) {
            Actor lamp = dice.pick(lamps);
            raise(lamp, audience);
            fog = dice.between(0, 3);
            players.forEach(Player::refreshRelevance);
            expect(lamp, audience);
        }
    }

    void raise(Actor actor, List<Long> audience) {
        actor.cue(Vocabulary.BEACON, Payload.EMPTY.with(Vocabulary.ORIGIN, ++raised));
        expect(actor, audience);
        settledAt = Math.max(settledAt, world.tick() + tickRate / 4);
    }

    private void expect(Actor actor, List<Long> audience) {
        audience.stream()
                .filter(player -> priority(player, actor) > 0)
                .forEach(player -> dueTo(player).add(raised));
    }

    /** The numbers of the beacons that a player must hear. */
    Set<Long> dueTo(long player) {
        return dueByPlayer.computeIfAbsent(player, added -> new TreeSet<>());
    }

    void rest() {
        Stream.of(lamps, crowd, sparks.keySet()).flatMap(Collection::stream).forEach(Actor::despawn);
    }
}

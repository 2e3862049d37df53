package dev.precast.examples.tools.scenario;

import static dev.precast.examples.abilities.Hero.HEALTH;
import static dev.precast.examples.abilities.Hero.X;
import static dev.precast.examples.abilities.Hero.Y;

import dev.precast.ability.Actor;
import dev.precast.examples.abilities.Frostbolt;
import dev.precast.examples.abilities.Hero;
import dev.precast.net.server.GameServer;
import dev.precast.net.server.Player;
import dev.precast.net.server.ServerBuilder;
import dev.precast.variable.Payload;
import dev.precast.world.World;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A scenario's server side. Each player gets a lane of their own, with a partner to hit or heal. */
public final class Lanes {
    private static final float LANE_METRES = 20;

    private final Scenario scenario;
    private final World world;
    private final List<Lane> lanes = new ArrayList<>();
    private @Nullable Retuner retuner;
    private boolean stunning;

    /** Adds the scenario's server-only systems to the world. */
    public Lanes(Scenario scenario, World world) {
        this.scenario = scenario;
        this.world = world;
        stunning = scenario.isStunned();
        world.addSystem(ignored -> lanes.forEach(this::tend));
        if (scenario == Scenario.DASH_RETUNED) {
            retuner = new Retuner(world);
            world.addSystem(ignored -> Optional.ofNullable(retuner).ifPresent(Retuner::run));
        }
        if (scenario == Scenario.PROJECTILE) {
            world.addSystem(Frostbolt::hit);
        }
    }

    /** The settings of a server that gives each player a lane, for as long as they stay. */
    public static ServerBuilder server(Scenario scenario) {
        World world = World.builder(scenario.rules())
                .seed(new SecureRandom().nextLong())
                .data(Scenario.PIT)
                .build();
        Lanes lanes = new Lanes(scenario, world);
        Map<Player, Lane> taken = new HashMap<>();
        return optIn(scenario, GameServer.builder(world))
                .onJoin(player -> player.control(taken.computeIfAbsent(player, key -> lanes.open()).hero))
                .onLeave((player, reason) ->
                        Optional.ofNullable(taken.remove(player)).ifPresent(lanes::close));
    }

    /** Has a server allow live tuning, if the scenario needs that. */
    public static ServerBuilder optIn(Scenario scenario, ServerBuilder server) {
        return scenario == Scenario.DASH_RETUNED ? server.liveTuning() : server;
    }

    /** Times any retunes from the script's first tick, so that runs with and without a network meet the same ones. */
    public void beginScript(long tick) {
        if (retuner != null) {
            retuner.countFrom(tick);
        }
    }

    /** Spawns a hero and a partner in the first free lane. */
    public Lane open() {
        int number = 0;
        while (number < lanes.size() && lanes.get(number).number == number) {
            number++;
        }
        Payload place = Payload.of(Y, number * LANE_METRES);
        Lane lane = new Lane(
                number,
                world.spawn(Hero.ARCHETYPE, place),
                world.spawn(Hero.ARCHETYPE, place.with(X, scenario.partnerDistance())));
        lane.hero.grant(scenario.ability());
        lane.nextStun = nextStun();
        lanes.add(number, lane);
        return lane;
    }

    private void close(Lane lane) {
        lanes.remove(lane);
        lane.hero.despawn();
        lane.partner.despawn();
    }

    /** Ends the stuns or retunes of a scenario that has them. */
    public void stopInterfering() {
        retuner = null;
        stunning = false;
    }

    private void tend(Lane lane) {
        if (stunning && world.tick() >= lane.nextStun) {
            lane.hero.applyToSelf(Hero.STUN);
            lane.nextStun = nextStun();
        }
        // Reset the partner's health, so that there is always something to hurt or to heal.
        float health = lane.partner.get(HEALTH);
        if (scenario == Scenario.CHANNEL ? health == 100 : health == 0) {
            lane.partner.setBase(HEALTH, scenario == Scenario.CHANNEL ? 20 : 100);
        }
    }

    /** Four to six seconds on, so that the stuns never fall into step with the script. */
    private long nextStun() {
        return world.tick()
                + Math.round((4 + 2 * world.random()) * world.rules().tickRate());
    }

    /** One player's part of the stage. */
    public static final class Lane {
        private final int number;
        private final Actor hero;
        private final Actor partner;
        private long nextStun;

        private Lane(int number, Actor hero, Actor partner) {
            this.number = number;
            this.hero = hero;
            this.partner = partner;
        }

        /** Has the scenario's ability. */
        public Actor hero() {
            return hero;
        }

        /** Stands still. A second player may control it. */
        public Actor partner() {
            return partner;
        }
    }
}

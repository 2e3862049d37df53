package dev.precast.examples.tools.measure;

import dev.precast.examples.abilities.fights.HomingBolt;
import dev.precast.examples.abilities.fights.Lunge;
import dev.precast.examples.tools.scenario.Duel;
import dev.precast.examples.tools.scenario.Ring;
import dev.precast.net.client.GameClient;
import dev.precast.world.World;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Compares how each interaction of a duel first showed on the measured client with what the server decided. */
final class Referee {
    private final Duel duel;
    private final Spotter client;
    private final Spotter server;

    /** Starts listening to both machines. */
    Referee(Duel duel, Ring ring, World world, GameClient player) {
        this.duel = duel;
        LongSupplier shownTick = player.isPredicting() ? player::tick : player::snapshotTick;
        client = spotter(duel, new Screen(player.scene(), ring, player::tick, shownTick));
        Screen truth = new Screen(world, ring, world::tick, world::tick);
        server = duel == Duel.BODY_BLOCK ? new TrailSpotter(truth) : spotter(duel, truth);
        // A body block is judged by positions alone, so it needs no listeners.
        if (duel != Duel.BODY_BLOCK) {
            player.addListener(client);
            world.addListener(server);
        }
    }

    private static Spotter spotter(Duel duel, Screen screen) {
        return switch (duel) {
            case LUNGE, PET -> AttackSpotter.ofRush(screen, Lunge.REACH);
            case HITSCAN -> AttackSpotter.ofShot(screen);
            case HOMING -> AttackSpotter.ofProjectile(screen, HomingBolt.RADIUS);
            case BARRIER -> AttackSpotter.ofHarmlessSpawn(screen);
            case PARRY, KNOCKBACK, KNOCKBACK_AT_ONCE -> new BlowSpotter(screen);
            case BODY_BLOCK -> new ContactSpotter(screen);
        };
    }

    /** An interaction that only one machine had is a disagreement. */
    static boolean agree(Duel duel, @Nullable Showing shown, @Nullable Showing decided) {
        if (shown == null || decided == null) {
            return false;
        }
        return switch (duel) {
            case LUNGE, PET -> shown.samePlace(decided) && shown.sameOutcome(decided);
            case BODY_BLOCK -> shown.samePlace(decided);
            case HITSCAN, PARRY -> shown.sameOutcome(decided);
            case HOMING, BARRIER -> shown.sameTick(decided) && shown.samePlace(decided) && shown.sameOutcome(decided);
            case KNOCKBACK, KNOCKBACK_AT_ONCE -> shown.sameTick(decided);
        };
    }

    /** Call after each frame of the match. */
    void endFrame() {
        for (Spotter spotter : List.of(client, server)) {
            spotter.screen.endFrame();
            spotter.endFrame();
        }
    }

    void report(Figures figures) {
        Set<Long> interactions = new HashSet<>(client.showings.keySet());
        if (duel != Duel.BODY_BLOCK) {
            interactions.addAll(server.showings.keySet());
        }
        long disagreed = interactions.stream()
                .filter(each -> !agree(duel, client.showings.get(each), server.showings.get(each)))
                .count();
        figures.put(Figure.INTERACTIONS, interactions.size());
        figures.put(Figure.DISAGREED, 1000.0 * disagreed / Math.max(1, interactions.size()));
        client.lateness.median().ifPresent(ticks -> figures.put(Figure.SHOWN_LATE, ticks));
    }

    /** The share of the server's decisions in which something was hit, from 0 to 1. */
    double hitShare() {
        return server.showings.values().stream().filter(Showing::hit).count() / (double) server.showings.size();
    }
}

package dev.precast.examples.arena.match;

import dev.precast.ability.Actor;
import dev.precast.actor.EffectView;
import dev.precast.examples.arena.play.Effects;
import dev.precast.net.server.Player;
import dev.precast.world.World;
import java.time.Duration;
import java.util.Set;

/** Sends a kill cam to each player who dies. */
final class KillCamCrew {
    static final Duration LENGTH = Duration.ofMillis(2500);

    /** The clip is sent this long after the death, so that it shows the death too. */
    private static final int TICKS_AFTER_DEATH = 20;

    private KillCamCrew() {}

    static void follow(World world, Set<Player> players) {
        world.addSystem(ignored -> players.forEach(KillCamCrew::sendWhenDue));
    }

    private static void sendWhenDue(Player player) {
        Actor fighter = player.actor();
        EffectView wait = fighter == null ? null : fighter.findEffect(Effects.RESPAWNING);
        if (wait != null && player.world().tick() == wait.duration().startTick() + TICKS_AFTER_DEATH) {
            player.sendKillCam(LENGTH);
        }
    }
}

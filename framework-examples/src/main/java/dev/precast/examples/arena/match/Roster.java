package dev.precast.examples.arena.match;

import dev.precast.ability.Actor;
import dev.precast.examples.arena.play.Bots;
import dev.precast.examples.arena.play.Fighters;
import dev.precast.examples.arena.play.Model;
import dev.precast.examples.arena.play.Referee;
import dev.precast.net.server.Player;
import dev.precast.world.World;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The server's fighters, and the {@link Model} that they all use. Any player may switch it, for the whole match. */
final class Roster {
    /** A switch respawns everyone, so a player who floods the server with requests gets one a second. */
    private static final int SECONDS_BETWEEN_SWITCHES = 1;

    private final World world;
    private final Bots bots;
    private final Set<Player> players = new LinkedHashSet<>();
    private Model model;
    private Model wanted;
    private long nextSwitchTick;

    Roster(World world, Bots bots, Model model) {
        this.world = world;
        this.bots = bots;
        this.model = model;
        wanted = model;
        world.addSystem(ignored -> switchWhenDue());
    }

    /** The message with which a client asks for a model. */
    static byte[] requestFor(Model model) {
        return model.name().getBytes(StandardCharsets.UTF_8);
    }

    Set<Player> players() {
        return Collections.unmodifiableSet(players);
    }

    void join(Player player) {
        player.control(Referee.admit(world, model.twinOf(Fighters.PLAYER)));
        players.add(player);
    }

    void leave(Player player) {
        Optional.ofNullable(player.actor()).ifPresent(Actor::despawn);
        players.remove(player);
    }

    void takeRequest(Player player, byte[] message) {
        Stream.of(Model.values())
                .filter(each -> Arrays.equals(requestFor(each), message))
                .findAny()
                .ifPresentOrElse(asked -> wanted = asked, () -> player.kick("the arena has no such model"));
    }

    private void switchWhenDue() {
        if (wanted == model || world.tick() < nextSwitchTick) {
            return;
        }
        model = wanted;
        nextSwitchTick =
                world.tick() + (long) SECONDS_BETWEEN_SWITCHES * world.rules().tickRate();
        bots.switchTo(model);
        for (Player player : players) {
            Actor fighter = player.actor();
            if (fighter != null) {
                player.control(Referee.replace(world, fighter, model.twinOf(Fighters.PLAYER)));
            }
        }
    }
}

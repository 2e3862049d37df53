package dev.precast.examples.arena.match;

import dev.precast.cue.CueEvent;
import dev.precast.cue.CueListener;
import dev.precast.examples.arena.play.ArenaRules;
import dev.precast.examples.arena.play.Bots;
import dev.precast.examples.arena.play.Cues;
import dev.precast.examples.arena.play.Model;
import dev.precast.net.server.GameServer;
import dev.precast.net.server.ServerBuilder;
import dev.precast.world.MatchRecorder;
import dev.precast.world.World;

/** The arena's server, the same whether a window hosts it or the {@code server} command does. */
public final class ArenaServer {
    /** How many bots there are unless the player asks for another number. */
    public static final int USUAL_BOTS = 4;

    /** The name of the match that {@link #practice} is for. */
    public static final String PRACTICE = "practice";

    private static final int MAX_PLAYERS = 16;

    private ArenaServer() {}

    /** A field with the boss and the bots on it, ready to start on any transport. */
    public static ServerBuilder builder(int botCount, Model model, long seed) {
        World world = ArenaRules.world(seed);
        Bots bots = new Bots(world);
        bots.admit(botCount, model, seed);
        Roster roster = new Roster(world, bots, model);
        KillCamCrew.follow(world, roster.players());
        return serving(world, roster).killCams(KillCamCrew.LENGTH);
    }

    private static ServerBuilder serving(World world, Roster roster) {
        return GameServer.builder(world)
                .maxPlayers(MAX_PLAYERS)
                .onJoin(roster::join)
                .onMessage(roster::takeRequest)
                .onLeave((player, reason) -> roster.leave(player));
    }

    /** A field on which each player is alone. */
    public static ServerBuilder practice(long seed) {
        World world = ArenaRules.world(seed);
        return serving(world, new Roster(world, new Bots(world), Model.PAST))
                .relevance((player, scene, interest) -> {});
    }

    /** Notes each death in a recording, for its scrub bar. */
    public static void markKills(World world, MatchRecorder recorder) {
        world.addListener(new CueListener() {
            @Override
            public void onCuePlayed(CueEvent event) {
                if (event.cue().equals(Cues.KILLED)) {
                    recorder.mark(event.payload().target() + " killed " + event.actor());
                }
            }
        });
    }
}

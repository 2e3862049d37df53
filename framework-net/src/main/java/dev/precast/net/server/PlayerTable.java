package dev.precast.net.server;

import dev.precast.ability.Actor;
import dev.precast.net.internal.support.Text;
import dev.precast.net.internal.wire.Hello;
import dev.precast.net.internal.wire.Welcome;
import dev.precast.net.transport.Connection;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The players, from joining to leaving. A failure of one player is contained here, and does not affect the others. */
final class PlayerTable {
    static final String LOGGED_IN_ELSEWHERE = "the player logged in elsewhere";
    static final String RECONNECTED_SINCE = "the player has reconnected since";
    private static final int RESUME_TOKEN_BYTES = 16;
    private static final int REMEMBERED_DISPLACED = 4096;

    private final Settings settings;
    private final ServerCounters counters;
    private final ServerLog log;
    private final List<Player> players = new ArrayList<>();
    private final List<Player> view = Collections.unmodifiableList(players);
    private final Map<String, Player> byResumeToken = new HashMap<>();
    private final Map<String, Player> byIdentity = new HashMap<>();
    private final Set<String> displacedTokens = new LinkedHashSet<>();
    private final SecureRandom random = new SecureRandom();
    private final ByteBuffer datagram = ByteBuffer.allocate(Connection.MAX_DATAGRAM_BYTES);
    private final PlayersByActor holders = new PlayersByActor();

    @SuppressWarnings("UnnecessaryLambda") // Kept, so that a tick does not allocate one.
    private final Consumer<Consumer<Player>> forEachPlayer = action -> players.forEach(player -> tell(action, player));

    final LiveTuning tuning;
    private long lastId;
    private boolean isClosing;

    PlayerTable(Settings settings, ServerCounters counters, ServerLog log) {
        this.settings = settings;
        this.counters = counters;
        this.log = log;
        this.tuning = new LiveTuning(settings);
    }

    List<Player> players() {
        return view;
    }

    /** Sends the players any new numbers. */
    void followTuning() {
        tuning.follow(forEachPlayer);
    }

    /** The player with this identity. Anonymous players are never found. */
    @Nullable
    Player find(String identity) {
        return byIdentity.get(identity);
    }

    boolean hasIdentities() {
        return !byIdentity.isEmpty();
    }

    void join(
            String identity,
            Logins.@Nullable Claim claim,
            @Nullable HeldCharacter character,
            Hello hello,
            Connection connection) {
        Player player = new Player(++lastId, identity, claim, character, settings, counters, holders);
        players.add(player);
        if (!identity.isEmpty()) {
            byIdentity.put(identity, player);
        }
        counters.players = players.size();
        issueResumeToken(player);
        attach(player, hello, connection);
        long newestBefore = newestActor();
        try {
            if (character != null) {
                player.takeCharacter(character);
            }
            settings.onJoin().accept(player);
        } catch (Throwable e) {
            fail(player, e);
            // A character that is half loaded must not reach onLeave, which would save it over the whole one.
            if (character != null) {
                character.discard(e);
                character.played().despawn();
            }
            Actor actor = player.actor();
            if (actor != null && actor.id().value() > newestBefore) {
                despawnActorOf(player);
            }
        }
    }

    /** Hands a player, connected or not, to a new login with the same identity. */
    void takeOver(Player player, Hello hello, Connection connection) {
        noteDisplaced(player);
        issueResumeToken(player);
        reconnect(player, hello, connection, LOGGED_IN_ELSEWHERE);
    }

    private void noteDisplaced(Player player) {
        if (displacedTokens.size() == REMEMBERED_DISPLACED) {
            displacedTokens.remove(displacedTokens.iterator().next());
        }
        displacedTokens.add(player.resumeToken);
    }

    /**
     * Whether another login displaced this client. It may not displace that one in turn, or two games that both
     * reconnect by themselves would take turns for ever.
     */
    boolean wasDisplaced(Hello hello) {
        return displacedTokens.contains(hello.resumeToken());
    }

    private void issueResumeToken(Player player) {
        byte[] token = new byte[RESUME_TOKEN_BYTES];
        random.nextBytes(token);
        byResumeToken.remove(player.resumeToken);
        player.resumeToken = HexFormat.of().formatHex(token);
        byResumeToken.put(player.resumeToken, player);
    }

    /** False if the hello's resume token matches no player. */
    boolean resume(Hello hello, Connection connection) {
        Player player = byResumeToken.get(hello.resumeToken());
        if (player == null || player.leaveReason != null) {
            return false;
        }
        if (player.hasOvertaken(hello)) {
            Arrival.close(connection, RECONNECTED_SINCE, log.faults);
            return true;
        }
        // The client may know of a lost connection before the server does.
        reconnect(player, hello, connection, "the player reconnected");
        return true;
    }

    private void reconnect(Player player, Hello hello, Connection connection, String reasonForOldConnection) {
        if (player.held != null) {
            player.held.cancelTransfer("the player reconnected");
        }
        detach(player, reasonForOldConnection);
        attach(player, hello, connection);
        Actor actor = player.actor();
        if (actor != null) {
            try {
                player.control(actor);
            } catch (IllegalArgumentException unfit) {
                log.faults.error(player + " is back, but as a spectator", unfit);
                player.spectate();
            }
        }
        try {
            settings.onReconnect().accept(player);
        } catch (Throwable e) {
            log.faults.error("onReconnect failed for " + player, e);
        }
    }

    long newestActor() {
        List<Actor> actors = settings.world().actors();
        return actors.isEmpty() ? 0 : actors.get(actors.size() - 1).id().value();
    }

    void removeLeavers() {
        // An onLeave may kick a player whom the loop has already passed.
        boolean removed;
        do {
            removed = false;
            for (int i = 0; i < players.size(); i++) {
                Player player = players.get(i);
                String reason = reasonToLeave(player);
                if (reason != null) {
                    players.remove(i--);
                    leave(player, reason);
                    removed = true;
                }
            }
        } while (removed);
    }

    private @Nullable String reasonToLeave(Player player) {
        if (player.claim != null && player.claim.isWantedElsewhere()) {
            player.kick(LOGGED_IN_ELSEWHERE);
        } else if (player.link == null && player.secondsAway >= settings.graceSeconds()) {
            player.kick(player.lostReason);
        }
        return player.leaveReason;
    }

    void close(String reason) {
        isClosing = true;
        players.forEach(player -> player.kick(reason));
        removeLeavers();
    }

    private void leave(Player player, String reason) {
        byResumeToken.remove(player.resumeToken);
        if (reason.equals(LOGGED_IN_ELSEWHERE)) {
            noteDisplaced(player);
        }
        byIdentity.remove(player.identity());
        counters.players = players.size();
        detach(player, reason);
        player.leave();
        HeldCharacter character = player.held;
        if (character != null) {
            character.beforeLeaving();
            runOnLeave(player, reason);
            tell(leaver -> character.leave(), player);
        } else if (!runOnLeave(player, reason) && !isClosing) {
            // At a shutdown actors stay, since the game may save the world afterwards.
            despawnActorOf(player);
        }
        if (player.claim != null) {
            player.claim.release();
        }
    }

    /** Returns whether the game has dealt with the actor. */
    private boolean runOnLeave(Player player, String reason) {
        BiConsumer<Player, String> onLeave = settings.onLeave();
        if (onLeave == null) {
            return false;
        }
        try {
            onLeave.accept(player, reason);
            return true;
        } catch (Throwable e) {
            log.faults.error("onLeave failed for " + player, e);
            return false;
        }
    }

    private void despawnActorOf(Player player) {
        Actor actor = player.actor();
        if (actor != null && !holders.isHeldByAnother(actor, player)) {
            tell(ignored -> actor.despawn(), player);
        }
    }

    private void attach(Player player, Hello hello, Connection connection) {
        player.firstToken = hello.firstToken();
        player.attempt = hello.attempt();
        PlayerConnection link = new PlayerConnection(player, hello, connection, settings, datagram, log.faults);
        player.link = link;
        Welcome welcome = new Welcome(player.id(), settings.snapshotTicks(), player.resumeToken);
        tell(
                attached -> {
                    tuning.introduce(link);
                    link.sendMessage(welcome.encode());
                },
                player);
    }

    void lose(Player player, String reason) {
        player.lostReason = Text.plain(reason);
        player.secondsAway = 0;
        detach(player, reason);
    }

    private static void detach(Player player, String reason) {
        PlayerConnection link = player.link;
        if (link != null) {
            player.link = null;
            player.nextKey = link.close(reason);
        }
    }

    private void tell(Consumer<Player> callback, Player player) {
        try {
            callback.accept(player);
        } catch (Throwable e) {
            fail(player, e);
        }
    }

    void fail(Player player, Throwable cause) {
        log.faults.error("An exception while handling " + player, cause);
        player.kick(Arrival.FAILED);
    }
}

package dev.precast.net.server;

import static java.util.Objects.requireNonNull;

import dev.precast.internal.authority.Simulation;
import dev.precast.net.internal.replication.wire.ProtocolException;
import dev.precast.net.internal.support.Text;
import dev.precast.net.internal.wire.Hello;
import dev.precast.net.internal.wire.RulesDigest;
import dev.precast.net.transport.Transport;
import dev.precast.rules.Rules;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Takes each new connection through the handshake, to a place among the players or a refusal. */
final class Entrance {
    private final Settings settings;
    private final Transport transport;
    private final PlayerTable playerTable;
    private final @Nullable Characters characters;
    private final Drain drain;
    private final ServerLog log;

    private final List<Arrival> waiting = new ArrayList<>();

    /** The places reserved for clients whose characters are still loading. */
    private int promisedPlaces;

    private @Nullable Rules digested;
    private ByteBuffer rulesDigest = ByteBuffer.allocate(0);

    Entrance(
            Settings settings,
            Transport transport,
            PlayerTable playerTable,
            @Nullable Characters characters,
            Drain drain,
            ServerLog log) {
        this.characters = characters;
        this.drain = drain;
        this.settings = settings;
        this.transport = transport;
        this.playerTable = playerTable;
        this.log = log;
    }

    void update(double seconds) {
        Arrival.acceptInto(waiting, transport, log.faults);
        if (!waiting.isEmpty()) {
            waiting.removeIf(arrival -> isSettled(arrival, seconds));
        }
    }

    boolean hasPromisedPlaces() {
        return promisedPlaces > 0;
    }

    void close(String reason) {
        waiting.forEach(this::giveCharacterBack);
        waiting.forEach(arrival -> Arrival.close(arrival.connection, reason, log.faults));
        waiting.clear();
    }

    private boolean isSettled(Arrival arrival, double seconds) {
        try {
            String closeReason = arrival.connection.closeReason();
            if (closeReason != null) {
                return refuse(arrival, JoinRefusal.CLOSED, closeReason);
            }
            Hello hello = arrival.hello();
            return (hello != null && decide(arrival, hello))
                    || (arrival.outlasts(seconds, limitFor(arrival))
                            && refuse(arrival, JoinRefusal.TOO_SLOW, Arrival.TOO_SLOW));
        } catch (ProtocolException e) {
            return refuse(arrival, JoinRefusal.MALFORMED, log.offence("a new client", e));
        } catch (Throwable thrown) {
            log.faults.error("An exception while handling a new client", thrown);
            return refuse(arrival, JoinRefusal.FAILED, Arrival.FAILED);
        }
    }

    /** False while the client must wait. */
    private boolean decide(Arrival arrival, Hello hello) {
        if (!hello.gameVersion().equals(settings.gameVersion())) {
            return refuse(
                    arrival,
                    JoinRefusal.VERSION,
                    "the server runs version '" + settings.gameVersion() + "' of the game, and the client '"
                            + Text.plain(hello.gameVersion()) + "'");
        }
        boolean sameRules = playerTable.tuning.accepts(hello);
        if (sameRules && playerTable.resume(hello, arrival.connection)) {
            return true;
        }
        String drainReason = drain.reason();
        if (drainReason != null && !playerTable.hasIdentities() && arrival.character == null) {
            return refuse(arrival, JoinRefusal.DRAINING, drainReason);
        }
        Admission admission = arrival.authenticate(authenticatorFor(hello), hello.token(), log.faults);
        if (admission == null) {
            return false;
        }
        if (!admission.accepted) {
            return refuse(arrival, JoinRefusal.TOKEN, admission.text);
        }
        if (!sameRules) {
            // Sent only after authentication, so that strangers learn no names of definitions.
            arrival.connection.sendMessage(rulesDigest());
            return refuse(arrival, JoinRefusal.RULES, RulesDigest.DIFFERENT);
        }
        return admit(arrival, hello, admission.text);
    }

    /** False while another server or match still has this identity. */
    private boolean admit(Arrival arrival, Hello hello, String identity) {
        // A leaver's onLeave may save what this client's onJoin loads.
        playerTable.removeLeavers();
        Player present = playerTable.find(identity);
        if (present != null) {
            return hello.ticket().isEmpty()
                    ? takeOver(present, arrival, hello)
                    : refuse(arrival, JoinRefusal.TOKEN, "the player is there already");
        }
        if (arrival.character == null && refusesForRoom(arrival)) {
            return true;
        }
        if (characters == null || identity.isEmpty()) {
            return join(arrival, hello, identity);
        }
        if (!Characters.canStore(identity)) {
            return refuse(
                    arrival, JoinRefusal.CHARACTER, "an identity may have up to 256 bytes of valid text, and no NUL");
        }
        HeldCharacter character = arrival.character;
        if (character == null && characters.isBackedUp()) {
            return refuse(arrival, JoinRefusal.CHARACTER, Characters.UNAVAILABLE);
        } else if (character == null) {
            arrival.character = characters.fetch(identity, requestOf(hello));
            promisedPlaces += arrival.character == null ? 0 : 1;
        } else if (character.refusal() != null) {
            return refuse(arrival, JoinRefusal.CHARACTER, character.refusal());
        } else if (character.isLoaded() && join(arrival, hello, identity)) {
            return true;
        }
        arrival.keepWaiting();
        return false;
    }

    private String requestOf(Hello hello) {
        if (!hello.ticket().isEmpty()) {
            return Ticket.digestOf(hello.ticket());
        }
        return playerTable.wasDisplaced(hello) ? HeldCharacter.IF_FREE : "";
    }

    private boolean refusesForRoom(Arrival arrival) {
        String drainReason = drain.reason();
        if (drainReason != null) {
            return refuse(arrival, JoinRefusal.DRAINING, drainReason);
        }
        return playerTable.players().size() + promisedPlaces >= settings.maxPlayers()
                && refuse(arrival, JoinRefusal.FULL, Arrival.FULL);
    }

    /** False while another match of the same router has the identity, or if the world refuses the character. */
    private boolean join(Arrival arrival, Hello hello, String identity) {
        Logins.Claim claim = null;
        if (!identity.isEmpty() && arrival.connection instanceof RoutedConnection routed) {
            boolean mayDisplace = !playerTable.wasDisplaced(hello);
            claim = routed.logins.tryClaim(identity, mayDisplace);
            if (claim == null) {
                return !mayDisplace && refuse(arrival, JoinRefusal.TOKEN, PlayerTable.LOGGED_IN_ELSEWHERE);
            }
        }
        HeldCharacter character = arrival.character;
        if (character != null) {
            if (!character.restore()) {
                if (claim != null) {
                    claim.release();
                }
                return false;
            }
            arrival.character = null;
            promisedPlaces--;
        }
        playerTable.join(identity, claim, character, hello, arrival.connection);
        return true;
    }

    private void giveCharacterBack(Arrival arrival) {
        if (arrival.character != null) {
            arrival.character.release();
            arrival.character = null;
            promisedPlaces--;
        }
    }

    private double limitFor(Arrival arrival) {
        return settings.timeoutSeconds() + (characters != null && arrival.waitsForStore ? characters.leaseSeconds : 0);
    }

    private Function<String, ? extends CompletionStage<Admission>> authenticatorFor(Hello hello) {
        Characters held = characters;
        if (hello.ticket().isEmpty()) {
            return settings.authenticator();
        }
        return token -> held != null
                ? held.checkTicket(hello)
                : CompletableFuture.completedStage(Admission.refuse("the destination has no character store"));
    }

    private boolean takeOver(Player player, Arrival arrival, Hello hello) {
        // A connection that its client has given up must not displace that client's next one.
        String closeReason =
                player.hasOvertaken(hello) ? PlayerTable.RECONNECTED_SINCE : arrival.connection.closeReason();
        if (closeReason != null) {
            return refuse(arrival, JoinRefusal.CLOSED, closeReason);
        }
        if (player.isConnected() && playerTable.wasDisplaced(hello)) {
            return refuse(arrival, JoinRefusal.TOKEN, PlayerTable.LOGGED_IN_ELSEWHERE);
        }
        playerTable.takeOver(player, hello, arrival.connection);
        return true;
    }

    private ByteBuffer rulesDigest() {
        SortedMap<Long, Rules> tunings = Simulation.of(settings.world()).retunes();
        Rules latest = requireNonNull(tunings.get(tunings.lastKey()));
        if (latest != digested) {
            digested = latest;
            rulesDigest = RulesDigest.encode(latest.digests());
        }
        return rulesDigest.duplicate();
    }

    private boolean refuse(Arrival arrival, JoinRefusal kind, String reason) {
        giveCharacterBack(arrival);
        Arrival.close(arrival.connection, reason, log.faults);
        log.refused(kind, reason);
        return true;
    }
}

package dev.precast.net.server;

import dev.precast.internal.state.Prefetch;
import dev.precast.net.internal.replication.wire.ProtocolException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** The loops of an update that read every player's packets and write their snapshots. One player's failure stops none. */
final class PlayerTraffic {
    private final PlayerTable table;
    private final List<Player> players;
    private final @Nullable Executor executor;
    private final ServerLog log;
    private final KillCamTurns killCamTurns = new KillCamTurns();
    private final Prefetch prefetch = new Prefetch();
    private final List<PlayerConnection> due = new ArrayList<>();

    PlayerTraffic(PlayerTable table, Settings settings, ServerLog log) {
        this.table = table;
        this.log = log;
        players = table.players();
        executor = settings.executor();
    }

    /** Reads the waiting packets, which count as arriving at this time on the server's clock. */
    void receive(double seconds, double serverTime) {
        for (int i = 0; i < players.size(); i++) {
            if (i % Prefetch.BATCH == 0) {
                prefetchLinks(i, PlayerConnection::prefetchForReceiving);
            }
            Player player = players.get(i);
            PlayerConnection link = player.link;
            if (link == null) {
                player.secondsAway += seconds;
            } else {
                receive(player, link, seconds, serverTime);
            }
        }
        table.removeLeavers();
    }

    private void prefetchLinks(int first, ToLongFunction<PlayerConnection> load) {
        long sum = 0;
        for (int i = first; isCrowded() && i < Math.min(players.size(), first + Prefetch.BATCH); i++) {
            PlayerConnection link = players.get(i).link;
            sum += link == null ? 0 : load.applyAsLong(link);
        }
        prefetch.keep(sum);
    }

    private boolean isCrowded() {
        return players.size() >= Prefetch.FEWEST_ITEMS;
    }

    private void receive(Player player, PlayerConnection link, double seconds, double serverTime) {
        try {
            String lost = link.receive(seconds, serverTime);
            if (lost != null) {
                table.lose(player, lost);
            }
        } catch (ProtocolException e) {
            player.kick(log.offence(player, e));
        } catch (Throwable e) {
            table.fail(player, e);
        }
    }

    void refreshStaleRelevance() {
        for (int i = 0; i < players.size(); i++) {
            Player player = players.get(i);
            try {
                if (player.link != null && player.leaveReason == null) {
                    player.link.relevance.refreshIfStale();
                }
            } catch (Throwable e) {
                table.fail(player, e);
            }
        }
    }

    void sendSnapshots() {
        killCamTurns.beginTick();
        long newestActor = table.newestActor();
        for (int first = 0; first < players.size(); first += Prefetch.BATCH) {
            prefetchLinks(first, link -> link.sender.prefetch() + link.session.prefetchForRelevance());
            int firstDue = due.size();
            for (int i = first; i < Math.min(players.size(), first + Prefetch.BATCH); i++) {
                PlayerConnection link = begin(players.get(i), newestActor);
                if (link != null) {
                    due.add(link);
                }
            }
            if (executor == null) {
                encodeFrom(firstDue);
            }
        }
        if (executor != null) {
            due.forEach(link -> link.sender.prepare());
            SharedWork.run(due, link -> link.sender.encode(), executor, log.faults);
        }
        // Send after all encoding. A failed send drops the player, which changes the world. Also, a burst of sends
        // wakes the network's thread only once.
        for (int i = 0; i < due.size(); i++) {
            send(due.get(i));
        }
        due.clear();
    }

    /** Encodes the last few due snapshots, while their players' state is still in the cache. */
    private void encodeFrom(int first) {
        long sum = 0;
        for (int i = first; isCrowded() && i < due.size(); i++) {
            sum += due.get(i).session.prefetchForSnapshot();
        }
        prefetch.keep(sum);
        for (int i = first; i < due.size(); i++) {
            due.get(i).sender.encode();
        }
    }

    /** Returns the player's link if a snapshot is due. */
    private @Nullable PlayerConnection begin(Player player, long newestActor) {
        PlayerConnection link = player.link;
        try {
            return link != null && player.leaveReason == null && link.beginSending(newestActor, killCamTurns)
                    ? link
                    : null;
        } catch (Throwable e) {
            table.fail(player, e);
            return null;
        }
    }

    private void send(PlayerConnection link) {
        try {
            link.sender.send();
        } catch (ProtocolException tooMuchUnacknowledged) {
            // An honest client behind an outage gets here too, so it keeps its right to reconnect.
            table.lose(link.player, String.valueOf(tooMuchUnacknowledged.getMessage()));
        } catch (Throwable e) {
            table.fail(link.player, e);
        }
    }
}

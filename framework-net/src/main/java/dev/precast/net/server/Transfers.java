package dev.precast.net.server;

import dev.precast.net.internal.support.NetLimits;
import dev.precast.net.internal.wire.TransferMessage;
import dev.precast.net.transport.Destination;
import dev.precast.net.transport.Transport;
import java.security.SecureRandom;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/**
 * The transfers that start on this server. Each saves the character with a ticket, and sends the client off with it. The player plays
 * on here until the destination has a place for them, and asks the store for the character.
 */
final class Transfers {
    private static final class Transfer {
        final int number;
        final HeldCharacter character;
        final CompletableFuture<Optional<String>> result = new CompletableFuture<>();
        double secondsLeft;

        Transfer(int number, HeldCharacter character, double secondsLeft) {
            this.number = number;
            this.character = character;
            this.secondsLeft = secondsLeft;
        }
    }

    private final Map<Player, Transfer> underWay = new LinkedHashMap<>();
    private final Map<Player, Transfer> accepted = new HashMap<>();
    private final SecureRandom random = new SecureRandom();
    private final Transport transport;
    private final ServerCounters counters;
    private final double limitSeconds;
    private int lastNumber;

    Transfers(Settings settings, Transport transport, ServerCounters counters) {
        this.transport = transport;
        this.counters = counters;
        // Longer than the client's own limit, because the client knows why a transfer failed.
        limitSeconds = 2 * settings.timeoutSeconds();
    }

    boolean isAnyUnderWay() {
        return !underWay.isEmpty();
    }

    CompletionStage<Optional<String>> start(Player player, HeldCharacter character, Destination destination) {
        if (!player.isConnected() || underWay.containsKey(player)) {
            counters.failedTransfers.incrementAndGet();
            return CompletableFuture.completedStage(Optional.of(
                    player.isConnected() ? "another transfer is under way" : "the player is not connected"));
        }
        String fingerprints = destination.host().isEmpty() ? transport.fingerprint() : destination.fingerprint();
        String ticket = Ticket.issue(random, fingerprints, destination.match(), character.identity)
                .text();
        Transfer transfer = new Transfer(++lastNumber, character, limitSeconds);
        underWay.put(player, transfer);
        character.ticket = Ticket.digestOf(ticket);
        character.writer.save().thenRun(() -> {
            if (underWay.get(player) == transfer && player.link != null) {
                player.link.sendMessage(new TransferMessage(transfer.number, destination, ticket).encode());
            }
        });
        return transfer.result;
    }

    void update(double seconds) {
        if (!underWay.isEmpty()) {
            for (Player player : List.copyOf(underWay.keySet())) {
                Transfer transfer = underWay.get(player);
                if (transfer != null && (transfer.secondsLeft -= NetLimits.waited(seconds)) <= 0) {
                    cancel(player, "the transfer took too long");
                }
            }
        }
    }

    /**
     * Called when the destination has asked for the character. The last save keeps the ticket, which lets the
     * destination load it.
     */
    void accept(Player player) {
        Transfer transfer = player.leaveReason == null ? underWay.remove(player) : null;
        if (transfer != null) {
            player.kick(TransferMessage.MOVED);
            accepted.put(player, transfer);
        }
    }

    void failed(Player player, TransferMessage.Failure failure) {
        Transfer transfer = underWay.get(player);
        if (transfer != null && transfer.number == failure.number()) {
            cancel(player, failure.reason().isEmpty() ? "the client gave no reason" : failure.reason());
        }
    }

    /** Called once a leaving player's last save has been captured. */
    void left(Player player) {
        Transfer transfer = accepted.remove(player);
        if (transfer != null) {
            transfer.character
                    .writer
                    .save()
                    .whenComplete(
                            (done, cause) -> end(transfer, cause == null ? "" : "the character could not be saved"));
        }
    }

    /** Does nothing unless the player has a transfer under way. */
    void cancel(Player player, String reason) {
        Transfer transfer = underWay.remove(player);
        if (transfer != null) {
            transfer.character.ticket = "";
            transfer.character.writer.requestSave();
            end(transfer, reason.isEmpty() ? "the player left" : reason);
        }
    }

    private void end(Transfer transfer, String failure) {
        (failure.isEmpty() ? counters.transfers : counters.failedTransfers).incrementAndGet();
        transfer.result.complete(failure.isEmpty() ? Optional.empty() : Optional.of(failure));
    }
}

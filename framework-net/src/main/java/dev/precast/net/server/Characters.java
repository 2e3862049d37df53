package dev.precast.net.server;

import static java.util.Objects.requireNonNull;

import dev.precast.ability.Actor;
import dev.precast.net.internal.support.NetLimits;
import dev.precast.net.internal.support.VirtualTime;
import dev.precast.net.internal.wire.Hello;
import dev.precast.net.transport.Transport;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The characters that a server holds, wants or has yet to release. Every method runs on the game's thread, and only
 * {@code close} blocks.
 */
final class Characters implements ServerLease.Listener {
    static final String UNAVAILABLE = "the server cannot reach its characters; try again later";
    static final String BAD_TICKET = "the transfer's ticket is not valid here, or has been used";

    private static final int IDENTITY_BYTES = 256;
    private static final Duration TICKET_LIFE = Duration.ofMinutes(5);

    /** Spreads the cost of a request to save everyone. */
    private static final int CAPTURES_PER_UPDATE = 16;

    /** How many lease lengths a shutdown keeps trying after the last successful write. */
    private static final int LEASES_OF_PATIENCE = 4;

    private static final int CLOSING_POLL_MILLIS = 10;

    final CharacterStore.Holder holder;
    final StoreCalls calls;
    final ServerLease lease;
    final Transfers transfers;
    final ServerCounters counters;
    final double leaseSeconds;

    private final Settings settings;
    final StoreSettings storing;
    private final Transport transport;
    private final ServerLog log;
    private final Map<String, HeldCharacter> byIdentity = new LinkedHashMap<>();
    private final Set<Actor> mainActors = Collections.newSetFromMap(new WeakHashMap<>());
    private final ArrayDeque<HeldCharacter> listed = new ArrayDeque<>();

    /** The characters in play, in the order of their next periodic saves. */
    private final ArrayDeque<HeldCharacter> saveOrder = new ArrayDeque<>();

    private double savesOwed;
    private int capturesLeft;
    private int ticketsBeingChecked;
    private long lastSaveNanos;
    private boolean isEnding;
    private boolean isHolderClosed;

    Characters(Settings settings, StoreSettings storing, Transport transport, ServerCounters counters, ServerLog log) {
        this.settings = settings;
        this.storing = storing;
        this.transport = transport;
        this.counters = counters;
        this.log = log;
        holder = storing.store().newHolder();
        calls = new StoreCalls(transport instanceof VirtualTime);
        leaseSeconds = storing.store().lease().toNanos() / 1e9;
        lease = new ServerLease(holder, storing.store().lease(), calls, this);
        transfers = new Transfers(settings, transport, counters);
    }

    /** Call it before the ticks, so that no tick runs with a character that another server may have. */
    void beginFrame(double seconds) {
        lease.checkExpiry();
        calls.deliver();
        transfers.update(seconds);
    }

    /** Call it after the ticks, when the world may be saved. */
    void endFrame(double seconds) {
        lease.update(seconds, !byIdentity.isEmpty(), transfers.isAnyUnderWay());
        requestDueSaves(seconds);
        capturesLeft = CAPTURES_PER_UPDATE;
        for (int left = listed.size(); left > 0; left--) {
            HeldCharacter character = listed.remove();
            character.isListed = false;
            if (character.advance(seconds)) {
                list(character);
            }
        }
    }

    /** Spreads the saves over the interval, so that players who joined together are not saved together. */
    private void requestDueSaves(double seconds) {
        savesOwed = Math.min(saveOrder.size(), savesOwed + saveOrder.size() * seconds / storing.intervalSeconds());
        for (; savesOwed >= 1 && !saveOrder.isEmpty(); savesOwed--) {
            HeldCharacter next = saveOrder.remove();
            if (next.isPlaying()) {
                next.writer.requestSave();
                saveOrder.add(next);
            }
        }
    }

    static boolean canStore(String identity) {
        return identity.indexOf('\0') < 0
                && StandardCharsets.UTF_8.newEncoder().canEncode(identity)
                && identity.getBytes(StandardCharsets.UTF_8).length <= IDENTITY_BYTES;
    }

    /** Starts to fetch a character. Returns null while this server still has it for an earlier client. */
    @Nullable
    HeldCharacter fetch(String identity, String request) {
        if (byIdentity.containsKey(identity)) {
            return null;
        }
        HeldCharacter character = new HeldCharacter(this, identity, request);
        byIdentity.put(identity, character);
        list(character);
        return character;
    }

    /** Whether so many leavers wait for their last save that admitting more players would only fill the memory. */
    boolean isBackedUp() {
        return byIdentity.size() >= 2 * settings.maxPlayers() + NetLimits.PENDING_JOINS;
    }

    /** Replaces the authenticator for a transfer. It acquires nothing, so a forged ticket cannot displace a player. */
    CompletionStage<Admission> checkTicket(Hello hello) {
        Ticket ticket = Ticket.parse(hello.ticket());
        if (ticket == null
                || ticket.identity().isEmpty()
                || !canStore(ticket.identity())
                || !ticket.leadsTo(transport.fingerprint(), hello.match())) {
            return CompletableFuture.completedStage(Admission.refuse(BAD_TICKET));
        } else if (ticketsBeingChecked >= NetLimits.PENDING_JOINS) {
            return CompletableFuture.completedStage(Admission.refuse(UNAVAILABLE));
        }
        ticketsBeingChecked++;
        CompletableFuture<Admission> answer = new CompletableFuture<>();
        calls.run(
                StoreCalls.Lane.TICKETS,
                () -> isInStore(ticket),
                isValid -> {
                    ticketsBeingChecked--;
                    answer.complete(isValid ? Admission.accept(ticket.identity()) : Admission.refuse(BAD_TICKET));
                },
                cause -> {
                    ticketsBeingChecked--;
                    answer.complete(Admission.refuse(UNAVAILABLE));
                    report("", "could not check a ticket", cause);
                });
        return answer;
    }

    /** Runs on one of the store's threads. */
    private boolean isInStore(Ticket ticket) throws IOException {
        byte[] bytes = storing.store().read(ticket.identity());
        try {
            StoredCharacter stored = bytes == null ? null : StoredCharacter.decode(bytes, ticket.identity());
            return stored != null
                    && stored.ticket().equals(Ticket.digestOf(ticket.text()))
                    && stored.savedAt().isAfter(Instant.now().minus(TICKET_LIFE));
        } catch (IllegalArgumentException damaged) {
            return false;
        }
    }

    PlayedCharacter restore(String identity, @Nullable StoredCharacter stored) {
        return new PlayedCharacter(settings.world(), identity, stored, mainActors);
    }

    void list(HeldCharacter character) {
        if (!character.isListed) {
            character.isListed = true;
            listed.add(character);
        }
    }

    boolean takeCapture() {
        return capturesLeft-- > 0;
    }

    void joined(HeldCharacter character) {
        saveOrder.add(character);
    }

    void saved() {
        counters.saves.incrementAndGet();
        lastSaveNanos = System.nanoTime();
    }

    void forget(HeldCharacter character) {
        byIdentity.remove(character.identity, character);
        saveOrder.remove(character);
    }

    /**
     * Reports a failure to the log, the counters and the game. The identity is empty if the failure is not one
     * character's.
     */
    void report(String identity, String what, Throwable cause) {
        counters.storeFailures.incrementAndGet();
        log.store.error(identity.isEmpty() ? "The server " + what : "The character '" + identity + "' " + what, cause);
        try {
            storing.onFailure().accept(identity, cause);
        } catch (Throwable e) {
            log.faults.error("onStoreFailure failed", e);
        }
    }

    @Override
    public void lost() {
        if (byIdentity.values().stream().anyMatch(HeldCharacter::isPlaying)) {
            report(
                    "",
                    "lost its lease, and removes its players",
                    new IllegalStateException("The lease was not renewed within " + leaseSeconds + " s."));
        }
        byIdentity.values().forEach(HeldCharacter::loseLease);
    }

    @Override
    public void requested(String identity, String request, long renewal) {
        HeldCharacter character = byIdentity.get(identity);
        if (character != null) {
            character.requested(request, renewal);
        } else {
            // A call that failed may have acquired the character, or failed to release it.
            requireNonNull(fetch(identity, "")).release();
        }
    }

    @Override
    public void failed(Throwable cause) {
        if (!lease.isFresh()) {
            byIdentity.values().forEach(HeldCharacter::refuseIfAcquiring);
        }
        report("", "could not renew its lease", cause);
    }

    /** Call it when every player has left. It waits for their last saves, for as long as the store makes progress. */
    void close() {
        lastSaveNanos = System.nanoTime();
        boolean interrupted = await(byIdentity::isEmpty, LEASES_OF_PATIENCE);
        List<HeldCharacter> unfinished = List.copyOf(byIdentity.values());
        byIdentity.clear();
        unfinished.stream()
                .map(character -> character.writer)
                .filter(CharacterWriter::hasUnwrittenSave)
                .forEach(writer ->
                        writer.giveUp(new IllegalStateException("The server shut down while its store was failing.")));
        listed.clear();
        lastSaveNanos = System.nanoTime();
        calls.run(
                StoreCalls.Lane.RENEWALS,
                () -> {
                    holder.close();
                    return true;
                },
                done -> isHolderClosed = true,
                cause -> {
                    isHolderClosed = true;
                    report("", "could not end its lease", cause);
                });
        isEnding = true;
        interrupted |= await(() -> isHolderClosed, 1);
        calls.close();
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    /** Returns whether the thread was interrupted. That must not cut the saves short. */
    private boolean await(BooleanSupplier isDone, int leases) {
        boolean interrupted = Thread.interrupted();
        long last = System.nanoTime();
        while (!isDone.getAsBoolean() && (last - lastSaveNanos) / 1e9 < leases * leaseSeconds) {
            long now = System.nanoTime();
            if (!isEnding) {
                endFrame((now - last) / 1e9);
            }
            last = now;
            try {
                calls.await(CLOSING_POLL_MILLIS);
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        return interrupted;
    }
}

package dev.precast.net.server;

import static java.util.Objects.requireNonNull;

import dev.precast.net.internal.wire.TransferMessage;
import dev.precast.net.transport.Destination;
import java.io.IOException;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One character's life on a server: acquired from the store, played, saved for the last time and released. It makes one
 * call to the store at a time, so an older save can never overtake a newer one. Its {@link CharacterWriter} does the
 * saving.
 */
final class HeldCharacter {
    static final String LEASE_LOST = "the server lost its hold on the character";

    /** The request of a login that takes the character only if it is free. It matches no ticket, so holders ignore it. */
    static final String IF_FREE = "0";

    private enum Stage {
        ACQUIRING,
        LOADED,
        PLAYING,
        RELEASING,
        RELEASED
    }

    /** The result of one attempt to acquire the character. */
    private record Load(
            boolean isTaken, long fence, @Nullable StoredCharacter stored) {}

    /** A live holder releases a character within this time. Polling fast after that would only load the store. */
    private static final double EAGER_SECONDS = 1;

    private static final double EAGER_POLL_SECONDS = 0.01;
    private static final double POLL_SECONDS = 0.25;

    final String identity;
    final CharacterWriter writer;

    /** The digest of the ticket that it is fetched with; for a login, empty or {@link #IF_FREE}. */
    private final String request;

    private final Characters table;
    private Stage stage = Stage.ACQUIRING;
    private boolean isCalling;
    private double secondsAcquiring;
    private double secondsToWait;

    private long fence;
    private long renewalsBeforeHeld;
    private @Nullable StoredCharacter loaded;
    private @Nullable String refusal;
    private @Nullable Player player;
    private @Nullable PlayedCharacter played;
    private boolean isLost;

    /** The digest of the ticket that each save carries, while a transfer is under way. */
    String ticket = "";

    /** Whether it is on the list of characters that have work to do. */
    boolean isListed;

    HeldCharacter(Characters table, String identity, String request) {
        this.table = table;
        this.identity = identity;
        this.request = request;
        writer = new CharacterWriter(table, this);
    }

    /** Starts its next call, if one is due. Returns false once it has nothing to do until something happens. */
    boolean advance(double seconds) {
        secondsAcquiring += seconds;
        secondsToWait -= seconds;
        if (isCalling) {
            return writer.watchWrite(seconds);
        } else if (secondsToWait > 0) {
            return true;
        }
        if (stage == Stage.ACQUIRING && refusal == null) {
            if (table.lease.isFresh()) {
                acquire();
            }
            return !isCalling;
        } else if (stage == Stage.PLAYING && writer.wantsSave()) {
            if (!table.takeCapture()) {
                return true;
            }
            writer.saveNow();
            return true;
        } else if (stage == Stage.RELEASING) {
            finishNext();
            return true;
        }
        return false;
    }

    <T> void call(Callable<T> work, Consumer<T> done, Consumer<Throwable> failed) {
        isCalling = true;
        table.calls.run(
                StoreCalls.Lane.CHARACTERS, work, result -> resume(done, result), cause -> resume(failed, cause));
    }

    private <T> void resume(Consumer<T> next, T result) {
        isCalling = false;
        writer.callEnded();
        next.accept(result);
        table.list(this);
    }

    void delayNextCall(double seconds) {
        secondsToWait = seconds;
    }

    private void acquire() {
        long losses = table.lease.losses;
        call(this::load, load -> acquired(load, losses), cause -> {
            boolean isDamaged = cause instanceof IllegalArgumentException;
            refusal = isDamaged ? damaged() : Characters.UNAVAILABLE;
            table.report(identity, "could not be loaded", cause);
        });
    }

    private String damaged() {
        return "the character '" + identity + "' is damaged or from a later version of the game, and cannot be loaded";
    }

    /** Runs on one of the store's threads. */
    private Load load() throws IOException {
        OptionalLong acquired = table.holder.acquire(identity, request);
        long fence = acquired.orElse(0);
        byte[] bytes = acquired.isPresent() ? table.storing.store().read(identity) : null;
        if (bytes == null) {
            return new Load(acquired.isPresent(), fence, null);
        }
        StoredCharacter stored = StoredCharacter.decode(bytes, identity);
        // A ticket is spent before its player gets in, so no crash leaves it good for a second use.
        boolean isTaken = stored.ticket().isEmpty()
                || table.holder.write(identity, fence, stored.withoutTicket().encode());
        return new Load(isTaken, fence, stored);
    }

    private void acquired(Load load, long lossesBefore) {
        if (stage != Stage.ACQUIRING) {
            return;
        }
        if (!load.isTaken && request.equals(IF_FREE)) {
            refusal = PlayerTable.LOGGED_IN_ELSEWHERE;
        } else if (!load.isTaken || table.lease.losses != lossesBefore) {
            secondsToWait = secondsAcquiring < EAGER_SECONDS ? EAGER_POLL_SECONDS : POLL_SECONDS;
        } else if (!request.isEmpty()
                && !request.equals(IF_FREE)
                && (load.stored == null || !load.stored.ticket().equals(request))) {
            refusal = Characters.BAD_TICKET;
        } else {
            stage = Stage.LOADED;
            fence = load.fence;
            loaded = load.stored;
            renewalsBeforeHeld = table.lease.renewals;
        }
    }

    /** Refuses a login that is still waiting, when the server cannot get a lease. */
    void refuseIfAcquiring() {
        if (stage == Stage.ACQUIRING && refusal == null) {
            refusal = Characters.UNAVAILABLE;
        }
    }

    /** Why its client cannot join; null unless it has been refused. */
    @Nullable
    String refusal() {
        return refusal;
    }

    boolean isLoaded() {
        return stage == Stage.LOADED;
    }

    /** Puts it into the world. If the world refuses it, this returns false and sets the {@link #refusal}. */
    boolean restore() {
        try {
            played = table.restore(identity, loaded);
            loaded = null;
            return true;
        } catch (RuntimeException e) {
            refusal = damaged();
            table.report(identity, "could not be loaded", e);
            return false;
        }
    }

    void play(Player joined) {
        stage = Stage.PLAYING;
        player = joined;
        table.joined(this);
    }

    boolean isPlaying() {
        return stage == Stage.PLAYING;
    }

    PlayedCharacter played() {
        return requireNonNull(played);
    }

    long fence() {
        return fence;
    }

    StoredCharacter capture() {
        requireNonNull(player).followCharacter();
        return played().capture(ticket);
    }

    CompletionStage<Optional<String>> transfer(Destination destination) {
        return table.transfers.start(requireNonNull(player), this, destination);
    }

    void cancelTransfer(String reason) {
        table.transfers.cancel(requireNonNull(player), reason);
    }

    void transferFailed(TransferMessage.Failure failure) {
        table.transfers.failed(requireNonNull(player), failure);
    }

    /** Another server may have the character from now on. Its last save is still tried, since the fence makes that safe. */
    void loseLease() {
        if (stage == Stage.LOADED) {
            stage = Stage.ACQUIRING;
            table.list(this);
        } else if (stage == Stage.PLAYING && !isLost) {
            isLost = true;
            table.counters.lostLeases.incrementAndGet();
            requireNonNull(player).kick(LEASE_LOST);
        }
    }

    /**
     * Called when another server wants the character. A request from a renewal that began before it was acquired is
     * stale, and ignored.
     */
    void requested(String by, long renewal) {
        if (stage == Stage.PLAYING && renewal > renewalsBeforeHeld) {
            if (by.isEmpty()) {
                requireNonNull(player).kick(PlayerTable.LOGGED_IN_ELSEWHERE);
            } else if (by.equals(ticket)) {
                table.transfers.accept(requireNonNull(player));
            }
        }
    }

    /** Stops saving, so that the store keeps the last completed save. */
    void discard(Throwable cause) {
        writer.discard(cause);
    }

    void beforeLeaving() {
        cancelTransfer(String.valueOf(requireNonNull(player).leaveReason));
        player.followCharacter();
        played().ride(null);
    }

    /** Takes the last save, and removes the character from the world. */
    void leave() {
        writer.captureLastSave();
        release();
        table.transfers.left(requireNonNull(player));
        played().despawn();
    }

    /**
     * Also used for a client that did not get in, and for a character that the store lists as this server's without the
     * server's knowledge.
     */
    void release() {
        stage = Stage.RELEASING;
        secondsToWait = 0;
        table.list(this);
    }

    private void finishNext() {
        if (writer.hasUnwrittenSave()) {
            writer.writeLastSave();
            return;
        }
        call(
                () -> {
                    table.holder.release(identity);
                    return true;
                },
                done -> {
                    stage = Stage.RELEASED;
                    table.forget(this);
                },
                cause -> {
                    // The store lists the character again as soon as another server wants it.
                    stage = Stage.RELEASED;
                    table.forget(this);
                    table.report(identity, "could not be released", cause);
                });
    }
}

package dev.precast.net.server;

import static java.util.Objects.requireNonNull;

import dev.precast.net.internal.support.NetLimits;
import dev.precast.net.internal.wire.TransferMessage;
import dev.precast.net.transport.Destination;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One character's life on a server: acquired from the store, played, saved for the last time and released. It makes one
 * call to the store at a time, so an older save can never overtake a newer one.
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

    private static final double RETRY_SECONDS = 1;
    private static final int SLOW_SECONDS = 3;

    /** A live holder releases a character within this time. Polling fast after that would only load the store. */
    private static final double EAGER_SECONDS = 1;

    private static final double EAGER_POLL_SECONDS = 0.01;
    private static final double POLL_SECONDS = 0.25;

    final String identity;

    /** The digest of the ticket that it is fetched with; for a login, empty or {@link #IF_FREE}. */
    private final String request;

    private final Characters table;
    private Stage stage = Stage.ACQUIRING;
    private boolean isCalling;
    private double secondsAcquiring;
    private double secondsToWait;

    /** Above zero while a write is under way that has not been reported as slow. */
    private double secondsUntilSlow;

    private long fence;
    private long renewalsBeforeHeld;
    private @Nullable StoredCharacter loaded;
    private @Nullable String refusal;
    private @Nullable Player player;
    private @Nullable PlayedCharacter played;

    /** The save requests that the next write completes. */
    private final List<CompletableFuture<Void>> waiting = new ArrayList<>();

    private boolean wantsSave;
    private @Nullable StoredCharacter lastSave;
    private boolean isFailing;
    private boolean isLost;

    /** Set once nothing more may be written. */
    private @Nullable Throwable unsavable;

    /** The digest of the ticket that each save carries, while a transfer is under way. */
    String ticket = "";

    /** Whether it is on the list of characters that have work to do. */
    boolean isListed;

    HeldCharacter(Characters table, String identity, String request) {
        this.table = table;
        this.identity = identity;
        this.request = request;
    }

    /** Starts its next call, if one is due. Returns false once it has nothing to do until something happens. */
    boolean advance(double seconds) {
        secondsAcquiring += seconds;
        secondsToWait -= seconds;
        if (isCalling) {
            return watchWrite(seconds);
        } else if (secondsToWait > 0) {
            return true;
        }
        if (stage == Stage.ACQUIRING && refusal == null) {
            if (table.lease.isFresh()) {
                acquire();
            }
            return !isCalling;
        } else if (stage == Stage.PLAYING && wantsSave) {
            if (!table.takeCapture()) {
                return true;
            }
            saveNow();
            return true;
        } else if (stage == Stage.RELEASING) {
            finishNext();
            return true;
        }
        return false;
    }

    private boolean watchWrite(double seconds) {
        if (secondsUntilSlow > 0 && (secondsUntilSlow -= NetLimits.waited(seconds)) <= 0) {
            setFailing(unsavable == null);
            table.report(
                    identity,
                    "is not saved yet",
                    new TimeoutException("The store has taken more than " + SLOW_SECONDS + " s over a save."));
        }
        return secondsUntilSlow > 0;
    }

    private <T> void call(Callable<T> work, Consumer<T> done, Consumer<Throwable> failed) {
        isCalling = true;
        table.calls.run(
                StoreCalls.Lane.CHARACTERS, work, result -> resume(done, result), cause -> resume(failed, cause));
    }

    private <T> void resume(Consumer<T> next, T result) {
        isCalling = false;
        secondsUntilSlow = 0;
        next.accept(result);
        table.list(this);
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

    /** The stage completes when a write that starts from now on is durable. */
    CompletionStage<Void> save() {
        if (unsavable != null) {
            return CompletableFuture.failedStage(unsavable);
        } else if (stage != Stage.PLAYING && lastSave == null) {
            return CompletableFuture.completedStage(null);
        }
        requestSave();
        CompletableFuture<Void> durable = new CompletableFuture<>();
        waiting.add(durable);
        return durable;
    }

    void requestSave() {
        wantsSave = stage == Stage.PLAYING && unsavable == null;
        table.list(this);
    }

    private void saveNow() {
        wantsSave = false;
        try {
            write(capture());
        } catch (RuntimeException e) {
            failedToWrite(e);
        }
    }

    private StoredCharacter capture() {
        requireNonNull(player).followCharacter();
        return played().capture(ticket);
    }

    @SuppressWarnings("ReferenceEquality") // An earlier write may have equal content.
    private void write(StoredCharacter character) {
        int answered = waiting.size();
        long heldFence = fence;
        secondsUntilSlow = SLOW_SECONDS;
        call(
                () -> table.holder.write(identity, heldFence, character.encode()),
                isWritten -> {
                    if (!isWritten) {
                        loseLease();
                        giveUp(
                                new IllegalStateException(
                                        "Another server has taken the character, so its progress since the last save is lost."));
                        return;
                    }
                    setFailing(false);
                    table.saved();
                    boolean wasLast = character == lastSave;
                    lastSave = wasLast ? null : lastSave;
                    List<CompletableFuture<Void>> front =
                            waiting.subList(0, wasLast ? waiting.size() : Math.min(answered, waiting.size()));
                    List<CompletableFuture<Void>> durable = List.copyOf(front);
                    front.clear();
                    durable.forEach(each -> each.complete(null));
                },
                cause -> {
                    // The last save cannot shrink, and retrying it would lock the character for good.
                    if (character == lastSave && cause instanceof StoredCharacter.TooLarge) {
                        giveUp(cause);
                    } else {
                        failedToWrite(cause);
                    }
                });
    }

    private void failedToWrite(Throwable cause) {
        setFailing(unsavable == null);
        secondsToWait = RETRY_SECONDS;
        requestSave();
        table.report(identity, "could not be saved, and will be tried again", cause);
        cancelTransfer("the character could not be saved");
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

    private void setFailing(boolean failing) {
        table.counters.unsavedCharacters.addAndGet((failing ? 1 : 0) - (isFailing ? 1 : 0));
        isFailing = failing;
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

    /** Stops saving, so that the store keeps the last completed save, and reports the failure to the game. */
    void giveUp(Throwable cause) {
        if (unsavable == null) {
            discard(cause);
            table.report(identity, "was not saved", cause);
        }
    }

    /** Stops saving, so that the store keeps the last completed save. */
    void discard(Throwable cause) {
        unsavable = cause;
        wantsSave = false;
        lastSave = null;
        setFailing(false);
        List<CompletableFuture<Void>> failed = List.copyOf(waiting);
        waiting.clear();
        failed.forEach(each -> each.completeExceptionally(cause));
    }

    void beforeLeaving() {
        cancelTransfer(String.valueOf(requireNonNull(player).leaveReason));
        player.followCharacter();
        played().ride(null);
    }

    /** Takes the last save, and removes the character from the world. */
    void leave() {
        try {
            lastSave = unsavable == null ? capture() : null;
        } catch (RuntimeException e) {
            giveUp(e);
        }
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

    boolean hasUnwrittenSave() {
        return lastSave != null;
    }

    private void finishNext() {
        if (lastSave != null) {
            write(lastSave);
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

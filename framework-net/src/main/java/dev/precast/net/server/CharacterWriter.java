package dev.precast.net.server;

import static java.util.Objects.requireNonNull;

import dev.precast.net.internal.support.NetLimits;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Writes one held character's saves, retries those that fail, and answers the requests that wait for them. */
final class CharacterWriter {
    private static final double RETRY_SECONDS = 1;
    private static final int SLOW_SECONDS = 3;

    private final Characters table;
    private final HeldCharacter held;

    /** The save requests that the next write completes. */
    private final List<CompletableFuture<Void>> waiting = new ArrayList<>();

    private boolean wantsSave;
    private @Nullable StoredCharacter lastSave;
    private boolean isFailing;

    /** Above zero while a write is under way that has not been reported as slow. */
    private double secondsUntilSlow;

    /** Set once nothing more may be written. */
    private @Nullable Throwable unsavable;

    CharacterWriter(Characters table, HeldCharacter held) {
        this.table = table;
        this.held = held;
    }

    /** The stage completes when a write that starts from now on is durable. */
    CompletionStage<Void> save() {
        if (unsavable != null) {
            return CompletableFuture.failedStage(unsavable);
        } else if (!held.isPlaying() && lastSave == null) {
            return CompletableFuture.completedStage(null);
        }
        requestSave();
        CompletableFuture<Void> durable = new CompletableFuture<>();
        waiting.add(durable);
        return durable;
    }

    void requestSave() {
        wantsSave = held.isPlaying() && unsavable == null;
        table.list(held);
    }

    boolean wantsSave() {
        return wantsSave;
    }

    void saveNow() {
        wantsSave = false;
        try {
            write(held.capture());
        } catch (RuntimeException e) {
            failedToWrite(e);
        }
    }

    /** Call it as the player leaves. */
    void captureLastSave() {
        try {
            lastSave = unsavable == null ? held.capture() : null;
        } catch (RuntimeException e) {
            giveUp(e);
        }
    }

    boolean hasUnwrittenSave() {
        return lastSave != null;
    }

    void writeLastSave() {
        write(requireNonNull(lastSave));
    }

    @SuppressWarnings("ReferenceEquality") // An earlier write may have equal content.
    private void write(StoredCharacter character) {
        int answered = waiting.size();
        long heldFence = held.fence();
        secondsUntilSlow = SLOW_SECONDS;
        held.call(
                () -> table.holder.write(held.identity, heldFence, character.encode()),
                isWritten -> {
                    if (!isWritten) {
                        held.loseLease();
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
        held.delayNextCall(RETRY_SECONDS);
        requestSave();
        table.report(held.identity, "could not be saved, and will be tried again", cause);
        held.cancelTransfer("the character could not be saved");
    }

    /** Reports a slow write. Returns false once there is nothing more to watch for. */
    boolean watchWrite(double seconds) {
        if (secondsUntilSlow > 0 && (secondsUntilSlow -= NetLimits.waited(seconds)) <= 0) {
            setFailing(unsavable == null);
            table.report(
                    held.identity,
                    "is not saved yet",
                    new TimeoutException("The store has taken more than " + SLOW_SECONDS + " s over a save."));
        }
        return secondsUntilSlow > 0;
    }

    void callEnded() {
        secondsUntilSlow = 0;
    }

    private void setFailing(boolean failing) {
        table.counters.unsavedCharacters.addAndGet((failing ? 1 : 0) - (isFailing ? 1 : 0));
        isFailing = failing;
    }

    /** Stops saving, so that the store keeps the last completed save, and reports the failure to the game. */
    void giveUp(Throwable cause) {
        if (unsavable == null) {
            discard(cause);
            table.report(held.identity, "was not saved", cause);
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
}

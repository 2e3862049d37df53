package dev.precast.examples.arena.match;

import dev.precast.ability.Ability;
import dev.precast.ability.AbilityListener;
import dev.precast.ability.Cosmetic;
import dev.precast.ability.Moment;
import dev.precast.id.ActorId;
import dev.precast.id.PredictionKey;
import dev.precast.prediction.PredictionListener;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Measures the wall-clock time from each press until the first frame that shows its ability. */
public final class ResponseTimer implements PredictionListener, AbilityListener {
    /** The reading before any press has been timed. */
    public static final int UNKNOWN = -1;

    /** How long to wait for a press to show. Some never do, such as a rejected one or the press that ends a sprint. */
    private static final long PATIENCE_NANOS = 5_000_000_000L;

    private final Match match;
    private final Map<PredictionKey, Long> pressedAt = new HashMap<>();
    private LongSupplier nanos = System::nanoTime;
    private @Nullable Long awaitingFrameSince;
    private int predictedMillis = UNKNOWN;
    private int unpredictedMillis = UNKNOWN;

    ResponseTimer(Match match) {
        this.match = match;
    }

    /** Replaces the wall clock, for a match that runs on virtual time. */
    public void useClock(LongSupplier nanos) {
        this.nanos = nanos;
    }

    /** The latest reading with prediction on, or with it off. Turning a dial resets both to {@link #UNKNOWN}. */
    public int millis(boolean predicting) {
        return predicting ? predictedMillis : unpredictedMillis;
    }

    /** Call it after drawing each frame. */
    public void frameDrawn() {
        long now = nanos.getAsLong();
        if (awaitingFrameSince != null) {
            int millis = (int) ((now - awaitingFrameSince + 500_000) / 1_000_000);
            if (match.isPredicting()) {
                predictedMillis = millis;
            } else {
                unpredictedMillis = millis;
            }
            awaitingFrameSince = null;
        }
        pressedAt.values().removeIf(pressed -> now - pressed > PATIENCE_NANOS);
    }

    /** Gives up on the presses under way, because nothing is being drawn or prediction was switched. */
    public void abandon() {
        pressedAt.clear();
        awaitingFrameSince = null;
    }

    /** Drops both readings, so that the two are always measured under the same link conditions. */
    void reset() {
        abandon();
        predictedMillis = UNKNOWN;
        unpredictedMillis = UNKNOWN;
    }

    /** Starts timing a press whose key went down this long ago. */
    void start(PredictionKey key, double millisAgo) {
        pressedAt.put(key, nanos.getAsLong() - (long) (millisAgo * 1_000_000));
    }

    /**
     * Times the autopilot's presses and buffered ones. Timing starts at the send, since waiting for a cooldown is not
     * lag.
     */
    @Override
    public void onPress(ActorId actor, PredictionKey key, Ability ability, long tick) {
        if (!pressedAt.containsKey(key)) {
            start(key, 0);
        }
    }

    @Override
    public void onMoment(Cosmetic view) {
        Long pressed =
                view.moment() == Moment.START && match.isSelf(view.actor()) ? pressedAt.remove(view.key()) : null;
        if (pressed != null) {
            awaitingFrameSince = pressed;
        }
    }
}

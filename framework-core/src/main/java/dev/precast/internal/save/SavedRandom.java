package dev.precast.internal.save;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.precast.internal.engine.events.Handles;
import dev.precast.internal.layout.HeadLayout;
import dev.precast.internal.state.ActorState;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.function.LongPredicate;

/**
 * An actor's random stream, and the seed and counters from which its handles derive. The stream continues where it was.
 * The seed is new, or two actors from one save would give their spawns the same handles.
 */
final class SavedRandom {
    private static final int MOST_RAISED = Integer.MAX_VALUE;

    private final long position;
    private final long handle;
    private final int raised;

    static void write(ActorState state, ObjectNode save) {
        save.put("random", Long.toString(state.randomPosition()));
        if (state.isSpawn()) {
            save.put("handle", Long.toString(Handles.of(state)));
        }
        // Counting on from the highest count keeps a new effect from getting a handle that the game still holds.
        HeadLayout head = state.layout.head;
        long most = Arrays.stream(state.head, head.sharedCounter, head.seed).reduce(0, Math::max);
        SaveFields.putUnless(0, save, "raised", Math.max(most, -(long) state.unpredictedCauses) & MOST_RAISED);
    }

    SavedRandom(Part save) {
        position = save.get("random").wide();
        handle = save.get("handle").isPresent() ? save.get("handle").wide() : position;
        raised = save.get("raised").count(0, MOST_RAISED);
    }

    /** Gives a spawn its saved handle, which is its place in the order of steps, or the nearest that is free. */
    long seedOfSpawn(ActorState state, long freshSeed, LongPredicate isTaken) {
        long wanted = handleOf(state, handle);
        long free = wanted;
        for (int attempt = 1; isTaken.test(free); attempt++) {
            free = wanted ^ attempt;
        }
        return freshSeed - handleOf(state, freshSeed) + free;
    }

    private static long handleOf(ActorState state, long seed) {
        state.head[state.layout.head.seed] = seed;
        return Handles.of(state);
    }

    void resume(ActorState state, long seed) {
        HeadLayout head = state.layout.head;
        state.head[head.seed] = seed;
        state.head[head.draws] = 0;
        // The stream's stride is odd, so some number of draws leads from any seed to the saved position.
        long inverse = BigInteger.valueOf(state.nextDraw() - seed)
                .modInverse(BigInteger.ONE.shiftLeft(Long.SIZE))
                .longValue();
        state.head[head.draws] = (position - seed) * inverse;

        Arrays.fill(state.head, head.sharedCounter, head.seed, raised);
        state.unpredictedCauses = -raised;
    }
}

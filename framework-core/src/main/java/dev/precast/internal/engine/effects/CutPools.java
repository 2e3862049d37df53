package dev.precast.internal.engine.effects;

import dev.precast.internal.engine.context.StepContext;
import dev.precast.internal.layout.AttributeInfo;
import dev.precast.internal.state.ActorState;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The saved values that bounds cut during a restore. They are kept until the next tick, so that a game which puts a
 * hero's gear back on gets the hero's health back too.
 */
final class CutPools {
    private final StepContext context;
    private final Map<ActorState, Map<AttributeInfo, Float>> saved = new HashMap<>();
    private long tick;

    CutPools(StepContext context) {
        this.context = context;
    }

    void keep(ActorState state, AttributeInfo pool, float base) {
        dropOld();
        tick = context.now;
        saved.computeIfAbsent(state, key -> new HashMap<>()).put(pool, base);
    }

    @Nullable
    Float find(ActorState state, AttributeInfo pool) {
        Map<AttributeInfo, Float> pools = poolsOf(state);
        return pools == null ? null : pools.get(pool);
    }

    void drop(ActorState state, AttributeInfo pool) {
        Map<AttributeInfo, Float> pools = poolsOf(state);
        if (pools != null) {
            pools.remove(pool);
        }
    }

    private @Nullable Map<AttributeInfo, Float> poolsOf(ActorState state) {
        if (saved.isEmpty()) {
            return null;
        }
        dropOld();
        return saved.get(state);
    }

    private void dropOld() {
        if (tick != context.now) {
            saved.clear();
        }
    }
}

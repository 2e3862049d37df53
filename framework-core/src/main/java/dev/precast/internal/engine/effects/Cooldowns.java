package dev.precast.internal.engine.effects;

import dev.precast.internal.engine.context.StepContext;
import dev.precast.internal.layout.AbilityInfo;
import dev.precast.internal.layout.Ints;
import dev.precast.internal.layout.Numbers;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.EffectRows;

/** Cooldowns, which are instances of one generic effect, each with its own tag and time. */
public final class Cooldowns {
    private final StepContext context;

    public Cooldowns(StepContext context) {
        this.context = context;
    }

    /** The limit on effects never refuses a cooldown, or filling it would be a way to skip one. */
    public void add(ActorState state, int tag, int ability, long datedBack, double length) {
        EffectRows rows = state.effects;
        int row = rows.firstFree();
        rows.reset(row, context.layout.cooldown);
        rows.addTag(row, tag);
        rows.setAbility(row, ability);
        rows.setIdentity(row, state.nextSerial(), 0);
        rows.setTick(row, EffectRows.START, context.now - datedBack);
        rows.setTicksUntil(row, EffectRows.END, context.now, length - (double) datedBack);
        state.wakeAt(rows.end(row));
    }

    /** Records when a cooldown ended. A late press may not date a new cooldown back to before that tick. */
    void noteEnd(ActorState state, int tag) {
        int[] lineage = context.layout.tags.at(tag).lineage;
        Numbers.OfGlobalCooldown global = context.layout.globalCooldown;
        boolean isGlobal = global != null && Ints.contains(lineage, global.tag());
        for (int row = 0; row < state.abilities.count(); row++) {
            AbilityInfo ability = state.abilities.info(row);
            if (Ints.intersect(ability.cooldownTags, lineage) || (isGlobal && ability.onGlobalCooldown)) {
                state.abilities.setReady(row, context.now);
            }
        }
    }
}

package dev.precast.internal.engine.effects;

import dev.precast.effect.Resume;
import dev.precast.internal.engine.context.Consequences;
import dev.precast.internal.engine.context.StepContext;
import dev.precast.internal.engine.context.TagsOf;
import dev.precast.internal.engine.events.Chain;
import dev.precast.internal.layout.EffectInfo;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.EffectRows;
import dev.precast.internal.state.Pool;

/** Inhibits the effects whose {@code activeWhile} no longer holds, and resumes those for which it holds again. */
public final class Inhibition {
    private final Chain chain;
    private final Attributes attributes;
    private final Executions executions;
    private final EffectTimers effectTimers;
    private final Consequences consequences;
    private final TagsOf tags;

    public Inhibition(
            StepContext context,
            Chain chain,
            Attributes attributes,
            Executions executions,
            EffectTimers effectTimers,
            Consequences consequences) {
        this.chain = chain;
        this.attributes = attributes;
        this.executions = executions;
        this.effectTimers = effectTimers;
        this.consequences = consequences;
        tags = new TagsOf(context.layout);
    }

    /** An effect that executes as it resumes. */
    private static final class Resumed {
        long serial;
    }

    private final Pool<Resumed> resumed = new Pool<>(Resumed::new);

    public void follow(ActorState state) {
        EffectRows effects = state.effects;
        int first = resumed.size();
        // Only resuming effects can form a loop, so the first of them counts as a link in the chain.
        boolean linked = false;
        try {
            for (int row = 0; row < effects.count(); row++) {
                if (effects.reactsToTags(row)
                        && effects.info(row).traits.ongoing().matches(tags.actor(state)) == effects.isInhibited(row)) {
                    boolean resumes = effects.isInhibited(row);
                    linked = linked || (resumes && chain.enter(state, effects.info(row)));
                    if (linked || !resumes) {
                        toggle(state, row, resumes);
                    }
                }
            }
            if (state.reactionOwed) {
                consequences.tagsMayHaveChanged(state);
            }
            executeResumed(state, first);
        } finally {
            resumed.truncate(first);
            if (linked) {
                chain.exit();
            }
        }
    }

    private void toggle(ActorState state, int row, boolean resumes) {
        EffectInfo effect = state.effects.info(row);
        state.effects.setInhibited(row, !resumes);
        if (resumes && effect.traits.resume() != Resume.KEEP_PERIOD) {
            effectTimers.restartPeriod(state, row);
        }
        if (resumes && effect.traits.resume() == Resume.EXECUTE_AND_RESET) {
            resumed.add().serial = state.effects.serial(row);
        }
        state.reactionOwed |= effect.causesReactions;
        attributes.refresh(state, effect.modified);
    }

    private void executeResumed(ActorState state, int first) {
        for (int i = first; i < resumed.size(); i++) {
            int row = state.effects.findSerial(resumed.get(i).serial);
            if (row >= 0 && state.effects.isInForce(row)) {
                executions.executeInstance(state, row);
            }
        }
    }
}

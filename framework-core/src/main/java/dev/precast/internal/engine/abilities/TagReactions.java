package dev.precast.internal.engine.abilities;

import dev.precast.effect.FollowUp;
import dev.precast.internal.engine.context.Flags;
import dev.precast.internal.engine.context.StepContext;
import dev.precast.internal.engine.context.TagsOf;
import dev.precast.internal.engine.effects.Inhibition;
import dev.precast.internal.engine.effects.Removals;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.EffectRows;

/**
 * Updates effects, running abilities and grants when an actor's tags change. Each kind of reaction runs for all of them
 * before the next kind.
 */
public final class TagReactions {

    private final Flags flags;
    private final Removals removals;
    private final Activations activations;
    private final Grants grants;
    private final Inhibition inhibition;
    private final TagsOf tags;

    public TagReactions(
            StepContext context,
            Flags flags,
            Removals removals,
            Activations activations,
            Grants grants,
            Inhibition inhibition) {
        this.flags = flags;
        this.removals = removals;
        this.activations = activations;
        this.grants = grants;
        this.inhibition = inhibition;
        tags = new TagsOf(context.layout);
    }

    /** Brings the actor's tags up to date, and reacts if they changed. */
    public void refresh(ActorState state) {
        if (flags.recompute(state) || state.reactionOwed) {
            run(state);
        }
    }

    /** Whenever one kind of reaction may have changed the tags, the reactions start over from the new ones. */
    public void run(ActorState state) {
        state.reactionOwed = false;
        int first = removals.begin(state);
        try {
            removeEffects(state);
            if (!state.reactionOwed) {
                inhibition.follow(state);
                interruptAbilities(state);
                grants.follow(state);
            }
        } finally {
            removals.finish(state, first);
        }
    }

    private void removeEffects(ActorState state) {
        EffectRows effects = state.effects;
        for (int row = 0; row < effects.count(); row++) {
            if (effects.reactsToTags(row) && effects.info(row).traits.removal().matches(tags.actor(state))) {
                removals.take(state, row, FollowUp.ON_EARLY_REMOVAL);
            }
        }
    }

    private void interruptAbilities(ActorState state) {
        for (int row = 0; row < state.abilities.count(); row++) {
            if (state.abilities.isActive(row)) {
                for (int tag : state.abilities.phase(row).interruptingTags) {
                    if (state.hasFlag(tag)) {
                        activations.interrupt(state, row, tag);
                        break;
                    }
                }
            }
        }
    }
}

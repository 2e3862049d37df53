package dev.precast.internal.engine.context;

import dev.precast.internal.layout.Layout;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.EffectRows;
import dev.precast.tag.Tagged;

/**
 * Adapts an actor's tags, or an effect's labels, to a {@code TagQuery}. The adapters are reused, so each is valid until
 * the next call of its method.
 */
public final class TagsOf {
    private ActorState state;
    private EffectRows rows;
    private int row;
    private final Tagged actor;
    private final Tagged effect;

    public TagsOf(Layout layout) {
        state = new ActorState(layout);
        rows = state.effects;
        actor = tag -> state.hasFlag(layout.tags.get(tag).index);
        effect = tag -> rows.hasLabel(row, layout.tags.get(tag).index);
    }

    public Tagged actor(ActorState subject) {
        state = subject;
        return actor;
    }

    public Tagged effect(EffectRows effectRows, int effectRow) {
        rows = effectRows;
        row = effectRow;
        return effect;
    }
}

package dev.precast.internal.engine.context;

import dev.precast.internal.layout.AttributeInfo;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.Pool;

/** The attributes as one execution left them, for hooks that run only after later changes. */
public final class WrittenPools {
    private static final class Written {
        int attribute;
        float base;
        float current;
        float laterBase;
    }

    private final Layout layout;
    private final Pool<Written> written = new Pool<>(Written::new);

    WrittenPools(Layout layout) {
        this.layout = layout;
    }

    void clear() {
        written.truncate(0);
    }

    /**
     * Skips the time scale and attributes that are bounds, since rewinding those would change timers and other pools.
     */
    void note(ActorState state, AttributeInfo attribute) {
        for (AttributeInfo dependent : attribute.dependents) {
            if (dependent.min == attribute || dependent.max == attribute) {
                return;
            }
        }
        if (attribute != layout.timeScale) {
            Written added = written.add();
            added.attribute = attribute.index;
            added.base = state.base(attribute);
            added.current = state.current(attribute);
        }
    }

    /** Sets the actor's attributes back to the noted values, without any reaction. */
    public void rewind(ActorState state) {
        for (int i = 0; i < written.size(); i++) {
            written.get(i).laterBase = state.base(pool(i));
            if (wasRewound(i)) {
                state.setAttribute(pool(i), written.get(i).base, written.get(i).current);
            }
        }
    }

    public int size() {
        return written.size();
    }

    public AttributeInfo pool(int index) {
        return layout.attributes.at(written.get(index).attribute);
    }

    public boolean wasRewound(int index) {
        return written.get(index).laterBase != written.get(index).base;
    }

    /** The base value from before the rewind, plus the change since. */
    public double caughtUpBase(int index, ActorState state) {
        return written.get(index).laterBase + ((double) state.base(pool(index)) - written.get(index).base);
    }
}

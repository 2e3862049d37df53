package dev.precast.internal.view;

import dev.precast.actor.AbilityView;
import dev.precast.actor.ActorView;
import dev.precast.actor.Archetype;
import dev.precast.actor.EffectView;
import dev.precast.actor.Grantable;
import dev.precast.actor.Progress;
import dev.precast.attribute.Attribute;
import dev.precast.cue.Cue;
import dev.precast.effect.Effect;
import dev.precast.id.ActorId;
import dev.precast.internal.layout.AttributeInfo;
import dev.precast.internal.layout.Audience;
import dev.precast.internal.layout.Compiled;
import dev.precast.internal.layout.EffectInfo;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.ValueInfo;
import dev.precast.internal.layout.VariableInfo;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.Motion;
import dev.precast.tag.Tag;
import dev.precast.variable.FloatVariable;
import dev.precast.variable.Variable;
import org.jspecify.annotations.Nullable;

/** Reads an actor's state for one audience, on the clock that a subclass gives. */
public abstract class StateView extends WordValues implements ActorView {
    /** The state as last reported to listeners; null until the actor has entered. */
    public @Nullable ActorState announced;

    /** Whether {@code onEnter} has ever been called for it. */
    public boolean hasEntered;

    /** Whether it is on the list of actors that may have changed in this frame. */
    public boolean listedAsChanged;

    /** Whether {@code onLeave} has been called for it. A correction can bring a predicted spawn back. */
    public boolean wasAnnouncedGone;

    public @Nullable Object entity;
    private @Nullable ViewParts parts;

    protected StateView(Layout layout) {
        super(layout);
    }

    public abstract ActorState state();

    /** The reader's relation to the actor, which decides what it may read. */
    protected abstract Audience audience();

    /** The time that progress is measured at, in ticks. */
    protected abstract double now();

    /** An interpolated variable at this frame's time. */
    protected abstract float between(VariableInfo variable);

    /** Never negative. */
    public final long ticksSince(long tick) {
        return Math.max(0, (long) now() - tick);
    }

    /** Whether this is a client's view of an actor that the client does not own. */
    public boolean isRival() {
        return false;
    }

    /** Reads a variable that belongs to the actor, and throws if this view's audience may not see it. */
    public final long readOwn(VariableInfo variable) {
        if (variable.word < 0) {
            throw new IllegalArgumentException(variable + " has " + variable.scope
                    + " scope, so the actor does not hold it. Read it from its activation or effect.");
        }
        requireReadable(variable);
        return state().variable(variable);
    }

    @Override
    protected long read(VariableInfo variable) {
        return readOwn(variable);
    }

    public final boolean mayRead(ValueInfo<?> value) {
        return audience().sees(value);
    }

    public final void requireReadable(ValueInfo<?> value) {
        if (!mayRead(value)) {
            requireUsable(value);
            throw new IllegalStateException(value
                    + (!Audience.OWNER.sees(value)
                            ? " is server-only, so clients and predicted code cannot use it. Use an authority hook, or change its visibility."
                            : (Audience.ALLY.sees(value)
                                            ? " is team-only, so this client cannot read it on an enemy."
                                            : " is owner-only, so this client cannot read it on another actor.")
                                    + " Check canRead first, or make it public."));
        }
    }

    /** Throws if this is a shared actor's step, and the definition uses a hidden value. */
    protected void requireUsable(Compiled<?> used) {}

    /** Whether an effect on the actor counts among those that this view lists. */
    protected boolean lists(int row) {
        return state().effects.isUsed(row);
    }

    public final boolean mayReadCooldowns() {
        return audience().sees(layout.cooldown, state().archetype());
    }

    final void requireCooldownsReadable(Compiled<?> subject) {
        if (!mayReadCooldowns()) {
            throw new IllegalStateException(
                    "The cooldown of " + subject
                            + " is owner-only, so this client cannot time it on another actor. Ask has(tag), or use Replication.FULL.");
        }
    }

    protected final <C extends Compiled<?>> C usable(C used) {
        if (used.secretUse != null || used.isServerOnly) {
            requireUsable(used);
        }
        return used;
    }

    /**
     * Checks only that the effect itself is visible. Querying or removing an effect does not use the values that it
     * reads or writes.
     */
    protected final EffectInfo listed(EffectInfo effect) {
        return effect.secretUse == null || Audience.PREDICTOR.sees(effect, state().archetype())
                ? effect
                : usable(effect);
    }

    protected final AttributeInfo readable(Attribute attribute) {
        AttributeInfo info = layout.attributes.get(attribute);
        requireReadable(info);
        return info;
    }

    @Override
    public final Archetype archetype() {
        return state().archetype().definition;
    }

    @Override
    public final ActorId spawner() {
        return idOf(state().spawner());
    }

    @Override
    public ActorId owner() {
        return idOf(state().owner());
    }

    @Override
    public final int team() {
        return state().team();
    }

    @Override
    public final long teleports() {
        return state().teleports();
    }

    @Override
    public final float get(Attribute attribute) {
        return state().current(readable(attribute));
    }

    @Override
    public final float base(Attribute attribute) {
        return state().base(readable(attribute));
    }

    @Override
    public final boolean canRead(Attribute attribute) {
        return mayRead(layout.attributes.get(attribute));
    }

    @Override
    public final boolean canRead(Variable variable) {
        VariableInfo info = layout.variables.get(variable);
        return info.word >= 0 && mayRead(info);
    }

    @Override
    public final boolean canRead(Grantable ability) {
        return audience().seesSimulationState();
    }

    @Override
    public final boolean canRead(Tag tag) {
        return audience().sees(layout.tags.get(tag));
    }

    @Override
    public final boolean canRead(Cue cue) {
        return audience().seesCue(layout.cues.get(cue));
    }

    @Override
    public final float interpolated(FloatVariable variable) {
        VariableInfo info = layout.variables.get(variable);
        if (!info.definition.isInterpolated()) {
            throw new IllegalArgumentException(
                    variable + " is not interpolated. Declare it with interpolated(), or use get.");
        }
        requireReadable(info);
        return between(info);
    }

    @Override
    public float smoothed(FloatVariable variable) {
        Motion motion = state().motion;
        VariableInfo info = layout.variables.get(variable);
        return info.wrapped(interpolated(variable) + (motion == null ? 0 : motion.error(info.word)));
    }

    @Override
    public final boolean has(Tag tag) {
        return state().hasFlag(usable(layout.tags.get(tag)).index);
    }

    @Override
    public final boolean has(Cue cue) {
        return state().hasFlag(layout.flagOf(usable(layout.cues.get(cue))));
    }

    @Override
    public final AbilityView ability(Grantable ability) {
        return parts().ability(layout.abilities.get(ability));
    }

    @Override
    public final int runningAbilityCount() {
        int count = 0;
        for (int row = 0; row < state().abilities.count(); row++) {
            count += state().abilities.isActive(row) ? 1 : 0;
        }
        return count;
    }

    @Override
    public final Grantable runningAbility(int index) {
        int seen = 0;
        for (int row = 0; row < state().abilities.count(); row++) {
            if (state().abilities.isActive(row) && seen++ == index) {
                return state().abilities.info(row).definition;
            }
        }
        throw new IndexOutOfBoundsException(
                "There is no running ability " + index + ": " + id() + " has " + seen + ".");
    }

    @Override
    public final Progress cooldown(Tag tag) {
        return parts().cooldown(usable(layout.tags.get(tag)));
    }

    @Override
    public final int stacks(Effect effect) {
        return state().effects.stacksOf(listed(layout.effects.get(effect)));
    }

    @Override
    public final int effectCount() {
        int count = 0;
        for (int row = 0; row < state().effects.count(); row++) {
            count += lists(row) ? 1 : 0;
        }
        return count;
    }

    @Override
    public final EffectView effect(int index) {
        int seen = 0;
        for (int row = 0; row < state().effects.count(); row++) {
            if (lists(row) && seen++ == index) {
                return parts().effectAt(row);
            }
        }
        throw new IndexOutOfBoundsException("There is no effect " + index + ": " + id() + " has " + seen + ".");
    }

    @Override
    public final @Nullable EffectView findEffect(long handle) {
        int row = state().effects.findHandle(handle);
        return row < 0 || !lists(row) ? null : parts().effectAt(row);
    }

    @Override
    public <T> @Nullable T entity(Class<T> type) {
        return type.cast(entity);
    }

    @Override
    public void setEntity(@Nullable Object entity) {
        this.entity = entity;
    }

    private ViewParts parts() {
        if (parts == null) {
            parts = new ViewParts(this);
        }
        return parts;
    }

    @Override
    public String toString() {
        return id() + " (" + archetype().name() + ")";
    }
}

package dev.precast.internal.engine.facade;

import dev.precast.ability.GameEvent;
import dev.precast.actor.ActorEditor;
import dev.precast.actor.Explanation;
import dev.precast.actor.Grantable;
import dev.precast.actor.Progress;
import dev.precast.actor.TimerEdit;
import dev.precast.attribute.Attribute;
import dev.precast.cue.Cue;
import dev.precast.effect.Effect;
import dev.precast.effect.EffectSpec;
import dev.precast.internal.engine.context.EngineView;
import dev.precast.internal.engine.context.FormulaInputs;
import dev.precast.internal.engine.context.StepContext;
import dev.precast.internal.engine.effects.Explainer;
import dev.precast.internal.layout.AbilityInfo;
import dev.precast.internal.layout.AttributeInfo;
import dev.precast.internal.layout.Audience;
import dev.precast.internal.layout.Compiled;
import dev.precast.internal.layout.EffectInfo;
import dev.precast.internal.layout.VariableInfo;
import dev.precast.internal.view.Span;
import dev.precast.internal.view.WordWriter;
import dev.precast.tag.Tag;
import dev.precast.tag.TagQuery;
import dev.precast.variable.Payload;
import dev.precast.variable.Scope;
import dev.precast.variable.Variable;
import java.time.Duration;

/** The changes that predicted code and authority code can both make to an actor. */
public abstract class StateEditor extends EngineView implements ActorEditor, WordWriter {
    final Edits edits;

    protected StateEditor(StepContext context, Edits edits) {
        super(context);
        this.edits = edits;
    }

    /** Returns false if the change is to do nothing. Otherwise {@link #endChange} follows. */
    protected abstract boolean beginChange();

    protected abstract void endChange();

    protected int specLevel() {
        return 1;
    }

    protected int specAbility() {
        return -1;
    }

    @Override
    public final Explanation explain(Attribute attribute) {
        return Explainer.explain(state(), readable(attribute), audience());
    }

    // These edits share one beginChange and endChange, since a lambda for each would allocate.
    private int edit(Edits.Kind kind, Object subject, long amount) {
        if (!beginChange()) {
            return 0;
        }
        try {
            return edits.perform(kind, state(), subject, amount);
        } finally {
            endChange();
        }
    }

    @Override
    public final boolean applyToSelf(Effect effect) {
        EffectInfo info = usable(layout.effects.get(effect));
        if (!beginChange()) {
            return false;
        }
        try {
            return edits.applyToSelf(state(), info, specLevel(), specAbility());
        } finally {
            endChange();
        }
    }

    @Override
    public final int removeEffect(Effect effect) {
        return edit(Edits.Kind.REMOVE, listed(layout.effects.get(effect)), 0);
    }

    @Override
    public final int removeStacks(Effect effect, int count) {
        return edit(Edits.Kind.REMOVE_STACKS, listed(layout.effects.get(effect)), count);
    }

    @Override
    public final int removeEffects(TagQuery query) {
        return edit(Edits.Kind.DISPEL, query, 0);
    }

    @Override
    public final void addTag(Tag tag) {
        usable(layout.tags.get(tag));
        edit(Edits.Kind.ADD_TAG, tag, 0);
    }

    @Override
    public final void removeTag(Tag tag) {
        usable(layout.tags.get(tag));
        edit(Edits.Kind.REMOVE_TAG, tag, 0);
    }

    @Override
    public final void reduceCooldown(Tag tag, Duration amount) {
        edit(cooldown(tag), 1, -layout.signedTicks(amount), false);
    }

    @Override
    public final void resetCooldown(Tag tag) {
        edit(cooldown(tag), TimerEdit.END);
    }

    @Override
    public final boolean edit(Progress timer, TimerEdit edit) {
        return edit(timer, edit.factor(), layout.signedTicks(edit.added()), edit.restarts());
    }

    private boolean edit(Progress timer, float factor, long addedTicks, boolean restarts) {
        if (!(timer instanceof Span span && span.view.state() == state())) {
            throw new IllegalArgumentException(
                    "That timer is not one of " + this + ". Take it from the actor that edits it.");
        }
        if (!beginChange()) {
            return false;
        }
        try {
            return edits.timers.edit(state(), span, factor, addedTicks, restarts);
        } finally {
            endChange();
        }
    }

    @Override
    public final int addCharges(Grantable ability, int count) {
        AbilityInfo info = layout.abilities.get(ability);
        if (info.numbers.charges == null) {
            throw new IllegalArgumentException(info + " has no charges. Call charges(...) on its builder.");
        }
        return edit(Edits.Kind.ADD_CHARGES, info, count);
    }

    @Override
    public final boolean removeEffect(long handle) {
        return edit(Edits.Kind.REMOVE_BY_HANDLE, this, handle) > 0;
    }

    @Override
    public final long applyWithHandle(EffectSpec spec) {
        if (!(spec instanceof Spec own && own.isFrom(context))) {
            throw new IllegalArgumentException(
                    "A step takes only a spec of its own, and an actor only one of its world's.");
        }
        if (!beginChange()) {
            return 0;
        }
        try {
            return own.applyWithHandle(state());
        } finally {
            endChange();
        }
    }

    @Override
    public final void markTeleported() {
        edit(Edits.Kind.TELEPORT, this, 0);
    }

    @Override
    public final void atOnce(Runnable changes) {
        if (!beginChange()) {
            changes.run();
            return;
        }
        try {
            edits.atOnce(state(), changes);
        } finally {
            endChange();
        }
    }

    @Override
    public final void setBase(Attribute attribute, float value) {
        AttributeInfo info = usable(readable(attribute));
        if (!info.holdsValue()) {
            throw new IllegalArgumentException(info + " is derived or meta, so it has no base value to set.");
        }
        FormulaInputs.finite(value, info);
        if (beginChange()) {
            try {
                edits.setBase(state(), info, value);
            } finally {
                endChange();
            }
        }
    }

    @Override
    public void write(Variable variable, long bits) {
        VariableInfo info = actorVariable(variable);
        long checked = context.checked(info, bits);
        if (beginChange()) {
            state().setVariable(info, checked, context.now);
            endChange();
        }
    }

    protected final VariableInfo actorVariable(Variable variable) {
        VariableInfo info = layout.variables.get(variable);
        if (info.scope != Scope.ACTOR) {
            throw new IllegalArgumentException(info + " has " + info.scope + " scope, so it cannot be set on an actor. "
                    + (info.scope == Scope.INPUT
                            ? "Set it through the controller."
                            : "Set it on its activation or spec."));
        }
        requireReadable(info);
        return info;
    }

    @Override
    public final void cue(Cue cue) {
        cue(cue, Payload.EMPTY);
    }

    @Override
    public final void cue(Cue cue, Payload payload) {
        Compiled<Cue> raised = usable(layout.cues.get(cue));
        Payload sent = payload;
        for (int i = 0; i < payload.size(); i++) {
            VariableInfo variable = layout.variables.get(payload.variable(i));
            long checked = context.checked(variable, variable.read(payload));
            sent = checked == variable.read(payload) ? sent : variable.addTo(sent, checked);
            if (!(Audience.OBSERVER.seesCue(raised) ? Audience.OBSERVER : Audience.ALLY).sees(variable)) {
                throw new IllegalArgumentException(
                        cue + " would show " + variable + " to every observer. Make that public, or leave it out.");
            }
        }
        if (beginChange()) {
            edits.cue(state(), raised, sent);
            endChange();
        }
    }

    public final void raise(GameEvent event, Payload payload) {
        if (beginChange()) {
            try {
                edits.raise(state(), layout.events.get(event), payload);
            } finally {
                endChange();
            }
        }
    }
}

package dev.precast.internal.engine.facade;

import dev.precast.ability.GameEvent;
import dev.precast.cue.Cue;
import dev.precast.internal.engine.abilities.Grants;
import dev.precast.internal.engine.abilities.Landings;
import dev.precast.internal.engine.abilities.Refills;
import dev.precast.internal.engine.abilities.TagReactions;
import dev.precast.internal.engine.abilities.TimerEdits;
import dev.precast.internal.engine.context.Delivery;
import dev.precast.internal.engine.context.StepContext;
import dev.precast.internal.engine.effects.Attributes;
import dev.precast.internal.engine.effects.Removals;
import dev.precast.internal.engine.effects.Specs;
import dev.precast.internal.engine.events.Causes;
import dev.precast.internal.engine.events.Handles;
import dev.precast.internal.engine.events.OneShot;
import dev.precast.internal.engine.events.Outbox;
import dev.precast.internal.engine.events.OutboxEntry;
import dev.precast.internal.layout.AbilityInfo;
import dev.precast.internal.layout.ArchetypeInfo;
import dev.precast.internal.layout.AttributeInfo;
import dev.precast.internal.layout.Compiled;
import dev.precast.internal.layout.EffectInfo;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.EffectRows;
import dev.precast.tag.Tag;
import dev.precast.tag.TagQuery;
import dev.precast.variable.FloatVariable;
import dev.precast.variable.Payload;

/** Carries out the changes that any game code can make to an actor, whether it is predicted or not. */
public final class Edits {
    /** The changes that take one subject and one number. */
    enum Kind {
        REMOVE,
        REMOVE_STACKS,
        DISPEL,
        ADD_TAG,
        REMOVE_TAG,
        REMOVE_BY_HANDLE,
        ADD_CHARGES,
        TELEPORT
    }

    private final StepContext context;
    private final Outbox outbox;
    private final Attributes attributes;
    private final Removals removals;
    private final Specs specs;
    private final Grants grants;
    private final TagReactions tagReactions;
    private final Landings landings;
    private final Causes causes;
    private final Refills refills;
    final TimerEdits timers;

    public Edits(
            StepContext context,
            Outbox outbox,
            Attributes attributes,
            Removals removals,
            Specs specs,
            Grants grants,
            TagReactions tagReactions,
            Landings landings,
            Causes causes,
            Refills refills,
            TimerEdits timers) {
        this.context = context;
        this.outbox = outbox;
        this.attributes = attributes;
        this.removals = removals;
        this.specs = specs;
        this.grants = grants;
        this.tagReactions = tagReactions;
        this.landings = landings;
        this.causes = causes;
        this.refills = refills;
        this.timers = timers;
    }

    /** Returns how many effects or stacks it removed, or how many charges it added. */
    int perform(Kind kind, ActorState state, Object subject, long amount) {
        switch (kind) {
            case REMOVE -> {
                return removals.removeAll(state, (EffectInfo) subject);
            }
            case REMOVE_STACKS -> {
                return removals.removeStacks(state, (EffectInfo) subject, (int) amount);
            }
            case DISPEL -> {
                return removals.dispel(state, (TagQuery) subject);
            }
            case ADD_TAG, REMOVE_TAG -> {
                state.setLooseTag(context.tag((Tag) subject), kind == Kind.ADD_TAG);
                tagReactions.refresh(state);
            }
            case REMOVE_BY_HANDLE -> {
                return removals.removeByHandle(state, amount) ? 1 : 0;
            }
            case ADD_CHARGES -> {
                return refills.add(state, (AbilityInfo) subject, (int) amount);
            }
            case TELEPORT -> state.markTeleported(context.now);
        }
        return 0;
    }

    boolean applyToSelf(ActorState state, EffectInfo effect, int level, int ability) {
        return specs.applyToSelf(state, effect, level, ability);
    }

    boolean applySpec(ActorState target, EffectRows spec, long source) {
        return deliver(target, spec, source, 0) != Delivery.REFUSED;
    }

    /** Chooses the handle first, since the application may be deferred to the server, or wait until it is seen. */
    long applyWithHandle(ActorState target, EffectRows spec, long source) {
        EffectRows rows = target.effects;
        int stack = rows.findStack(spec.info(0), source == target.id() ? EffectRows.SELF : source);
        long handle = stack < 0 ? 0 : rows.handle(stack);
        if (handle == 0) {
            handle = Causes.mix(causes.next(target, spec.info(0))) & EffectRows.LAST_HANDLE;
            while (handle == 0 || rows.findHandle(handle) >= 0) {
                handle = (handle + 1) & EffectRows.LAST_HANDLE;
            }
        }
        spec.setHandle(0, handle);
        try {
            return applySpec(target, spec, source) ? handle : 0;
        } finally {
            spec.setHandle(0, 0);
        }
    }

    /** Returns a {@link Delivery}, or the serial under which the effect waits. */
    long deliver(ActorState target, EffectRows spec, long source, long attacker) {
        boolean mayQueue = target.waiting != null
                && target.waiting.count() > 0
                && spec.info(0) != context.layout.cooldown
                && !spec.info(0).isServerOnly;
        if (source != target.id()
                && !context.inPredictedCode
                && (mayQueue || spec.info(0).lands())) {
            return landings.deliver(target, spec, source, attacker);
        }
        return specs.applyCopy(target, spec, source) ? Delivery.APPLIED : Delivery.REFUSED;
    }

    void hit(ActorState attacker, EffectRows spec, long source, SeenActor victim) {
        outbox.hit(attacker, spec, source, victim.idValue(), victim.teleports());
    }

    void despawn(ActorState asking, long id) {
        outbox.mark(asking, OutboxEntry.Kind.DESPAWN, id);
    }

    void setBase(ActorState state, AttributeInfo attribute, float value) {
        attributes.setBase(state, attribute, value);
    }

    void atOnce(ActorState state, Runnable changes) {
        attributes.beginOperation(state);
        state.openBatches++;
        try {
            changes.run();
        } finally {
            try {
                if (--state.openBatches == 0) {
                    tagReactions.run(state);
                }
            } finally {
                attributes.endOperation(state);
            }
        }
    }

    float consume(ActorState state, EffectInfo holder, FloatVariable variable, float amount) {
        return removals.consume(state, holder, variable, amount);
    }

    void raise(ActorState state, Compiled<GameEvent> event, Payload payload) {
        grants.raise(state, event, payload);
    }

    void cue(ActorState state, Compiled<Cue> cue, Payload payload) {
        outbox.raise(state, OneShot.Kind.CUE, cue).cue.payload = payload;
    }

    /** Returns the spawn's real or provisional id, or zero if a limit refuses it. */
    long spawn(ActorState spawner, ArchetypeInfo archetype, Payload values) {
        OneShot shot = outbox.raise(spawner, OneShot.Kind.SPAWN, archetype);
        shot.spawn.values = values;
        shot.spawn.handle = Handles.derive(spawner, shot.identity, context.host.surroundings(spawner));
        // Checked last, so that after a refusal later one-shots still get the identities that the client gave them.
        if (!context.host.admitsSpawn(spawner, archetype)) {
            outbox.withdrawLast();
            return 0;
        }
        long id = context.host.idForSpawn(shot.spawn.handle);
        shot.spawn.id = id != 0 ? id : Handles.provisionalId(shot.spawn.handle);
        return shot.spawn.id;
    }
}

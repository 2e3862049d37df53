package dev.precast.internal.engine;

import dev.precast.ability.Reasons;
import dev.precast.actor.Archetype;
import dev.precast.effect.Effect;
import dev.precast.id.Definition;
import dev.precast.internal.engine.abilities.Activations;
import dev.precast.internal.engine.abilities.Grants;
import dev.precast.internal.engine.abilities.TagReactions;
import dev.precast.internal.engine.context.Flags;
import dev.precast.internal.engine.context.Role;
import dev.precast.internal.engine.context.StepContext;
import dev.precast.internal.engine.effects.Attributes;
import dev.precast.internal.engine.effects.Retuning;
import dev.precast.internal.engine.effects.Specs;
import dev.precast.internal.engine.events.Causes;
import dev.precast.internal.engine.events.Handles;
import dev.precast.internal.engine.events.OneShot;
import dev.precast.internal.layout.AbilityInfo;
import dev.precast.internal.layout.ArchetypeInfo;
import dev.precast.internal.layout.AttributeInfo;
import dev.precast.internal.layout.EffectInfo;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.VariableInfo;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.TimeScale;
import dev.precast.tag.TagQuery;
import dev.precast.variable.Payload;
import dev.precast.variable.Scope;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;

/** Sets an actor up from its archetype, and handles its despawn, respawn and restore. */
public final class Lifecycle {
    public final Retuning retuning;

    private final StepContext context;
    private final Causes causes;
    private final Attributes attributes;
    private final Flags flags;
    private final Specs specs;
    private final Activations activations;
    private final Grants grants;
    private final TagReactions tagReactions;
    private final Layout layout;

    Lifecycle(
            StepContext context,
            Causes causes,
            Attributes attributes,
            Flags flags,
            Specs specs,
            Activations activations,
            Grants grants,
            TagReactions tagReactions) {
        this.context = context;
        this.causes = causes;
        this.attributes = attributes;
        this.flags = flags;
        this.specs = specs;
        this.activations = activations;
        this.grants = grants;
        this.tagReactions = tagReactions;
        layout = context.layout;
        retuning = new Retuning(context, attributes);
    }

    /** A state with its identity and variables, on which nothing has run yet. */
    public ActorState create(ArchetypeInfo archetype, long id, long spawner, long seed, Payload values) {
        return create(new ActorState(layout), archetype, id, spawner, seed, values);
    }

    /** Initialises the state of a spawn that a step asked for. Call {@link #equipSpawn} next. */
    public ActorState createSpawn(ActorState state, OneShot shot, long id, ActorState spawner) {
        create(state, layout.archetypes.at(shot.subject), id, spawner.id(), shot.spawn.handle, shot.spawn.values);
        state.setOwner(spawner.isSpawn() ? spawner.owner() : spawner.id(), true);
        state.setTeam(spawner.team());
        state.setOwnerIsShared(spawner.isShared());
        return state;
    }

    private ActorState create(
            ActorState state, ArchetypeInfo archetype, long id, long spawner, long seed, Payload values) {
        state.resetTo(archetype.defaults().whole);
        state.setId(id);
        state.setOrigin(archetype, spawner, context.now, seed);

        for (int i = 0; i < values.size(); i++) {
            VariableInfo variable = layout.variables.get(values.variable(i));
            if (variable.scope != Scope.ACTOR) {
                throw new IllegalArgumentException("A spawn cannot set " + variable + ", which is not of ACTOR scope.");
            }
            state.setWord(variable.word, context.checked(variable, variable.read(values)));
            state.setWritten(variable, state.variable(variable) == variable.initial);
        }
        if (layout.interpolated.length > 0) {
            state.motion().jumpAt(context.now);
        }
        return state;
    }

    /**
     * Equips a spawn under a cause that every machine can derive, so that its starting effects and abilities are
     * predicted.
     */
    public void equipSpawn(ActorState state) {
        long birth = Causes.derive(0, state.archetype().type, 0);
        boolean wasInPredictedCode = enterUnlessAuthority();
        causes.enter(birth, birth, 0);
        try {
            equip(state);
        } finally {
            causes.exit();
            context.inPredictedCode = wasInPredictedCode;
        }
    }

    /**
     * On a client, marks the work as predicted code, so that server-only work is skipped. Returns the flag's old value.
     */
    private boolean enterUnlessAuthority() {
        boolean before = context.inPredictedCode;
        context.inPredictedCode |= context.role != Role.AUTHORITY;
        return before;
    }

    public void equip(ActorState state) {
        setStartingBases(state);
        equip(state, () -> {}, part -> true);
    }

    /**
     * Gives an actor with loaded base values its archetype's parts, as one operation. Bounds apply and abilities start
     * only at the end.
     *
     * @param resume runs when the attributes are up to date
     * @param chosen which of its archetype's tags, effects and abilities the actor is given
     */
    private void equip(ActorState state, Runnable resume, Predicate<Definition> chosen) {
        int life = state.life;
        List<AbilityInfo> starts = new ArrayList<>();
        state.startsOnceEquipped = starts;
        attributes.beginOperation(state);
        try {
            attributes.refreshAll(state);
            resume.run();
            // Stop if an execution hook has respawned the actor, since the respawn equips it again.
            give(state, part -> state.life == life && chosen.test(part));
        } finally {
            attributes.endOperation(state);
            state.startsOnceEquipped = null;
        }
        for (int i = 0; i < starts.size() && state.life == life; i++) {
            grants.startOnGrant(state, starts.get(i));
        }
    }

    public void setStartingBases(ActorState state) {
        setStartingBases(state, attribute -> true);
    }

    private void setStartingBases(ActorState state, Predicate<AttributeInfo> chosen) {
        for (int i = 0; i < layout.attributes.size(); i++) {
            AttributeInfo attribute = layout.attributes.at(i);
            if (attribute.numbers.derivation == null && chosen.test(attribute)) {
                attributes.reset(state, attribute, Retuning.startingBase(state, attribute));
            }
        }
    }

    private void give(ActorState state, Predicate<Definition> chosen) {
        Archetype archetype = state.archetype().definition;
        archetype.tags().stream().filter(chosen).forEach(tag -> state.setLooseTag(context.tag(tag), true));
        tagReactions.refresh(state);
        for (Effect effect : archetype.effects()) {
            try {
                if (chosen.test(effect)) {
                    specs.applyToSelf(state, layout.effects.get(effect), 1, -1);
                }
            } catch (Throwable e) {
                context.host.fault(effect, state, e);
            }
        }
        state.archetype().numbers.levels.forEach((ability, level) -> {
            if (chosen.test(ability)) {
                grants.setLevel(state, layout.abilities.get(ability), level);
                // A row that survived a respawn lost its grant, which marked it as relevelled. Undo that.
                int row = state.abilities.find(layout.abilities.get(ability));
                if (row >= 0) {
                    state.abilities.setRelevelled(row, false);
                }
            }
        });
    }

    void adoptNumbers(ActorState state) {
        retuning.adopt(state);
        if (layout.grantsByEffects) {
            tagReactions.run(state);
        }
    }

    /** Interrupts every ability, and lets none start. */
    public void close(ActorState state) {
        boolean wasInPredictedCode = enterUnlessAuthority();
        state.closed = true;
        for (int row = 0; row < state.abilities.count(); row++) {
            activations.interrupt(state, row, context.tag(Reasons.DESPAWNED));
        }
        context.inPredictedCode = wasInPredictedCode;
    }

    /** Starts a new life, for an actor that has been closed. */
    public void respawn(ActorState state, TagQuery kept) {
        state.life++;
        state.setBorn(context.now);
        TimeScale.refit(state, context.now, TimeScale.of(state), 1);
        Survivors survivors = new Survivors(state, kept, context.now);
        Arrays.fill(state.head, layout.head.looseTags, layout.head.looseTags + layout.head.flagWords, 0);
        flags.recompute(state);
        state.markTeleported(context.now);
        state.closed = false;
        state.reactionOwed |= state.effects.count() > 0;
        state.wakeAt(context.now);
        setStartingBases(state, attribute -> !survivors.keepsBase(state, attribute));
        equip(
                state,
                () -> survivors.grants.forEach((ability, level) -> regrant(state, ability, level)),
                part -> !survivors.kept.contains(part));
    }

    private void regrant(ActorState state, AbilityInfo ability, int level) {
        grants.setLevel(state, ability, level);
        state.abilities.setRelevelled(state.abilities.find(ability), true);
    }

    /**
     * Resumes a saved state. Under the rules that it was saved with, this triggers nothing.
     *
     * @param settle runs once the attributes and tags are up to date, before anything reacts to them
     * @param chosen which of its archetype's tags, effects and abilities the actor is given anew
     */
    public void resume(ActorState state, Runnable settle, Predicate<Definition> chosen) {
        Runnable react = () -> {
            flags.recompute(state);
            settle.run();
            tagReactions.run(state);
        };
        equip(state, react, chosen);
    }

    /** While {@link #resume resuming}: gives a pool the share of its maximum that it was saved with. */
    public void keepRatio(ActorState state, AttributeInfo pool, float base, float savedMax) {
        attributes.load(state, pool, base, savedMax);
        attributes.refresh(state, new AttributeInfo[] {pool});
    }

    /** While {@link #resume resuming}: starts a passive ability anew, once the actor has everything. */
    public void startOnGrant(ActorState state, AbilityInfo ability) {
        grants.startOnGrant(state, ability);
    }

    /** Returns whether the bounds cut a saved value. If they widen before the next tick, the pool gets it back. */
    public boolean keepIfCut(ActorState state, AttributeInfo pool, float saved) {
        return attributes.keepIfCut(state, pool, saved);
    }

    /** Whether a spawn in this actor's group has the handle. */
    public boolean isHandleTaken(ActorState member, long handle) {
        return context.host.surroundings(member).findMember(Handles.provisionalId(handle)) != null;
    }

    /**
     * Removes the effects that are not saved from a copy of a state. Attributes are updated, and nothing else reacts.
     */
    public void forgetUnsaved(ActorState copy) {
        attributes.beginOperation(copy);
        for (int row = 0; row < copy.effects.count(); row++) {
            if (copy.effects.isUsed(row) && !copy.effects.info(row).traits.isSaved()) {
                EffectInfo effect = copy.effects.info(row);
                copy.effects.clearRow(row);
                attributes.refresh(copy, effect.modified);
            }
        }
        attributes.endOperation(copy);
    }
}

package dev.precast.internal.engine.abilities;

import static java.util.Objects.requireNonNull;

import dev.precast.ability.GameEvent;
import dev.precast.ability.Reasons;
import dev.precast.ability.Refusal;
import dev.precast.ability.StartPolicy;
import dev.precast.actor.AbilityView;
import dev.precast.internal.engine.context.ReasonList;
import dev.precast.internal.engine.context.StepContext;
import dev.precast.internal.engine.events.Causes;
import dev.precast.internal.engine.events.Outbox;
import dev.precast.internal.layout.AbilityInfo;
import dev.precast.internal.layout.Audience;
import dev.precast.internal.layout.Compiled;
import dev.precast.internal.layout.EffectInfo;
import dev.precast.internal.layout.Ints;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.VariableInfo;
import dev.precast.internal.state.AbilityRows;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.EffectRows;
import dev.precast.internal.state.Pool;
import dev.precast.variable.Payload;

/** Tracks which abilities an actor has, and starts the abilities that a grant or an event triggers. */
public final class Grants {
    private final StepContext context;
    private final Causes causes;
    private final Outbox outbox;
    private final Activations activations;
    private final Layout layout;
    private final Pool<AbilityRows> drafts;
    private final Pool<ReasonList> ignoredReasons;

    public Grants(StepContext context, Causes causes, Outbox outbox, Activations activations) {
        this.context = context;
        this.causes = causes;
        this.outbox = outbox;
        this.activations = activations;
        layout = context.layout;
        drafts = new Pool<>(() -> new AbilityRows(context.layout));
        ignoredReasons = new Pool<>(() -> new ReasonList(context.layout));
    }

    public static int checkedLevel(int level) {
        if (level < 1 || level > AbilityView.MAX_LEVEL) {
            throw new IllegalArgumentException(
                    "A level must be from 1 to " + AbilityView.MAX_LEVEL + ", but was " + level + ".");
        }
        return level;
    }

    /** Level zero revokes. */
    public void setLevel(ActorState state, AbilityInfo ability, int level) {
        if (level > 0 && isKeptFrom(state, ability)) {
            throw new IllegalArgumentException(ability + " " + ability.refusalOfGrant);
        }
        if (level > 0 || state.abilities.find(ability) >= 0) {
            int row = state.abilities.findOrAdd(ability, context.now);
            change(state, row, level, state.abilities.isGrantedByTag(row));
        }
    }

    /** Brings the grants by tags and effects up to date, unless the actor is in the middle of several changes. */
    void follow(ActorState state) {
        if (state.openBatches == 0) {
            followTags(state);
            if (layout.grantsByEffects) {
                addRowsForEffects(state);
                followEffects(state);
            }
        }
    }

    private void addRowsForEffects(ActorState state) {
        for (int row = 0; row < state.effects.count(); row++) {
            if (state.effects.isInForce(row)) {
                EffectInfo effect = state.effects.info(row);
                for (AbilityInfo ability : effect.granted) {
                    if (isKeptFrom(state, ability)) {
                        context.host.ignored(ability, state, requireNonNull(ability.refusalOfGrant));
                    } else if (wouldGiveAway(state, effect)) {
                        context.host.ignored(
                                effect,
                                state,
                                "is team-only, so it cannot grant an ability to an actor that is predicted by all.");
                    } else {
                        state.abilities.findOrAdd(ability, context.now);
                    }
                }
            }
        }
    }

    private void followEffects(ActorState state) {
        AbilityRows rows = state.abilities;
        for (int row = 0; row < rows.count(); row++) {
            if (rows.levelByEffects(row) != levelByEffects(state, rows.info(row))) {
                change(state, row, rows.explicitLevel(row), rows.isGrantedByTag(row));
            }
        }
    }

    /** The highest level at which the actor's effects grant the ability, or zero. */
    public static int levelByEffects(ActorState state, AbilityInfo ability) {
        if (!ability.isGrantedByEffects || isKeptFrom(state, ability)) {
            return 0;
        }
        EffectRows effects = state.effects;
        int level = 0;
        for (int row = 0; row < effects.count(); row++) {
            if (effects.isInForce(row) && !wouldGiveAway(state, effects.info(row))) {
                level = Math.max(level, effects.info(row).grantedLevel(ability, effects.level(row)));
            }
        }
        return level;
    }

    /** Enemies are sent a shared actor's grants, which would show them an effect that is hidden from them. */
    private static boolean wouldGiveAway(ActorState state, EffectInfo effect) {
        return state.isShared() && !Audience.PREDICTOR.sees(effect, state.archetype());
    }

    private void followTags(ActorState state) {
        AbilityRows rows = state.abilities;
        for (AbilityInfo ability : layout.grantedByTags) {
            boolean granted = false;
            for (int tag : ability.grantingTags) {
                granted |= state.hasFlag(tag);
            }
            if (granted && isKeptFrom(state, ability)) {
                context.host.ignored(ability, state, requireNonNull(ability.refusalOfGrant));
            } else if (granted != rows.isGrantedByTag(rows.find(ability))) {
                int row = rows.findOrAdd(ability, context.now);
                change(state, row, rows.explicitLevel(row), granted);
            }
        }
    }

    private static boolean isKeptFrom(ActorState state, AbilityInfo ability) {
        return ability.secretUse != null && state.isShared();
    }

    private void change(ActorState state, int row, int level, boolean byTag) {
        AbilityRows rows = state.abilities;
        int before = rows.grantedLevel(row);
        boolean had = before > 0;
        rows.setGrant(row, level, byTag);
        rows.setLevelByEffects(row, levelByEffects(state, rows.info(row)));
        boolean has = rows.grantedLevel(row) > 0;
        if (had && !has && rows.parent(row) < 0) {
            activations.interrupt(state, row, context.tag(Reasons.REVOKED));
        } else if (has && !had && rows.info(row).traits.startsOnGrant()) {
            startOnGrant(state, rows.info(row));
        } else if (has) {
            rows.relevelPassive(row, before);
        }
    }

    public void startOnGrant(ActorState state, AbilityInfo ability) {
        if (state.startsOnceEquipped == null) {
            trigger(state, ability, Payload.EMPTY);
        } else if (!state.startsOnceEquipped.contains(ability)) {
            state.startsOnceEquipped.add(ability);
        }
    }

    public void raise(ActorState state, Compiled<GameEvent> event, Payload payload) {
        requireMatch(event.definition, payload);
        AbilityRows rows = state.abilities;
        boolean scoped = false;
        try {
            for (int row = 0; row < rows.count(); row++) {
                if (rows.grantedLevel(row) > 0 && Ints.contains(rows.info(row).triggers, event.index)) {
                    if (!scoped) {
                        causes.enterNext(state, event);
                        scoped = true;
                    }
                    trigger(state, rows.info(row), payload);
                }
            }
        } finally {
            if (scoped) {
                causes.exit();
            }
        }
    }

    private void requireMatch(GameEvent event, Payload payload) {
        boolean matches = payload.size() == event.variables().size();
        for (int i = 0; matches && i < payload.size(); i++) {
            matches = event.variables().contains(payload.variable(i));
        }
        if (!matches) {
            throw new IllegalArgumentException(
                    "The payload of " + event + " must hold exactly " + event.variables() + ".");
        }
    }

    private void trigger(ActorState state, AbilityInfo ability, Payload payload) {
        AbilityRows draft = drafts.add();
        try {
            draft(draft, ability, payload);
            if (ability.traits.policy() != StartPolicy.PREDICTED && context.leavesToServer()) {
                outbox.deferStart(state, draft);
            } else {
                startTriggered(state, draft);
            }
        } finally {
            drafts.removeLast();
        }
    }

    /** Starts an ability for an event or a grant. No caller would get a refusal, so it is reported to the host. */
    public void startTriggered(ActorState state, AbilityRows draft) {
        ReasonList reasons = ignoredReasons.add();
        try {
            reasons.clear();
            boolean started = takeLevel(state, draft, reasons)
                    && activations.tryReplace(state, draft, rowToRestart(state, draft.info(0)), 0, reasons);
            if (!started) {
                context.host.triggerRefused(state, draft.info(0), reasons);
            }
        } finally {
            ignoredReasons.removeLast();
        }
    }

    /**
     * The row of the running activation that a trigger should restart, or -1. An activation is not restarted if its
     * ability blocks itself, if another ability chained to it, or if it raised the event itself and so would never
     * stop.
     */
    private int rowToRestart(ActorState state, AbilityInfo ability) {
        AbilityRows rows = state.abilities;
        int row = rows.find(ability);
        boolean restarts = rows.isActive(row)
                && rows.parent(row) < 0
                && !Ints.intersect(ability.blocks, ability.labels)
                && !Ints.intersect(ability.blockingTags, rows.phase(row).flags.all)
                && !causes.isWithin(rows.cause(row));
        return restarts ? row : -1;
    }

    public Refusal activate(ActorState state, AbilityInfo ability, Payload payload) {
        AbilityRows draft = drafts.add();
        ReasonList reasons = ignoredReasons.add();
        try {
            draft(draft, ability, payload);
            reasons.clear();
            if (takeLevel(state, draft, reasons)) {
                activations.tryStart(state, draft, 0, reasons);
            }
            return reasons.toRefusal();
        } finally {
            ignoredReasons.removeLast();
            drafts.removeLast();
        }
    }

    /** Gives a draft the level at which the actor has its ability, or refuses it. */
    public static boolean takeLevel(ActorState state, AbilityRows draft, ReasonList reasons) {
        int level = state.abilities.grantedLevel(state.abilities.find(draft.info(0)));
        VariableInfo ofSpawner = state.layout.spawnersLevel;
        if (level == 0) {
            reasons.add(Reasons.NOT_GRANTED);
        } else if (ofSpawner != null && draft.info(0).traits.startsOnGrant()) {
            draft.setLevel(0, Math.max(level, (int) state.variable(ofSpawner)));
        } else {
            draft.setLevel(0, level);
        }
        return level > 0;
    }

    private void draft(AbilityRows draft, AbilityInfo ability, Payload payload) {
        draft.draft(ability, 1, payload.target().value());
        for (int i = 0; i < payload.size(); i++) {
            VariableInfo variable = layout.variables.get(payload.variable(i));
            draft.setVariable(0, ability.variable(variable), context.checked(variable, variable.read(payload)));
        }
    }
}

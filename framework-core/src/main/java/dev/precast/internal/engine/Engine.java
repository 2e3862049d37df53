package dev.precast.internal.engine;

import dev.precast.ability.Moment;
import dev.precast.actor.Progress;
import dev.precast.effect.FollowUp;
import dev.precast.internal.engine.abilities.Activations;
import dev.precast.internal.engine.abilities.Commits;
import dev.precast.internal.engine.abilities.Gate;
import dev.precast.internal.engine.abilities.Grants;
import dev.precast.internal.engine.abilities.Landings;
import dev.precast.internal.engine.abilities.Refills;
import dev.precast.internal.engine.abilities.TagReactions;
import dev.precast.internal.engine.abilities.TimerEdits;
import dev.precast.internal.engine.context.Command;
import dev.precast.internal.engine.context.Consequences;
import dev.precast.internal.engine.context.Delivery;
import dev.precast.internal.engine.context.ExecutionChanges;
import dev.precast.internal.engine.context.Flags;
import dev.precast.internal.engine.context.Host;
import dev.precast.internal.engine.context.Role;
import dev.precast.internal.engine.context.StepContext;
import dev.precast.internal.engine.effects.Attributes;
import dev.precast.internal.engine.effects.Cooldowns;
import dev.precast.internal.engine.effects.EffectTimers;
import dev.precast.internal.engine.effects.Effects;
import dev.precast.internal.engine.effects.Executions;
import dev.precast.internal.engine.effects.Inhibition;
import dev.precast.internal.engine.effects.LastingEffects;
import dev.precast.internal.engine.effects.Removals;
import dev.precast.internal.engine.effects.Specs;
import dev.precast.internal.engine.events.Causes;
import dev.precast.internal.engine.events.Chain;
import dev.precast.internal.engine.events.Outbox;
import dev.precast.internal.engine.events.OutboxEntry;
import dev.precast.internal.engine.events.Receipts;
import dev.precast.internal.engine.facade.AuthorityEdits;
import dev.precast.internal.engine.facade.Edits;
import dev.precast.internal.engine.facade.ExecutionHooks;
import dev.precast.internal.engine.facade.Hooks;
import dev.precast.internal.layout.ArchetypeInfo;
import dev.precast.internal.layout.AttributeInfo;
import dev.precast.internal.layout.EffectInfo;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.VariableInfo;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.EffectRows;
import dev.precast.internal.state.Pool;
import org.jspecify.annotations.Nullable;

/**
 * Steps and changes actor states. It keeps none of them, so one engine serves any number of actors, and they can share
 * a tick. The constructor shows the whole design: each part is built on those above it.
 */
public final class Engine {
    public final Layout layout;
    public final StepContext context;
    private final Causes causes;
    public final Outbox outbox;
    public final Edits edits;
    public final AuthorityEdits authorityEdits;
    public final Lifecycle lifecycle;
    public final OfflineTime offlineTime;

    public final Receipts receipts = new Receipts();

    private final EffectTimers effectTimers;
    private final Landings landings;
    private final Specs specs;
    private final Gate gate;
    private final TagReactions tagReactions;
    private final Hooks hooks;
    private final ExecutionHooks executionHooks;
    private final AbilityTimers abilityTimers;
    private final Commands commands;

    public Engine(Layout layout, Host host, Role role) {
        this.layout = layout;
        context = new StepContext(layout, host, role);
        Consequences consequences = new Loopback();

        Chain chain = new Chain(context);
        causes = new Causes(context);
        outbox = new Outbox(context, chain, causes);

        Attributes attributes = new Attributes(context);
        Flags flags = new Flags(context);
        Executions executions = new Executions(context, causes, outbox, attributes, receipts, consequences);
        Cooldowns cooldowns = new Cooldowns(context);
        Removals removals = new Removals(context, causes, attributes, cooldowns, consequences);
        effectTimers = new EffectTimers(context, attributes, executions, removals);
        LastingEffects lastingEffects = new LastingEffects(
                context, causes, attributes, flags, executions, removals, effectTimers, consequences);
        Effects effects = new Effects(
                context, chain, causes, outbox, attributes, executions, removals, lastingEffects, consequences);
        specs = new Specs(context, executions, lastingEffects, effects);

        Commits commits = new Commits(context, attributes, cooldowns);
        gate = new Gate(context, flags, commits);
        Activations activations = new Activations(context, chain, causes, commits, gate, consequences);
        Grants grants = new Grants(context, causes, outbox, activations);
        Inhibition inhibition = new Inhibition(context, chain, attributes, executions, effectTimers, consequences);
        tagReactions = new TagReactions(context, flags, removals, activations, grants, inhibition);

        landings = new Landings(context, causes, outbox, effects, grants);
        Refills refills = new Refills(context, commits);
        TimerEdits timerEdits = new TimerEdits(context, removals, effectTimers, refills, activations, consequences);
        edits = new Edits(
                context,
                outbox,
                attributes,
                removals,
                specs,
                grants,
                tagReactions,
                landings,
                causes,
                refills,
                timerEdits);
        executionHooks = new ExecutionHooks(context, causes, outbox, attributes, receipts, edits);
        authorityEdits =
                new AuthorityEdits(context, executions, executionHooks, effects, activations, grants, edits, landings);
        hooks = new Hooks(context, causes, outbox, activations, tagReactions, edits);
        abilityTimers = new AbilityTimers(context, commits, refills, gate, activations, hooks);
        commands = new Commands(context, causes, outbox, gate, activations, hooks);
        offlineTime = new OfflineTime(context, effectTimers, refills);
        lifecycle = new Lifecycle(context, causes, attributes, flags, specs, activations, grants, tagReactions);
    }

    /** All steps and changes from now on happen in this tick. */
    public void enterTick(long tick) {
        context.now = tick;
        layout.tunings.enter(tick);
    }

    public void enterTick(long tick, Role role) {
        enterTick(tick);
        context.role = role;
    }

    public long now() {
        return context.now;
    }

    public Role role() {
        return context.role;
    }

    /**
     * Steps one actor: its due timers, its commands, the game's systems, and then the waiting effects that land on it.
     */
    public void step(ActorState state, @Nullable Pool<Command> pending) {
        runTimersAndCommands(state, pending);
        runSystems(state);
        if (state.waiting != null && state.waiting.count() > 0) {
            landWhatIsDue(state, state.waiting);
        }
    }

    public void runTimersAndCommands(ActorState state, @Nullable Pool<Command> pending) {
        commands.resolveInputs(state);
        context.inPredictedCode = true;
        try {
            if (layout.tunings.areNew()) {
                lifecycle.adoptNumbers(state);
            }
            if (state.due <= context.now) {
                state.due = Progress.NEVER;
                effectTimers.run(state);
                abilityTimers.run(state);
            }
            if (pending != null) {
                commands.run(state, pending);
            }
        } finally {
            context.inPredictedCode = false;
        }
    }

    private void runSystems(ActorState state) {
        ArchetypeInfo archetype = state.archetype();
        for (int i = 0; i < archetype.systems.length; i++) {
            hooks.runSystem(state, archetype.systems[i], archetype.clearances[i]);
        }
    }

    private void landWhatIsDue(ActorState state, EffectRows waiting) {
        context.inPredictedCode = true;
        try {
            landings.landWhatIsDue(state, waiting);
        } finally {
            context.inPredictedCode = false;
        }
    }

    /** Whether one client can predict both actors of a hit, so that it predicts the hit too. */
    public static boolean isPredictable(ActorState attacker, ActorState victim, boolean inOneGroup) {
        return inOneGroup || attacker.isShared() || victim.isShared();
    }

    /**
     * Delivers a hit so that its consequences have the same identities on every machine. Returns the same as
     * {@link AuthorityEdits#deliver}.
     */
    public long deliverPredictable(ActorState attacker, ActorState victim, OutboxEntry hit) {
        if (attacker.isSpawn() && hit.effect.source(0) != attacker.id() && !takeOwnerStats(attacker, hit.effect)) {
            return Delivery.REFUSED;
        }
        causes.enter(Causes.ofHit(attacker, hit.shot), 0, 0);
        try {
            return authorityEdits.deliver(victim, hit);
        } finally {
            causes.exit();
        }
    }

    /**
     * A spawn's hit uses its owner's stats from the time of the spawn, which only the server keeps. A client uses the
     * owner's current stats instead, and gets false if it lacks the owner. If the two differ, the server counts the hit
     * as unpredictable.
     */
    private boolean takeOwnerStats(ActorState spawn, EffectRows spec) {
        EffectInfo.Input[] inputs = spec.info(0).inputs;
        for (int i = 0; i < inputs.length; i++) {
            if (inputs[i].subject() instanceof AttributeInfo attribute) {
                ActorState owner = context.host.surroundings(spawn).findMember(spawn.owner());
                long present = owner == null
                        ? 0
                        : VariableInfo.bits(inputs[i].base() ? owner.base(attribute) : owner.current(attribute));
                if ((owner == null || present != spec.input(0, i)) && context.leavesToServer()) {
                    if (owner == null) {
                        return false;
                    }
                    spec.setInput(0, i, present);
                }
            }
        }
        return true;
    }

    /**
     * Runs an entry of {@link Outbox#deferEverywhere}, so that its consequences have the same identities on every
     * machine.
     */
    public void runPredictable(ActorState state, OutboxEntry deferred) {
        if (deferred.cause == 0) {
            authorityEdits.runDeferred(state, deferred);
            return;
        }
        causes.enter(deferred.cause, deferred.anchor, deferred.mark);
        try {
            authorityEdits.runDeferred(state, deferred);
        } finally {
            causes.exit();
        }
    }

    /**
     * Finds the reasons that would refuse a command now. Only a press of a running ability changes the state in doing
     * so.
     */
    public void rehearse(ActorState state, Command command) {
        commands.rehearse(state, command);
    }

    /** How often {@code canActivate} has refused, which no replay can foresee. */
    public long gameRefusals() {
        return gate.gameRefusals();
    }

    public boolean isInPredictedCode() {
        return context.inPredictedCode;
    }

    private final class Loopback implements Consequences {
        @Override
        public void tagsMayHaveChanged(ActorState state) {
            tagReactions.refresh(state);
        }

        @Override
        public void applyFollowUps(ActorState state, EffectRows effect, FollowUp when) {
            specs.applyFollowUps(state, effect, when);
        }

        @Override
        public boolean beforeExecution(ActorState state, ExecutionChanges changes) {
            return executionHooks.before(state, changes);
        }

        @Override
        public void afterExecution(ActorState state, ExecutionChanges changes) {
            executionHooks.after(state, changes);
        }

        @Override
        public void runMoment(ActorState state, int row, Moment moment, int reason) {
            hooks.runMoment(state, row, moment, reason);
        }

        @Override
        public void enterDuePhases(ActorState state, int row) {
            abilityTimers.enterDuePhases(state, row, state.abilities.cause(row));
        }

        @Override
        public void runFirstTick(ActorState state, int row, long cause) {
            abilityTimers.begin(state, row, cause);
        }
    }
}

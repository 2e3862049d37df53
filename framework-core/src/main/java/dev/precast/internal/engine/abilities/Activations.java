package dev.precast.internal.engine.abilities;

import dev.precast.ability.CommitPoint;
import dev.precast.ability.Moment;
import dev.precast.ability.Reasons;
import dev.precast.actor.Progress;
import dev.precast.internal.engine.context.Command;
import dev.precast.internal.engine.context.Consequences;
import dev.precast.internal.engine.context.ReasonList;
import dev.precast.internal.engine.context.StepContext;
import dev.precast.internal.engine.events.Causes;
import dev.precast.internal.engine.events.Chain;
import dev.precast.internal.layout.AbilityInfo;
import dev.precast.internal.layout.Numbers;
import dev.precast.internal.state.AbilityRows;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.Pool;
import dev.precast.internal.state.TimeScale;
import org.jspecify.annotations.Nullable;

/** Takes an activation from its start, through its commit, to its one end. */
public final class Activations {
    private final StepContext context;
    private final Chain chain;
    private final Causes causes;
    private final Commits commits;
    private final Gate gate;
    private final Consequences consequences;
    private final Pool<AbilityRows> drafts;
    private final ReasonList commitReasons;

    public Activations(
            StepContext context, Chain chain, Causes causes, Commits commits, Gate gate, Consequences consequences) {
        this.context = context;
        this.chain = chain;
        this.causes = causes;
        this.commits = commits;
        this.gate = gate;
        this.consequences = consequences;
        drafts = new Pool<>(() -> new AbilityRows(context.layout));
        commitReasons = new ReasonList(context.layout);
    }

    /** Starts the drafted activation unless something refuses it. A cause of zero is derived from the current one. */
    public boolean tryStart(ActorState state, AbilityRows draft, long cause, ReasonList reasons) {
        int parent = draft.parent(0);
        return tryReplace(state, draft, parent < 0 ? -1 : state.abilities.child(parent), cause, reasons);
    }

    /** @param leaving the row of an activation that is cancelled if nothing else refuses the start, or -1 */
    boolean tryReplace(ActorState state, AbilityRows draft, int leaving, long cause, ReasonList reasons) {
        gate.check(state, draft, leaving, reasons);
        if (!reasons.isEmpty()) {
            return false;
        }
        AbilityInfo ability = draft.info(0);
        if (!chain.enter(state, ability)) {
            reasons.add(Reasons.FAULT);
            return false;
        }
        try {
            return makeWay(state, draft, leaving, reasons) && start(state, draft, cause, reasons);
        } finally {
            chain.exit();
        }
    }

    private boolean makeWay(ActorState state, AbilityRows draft, int leaving, ReasonList reasons) {
        AbilityRows rows = state.abilities;
        boolean mayCancel = leaving >= 0 || draft.info(0).cancels.length > 0 || context.layout.hasPhases;
        int parent = draft.parent(0);
        boolean neededGrant = mayCancel && parent < 0 && isGranted(rows, draft.info(0));
        boolean cancelled = false;
        for (int row = 0; row < rows.count() && mayCancel; row++) {
            if (rows.isActive(row) && row != parent && (row == leaving || Gate.cancels(draft.info(0), rows, row))) {
                interrupt(state, row, context.tag(Reasons.CANCELLED));
                cancelled = true;
            }
        }
        if (cancelled) {
            // The hooks of the cancelled abilities may have changed anything.
            gate.checkAgain(state, draft, reasons);
            if (parent >= 0 && (!rows.isActive(parent) || rows.child(parent) >= 0)) {
                reasons.add(Reasons.NOT_ACTIVE);
            }
            if (neededGrant && !isGranted(rows, draft.info(0))) {
                reasons.add(Reasons.NOT_GRANTED);
            }
        }
        return reasons.isEmpty();
    }

    private static boolean isGranted(AbilityRows rows, AbilityInfo ability) {
        return rows.grantedLevel(rows.find(ability)) > 0;
    }

    private boolean start(ActorState state, AbilityRows draft, long givenCause, ReasonList reasons) {
        AbilityInfo ability = draft.info(0);
        AbilityRows rows = state.abilities;
        int row = rows.findOrAdd(ability, context.now);
        draft.setBackdate(0, Math.max(0, Math.min(draft.delay(0), context.now - rows.ready(row))));
        long lateness = draft.backdate(0);
        long length;
        long globalCooldown;
        try {
            length = lengthOf(state, draft);
            globalCooldown = commits.globalCooldownTicks(state, draft);
            if (ability.traits.commitPoint() == CommitPoint.START
                    && !commits.commit(state, draft, 0, true, true, reasons)) {
                return false;
            }
        } catch (Throwable e) {
            gate.refuseForFault(state, ability, e, reasons);
            return false;
        }
        long cause = givenCause != 0 ? givenCause : causes.next(state, ability);
        rows.activate(row, draft, cause, context.now, Progress.NEVER);
        if (length != Progress.NEVER) {
            rows.setTicksUntil(row, AbilityRows.END, context.now, TimeScale.real((double) length, TimeScale.of(state)));
        }
        if (globalCooldown > 0) {
            commits.startGlobalCooldown(state, ability, globalCooldown, lateness);
        }
        consequences.runMoment(state, row, Moment.START, -1);
        consequences.runFirstTick(state, row, cause);
        return true;
    }

    private long lengthOf(ActorState state, AbilityRows draft) {
        Numbers.OfAbility numbers = draft.info(0).numbers;
        if (draft.info(0).hasPhases) {
            return numbers.ticksFromPhase[0];
        }
        return numbers.duration == null ? Progress.NEVER : commits.ticks(numbers.duration, state, draft, 0);
    }

    static void draftChained(AbilityRows draft, AbilityInfo next, AbilityRows parent, int parentRow) {
        draft.draft(next, parent.level(parentRow), parent.target(parentRow));
        draft.copySetVariables(0, parent, parentRow);
    }

    public boolean chain(ActorState state, int parent, AbilityInfo next, @Nullable Command press, ReasonList reasons) {
        AbilityRows rows = state.abilities;
        AbilityRows draft = drafts.add();
        try {
            draftChained(draft, next, rows, parent);
            draft.setParent(0, parent);
            draft.setKey(0, rows.press(parent));
            draft.setPress(0, rows.isHeld(parent) ? rows.press(parent) : 0, rows.delay(parent));
            if (press == null && rows.start(parent) != context.now) {
                // Only the activation that a late press starts directly is dated back.
                draft.setPress(0, draft.press(0), 0);
            }
            return tryStart(state, draft, 0, reasons);
        } finally {
            drafts.removeLast();
        }
    }

    /** Commits a running activation, or interrupts it. Returns whether it paid. */
    public boolean commit(ActorState state, int row, boolean cost, boolean cooldown) {
        boolean paid = pay(state, state.abilities, row, cost, cooldown);
        if (!paid) {
            interrupt(state, row, commitReasons.get(0));
        }
        return paid;
    }

    /** Also accepts the copy of an activation that has just ended. */
    public boolean pay(ActorState state, AbilityRows rows, int row, boolean cost, boolean cooldown) {
        commitReasons.clear();
        gate.askGame(state, rows, row, commitReasons);
        try {
            commits.commit(state, rows, row, cost, cooldown, commitReasons);
        } catch (Throwable e) {
            gate.refuseForFault(state, rows.info(row), e, commitReasons);
        }
        if (!commitReasons.isEmpty()) {
            return false;
        }
        consequences.tagsMayHaveChanged(state);
        return true;
    }

    public void commitIfDue(ActorState state, int row) {
        if (!state.abilities.isCommitted(row)
                && state.abilities.info(row).traits.commitPoint() != CommitPoint.MANUAL) {
            commit(state, row, true, true);
        }
    }

    public void complete(ActorState state, int row) {
        long cause = state.abilities.cause(row);
        commitIfDue(state, row);
        if (state.abilities.isRunning(row, cause)) {
            consequences.runMoment(state, row, Moment.COMPLETE, -1);
        }
    }

    /** Does nothing unless the row holds a running activation. */
    public void interrupt(ActorState state, int row, int reason) {
        if (state.abilities.isActive(row)) {
            consequences.runMoment(state, row, Moment.INTERRUPT, reason);
        }
    }
}

package dev.precast.internal.engine.abilities;

import dev.precast.ability.Ability;
import dev.precast.ability.Reasons;
import dev.precast.internal.engine.context.Flags;
import dev.precast.internal.engine.context.ReasonList;
import dev.precast.internal.engine.context.StepContext;
import dev.precast.internal.layout.AbilityInfo;
import dev.precast.internal.layout.Ints;
import dev.precast.internal.state.AbilityRows;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.Pool;
import java.util.ArrayList;
import java.util.List;

/** Finds every reason why an ability cannot start. It changes nothing. */
public final class Gate {
    private final StepContext context;
    private final Flags flags;
    private final Commits commits;
    private final Pool<AbilityRows> openings;
    private final GameCheck gameCheck;
    /** The ability being checked, and those that it opens with. An ability that they cancel does not block it. */
    private final List<AbilityInfo> cancelling = new ArrayList<>();

    private long gameRefusals;

    public Gate(StepContext context, Flags flags, Commits commits) {
        this.context = context;
        this.flags = flags;
        this.commits = commits;
        openings = new Pool<>(() -> new AbilityRows(context.layout));
        gameCheck = new GameCheck(context);
    }

    public long gameRefusals() {
        return gameRefusals;
    }

    /** Adds the reasons to refuse. {@code leaving} is the row of an activation that would be cancelled first, or -1. */
    public void check(ActorState state, AbilityRows draft, int leaving, ReasonList reasons) {
        AbilityInfo ability = draft.info(0);
        if (!state.closed) {
            checkRequiredTags(state, ability, reasons);
        }
        cancelling.add(ability);
        try {
            checkRest(state, draft, leaving, reasons);
        } finally {
            cancelling.remove(cancelling.size() - 1);
        }
    }

    /** Checks again after the start has cancelled other abilities, which may have owned a required tag. */
    void checkAgain(ActorState state, AbilityRows draft, ReasonList reasons) {
        checkRest(state, draft, -1, reasons);
    }

    private void checkRest(ActorState state, AbilityRows draft, int leaving, ReasonList reasons) {
        AbilityInfo ability = draft.info(0);
        if (state.closed) {
            reasons.add(Reasons.NO_ACTOR);
            return;
        }
        checkBlockingTags(state, draft, leaving, reasons);
        checkRunning(state, ability, leaving, draft.parent(0), reasons);
        try {
            commits.check(state, draft, reasons);
        } catch (Throwable e) {
            refuseForFault(state, ability, e, reasons);
        }
        askGame(state, draft, 0, reasons);
        Ability opening = ability.traits.opening();
        if (opening != null) {
            AbilityRows first = openings.add();
            Activations.draftChained(first, context.layout.abilities.get(opening), draft, 0);
            check(state, first, leaving, reasons);
            openings.removeLast();
        }
    }

    public void askGame(ActorState state, AbilityRows rows, int row, ReasonList reasons) {
        if (!context.role.asksGame() && !context.doubtsCommand) {
            return;
        }
        int before = reasons.size();
        boolean wasInPredictedCode = context.inPredictedCode;
        context.inPredictedCode = true;
        try {
            gameCheck.run(state, rows, row, reasons);
        } catch (Throwable e) {
            // A prediction may lack a value that the check reads, such as a rival's hidden one. The server then decides
            // alone.
            if (context.role.asksGame()) {
                refuseForFault(state, rows.info(row), e, reasons);
            }
        } finally {
            context.inPredictedCode = wasInPredictedCode;
        }
        gameRefusals += reasons.size() - before;
        context.serverOnlyWork += reasons.size() - before;
    }

    public void refuseForFault(ActorState state, AbilityInfo ability, Throwable cause, ReasonList reasons) {
        context.host.fault(ability, state, cause);
        reasons.add(Reasons.FAULT);
    }

    private static void checkRequiredTags(ActorState state, AbilityInfo ability, ReasonList reasons) {
        for (int tag : ability.requiredTags) {
            if (!state.hasFlag(tag)) {
                reasons.add(Reasons.MISSING_TAG);
                reasons.addDetail(tag);
            }
        }
    }

    private void checkBlockingTags(ActorState state, AbilityRows draft, int leaving, ReasonList reasons) {
        for (int tag : draft.info(0).blockingTags) {
            if (!state.hasFlag(tag)) {
                continue;
            }
            // A press may wait for a tag that only the actor's own running abilities give. It does not wait out a stun.
            boolean lasting = flags.outlastsAbilities(state, tag);
            if (lasting || isOwnedByRunning(state.abilities, tag, leaving, draft.parent(0))) {
                reasons.add(lasting ? Reasons.BLOCKED : Reasons.BUSY);
                reasons.addDetail(tag);
            }
        }
    }

    private boolean isOwnedByRunning(AbilityRows rows, int tag, int leaving, int parent) {
        for (int row = 0; row < rows.count(); row++) {
            if (stays(rows, row, leaving)
                    && Ints.contains(rows.phase(row).flags.all, tag)
                    && !isCancelled(rows, row, parent)) {
                return true;
            }
        }
        return false;
    }

    /**
     * A running ability with phases is cancelled as its present phase says, even by itself. For any other, the starting
     * ability decides.
     */
    static boolean cancels(AbilityInfo starting, AbilityRows rows, int row) {
        return rows.info(row).hasPhases
                ? Ints.intersect(rows.phase(row).cancellingLabels, starting.labels)
                : starting != rows.info(row) && Ints.intersect(starting.cancels, rows.info(row).labels);
    }

    /** An ability never cancels the one that chains to it. A chained ability is cancelled with its parent. */
    private boolean isCancelled(AbilityRows rows, int row, int parent) {
        if (row < 0 || row == parent) {
            return false;
        }
        for (int i = 0; i < cancelling.size(); i++) {
            if (cancels(cancelling.get(i), rows, row)) {
                return true;
            }
        }
        return isCancelled(rows, rows.parent(row), parent);
    }

    private void checkRunning(ActorState state, AbilityInfo ability, int leaving, int parent, ReasonList reasons) {
        AbilityRows rows = state.abilities;
        for (int row = 0; row < rows.count(); row++) {
            AbilityInfo other = rows.info(row);
            boolean inTheWay = other == ability || Ints.intersect(other.blocks, ability.labels);
            if (other.hasPhases && row != parent && rows.isActive(row)) {
                inTheWay =
                        (inTheWay || Ints.intersect(ability.cancels, other.labels)) && !isCancelled(rows, row, parent);
            }
            if ((inTheWay && stays(rows, row, leaving))
                    || (other == ability && ability.traits.pulsesAtStart() && rows.nextPulseTick(row) > context.now)) {
                reasons.add(Reasons.BUSY);
            }
        }
    }

    private static boolean stays(AbilityRows rows, int row, int leaving) {
        return rows.isActive(row) && row != leaving && (rows.parent(row) < 0 || stays(rows, rows.parent(row), leaving));
    }
}

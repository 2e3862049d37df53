package dev.precast.internal.engine.context;

import dev.precast.id.ActorId;
import dev.precast.internal.layout.AbilityInfo;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.sight.View;
import dev.precast.internal.state.AbilityRows;
import dev.precast.internal.state.ActorState;

/** One press, release or interrupt request, from the input until the server's answer. */
public final class Command {
    public static final long UNRESOLVED = Long.MAX_VALUE;

    /** The request that the player made. */
    public enum Kind {
        PRESS,
        /** A press for an activation that is running, such as turning a toggle off. */
        PRESS_AGAIN,
        RELEASE,
        INTERRUPT
    }

    public Kind kind = Kind.PRESS;
    public ActorId actor = ActorId.NONE;
    public int ability;
    public long key;
    public long stamp;

    /** For a relayed command that reached the server late: the tick in which it first ran there. */
    public long arrivalTick;

    /** For a relayed command: the tick in which the server resolved it. */
    public long answeredTick = UNRESOLVED;

    /**
     * For a relayed command: the control epoch in which the server runs it, which a client may not have received yet.
     * Otherwise zero.
     */
    public int relayedEpoch;

    /** What the player's screen showed when they gave the command; see {@link View}. */
    public long view = View.OF_TICK;

    /**
     * The input variables at the end of that frame. The command runs with them, unless its view is
     * {@link View#OF_TICK}.
     */
    public final long[] inputs;

    /** On a client: whether that frame is still going on, so that the game may yet set the aim. */
    public boolean isFrameOpen;

    /** The actor's count of respawns when the command was given. After another respawn, the command no longer runs. */
    public long life;

    /** For a release: the key of the press that it ends. */
    public long press;

    /** Whether it was meant for an actor that its controller no longer has. */
    public boolean orphaned;

    /** The target and the payload, as a drafted activation. */
    public final AbilityRows values;

    /** The tick in which the latest simulation or replay accepted or rejected it. */
    public long resolvedAt = UNRESOLVED;

    /**
     * Whether it added to the outbox. Even a refused press can: it may cancel an ability, whose end then blocks the
     * press.
     */
    public boolean hadEffect;

    public final ReasonList reasons;

    public Command(Layout layout) {
        inputs = layout.neutralInput();
        values = new AbilityRows(layout);
        reasons = new ReasonList(layout);
    }

    public void reset(Kind newKind, AbilityInfo newAbility, long target) {
        kind = newKind;
        ability = newAbility.index;
        press = 0;
        arrivalTick = 0;
        answeredTick = UNRESOLVED;
        relayedEpoch = 0;
        orphaned = false;
        resolvedAt = UNRESOLVED;
        values.draft(newAbility, 1, target);
        reasons.clear();
    }

    public void copyFrom(Command other) {
        kind = other.kind;
        ability = other.ability;
        key = other.key;
        stamp = other.stamp;
        arrivalTick = other.arrivalTick;
        answeredTick = other.answeredTick;
        relayedEpoch = other.relayedEpoch;
        view = other.view;
        System.arraycopy(other.inputs, 0, inputs, 0, inputs.length);
        isFrameOpen = other.isFrameOpen;
        actor = other.actor;
        life = other.life;
        press = other.press;
        orphaned = other.orphaned;
        resolvedAt = other.resolvedAt;
        values.copyRow(0, other.values, 0);
        reasons.clear();
    }

    /** Whether a press started this activation, or one that chained to it. The row may be a draft or a copy. */
    public static boolean isPressed(ActorState state, AbilityRows rows, int row) {
        int parent = rows.parent(row);
        return rows.key(row) != 0 || (state.abilities.isActive(parent) && isPressed(state, state.abilities, parent));
    }

    public AbilityInfo info() {
        return values.info(0);
    }

    public boolean isResolved() {
        return resolvedAt != UNRESOLVED;
    }

    /** The server answers a release too, but listeners get no outcome for it. */
    public boolean hasOutcome() {
        return kind != Kind.RELEASE;
    }
}

package dev.precast.internal.engine.context;

import dev.precast.internal.layout.Audience;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.VariableInfo;
import dev.precast.internal.sight.View;
import dev.precast.internal.state.ActorState;
import dev.precast.tag.Tag;
import org.jspecify.annotations.Nullable;

/** The state that all parts of one engine share: the rules, the machine, the tick and the role. */
public final class StepContext {
    public final Layout layout;
    public final Host host;
    public long now;
    public Role role;

    /** While true, work that a client could not predict is deferred until all actors have stepped. */
    public boolean inPredictedCode;

    /** What the player's screen showed when they gave the running command. */
    public long view = View.OF_TICK;

    /** The prediction key of the running command, or zero. */
    public long commandKey;

    /**
     * Whether a prediction calls {@code canActivate} for the running command, because the press relied on guessed input
     * of other players.
     */
    public boolean doubtsCommand;

    /** The effect whose event is being raised. */
    public @Nullable OpenLanding landing;

    /**
     * While true, the step is landing an effect that clients predict completely, including its follow-ups on
     * application.
     */
    public boolean landsInFull;

    /**
     * Counts the server-only work that was done at once instead of being deferred. A refusal by {@code canActivate}
     * counts.
     */
    public long serverOnlyWork;

    public StepContext(Layout layout, Host host, Role role) {
        this.layout = layout;
        this.host = host;
        this.role = role;
    }

    public long now() {
        return now;
    }

    /**
     * Call it only for work that only the server can do. It also covers a client's predicted hits, which run outside
     * any step.
     */
    public boolean leavesToServer() {
        boolean leaves = inPredictedCode || !role.hasTrueState();
        serverOnlyWork += leaves ? 0 : 1;
        return leaves;
    }

    /** How much of the state this machine holds. */
    public Audience audienceOf(ActorState state) {
        return role.hasTrueState() ? Audience.SERVER : state.heldBy;
    }

    public int tag(Tag tag) {
        return layout.tags.get(tag).index;
    }

    /** Validates a variable's new value. Provisional ids are allowed in every state except the server's true one. */
    public long checked(VariableInfo variable, long bits) {
        return role == Role.AUTHORITY ? variable.checked(bits) : variable.checkedOnClient(bits);
    }
}

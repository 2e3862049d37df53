package dev.precast.internal.engine;

import dev.precast.ability.CommitPoint;
import dev.precast.ability.Reasons;
import dev.precast.ability.Signal;
import dev.precast.ability.StartPolicy;
import dev.precast.internal.engine.abilities.Activations;
import dev.precast.internal.engine.abilities.Gate;
import dev.precast.internal.engine.abilities.Grants;
import dev.precast.internal.engine.context.Command;
import dev.precast.internal.engine.context.StepContext;
import dev.precast.internal.engine.context.Surroundings;
import dev.precast.internal.engine.events.Causes;
import dev.precast.internal.engine.events.Outbox;
import dev.precast.internal.engine.facade.Hooks;
import dev.precast.internal.layout.AbilityInfo;
import dev.precast.internal.layout.VariableInfo;
import dev.precast.internal.sight.View;
import dev.precast.internal.state.AbilityRows;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.Pool;

/** Runs an actor's commands by the rules for late, early and waiting presses. The server and a replay both use these. */
final class Commands {
    private final StepContext context;
    private final Causes causes;
    private final Outbox outbox;
    private final Gate gate;
    private final Activations activations;
    private final Hooks hooks;
    private final AbilityRows draft;
    private final AbilityRows beforePress;
    private final AbilityRows resolved;
    private final long[] tickInputs;

    /**
     * For each ability, the last {@link #run} in which one of its commands had to wait. Its later commands wait too.
     */
    private final long[] heldUpIn;

    private long run;

    Commands(StepContext context, Causes causes, Outbox outbox, Gate gate, Activations activations, Hooks hooks) {
        this.context = context;
        this.causes = causes;
        this.outbox = outbox;
        this.gate = gate;
        this.activations = activations;
        this.hooks = hooks;
        draft = new AbilityRows(context.layout);
        beforePress = new AbilityRows(context.layout);
        resolved = new AbilityRows(context.layout);
        tickInputs = context.layout.neutralInput();
        heldUpIn = new long[context.layout.abilities.size()];
    }

    /** Checks the actor ids in the input by the same rules as a press's target. */
    void resolveInputs(ActorState state) {
        for (VariableInfo input : context.layout.idInputs) {
            state.setWord(input.word, named(state, state.variable(input)));
        }
    }

    void run(ActorState state, Pool<Command> commands) {
        run++;
        for (int i = 0; i < commands.size(); i++) {
            Command command = commands.get(i);
            if (command.isResolved()
                    || command.orphaned
                    || command.actor.value() != state.id()
                    || Math.max(command.stamp, command.arrivalTick) > context.now
                    || heldUpIn[command.ability] == run) {
                continue;
            }
            command.reasons.clear();
            enterFrame(state, command);
            int entries = outbox.size();
            boolean isDecided = resolve(state, command);
            command.hadEffect = outbox.size() > entries;
            // A command that has already had an effect, such as cancelling an ability, must not wait. Other clients
            // learn only the tick of its outcome, so it may act only in that tick.
            if (isDecided || command.hadEffect) {
                command.resolvedAt = context.now;
            } else {
                heldUpIn[command.ability] = run;
            }
            leaveFrame(state);
        }
    }

    /** A command runs with the view and the input of the frame in which it was given, so that its aim fits what it sees. */
    private void enterFrame(ActorState state, Command command) {
        context.view = command.view;
        context.commandKey = command.key;
        context.doubtsCommand =
                context.role.awaitsServer() && state.isShared() && command.answeredTick == Command.UNRESOLVED;
        if (command.view != View.OF_TICK) {
            state.copyInputsTo(tickInputs);
            state.setInputs(command.inputs, 0);
            resolveInputs(state);
        }
    }

    private void leaveFrame(ActorState state) {
        if (context.view != View.OF_TICK) {
            state.setInputs(tickInputs, 0);
        }
        context.view = View.OF_TICK;
        context.commandKey = 0;
        context.doubtsCommand = false;
    }

    /** Returns false if the command has to wait. */
    private boolean resolve(ActorState state, Command command) {
        if (command.life != state.respawns()) {
            command.reasons.add(Reasons.NO_ACTOR);
            return true;
        }
        if (command.answeredTick != Command.UNRESOLVED && context.now < command.answeredTick) {
            return false;
        }
        if (command.kind == Command.Kind.RELEASE) {
            return release(state, command);
        }
        if (command.kind == Command.Kind.PRESS
                && context.role.awaitsServer()
                && command.info().traits.policy() == StartPolicy.AWAITED) {
            return false;
        }
        long delay = context.now - command.stamp;
        if (delay > context.layout.latenessTicks) {
            command.reasons.add(Reasons.TOO_LATE);
            return true;
        }
        attempt(state, command, true);
        return !command.reasons.canWait() || delay == context.layout.latenessTicks;
    }

    void rehearse(ActorState state, Command command) {
        enterFrame(state, command);
        try {
            attempt(state, command, false);
        } finally {
            leaveFrame(state);
        }
    }

    private void attempt(ActorState state, Command command, boolean inEarnest) {
        AbilityInfo ability = command.info();
        int row = state.abilities.find(ability);
        if (!isAllowed(command, ability)) {
            command.reasons.add(Reasons.NOT_ALLOWED);
        } else if (command.kind == Command.Kind.PRESS) {
            press(state, command, inEarnest);
        } else if (!state.abilities.isActive(row)) {
            command.reasons.add(Reasons.NOT_ACTIVE);
        } else if (command.kind == Command.Kind.PRESS_AGAIN) {
            pressAgain(state, row, command);
        } else if (inEarnest) {
            activations.interrupt(state, row, context.tag(Reasons.BY_PLAYER));
        }
    }

    private static boolean isAllowed(Command command, AbilityInfo ability) {
        if (command.kind == Command.Kind.INTERRUPT) {
            return ability.traits.isInterruptibleByPlayer();
        }
        return command.kind == Command.Kind.PRESS
                ? ability.takesPress
                : ability.takesPressAgain && ability.traits.policy() != StartPolicy.SERVER_ONLY;
    }

    private void press(ActorState state, Command command, boolean inEarnest) {
        draft.copyRow(0, valuesOf(state, command), 0);
        draft.setKey(0, command.key);
        draft.setPress(0, command.key, context.now - command.stamp);
        if (!Grants.takeLevel(state, draft, command.reasons)) {
            return;
        }
        if (inEarnest) {
            activations.tryStart(state, draft, Causes.ofCommand(state, command), command.reasons);
        } else {
            gate.check(state, draft, -1, command.reasons);
        }
    }

    private void pressAgain(ActorState state, int row, Command command) {
        AbilityRows rows = state.abilities;
        long cause = rows.cause(row);
        beforePress.copyRow(0, rows, row);
        rows.setPress(row, command.key, context.now - command.stamp);
        takeValues(rows, row, valuesOf(state, command));
        signal(state, row, Signal.PRESSED_AGAIN, command);
        if (!command.reasons.isEmpty() && rows.isRunning(row, cause)) {
            rows.copyRow(row, beforePress, 0);
        }
    }

    /**
     * Releases the pressed ability and the abilities that it chained to. An earlier press is released too: the client
     * may have thought that it had ended, and sent a second press that the server refused.
     */
    private boolean release(ActorState state, Command command) {
        AbilityRows rows = state.abilities;
        int pressed = rows.find(command.info());
        if (!isHeldBy(rows, pressed, command.press)) {
            return true;
        }
        if (context.now < command.stamp + rows.delay(pressed)) {
            return false;
        }
        for (int row = pressed; isHeldBy(rows, row, command.press); ) {
            long cause = rows.cause(row);
            rows.setHeld(row, false);
            takeValues(rows, row, valuesOf(state, command));
            if (rows.info(row).traits.commitPoint() == CommitPoint.RELEASE) {
                activations.commitIfDue(state, row);
            }
            if (rows.isRunning(row, cause)) {
                signal(state, row, Signal.RELEASED, command);
            }
            row = rows.child(row);
        }
        return true;
    }

    private static boolean isHeldBy(AbilityRows rows, int row, long press) {
        return rows.isActive(row) && rows.isHeld(row) && rows.press(row) <= press;
    }

    private static void takeValues(AbilityRows rows, int row, AbilityRows values) {
        rows.copySetVariables(row, values, 0);
        if (values.target(0) != 0) {
            rows.setTarget(row, values.target(0));
        }
    }

    /** The command's target and payload, with each actor id checked by {@link #named}. */
    private AbilityRows valuesOf(ActorState state, Command command) {
        resolved.copyRow(0, command.values, 0);
        resolved.setTarget(0, named(state, resolved.target(0)));
        VariableInfo[] variables = command.info().variables;
        for (int i = 0; i < variables.length; i++) {
            if (variables[i].isId) {
                resolved.setWord(0, AbilityRows.VARIABLES + i, named(state, resolved.variable(0, i)));
            }
        }
        return resolved;
    }

    /**
     * Checks an id from a controller. Returns zero if the actor may not be targeted, and resolves a spawn's provisional
     * id.
     */
    private long named(ActorState state, long id) {
        if (id == 0 || id == state.id()) {
            return id;
        }
        Surroundings around = context.host.surroundings(state);
        if (id < 0) {
            return around.resolve(id);
        }
        if (around.findMember(id) != null || around.canTarget(state, id, context.view)) {
            return id;
        }
        context.host.targetRefused(state);
        return 0;
    }

    private void signal(ActorState state, int row, Signal signal, Command command) {
        causes.enter(Causes.derive(Causes.ofCommand(state, command), 0, state.abilities.info(row).index + 1L), 0, 0);
        try {
            hooks.runSignal(state, row, signal, signal == Signal.PRESSED_AGAIN ? command : null);
        } finally {
            causes.exit();
        }
    }
}

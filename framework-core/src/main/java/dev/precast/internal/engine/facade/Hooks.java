package dev.precast.internal.engine.facade;

import static java.util.Objects.requireNonNull;

import dev.precast.ability.Ability;
import dev.precast.ability.Moment;
import dev.precast.ability.Reasons;
import dev.precast.ability.Signal;
import dev.precast.ability.Step;
import dev.precast.internal.engine.abilities.Activations;
import dev.precast.internal.engine.abilities.TagReactions;
import dev.precast.internal.engine.context.Command;
import dev.precast.internal.engine.context.StepContext;
import dev.precast.internal.engine.events.Causes;
import dev.precast.internal.engine.events.Marks;
import dev.precast.internal.engine.events.OneShot;
import dev.precast.internal.engine.events.Outbox;
import dev.precast.internal.layout.AbilityInfo;
import dev.precast.internal.layout.SightLayout;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.Pool;
import dev.precast.rules.GameSystem;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Calls the game's predicted code with the right cause for each call, and catches its exceptions. */
public final class Hooks {
    private final StepContext context;
    private final Causes causes;
    private final Outbox outbox;
    private final Activations activations;
    private final TagReactions tagReactions;
    private final SystemStep systemStep;
    private final Pool<HookStep> running;

    public Hooks(
            StepContext context,
            Causes causes,
            Outbox outbox,
            Activations activations,
            TagReactions tagReactions,
            Edits edits) {
        this.context = context;
        this.causes = causes;
        this.outbox = outbox;
        this.activations = activations;
        this.tagReactions = tagReactions;
        systemStep = new SystemStep(context, edits);
        running = new Pool<>(() -> new HookStep(context, edits, activations));
    }

    public void runSystem(ActorState state, GameSystem system, SightLayout.@Nullable Clearance sees) {
        systemStep.open(state, sees);
        try {
            system.step(systemStep);
        } catch (Throwable e) {
            context.host.fault(system, state, e);
        } finally {
            systemStep.close();
        }
    }

    /** Announces a moment and runs its hook. An end takes the activation off the actor first. */
    public void runMoment(ActorState state, int row, Moment moment, int reason) {
        // Announced first, so that it comes before whatever its hook raises.
        OneShot announced = outbox.moment(state, state.abilities, row, moment, reason);
        AbilityInfo ability = state.abilities.info(row);
        HookStep step = open(state, row);
        step.reason = reason;
        step.ending = moment == Moment.COMPLETE || moment == Moment.INTERRUPT;
        causes.enterMark(announced.anchor, announced.mark, moment == Moment.INTERRUPT ? 1 : 0);
        try {
            switch (moment) {
                case START -> start(step, ability);
                case PULSE -> {
                    act(step, ability, moment);
                    if (step.isActive()) {
                        ability.definition.onPulse(step);
                    }
                }
                case COMPLETE -> {
                    deactivate(state, row);
                    act(step, ability, moment);
                    ability.definition.onComplete(step);
                }
                case INTERRUPT -> {
                    deactivate(state, row);
                    act(step, ability, moment);
                    ability.definition.onInterrupt(step);
                }
            }
        } catch (Throwable e) {
            fail(step, ability, e);
        } finally {
            announced.moment.activation.copyRow(0, step.rows, step.row);
            causes.exit();
            close(step);
        }
    }

    private void start(HookStep step, AbilityInfo ability) {
        tagReactions.refresh(step.state());
        handle(step, ability.traits.handlers(Signal.STARTED));
        if (step.isActive()) {
            act(step, ability, Moment.START);
        }
        if (step.isActive()) {
            ability.definition.onStart(step);
        }
        Ability opening = ability.traits.opening();
        if (opening != null && !step.chain(opening)) {
            step.interrupt(Reasons.CANCELLED);
        }
    }

    private static void act(HookStep step, AbilityInfo ability, Moment moment) {
        if (ability.actions != null) {
            ability.actions.run(moment, step);
        }
    }

    private void deactivate(ActorState state, int row) {
        for (int i = 0; i < running.size(); i++) {
            if (running.get(i).rows == state.abilities && running.get(i).row == row) {
                running.get(i).detach();
            }
        }
        int child = state.abilities.child(row);
        boolean gaveFlags = !state.abilities.phase(row).flags.isEmpty();
        state.abilities.deactivate(row);
        if (child >= 0) {
            activations.interrupt(state, child, context.tag(Reasons.CANCELLED));
        }
        if (gaveFlags) {
            tagReactions.refresh(state);
        }
    }

    public void enterPhase(ActorState state, int row, int phase) {
        long cause = state.abilities.cause(row);
        if (phase > 0) {
            state.abilities.setPhase(row, phase);
            // A tag that the actor already has may interrupt the new phase.
            state.reactionOwed = true;
            tagReactions.refresh(state);
        }
        if (state.abilities.isRunning(row, cause)) {
            runTimed(
                    state,
                    row,
                    requireNonNull(state.abilities.phase(row).definition).handlers());
        }
    }

    public void runTimed(ActorState state, int row, Signal signal) {
        runTimed(state, row, state.abilities.info(row).traits.handlers(signal));
    }

    /** Runs the handlers of a tick or a timer. A run advances the activation's mark only if it raises something. */
    private void runTimed(ActorState state, int row, List<Consumer<Step>> handlers) {
        long cause = state.abilities.cause(row);
        causes.enterMark(cause, Marks.signal(state.abilities.signals(row) + 1), 0);
        try {
            run(state, row, handlers, null);
        } finally {
            if (causes.exit() && state.abilities.isRunning(row, cause)) {
                state.abilities.countSignal(row);
            }
        }
    }

    public void runSignal(ActorState state, int row, Signal signal, @Nullable Command press) {
        run(state, row, state.abilities.info(row).traits.handlers(signal), press);
    }

    private void run(ActorState state, int row, List<Consumer<Step>> handlers, @Nullable Command press) {
        AbilityInfo ability = state.abilities.info(row);
        HookStep step = open(state, row);
        step.press = press;
        try {
            handle(step, handlers);
        } catch (Throwable e) {
            fail(step, ability, e);
        } finally {
            close(step);
        }
    }

    private static void handle(HookStep step, List<Consumer<Step>> handlers) {
        for (int i = 0; i < handlers.size() && step.isActive(); i++) {
            handlers.get(i).accept(step);
        }
    }

    private void fail(HookStep step, AbilityInfo ability, Throwable cause) {
        context.host.fault(ability, step.state(), cause);
        step.interrupt(Reasons.FAULT);
    }

    private HookStep open(ActorState state, int row) {
        HookStep step = running.add();
        step.open(state, row);
        return step;
    }

    private void close(HookStep step) {
        step.close();
        running.removeLast();
    }
}

package dev.precast.internal.control;

import dev.precast.ability.Reasons;
import dev.precast.actor.Scene;
import dev.precast.internal.announce.Announcer;
import dev.precast.internal.engine.Engine;
import dev.precast.internal.engine.context.Command;
import dev.precast.internal.engine.context.Host;
import dev.precast.internal.engine.context.Role;
import dev.precast.internal.engine.context.Surroundings;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.Pool;
import java.util.function.Function;

/** Finds out whether a press would be refused, by playing the start of the next tick on a copy of the actor. */
public final class Rehearsal {
    private final Engine engine;
    private final ActorState copy;
    private final Pool<Command> earlier;

    private final Announcer announcer;
    private final Function<ActorState, Surroundings> surroundings;
    private boolean reportsFaults;

    public Rehearsal(Layout layout, Announcer announcer, Role role, Function<ActorState, Surroundings> surroundings) {
        this.surroundings = surroundings;
        this.announcer = announcer;
        engine = new Engine(layout, new Reporter(), role);
        copy = new ActorState(layout);
        earlier = new Pool<>(() -> new Command(layout));
    }

    public boolean isInPredictedCode() {
        return engine.isInPredictedCode();
    }

    /**
     * Records why the command would be refused. A press becomes PRESS_AGAIN if its ability will be running and handles
     * that signal.
     */
    void run(InputController controller, ActorState state, Command command) {
        copy.copyFrom(state);
        Pool<Command> pending = controller.queue.commands;
        earlier.truncate(0);
        for (int i = 0; i < pending.size(); i++) {
            if (!pending.get(i).isResolved()
                    && !pending.get(i).orphaned
                    && pending.get(i).actor.value() == state.id()) {
                earlier.add().copyFrom(pending.get(i));
            }
        }
        long entered = engine.layout.tunings.tick();
        try {
            long tick = controller.tickAfterState();
            // Under input delay the press runs some ticks from now, by when a cooldown may be over.
            for (long[] frame; (frame = controller.heldBackFrame(tick)) != null; tick++) {
                copy.setInputs(frame, 0);
                engine.enterTick(tick);
                engine.step(copy, earlier);
            }
            copy.setInputs(controller.inputs, 0);
            engine.enterTick(tick);
            play(tick, command);
        } finally {
            engine.layout.tunings.enter(entered);
        }
    }

    private void play(long tick, Command command) {
        engine.runTimersAndCommands(copy, earlier);
        if (command.kind != Command.Kind.INTERRUPT) {
            boolean again =
                    command.info().takesPressAgain && copy.abilities.isActive(copy.abilities.find(command.info()));
            command.kind = again ? Command.Kind.PRESS_AGAIN : Command.Kind.PRESS;
        }
        command.stamp = tick;
        // A press that is refused because of a fault never runs, so this is the only chance to report the fault.
        reportsFaults = true;
        engine.rehearse(copy, command);
        reportsFaults = false;
        for (int i = 0; i < earlier.size(); i++) {
            if (!earlier.get(i).isResolved() && earlier.get(i).ability == command.ability) {
                command.reasons.add(Reasons.BUSY);
            }
        }
        engine.outbox.clear();
    }

    private final class Reporter implements Host {
        @Override
        public Scene scene() {
            return announcer.scene;
        }

        @Override
        public Surroundings surroundings(ActorState state) {
            return surroundings.apply(state);
        }

        @Override
        public void fault(Object where, ActorState state, Throwable cause) {
            if (reportsFaults) {
                announcer.fault(where, state.actorId(), engine.now(), cause);
            }
        }
    }
}

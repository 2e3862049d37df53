package dev.precast.net.internal.replication.server;

import dev.precast.internal.authority.Driver;
import dev.precast.internal.authority.ServerActor;
import dev.precast.internal.authority.Simulation;
import dev.precast.internal.engine.context.Command;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.Pool;

/** Feeds one client's input and commands to the steps of its controlled and assigned actors. */
final class RemoteDriver implements Driver {
    private final Simulation simulation;
    private final SessionControl control;
    private final Inbox inbox;
    private final PressCounter counters;

    RemoteDriver(Simulation simulation, SessionControl control, Inbox inbox, PressCounter counters) {
        this.simulation = simulation;
        this.control = control;
        this.inbox = inbox;
        this.counters = counters;
    }

    @Override
    public Pool<Command> beforeStep(ActorState state) {
        if (!inbox.applyInput(state, simulation.tick())) {
            simulation.interruptHeld(state);
        }
        return inbox.commands;
    }

    @Override
    public long prefetch() {
        return inbox.prefetch() + control.changes;
    }

    @Override
    public void afterStep() {
        control.answerWhatIsDecided();
    }

    @Override
    public boolean copyEarlyInput(ActorState state, long tick, long[] into) {
        return inbox.framesOf(state).copyEarly(tick, into);
    }

    @Override
    public Pool<Command> openCommands() {
        return inbox.commands;
    }

    @Override
    public void actorGone() {
        ServerActor actor = control.actor;
        if (actor != null && actor.isGone()) {
            control.letGo(0);
        }
    }

    @Override
    public void toleranceUsed() {
        counters.toleranceUsed();
    }
}

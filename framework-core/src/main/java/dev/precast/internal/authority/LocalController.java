package dev.precast.internal.authority;

import dev.precast.ability.Reasons;
import dev.precast.internal.control.CommandQueue;
import dev.precast.internal.control.InputController;
import dev.precast.internal.engine.context.Command;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.Pool;
import org.jspecify.annotations.Nullable;

/** The controller of an AI or a local player. Its commands reach the actor without a network. */
final class LocalController extends InputController implements Driver {
    private final ServerActor actor;

    LocalController(ServerActor actor) {
        super(
                actor.simulation.layout,
                actor.simulation.announcer,
                actor.simulation.rehearsal,
                new CommandQueue(actor.simulation.layout, actor.simulation.announcer));
        this.actor = actor;
    }

    @Override
    protected @Nullable ActorState state() {
        return actor.exists() && actor.driver == this ? actor.state() : null;
    }

    @Override
    protected long nextTick() {
        return actor.simulation.steppedTick + 1;
    }

    @Override
    protected boolean isInPredictedCode() {
        return actor.simulation.isInPredictedCode();
    }

    @Override
    public Pool<Command> beforeStep(ActorState state) {
        sendWhatWaits();
        state.setInputs(inputs, 0);
        return queue.commands;
    }

    @Override
    public void afterStep() {
        Pool<Command> commands = queue.commands;
        for (int i = 0; i < commands.size(); ) {
            if (commands.get(i).isResolved()) {
                queue.answer(i, commands.get(i).reasons);
            } else {
                i++;
            }
        }
    }

    @Override
    public boolean copyEarlyInput(ActorState state, long tick, long[] into) {
        System.arraycopy(inputs, 0, into, 0, inputs.length);
        return tick == nextTick();
    }

    @Override
    public Pool<Command> openCommands() {
        return queue.commands;
    }

    @Override
    public void actorGone() {
        orphan();
        queue.rejectAll(Reasons.NO_ACTOR);
    }
}

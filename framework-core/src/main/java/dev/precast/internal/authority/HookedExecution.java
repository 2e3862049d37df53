package dev.precast.internal.authority;

import dev.precast.ability.Actor;
import dev.precast.ability.AuthorityWorld;
import dev.precast.ability.Execution;
import dev.precast.ability.ExecutionHook;
import dev.precast.internal.engine.context.ExecutionChanges;
import dev.precast.internal.engine.facade.OpenExecution;
import dev.precast.internal.layout.ValueInfo;
import org.jspecify.annotations.Nullable;

/** Runs an execution hook on the server, and serves as that hook's {@link Execution} argument. */
final class HookedExecution extends OpenExecution implements Execution {
    private final Simulation simulation;
    private @Nullable ServerActor target;

    HookedExecution(Simulation simulation) {
        super(simulation.layout, simulation.engine.edits);
        this.simulation = simulation;
    }

    void run(ExecutionHook hook, ServerActor actor, ExecutionChanges changes, boolean before) {
        target = actor;
        open(actor.state(), changes);
        simulation.dispatcher.targets.enterExecution();
        try {
            if (before) {
                hook.before(this);
            } else {
                hook.after(this);
            }
        } catch (Throwable e) {
            simulation.announcer.fault(hook, actor.id(), simulation.tick(), e);
        } finally {
            simulation.dispatcher.targets.exit();
            target = null;
            close();
        }
    }

    @Override
    protected void requireUsable(ValueInfo<?> value) {}

    @Override
    public ServerActor target() {
        return valid(target);
    }

    @Override
    public @Nullable Actor source() {
        return simulation.find(sourceId());
    }

    @Override
    public AuthorityWorld world() {
        return simulation;
    }
}

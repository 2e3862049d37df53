package dev.precast.internal.authority;

import dev.precast.ability.ExecutionHook;
import dev.precast.actor.Scene;
import dev.precast.internal.engine.context.ExecutionChanges;
import dev.precast.internal.engine.context.Host;
import dev.precast.internal.engine.context.ReasonList;
import dev.precast.internal.engine.context.Surroundings;
import dev.precast.internal.layout.AbilityInfo;
import dev.precast.internal.layout.ArchetypeInfo;
import dev.precast.internal.layout.AttributeInfo;
import dev.precast.internal.layout.EffectInfo;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.Pool;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The server's {@link Host}. It runs execution hooks for the engine, and passes on the engine's reports. */
final class ServerHost implements Host {
    private static final Logger LOG = LoggerFactory.getLogger("dev.precast");

    /** The attack may wait one tick for the snapshot that shows it. */
    private static final int DELIVERY_MARGIN_TICKS = 1;

    private final Simulation simulation;
    private final Pool<HookedExecution> executions;

    ServerHost(Simulation simulation) {
        this.simulation = simulation;
        executions = new Pool<>(() -> new HookedExecution(simulation));
    }

    @Override
    public Scene scene() {
        return simulation;
    }

    @Override
    public void fault(Object where, ActorState state, Throwable cause) {
        simulation.announcer.fault(where, state.actorId(), simulation.tick(), cause);
    }

    @Override
    public void beforeExecution(ExecutionHook hook, ActorState target, ExecutionChanges execution) {
        runHook(hook, target, execution, true);
    }

    @Override
    public void afterExecution(ExecutionHook hook, ActorState target, ExecutionChanges execution) {
        runHook(hook, target, execution, false);
    }

    private void runHook(ExecutionHook hook, ActorState target, ExecutionChanges changes, boolean before) {
        HookedExecution execution = executions.add();
        try {
            execution.run(hook, simulation.recent(target.id()), changes, before);
        } finally {
            executions.removeLast();
        }
    }

    @Override
    public @Nullable ActorState beginSourceChange(long id) {
        ServerActor source = simulation.actorTable.find(id);
        if (source == null || source.state().closed || !source.beginChange()) {
            return null;
        }
        simulation.interventions.setOnSource();
        return source.state();
    }

    @Override
    public void endSourceChange(ActorState source) {
        simulation.recent(source.id()).endChange();
    }

    @Override
    public void followedHiddenValue(ActorState state, AttributeInfo attribute) {
        // A temporary copy of a state, such as one for a save, may have no actor.
        ServerActor actor = simulation.actorTable.find(state.id());
        if (actor != null && actor.state() == state) {
            simulation.interventions.noteUnforeseeable(actor, attribute);
        }
    }

    @Override
    public void toleranceUsed(ActorState state, AbilityInfo ability, long ticks) {
        Driver driver = simulation.recent(state.id()).driver;
        if (driver != null) {
            driver.toleranceUsed();
        }
        if (LOG.isDebugEnabled()) {
            LOG.debug(
                    "The cooldown of {} on {} was dated back {} ticks for a late press",
                    ability,
                    state.actorId(),
                    ticks);
        }
    }

    @Override
    public void ignored(Object subject, ActorState state, String problem) {
        simulation.announcer.ignored(subject, state.actorId(), simulation.tick(), problem);
    }

    @Override
    public Surroundings surroundings(ActorState state) {
        ServerActor actor = simulation.recent(state.id());
        actor.markDisturbed();
        return actor.surroundings();
    }

    @Override
    public boolean admitsSpawn(ActorState spawner, ArchetypeInfo archetype) {
        ServerActor actor = simulation.recent(spawner.id());
        boolean admitted = simulation.actorTable.population.admit(actor, archetype);
        if (!admitted) {
            simulation.interventions.note(actor);
        }
        return admitted;
    }

    @Override
    public void triggerRefused(ActorState state, AbilityInfo ability, ReasonList reasons) {
        simulation.announcer.tellTriggerRefused(state.actorId(), ability.definition, reasons);
        if (LOG.isDebugEnabled()) {
            LOG.debug("A trigger of {} on {} was refused: {}", ability, state.actorId(), reasons.toRefusal());
        }
    }

    @Override
    public void targetRefused(ActorState state) {
        simulation.interventions.note(simulation.recent(state.id()));
    }

    @Override
    public long idForSpawn(long handle) {
        return simulation.spawns.promiseId();
    }

    @Override
    public long ticksUntilSeen(ActorState victim, long source, long attacker, EffectInfo effect) {
        RemotePlayer player = simulation.recent(victim.id()).player();
        if (player == null
                || victim.isShared()
                || predicts(player, attacker)
                || !(player.observes(source) || player.observes(attacker))) {
            return 0;
        }
        Duration longest = effect.numbers.longestWait;
        long limit = longest == null ? simulation.rewindTicks : simulation.layout.ticks(longest);
        return Math.min(limit, (long) Math.ceil(player.clockGap()) + DELIVERY_MARGIN_TICKS);
    }

    /** A client that predicts the attacker also predicts its hit, which therefore needs no wait. */
    private boolean predicts(RemotePlayer player, long attacker) {
        ServerActor actor = simulation.actorTable.find(attacker);
        Predictor client = player.predictor();
        // The list includes a client that has yet to ack the actor. That client will replay the hit's tick.
        return actor != null && (actor.predictors.contains(client) || client.predicts(actor));
    }
}

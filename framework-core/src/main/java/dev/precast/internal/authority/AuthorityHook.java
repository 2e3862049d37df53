package dev.precast.internal.authority;

import dev.precast.ability.Ability;
import dev.precast.ability.Actor;
import dev.precast.ability.Authority;
import dev.precast.ability.AuthorityWorld;
import dev.precast.ability.Moment;
import dev.precast.ability.Reasons;
import dev.precast.actor.ActorView;
import dev.precast.actor.Archetype;
import dev.precast.effect.Effect;
import dev.precast.effect.EffectSpec;
import dev.precast.internal.announce.ActivationCopy;
import dev.precast.internal.engine.context.Command;
import dev.precast.internal.engine.events.OneShot;
import dev.precast.internal.engine.events.OutboxEntry;
import dev.precast.internal.layout.VariableInfo;
import dev.precast.internal.sight.SnapshotTicks;
import dev.precast.internal.sight.View;
import dev.precast.internal.state.AbilityRows;
import dev.precast.variable.FloatVariable;
import dev.precast.variable.Payload;
import dev.precast.variable.Scope;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs an ability's authority hook, and serves as that hook's {@link Authority} argument. */
final class AuthorityHook extends ActivationCopy implements Authority {
    private final Simulation simulation;
    private @Nullable ServerActor actor;
    private OneShot shot;
    private final long[] tickInputs;
    private long commandView;

    AuthorityHook(Simulation simulation) {
        super(simulation.layout);
        this.simulation = simulation;
        shot = new OneShot(layout);
        tickInputs = layout.neutralInput();
    }

    void run(ServerActor owner, OutboxEntry entry) {
        actor = owner;
        shot = entry.shot;
        commandView = entry.view;
        dropLostTargets(owner, shot.moment.activation);
        if (commandView == View.OF_TICK) {
            run(owner);
            return;
        }
        // The hook reads the input that came with the press. If the hook changes the actor's driver, the input must
        // stay neutral afterwards.
        Driver driver = owner.driver;
        owner.state().copyInputsTo(tickInputs);
        owner.state().setInputs(entry.inputs, 0);
        try {
            run(owner);
        } finally {
            if (owner.driver == driver) {
                owner.state().setInputs(tickInputs, 0);
            } else {
                owner.state().neutraliseInputs();
            }
        }
    }

    /**
     * Clears targets that have since become concealed or have respawned from the hook's copy of a pressed activation.
     */
    private void dropLostTargets(ServerActor owner, AbilityRows activation) {
        // An interrupt keeps its targets, so that its hook can undo what the activation did.
        if (shot.moment.which == Moment.INTERRUPT || !Command.isPressed(owner.state(), activation, 0)) {
            return;
        }
        if (isLost(owner, activation.target(0))) {
            activation.setTarget(0, 0);
        }
        VariableInfo[] variables = activation.info(0).variables;
        for (int i = 0; i < variables.length; i++) {
            if (variables[i].isId && variables[i].scope == Scope.PAYLOAD && isLost(owner, activation.variable(0, i))) {
                activation.setWord(0, AbilityRows.VARIABLES + i, 0);
            }
        }
    }

    private boolean isLost(ServerActor owner, long id) {
        ServerActor target = id == 0 ? null : simulation.actorTable.find(id);
        return target != null
                && target != owner
                && !owner.sharesGroupWith(target)
                && (target.isConcealedFrom(owner.team()) || owner.surroundings().showsEarlierLife(id, commandView));
    }

    private void run(ServerActor owner) {
        Ability ability = ability();
        try {
            switch (shot.moment.which) {
                case START -> ability.onStartAuthority(this);
                case PULSE -> ability.onPulseAuthority(this);
                case COMPLETE -> ability.onCompleteAuthority(this);
                case INTERRUPT -> ability.onInterruptAuthority(this);
            }
        } catch (Throwable e) {
            simulation.announcer.fault(ability, owner.id(), simulation.tick(), e);
            AbilityRows rows = owner.state().abilities;
            if (rows.isRunning(rows.find(shot.moment.activation.info(0)), shot.anchor)) {
                owner.interrupt(ability, Reasons.FAULT);
            }
        } finally {
            actor = null;
        }
    }

    @Override
    protected OneShot shot() {
        return shot;
    }

    @Override
    protected ServerActor view() {
        if (actor == null) {
            throw new IllegalStateException(
                    "An Authority is valid only during its hook. Keep the actor or a spec instead.");
        }
        return actor;
    }

    @Override
    public Actor actor() {
        return view();
    }

    @Override
    public AuthorityWorld world() {
        return simulation;
    }

    @Override
    public EffectSpec spec(Effect effect) {
        return new ServerSpec(simulation).draft(effect, view().state(), level(), shot.subject);
    }

    @Override
    public Actor spawn(Archetype archetype, Payload values) {
        return simulation.spawn(layout.archetypes.get(archetype), view(), values);
    }

    @Override
    public float rewound(ActorView other, FloatVariable variable) {
        ServerActor seen = simulation.own(other);
        RemotePlayer player = view().player();
        long claimed = commandView != View.OF_TICK ? commandView : player == null ? View.NONE : player.view();
        double viewTick =
                seen == actor || claimed == View.NONE || seen.state().isShared() ? Double.NaN : View.ticks(claimed);
        SnapshotTicks shown = player != null && player.observes(seen.idValue()) ? player.snapshots() : null;
        simulation.dispatcher.targets.rewound(seen, viewTick, shown);
        return simulation.rewind.read(seen, layout.variables.get(variable), viewTick, simulation.tick(), shown);
    }

    @Override
    public List<Actor> rewoundNear(float x, float y, float z, float radius) {
        // Rewind the caller first, so that a position that is not rewindable throws even if nobody is near.
        layout.rules.position().forEach(axis -> rewound(view(), axis));
        List<Actor> found = simulation.sight.nearInPast(x, y, z, radius, this::rewound);
        found.removeIf(other -> simulation.dispatcher.targets.isOver(simulation.own(other)));
        return found;
    }
}

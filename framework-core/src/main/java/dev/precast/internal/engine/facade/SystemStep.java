package dev.precast.internal.engine.facade;

import dev.precast.ability.ActorStep;
import dev.precast.actor.Archetype;
import dev.precast.actor.Progress;
import dev.precast.actor.Seen;
import dev.precast.effect.Effect;
import dev.precast.effect.EffectSpec;
import dev.precast.id.ActorId;
import dev.precast.internal.engine.context.StepContext;
import dev.precast.internal.engine.events.Causes;
import dev.precast.internal.layout.Audience;
import dev.precast.internal.layout.Compiled;
import dev.precast.internal.layout.SightLayout;
import dev.precast.internal.layout.VariableInfo;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.Pool;
import dev.precast.internal.state.Projection;
import dev.precast.internal.state.TimeScale;
import dev.precast.tag.Tag;
import dev.precast.variable.Payload;
import dev.precast.variable.Scope;
import dev.precast.variable.Vec3;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The {@code ActorStep} that predicted code receives for its own actor. It is reused, and throws between calls. */
class SystemStep extends StateEditor implements ActorStep {
    private final Pool<StepSpec> specs = new Pool<>(StepSpec::new);
    private final Senses senses;
    private @Nullable ActorState state;
    private SightLayout.@Nullable Clearance clearance;
    private boolean wasInPredictedCode;
    private boolean isReadOnly;
    private Audience audience = Audience.OWNER;
    private ActorId owner = ActorId.NONE;

    SystemStep(StepContext context, Edits edits) {
        super(context, edits);
        senses = new Senses(context, this);
    }

    final void open(ActorState actor, SightLayout.@Nullable Clearance sees) {
        state = actor;
        clearance = sees;
        audience = actor.isShared() ? Audience.PREDICTOR : Audience.OWNER;
        wasInPredictedCode = context.inPredictedCode;
        context.inPredictedCode = true;
    }

    final void close() {
        state = null;
        isReadOnly = false;
        specs.truncate(0);
        senses.forget();
        context.inPredictedCode = wasInPredictedCode;
    }

    @Override
    public final ActorState state() {
        if (state == null) {
            throw new IllegalStateException("A step, and what it made, is valid only during its hook. Do not keep it.");
        }
        return state;
    }

    /** The values of other actors that the running code has declared it reads; null for none. */
    final SightLayout.@Nullable Clearance clearance() {
        state();
        return clearance;
    }

    @Override
    protected final Audience audience() {
        return audience;
    }

    /** Allows owner-only values, for a hook around an execution that no client predicts. */
    final void allowSecrets() {
        audience = Audience.OWNER;
    }

    /**
     * For the target in {@code afterOnSource}. A client that predicts only the target does not run that method, and
     * would miss the change.
     */
    final void forbidChanges() {
        isReadOnly = true;
    }

    final void requireWritable() {
        if (isReadOnly) {
            throw new IllegalStateException(
                    "afterOnSource cannot change the target or the effect. Do that in before or after.");
        }
    }

    @Override
    protected final void requireUsable(Compiled<?> used) {
        if (used.isServerOnly) {
            throw new IllegalStateException(
                    used + " is server-only, so predicted code cannot use it. Use it in an authority hook.");
        }
        if (audience == Audience.PREDICTOR && used.secretUse != null) {
            throw new IllegalStateException(
                    this + " is predicted by all, but its predicted code uses " + used.secretUse);
        }
    }

    @Override
    protected final boolean lists(int row) {
        return super.lists(row) && (audience == Audience.OWNER || Projection.isShown(state(), row, audience));
    }

    @Override
    protected final boolean beginChange() {
        requireWritable();
        return true;
    }

    @Override
    protected final void endChange() {}

    @Override
    public final EffectSpec spec(Effect effect) {
        requireWritable();
        usable(layout.effects.get(effect));
        StepSpec spec = specs.add();
        spec.isCredited = false;
        return spec.draft(effect, state(), specLevel(), specAbility());
    }

    @Override
    public final long tick() {
        return context.now;
    }

    @Override
    public final float tickSeconds() {
        return 1f / layout.tickRate;
    }

    @Override
    public final float timeScale() {
        return TimeScale.isStopped(state()) ? 0 : (float) TimeScale.of(state());
    }

    @Override
    public final long ticks(Duration time) {
        return layout.ticks(time);
    }

    @Override
    public final float random() {
        return (Causes.mix(state().nextDraw()) >>> 40) * 0x1p-24f;
    }

    @Override
    public final <T> T data(Class<T> type) {
        return context.host.scene().data(type);
    }

    @Override
    public final boolean isFirstPrediction() {
        return context.role.isFirstRun();
    }

    @Override
    public final ActorId spawn(Archetype archetype, Payload values) {
        for (int i = 0; i < values.size(); i++) {
            VariableInfo variable = actorVariable(values.variable(i));
            context.checked(variable, variable.read(values));
        }
        return new ActorId(edits.spawn(state(), usable(layout.archetypes.get(archetype)), values));
    }

    @Override
    public final void despawn(ActorId actor) {
        edits.despawn(state(), actor.value());
    }

    @Override
    public final ActorId owner() {
        if (owner.value() != state().owner()) {
            owner = idOf(state().owner());
        }
        return owner;
    }

    @Override
    public final boolean isSpawn() {
        return state().isSpawn();
    }

    @Override
    public final boolean hasLifespan() {
        return state().endOfLife() != Progress.NEVER;
    }

    @Override
    public final @Nullable Seen seen(ActorId other) {
        return senses.find(other.value());
    }

    @Override
    public final List<Seen> near(float radius) {
        return senses.near(state().coordinate(0), state().coordinate(1), state().coordinate(2), radius);
    }

    @Override
    public final List<Seen> near(float x, float y, float z, float radius) {
        return senses.near(x, y, z, radius);
    }

    @Override
    public final List<Seen> near(Vec3 from, Vec3 to, float radius) {
        return senses.near(from, to, radius);
    }

    @Override
    public final void hit(Seen victim, EffectSpec spec) {
        if (!(victim instanceof SeenActor seen && spec instanceof StepSpec own)) {
            throw new IllegalArgumentException(
                    "A hit takes an actor that this step has seen, and a spec that it has made.");
        }
        own.hit(state(), seen, own.isCredited || !state().isSpawn() ? own.source : state().owner());
    }

    @Override
    protected long read(VariableInfo variable) {
        ActorState steering = variable.scope == Scope.INPUT && state().isSpawn()
                ? context.host.surroundings(state()).findMember(state().owner())
                : null;
        if (steering == null) {
            return readOwn(variable);
        }
        requireReadable(variable);
        return steering.variable(variable);
    }

    final class StepSpec extends Spec {
        boolean isCredited;

        StepSpec() {
            super(SystemStep.this.context, SystemStep.this.edits);
        }

        @Override
        public EffectSpec tag(Tag tag) {
            usable(layout.tags.get(tag));
            return super.tag(tag);
        }

        @Override
        public EffectSpec creditTo(ActorId other) {
            long id = other.value();
            if (id == 0 || (id != state().id() && id != state().owner() && id != state().spawner())) {
                throw new IllegalStateException(
                        "Predicted code can act only in the name of its actor, or that one's owner or spawner. Make the spec in an authority hook.");
            }
            source = id;
            isCredited = true;
            return this;
        }

        @Override
        public boolean applyTo(ActorId target) {
            if (target.value() != state().id()) {
                throw new IllegalArgumentException(
                        "Predicted code can reach only its own actor. Use hit(...) on another, or an authority hook.");
            }
            return applyTo(state());
        }
    }
}

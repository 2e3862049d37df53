package dev.precast.internal.engine.context;

import dev.precast.ability.Landing;
import dev.precast.effect.Effect;
import dev.precast.id.ActorId;
import dev.precast.internal.layout.Audience;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.VariableInfo;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.EffectRows;
import dev.precast.internal.view.WordValues;
import dev.precast.tag.Tag;

/** The {@code Landing} that abilities receive when an incoming or landed effect triggers them. */
public final class OpenLanding extends WordValues implements Landing {
    public final EffectRows spec;
    public long victim;
    public boolean refused;
    public boolean landed;

    public OpenLanding(Layout layout) {
        super(layout);
        spec = new EffectRows(layout);
    }

    public OpenLanding reset(ActorState target, EffectRows rows, int row) {
        spec.copyRow(0, rows, row);
        victim = target.id();
        refused = false;
        landed = false;
        return this;
    }

    @Override
    protected long read(VariableInfo variable) {
        if (!Audience.OBSERVER.sees(variable)) {
            throw new IllegalStateException(variable + " is hidden from the victim of " + effect()
                    + ". Declare it with visibility(Visibility.PUBLIC).");
        }
        return spec.input(0, spec.info(0).input(variable.definition, false));
    }

    @Override
    public boolean has(Tag tag) {
        return spec.hasLabel(0, layout.tags.get(tag).index);
    }

    @Override
    public Effect effect() {
        return spec.info(0).definition;
    }

    @Override
    public ActorId source() {
        return idOf(Math.max(0, spec.source(0)));
    }

    @Override
    public void refuse() {
        if (landed) {
            throw new IllegalStateException(effect() + " has landed already. Refuse it on GameEvent.incoming.");
        }
        refused = true;
    }
}

package dev.precast.internal.announce;

import dev.precast.ability.Ability;
import dev.precast.ability.Activation;
import dev.precast.id.ActorId;
import dev.precast.id.PredictionKey;
import dev.precast.internal.engine.events.OneShot;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.VariableInfo;
import dev.precast.internal.view.NumberInputs;
import dev.precast.internal.view.StateView;
import dev.precast.internal.view.WordValues;
import dev.precast.tag.Tag;
import org.jspecify.annotations.Nullable;

/** Reads the copy of an activation that a moment carries, for the hooks that run after the step. */
public abstract class ActivationCopy extends WordValues implements Activation {
    private final NumberInputs numbers = new NumberInputs();

    protected ActivationCopy(Layout layout) {
        super(layout);
    }

    protected abstract OneShot shot();

    protected abstract StateView view();

    @Override
    protected final long read(VariableInfo variable) {
        if (variable.word >= 0) {
            return view().readOwn(variable);
        }
        view().requireReadable(variable);
        return shot().moment
                .activation
                .variable(0, shot().moment.activation.info(0).variable(variable));
    }

    @Override
    public final Ability ability() {
        return shot().moment.activation.info(0).definition;
    }

    @Override
    public final int level() {
        return shot().moment.activation.level(0);
    }

    @Override
    public final float number(String name) {
        return numbers.number(shot().moment.activation.info(0), name, view(), this, level());
    }

    @Override
    public final ActorId target() {
        return idOf(shot().moment.activation.target(0));
    }

    @Override
    public final PredictionKey key() {
        // A rival's keys belong to another player, and could be mistaken for this player's keys.
        return view().isRival()
                ? PredictionKey.NONE
                : new PredictionKey(shot().moment.activation.key(0));
    }

    @Override
    public final int pulses() {
        return (int) shot().moment.activation.pulses(0);
    }

    @Override
    public final float progress() {
        return shot().moment.progress;
    }

    @Override
    public final @Nullable Tag reason() {
        return shot().moment.reason < 0 ? null : layout.tags.at(shot().moment.reason).definition;
    }
}

package dev.precast.world;

import dev.precast.ability.Ability;
import dev.precast.ability.AbilityBuilder;
import dev.precast.ability.Step;
import java.util.function.Consumer;

/** An ability whose start runs the given predicted code. */
class Deed extends Ability {
    private final Consumer<Step> code;

    Deed(AbilityBuilder settings, Consumer<Step> code) {
        super(settings);
        this.code = code;
    }

    @Override
    public void onStart(Step step) {
        code.accept(step);
    }
}

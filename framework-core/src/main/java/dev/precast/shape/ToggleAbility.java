package dev.precast.shape;

import dev.precast.ability.Ability;
import dev.precast.ability.AbilityBuilder;
import dev.precast.ability.Reasons;
import dev.precast.ability.Signal;
import dev.precast.ability.Step;
import dev.precast.attribute.Attribute;
import dev.precast.effect.Magnitude;
import java.time.Duration;

/**
 * An ability that is on from one press until the next, which completes it. Each press carries whether the player meant
 * on or off, so a lost or rejected one never flips the next. Let it own a tag that an effect is active under, or apply
 * an effect in the start hook and remove it in both end hooks.
 */
public class ToggleAbility extends Ability {
    /** A toggle that is free to keep on. */
    public ToggleAbility(AbilityBuilder ability) {
        super(SettingsBeforeShape.lastUntilEndedOrLimit(ability).on(Signal.PRESSED_AGAIN, Step::complete));
    }

    /** A toggle that pays {@code amount} at each pulse, and is interrupted with {@link Reasons#COST} when it cannot. */
    public ToggleAbility(AbilityBuilder ability, Attribute pool, float amount, Duration interval) {
        this(pulsing(ability, Magnitude.of(interval)).upkeep(pool, Magnitude.of(amount)));
    }

    private static AbilityBuilder pulsing(AbilityBuilder ability, Magnitude interval) {
        SettingsBeforeShape given = new SettingsBeforeShape(ability);
        given.requireSame("pulseEvery", given.settings.pulseInterval(), interval);
        return ability.pulseEvery(interval);
    }
}

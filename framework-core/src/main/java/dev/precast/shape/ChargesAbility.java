package dev.precast.shape;

import dev.precast.ability.Ability;
import dev.precast.ability.AbilityBuilder;
import dev.precast.ability.Charges;
import dev.precast.ability.Reasons;

/**
 * An ability with a number of uses that refill. With none left it is refused with {@link Reasons#OUT_OF_CHARGES}. Any
 * other shape gets the same through {@link AbilityBuilder#charges}.
 */
public class ChargesAbility extends Ability {
    /** Takes the ability's settings, and its charges. */
    public ChargesAbility(AbilityBuilder ability, Charges charges) {
        super(withCharges(ability, charges));
    }

    private static AbilityBuilder withCharges(AbilityBuilder ability, Charges charges) {
        SettingsBeforeShape given = new SettingsBeforeShape(ability);
        given.requireSame("charges", given.settings.charges(), charges);
        return ability.charges(charges);
    }
}

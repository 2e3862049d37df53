package dev.precast.json;

import static java.util.Objects.requireNonNull;

import dev.precast.ability.Ability;
import dev.precast.ability.internal.AbilitySettings;
import dev.precast.actor.Archetype;
import dev.precast.actor.Grantable;
import dev.precast.effect.Effect;
import dev.precast.effect.Magnitude;
import dev.precast.effect.internal.EffectSettings;
import dev.precast.internal.text.Rounded;
import dev.precast.rules.GameSystem;
import dev.precast.rules.Rules;
import dev.precast.rules.internal.Actions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Finds actions that cannot work as written. They are warnings and not errors, since stored files must open. */
final class ActionWarnings {
    private final List<String> found = new ArrayList<>();
    private final Rules rules;
    private final Ability ability;

    private ActionWarnings(Rules rules, Ability ability) {
        this.rules = rules;
        this.ability = ability;
    }

    /** @param ability one from a file */
    static List<String> of(Ability ability, Rules rules) {
        ActionTable table = (ActionTable) requireNonNull(Actions.of(AbilitySettings.of(rules.traits(ability))));
        ActionWarnings warnings = new ActionWarnings(rules, ability);
        for (Action action : table.all()) {
            warnings.checkRanges(action.place, action.amounts);
            if (action.kind == Action.Kind.SPAWN) {
                warnings.checkSpawn(action);
            }
        }
        for (ActionTable.Aim aim : new ActionTable.Aim[] {table.target, table.projectile}) {
            if (aim != null) {
                warnings.checkRanges(aim.place, aim.amounts);
            }
        }
        return warnings.found;
    }

    private void warn(String place, String problem) {
        found.add(place + ": " + ability + " " + problem);
    }

    /** Checks the numbers as they are tuned, at every level. */
    private void checkRanges(String place, Map<String, String> amounts) {
        for (Map.Entry<String, String> amount : amounts.entrySet()) {
            String key = amount.getKey();
            Magnitude number = requireNonNull(rules.traits(ability).numbers().get(amount.getValue()));
            Map.Entry<Integer, Float> misfit = Actions.firstMisfit(number, value -> Action.fits(key, value));
            if (misfit != null) {
                warn(
                        place,
                        "has " + Rounded.of(misfit.getValue()) + " for its number '" + amount.getValue() + "'"
                                + (number.constant().isPresent() ? "" : " at level " + misfit.getKey())
                                + ", but '" + key + "' takes " + Action.wanted(key) + ".");
            }
        }
    }

    private void checkSpawn(Action action) {
        Archetype kind = rules.resolve(Archetype.class, action.subject);
        boolean mayMove = false;
        boolean hangs = false;
        for (GameSystem system : rules.all(GameSystem.class)) {
            mayMove |= system.runsOn(kind);
        }
        for (Effect effect : kind.effects()) {
            mayMove |=
                    !EffectSettings.of(rules.traits(effect)).grantedAbilities().isEmpty();
        }
        for (Grantable granted : kind.abilities().keySet()) {
            Actions actions = Actions.of(AbilitySettings.of(rules.traits(rules.resolve(Ability.class, granted))));
            if (actions instanceof ActionTable table && table.className.isEmpty()) {
                mayMove |= table.projectile != null;
                hangs |= table.projectile != null && !table.projectile.amounts.containsKey("gravity");
            } else {
                mayMove = true;
            }
        }
        boolean hasSpeed = action.amounts.containsKey("speed");
        if (hasSpeed && !mayMove) {
            warn(
                    action.place,
                    "gives a 'speed' to " + kind
                            + ", which nothing moves. Give that an ability with the shape projectile, or a Projectile in code.");
        } else if (!hasSpeed && hangs && action.variables.isEmpty()) {
            warn(
                    action.place,
                    "spawns " + kind + " with no 'speed', so that projectile stays where it is."
                            + " Give a 'speed', which may be 0 for a mine.");
        }
    }
}

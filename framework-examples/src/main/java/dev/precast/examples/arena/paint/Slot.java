package dev.precast.examples.arena.paint;

import dev.precast.ability.Ability;
import dev.precast.actor.ActorView;
import dev.precast.examples.arena.play.Kit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One slot of the ability bar: its ability, key, colour and icon. */
public record Slot(Ability ability, String keyName, Color color, Icons.Icon icon) {

    public static final List<Slot> ALL = List.of(
            new Slot(Kit.SHOT, "L click", Palette.TEXT, Icons::shot),
            new Slot(Kit.COMBO, "R click", Palette.STAMINA, Icons::combo),
            new Slot(Kit.DASH, "Space", Palette.YOU, Icons::dash),
            new Slot(Kit.SPRINT, "Shift", Palette.STAMINA, Icons::sprint),
            new Slot(Kit.FIREBALL, "Q", Palette.FIRE, Icons::fireball),
            new Slot(Kit.HEAL, "Hold E", Palette.HEALTH, Icons::heal),
            new Slot(Kit.STUN, "R", Palette.SHOCK, Icons::stun),
            new Slot(Kit.SHIELD, "F", Palette.SHIELD, Icons::shield),
            new Slot(Kit.SEEKER, "Z", Palette.SEEKER, Icons::seeker),
            new Slot(Kit.BASH, "X", Palette.BASH, Icons::bash),
            new Slot(Kit.LUNGE, "C", Palette.LUNGE, Icons::lunge),
            new Slot(Kit.PARRY, "V", Palette.TEXT, Icons::parry));

    private static final List<Slot> SPELLS = ALL.stream()
            .filter(slot -> List.of(Kit.FIREBALL, Kit.HEAL, Kit.STUN, Kit.BASH).contains(slot.ability))
            .toList();

    /** The spell that a fighter is casting or channelling, or null. */
    static @Nullable Slot castBy(ActorView fighter) {
        for (Slot spell : SPELLS) {
            if (fighter.ability(spell.ability).activation().isRunning()) {
                return spell;
            }
        }
        return null;
    }

    /** How full its cast bar is. A cast fills it and a channel drains it. */
    float castShare(ActorView fighter) {
        float done = fighter.ability(ability).activation().fraction();
        return ability.equals(Kit.HEAL) ? 1 - done : done;
    }
}

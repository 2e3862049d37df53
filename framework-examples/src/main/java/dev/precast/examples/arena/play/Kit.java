package dev.precast.examples.arena.play;

import dev.precast.ability.Ability;
import dev.precast.actor.ActorView;
import dev.precast.actor.Scene;
import dev.precast.variable.Payload;
import java.util.List;

/** The twelve abilities that every fighter has. {@code arena.json} defines nine of them, and tunes the rest. */
public final class Kit {
    public static final Ability SHOT = new Shot();
    public static final Ability COMBO = Ability.ref("arena.combo");
    public static final Ability DASH = Ability.ref("arena.dash");
    public static final Ability SPRINT = Ability.ref("arena.sprint");
    public static final Ability FIREBALL = Ability.ref("arena.fireball");
    public static final Ability HEAL = Ability.ref("arena.heal");
    public static final Ability STUN = Ability.ref("arena.stun");
    public static final Ability SHIELD = Ability.ref("arena.shield");
    public static final Ability SEEKER = Ability.ref("arena.seeker");
    public static final Ability BASH = new Bash();
    public static final Ability LUNGE = new Lunge();
    /** The parry only grants its tag. {@link Riposte} reacts to a blow that arrives meanwhile. */
    public static final Ability PARRY = Ability.ref("arena.parry");

    public static final List<Ability> ALL =
            List.of(SHOT, COMBO, DASH, SPRINT, FIREBALL, HEAL, STUN, SHIELD, SEEKER, BASH, LUNGE, PARRY);

    /** How far a fireball's blast reaches past its edge. */
    public static final float BLAST_REACH = 44;
    /** What a bash covers. */
    public static final Arc BASH_ARC = new Arc(70, 2);

    private Kit() {}

    /** The ability's description from {@code arena.json}. */
    public static String describe(Ability ability) {
        return ArenaRules.RULES.text(ability).getOrDefault("description", "");
    }

    /** What a press of this ability carries for a fighter who points at a spot: a direction, a target or nothing. */
    public static Payload aimed(Ability ability, Scene scene, ActorView fighter, float x, float y) {
        if (ability.equals(SHOT)) {
            return Payload.of(Shot.DIRECTION, Geometry.angle(x - fighter.get(Body.X), y - fighter.get(Body.Y)));
        }
        ActorView target = ability.equals(STUN) ? Fighters.nearestEnemy(scene, fighter.id(), x, y) : null;
        return target == null ? Payload.EMPTY : Payload.targeting(target.id());
    }
}

package dev.precast.examples.abilities;

import dev.precast.ability.ActivationCheck;
import dev.precast.actor.ActorView;
import dev.precast.actor.Archetype;
import dev.precast.attribute.Attribute;
import dev.precast.attribute.Visibility;
import dev.precast.effect.Effect;
import dev.precast.tag.Tag;
import dev.precast.variable.FloatVariable;
import dev.precast.variable.Scope;
import dev.precast.variable.Values;
import dev.precast.variable.Variable;

/** What the example abilities share. {@code hero.json} defines the attributes, the effects and the archetype. */
public final class Hero {
    public static final Archetype ARCHETYPE = Archetype.ref("hero");

    public static final Attribute HEALTH = Attribute.ref("health");
    public static final Attribute STAMINA = Attribute.ref("stamina");
    public static final Attribute MANA = Attribute.ref("mana");
    public static final Attribute SPEED = Attribute.ref("speed");

    public static final Effect STUN = Effect.ref("stun");

    /** Blocks abilities but not movement. So a stunned runner cannot jump, and runs into the pit. */
    public static final Tag STUNNED = Tag.of("State.Stunned");
    /** The actor keeps its velocity, whatever the player steers. */
    public static final Tag COASTING = Tag.of("State.Coasting");
    /** While the actor has this tag, its stamina does not regenerate. */
    public static final Tag EXERTING = Tag.of("State.Exerting");
    /** The game's own reason to refuse an ability. */
    public static final Tag OUT_OF_RANGE = Tag.of("Ability.ActivateFail.OutOfRange");

    public static final FloatVariable X = position("x");
    public static final FloatVariable Y = position("y");
    public static final FloatVariable VELOCITY_X = velocity("velocity.x");
    public static final FloatVariable VELOCITY_Y = velocity("velocity.y");
    public static final FloatVariable MOVE_X = stick("move.x");
    public static final FloatVariable MOVE_Y = stick("move.y");

    /** A direction in degrees. It travels with the press, so a press that arrives late still goes the right way. */
    public static final FloatVariable AIM = Variable.ofFloat("aim")
            .scope(Scope.PAYLOAD)
            .range(0, 360)
            .precision(0.25f)
            .build();

    private Hero() {}

    /** The x part of {@code length} along the press's aim. StrictMath gives the same bits on every machine. */
    public static float aimedX(Values press, float length) {
        return length * (float) StrictMath.cos(StrictMath.toRadians(press.get(AIM)));
    }

    /** The y part of {@code length} along the press's aim. */
    public static float aimedY(Values press, float length) {
        return length * (float) StrictMath.sin(StrictMath.toRadians(press.get(AIM)));
    }

    /** In metres. */
    public static double distance(Values a, Values b) {
        return StrictMath.hypot(a.get(X) - b.get(X), a.get(Y) - b.get(Y));
    }

    /** Refuses unless the press names a target within this many metres. */
    public static void requireTargetWithin(ActivationCheck check, float range) {
        ActorView target = check.target();
        if (target == null || distance(check.actor(), target) > range) {
            check.refuse(OUT_OF_RANGE);
        }
    }

    private static FloatVariable position(String name) {
        return Variable.ofFloat(name)
                .precision(1f / 32)
                .interpolated()
                .rewindable()
                .build();
    }

    private static FloatVariable velocity(String name) {
        return Variable.ofFloat(name).visibility(Visibility.OWNER).build();
    }

    private static FloatVariable stick(String name) {
        return Variable.ofFloat(name)
                .scope(Scope.INPUT)
                .range(-1, 1)
                .precision(1f / 64)
                .build();
    }
}

package dev.precast.examples.tools.soak;

import static dev.precast.examples.tools.soak.Vocabulary.MOVE;
import static dev.precast.examples.tools.soak.Vocabulary.PROVOKED;
import static dev.precast.examples.tools.soak.Vocabulary.SPEED;
import static dev.precast.examples.tools.soak.Vocabulary.STUNNED;
import static dev.precast.examples.tools.soak.Vocabulary.X;
import static dev.precast.examples.tools.soak.Vocabulary.Y;
import static dev.precast.examples.tools.soak.Vocabulary.Z;

import dev.precast.ability.Ability;
import dev.precast.ability.Actor;
import dev.precast.actor.Archetype;
import dev.precast.attribute.Attribute;
import dev.precast.bodies.Bodies;
import dev.precast.bodies.Filter;
import dev.precast.bodies.Hitbox;
import dev.precast.bodies.Jump;
import dev.precast.bodies.Level;
import dev.precast.bodies.Motion;
import dev.precast.bodies.Mover;
import dev.precast.bodies.Projectile;
import dev.precast.bodies.Shape;
import dev.precast.bodies.Zone;
import dev.precast.effect.Effect;
import dev.precast.id.Definition;
import dev.precast.rules.Rules;
import dev.precast.tag.Tag;
import dev.precast.tag.TagQuery;
import dev.precast.variable.FloatVariable;
import dev.precast.variable.Scope;
import dev.precast.variable.Variable;
import dev.precast.variable.Vec3;
import dev.precast.variable.VectorVariable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives a kit's heroes movers on a random level, and makes their missiles platforms or projectiles. Hooks still shove heroes into walls. */
final class Movers {
    static final FloatVariable SIDESTEP = Variable.ofFloat("sidestep")
            .scope(Scope.INPUT)
            .range(-1, 1)
            .precision(1f / 64)
            .build();

    /**
     * Only the mover reads this. A zone's effect is not saved, so other code would see a difference in a restored
     * actor's first tick.
     */
    private static final Attribute GRIP = Attribute.named("grip").initial(60).build();

    private static final Effect MIRED =
            Effect.infinite("mired").multiply(GRIP, 0.3f).notSaved().build();

    private Movers() {}

    /** Whether this is one of the tags that a mover has even when the game has come to rest. */
    static boolean isOfBody(Tag tag) {
        return tag.name().startsWith("Body");
    }

    /** A zone's effect is not saved, and an immunity or the limit on effects can keep a restored actor from getting it back. */
    static boolean cannotRegainZone(Actor original, @Nullable Actor restored, Rules rules) {
        return restored != null
                && rules.all(Effect.class).contains(MIRED)
                && original.stacks(MIRED) > restored.stacks(MIRED)
                && !isLetIn(restored);
    }

    /**
     * Removes the zone's effect before a save. Otherwise the restored actor would regain it later than the original,
     * and their effects would execute in a different order.
     */
    static void dropUnsavedEffect(Actor actor, Rules rules) {
        if (rules.all(Effect.class).contains(MIRED)) {
            actor.removeEffect(MIRED);
        }
    }

    private static boolean isLetIn(Actor actor) {
        boolean isLetIn = actor.applyToSelf(MIRED);
        actor.removeEffect(MIRED);
        return isLetIn;
    }

    static boolean isDeflection(Effect effect) {
        return effect.name().startsWith("bodies.deflect.");
    }

    static void addTo(Rules.Builder rules, Dice dice, Kit kit, Archetype missile, Set<Effect> lasting) {
        boolean isFlat = dice.chance(0.3);
        Mover mover = (isFlat
                        ? Mover.flat(0.4f, SPEED)
                        : Mover.capsule(0.4f, 1.8f, SPEED).crouchedWhen(TagQuery.all(STUNNED), 1))
                .withAcceleration(GRIP)
                .steeredBy(VectorVariable.of("stick", MOVE, SIDESTEP), Mover.LOOK)
                .steeredWhen(TagQuery.none(STUNNED));
        Bodies.Builder bodies = Bodies.in(level(dice, isFlat))
                .position(isFlat ? VectorVariable.of("place", X, Y) : VectorVariable.of("place", X, Y, Z))
                .add(kit.hero, dice.chance(0.5) ? mover : mover.solidWhen(TagQuery.none(STUNNED)));
        bodies.add(
                missile,
                dice.chance(0.5)
                        ? Hitbox.named(
                                        "deck",
                                        Shape.box(
                                                new Vec3(-1.5f, 0, isFlat ? 0 : -1.5f),
                                                new Vec3(1.5f, 0.3f, isFlat ? 0 : 1.5f)))
                                .solid()
                        : projectile(dice, kit));
        Zone swamp = Zone.of(Shape.sphere(new Vec3(1, 0), 1.5f), MIRED);
        dice.maybe(0.3, () -> bodies.zones(swamp));
        // No auras on shared heroes: a client that predicts a rival would rightly miss an aura whose holder it is not
        // sent.
        dice.maybe(
                kit.sharesHeroes ? 0 : 0.3,
                () -> bodies.add(kit.hero, swamp.affecting(dice.pick(List.of(Filter.ENEMIES, Filter.ALLIES)))));
        List<Definition> causes = new ArrayList<>(List.of(Fights.BASH, Vocabulary.STUN));
        kit.effects.stream().filter(lasting::contains).forEach(causes::add);
        kit.pressed.stream()
                .filter(ability -> kit.toggles.contains(ability) || kit.held.contains(ability))
                .forEach(causes::add);
        causes.forEach(cause ->
                dice.maybe(0.5, () -> bodies.motions(motion(dice, cause).withPriority(dice.between(0, 1)))));
        if (!isFlat) {
            rules.add(new Jump(Ability.named("jump").grantedBy(Mover.GROUNDED).triggeredBy(PROVOKED), 7));
        }
        bodies.build().addTo(rules);
    }

    private static Projectile projectile(Dice dice, Kit kit) {
        Projectile plain = Projectile.ofRadius(0.2f)
                .withGravity(dice.between(0, 5))
                .hitting(dice.pick(kit.effects))
                .piercing(dice.between(0, 2))
                .bouncing(Projectile.ALWAYS, 0.5f, 0.3f);
        return dice.chance(0.5) ? plain : plain.deflectedBy(STUNNED);
    }

    private static Motion motion(Dice dice, Definition cause) {
        return switch (dice.between(0, cause.equals(Fights.BASH) || cause.equals(Vocabulary.STUN) ? 4 : 3)) {
            case 0 -> Motion.dash(cause, Bodies.FACING, SPEED).raisingAtWalls(PROVOKED);
            case 1 -> Motion.pull(cause, 8).stoppingWithin(1).keepingMomentum();
            case 2 -> Motion.ride(cause, new Vec3(0.5f, 0.5f, 0.5f)).raisingAtWalls(PROVOKED);
            case 3 ->
                cause instanceof Effect
                        ? Motion.ride(cause, new Vec3(0, 0.5f, 1)).whileCarrier(TagQuery.none(STUNNED))
                        : Motion.ride(cause, new Vec3(0, 0.5f, 1));
            default ->
                Motion.curve(cause, new float[] {0, 0, 0, 1, 1, 0, 2, 0, 1}).endingAtWalls();
        };
    }

    private static Level level(Dice dice, boolean isFlat) {
        Level.Builder level = Level.named("random");
        if (!isFlat) {
            level.box(new Vec3(-1e4f, -100, -1e4f), new Vec3(1e4f, 0, 1e4f));
        }
        for (int left = dice.between(0, 12); left > 0; left--) {
            Vec3 corner = new Vec3(
                    dice.between(-10, 10), isFlat ? dice.between(-4, 2) : -0.5f, isFlat ? 0 : dice.between(-4, 2));
            Shape box = Shape.box(
                    corner,
                    corner.plus(
                            (float) dice.real(0.1, 3),
                            (float) dice.real(0.6, 2),
                            isFlat ? 0 : (float) dice.real(0.1, 4)));
            level.box(box.rotated(new Vec3(0, 0, 1), dice.chance(0.5) ? 0 : dice.between(-60, 60)));
        }
        return level.build();
    }
}

package dev.precast.bodies;

import dev.precast.ability.ActorStep;
import dev.precast.actor.Archetype;
import dev.precast.actor.Seen;
import dev.precast.attribute.Attribute;
import dev.precast.cue.Cue;
import dev.precast.effect.Effect;
import dev.precast.id.ActorId;
import dev.precast.id.Definition;
import dev.precast.id.SettingsWriter;
import dev.precast.tag.Tag;
import dev.precast.variable.Payload;
import dev.precast.variable.Vec3;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A sphere that flies by its {@link Bodies#VELOCITY}. Each tick's flight is swept, so it passes through nothing at any speed. By default
 * it flies straight, and despawns at the first wall or enemy. If its archetype has no {@code lifespan}, it also despawns after
 * 10 seconds of flight without a contact.
 */
public final class Projectile implements Part {
    /** For {@link #bouncing}: no limit. */
    public static final int ALWAYS = Integer.MAX_VALUE;

    final float radius;
    Amount gravity = new Amount(null, 0);
    Filter filter = Filter.ENEMIES;
    int bounces;
    float bounciness;
    float friction;
    int piercings;

    @Nullable
    Effect effect;

    @Nullable
    Tag deflector;

    List<Cue> deflectionCues = List.of();
    BiConsumer<ActorStep, Contact<Seen>> onImpact = (step, contact) -> {};
    List<Definition> handlerUses = List.of();

    private Projectile(float radius) {
        this.radius = radius;
    }

    /** Starts one of this size. */
    public static Projectile ofRadius(float radius) {
        return new Projectile(Limits.positive("A projectile's radius", radius));
    }

    /** Spawns a projectile from a step, which predicts it. The ability lists the archetype in {@code uses}. */
    public static ActorId launch(ActorStep step, Archetype archetype, Vec3 from, Vec3 velocity) {
        Bodies bodies = step.data(Bodies.class);
        if (bodies.of(archetype).projectile == null) {
            throw new IllegalArgumentException(archetype + " is no projectile. Give it one with Bodies.Builder.add.");
        }
        return step.spawn(archetype, Payload.of(bodies.position, from).with(Bodies.VELOCITY, velocity));
    }

    /** It falls towards lesser y. */
    public Projectile withGravity(float perSecondSquared) {
        return changed(copy -> copy.gravity = Amount.of("Gravity", perSecondSquared));
    }

    /** The same from an attribute of the projectile, which effects and retunes can change. */
    public Projectile withGravity(Attribute attribute) {
        return changed(copy -> copy.gravity = Amount.of(attribute));
    }

    /** Whom and which layers it meets; {@link Filter#ENEMIES} by default. With {@link Filter#SCENERY} it flies past everyone. */
    public Projectile meeting(Filter chosen) {
        return changed(copy -> copy.filter = chosen);
    }

    /**
     * It bounces off the level and solid hitboxes so many times, or {@link #ALWAYS}, and despawns at the next. When a bounce is too weak to
     * leave the ground, it slides and comes to rest.
     *
     * @param share how much of its speed into the wall it keeps, from 0 to 1
     * @param grip the coefficient of friction, from 0 for ice to about 1 for rubber; at most 10
     */
    public Projectile bouncing(int times, float share, float grip) {
        Limits.require(times > 0, "A projectile must bounce at least once, but was given " + times + ".");
        return changed(copy -> {
            copy.bounces = times;
            copy.bounciness = Limits.within("A bounce's share", share, 0, 1);
            copy.friction = Limits.within("A grip", grip, 0, 10);
        });
    }

    /** It passes through this many actors, up to 16, and despawns at the next. It meets each only once. */
    public Projectile piercing(int actors) {
        Limits.require(
                actors >= 0 && actors <= Limits.PIERCINGS,
                "A projectile can pierce from 0 to " + Limits.PIERCINGS + " actors, but was given " + actors + ".");
        return changed(copy -> copy.piercings = actors);
    }

    /** It hits each actor that it meets with this effect, in its owner's name. A solid hitbox is hit too, if the filter admits its actor. */
    public Projectile hitting(Effect blow) {
        return changed(copy -> copy.effect = blow);
    }

    /**
     * Runs predicted code at each contact, with the projectile at its place: for a burst, a headshot or the sound of a bounce.
     *
     * @param uses the effects, cues and variables that the code uses
     */
    public Projectile onImpact(BiConsumer<ActorStep, Contact<Seen>> handler, Definition... uses) {
        return changed(copy -> {
            copy.onImpact = onImpact.andThen(handler);
            copy.handlerUses =
                    Stream.concat(handlerUses.stream(), Stream.of(uses)).toList();
        });
    }

    /**
     * An actor that is met while it has this tag takes no hit, and sends the projectile back the way that it came. The projectile despawns,
     * and the deflector spawns one of the same archetype. So the new one has the deflector's team, stats and credit, and the deflector's player predicts it.
     *
     * @param cues play on the deflector
     */
    public Projectile deflectedBy(Tag tag, Cue... cues) {
        return changed(copy -> {
            copy.deflector = tag;
            copy.deflectionCues = List.of(cues);
        });
    }

    private Projectile changed(Consumer<Projectile> change) {
        Projectile copy = new Projectile(radius);
        copy.gravity = gravity;
        copy.filter = filter;
        copy.bounces = bounces;
        copy.bounciness = bounciness;
        copy.friction = friction;
        copy.piercings = piercings;
        copy.effect = effect;
        copy.deflector = deflector;
        copy.deflectionCues = deflectionCues;
        copy.onImpact = onImpact;
        copy.handlerUses = handlerUses;
        change.accept(copy);
        return copy;
    }

    List<Definition> uses() {
        List<Definition> uses = new ArrayList<>(handlerUses);
        uses.addAll(List.of(State.FLOWN, State.HAS_LEFT_THROWER));
        uses.addAll(gravity.uses());
        Stream.ofNullable(effect).forEach(uses::add);
        uses.addAll(bounces > 0 && bounces != ALWAYS ? List.of(State.BOUNCES) : List.of());
        uses.addAll(piercings > 0 ? List.of(State.PIERCINGS, State.PIERCED) : List.of());
        return uses;
    }

    List<Tag> seenTags() {
        return Stream.concat(filter.tags.tags().stream(), Stream.ofNullable(deflector))
                .toList();
    }

    void writeTo(SettingsWriter out) {
        out.put("projectile", radius)
                .put("bounces", bounces)
                .put("share", bounciness)
                .put("grip", friction)
                .put("piercings", piercings)
                .put("hitting", Stream.ofNullable(effect).toList())
                .put("deflectedBy", Stream.ofNullable(deflector).toList());
        gravity.writeTo(out, "gravity");
        filter.writeTo(out);
    }
}

package dev.precast.examples.abilities.fights;

import static dev.precast.examples.abilities.Hero.X;
import static dev.precast.examples.abilities.Hero.Y;

import dev.precast.ability.Actor;
import dev.precast.ability.ActorStep;
import dev.precast.ability.AuthorityWorld;
import dev.precast.ability.Sight;
import dev.precast.actor.Archetype;
import dev.precast.actor.Grantable;
import dev.precast.actor.Seen;
import dev.precast.examples.abilities.Hero;
import dev.precast.rules.GameSystem;
import dev.precast.variable.Payload;

/**
 * A companion that keeps to heel, and pounces with a {@link Lunge} when told. A player gives the order through {@code
 * client.controllerOf(pet.id())}, and an NPC through {@code pet.controller()}.
 */
public final class Pet extends GameSystem {
    private static final float LEASH = 1;
    private static final float METRES_PER_SECOND = 9;
    private static final Lunge POUNCE = new Lunge();
    private static final Archetype ARCHETYPE =
            Archetype.named("pet").abilities(Grantable.ref(POUNCE.name())).build();

    public Pet() {
        super("pet", Sight.of(X, Y), ARCHETYPE);
    }

    /** The server's part: spawns a pet, which its owner's player then predicts. */
    public static Actor summon(AuthorityWorld world, Actor owner) {
        Actor pet = world.spawn(ARCHETYPE, Payload.of(X, owner.get(X)).with(Y, owner.get(Y)));
        pet.setOwner(owner);
        return pet;
    }

    @Override
    public boolean runsOn(Archetype archetype) {
        return archetype.equals(ARCHETYPE);
    }

    // Follows the owner. After a pounce, the pet rests until its cooldown ends.
    @Override
    public void step(ActorStep pet) {
        Seen owner = pet.seen(pet.owner());
        if (owner == null || pet.has(POUNCE.cooldownTag())) {
            return;
        }
        float distance = (float) Hero.distance(pet, owner);
        if (distance > LEASH) {
            float part = Math.min(distance - LEASH, METRES_PER_SECOND * pet.tickSeconds()) / distance;
            pet.set(X, pet.get(X) + (owner.get(X) - pet.get(X)) * part);
            pet.set(Y, pet.get(Y) + (owner.get(Y) - pet.get(Y)) * part);
        }
    }
}

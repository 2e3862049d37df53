package dev.precast.net.server;

import static java.util.Objects.requireNonNull;

import dev.precast.ability.Actor;
import dev.precast.internal.authority.ServerActor;
import dev.precast.internal.authority.Simulation;
import dev.precast.world.Restored;
import dev.precast.world.World;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The parts of a player's character while they play: an actor, all that it owns, and the game's own bytes. */
final class PlayedCharacter {
    private final World world;
    private final String identity;

    /** The main actors of all of the server's characters. A despawned one stays, so that no other character follows it. */
    private final Set<Actor> mainActors;

    private @Nullable Actor main;

    /** An actor of the character that has no owner only because its player controls it. */
    private @Nullable Actor mount;

    byte[] data = {};
    List<String> leftOut = List.of();

    /** Throws {@link IllegalArgumentException} if the world refuses it. */
    PlayedCharacter(World world, String identity, @Nullable StoredCharacter stored, Set<Actor> mainActors) {
        this.world = world;
        this.identity = identity;
        this.mainActors = mainActors;
        if (stored != null) {
            Duration offline = Duration.between(stored.savedAt(), Instant.now());
            List<Restored> restored =
                    world.restoreTogether(stored.actors(), offline.isNegative() ? Duration.ZERO : offline);
            data = Base64.getDecoder().decode(stored.data());
            leftOut = restored.stream().flatMap(each -> each.leftOut().stream()).toList();
            if (!restored.isEmpty()) {
                // It may have been saved as a passenger of another player's actor.
                restored.get(0).actor().setOwner(null);
                setMain(restored.get(0).actor());
                restored.stream()
                        .skip(1)
                        .map(Restored::actor)
                        .filter(this::isLoose)
                        .forEach(this::adopt);
            }
        }
    }

    @Nullable
    Actor main() {
        return main;
    }

    /** If the actor before has despawned, this one inherits its pets. */
    void setMain(Actor actor) {
        Actor before = main;
        if (actor == before) {
            return;
        } else if (!mainActors.add(actor)) {
            throw new IllegalArgumentException(actor + " is another player's character, and would be saved twice.");
        }
        main = actor;
        inner(actor).setKeepsOwned(true);
        if (before != null && before.exists()) {
            mainActors.remove(before);
            inner(before).setKeepsOwned(false);
        } else if (before != null) {
            adoptPetsOf(before);
        }
    }

    /**
     * A vehicle or a camera must never be saved over the hero. So only an actor of the same archetype replaces a
     * despawned hero.
     *
     * @param controlled the actor that the player controls, or did until it despawned
     */
    void follow(@Nullable Actor controlled) {
        if (controlled != null && !mainActors.contains(controlled) && (main == null || outlives(controlled, main))) {
            setMain(controlled);
        }
        // A mount has no owner to pass its pets to, and nor has an orphan.
        if (mount != null && !mount.exists() && mount.owner().isNone() && !mainActors.contains(mount)) {
            adoptPetsOf(mount);
        }
        if (main != null && !main.exists()) {
            orphansOf(main).stream().filter(pet -> !pet.exists()).forEach(this::adoptPetsOf);
        }
    }

    private boolean outlives(Actor heir, Actor hero) {
        return !hero.exists()
                && hero.archetype().equals(heir.archetype())
                && (heir.exists() || inner(heir).lastTick() > inner(hero).lastTick());
    }

    private ServerActor inner(Actor actor) {
        return Simulation.of(world).own(actor);
    }

    /** Whether control of this actor would take it out of the character, by ending its ownership. */
    boolean isMount(Actor actor) {
        Actor hero = main;
        return hero != null
                && actor.exists()
                && withOwners(actor)
                        .takeWhile(at -> !mainActors.contains(at))
                        .anyMatch(at -> at.owner().equals(hero.id()) || (at == mount && isLoose(at)))
                && !inner(actor).state().isSpawn();
    }

    /** The actor, its owner, that actor's owner, and so on. */
    private Stream<Actor> withOwners(Actor actor) {
        return Stream.iterate(actor, Objects::nonNull, at -> world.find(at.owner()));
    }

    /** Call it when the player's control has changed. The mount before goes back to the main actor. */
    void ride(@Nullable Actor next) {
        Actor before = mount;
        mount = next;
        if (before != null && before != next && isLoose(before)) {
            adopt(before);
        }
    }

    private boolean isLoose(Actor actor) {
        return actor.exists() && actor.owner().isNone() && !mainActors.contains(actor);
    }

    private void adopt(Actor pet) {
        Actor owner = requireNonNull(main);
        if (inner(pet).hasRemoteDriver()) {
            return;
        } else if (!owner.exists()) {
            inner(pet).becomeOrphanOf(inner(owner));
            return;
        } else if (withOwners(owner).anyMatch(pet::equals)) {
            // A game may assign a rider to its mount or to a part of it, so that the client predicts both.
            owner.setOwner(null);
        }
        try {
            pet.setOwner(owner);
        } catch (IllegalArgumentException cannotBeOwned) {
            // It stays in the world, and is no longer part of the character.
        }
    }

    /** Each owner comes before the actors that it owns. A main actor that has despawned is saved as it last was. */
    private List<Actor> actors() {
        if (main == null) {
            return List.of();
        }
        List<Actor> all = new ArrayList<>(List.of(main));
        if (!main.exists()) {
            orphansOf(main).stream().filter(Actor::exists).forEach(all::add);
        }
        Stream.ofNullable(mount).filter(this::isLoose).forEach(all::add);
        for (int i = 0; i < all.size(); i++) {
            all.get(i).owned().stream()
                    .filter(owned -> !mainActors.contains(owned))
                    .forEachOrdered(all::add);
        }
        return all;
    }

    private List<ServerActor> orphansOf(Actor gone) {
        return inner(gone)
                .orphans()
                .filter(actor -> !mainActors.contains(actor))
                .toList();
    }

    private void adoptPetsOf(Actor gone) {
        for (ServerActor orphan : orphansOf(gone)) {
            if (!orphan.exists()) {
                adoptPetsOf(orphan);
            } else if (!orphan.state().isSpawn()) {
                adopt(orphan);
            }
        }
    }

    StoredCharacter capture(String ticket) {
        List<Actor> actors = actors();
        if (actors.size() > StoredCharacter.MAX_ACTORS) {
            throw new IllegalStateException("A character may have at most " + StoredCharacter.MAX_ACTORS + " actors.");
        }
        return new StoredCharacter(
                identity,
                Instant.now().truncatedTo(ChronoUnit.MILLIS),
                ticket,
                actors.stream().map(world::save).toList(),
                Base64.getEncoder().encodeToString(data));
    }

    void despawn() {
        List<Actor> actors = actors();
        for (int i = actors.size() - 1; i >= 0; i--) {
            actors.get(i).despawn();
        }
    }
}

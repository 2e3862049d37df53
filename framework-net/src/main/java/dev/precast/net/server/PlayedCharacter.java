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
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The parts of a player's character while they play: an actor, all that it owns, and the game's own bytes. */
final class PlayedCharacter {
    private final World world;
    private final String identity;

    /** The main actors of all of the server's characters. */
    private final Set<Actor> mainActors;

    private @Nullable Actor main;

    /** What the main actor owned when it despawned; null until that is needed. */
    private @Nullable List<Actor> orphans;

    /** Actors of the character that have no owner only because its player has taken control of them. */
    private final List<Actor> mounts = new ArrayList<>();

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
                setMain(restored.get(0).actor());
                restored.stream().skip(1).map(Restored::actor).forEach(mounts::add);
                dismount(null);
            }
        }
    }

    @Nullable
    Actor main() {
        return main;
    }

    void setMain(Actor actor) {
        if (actor != main && !mainActors.add(actor)) {
            throw new IllegalArgumentException(actor + " is another player's character, and would be saved twice.");
        }
        if (actor != main) {
            mainActors.remove(main);
            orphans = null;
        }
        main = actor;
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
    }

    private boolean outlives(Actor heir, Actor hero) {
        return !hero.exists()
                && hero.archetype().equals(heir.archetype())
                && (heir.exists() || inner(heir).lastTick() > inner(hero).lastTick());
    }

    private ServerActor inner(Actor actor) {
        return Simulation.of(world).own(actor);
    }

    /** Call it before the player takes control of an actor, which ends its ownership. */
    void mount(Actor next) {
        if (next != main
                && !mounts.contains(next)
                && actors().contains(next)
                && !inner(next).state().isSpawn()) {
            mounts.add(next);
        }
    }

    /** Gives every mount but the one being ridden back to the main actor. */
    void dismount(@Nullable Actor ridden) {
        mounts.removeIf(mount -> !isLoose(mount) || (mount != ridden && giveBack(mount)));
    }

    private boolean isLoose(Actor mount) {
        return mount.exists() && mount.owner().isNone() && !mainActors.contains(mount);
    }

    /** Returns false if the mount must wait for a living main actor. */
    private boolean giveBack(Actor mount) {
        if (!requireNonNull(main).exists()) {
            return false;
        }
        try {
            mount.setOwner(main);
        } catch (IllegalArgumentException takenByAnother) {
            // It is no longer part of this character.
        }
        return true;
    }

    /** Each owner comes before the actors that it owns. A main actor that has despawned is saved as it last was. */
    private List<Actor> actors() {
        if (main == null) {
            return List.of();
        }
        List<Actor> all = new ArrayList<>(List.of(main));
        if (!main.exists()) {
            all.addAll(orphansOf(main));
        }
        mounts.stream().filter(this::isLoose).forEachOrdered(all::add);
        for (int i = 0; i < all.size(); i++) {
            all.get(i).owned().stream()
                    .filter(owned -> !mainActors.contains(owned))
                    .forEachOrdered(all::add);
        }
        return all;
    }

    /** A despawned actor lists none as owned, but they go on naming it as their owner. It can gain no more. */
    private List<Actor> orphansOf(Actor gone) {
        orphans = (orphans == null ? world.actors() : orphans)
                .stream()
                        .filter(actor ->
                                actor.exists() && actor.owner().equals(gone.id()) && !mainActors.contains(actor))
                        .toList();
        return orphans;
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
        mainActors.remove(main);
        for (int i = actors.size() - 1; i >= 0; i--) {
            actors.get(i).despawn();
        }
    }
}

package dev.precast.net.server;

import static java.util.Objects.requireNonNull;

import dev.precast.ability.Actor;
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

    /** The actors as they were before {@code onLeave}, which may despawn the main actor and so end its ownerships. */
    private List<Actor> actorsAtLeave = List.of();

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
        }
        main = actor;
    }

    /**
     * A vehicle or a camera must never be saved over the hero. So only an actor of the same archetype replaces a
     * despawned hero.
     */
    void follow(@Nullable Actor controlled) {
        boolean succeeds = controlled != null
                && (main == null || (!main.exists() && main.archetype().equals(controlled.archetype())));
        if (succeeds && !mainActors.contains(controlled)) {
            setMain(requireNonNull(controlled));
        }
    }

    void beforeLeaving() {
        actorsAtLeave = actors();
    }

    /** Each owner comes before the actors that it owns. A main actor that has despawned is saved as it last was. */
    private List<Actor> actors() {
        if (main == null) {
            return List.of();
        } else if (!main.exists() && actorsAtLeave.contains(main)) {
            return actorsAtLeave;
        }
        List<Actor> all = new ArrayList<>(List.of(main));
        for (int i = 0; i < all.size(); i++) {
            all.get(i).owned().stream()
                    .filter(owned -> !mainActors.contains(owned))
                    .forEachOrdered(all::add);
        }
        return all;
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

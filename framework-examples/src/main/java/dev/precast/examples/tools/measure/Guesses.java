package dev.precast.examples.tools.measure;

import static dev.precast.examples.abilities.shared.Body.X;
import static dev.precast.examples.abilities.shared.Body.Y;
import static java.util.Objects.requireNonNull;

import dev.precast.ability.Actor;
import dev.precast.actor.ActorView;
import dev.precast.id.ActorId;
import dev.precast.net.client.GameClient;
import dev.precast.world.World;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Measures how old the client's newest input from its rival is, and how far the predicted rival is from its true
 * position.
 */
final class Guesses {
    private record Place(long tick, float x, float y) {}

    private final GameClient client;
    private final ActorId rival;
    private final Deque<Place> guessed = new ArrayDeque<>();
    private final NavigableMap<Long, Place> truth = new TreeMap<>();
    private final Samples ages = new Samples();
    private final Samples errors = new Samples();

    Guesses(GameClient client, ActorId rival) {
        this.client = client;
        this.rival = rival;
    }

    /** Call after each frame. */
    void endFrame(World server) {
        client.inputAgeTicks(rival).ifPresent(age -> ages.add((double) age));
        ActorView shown = client.scene().find(rival);
        if (shown != null) {
            guessed.add(new Place(client.tick(), shown.get(X), shown.get(Y)));
        }
        Actor real = requireNonNull(server.find(rival));
        truth.put(server.tick(), new Place(server.tick(), real.get(X), real.get(Y)));
        // Input delay can put the client's present behind the server's.
        while (!guessed.isEmpty() && guessed.element().tick <= server.tick()) {
            Place guess = guessed.remove();
            Place place = truth.get(guess.tick);
            if (place != null) {
                errors.add(StrictMath.hypot(guess.x - place.x, guess.y - place.y));
            }
            truth.headMap(guess.tick).clear();
        }
    }

    /** The age is left out if the client never predicted its rival. */
    void report(Figures figures) {
        ages.median().ifPresent(age -> figures.put(Figure.RIVAL_INPUT_AGE, age));
        errors.rank(0.95).ifPresent(metres -> figures.put(Figure.RIVAL_OFF, metres));
    }
}

package dev.precast.examples.tools.measure;

import dev.precast.id.Listener;
import java.util.Map;
import java.util.TreeMap;

/** Listens to one machine and looks at its screen, to note how each interaction of one kind first showed there. */
abstract class Spotter implements Listener {
    final Screen screen;
    final Lateness lateness = new Lateness();

    /** Keyed by a number that is the same on the client and on the server, such as a press's key or a tick. */
    final Map<Long, Showing> showings = new TreeMap<>();

    Spotter(Screen screen) {
        this.screen = screen;
    }

    /** Called after each frame's listeners have run. */
    abstract void endFrame();

    /** Keeps only the first showing of an interaction, so a later correction does not replace it. */
    final void note(long interaction, Showing showing) {
        showings.putIfAbsent(interaction, showing);
    }
}

package dev.precast.examples.tools.measure;

/**
 * Notes the player's position on the server at every tick, because only the client sees in which tick two bodies part.
 */
final class TrailSpotter extends Spotter {
    TrailSpotter(Screen screen) {
        super(screen);
    }

    @Override
    void endFrame() {
        note(screen.lastTick(), screen.showing(screen.striker, true));
    }
}

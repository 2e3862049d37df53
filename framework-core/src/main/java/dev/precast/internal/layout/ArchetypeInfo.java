package dev.precast.internal.layout;

import dev.precast.actor.Archetype;
import dev.precast.rules.GameSystem;

/** An archetype, with the systems that run for its actors. */
public final class ArchetypeInfo extends Compiled<Archetype> {
    public final GameSystem[] systems;

    /** Zero for no limit. */
    public final long lifespanTicks;

    ArchetypeInfo(Archetype archetype, int index, Layout layout) {
        super(archetype, index);
        systems = layout.rules.all(GameSystem.class).stream()
                .filter(system -> system.runsOn(archetype))
                .toArray(GameSystem[]::new);
        lifespanTicks = layout.ticks(archetype.lifespan());
    }
}

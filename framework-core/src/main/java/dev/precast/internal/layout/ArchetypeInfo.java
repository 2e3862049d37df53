package dev.precast.internal.layout;

import dev.precast.actor.Archetype;
import dev.precast.rules.GameSystem;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An archetype, with the systems that run for its actors. */
public final class ArchetypeInfo extends Compiled<Archetype> {
    public final GameSystem[] systems;

    /** For each system, the values of other actors that it may read; or null. */
    public final SightLayout.@Nullable Clearance[] clearances;

    public final boolean hasSeeingSystem;

    /** Whether every client predicts its actors. */
    public final boolean isShared;

    /**
     * Like {@link #secretUse}, but only for its abilities and effects. It ignores whether its actors start concealed.
     */
    public @Nullable String secretInKit;

    /** What its actors start with, and how long they live. */
    public Numbers.OfArchetype numbers;

    private final Layout layout;
    private @Nullable Defaults defaults;

    ArchetypeInfo(Archetype archetype, int index, Layout layout) {
        super(archetype, index);
        systems = layout.rules.all(GameSystem.class).stream()
                .filter(system -> system.runsOn(archetype))
                .toArray(GameSystem[]::new);
        clearances = Arrays.stream(systems).map(layout.sight::clearanceOf).toArray(SightLayout.Clearance[]::new);
        hasSeeingSystem = Arrays.stream(clearances).anyMatch(Objects::nonNull);
        isShared = archetype.isPredictedByAll();
        numbers = new Numbers.OfArchetype(archetype, layout);
        this.layout = layout;
    }

    void forgetDefaults() {
        defaults = null;
    }

    /** Made at the first use, since rules may have thousands of archetypes and of attributes. */
    public Defaults defaults() {
        if (defaults == null) {
            defaults = new Defaults(this, layout);
        }
        return defaults;
    }
}

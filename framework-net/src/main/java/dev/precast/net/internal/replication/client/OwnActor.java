package dev.precast.net.internal.replication.client;

import dev.precast.internal.layout.Audience;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.VariableInfo;

/** One of the player's actors: as predicted, or as the newest snapshot had it. */
final class OwnActor extends ClientActor {
    /** False for the copy that holds the server's state. */
    private final boolean isPredicted;

    OwnActor(Layout layout, ClientScene scene, boolean isPredicted) {
        super(layout, scene);
        this.isPredicted = isPredicted;
    }

    @Override
    public boolean isOwn() {
        return true;
    }

    @Override
    protected Audience audience() {
        return Audience.OWNER;
    }

    @Override
    protected double now() {
        return isPredicted && clock.isAhead ? clock.predictedTime() : (double) clock.snapshotTick;
    }

    @Override
    protected float between(VariableInfo variable) {
        return shown.motion().between(shown, variable.word, clock.tick, clock.fraction);
    }
}

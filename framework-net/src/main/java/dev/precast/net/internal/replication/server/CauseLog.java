package dev.precast.net.internal.replication.server;

import dev.precast.internal.authority.Predictor;
import dev.precast.internal.authority.RemotePlayer;
import dev.precast.internal.authority.ServerActor;
import dev.precast.internal.authority.Simulation;
import dev.precast.internal.layout.Audience;
import dev.precast.net.internal.replication.wire.CauseHints;
import org.jspecify.annotations.Nullable;

/**
 * Records the last tick of each kind of change that one client could not predict. Snapshots carry these as
 * {@link CauseHints}, so that the client can name the cause of a misprediction.
 */
final class CauseLog implements Predictor {
    final PredictedSet shared;

    /** Whether relevance leaves no actor out. */
    boolean isSentEverything;

    private final Simulation simulation;
    private final InterestSet interest;
    private final RemotePlayer player;
    private long lateTick = -1;
    private long otherInputTick = -1;
    private long actionTick = -1;
    private long struckTick = -1;
    private long largerTick = -1;

    CauseLog(Simulation simulation, InterestSet interest, RemotePlayer player) {
        this.simulation = simulation;
        this.interest = interest;
        this.player = player;
        shared = new PredictedSet(simulation, interest, player);
    }

    @Override
    public @Nullable Audience audienceOf(ServerActor actor) {
        if (actor.player() == player) {
            return Audience.OWNER;
        }
        Audience observedAs = interest.audienceOf(actor);
        return observedAs == null ? null : observedAs.predicting();
    }

    @Override
    public boolean predicts(ServerActor actor) {
        return actor.player() == player || shared.hasPredicted(actor);
    }

    @Override
    public void noteServerAction() {
        actionTick = simulation.tick();
    }

    @Override
    public void noteUnpredictedActor() {
        struckTick = simulation.tick();
    }

    void noteLateInput() {
        lateTick = simulation.tick();
    }

    void noteOtherInput() {
        otherInputTick = simulation.tick();
    }

    /**
     * Notes whether the world has actors that the client does not predict. Call it for each snapshot, on the world's
     * thread. If actors can be hidden, the hint is always set, so that it never reveals one.
     */
    void noteSizeOfWorld(int ownActors) {
        if (!isSentEverything
                || simulation.layout.concealingTags.length > 0
                || simulation.actors().size() > ownActors + shared.predictedCount()) {
            largerTick = simulation.tick();
        }
        largerTick = Math.max(largerTick, simulation.addedTick);
    }

    /**
     * Fills in and returns the hints since a baseline, including its own tick. A change between two ticks is dated to the first, whose
     * snapshot may already have been sent.
     */
    CauseHints since(long acknowledgedTick, CauseHints hints) {
        long baseTick = Math.max(0, acknowledgedTick);
        hints.interventionAge = simulation.tick() - Math.max(actionTick, struckTick);
        hints.inputWasLate = lateTick >= baseTick;
        hints.ranOtherInput = otherInputTick >= baseTick;
        hints.serverActed = actionTick >= baseTick;
        hints.unpredictedActorStruck = struckTick >= baseTick;
        hints.worldIsLarger = largerTick >= baseTick;
        return hints;
    }
}

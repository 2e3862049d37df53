package dev.precast.internal.authority;

import dev.precast.ability.StartPolicy;
import dev.precast.internal.engine.context.Command;
import dev.precast.internal.engine.events.OneShot;
import dev.precast.internal.engine.events.Outbox;
import dev.precast.internal.engine.events.OutboxEntry;
import dev.precast.internal.layout.AttributeInfo;
import dev.precast.internal.layout.Audience;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.EffectRows;
import dev.precast.internal.state.Pool;
import dev.precast.internal.state.Projection;
import org.jspecify.annotations.Nullable;

/**
 * Tells a client when one of its predicted actors has changed in a way that it cannot predict, so that the client can
 * name the cause of the correction. A client is told only if its own copy changes or makes a hit. Otherwise it would
 * learn of hidden changes.
 */
final class Interventions {
    /** A change to one actor that is in progress. Changes nest. */
    private static final class Change {
        final ActorState before;
        boolean isWatched;

        /** The size of the outbox when the change began. */
        int firstEntry;

        /** For a hit, the other actor. */
        @Nullable
        ServerActor other;

        /** Whether a client that predicts the other actor has predicted this whole change. */
        boolean isPredictable;

        /** Whether an effect from another actor made the change. */
        boolean hasSource;

        /** The source of that effect; null if it has despawned. */
        @Nullable
        ServerActor source;

        Change(Layout layout) {
            before = new ActorState(layout);
        }
    }

    private final Outbox outbox;
    private final Pool<Change> open;
    private final ActorState shownBefore;
    private final ActorState shownAfter;

    /** The victim of the predictable hit that is being delivered. */
    private @Nullable ServerActor victim;

    Interventions(Layout layout, Outbox outbox) {
        this.outbox = outbox;
        open = new Pool<>(() -> new Change(layout));
        shownBefore = new ActorState(layout);
        shownAfter = new ActorState(layout);
    }

    void begin(ServerActor actor) {
        Change change = open.add();
        change.firstEntry = outbox.size();
        change.other = null;
        change.isPredictable = false;
        change.hasSource = false;
        change.isWatched = actor.player() != null || !actor.predictors.isEmpty();
        if (change.isWatched) {
            change.before.copyFrom(actor.state());
        }
    }

    /** Says that the open change is a hit. */
    void setAttacker(ServerActor attacker, boolean isPredictable) {
        open.last().other = attacker;
        open.last().isPredictable = isPredictable;
    }

    /** Says that this effect made the open change, as a burn's period does. The effect may come from another actor. */
    void setEffect(EffectRows effect, ActorTable actors) {
        long source = effect.source(0);
        open.last().hasSource = source != EffectRows.SELF && source != EffectRows.UNKNOWN_SOURCE;
        open.last().source = open.last().hasSource ? actors.find(source) : null;
    }

    /** Sets the victim of the predictable hit that is being delivered. Pass null when the delivery ends. */
    void setVictim(@Nullable ServerActor struck) {
        victim = struck;
    }

    /** Says that the open change is a predicted hook's edit to the source of an execution. */
    void setOnSource() {
        open.last().other = victim;
        open.last().isPredictable = victim != null;
    }

    /** Says that clients have predicted the open change. */
    void setPredicted() {
        open.last().isWatched = false;
    }

    void end(ServerActor actor) {
        Change change = open.last();
        if (change.isWatched
                && (change.other != null || triggeredHit(change) || !change.before.sameAs(actor.state()))) {
            RemotePlayer player = actor.player();
            if (player != null) {
                tell(player.predictor(), actor, change);
            }
            for (int i = 0; i < actor.predictors.size(); i++) {
                tell(actor.predictors.get(i), actor, change);
            }
        }
        change.other = null;
        change.source = null;
        open.removeLast();
    }

    /** Whether the change set off a hit, such as a riposte. The hit counts as predictable, so blame this change. */
    private boolean triggeredHit(Change change) {
        for (int i = change.firstEntry; i < outbox.size(); i++) {
            OutboxEntry entry = outbox.get(i);
            if (entry.kind == OutboxEntry.Kind.ONE_SHOT
                    && entry.shot.kind == OneShot.Kind.HIT
                    && entry.actor == change.before.id()) {
                return true;
            }
        }
        return false;
    }

    private void tell(Predictor predictor, ServerActor actor, Change change) {
        Audience audience = predictor.audienceOf(actor);
        boolean knowsOther = change.other == null || predictor.predicts(change.other);
        if (audience == null || (knowsOther && change.isPredictable)) {
            return;
        }
        Projection.forPrediction(change.before, audience, shownBefore);
        Projection.forPrediction(actor.state(), audience, shownAfter);
        // Send nothing if the client's copy is unchanged, unless the client predicted a hit that then had no effect.
        if (shownBefore.sameAs(shownAfter) && !(knowsOther && change.other != null) && !triggeredHit(change)) {
            return;
        }
        if (knowsOther && (!change.hasSource || (change.source != null && predictor.predicts(change.source)))) {
            predictor.noteServerAction();
        } else {
            predictor.noteUnpredictedActor();
        }
    }

    /** Reports each resolved press of an awaited ability as a server action, because clients do not predict those. */
    void afterStep(ServerActor actor, Pool<Command> commands) {
        for (int i = 0; i < commands.size(); i++) {
            Command command = commands.get(i);
            if (command.isResolved()
                    && command.kind == Command.Kind.PRESS
                    && command.info().traits.policy() == StartPolicy.AWAITED) {
                note(actor);
            }
        }
    }

    /** Reports a server action to every client that predicts the actor. */
    void note(ServerActor actor) {
        RemotePlayer player = actor.player();
        if (player != null) {
            player.predictor().noteServerAction();
        }
        for (int i = 0; i < actor.predictors.size(); i++) {
            if (actor.predictors.get(i).audienceOf(actor) != null) {
                actor.predictors.get(i).noteServerAction();
            }
        }
    }

    /**
     * Reports a changed attribute to the predictors that see it, but lack some of the values that it is computed from.
     */
    void noteUnforeseeable(ServerActor actor, AttributeInfo attribute) {
        for (int i = 0; i < actor.predictors.size(); i++) {
            Audience audience = actor.predictors.get(i).audienceOf(actor);
            if (audience != null && audience.sees(attribute) && !actor.state().canWorkOut(audience, attribute)) {
                actor.predictors.get(i).noteServerAction();
            }
        }
    }
}

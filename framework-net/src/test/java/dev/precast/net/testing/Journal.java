package dev.precast.net.testing;

import dev.precast.ability.Ability;
import dev.precast.actor.ActorListener;
import dev.precast.actor.ActorView;
import dev.precast.cue.CueEvent;
import dev.precast.cue.CueListener;
import dev.precast.id.ActorId;
import dev.precast.id.PredictionKey;
import dev.precast.net.testkit.SimulatedClient;
import dev.precast.prediction.Misprediction;
import dev.precast.prediction.Outcome;
import dev.precast.prediction.PredictionListener;
import java.util.ArrayList;
import java.util.List;

/** Writes down what a client's listeners hear. */
public final class Journal implements PredictionListener, CueListener, ActorListener {
    public final List<PredictionKey> presses = new ArrayList<>();
    public final List<Outcome> outcomes = new ArrayList<>();
    public final List<Misprediction> mispredictions = new ArrayList<>();
    public final List<Boolean> stalls = new ArrayList<>();
    public final List<String> cues = new ArrayList<>();
    public final List<ActorId> entered = new ArrayList<>();
    public final List<ActorId> left = new ArrayList<>();

    public static Journal of(SimulatedClient client) {
        Journal journal = new Journal();
        client.client().addListener(journal);
        return journal;
    }

    public long accepted() {
        return outcomes.stream().filter(Outcome::isAccepted).count();
    }

    @Override
    public void onPress(ActorId actor, PredictionKey key, Ability ability, long tick) {
        presses.add(key);
    }

    @Override
    public void onOutcome(Outcome outcome) {
        outcomes.add(outcome);
    }

    @Override
    public void onMisprediction(Misprediction misprediction) {
        mispredictions.add(misprediction);
    }

    @Override
    public void onStallChanged(boolean stalled) {
        stalls.add(stalled);
    }

    @Override
    public void onCuePlayed(CueEvent event) {
        cues.add("played");
    }

    @Override
    public void onCueConfirmed(CueEvent event) {
        cues.add("confirmed");
    }

    @Override
    public void onCueCancelled(CueEvent event) {
        cues.add("cancelled");
    }

    @Override
    public void onEnter(ActorView actor) {
        entered.add(actor.id());
    }

    @Override
    public void onLeave(ActorView actor) {
        left.add(actor.id());
    }
}

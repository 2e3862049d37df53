package dev.precast.internal.announce;

import dev.precast.ability.AbilityListener;
import dev.precast.actor.ActorListener;
import dev.precast.cue.CueListener;
import dev.precast.id.Listener;
import dev.precast.prediction.FaultListener;
import dev.precast.prediction.HitListener;
import dev.precast.prediction.PredictionListener;
import java.util.List;
import java.util.stream.Stream;

/** Listeners by interface. Immutable, so that one may be added or removed while others are being called. */
final class Listeners {
    static final Listeners NONE = new Listeners(List.of());

    private final List<Listener> all;
    final ActorListener[] actors;
    final CueListener[] cues;
    final AbilityListener[] abilities;
    final PredictionListener[] prediction;
    final HitListener[] hits;
    final FaultListener[] faults;

    Listeners(List<Listener> all) {
        this.all = all;
        actors = all.stream().filter(ActorListener.class::isInstance).toArray(ActorListener[]::new);
        cues = all.stream().filter(CueListener.class::isInstance).toArray(CueListener[]::new);
        abilities = all.stream().filter(AbilityListener.class::isInstance).toArray(AbilityListener[]::new);
        prediction = all.stream().filter(PredictionListener.class::isInstance).toArray(PredictionListener[]::new);
        hits = all.stream().filter(HitListener.class::isInstance).toArray(HitListener[]::new);
        faults = all.stream().filter(FaultListener.class::isInstance).toArray(FaultListener[]::new);
    }

    boolean contains(Listener listener) {
        return all.contains(listener);
    }

    Listeners with(Listener listener) {
        return new Listeners(Stream.concat(all.stream(), Stream.of(listener)).toList());
    }

    Listeners without(Listener listener) {
        return new Listeners(
                all.stream().filter(other -> !other.equals(listener)).toList());
    }

    /** Whether anyone needs each actor's state compared from frame to frame. */
    boolean followActors() {
        return actors.length + cues.length > 0;
    }

    boolean hearsNothing() {
        return actors.length + cues.length + abilities.length + prediction.length + hits.length + faults.length == 0;
    }
}

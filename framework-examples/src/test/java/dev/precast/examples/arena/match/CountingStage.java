package dev.precast.examples.arena.match;

import dev.precast.actor.ActorView;
import dev.precast.examples.arena.play.Stage;
import dev.precast.id.ActorId;
import java.util.ArrayList;
import java.util.List;

/** A stage that draws nothing, and counts the tracers. */
final class CountingStage implements Stage {
    final List<ActorId> tracers = new ArrayList<>();
    int retracted;

    @Override
    public void tracer(ActorView shooter, long id, float direction, float length) {
        tracers.add(shooter.id());
    }

    @Override
    public void swing(ActorView fighter, long id, float direction, float reach, float sweep) {}

    @Override
    public void retract(ActorView actor, long id) {
        retracted++;
    }
}

package dev.precast.internal.authority;

import dev.precast.id.PredictionKey;
import dev.precast.internal.engine.Engine;
import dev.precast.internal.engine.context.Command;
import dev.precast.internal.engine.context.Host;
import dev.precast.internal.engine.context.Role;
import dev.precast.internal.engine.context.Surroundings;
import dev.precast.internal.engine.events.OneShot;
import dev.precast.internal.engine.events.Outbox;
import dev.precast.internal.engine.events.OutboxEntry;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.VariableInfo;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.Pool;
import dev.precast.internal.state.Projection;
import dev.precast.internal.state.StateText;
import dev.precast.prediction.Misprediction;
import dev.precast.variable.Payload;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs each step a second time, as a client's replay would, and notes the first state that comes out differently. */
public final class StepAudit {
    private final Engine server;
    private final Engine client;
    private final ActorState replayed;
    private final ActorState replayedForOwner;
    private final ActorState actualForOwner;
    private final Pool<Command> commands;
    private @Nullable Misprediction firstDifference;
    private long steps;

    StepAudit(Simulation simulation) {
        Layout layout = simulation.layout;
        server = simulation.engine;
        client = new Engine(layout, new AuditHost(simulation), Role.AUDIT);
        replayed = new ActorState(layout);
        replayedForOwner = new ActorState(layout);
        actualForOwner = new ActorState(layout);
        commands = new Pool<>(() -> new Command(layout));
    }

    void step(ActorState state, @Nullable Pool<Command> pending) {
        Projection.forOwner(state, replayed);
        for (VariableInfo input : state.layout.inputs) {
            replayed.head[input.word] = state.variable(input);
        }
        commands.truncate(0);
        for (int i = 0; pending != null && i < pending.size(); i++) {
            commands.add().copyFrom(pending.get(i));
        }
        long refusals = server.gameRefusals();
        int firstEntry = server.outbox.size();
        server.step(state, pending);
        // A replay assumes that canActivate passes, so a step in which it refused cannot be compared.
        if (firstDifference == null && refusals == server.gameRefusals()) {
            replayAndCompare(state, firstEntry);
        }
    }

    private void replayAndCompare(ActorState actual, int firstEntry) {
        client.enterTick(server.now());
        client.step(replayed, commands);
        List<String> replayedDeeds = deeds(client.outbox, 0);
        List<String> actualDeeds = deeds(server.outbox, firstEntry);
        client.outbox.clear();
        steps++;
        Projection.forOwner(replayed, replayedForOwner);
        Projection.forOwner(actual, actualForOwner);
        if (!replayedForOwner.sameAs(actualForOwner) || !replayedDeeds.equals(actualDeeds)) {
            List<Misprediction.Difference> differences =
                    new ArrayList<>(StateText.differences(replayedForOwner, actualForOwner));
            if (!replayedDeeds.equals(actualDeeds)) {
                differences.add(new Misprediction.Difference(
                        "hits, spawns and despawns", replayedDeeds.toString(), actualDeeds.toString()));
            }
            PredictionKey key = new PredictionKey(commands.size() == 0 ? 0 : commands.get(0).key);
            firstDifference = new Misprediction(
                    actual.actorId(), server.now(), key, differences, Misprediction.Cause.UNEXPLAINED);
        }
    }

    /** Describes a step's hits, spawns and despawns, which do not show in the actor's own state. */
    private List<String> deeds(Outbox outbox, int first) {
        List<String> deeds = new ArrayList<>();
        for (int i = first; i < outbox.size(); i++) {
            OutboxEntry entry = outbox.get(i);
            OneShot shot = entry.shot;
            if (entry.kind == OutboxEntry.Kind.DESPAWN) {
                deeds.add("despawn actor " + entry.subject);
            } else if (entry.kind == OutboxEntry.Kind.ONE_SHOT && shot.kind == OneShot.Kind.HIT) {
                deeds.add("hit actor " + shot.hit.victim + " with " + server.layout.effects.at(shot.subject));
            } else if (entry.kind == OutboxEntry.Kind.ONE_SHOT && shot.kind == OneShot.Kind.SPAWN) {
                deeds.add("spawn " + server.layout.archetypes.at(shot.subject) + valuesOf(shot.spawn.values));
            }
        }
        return deeds;
    }

    private String valuesOf(Payload values) {
        return IntStream.range(0, values.size())
                .mapToObj(i -> server.layout.variables.get(values.variable(i)))
                .map(variable -> " " + variable.definition.name() + " " + variable.show(variable.read(values)))
                .collect(Collectors.joining());
    }

    boolean isInPredictedCode() {
        return client.isInPredictedCode();
    }

    public @Nullable Misprediction firstDifference() {
        return firstDifference;
    }

    public long steps() {
        return steps;
    }

    /** Gives the second run the same surroundings and spawn ids as the real step. */
    private record AuditHost(Simulation scene) implements Host {
        @Override
        public Surroundings surroundings(ActorState state) {
            return scene.surroundingsOf(state);
        }

        @Override
        public long idForSpawn(long handle) {
            return scene.spawns.promisedId(handle);
        }
    }
}

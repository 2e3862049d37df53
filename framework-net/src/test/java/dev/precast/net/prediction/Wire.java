package dev.precast.net.prediction;

import dev.precast.ability.AbilityListener;
import dev.precast.ability.Actor;
import dev.precast.ability.Cosmetic;
import dev.precast.cue.CueEvent;
import dev.precast.cue.CueListener;
import dev.precast.net.internal.replication.client.ClientReplica;
import dev.precast.net.internal.replication.server.PressCounter;
import dev.precast.net.internal.replication.server.ServerSession;
import dev.precast.prediction.Misprediction;
import dev.precast.prediction.Outcome;
import dev.precast.prediction.PredictionListener;
import dev.precast.world.World;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;

/** Joins a session to a replica with a fixed delay and an ideal clock, so that core is tested without a network. */
final class Wire {
    private record Packet(long arrives, long ack, ByteBuffer bytes) {}

    static final class Counted implements PressCounter {
        int presses;
        int latePresses;
        int toleranceUses;

        @Override
        public void answered(boolean isAccepted) {
            presses++;
        }

        @Override
        public void arrivedLate() {
            latePresses++;
        }

        @Override
        public void toleranceUsed() {
            toleranceUses++;
        }
    }

    final World world;
    final ServerSession session;
    final ClientReplica replica;
    final List<Misprediction> mispredictions = new ArrayList<>();
    final List<Outcome> outcomes = new ArrayList<>();
    final List<String> shown = new ArrayList<>();
    final Counted counted = new Counted();
    boolean dropsUp;
    boolean dropsDown;
    private final int delay;
    private final Deque<Packet> up = new ArrayDeque<>();
    private final Deque<Packet> down = new ArrayDeque<>();

    Wire(World world, Actor controlled, int delayTicks, Object... presenters) {
        this.world = world;
        delay = delayTicks;
        session = new ServerSession(world, 1, counted);
        session.control(controlled);
        replica = new ClientReplica(world.rules(), List.of(), List.of(presenters));
        replica.addListener(new Recorder());
    }

    /** Steps the world, with every one of these wires around it. */
    static void run(int ticks, Wire... wires) {
        for (int i = 0; i < ticks; i++) {
            Arrays.stream(wires).forEach(Wire::clientFrame);
            Arrays.stream(wires).forEach(Wire::deliverInput);
            wires[0].world.step();
            Arrays.stream(wires).forEach(Wire::sendSnapshot);
        }
    }

    void run(int ticks) {
        run(ticks, this);
    }

    private void clientFrame() {
        while (!down.isEmpty() && down.peek().arrives <= world.tick()) {
            replica.readSnapshot(down.remove().bytes);
        }
        if (replica.snapshotTick() >= 0) {
            while (replica.tick() < world.tick() + delay + 2 && replica.step()) {
                if (!dropsUp) {
                    up.add(new Packet(world.tick() + delay, replica.snapshotTick(), copy(replica.writeInput(4, 1100))));
                }
            }
            replica.present(1, (double) world.tick() - delay - 3, 1 / 60.0);
        }
    }

    private void deliverInput() {
        while (!up.isEmpty() && up.peek().arrives <= world.tick()) {
            session.acknowledge(up.peek().ack);
            session.readInput(up.remove().bytes);
        }
    }

    private void sendSnapshot() {
        if (world.tick() % 2 == 0) {
            session.chooseRelevant(interest -> world.actors().forEach(actor -> interest.add(actor, 1)));
            ByteBuffer bytes = copy(session.writeSnapshot(1100));
            if (!dropsDown) {
                down.add(new Packet(world.tick() + delay, 0, bytes));
            }
        }
    }

    private static ByteBuffer copy(ByteBuffer bytes) {
        return ByteBuffer.allocate(bytes.remaining()).put(bytes).flip();
    }

    private final class Recorder implements PredictionListener, AbilityListener, CueListener {
        @Override
        public void onMisprediction(Misprediction misprediction) {
            mispredictions.add(misprediction);
        }

        @Override
        public void onOutcome(Outcome outcome) {
            outcomes.add(outcome);
        }

        @Override
        public void onMoment(Cosmetic view) {
            shown.add(view.moment()
                    + (view.reason() == null ? "" : " " + view.reason().name()));
        }

        @Override
        public void onMomentCancelled(Cosmetic view) {
            shown.add("cancelled " + view.moment());
        }

        @Override
        public void onCuePlayed(CueEvent event) {
            shown.add(event.cue().name());
        }

        @Override
        public void onCueCancelled(CueEvent event) {
            shown.add("cancelled " + event.cue().name());
        }
    }
}

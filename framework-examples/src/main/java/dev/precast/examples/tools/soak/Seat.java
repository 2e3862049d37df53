package dev.precast.examples.tools.soak;

import dev.precast.ability.Controller;
import dev.precast.actor.ActorView;
import dev.precast.net.client.ClientStatus;
import dev.precast.net.client.GameClient;
import dev.precast.net.simulated.Packet;
import dev.precast.net.testkit.SimulatedClient;
import dev.precast.prediction.FaultListener;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.CRC32;

/** One simulated client: its scripted player, its link, and the checks on what it receives. */
final class Seat {
    private static final long HISTORY_SECONDS = 2;
    private static final byte KILL_CAM_MESSAGE = 8;

    /** How an honest client may lose its connection. Any other reason means that it broke a rule, or the server did. */
    private static final List<String> MISHAPS = List.of(
            "timed out", "did not answer", "sent no game state", "took too long", "unacknowledged", Director.KICK);

    final String name;

    /** Empty for a guest. */
    final String identity;

    final SimulatedClient simulated;
    final GameClient client;
    final PressWatch presses;
    final ShotWatch shots;
    final HitWatch hits;

    /**
     * Whether this client sends damaged and stale datagrams. Its own checks are then off, but all other clients' must
     * hold.
     */
    final boolean tampers;

    /** Whether another client has logged in with its identity, and so may take its place. */
    boolean sharesIdentity;

    final SceneWatch scene;
    private final Dice dice;
    private final Hands hands;
    private final Kit kit;
    private final Truth truth;
    private final Map<Controller, Hands> petHands = new LinkedHashMap<>();
    private final Journal journal;
    private final int tickRate;
    private final List<Packet> sent = new ArrayList<>();
    private final ExplanationCheck explanations;
    private final CRC32 received = new CRC32();

    private boolean severed;
    private boolean gone;
    private int connections = 1;

    Seat(
            String name,
            String identity,
            SimulatedClient simulated,
            boolean tampers,
            Dice dice,
            Kit kit,
            Journal journal,
            Truth truth) {
        this.name = name;
        this.identity = identity;
        this.simulated = simulated;
        this.tampers = tampers;
        this.dice = dice;
        this.journal = journal;
        client = simulated.client();
        tickRate = kit.tickRate;
        hands = new Hands(dice.split(), kit);
        presses = new PressWatch(name, journal, truth, client);
        shots = new ShotWatch(name, journal, truth);
        hits = new HitWatch(name, journal);
        this.kit = kit;
        this.truth = truth;
        scene = new SceneWatch(name, journal);
        explanations = new ExplanationCheck(name, journal);
        if (tampers) {
            client.addListener((FaultListener) fault -> {});
        } else {
            dice.maybe(0.2, () -> client.addListener(new Mischief()));
            Stream.of(presses, shots, hits, scene).forEach(client::addListener);
        }
        simulated.link().setTap(this::tap);
    }

    private void tap(Packet packet) {
        // Leave other reliable messages out of the checksum, because the welcome has a random token.
        if (!packet.isUp()
                && (packet.isDatagram() || (packet.size() > 0 && packet.bytes().get() == KILL_CAM_MESSAGE))) {
            received.update(packet.bytes());
        } else if (packet.isDatagram() && tampers) {
            sent.add(packet);
        }
    }

    void playAlone(double seconds) {
        hands.play(client.controller(), client.scene(), seconds);
    }

    void play(double seconds) {
        playAlone(seconds);
        // A tampering client plays no pets. It resends old packets as a new player, and the keys of the two would be
        // confused.
        if (!tampers) {
            playPets(seconds);
        }
        if (client.status() == ClientStatus.PLAYING && dice.chance(seconds * 0.02)) {
            // The server's handler throws, which must cost only this message.
            client.send(new byte[1]);
        }
        if (tampers && !sent.isEmpty() && dice.chance(seconds * 10)) {
            Packet original = dice.chance(0.3) ? dice.pick(sent) : sent.get(sent.size() - 1);
            byte[] bytes = new byte[original.size()];
            original.bytes().get(bytes);
            // Mostly damage the first bytes: the sequence number, the ack and the tick stamp.
            int at = dice.between(0, dice.chance(0.8) ? Math.min(5, bytes.length - 1) : bytes.length - 1);
            bytes[at] ^= (byte) (1 << dice.between(0, 7));
            simulated.link().sendDatagram(ByteBuffer.wrap(bytes));
        }
    }

    private void playPets(double seconds) {
        for (ActorView owned : client.ownedActors()) {
            Controller controller = client.controllerOf(owned.id());
            if (controller != null
                    && truth.handlers.computeIfAbsent(owned.id(), pet -> client.playerId()) == client.playerId()) {
                petHands.computeIfAbsent(controller, added -> new Hands(dice.split(), kit))
                        .play(controller, client.scene(), seconds);
            }
        }
    }

    /** Lets go of every key, on a link that works. */
    void rest() {
        hands.rest(client.controller());
        petHands.forEach((controller, pet) -> pet.rest(controller));
        if (tampers) {
            quit();
        } else if (severed) {
            reconnect();
        }
    }

    void sever() {
        severed = true;
        simulated.link().sever();
    }

    void reconnect() {
        if (!gone) {
            journal.note(name, "reconnects after", "closing with", String.valueOf(client.closeReason()));
            severed = false;
            connections++;
            client.reconnect();
            simulated.link().setTap(this::tap);
        }
    }

    void quit() {
        gone = true;
        client.close();
    }

    void afterFrame() {
        journal.note(
                name, "shows and has received", tampers ? 0 : scene.checkFrame(client.scene()), received.getValue());
        String reason = client.closeReason();
        if (reason != null && sharesIdentity && reason.contains("logged in elsewhere")) {
            // A game that reconnects by itself tries again.
            if (gone || dice.chance(0.7)) {
                quit();
            } else {
                reconnect();
            }
        } else if (reason != null && !gone) {
            journal.require(
                    !reason.contains("failed") && (tampers || MISHAPS.stream().anyMatch(reason::contains)),
                    Invariant.LIMITS,
                    () -> name + " was closed, because " + reason);
            reconnect();
        }
        presses.checkFrame();
        shots.checkFrame();
        explanations.afterFrame(client.scene().actors(), actor -> actor.equals(client.actor()));
        journal.require(
                client.snapshotTick() < 0 || client.tick() - client.snapshotTick() <= HISTORY_SECONDS * tickRate,
                Invariant.LIMITS,
                () -> name + " is " + (client.tick() - client.snapshotTick()) + " ticks past its snapshot");
    }

    boolean isInTouch(long sinceTick) {
        return gone
                || (client.status() == ClientStatus.PLAYING && client.viewTick() > sinceTick && !client.isStalled());
    }

    boolean isSettled() {
        return presses.isSettled() && shots.isSettled() && hits.isSettled() && scene.isSettled();
    }

    void checkSettled() {
        presses.checkSettled();
        shots.checkSettled();
        hits.checkSettled();
        scene.checkSettled();
    }

    /** Whether its player is still on the connection that they joined with. */
    boolean hasStayed() {
        return connections == 1 && !gone && !sharesIdentity;
    }
}

package dev.precast.examples.arena.match;

import dev.precast.ability.AuthorityWorld;
import dev.precast.actor.ActorView;
import dev.precast.actor.Scene;
import dev.precast.examples.arena.play.ArenaRules;
import dev.precast.examples.arena.play.Model;
import dev.precast.examples.arena.play.Presenter;
import dev.precast.net.client.ClientBuilder;
import dev.precast.net.client.ClientCounters;
import dev.precast.net.client.ClientStatus;
import dev.precast.net.client.GameClient;
import dev.precast.net.netty.NettyTransport;
import dev.precast.net.netty.ServerTrust;
import dev.precast.net.server.GameServer;
import dev.precast.net.server.ServerBuilder;
import dev.precast.net.simulated.LinkConditions;
import dev.precast.net.simulated.SimulatedLink;
import dev.precast.net.simulated.SimulatedNetwork;
import dev.precast.net.transport.Connection;
import dev.precast.net.transport.DatagramPath;
import dev.precast.world.Recording;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One player's match: their client, a link with adjustable lag and loss, and the server if it is hosted here. */
public final class Match implements Show, AutoCloseable {
    /** A hosted match clamps longer frames, such as the first, so that they do not act as a network stall. */
    private static final float LONGEST_HOSTED_FRAME = 0.25f;

    private final GameClient client;
    private final @Nullable Host host;
    private final Pilot pilot;
    private final Ledger ledger = new Ledger();
    private final Map<Dial, Integer> dials = new EnumMap<>(Dial.class);
    private final HitMarkers hitMarkers = new HitMarkers(this);
    private final ResponseTimer responseTimer = new ResponseTimer(this);
    private final LastKiller lastKiller = new LastKiller(this);
    private Model model = Model.PAST;
    private @Nullable Recording killCam;
    private boolean ghostShown = true;
    private double seconds;

    private Match(Presenter presenter, Function<ClientBuilder, GameClient> dial, @Nullable Host host, long seed) {
        client = dial.apply(clientFor(presenter).onKillCam(received -> killCam = received));
        this.host = host;
        pilot = new Pilot(this, client.controller(), seed);
        client.addListener(pilot);
        client.addListener(ledger);
        client.addListener(hitMarkers);
        client.addListener(responseTimer);
        client.addListener(lastKiller);
    }

    /** Hosts a server in this process, across a simulated network. The same seed, frames and input give the same match. */
    public static Match host(Presenter presenter, int bots, long seed) {
        return host(presenter, ArenaServer.builder(bots, Model.PAST, seed), started -> {}, seed);
    }

    /** Like {@link #host(Presenter, int, long)}, with these settings, and something to do once the server has started. */
    public static Match host(Presenter presenter, ServerBuilder settings, Consumer<GameServer> started, long seed) {
        SimulatedNetwork network = new SimulatedNetwork(seed);
        GameServer server = settings.start(network.transport());
        started.accept(server);
        SimulatedLink link = network.connect(LinkConditions.perfect());
        return new Match(
                presenter, client -> client.connect(() -> link), new Host.Simulated(network, server, link), seed);
    }

    /** Starts joining a dedicated server. A failure shows in {@link #closeReason()}. */
    public static Match join(
            Presenter presenter,
            InetSocketAddress address,
            ServerTrust trust,
            NettyTransport.Builder transport,
            long seed) {
        return new Match(
                presenter, client -> client.transport(transport).trust(trust).connect(address), null, seed);
    }

    /** Starts joining a named match over any connection, as a page does. */
    public static Match join(Presenter presenter, Supplier<Connection> dialer, String name, long seed) {
        return new Match(presenter, client -> client.match(name).connect(dialer), null, seed);
    }

    private static ClientBuilder clientFor(Presenter presenter) {
        return GameClient.builder(ArenaRules.RULES).presenter(presenter).listener(presenter);
    }

    /** Plays one frame, and returns the ticks that it predicted. */
    public int update(float frameSeconds) {
        float elapsed = host == null ? frameSeconds : Math.min(frameSeconds, LONGEST_HOSTED_FRAME);
        seconds += elapsed;
        pilot.steer(elapsed);
        if (host != null) {
            host.update(elapsed);
        }
        int ticks = client.update(elapsed);
        hitMarkers.forgetTheOld();
        followTheFighter();
        return ticks;
    }

    private void followTheFighter() {
        ActorView self = self();
        if (self != null) {
            model = Model.of(self);
            ledger.follow(self.id());
        }
    }

    /** The model that the match plays by, as far as this client knows. */
    public Model model() {
        return model;
    }

    /** Asks the server to switch the match, for all its players. The connection and the dials stay as they are. */
    public void askFor(Model wanted) {
        client.send(Roster.requestFor(wanted));
    }

    /** Reconnects to a joined match. */
    public void reconnect() {
        client.reconnect();
    }

    public Pilot pilot() {
        return pilot;
    }

    public Ledger ledger() {
        return ledger;
    }

    public ResponseTimer responseTimer() {
        return responseTimer;
    }

    public LastKiller lastKiller() {
        return lastKiller;
    }

    /** The kill cam that has come since the last call, if one has. */
    public @Nullable Recording takeKillCam() {
        Recording taken = killCam;
        killCam = null;
        return taken;
    }

    @Override
    public HitMarkers hitMarkers() {
        return hitMarkers;
    }

    /** The actors as the player sees them. */
    @Override
    public Scene scene() {
        return client.scene();
    }

    /** The player's fighter as predicted; null until the match has begun. */
    @Override
    public @Nullable ActorView self() {
        return client.actor();
    }

    /** The player's fighter as the newest snapshot has it; null while the ghost is off. */
    @Override
    public @Nullable ActorView ghost() {
        return ghostShown ? client.confirmedActor() : null;
    }

    /** The true world of a hosted match; null in one that was joined. */
    public @Nullable AuthorityWorld hostedWorld() {
        return host == null ? null : host.world();
    }

    @Override
    public float seconds() {
        return (float) seconds;
    }

    /** How long ago the client predicted a tick. */
    public float secondsSince(long tick) {
        return (float) (client.tick() - tick) / ArenaRules.RULES.tickRate();
    }

    /** How far the prediction runs past the newest snapshot, which is how many ticks a rollback replays. */
    public long ticksAhead() {
        return self() == null ? 0 : client.tick() - client.snapshotTick();
    }

    public ClientCounters counters() {
        return client.counters();
    }

    /** The conditions that the player has set. In a joined match they come on top of the real link's. */
    public LinkConditions link() {
        return LinkConditions.perfect()
                .withRoundTrip(Duration.ofMillis(setting(Dial.ROUND_TRIP)))
                .withJitter(Duration.ofMillis(setting(Dial.JITTER)))
                .withLoss(setting(Dial.LOSS), 1);
    }

    public int setting(Dial dial) {
        return dials.getOrDefault(dial, 0);
    }

    /** Sets a dial, clamped to its range. A link's condition applies from the next packet on. */
    public void turn(Dial dial, int value) {
        dials.put(dial, Math.max(0, Math.min(dial.most(), value)));
        responseTimer.reset();
        if (dial == Dial.INPUT_DELAY) {
            client.setInputDelay(Duration.ofNanos(setting(dial) * 1_000_000_000L / ArenaRules.RULES.tickRate()));
        } else if (host == null) {
            client.setLinkConditions(link());
        } else {
            host.setConditions(link());
        }
    }

    public boolean isPredicting() {
        return client.isPredicting();
    }

    public void setPredicting(boolean on) {
        client.setPredicting(on);
        responseTimer.abandon();
    }

    public boolean showsGhost() {
        return ghostShown;
    }

    public void showGhost(boolean shown) {
        ghostShown = shown;
    }

    /** Why the player cannot play just now, or null. */
    public @Nullable String trouble() {
        if (client.status() == ClientStatus.CONNECTING) {
            return "Connecting...";
        }
        return client.isStalled() ? "The server is not answering" : null;
    }

    /** Why the match is over; null until it is. */
    public @Nullable String closeReason() {
        return client.closeReason();
    }

    /** What this player's datagrams travel on. */
    public DatagramPath datagramPath() {
        return client.datagramPath();
    }

    @Override
    public void close() {
        client.close();
        if (host != null) {
            host.close();
        }
    }
}

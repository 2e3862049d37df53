package dev.precast.net.client;

import static java.util.Objects.requireNonNull;

import dev.precast.id.Listener;
import dev.precast.net.internal.support.Checks;
import dev.precast.net.internal.support.NetLimits;
import dev.precast.net.internal.wire.Hello;
import dev.precast.net.netty.NettyTransport;
import dev.precast.net.netty.ServerTrust;
import dev.precast.net.simulated.LinkConditions;
import dev.precast.net.transport.Connection;
import dev.precast.net.transport.Destination;
import dev.precast.rules.Rules;
import dev.precast.world.Recording;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Collects a client's settings; {@link GameClient#builder} makes one. It may connect any number of clients. */
public final class ClientBuilder {
    private final Rules rules;
    private final List<Object> data = new ArrayList<>();
    private final List<Object> presenters = new ArrayList<>();
    private final List<Listener> listeners = new ArrayList<>();
    private NettyTransport.@Nullable Builder transport;
    private @Nullable ServerTrust trust;
    private @Nullable LinkConditions conditions;
    private @Nullable Function<Destination, ? extends Connection> transferDialer;
    private String gameVersion = "";
    private String match = "";
    private String token = "";

    private Consumer<byte[]> onMessage = message -> {};
    private Consumer<Recording> onKillCam = recording -> {
        throw new IllegalStateException(
                "The server sent a kill cam, but nothing takes it. Call ClientBuilder.onKillCam.");
    };
    private Duration inputDelay = Duration.ZERO;
    private double timeoutSeconds = NetLimits.DEFAULT_TIMEOUT_SECONDS;

    ClientBuilder(Rules rules) {
        this.rules = rules;
    }

    /** Trusts only the server whose certificate has this fingerprint. See {@link ServerTrust#pinned}. */
    public ClientBuilder trust(String fingerprint) {
        return trust(ServerTrust.pinned(fingerprint));
    }

    /** How to tell that the server is the right one. There is no default. */
    public ClientBuilder trust(ServerTrust check) {
        trust = requireNonNull(check, "check");
        return this;
    }

    /**
     * A transport other than {@link NettyTransport#tcpAndUdp()}, or that one with other settings. The server must use
     * the same protocol.
     */
    public ClientBuilder transport(NettyTransport.Builder stack) {
        transport = requireNonNull(stack, "stack");
        return this;
    }

    /**
     * How to reach another server when the player is transferred, and again at each later reconnect. A client that connects to an address
     * needs none. It must not block.
     */
    public ClientBuilder transferDialer(Function<Destination, ? extends Connection> dialer) {
        transferDialer = requireNonNull(dialer, "dialer");
        return this;
    }

    /** Must equal the server's. */
    public ClientBuilder gameVersion(String version) {
        gameVersion = Checks.text("The game version", version, NetLimits.NAME_BYTES);
        return this;
    }

    /** Which match to join, where several share a port. */
    public ClientBuilder match(String name) {
        match = Checks.text("A match's name", name, NetLimits.NAME_BYTES);
        return this;
    }

    /** What the server's authenticator gets: up to 8 KiB of UTF-8. */
    public ClientBuilder token(String credential) {
        token = Checks.text("The token", credential, NetLimits.TOKEN_BYTES);
        return this;
    }

    /** Immutable data, such as the map, found by type. It must be the same as the server's. */
    public ClientBuilder data(Object value) {
        data.add(requireNonNull(value, "value"));
        return this;
    }

    /** A renderer or audio object for cosmetic hooks, found by type. */
    public ClientBuilder presenter(Object presenter) {
        presenters.add(requireNonNull(presenter, "presenter"));
        return this;
    }

    /** Adds an object that implements any of the listener interfaces. */
    public ClientBuilder listener(Listener listener) {
        listeners.add(requireNonNull(listener, "listener"));
        return this;
    }

    /** Takes the game's own messages, in order, inside {@link GameClient#update}. An exception from it is logged. */
    public ClientBuilder onMessage(Consumer<byte[]> callback) {
        onMessage = requireNonNull(callback, "callback");
        return this;
    }

    /** Takes each kill cam that the server sends, inside {@link GameClient#update}. An exception from it is logged. */
    public ClientBuilder onKillCam(Consumer<Recording> callback) {
        onKillCam = requireNonNull(callback, "callback");
        return this;
    }

    /** Lays delay and loss over the connection from the start. See {@link GameClient#setLinkConditions}. */
    public ClientBuilder linkConditions(LinkConditions added) {
        conditions = requireNonNull(added, "added");
        return this;
    }

    /** Starts with this input delay; none by default. See {@link GameClient#setInputDelay}. */
    public ClientBuilder inputDelay(Duration delay) {
        inputDelay = GameClient.checkedInputDelay(delay);
        return this;
    }

    /** How long the server may be silent: from 1 to 120 seconds, and 10 by default. Joining may take twice as long. */
    public ClientBuilder timeout(Duration limit) {
        timeoutSeconds = Checks.timeout(limit);
        return this;
    }

    /**
     * Starts connecting and returns at once. Update the client until it is playing or has closed with a reason.
     *
     * @throws IllegalStateException if {@code trust} was not called
     */
    public GameClient connect(InetSocketAddress address) {
        requireNonNull(address, "address");
        ServerTrust check = trust;
        if (check == null) {
            throw new IllegalStateException("Say which server to trust: call trust(fingerprint) before connect.");
        }
        NettyTransport.Builder stack = transport != null ? transport : NettyTransport.tcpAndUdp();
        return dial(() -> stack.connect(address, check), destination -> {
            ServerTrust there =
                    destination.fingerprint().isEmpty() ? check : ServerTrust.pinned(destination.fingerprint());
            return HostLookup.start(destination, found -> stack.connect(found, there));
        });
    }

    /** Connects over any network stack. The dialer is asked now, and again at each {@link GameClient#reconnect()}. */
    public GameClient connect(Supplier<? extends Connection> dialer) {
        if (trust != null || transport != null) {
            LoggerFactory.getLogger(GameClient.class)
                    .warn(
                            "trust(...) and transport(...) apply only to connect(address). A dialer must check the server itself.");
        }
        return dial(dialer, destination -> () -> {
            throw new IllegalStateException(
                    "This client has a dialer of its own, so it cannot reach another server. Call ClientBuilder.transferDialer.");
        });
    }

    private GameClient dial(Supplier<? extends Connection> dialer, Function<Destination, Route> usualRoutes) {
        Function<Destination, ? extends Connection> own = transferDialer;

        Hello hello = new Hello(rules.fingerprint(), gameVersion, match, token, "")
                .takingNumbersFor(rules.schemaFingerprint())
                .resuming("", newFirstToken(), 0);
        return new GameClient(
                new ClientSettings(
                        rules,
                        List.copyOf(data),
                        List.copyOf(presenters),
                        dialer,
                        own == null ? usualRoutes : destination -> () -> () -> own.apply(destination),
                        hello,
                        onMessage,
                        onKillCam,
                        timeoutSeconds,
                        inputDelay),
                listeners,
                conditions);
    }

    /** The token grants nothing, so it need only differ from other clients' tokens. It always has 16 digits. */
    private static String newFirstToken() {
        return Long.toHexString((long) (Math.random() * Long.MAX_VALUE) | Long.MIN_VALUE);
    }
}

package dev.precast.browser;

import dev.precast.browser.internal.FallbackSocket;
import dev.precast.browser.internal.PageLink;
import dev.precast.browser.internal.PageSocket;
import dev.precast.browser.internal.PageWebSocket;
import dev.precast.browser.internal.PageWebTransport;
import dev.precast.net.internal.link.Fingerprints;
import dev.precast.net.transport.Connection;
import org.teavm.jso.browser.Window;

/**
 * A page's connection to a server's {@code NettyTransport.webTransport} or {@code webSocket}. Give it to {@code ClientBuilder.connect}
 * from a dialer. Each method starts connecting and returns at once, and any failure shows in {@link Connection#closeReason()}.
 */
public final class BrowserSocket {
    private BrowserSocket() {}

    /**
     * Connects by WebTransport, and by WebSocket if that fails or has not opened after two seconds.
     * {@link Connection#datagramPath()} is UDP for the first and TCP for the second.
     *
     * @param webTransportUrl such as {@code https://203.0.113.7:7777}
     * @param fingerprint the server's {@code fingerprint()}, or empty if its certificate is from a certificate
     *     authority
     * @param webSocketUrl such as {@code wss://game.example:7777}
     * @throws IllegalArgumentException if the first URL is not https, or the fingerprint is malformed
     */
    public static Connection connect(String webTransportUrl, String fingerprint, String webSocketUrl) {
        return start(
                webTransportUrl + " or " + webSocketUrl,
                new FallbackSocket(webTransport(webTransportUrl, fingerprint), new PageWebSocket(webSocketUrl)));
    }

    /**
     * Connects by WebTransport alone, for a server that has no certificate from a certificate authority.
     *
     * @throws IllegalArgumentException if the URL is not https, or the fingerprint is malformed
     */
    public static Connection connect(String webTransportUrl, String fingerprint) {
        return start(webTransportUrl, webTransport(webTransportUrl, fingerprint));
    }

    /**
     * Connects by WebSocket alone.
     *
     * @param webSocketUrl such as {@code wss://game.example:7777}
     */
    public static Connection connect(String webSocketUrl) {
        return start(webSocketUrl, new PageWebSocket(webSocketUrl));
    }

    private static PageSocket webTransport(String url, String fingerprint) {
        // Throw, because the fallback to WebSocket would otherwise hide a wrong URL.
        if (!url.startsWith("https://")) {
            throw new IllegalArgumentException("A WebTransport URL starts with https://, but this one is " + url);
        }
        return new PageWebTransport(
                url, fingerprint.isEmpty() ? "" : String.join(",", Fingerprints.parse(fingerprint)));
    }

    private static Connection start(String name, PageSocket socket) {
        PageLink link = new PageLink(name, socket);
        socket.open(link);
        countSeconds(link);
        return link.connection();
    }

    private static void countSeconds(PageLink link) {
        Window.setTimeout(
                () -> {
                    if (!link.hasEnded()) {
                        countSeconds(link);
                        link.secondPassed();
                    }
                },
                1000);
    }
}

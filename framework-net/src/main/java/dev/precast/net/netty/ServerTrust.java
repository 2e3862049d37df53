package dev.precast.net.netty;

import dev.precast.net.internal.link.Fingerprints;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509ExtendedTrustManager;
import org.jspecify.annotations.Nullable;

/**
 * How a client decides that it has reached the right server. Immutable, and may be shared by connections.
 *
 * <p>If a host name is not valid in TLS, such as {@code game_server.lan}, the client leaves it out of the handshake. A pin ignores
 * names anyway, and a trust store still checks the name against the certificate.
 */
public final class ServerTrust {
    private static final ServerTrust BLIND = new ServerTrust((chain, authType, engine) -> {});

    private final Check check;

    private ServerTrust(Check check) {
        this.check = check;
    }

    /**
     * Trusts exactly the certificates that are named, whatever their names and dates.
     *
     * @param hex a {@link ServerIdentity#fingerprint()}, or several with commas between; case, colons and white space do not matter
     * @throws IllegalArgumentException if one is not 64 hex digits
     */
    public static ServerTrust pinned(String hex) {
        List<String> expected = Fingerprints.parse(hex);
        return new ServerTrust((chain, authType, engine) -> {
            String actual = ServerIdentity.fingerprintOf(chain[0]);
            if (!expected.contains(actual)) {
                throw new CertificateException(
                        "its fingerprint is " + actual + ", not the expected " + String.join(" or ", expected));
            }
        });
    }

    /**
     * Trusts a certificate that leads back to one in the store and names the host given to {@code connect}.
     *
     * @throws IllegalArgumentException if the store is not loaded or holds no certificate
     */
    public static ServerTrust trustStore(KeyStore store) {
        return authorities(Objects.requireNonNull(store, "store"));
    }

    /** As {@link #trustStore}, with the certificate authorities that this Java runtime trusts. */
    public static ServerTrust systemTrustStore() {
        return authorities(null);
    }

    /** Checks nothing, so anyone on the path can pose as the server and read or change the traffic. */
    public static ServerTrust insecureTrustAnyServer() {
        return BLIND;
    }

    boolean isBlind() {
        return this == BLIND;
    }

    private static ServerTrust authorities(@Nullable KeyStore store) {
        try {
            TrustManagerFactory factory = TrustManagerFactory.getInstance("PKIX");
            factory.init(store);
            X509ExtendedTrustManager manager = (X509ExtendedTrustManager) factory.getTrustManagers()[0];
            if (manager.getAcceptedIssuers().length == 0) {
                throw new IllegalArgumentException("the trust store holds no certificate");
            }
            return new ServerTrust(manager::checkServerTrusted);
        } catch (GeneralSecurityException e) {
            throw new IllegalArgumentException("cannot use the trust store: " + e.getMessage(), e);
        }
    }

    /**
     * For one connection. The TLS stack reduces a refusal to an alert code, so the reason's text is passed to
     * {@code onRefusal}.
     */
    X509ExtendedTrustManager manager(Consumer<String> onRefusal) {
        return new Manager(check, onRefusal);
    }

    private interface Check {
        void verify(X509Certificate[] chain, String authType, SSLEngine engine) throws CertificateException;
    }

    private static final class Manager extends X509ExtendedTrustManager {
        private final Check check;
        private final Consumer<String> onRefusal;

        Manager(Check check, Consumer<String> onRefusal) {
            this.check = check;
            this.onRefusal = onRefusal;
        }

        @Override
        public void checkServerTrusted(X509Certificate[] chain, String authType, SSLEngine engine)
                throws CertificateException {
            try {
                check.verify(chain, authType, engine);
            } catch (CertificateException e) {
                onRefusal.accept("the server's certificate is not trusted: " + Reasons.of(e));
                throw e;
            }
        }

        @Override
        public void checkServerTrusted(X509Certificate[] chain, String authType, Socket socket)
                throws CertificateException {
            throw unsupported();
        }

        @Override
        public void checkServerTrusted(X509Certificate[] chain, String authType) throws CertificateException {
            throw unsupported();
        }

        @Override
        public void checkClientTrusted(X509Certificate[] chain, String authType, SSLEngine engine)
                throws CertificateException {
            throw unsupported();
        }

        @Override
        public void checkClientTrusted(X509Certificate[] chain, String authType, Socket socket)
                throws CertificateException {
            throw unsupported();
        }

        @Override
        public void checkClientTrusted(X509Certificate[] chain, String authType) throws CertificateException {
            throw unsupported();
        }

        @Override
        public X509Certificate[] getAcceptedIssuers() {
            return new X509Certificate[0];
        }

        private static CertificateException unsupported() {
            return new CertificateException("only a server reached through an SSLEngine can be checked");
        }
    }
}

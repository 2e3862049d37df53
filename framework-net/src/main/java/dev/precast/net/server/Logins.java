package dev.precast.net.server;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The identities that are playing behind one {@link MatchRouter}. Each match's thread uses it. */
final class Logins {
    private final Map<String, Claim> claims = new ConcurrentHashMap<>();

    /**
     * Returns null while another match has the identity.
     *
     * @param mayDisplace whether to ask that match to remove its player
     */
    @Nullable
    Claim tryClaim(String identity, boolean mayDisplace) {
        Claim claim = new Claim(identity);
        Claim held = claims.putIfAbsent(identity, claim);
        if (held == null) {
            return claim;
        }
        if (mayDisplace) {
            held.isWantedElsewhere = true;
        }
        return null;
    }

    /** One match's hold on an identity, from before onJoin until after onLeave. */
    final class Claim {
        private final String identity;
        private volatile boolean isWantedElsewhere;

        private Claim(String identity) {
            this.identity = identity;
        }

        boolean isWantedElsewhere() {
            return isWantedElsewhere;
        }

        void release() {
            claims.remove(identity, this);
        }
    }
}

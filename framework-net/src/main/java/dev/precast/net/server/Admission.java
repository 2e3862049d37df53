package dev.precast.net.server;

import static java.util.Objects.requireNonNull;

/** The answer of a server's {@link ServerBuilder#authenticator authenticator}. Immutable. */
public final class Admission {
    final boolean accepted;
    final String text;

    private Admission(boolean accepted, String text) {
        this.accepted = accepted;
        this.text = requireNonNull(text);
    }

    /**
     * Lets the client in. The identity, such as an account id, becomes {@link Player#identity()}. If a player has that identity
     * already, this client takes their place over. An empty identity is a guest, and each guest is a new player.
     */
    public static Admission accept(String identity) {
        return new Admission(true, identity);
    }

    /** Turns the client away. The reason becomes its close reason. */
    public static Admission refuse(String reason) {
        return new Admission(false, reason);
    }
}

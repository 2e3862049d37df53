package dev.precast.net.server;

import static java.util.Objects.requireNonNull;

/** An {@link Authenticator}'s answer. Immutable. */
public final class Admission {
    final boolean accepted;
    final String text;

    private Admission(boolean accepted, String text) {
        this.accepted = accepted;
        this.text = requireNonNull(text);
    }

    /** Lets the client in. The identity, such as an account id, becomes {@link Player#identity()}. */
    public static Admission accept(String identity) {
        return new Admission(true, identity);
    }

    /** Turns the client away. The reason becomes its close reason. */
    public static Admission refuse(String reason) {
        return new Admission(false, reason);
    }
}

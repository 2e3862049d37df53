package dev.precast.net.internal.wire;

import dev.precast.net.internal.replication.wire.ProtocolException;
import dev.precast.net.internal.support.NetLimits;
import java.nio.ByteBuffer;

/**
 * A client's first message.
 *
 * @param resumeToken empty on a first connection
 * @param firstToken made up by the client before its first connection; it identifies the client across connections
 * @param schema the fingerprint of the rules' schema, which is all that must match on a server with live tuning
 * @param attempt counts the client's connections, so that one which it has given up cannot displace a later one
 * @param ticket takes the place of the token in a transfer; otherwise empty
 */
public record Hello(
        String fingerprint,
        String gameVersion,
        String match,
        String token,
        String resumeToken,
        String firstToken,
        String schema,
        int attempt,
        String ticket) {
    /**
     * Raise it with any change to the bytes, core's included. In every version, this number comes right after the
     * message's kind.
     */
    public static final int PROTOCOL_VERSION = 6;

    public Hello(String fingerprint, String gameVersion, String match, String token, String resumeToken) {
        this(fingerprint, gameVersion, match, token, resumeToken, "", "", 0, "");
    }

    public Hello takingNumbersFor(String schemaFingerprint) {
        return new Hello(
                fingerprint, gameVersion, match, token, resumeToken, firstToken, schemaFingerprint, attempt, ticket);
    }

    public Hello resuming(String earlier, String first, int count) {
        return new Hello(fingerprint, gameVersion, match, token, earlier, first, schema, count, ticket);
    }

    /** The hello for another server or match, without this server's resume token. */
    public Hello movedTo(String otherMatch) {
        return new Hello(fingerprint, gameVersion, otherMatch, token, "", firstToken, schema, attempt, "");
    }

    public Hello withTicket(String given) {
        return new Hello(
                fingerprint,
                gameVersion,
                match,
                given.isEmpty() ? token : "",
                resumeToken,
                firstToken,
                schema,
                attempt,
                given);
    }

    public ByteBuffer encode() {
        String[] texts = {fingerprint, gameVersion, match, token, resumeToken, firstToken, schema, ticket};
        ByteBuffer out = ByteBuffer.allocate(3 + Integer.BYTES + Messages.sizeOf(texts));
        Messages.putTexts(out.put(Messages.HELLO).putChar((char) PROTOCOL_VERSION), texts);
        return Buffers.flipped(out.putInt(attempt));
    }

    public static Hello decode(ByteBuffer in) {
        if (Messages.kind(in) != Messages.HELLO) {
            throw new ProtocolException("the first message is not a hello");
        }
        Messages.require(in, 2);
        int version = in.getChar();
        if (version != PROTOCOL_VERSION) {
            throw new ProtocolException("the client speaks version " + version + " of the protocol, and the server "
                    + PROTOCOL_VERSION + "; use the same release of Precast on both");
        }
        Hello hello = new Hello(
                Messages.getText(in, NetLimits.NAME_BYTES),
                Messages.getText(in, NetLimits.NAME_BYTES),
                Messages.getText(in, NetLimits.NAME_BYTES),
                Messages.getText(in, NetLimits.TOKEN_BYTES),
                Messages.getText(in, NetLimits.NAME_BYTES));
        String firstToken = Messages.getText(in, NetLimits.NAME_BYTES);
        String schema = Messages.getText(in, NetLimits.NAME_BYTES);
        String ticket = Messages.getText(in, NetLimits.TOKEN_BYTES);
        Messages.require(in, Integer.BYTES);
        int attempt = in.getInt();
        Messages.requireEnd(in);
        return hello.takingNumbersFor(schema)
                .resuming(hello.resumeToken, firstToken, attempt)
                .withTicket(ticket);
    }

    /** Leaves the secrets out. */
    @Override
    public String toString() {
        return "hello";
    }
}

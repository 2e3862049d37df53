package dev.precast.net.internal.link;

import dev.precast.net.transport.Connection;
import org.jspecify.annotations.Nullable;

/** The kinds of frame on the stream. Each is one byte of kind, three of length (big-endian), then the payload. */
public enum Frame {
    PING(1, 0),
    DATAGRAM(2, Connection.MAX_DATAGRAM_BYTES),
    MESSAGE(3, Connection.MAX_MESSAGE_BYTES),
    /** Its payload is the reason, in UTF-8. */
    CLOSE(4, 3 * Frame.MAX_REASON_CHARS),

    // The rest belong to the default transport's sessions. Each has a fixed size. When several are waiting, they are
    // written in the order of these constants.
    /** A client's first frame, which asks for a session. */
    JOIN(5, 0),
    /** The first frame on a later stream of a session: its ticket, the number of this attempt, and a receipt. */
    REATTACH(6, Frame.TICKET_BYTES + Integer.BYTES + Long.BYTES),
    /** The secret with which the client can reattach. */
    TICKET(7, Frame.TICKET_BYTES),
    /** How many messages the sender has received in the whole session. */
    RECEIPT(8, Long.BYTES),
    /** A client's receipt that asks for one in return, to learn whether the stream still works. */
    CHECK(9, Long.BYTES),
    /** New keys for datagrams over UDP. */
    KEYS(10, Frame.KEYS_BYTES);

    public static final int TICKET_BYTES = 16;
    public static final int KEYS_BYTES = 44;

    public static final int HEADER_BYTES = 4;
    private static final int MAX_REASON_CHARS = 1000;
    private static final Frame[] ALL = values();

    public final int code;
    public final int maxBytes;

    Frame(int code, int maxBytes) {
        this.code = code;
        this.maxBytes = maxBytes;
    }

    public static @Nullable Frame withCode(int code) {
        for (Frame frame : ALL) {
            if (frame.code == code) {
                return frame;
            }
        }
        return null;
    }

    public boolean isOfSession() {
        return code >= JOIN.code;
    }

    /** Cuts a close reason to the 1,000 characters that a frame may carry. */
    public static String shorten(String reason) {
        return reason.length() <= Frame.MAX_REASON_CHARS ? reason : reason.substring(0, Frame.MAX_REASON_CHARS);
    }
}

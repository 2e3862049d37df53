package dev.precast.net.internal.support;

import dev.precast.net.internal.replication.wire.ProtocolException;

/** Makes a peer's text safe to show and to log. */
public final class Text {
    private Text() {}

    /** One line of bounded length, with a space for each control or formatting character. */
    public static String plain(String untrusted) {
        StringBuilder line = new StringBuilder();
        untrusted.codePoints().limit(NetLimits.REASON_CHARS).forEach(c -> line.appendCodePoint(isPlain(c) ? c : ' '));
        return line.toString();
    }

    public static String reasonOf(ProtocolException violation) {
        return "protocol violation: " + violation.getMessage();
    }

    private static boolean isPlain(int codePoint) {
        int type = Character.getType(codePoint);
        return type != Character.CONTROL
                && type != Character.FORMAT
                && type != Character.LINE_SEPARATOR
                && type != Character.PARAGRAPH_SEPARATOR;
    }
}

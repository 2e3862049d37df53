package dev.precast.browser.internal;

import dev.precast.internal.text.JsonTape;
import dev.precast.internal.text.JsonTape.Kind;
import java.util.zip.CRC32;

/**
 * Packs parsed JSON into one string, which the build embeds in the page. The string is a series of fields, each written
 * as {@code length:text}. A file is two fields: its key and its values. A value is four fields, followed by its
 * children.
 */
public final class ParsedFiles {
    private final String packed;
    private int at;

    private ParsedFiles(String packed) {
        this.packed = packed;
    }

    /** {@link Mender} turns a call of this into a constant. */
    public static native String all();

    public static String pack(byte[] file, JsonTape tape, int root) {
        StringBuilder values = new StringBuilder();
        pack(tape, root, values);
        return field(keyOf(file)) + field(values);
    }

    private static void pack(JsonTape tape, int value, StringBuilder out) {
        Kind kind = tape.kind(value);
        long bits = switch (kind) {
            case OBJECT -> 2L * tape.size(value);
            case LIST -> tape.size(value);
            case INT, LONG -> tape.whole(value);
            case DOUBLE, HUGE -> Double.doubleToRawLongBits(tape.number(value));
            default -> 0;
        };
        String text = kind == Kind.TEXT || kind == Kind.HUGE ? tape.text(value) : "";
        out.append(field(kind))
                .append(field(tape.line(value)))
                .append(field(text))
                .append(field(bits));
        for (int child : kind == Kind.OBJECT || kind == Kind.LIST ? tape.children(value) : new int[0]) {
            pack(tape, child, out);
            if (kind == Kind.OBJECT) {
                pack(tape, tape.after(child), out);
            }
        }
    }

    private static String field(Object value) {
        return value.toString().length() + ":" + value;
    }

    private static String keyOf(byte[] file) {
        CRC32 sum = new CRC32();
        sum.update(file, 0, file.length);
        return file.length + "/" + sum.getValue();
    }

    /** Adds the file with these bytes to the tape, and returns its root; or -1 if it is not among those packed. */
    public static int find(byte[] file, String packed, JsonTape tape) {
        String wanted = keyOf(file);
        for (ParsedFiles files = new ParsedFiles(packed); files.at < packed.length(); ) {
            String key = files.next();
            String values = files.next();
            if (key.equals(wanted)) {
                return new ParsedFiles(values).unpack(tape);
            }
        }
        return -1;
    }

    private int unpack(JsonTape tape) {
        Kind kind = Kind.valueOf(next());
        int line = Integer.parseInt(next());
        String text = next();
        long bits = Long.parseLong(next());
        int value = tape.add(kind, line, text, bits);
        if (kind == Kind.OBJECT || kind == Kind.LIST) {
            for (long child = 0; child < bits; child++) {
                unpack(tape);
            }
            tape.close(value);
        }
        return value;
    }

    private String next() {
        int colon = packed.indexOf(':', at);
        at = colon + 1 + Integer.parseInt(packed.substring(at, colon));
        return packed.substring(colon + 1, at);
    }
}

package dev.precast.internal.text;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;

/**
 * Parsed JSON, packed into ints. A tree of objects would take some fifty bytes for each value, and a value can be
 * written in two, so input within the limits would not fit a small heap.
 *
 * <p>A value is known by its position. It has a header with its kind and line, and then one or two ints of content. The
 * children of a list or an object follow it, and each key is a text that stands before its value.
 */
public final class JsonTape {
    public enum Kind {
        OBJECT(2),
        LIST(2),
        TEXT(3),
        INT(2),
        LONG(3),
        DOUBLE(3),
        /** A whole number that no {@code long} holds. It is kept as its digits, and then as a {@code double}. */
        HUGE(5),
        TRUE(1),
        FALSE(1),
        NULL(1);

        private final int width;

        Kind(int width) {
            this.width = width;
        }
    }

    private static final Kind[] KINDS = Kind.values();
    private static final int KIND_BITS = 4;

    private final IntChunks ints = new IntChunks();
    private final StringBuilder texts = new StringBuilder();

    /** Records the value whose first token the parser is at, and returns its position. */
    public int record(JsonParser parser, int maxDepth) throws IOException {
        return record(parser, 1, maxDepth);
    }

    private int record(JsonParser parser, int depth, int maxDepth) throws IOException {
        Kind kind = kindAt(parser);
        int at = begin(kind, parser.currentTokenLocation().getLineNr());
        switch (kind) {
            case OBJECT, LIST -> {
                if (depth > maxDepth) {
                    throw new JsonParseException(parser, "it nests more than " + maxDepth + " levels deep");
                }
                ints.add(0);
                while (!parser.nextToken().isStructEnd()) {
                    record(parser, depth + 1, maxDepth);
                }
                close(at);
            }
            case TEXT -> addText(parser.getText());
            case HUGE -> {
                addText(parser.getText());
                addWide(Double.doubleToRawLongBits(parser.getDoubleValue()));
            }
            case INT -> ints.add(parser.getIntValue());
            case LONG -> addWide(parser.getLongValue());
            case DOUBLE -> addWide(Double.doubleToRawLongBits(parser.getDoubleValue()));
            default -> {}
        }
        return at;
    }

    /** Adds a value that was parsed elsewhere, and returns its position. A list or an object takes children until it is closed. */
    public int add(Kind kind, int line, String text, long bits) {
        int at = begin(kind, line);
        switch (kind) {
            case OBJECT, LIST, INT -> ints.add((int) bits);
            case TEXT -> addText(text);
            case HUGE -> {
                addText(text);
                addWide(bits);
            }
            case LONG, DOUBLE -> addWide(bits);
            default -> {}
        }
        return at;
    }

    public void close(int at) {
        ints.set(at + 1, ints.size());
    }

    @SuppressWarnings("EnumOrdinal") // A tape never leaves memory, so the order of the kinds is free to change.
    private int begin(Kind kind, int line) {
        ints.add(line << KIND_BITS | kind.ordinal());
        return ints.size() - 1;
    }

    private void addText(String text) {
        ints.add(texts.length());
        ints.add(texts.append(text).length());
    }

    private static Kind kindAt(JsonParser parser) throws IOException {
        JsonToken token = parser.currentToken();
        return switch (token) {
            case START_OBJECT -> Kind.OBJECT;
            case START_ARRAY -> Kind.LIST;
            case FIELD_NAME, VALUE_STRING -> Kind.TEXT;
            case VALUE_NUMBER_INT ->
                switch (parser.getNumberType()) {
                    case INT -> Kind.INT;
                    case LONG -> Kind.LONG;
                    default -> Kind.HUGE;
                };
            case VALUE_NUMBER_FLOAT -> Kind.DOUBLE;
            case VALUE_TRUE -> Kind.TRUE;
            case VALUE_FALSE -> Kind.FALSE;
            default -> Kind.NULL;
        };
    }

    private void addWide(long bits) {
        ints.add((int) (bits >> 32));
        ints.add((int) bits);
    }

    private long wide(int at) {
        return (long) ints.get(at + 1) << 32 | Integer.toUnsignedLong(ints.get(at + 2));
    }

    public Kind kind(int at) {
        return KINDS[ints.get(at) & ((1 << KIND_BITS) - 1)];
    }

    public int line(int at) {
        return ints.get(at) >>> KIND_BITS;
    }

    public boolean isNumber(int at) {
        return switch (kind(at)) {
            case INT, LONG, DOUBLE, HUGE -> true;
            default -> false;
        };
    }

    /** Any kind of number, rounded if a {@code double} cannot hold it. */
    public double number(int at) {
        return switch (kind(at)) {
            case DOUBLE -> Double.longBitsToDouble(wide(at));
            // Parsing the digits here would make the browser build 1% larger.
            case HUGE -> Double.longBitsToDouble(wide(at + 2));
            default -> (double) whole(at);
        };
    }

    /** The exact value of an {@code INT} or a {@code LONG}. */
    public long whole(int at) {
        return kind(at) == Kind.INT ? ints.get(at + 1) : wide(at);
    }

    /** A text without its quotes, another scalar as JSON spells it, or words for a list or an object. */
    public String text(int at) {
        return switch (kind(at)) {
            case OBJECT -> "an object";
            case LIST -> "a list";
            case TEXT, HUGE -> texts.substring(ints.get(at + 1), ints.get(at + 2));
            case INT, LONG -> Long.toString(whole(at));
            case DOUBLE -> Double.toString(number(at));
            case TRUE -> "true";
            case FALSE -> "false";
            case NULL -> "null";
        };
    }

    /** The number of items in a list, or of keys in an object. */
    public int size(int at) {
        int size = 0;
        for (int child = firstChild(at); child < after(at); child = nextChild(at, child)) {
            size++;
        }
        return size;
    }

    /** The positions of a list's items, or of an object's keys. A key's value is {@link #after} it. */
    public int[] children(int at) {
        int[] children = new int[size(at)];
        for (int i = 0, child = firstChild(at); i < children.length; i++, child = nextChild(at, child)) {
            children[i] = child;
        }
        return children;
    }

    private int firstChild(int at) {
        return at + kind(at).width;
    }

    private int nextChild(int parent, int child) {
        return kind(parent) == Kind.OBJECT ? after(after(child)) : after(child);
    }

    /** The position that follows a value and all its children. */
    public int after(int at) {
        Kind kind = kind(at);
        return kind == Kind.OBJECT || kind == Kind.LIST ? ints.get(at + 1) : at + kind.width;
    }

    /**
     * Frees a key and its value, to make room for the objects that are built from them. They must not be read again.
     */
    public void discardMember(int key) {
        ints.discard(key, after(after(key)));
    }
}

package dev.precast.internal.canonical;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Reads what {@link CanonicalBytes} wrote. Anything unexpected is an {@link IllegalArgumentException}. */
public final class CanonicalReader {
    private static final int LONGEST_TEXT = 1024;

    private final ByteBuffer in;

    public CanonicalReader(byte[] bytes) {
        in = ByteBuffer.wrap(bytes);
    }

    public boolean isAtEnd() {
        return !in.hasRemaining();
    }

    public boolean nextIs(String key) {
        if (isAtEnd()) {
            return false;
        }
        int start = in.position();
        in.get();
        boolean matches = text().equals(key);
        ((Buffer) in).position(start);
        return matches;
    }

    public String text(String key) {
        begin('T', key);
        return text();
    }

    public boolean flag(String key) {
        return begin('B', key).require(1).get() != 0;
    }

    public long whole(String key) {
        return begin('L', key).require(Long.BYTES).getLong();
    }

    /** A count outside an int's range is clamped, so that the caller's own check refuses it. */
    public int count(String key) {
        return (int) Math.max(Integer.MIN_VALUE, Math.min(Integer.MAX_VALUE, whole(key)));
    }

    public float real(String key) {
        return (float) begin('D', key).require(Long.BYTES).getDouble();
    }

    public Duration time(String key) {
        long seconds = whole(key + "Seconds");
        long nanos = whole(key + "Nanos");
        if (nanos < 0 || nanos > 999_999_999) {
            throw damaged();
        }
        return Duration.ofSeconds(seconds, nanos);
    }

    /** The kind and the name of each definition that is mentioned. */
    public List<Map.Entry<String, String>> mentions(String key) {
        List<Map.Entry<String, String>> found = new ArrayList<>();
        for (int left = begin('M', key).require(Integer.BYTES).getInt(); left > 0; left--) {
            found.add(Map.entry(text(), text()));
        }
        return found;
    }

    private CanonicalReader begin(char type, String key) {
        if (require(1).get() != type || !text().equals(key)) {
            throw damaged();
        }
        return this;
    }

    private String text() {
        int length = require(Integer.BYTES).getInt();
        if (length < 0 || length > LONGEST_TEXT) {
            throw damaged();
        }
        byte[] bytes = new byte[length];
        require(length).get(bytes);
        return new String(bytes, StandardCharsets.UTF_8);
    }

    private ByteBuffer require(int bytes) {
        if (in.remaining() < bytes) {
            throw damaged();
        }
        return in;
    }

    public static IllegalArgumentException damaged() {
        return new IllegalArgumentException("The numbers are damaged, or were written by another release.");
    }
}

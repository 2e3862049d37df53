package dev.precast.net.internal.support;

import static java.time.Duration.ofSeconds;

import java.nio.charset.StandardCharsets;
import java.time.Duration;

/** Argument checks whose messages name the setting and its range. */
public final class Checks {
    private static final double MAX_FRAME_SECONDS = 1e9;

    private Checks() {}

    public static int within(String what, int value, int min, int max) {
        if (value < min || value > max) {
            throw new IllegalArgumentException(
                    what + " must be from " + min + " to " + max + ", but was " + value + ".");
        }
        return value;
    }

    public static double seconds(String what, Duration value, int min, int max) {
        if (value.compareTo(ofSeconds(min)) < 0 || value.compareTo(ofSeconds(max)) > 0) {
            throw new IllegalArgumentException(
                    what + " must be from " + min + " to " + max + " seconds, but was " + value + ".");
        }
        return value.toNanos() / 1e9;
    }

    public static double timeout(Duration value) {
        return seconds("The timeout", value, 1, 120);
    }

    public static String text(String what, String value, int maxBytes) {
        int bytes = value.getBytes(StandardCharsets.UTF_8).length;
        if (bytes > maxBytes) {
            throw new IllegalArgumentException(
                    what + " may be at most " + maxBytes + " bytes of UTF-8, but is " + bytes + ".");
        }
        return value;
    }

    public static void frame(double seconds, boolean updating) {
        if (updating) {
            throw new IllegalStateException("update was called from inside an update. Call it from the game's loop.");
        }
        if (!(seconds >= 0 && seconds <= MAX_FRAME_SECONDS)) {
            throw new IllegalArgumentException(
                    "update takes the seconds since the last call, from 0 to 1e9, but got " + seconds + ".");
        }
    }
}

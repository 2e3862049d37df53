package dev.precast.internal.text;

/**
 * Formats numbers as a person would write them. It avoids {@code Formatter}, which would make the browser build much
 * larger.
 */
public final class Rounded {
    public static final int MOST_DECIMALS = 4;

    private static final double TOO_LARGE = 1e14;

    private Rounded() {}

    /** With at most two decimals, or four below one tenth. */
    public static String of(double value) {
        return of(value, Math.abs(value) < 0.1 ? MOST_DECIMALS : 2);
    }

    /** With at most so many decimals, no trailing zero and no negative zero. */
    public static String of(double value, int decimals) {
        if (!(Math.abs(value) < TOO_LARGE)) {
            return Float.toString((float) value);
        }
        long scale = 1;
        for (int i = 0; i < decimals; i++) {
            scale *= 10;
        }
        long digits = Math.round(Math.abs(value) * scale);
        while (scale > 1 && digits % 10 == 0) {
            digits /= 10;
            scale /= 10;
        }
        return (value < 0 && digits > 0 ? "-" : "")
                + digits / scale
                + (scale == 1 ? "" : "." + Long.toString(scale + digits % scale).substring(1));
    }
}

package dev.precast.prediction;

import dev.precast.internal.text.Letters;
import dev.precast.internal.text.Printable;
import dev.precast.internal.text.Rounded;
import dev.precast.prediction.Misprediction.Cause;
import dev.precast.prediction.Misprediction.Difference;
import java.util.List;

/** Puts the most informative difference of a correction, and its cause, into one sentence. */
final class CorrectionSentence {
    private static final String ABSENT = "absent";
    private static final String VIEW_AGE = "the age of the view";
    private static final String ORDER = "the order or origin of effects and one-shots";
    private static final int LONGEST_NAME = 56;
    private static final int LONGEST_VALUE = 24;

    private CorrectionSentence() {}

    static String of(List<Difference> differences, Cause cause) {
        Difference lead = null;
        for (Difference difference : differences) {
            lead = lead == null || weight(difference) > weight(lead) ? difference : lead;
        }
        String what = lead == null ? "the state differed" : describe(lead);
        int others = differences.size() - 1;
        return Letters.capital(what.charAt(0)) + what.substring(1) + ", " + because(cause)
                + (others < 1 ? "" : "; " + others + (others == 1 ? " more value" : " more values") + " differed")
                + ".";
    }

    /** An effect that came or went usually explains the tags and the numbers that changed with it. */
    private static int weight(Difference difference) {
        String name = difference.name();
        if (name.equals(VIEW_AGE)) {
            return 4;
        } else if (isPresence(difference)) {
            return name.startsWith("effect ") || name.startsWith("waiting ") ? 3 : name.startsWith("cooldown ") ? 1 : 2;
        }
        return name.startsWith("attribute ") ? 2 : 1;
    }

    private static boolean isPresence(Difference difference) {
        return difference.predicted().equals(ABSENT) || difference.actual().equals(ABSENT);
    }

    private static String describe(Difference difference) {
        String name = Printable.line(difference.name(), LONGEST_NAME);
        if (isPresence(difference)) {
            return name
                    + (difference.predicted().equals(ABSENT) ? " was not predicted" : " was predicted but not there");
        }
        String actual = difference.actual();
        String predicted = difference.predicted();
        if (name.equals(ORDER)) {
            return name + " differed";
        }
        if (name.equals(VIEW_AGE)) {
            return name + " was " + shorten(predicted) + ", past the rewind limit";
        }
        double right = decimalIn(actual);
        double wrong = decimalIn(predicted);
        if (Double.isFinite(right) && Double.isFinite(wrong)) {
            // As few decimals as show the size of the error.
            int decimals = 1;
            for (double error = Math.abs(right - wrong); error < 0.5 && decimals < Rounded.MOST_DECIMALS; error *= 10) {
                decimals++;
            }
            actual = Rounded.of(right, decimals);
            predicted = Rounded.of(wrong, decimals);
            if (actual.equals(predicted)) {
                return name + " was off by less than 0.0001";
            }
        }
        return name + " was " + shorten(actual) + ", not the predicted " + shorten(predicted);
    }

    private static String shorten(String value) {
        return Printable.line(value, LONGEST_VALUE);
    }

    /**
     * Reads what {@link Float#toString} wrote, closely enough to round it. Any other text is NaN, and so is a whole
     * number, which may be a long. {@code Double.parseDouble} would add 7 kB to the browser build.
     */
    private static double decimalIn(String text) {
        int point = text.indexOf('.');
        int end = text.indexOf('E') < 0 ? text.length() : text.indexOf('E');
        if (point < 1 || end <= point + 1) {
            return Double.NaN;
        }
        try {
            long digits = Long.parseLong(text.substring(0, point) + text.substring(point + 1, end));
            int exponent = end == text.length() ? 0 : Integer.parseInt(text.substring(end + 1));
            return digits * Math.pow(10, exponent - (end - point - 1.0));
        } catch (NumberFormatException e) {
            return Double.NaN;
        }
    }

    private static String because(Cause cause) {
        return switch (cause) {
            case LATE_INPUT -> "because input came late";
            case SERVER_ACTION -> "because of a server action";
            case UNPREDICTED_ACTOR -> "because of an unpredicted actor";
            case UNEXPLAINED -> "for no known reason";
        };
    }
}

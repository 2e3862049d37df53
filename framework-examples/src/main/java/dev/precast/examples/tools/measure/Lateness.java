package dev.precast.examples.tools.measure;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Measures, for each interaction, the frames from the first that draws its cause (such as a contact) to the first that
 * shows its result (such as a hit marker).
 */
final class Lateness {
    private static final long NOT_YET = -1;

    private final List<Long> samples = new ArrayList<>();
    private long cause = NOT_YET;
    private long result = NOT_YET;

    /** Starts the next interaction. One that lacked a cause or a result, as a miss does, leaves no sample. */
    void begin() {
        cause = NOT_YET;
        result = NOT_YET;
    }

    /** Says what a frame shows. */
    void frame(long frame, boolean drawsCause, boolean showsResult) {
        if (!isSampled()) {
            cause = cause == NOT_YET && drawsCause ? frame : cause;
            result = result == NOT_YET && showsResult ? frame : result;
            if (isSampled()) {
                samples.add(result - cause);
            }
        }
    }

    /** Negative if the result comes first. Empty with no sample. */
    Optional<Long> median() {
        return samples.stream().sorted().skip(samples.size() / 2).findFirst();
    }

    private boolean isSampled() {
        return cause != NOT_YET && result != NOT_YET;
    }
}

package dev.precast.net.internal.support;

import org.slf4j.Logger;

/** A log that a peer cannot flood: ten lines in ten seconds, and then a count of the rest. */
public final class QuietLog {
    private static final int LINES = 10;
    private static final double PERIOD_SECONDS = 10;

    private final Logger logger;
    private double periodSeconds;
    private long lines;

    public QuietLog(Logger logger) {
        this.logger = logger;
    }

    public void advance(double seconds) {
        periodSeconds += seconds;
        if (periodSeconds >= PERIOD_SECONDS) {
            if (lines > LINES) {
                logger.info("{} more lines like these were left out", lines - LINES);
            }
            periodSeconds = 0;
            lines = 0;
        }
    }

    public void info(String line) {
        if (++lines <= LINES) {
            logger.info("{}", Text.plain(line));
        }
    }

    public void error(String line, Throwable cause) {
        if (++lines <= LINES) {
            logger.error("{}", Text.plain(line), cause);
        }
    }
}

package dev.precast.net.internal.support;

import org.slf4j.Logger;

/** A log that a peer cannot flood: ten lines in ten seconds, and then a count of the rest. */
public final class QuietLog {
    private static final int LINES = 10;
    private static final double PERIOD_SECONDS = 10;

    private final Logger logger;
    private final ErrorWatch watch;
    private double periodSeconds;
    private long lines;
    private long errors;

    public QuietLog(Logger logger) {
        this(logger, logger);
    }

    /** @param stack the transport or dialer, which hears of errors too if it is an {@link ErrorWatch} */
    public QuietLog(Logger logger, Object stack) {
        this.logger = logger;
        watch = stack instanceof ErrorWatch watching ? watching : error -> {};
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

    /** Includes the errors that the rate limit kept out of the log. */
    public long errors() {
        return errors;
    }

    public void info(String line) {
        if (++lines <= LINES) {
            logger.info("{}", Text.plain(line));
        }
    }

    public void error(String line, Throwable cause) {
        errors++;
        if (cause instanceof Error error) {
            watch.caught(error);
        }
        if (++lines <= LINES) {
            try {
                logger.error("{}", Text.plain(line), cause);
            } catch (Throwable unprintable) {
                // Printing a throwable calls its own methods, which are the game's code too.
                logger.error(
                        "{}: a {} that cannot be printed",
                        Text.plain(line),
                        cause.getClass().getName());
            }
        }
    }
}

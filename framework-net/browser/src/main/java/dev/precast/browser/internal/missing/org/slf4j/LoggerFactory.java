package dev.precast.browser.internal.missing.org.slf4j;

import dev.precast.browser.internal.ConsoleLogger;
import org.slf4j.Logger;

/** Replaces SLF4J's factory, which finds its back end through class loaders. A page has none. */
public final class LoggerFactory {
    private LoggerFactory() {}

    public static Logger getLogger(String name) {
        return new ConsoleLogger(name);
    }

    public static Logger getLogger(Class<?> type) {
        return getLogger(type.getName());
    }
}

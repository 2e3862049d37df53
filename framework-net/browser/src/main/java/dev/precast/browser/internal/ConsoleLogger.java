package dev.precast.browser.internal;

import org.jspecify.annotations.Nullable;
import org.slf4j.Marker;
import org.slf4j.event.Level;
import org.slf4j.helpers.LegacyAbstractLogger;

/** Logs to the browser's console, at level INFO and above. */
public final class ConsoleLogger extends LegacyAbstractLogger {
    private static final long serialVersionUID = 1;

    public ConsoleLogger(String name) {
        this.name = name;
    }

    @Override
    protected void handleNormalizedLoggingCall(
            Level level,
            @Nullable Marker marker,
            String pattern,
            Object @Nullable [] arguments,
            @Nullable Throwable cause) {
        StringBuilder line =
                new StringBuilder().append(level).append(' ').append(name).append(": ");
        int from = 0;
        for (int i = 0, gap;
                arguments != null && i < arguments.length && (gap = pattern.indexOf("{}", from)) >= 0;
                i++) {
            line.append(pattern, from, gap).append(arguments[i]);
            from = gap + 2;
        }
        System.err.println(line + pattern.substring(from) + (cause == null ? "" : ": " + cause));
    }

    @Override
    protected @Nullable String getFullyQualifiedCallerName() {
        return null;
    }

    @Override
    public boolean isTraceEnabled() {
        return false;
    }

    @Override
    public boolean isDebugEnabled() {
        return false;
    }

    @Override
    public boolean isInfoEnabled() {
        return true;
    }

    @Override
    public boolean isWarnEnabled() {
        return true;
    }

    @Override
    public boolean isErrorEnabled() {
        return true;
    }
}

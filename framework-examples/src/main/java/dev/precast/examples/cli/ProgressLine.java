package dev.precast.examples.cli;

import java.io.Console;
import java.io.PrintWriter;
import java.util.function.DoubleConsumer;

/** One line on standard error that shows how far a long command is. Off a terminal it prints nothing. */
final class ProgressLine implements DoubleConsumer, AutoCloseable {
    private static final int BAR_WIDTH = 25;

    private final PrintWriter err;
    private final String label;
    private final boolean visible;
    private int percent = -1;
    private int printed;

    ProgressLine(PrintWriter err, String label) {
        this(err, label, isTerminal());
    }

    ProgressLine(PrintWriter err, String label, boolean visible) {
        this.err = err;
        this.label = label;
        this.visible = visible;
    }

    /** Takes the part that is done, from 0 to 1. */
    @Override
    public void accept(double done) {
        if (visible && (int) (done * 100) != percent) {
            percent = (int) (done * 100);
            int filled = percent * BAR_WIDTH / 100;
            String line = label + " [" + "#".repeat(filled) + " ".repeat(BAR_WIDTH - filled) + "] " + percent + "%";
            printed = line.length();
            err.print("\r" + line);
            err.flush();
        }
    }

    @Override
    public void close() {
        wipe();
    }

    void wipe() {
        if (printed > 0) {
            err.print("\r" + " ".repeat(printed) + "\r");
            err.flush();
        }
    }

    /** JDK 22 to 24 return a console even in a pipe. {@code isTerminal}, new in 22, tells the difference. */
    @SuppressWarnings("SystemConsoleNull")
    private static boolean isTerminal() {
        try {
            Console console = System.console();
            return console != null
                    && (Runtime.version().feature() < 22
                            || (Boolean) Console.class.getMethod("isTerminal").invoke(console));
        } catch (ReflectiveOperationException e) {
            return false;
        }
    }
}

package dev.precast.net.internal.support;

/**
 * Implemented by a test's transport or dialer, to receive each {@link Error} that a callback throws. The error is
 * contained like any other fault, but an assertion that fails inside a callback must still fail its test.
 */
public interface ErrorWatch {
    void caught(Error error);
}

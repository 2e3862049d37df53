package dev.precast.examples.arena.view;

/** This machine has no display, or none with OpenGL. */
public final class NoWindowException extends RuntimeException {
    private static final long serialVersionUID = 1;

    NoWindowException(Throwable cause) {
        super(
                "cannot open a window (" + (cause.getMessage() == null ? cause : cause.getMessage())
                        + "). The arena needs a display with OpenGL 2. Without one, try the 'demo' command.",
                cause);
    }
}

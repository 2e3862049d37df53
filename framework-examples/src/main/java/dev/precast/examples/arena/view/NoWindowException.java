package dev.precast.examples.arena.view;

import org.lwjgl.PointerBuffer;
import org.lwjgl.glfw.GLFW;
import org.lwjgl.system.MemoryStack;

/** This machine has no display, or none with OpenGL. */
public final class NoWindowException extends RuntimeException {
    private static final long serialVersionUID = 1;

    NoWindowException(Throwable cause) {
        super(
                "cannot open a window (" + describe(cause)
                        + "). The arena needs a display with OpenGL 2. Without one, try the 'demo' command.",
                cause);
    }

    /** libGDX says only which step failed. GLFW knows why, unless it could not even be loaded. */
    private static String describe(Throwable cause) {
        try (MemoryStack stack = MemoryStack.stackPush()) {
            PointerBuffer description = stack.mallocPointer(1);
            return GLFW.glfwGetError(description) == GLFW.GLFW_NO_ERROR
                    ? cause.toString()
                    : description.getStringUTF8(0);
        } catch (LinkageError e) {
            return cause.toString();
        }
    }
}

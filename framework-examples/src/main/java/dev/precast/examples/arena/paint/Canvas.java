package dev.precast.examples.arena.paint;

import dev.precast.examples.arena.play.Geometry;
import java.util.ArrayList;
import java.util.List;
import java.util.StringTokenizer;

/**
 * Draws shapes and text in the order of the calls, in the last colour given. Angles are in radians, and y points up.
 */
public abstract class Canvas {
    /** The sizes and weights of text. */
    public enum Font {
        SMALL("Regular", 12),
        BODY("Regular", 14),
        LABEL("SemiBold", 11),
        STRONG("SemiBold", 14),
        TITLE("SemiBold", 20);

        public final String weight;
        public final int size;

        Font(String weight, int size) {
            this.weight = weight;
            this.size = size;
        }
    }

    protected Canvas() {}

    protected abstract void setColor(Color color, float opacity);

    public abstract void origin(float x, float y, float scale);

    public abstract void rect(float x, float y, float width, float height);

    /** A rectangle with round corners. */
    public abstract void box(float x, float y, float width, float height, float corner);

    /** A part of a ring, clockwise if the sweep is negative. */
    public abstract void arc(float x, float y, float inner, float outer, float from, float sweep);

    /** A disc that fades to nothing at its edge. */
    public abstract void glow(float x, float y, float radius);

    public abstract void triangle(float ax, float ay, float bx, float by, float cx, float cy);

    public abstract void line(float fromX, float fromY, float toX, float toY, float thickness);

    /** Text with this share of its width to the left of x. */
    protected abstract void write(Font font, String text, float x, float y, float shareBefore);

    /** Text that takes no more than this width. */
    public abstract void textWithin(Font font, String text, float x, float y, float width);

    public abstract float width(Font font, String text);

    public final Canvas color(Color color) {
        return color(color, 1);
    }

    public final Canvas color(Color color, float opacity) {
        setColor(color, Geometry.clamp(opacity, 0, 1));
        return this;
    }

    /** Moves the origin of all that follows to this point of the window. */
    public final void origin(float x, float y) {
        origin(x, y, 1);
    }

    /** A progress bar, filled from the left to a share from 0 to 1. */
    public final void bar(float x, float y, float width, float height, float share, Color fill) {
        color(Palette.TRACK).box(x, y, width, height, 4);
        color(fill).box(x, y, width * Geometry.clamp(share, 0, 1), height, 4);
    }

    public final void disc(float x, float y, float radius) {
        arc(x, y, 0, radius, 0, Geometry.TURN);
    }

    public final void ring(float x, float y, float radius, float thickness) {
        arc(x, y, radius - thickness / 2, radius + thickness / 2, 0, Geometry.TURN);
    }

    /** The part of a ray between two distances from its origin. */
    public final void ray(float x, float y, float direction, float near, float far, float thickness) {
        float cos = Geometry.cos(direction);
        float sin = Geometry.sin(direction);
        line(x + cos * near, y + sin * near, x + cos * far, y + sin * far, thickness);
    }

    /** Text that starts at x, with y halfway up its capitals. */
    public final void text(Font font, String text, float x, float y) {
        write(font, text, x, y, 0);
    }

    public final void textCentred(Font font, String text, float x, float y) {
        write(font, text, x, y, 0.5f);
    }

    public final void textEndingAt(Font font, String text, float x, float y) {
        write(font, text, x, y, 1);
    }

    /** Breaks text between words, into lines of at most this width. */
    public final List<String> wrap(Font font, String text, float width) {
        List<String> lines = new ArrayList<>();
        String line = "";
        for (StringTokenizer words = new StringTokenizer(text); words.hasMoreTokens(); ) {
            String word = words.nextToken();
            String longer = line.isEmpty() ? word : line + " " + word;
            if (!line.isEmpty() && width(font, longer) > width) {
                lines.add(line);
                longer = word;
            }
            line = longer;
        }
        lines.add(line);
        return lines;
    }
}

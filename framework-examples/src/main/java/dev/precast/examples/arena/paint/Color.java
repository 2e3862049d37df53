package dev.precast.examples.arena.paint;

/** A colour, as an RGB number and as CSS. */
public record Color(int rgb, String css) {
    static Color of(String hex) {
        return new Color(Integer.parseInt(hex, 16), "#" + hex);
    }
}

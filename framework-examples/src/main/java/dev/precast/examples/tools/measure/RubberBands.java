package dev.precast.examples.tools.measure;

import dev.precast.examples.abilities.Dash;

/**
 * Counts rubber-bands. It sums how far the HUD strays from its {@link Forecast} between two presses, and counts at most
 * one rubber-band for each press.
 */
final class RubberBands {
    private static final double VISIBLE_RESOURCE = 5;
    private static final double VISIBLE_COOLDOWN_MILLIS = 50;
    private static final double VISIBLE_METRES = 3 * Dash.METRES_PER_SECOND / 60;
    private static final double MAJOR_METRES = Dash.METRES_PER_SECOND * 0.150 / 2;

    /** Keeps a float's rounding from deciding a case that lies exactly on a threshold. */
    private static final double ROUNDING = 1e-3;

    private final float cost;
    private final int tickRate;
    private double stamina;
    private double mana;
    private int charges;
    private long cooldownTicks;
    private double metres;
    private boolean refunded;
    private boolean pressed;
    private int visible;
    private int major;
    private double worst;

    RubberBands(float cost, int tickRate) {
        this.cost = cost;
        this.tickRate = tickRate;
    }

    void compare(Hud expected, Hud shown) {
        stamina += Math.abs(shown.stamina - expected.stamina);
        mana += Math.abs(shown.mana - expected.mana);
        charges += Math.abs(shown.charges - expected.charges);
        cooldownTicks += Math.abs(shown.cooldownTicks() - expected.cooldownTicks());
        metres += Math.abs(shown.x - expected.x);
        refunded |= shown.charges > expected.charges
                || Math.max(shown.stamina - expected.stamina, shown.mana - expected.mana) >= cost / 2 - ROUNDING;
        worst = Math.max(worst, stamina + mana + charges + cooldownTicks + metres);
    }

    /** Starts the sums of a new press. Errors before the first press count against that press. */
    void press() {
        if (pressed) {
            finish();
        }
        pressed = true;
    }

    /** Closes the sums of the latest press. */
    void finish() {
        boolean isMajor = refunded || metres >= MAJOR_METRES - ROUNDING;
        major += isMajor ? 1 : 0;
        if (isMajor
                || Math.max(stamina, mana) > VISIBLE_RESOURCE + ROUNDING
                || charges > 0
                || cooldownTicks * 1000.0 / tickRate > VISIBLE_COOLDOWN_MILLIS
                || metres > VISIBLE_METRES + ROUNDING) {
            visible++;
        }
        stamina = 0;
        mana = 0;
        charges = 0;
        cooldownTicks = 0;
        metres = 0;
        refunded = false;
    }

    /** Major events included. */
    int visible() {
        return visible;
    }

    int major() {
        return major;
    }

    /** The largest sum of all errors for one press, in mixed units. It is zero if the forecast was always right. */
    double worst() {
        return worst;
    }
}

package dev.precast.net.internal.support;

/** A rate limit that allows bursts. It starts full. */
public final class Allowance {
    private final double perSecond;
    private final double burst;
    private double left;

    public Allowance(double perSecond, double burst) {
        this.perSecond = perSecond;
        this.burst = burst;
        this.left = burst;
    }

    /**
     * After a long frame the allowance may exceed the burst once, since everything sent during that frame is read
     * together.
     */
    public void refill(double seconds) {
        left = Math.min(left, burst) + perSecond * seconds;
    }

    /** False if that overdrew it. The debt is at most one burst. */
    public boolean spend(double amount) {
        left = Math.max(-burst, left - amount);
        return left >= 0;
    }

    public double left() {
        return Math.max(0, Math.min(left, burst));
    }
}

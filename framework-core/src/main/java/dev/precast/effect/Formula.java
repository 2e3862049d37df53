package dev.precast.effect;

/** A custom magnitude. It runs in replays too, so it must be a pure function of its inputs. */
@FunctionalInterface
public interface Formula {
    /** Returns a finite number; seconds, where a time is wanted. */
    float evaluate(Inputs inputs);
}

package dev.precast.examples.tools.soak;

import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;

/** Seeded choices. */
final class Dice {
    private final SplittableRandom random;

    /** The factor for every duration that these dice roll. */
    final float stretch;

    Dice(long seed) {
        this(seed, 1);
    }

    Dice(long seed, float stretch) {
        random = new SplittableRandom(seed);
        this.stretch = stretch;
    }

    /** New dice, whose rolls do not affect these. */
    Dice split() {
        return new Dice(random.nextLong());
    }

    boolean chance(double probability) {
        return random.nextDouble() < probability;
    }

    /** Both ends included. */
    int between(int least, int most) {
        return random.nextInt(least, most + 1);
    }

    double real(double least, double most) {
        return random.nextDouble(least, most);
    }

    Duration millis(int least, int most) {
        return Duration.ofMillis(Math.round(between(least, most) * stretch));
    }

    /** For a duration that is captured in a hook's code, where no retune can change it. */
    Duration unstretchedMillis(int least, int most) {
        return Duration.ofMillis(between(least, most));
    }

    <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** Runs the action with this probability. */
    void maybe(double probability, Runnable action) {
        if (chance(probability)) {
            action.run();
        }
    }
}

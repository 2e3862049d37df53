package dev.precast.examples.tools.measure;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Samples of a figure that is reported as a median or a percentile. */
final class Samples {
    private final List<Double> values = new ArrayList<>();

    void add(double value) {
        values.add(value);
    }

    /** The value that this share of the samples lies below. Empty with no sample. */
    Optional<Double> rank(double share) {
        return values.stream().sorted().skip((long) (values.size() * share)).findFirst();
    }

    Optional<Long> median() {
        return rank(0.5).map(Math::round);
    }
}

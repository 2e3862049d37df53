package dev.precast.rules;

import java.util.List;

/** Definitions that cannot be used. The message lists every problem found, each with its remedy. */
public final class InvalidRulesException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    private final String[] problems;

    /** Takes at least one problem. */
    public InvalidRulesException(List<String> problems) {
        super(
                problems.size() == 1
                        ? problems.get(0)
                        : problems.size() + " problems:\n  " + String.join("\n  ", problems));
        this.problems = problems.toArray(String[]::new);
    }

    /** One sentence or two for each problem. */
    public List<String> problems() {
        return List.of(problems);
    }
}

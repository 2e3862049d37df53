package dev.precast.examples.tools.soak;

import dev.precast.actor.ActorView;
import dev.precast.actor.Explanation;
import dev.precast.attribute.Attribute;
import dev.precast.effect.Operation;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;

/** Works out an attribute from its explanation, by the manual's formula, and compares that with the actor's value. */
final class ExplanationCheck {
    /** Explaining is slow, so only one frame in this many is checked. */
    private static final int FRAMES_APART = 23;

    private static final List<Attribute> MODIFIED = List.of(Vocabulary.SPEED, Vocabulary.MAX_HEALTH);
    private static final double ROUNDING = 1e-3;

    private final String machine;
    private final Journal journal;
    private long frames;

    ExplanationCheck(String machine, Journal journal) {
        this.machine = machine;
        this.journal = journal;
    }

    /** @param isKnownWhole whether this machine must know every amount on an actor */
    void afterFrame(Iterable<? extends ActorView> actors, Predicate<ActorView> isKnownWhole) {
        if (++frames % FRAMES_APART != 0) {
            return;
        }
        for (ActorView actor : actors) {
            for (Attribute attribute : MODIFIED) {
                if (actor.canRead(attribute)) {
                    Explanation why = actor.explain(attribute);
                    journal.require(
                            why.value() == actor.get(attribute)
                                    && (why.isComplete() ? addsUp(why) : !isKnownWhole.test(actor)),
                            Invariant.ADDS_UP,
                            () -> machine + " has " + actor.get(attribute) + " on " + actor.id() + ", but says: "
                                    + why);
                }
            }
        }
    }

    private static boolean addsUp(Explanation why) {
        double result = applied(why, Operation.OVERRIDE)
                .findAny()
                .orElseGet(() -> (why.base() + applied(why, Operation.ADD).sum())
                                * (1 + applied(why, Operation.PERCENT).sum() / 100)
                                * applied(why, Operation.MULTIPLY).reduce(1, (a, b) -> a * b)
                        + applied(why, Operation.FINAL_ADD).sum());
        return Math.abs(result - why.unbounded()) <= ROUNDING * Math.max(1, Math.abs(result));
    }

    private static DoubleStream applied(Explanation why, Operation operation) {
        return why.terms().stream()
                .filter(term -> term.status() == Explanation.Status.APPLIED && term.operation() == operation)
                .mapToDouble(Explanation.Term::amount);
    }
}

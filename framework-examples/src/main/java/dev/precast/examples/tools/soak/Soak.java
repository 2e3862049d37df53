package dev.precast.examples.tools.soak;

import dev.precast.ability.Ability;
import dev.precast.effect.Effect;
import dev.precast.rules.Rules;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs one seed. The same seed gives the same kit, players, faults and result. */
public final class Soak {
    private interface Trials {
        Trial make(boolean alwaysRollingBack, float secret);
    }

    private Soak() {}

    /**
     * Returns the first invariant that the seed breaks, and how; or nothing.
     *
     * @param trace takes the kit and every event of the run as lines of text; null for none
     */
    public static Optional<String> run(long seed, @Nullable Consumer<String> trace) {
        Kit kit = new Kit(new Dice(~seed));
        List<Rules> tunings =
                seed % 3 == 0 ? List.of(kit.rules, new Kit(new Dice(~seed, 1.4f)).rules) : List.of(kit.rules);
        Trials trials = (alwaysRollingBack, secret) -> new Trial(seed, kit, tunings, alwaysRollingBack, secret);
        if (trace != null) {
            kit.rules.all(Effect.class).forEach(effect -> trace.accept(effect + ": " + kit.rules.traits(effect)));
            kit.rules.all(Ability.class).forEach(ability -> trace.accept(ability + ": " + kit.rules.traits(ability)));
        }
        Readings readings = new Readings(kit.clientRules);
        Rules tuned = tunings.get(tunings.size() - 1);
        List<Supplier<Journal>> parts = new ArrayList<>(List.of(
                () -> playWithTwin(trials),
                () -> {
                    SaveTrial trial = new SaveTrial(new Dice(seed + (1L << 40)), kit, tuned, readings);
                    return guarded(trial.journal, trial::run);
                },
                () -> {
                    AudienceTrial trial = new AudienceTrial(seed, new Dice(seed + (2L << 40)), kit, readings);
                    return guarded(trial.journal, trial::run);
                }));
        if (kit.sharesHeroes) {
            parts.add(() -> {
                SharedTrial trial = new SharedTrial(seed, new Dice(seed + (3L << 40)), kit);
                return guarded(trial.journal, trial::run);
            });
        }
        for (Supplier<Journal> part : parts) {
            Journal journal = part.get();
            if (trace != null) {
                journal.entries().forEach(entry -> trace.accept(entry.toString()));
            }
            if (journal.failure() != null) {
                return Optional.of(journal.failure());
            }
        }
        return Optional.empty();
    }

    private static Journal playWithTwin(Trials trials) {
        Journal first = play(trials.make(false, 1), true);
        if (first.failure() == null) {
            compareWithTwin(trials, first);
        }
        return first;
    }

    /**
     * Runs a twin that always rolls back and has other hidden values, which checks two invariants at once. If the twin
     * differs, a third run tells which invariant is broken.
     */
    private static void compareWithTwin(Trials trials, Journal first) {
        String difference = first.firstDifference(play(trials.make(true, -7.3f), false));
        if (difference == null) {
            return;
        }
        String byReplay = first.firstDifference(play(trials.make(true, 1), false));
        if (byReplay != null) {
            first.fail(Invariant.REPLAY_CHANGES_NOTHING, byReplay);
        } else {
            first.fail(Invariant.NO_CHEATING, "with other hidden values, " + difference);
        }
    }

    private static Journal play(Trial trial, boolean toTheEnd) {
        return guarded(trial.journal, () -> {
            trial.runFaultyPhase();
            trial.runHealedPhase();
            if (toTheEnd && trial.journal.failure() == null) {
                trial.checkOutcome();
            }
        });
    }

    private static Journal guarded(Journal journal, Runnable trial) {
        try {
            trial.run();
        } catch (Throwable e) {
            journal.fail(
                    Invariant.NO_CRASH,
                    e + " in " + Stream.of(e.getStackTrace()).limit(4).toList());
        }
        return journal;
    }
}

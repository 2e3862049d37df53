package dev.precast.examples.tools.soak;

import dev.precast.ability.AbilityListener;
import dev.precast.ability.Cosmetic;
import dev.precast.cue.CueEvent;
import dev.precast.cue.CueListener;
import dev.precast.id.ActorId;
import dev.precast.prediction.Fault;
import dev.precast.prediction.FaultListener;
import dev.precast.prediction.Outcome;
import dev.precast.prediction.PredictionListener;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Records what the server's listeners hear, as the reference for the checks on each client. */
final class Truth implements AbilityListener, CueListener, PredictionListener, FaultListener {
    private static final String MACHINE = "server";

    final Map<Shot.At, Integer> shots = new HashMap<>();
    final Map<Accounts.Run, Outcome> outcomes = new HashMap<>();
    /**
     * Presses whose outcome a client has reported, perhaps without hearing from the server. The server must not answer
     * them later.
     */
    final Set<Accounts.Run> closed = new HashSet<>();

    /** For each honest press: the actor's {@link Vocabulary#LIFE} as its player saw it. */
    final Map<Accounts.Run, Float> pressedIn = new LinkedHashMap<>();

    final HitWatch hits;

    /** The one player who may press for each pet. These checks could not tell two players' keys apart. */
    final Map<ActorId, Long> handlers = new HashMap<>();

    private final Kit kit;
    private final Journal journal;
    private long scriptedMoments;

    Truth(Kit kit, Journal journal) {
        this.kit = kit;
        this.journal = journal;
        hits = new HitWatch(MACHINE, journal);
    }

    @Override
    public void onMoment(Cosmetic view) {
        scriptedMoments += view.ability() instanceof Scripted ? 1 : 0;
        happened(Shot.of(view), view.tick(), view.reason() == null ? view.key() : List.of(view.key(), view.reason()));
    }

    @Override
    public void onCuePlayed(CueEvent event) {
        happened(Shot.of(event), event.tick(), event.payload().get(Vocabulary.ORIGIN));
    }

    private void happened(Shot shot, long tick, Object detail) {
        shots.merge(new Shot.At(shot, tick), 1, Integer::sum);
        if (!Teams.isSecret(shot)) {
            journal.note(MACHINE, "plays", shot, detail);
        }
    }

    @Override
    public void onOutcome(Outcome outcome) {
        Accounts.Run run = new Accounts.Run(outcome.actor(), outcome.key(), outcome.ability());
        journal.note(MACHINE, "answers", run, outcome.refusal().reasons());
        journal.require(
                outcome.actor().isNone() || (outcomes.put(run, outcome) == null && !closed.contains(run)),
                Invariant.ONE_OUTCOME,
                () -> "the server answered " + run + " twice");

        journal.require(
                !outcome.isAccepted() || !kit.closedToPlayers.contains(outcome.ability()),
                Invariant.NO_CHEATING,
                () -> "the server accepted " + run + ", which no client may start");
    }

    @Override
    public void onFault(Fault fault) {
        judge(fault, MACHINE, journal);
    }

    /** Allows only the two deliberate faults: a kit's low limit on effects, and the exceptions of {@link Mischief}. */
    static void judge(Fault fault, String machine, Journal journal) {
        journal.require(
                String.valueOf(fault.cause().getMessage()).contains("maxEffectsPerActor")
                        || Mischief.MESSAGE.equals(fault.cause().getMessage()),
                Invariant.NO_CRASH,
                () -> "on the " + machine + ", " + fault + " in "
                        + List.of(fault.cause().getStackTrace()).stream()
                                .limit(3)
                                .toList());
    }

    /** For the end of a run. */
    void check(Accounts accounts) {
        hits.checkSettled();
        hits.checkExecutions(accounts.nicks, accounts.restoredNicks);
        pressedIn.forEach((run, life) -> {
            Float started = accounts.lifeOf(run);
            journal.require(
                    started == null || started.equals(life),
                    Invariant.ONE_LIFE,
                    () -> run + " was pressed in life " + life + " and started in life " + started);
        });
        journal.require(
                accounts.hooks() == scriptedMoments,
                Invariant.ONE_PLAY,
                () -> accounts.hooks() + " authority hooks ran for " + scriptedMoments + " moments");
        Set<List<Object>> accepted = new HashSet<>();
        outcomes.forEach((run, outcome) -> {
            if (outcome.isAccepted()) {
                accepted.add(List.of(run.actor(), run.key()));
            }
        });
        for (Accounts.Run run : accounts.pressStarts()) {
            journal.require(
                    accepted.contains(List.of(run.actor(), run.key())),
                    Invariant.NO_CHEATING,
                    () -> run + " started, but no such press of that actor's controller was accepted");
        }
    }
}

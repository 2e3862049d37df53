package dev.precast.examples.soak;

/** What must hold under any faults. The order is the numbering in the manual. */
enum Invariant {
    NO_CRASH("nothing throws"),
    CONVERGENCE("every client converges"),
    ONE_OUTCOME("one outcome for each key, and one payment for each commit"),
    ONE_PLAY("one play and one verdict for each one-shot"),
    ONE_END("one end for each start, and nothing left behind"),
    REPLAY_CHANGES_NOTHING("a needless rollback changes nothing"),
    NO_CHEATING("no client gains by lying, or receives a hidden value"),
    LIMITS("every queue and history keeps to its limit");

    private final String meaning;

    Invariant(String meaning) {
        this.meaning = meaning;
    }

    @Override
    public String toString() {
        return this == NO_CRASH ? meaning : "invariant " + ordinal() + " (" + meaning + ")";
    }
}

package dev.precast.examples.tools.soak;

/** What must hold under any faults, numbered as in the manual. */
enum Invariant {
    NO_CRASH("the rule that nothing throws"),
    CONVERGENCE("invariant 1 (every client converges)"),
    ONE_OUTCOME("invariant 2 (one outcome for each key, and one payment for each commit)"),
    ONE_PLAY("invariant 3 (one play and one verdict for each one-shot)"),
    ONE_END("invariant 4 (one end for each start, and nothing left behind)"),
    REPLAY_CHANGES_NOTHING("invariant 5 (a needless rollback changes nothing)"),
    NO_CHEATING("invariant 6 (no client gains by lying, or receives a hidden value)"),
    LIMITS("invariant 7 (every queue and history keeps to its limit)"),
    WHOLE_CHANGES("invariant 8 (no half-made change leaves a mark, and no life inherits from the last)"),
    ONE_PLAYER("invariant 9 (an actor or an identity has at most one player)"),
    ONE_HIT("invariant 10 (a hit runs at most once, and gets one verdict)"),
    RECORDED("invariant 11 (a recording plays as the match went)"),
    ONE_LIFE("invariant 12 (a press or a hit belongs to one life)"),
    RESTORED("invariant 13 (a restored actor goes on as the original does)"),
    AUDIENCE("invariant 14 (a playback or a kill cam shows an audience what its live client got)"),
    EXPLAINED("invariant 15 (every correction has a cause)"),
    ADDS_UP("invariant 16 (an explanation adds up to its attribute's value)");

    private final String text;

    Invariant(String text) {
        this.text = text;
    }

    @Override
    public String toString() {
        return text;
    }
}

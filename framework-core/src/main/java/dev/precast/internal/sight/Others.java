package dev.precast.internal.sight;

/** The actors outside a step's group that the step can see, at one moment. */
public interface Others {
    Others NOBODY = new Others() {
        @Override
        public boolean find(long id, long[] into) {
            return false;
        }

        @Override
        public void collect(Nearby search) {}
    };

    /** Writes the words of a seen actor, or returns false if it is not in sight. */
    boolean find(long id, long[] into);

    void collect(Nearby search);
}

package dev.precast.internal.state;

import java.util.List;

/** Something kept in a list that is sorted by actor id. */
public interface Identified {
    long idValue();

    /** The place of an id, or {@code -(place to insert it) - 1}. */
    static int search(List<? extends Identified> sorted, long id) {
        int low = 0;
        int high = sorted.size() - 1;
        while (low <= high) {
            int middle = (low + high) >>> 1;
            long found = sorted.get(middle).idValue();
            if (found == id) {
                return middle;
            } else if (found < id) {
                low = middle + 1;
            } else {
                high = middle - 1;
            }
        }
        return -low - 1;
    }
}

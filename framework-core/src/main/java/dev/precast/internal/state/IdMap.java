package dev.precast.internal.state;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A map from actor ids to values, sorted by id. The ids are in one array, so a search reads no other memory. */
public final class IdMap<T> {
    private long[] ids = new long[8];
    private final List<T> values = new ArrayList<>();

    public int size() {
        return values.size();
    }

    public T at(int place) {
        return values.get(place);
    }

    public long idAt(int place) {
        return ids[place];
    }

    /** Negative if the id is not there. */
    public int placeOf(long id) {
        return Arrays.binarySearch(ids, 0, values.size(), id);
    }

    public @Nullable T get(long id) {
        int place = placeOf(id);
        return place < 0 ? null : values.get(place);
    }

    /** Replaces whatever had this id. */
    public void put(long id, T value) {
        int found = Arrays.binarySearch(ids, 0, values.size(), id);
        if (found >= 0) {
            values.set(found, value);
            return;
        }
        int place = -found - 1;
        ids = values.size() < ids.length ? ids : Arrays.copyOf(ids, 2 * ids.length);
        System.arraycopy(ids, place, ids, place + 1, values.size() - place);
        ids[place] = id;
        values.add(place, value);
    }

    /** Does nothing unless the id still has this value. */
    public void remove(long id, T value) {
        int place = Arrays.binarySearch(ids, 0, values.size(), id);
        if (place >= 0 && values.get(place) == value) {
            values.remove(place);
            System.arraycopy(ids, place + 1, ids, place, values.size() - place);
        }
    }

    public void removeIf(Predicate<T> unwanted) {
        int kept = 0;
        for (int place = 0; place < values.size(); place++) {
            if (!unwanted.test(values.get(place)) && kept++ < place) {
                ids[kept - 1] = ids[place];
                values.set(kept - 1, values.get(place));
            }
        }
        while (values.size() > kept) {
            values.remove(values.size() - 1);
        }
    }
}

package dev.precast.internal.state;

import dev.precast.internal.layout.HeadLayout;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.ValueInfo;
import dev.precast.internal.layout.WordConversion;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The attributes and variables that do not fit in a state's head. A page is shared with the archetype's defaults until
 * a word of it is changed, so an actor pays only for the pages that it uses, in each copy of its state.
 */
public final class Pages {
    private static final int WORDS = HeadLayout.PAGE_WORDS;

    /** The current pages. Unless this array is {@link #ownTable}, the whole table is shared. */
    private long[][] table;

    private long @Nullable [][] ownTable;

    /** Kept even while unused, so that repeated copies into this state allocate nothing. */
    private long @Nullable [] @Nullable [] ownPages;

    Pages(long[][] shared) {
        table = shared;
    }

    long get(int word) {
        return table[word / WORDS][word % WORDS];
    }

    void set(int word, long value) {
        if (get(word) != value) {
            own(word / WORDS)[word % WORDS] = value;
        }
    }

    /** Whether both use the same array for this page. If so the page is equal, and its words need no comparison. */
    public boolean shares(int page, Pages other) {
        return table[page] == other.table[page];
    }

    void share(long[][] shared) {
        // The table is nearly always this one already, and storing a reference costs a garbage collector's barrier.
        if (table != shared) {
            table = shared;
        }
    }

    void copyFrom(Pages other) {
        if (other.table != other.ownTable) {
            share(other.table);
            return;
        }
        long[][] pages = ownTable();
        for (int page = 0; page < pages.length; page++) {
            if (other.owns(page)) {
                System.arraycopy(other.table[page], 0, own(page), 0, WORDS);
            } else {
                pages[page] = other.table[page];
            }
        }
    }

    public boolean sameAs(Pages other) {
        // TeaVM's deepEquals compares the inner arrays by identity.
        for (int page = 0; page < table.length; page++) {
            if (!Arrays.equals(table[page], other.table[page])) {
                return false;
            }
        }
        return true;
    }

    /**
     * Fills these pages with the source's converted values. Pages that the source shares with its defaults are not
     * converted: they take the target's defaults.
     */
    void convert(ActorState source, long[][] sourceDefaults, long[][] defaults, WordConversion conversion) {
        share(defaults);
        Layout layout = source.layout;
        for (int page = 0; page < defaults.length; page++) {
            long[] words = source.pages.table[page];
            for (int i = 0; i < WORDS && words != sourceDefaults[page] && words != defaults[page]; i++) {
                ValueInfo<?> value = layout.values[layout.head.size + page * WORDS + i];
                set(page * WORDS + i, value == null ? 0 : conversion.convert(value, words[i]));
            }
        }
    }

    private boolean owns(int page) {
        return ownPages != null && table[page] == ownPages[page];
    }

    private long[][] ownTable() {
        if (ownTable == null) {
            ownTable = table.clone();
        } else if (table != ownTable) {
            System.arraycopy(table, 0, ownTable, 0, table.length);
        }
        table = ownTable;
        return table;
    }

    private long[] own(int page) {
        if (!owns(page)) {
            if (ownPages == null) {
                ownPages = new long[table.length][];
            }
            long[] spare = ownPages[page];
            long[] words = spare == null ? new long[WORDS] : spare;
            System.arraycopy(table[page], 0, words, 0, WORDS);
            ownPages[page] = words;
            ownTable()[page] = words;
        }
        return table[page];
    }
}

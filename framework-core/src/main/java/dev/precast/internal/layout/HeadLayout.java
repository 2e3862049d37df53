package dev.precast.internal.layout;

import dev.precast.ability.GameEvent;
import dev.precast.actor.Archetype;
import dev.precast.attribute.Attribute;
import dev.precast.attribute.Visibility;
import dev.precast.cue.Cue;
import dev.precast.effect.Effect;
import dev.precast.id.Definition;
import dev.precast.rules.GameSystem;
import dev.precast.rules.Rules;
import dev.precast.tag.Tag;
import dev.precast.variable.Scope;
import dev.precast.variable.Variable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Where each fixed part of an actor's state lives. What changes most often comes first, because a delta pays for the gaps
 * between changed words.
 */
public final class HeadLayout {
    /** The head has room for this many attributes, and as many variables besides input and interpolated ones. */
    public static final int PAGE_WORDS = 16;

    /** How many pages hold the attributes and variables that do not fit. Their words follow those of the head. */
    public final int pageCount;

    /** All zeros, for states to share. */
    public final long[][] emptyPages;

    public final int flags;
    public final int flagWords;
    public final int teleports;
    public final int archetype;
    public final int spawner;
    public final int born;

    /** How many leading words observers are sent. The rest are simulation state, needed only to step the actor. */
    public final int observedSize;

    public final int serial;
    public final int draws;
    public final int looseTags;
    public final int sharedCounter;
    public final int seed;
    public final int id;
    public final int owner;

    /**
     * Counts the actor's controllers. Each controller numbers its keys from the start, so this tells their presses
     * apart.
     */
    public final int controlEpoch;

    public final int respawns;
    /** The ticks of a lifespan that began before a retune, plus one; otherwise zero. */
    public final int keptLifespan;

    /** The first word of a bit for each attribute and variable, which says that the game has written it. */
    public final int written;

    /** For each word of written bits, the bits that belong to server-only values. */
    public final long[] serverOnlyBits;

    public final int size;

    /** The first word of the values that clients may lack. They have pages of their own, and their written bits follow them. */
    private final int firstServerOnly;

    private final int serverOnlyWritten;

    private final Map<Definition, Integer> values = new HashMap<>();
    private final Map<Definition, Integer> counters = new HashMap<>();

    HeadLayout(Rules rules) {
        List<Definition> paged = new ArrayList<>();
        List<Definition> serverOnly = new ArrayList<>();
        List<Variable> variables = rules.all(Variable.class).stream()
                .filter(variable -> variable.scope() == Scope.ACTOR || variable.scope() == Scope.INPUT)
                .sorted(Comparator.comparing((Variable variable) -> !variable.isInterpolated())
                        .thenComparing(Variable::visibility))
                .toList();
        int room = PAGE_WORDS;
        for (Variable variable : variables) {
            if (rules.isServerOnly(variable)) {
                serverOnly.add(variable);
            } else {
                place(variable, variable.isInterpolated() || variable.scope() == Scope.INPUT || room-- > 0, paged);
            }
        }
        room = PAGE_WORDS;
        for (Attribute attribute : rules.all(Attribute.class)) {
            if (rules.isServerOnly(attribute)) {
                serverOnly.add(attribute);
            } else {
                place(attribute, room-- > 0, paged);
            }
        }
        flags = values.size();
        flagWords = (rules.all(Tag.class).size() + rules.all(Cue.class).size() + 63) / 64;
        teleports = flags + flagWords;
        archetype = teleports + 1;
        spawner = archetype + 1;
        born = spawner + 1;
        observedSize = born + 1;
        serial = observedSize;
        draws = serial + 1;
        looseTags = draws + 1;
        sharedCounter = looseTags + flagWords;
        rules.all(GameSystem.class).stream()
                .flatMap(system -> system.dependencies().stream())
                .filter(used -> used instanceof Cue
                        || used instanceof Effect
                        || used instanceof Archetype
                        || used instanceof GameEvent)
                .forEachOrdered(used -> counters.putIfAbsent(used, sharedCounter + 1 + counters.size()));
        seed = sharedCounter + 1 + counters.size();
        id = seed + 1;
        owner = id + 1;
        controlEpoch = owner + 1;
        respawns = controlEpoch + 1;
        keptLifespan = respawns + 1;
        written = keptLifespan + 1;
        serverOnlyBits = new long[(flags + paged.size() + 63) / 64];
        size = written + serverOnlyBits.length;
        for (int i = 0; i < paged.size(); i++) {
            values.put(paged.get(i), size + i);
        }
        firstServerOnly = size + pagesFor(paged.size()) * PAGE_WORDS;
        for (int i = 0; i < serverOnly.size(); i++) {
            values.put(serverOnly.get(i), firstServerOnly + i);
        }
        serverOnlyWritten = firstServerOnly + serverOnly.size();
        pageCount = pagesFor(paged.size()) + pagesFor(serverOnly.size() + (serverOnly.size() + 63) / 64);
        emptyPages = new long[pageCount][];
        Arrays.fill(emptyPages, new long[PAGE_WORDS]);

        variables.forEach(variable -> noteVisibility(variable, variable.visibility()));
        rules.all(Attribute.class).forEach(attribute -> noteVisibility(attribute, attribute.visibility()));
    }

    private void noteVisibility(Definition value, Visibility visibility) {
        if (visibility == Visibility.SERVER && wordOf(value) < firstServerOnly) {
            int bit = writtenBit(wordOf(value));
            serverOnlyBits[bit >>> 6] |= 1L << bit;
        }
    }

    /** The index of a value's bit among the written bits. */
    public int writtenBit(int word) {
        return word < size ? word : word < firstServerOnly ? word - size + flags : word - firstServerOnly;
    }

    /** The word that holds a value's {@link #writtenBit}. */
    public int writtenWord(int word) {
        return (word < firstServerOnly ? written : serverOnlyWritten) + (writtenBit(word) >>> 6);
    }

    private static int pagesFor(int words) {
        return (words + PAGE_WORDS - 1) / PAGE_WORDS;
    }

    private void place(Definition value, boolean inHead, List<Definition> paged) {
        if (inHead) {
            values.put(value, values.size());
        } else {
            paged.add(value);
        }
    }

    int wordOf(Definition value) {
        return values.getOrDefault(value, -1);
    }

    /**
     * The word that counts how often systems have raised this definition. A system's one-shot has no other identity.
     */
    public int counterOf(Definition raised) {
        Integer word = counters.get(raised);
        return word == null ? sharedCounter : word;
    }
}

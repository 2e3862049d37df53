package dev.precast.internal.layout;

import dev.precast.ability.GameEvent;
import dev.precast.actor.Archetype;
import dev.precast.attribute.Attribute;
import dev.precast.cue.Cue;
import dev.precast.effect.Effect;
import dev.precast.id.Definition;
import dev.precast.rules.GameSystem;
import dev.precast.rules.Rules;
import dev.precast.tag.Tag;
import dev.precast.variable.Scope;
import dev.precast.variable.Variable;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;

/**
 * Where each fixed part of an actor's state lives. What changes most often comes first, because a delta pays for the gaps
 * between changed words.
 */
public final class HeadLayout {
    public final int attributes;
    public final int flags;
    public final int flagWords;
    public final int teleports;
    public final int archetype;
    public final int spawner;
    public final int born;
    // From here on, observers get nothing.
    public final int serial;
    public final int draws;
    public final int looseTags;
    public final int sharedCounter;
    public final int seed;
    public final int id;
    public final int size;

    private final Map<Definition, Integer> variables = new HashMap<>();
    private final Map<Definition, Integer> counters = new HashMap<>();

    HeadLayout(Rules rules) {
        rules.all(Variable.class).stream()
                .filter(variable -> variable.scope() == Scope.ACTOR || variable.scope() == Scope.INPUT)
                .sorted(Comparator.comparing((Variable variable) -> !variable.isInterpolated())
                        .thenComparing(Variable::visibility))
                .forEachOrdered(variable -> variables.put(variable, variables.size()));
        attributes = variables.size();
        flags = attributes + rules.all(Attribute.class).size();
        flagWords = (rules.all(Tag.class).size() + rules.all(Cue.class).size() + 63) / 64;
        teleports = flags + flagWords;
        archetype = teleports + 1;
        spawner = archetype + 1;
        born = spawner + 1;
        serial = born + 1;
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
        size = id + 1;
    }

    int wordOf(Variable variable) {
        return variables.getOrDefault(variable, -1);
    }

    /** The word that counts how often systems have raised this, which is all the identity that such a one-shot has. */
    public int counterOf(Definition raised) {
        Integer word = counters.get(raised);
        return word == null ? sharedCounter : word;
    }
}

package dev.precast.internal.engine.events;

import dev.precast.internal.engine.context.Surroundings;
import dev.precast.internal.layout.VariableInfo;
import dev.precast.internal.state.AbilityRows;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.EffectRows;
import java.util.function.LongUnaryOperator;

/**
 * Names a spawn before the server has given it an id. The handle derives from the spawner and the spawn's one-shot
 * identity, so it is the same on every machine. It also seeds the spawn's random stream, and decides when the spawn
 * steps.
 */
public final class Handles {
    private static final int HASH_BITS = 32;
    private static final long HASH = (1L << HASH_BITS) - 1;
    private static final int LAST_GENERATION = 15;
    private static final long HANDLE = (long) LAST_GENERATION << HASH_BITS | HASH;
    private static final long AFTER_ALL_IDS = 1L << 62;

    private Handles() {}

    /** The top bits count generations, so that a spawn steps after its spawner. */
    public static long derive(ActorState spawner, long identity, Surroundings group) {
        long generation = spawner.isSpawn() ? Math.min(LAST_GENERATION, (of(spawner) >>> HASH_BITS) + 1) : 0;
        long hash = Causes.mix(Causes.mix(spawner.seed()) + identity);
        // Skip a hash that another spawn in the group already has.
        while (group.findMember(provisionalId(generation << HASH_BITS | (hash & HASH))) != null) {
            hash++;
        }
        return generation << HASH_BITS | (hash & HASH);
    }

    public static long of(ActorState spawn) {
        return spawn.seed() & HANDLE;
    }

    public static long provisionalId(long handle) {
        return -1 - handle;
    }

    /** Assigned actors come first, by id, and then spawns, by handle. */
    public static long orderOf(ActorState owned) {
        return owned.isSpawn() ? AFTER_ALL_IDS + of(owned) : owned.id();
    }

    public static long orderOfProvisional(long id) {
        return AFTER_ALL_IDS + ((-1 - id) & (AFTER_ALL_IDS - 1));
    }

    /** Replaces each provisional id that a state holds. */
    public static void rename(ActorState state, LongUnaryOperator idOf) {
        for (VariableInfo variable : state.layout.idVariables) {
            state.setWord(variable.word, renamed(state.variable(variable), idOf));
        }
        for (int row = 0; row < state.abilities.count(); row++) {
            rename(state.abilities, row, idOf);
        }
        EffectRows effects = state.effects;
        for (int row = 0; row < effects.count(); row++) {
            for (int i = 0; effects.isUsed(row) && i < effects.info(row).inputs.length; i++) {
                if (effects.info(row).inputs[i].subject() instanceof VariableInfo variable && variable.isId) {
                    effects.setInput(row, i, renamed(effects.input(row, i), idOf));
                }
            }
        }
    }

    private static void rename(AbilityRows rows, int row, LongUnaryOperator idOf) {
        rows.setTarget(row, renamed(rows.target(row), idOf));
        VariableInfo[] variables = rows.info(row).variables;
        for (int i = 0; i < variables.length; i++) {
            if (variables[i].isId) {
                rows.setWord(row, AbilityRows.VARIABLES + i, renamed(rows.variable(row, i), idOf));
            }
        }
    }

    private static long renamed(long id, LongUnaryOperator idOf) {
        return id < 0 ? idOf.applyAsLong(id) : id;
    }
}

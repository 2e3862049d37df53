package dev.precast.internal.recording;

import dev.precast.internal.authority.ServerActor;
import dev.precast.internal.layout.AttributeInfo;
import dev.precast.internal.layout.Audience;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.ValueInfo;
import dev.precast.internal.layout.VariableInfo;
import dev.precast.internal.state.AbilityRows;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.EffectRows;
import dev.precast.internal.state.FlagSources;
import dev.precast.internal.state.IdMap;
import dev.precast.internal.state.KindWord;
import dev.precast.internal.state.Words;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Writes how actors differ from when it last wrote them, as {@link Blocks}. */
final class ActorWriter {
    /** The state of one actor as a reader of the recording has it. */
    private static final class Written {
        final ActorState state;
        final long[] trend = new long[Blocks.WIDTH];
        final long[] enemyFlags;
        /** The keys of the blocks that it has been sent. */
        final BitSet keys = new BitSet();

        @Nullable
        Audience audience;

        Written(Layout layout) {
            state = new ActorState(layout);
            enemyFlags = new long[layout.head.flagWords];
        }
    }

    private final Layout layout;
    private final VariableInfo[] variables;
    private final boolean derivesEnemyFlags;
    private final IdMap<Written> written = new IdMap<>();
    private final long[] before = new long[Blocks.WIDTH];
    private final long[] after = new long[Blocks.WIDTH];
    private final long[] enemyFlags;
    private final ByteSink out = new ByteSink();
    private Written writing;
    private int blocks;
    private long tick;

    /** @param derivesEnemyFlags whether it is given a world's own states, which hold every source of each tag */
    ActorWriter(Layout layout, RecordingSchema.Places places, boolean derivesEnemyFlags) {
        this.layout = layout;
        this.derivesEnemyFlags = derivesEnemyFlags && layout.hasTeamSecrets;
        variables = places.actorVariables();
        writing = new Written(layout);
        enemyFlags = new long[layout.head.flagWords];
    }

    /** Makes the next frame a keyframe. */
    void forgetAll() {
        written.removeIf(actor -> true);
        blocks = 0;
    }

    /** Returns whether the actor had been written. */
    boolean forget(long id) {
        Written actor = written.get(id);
        if (actor != null) {
            written.remove(id, actor);
            blocks -= actor.keys.cardinality();
        }
        return actor != null;
    }

    /** Returns the blocks that have changed, valid until the next call. Values that the audience may not see count as zero. */
    ByteSink write(long id, ActorState state, Audience audience, long frameTick) {
        Written old = written.get(id);
        if (old == null) {
            old = new Written(layout);
            written.put(id, old);
        }
        out.clear();
        tick = frameTick;
        writing = old;
        Audience former = old.audience == null ? audience : old.audience;
        if (old.audience != audience || !hasSameIdentity(old.state, state)) {
            Arrays.fill(before, 0);
            if (old.audience != null) {
                identity(old.state, former, before);
            }
            identity(state, audience, after);
            block(Blocks.IDENTITY, 0, Blocks.AUDIENCE + 1);
        }
        writeValues(old.state, former, state, audience);
        writeFlags(old, state);
        if (former != audience || !state.abilities.sameAs(old.state.abilities)) {
            writeAbilities(old.state.abilities, former, state.abilities, audience);
            old.state.abilities.copyFrom(state.abilities);
        }
        if (former != audience || !state.effects.sameAs(old.state.effects)) {
            writeEffects(old.state.effects, former, state.effects, audience);
            old.state.effects.copyFrom(state.effects);
        }
        old.state.copyWordsFrom(state);
        old.audience = audience;
        return out;
    }

    /** Like {@link #write}, for an actor of the true world. */
    ByteSink write(ServerActor actor, Audience audience, long frameTick) {
        write(actor.idValue(), actor.state(), audience, frameTick);
        if (actor.isGone() && actor.isConcealedFrom(0)) {
            Arrays.fill(before, 0);
            Arrays.fill(after, 0);
            after[Blocks.LEFT_CONCEALED] = 1;
            block(Blocks.IDENTITY, 0, Blocks.LEFT_CONCEALED + 1);
        }
        return out;
    }

    private void block(int table, int index, int width) {
        int key = Blocks.key(table, index);
        int size = out.size();
        Blocks.write(out, key, before, after, width, tick, writing.trend);
        if (out.size() > size && !writing.keys.get(key)) {
            writing.keys.set(key);
            blocks++;
        }
    }

    private boolean hasSameIdentity(ActorState old, ActorState state) {
        return old.head[layout.head.archetype] == state.head[layout.head.archetype]
                && old.spawner() == state.spawner()
                && old.owner() == state.owner()
                && old.teleports() == state.teleports();
    }

    private void identity(ActorState state, Audience audience, long[] into) {
        into[Blocks.KIND] = KindWord.archetype(state.head[layout.head.archetype]) + 1L;
        into[Blocks.TEAM] = state.team();
        into[Blocks.SPAWNER] = state.spawner();
        into[Blocks.OWNER] = state.owner();
        into[Blocks.TELEPORTS] = state.teleports();
        into[Blocks.AUDIENCE] = Blocks.AUDIENCES.indexOf(audience);
    }

    private void writeValues(ActorState old, Audience former, ActorState state, Audience audience) {
        boolean samePages = former == audience && layout.head.pageCount > 0 && state.pages.sameAs(old.pages);
        for (int first = 0; first < variables.length; first += Blocks.WIDTH) {
            if (samePages && variables[first].word >= layout.head.size) {
                break;
            }
            int width = Math.min(Blocks.WIDTH, variables.length - first);
            for (int i = 0; i < width; i++) {
                before[i] = seen(old, variables[first + i], former);
                after[i] = seen(state, variables[first + i], audience);
            }
            block(Blocks.VARIABLES, first / Blocks.WIDTH, width);
        }
        int perBlock = Blocks.WIDTH / 2;
        for (int first = 0; first < layout.attributes.size(); first += perBlock) {
            if (samePages && layout.attributes.at(first).word >= layout.head.size) {
                break;
            }
            int count = Math.min(perBlock, layout.attributes.size() - first);
            int word = layout.attributes.at(first).word;
            if (former == audience
                    && layout.attributes.at(first + count - 1).word < layout.head.size
                    && Words.same(old.head, word, state.head, word, count)) {
                continue;
            }
            for (int i = 0; i < count; i++) {
                attribute(seen(old, layout.attributes.at(first + i), former), before, 2 * i);
                attribute(seen(state, layout.attributes.at(first + i), audience), after, 2 * i);
            }
            block(Blocks.ATTRIBUTES, first / perBlock, 2 * count);
        }
    }

    private static long seen(ActorState state, ValueInfo<?> value, Audience audience) {
        return audience.sees(value) ? state.word(value.word) : 0;
    }

    /** Stores the bits of the current value, and the bits in which the base differs from it. */
    private static void attribute(long word, long[] into, int at) {
        into[at] = VariableInfo.bits(AttributeInfo.current(word));
        into[at + 1] = VariableInfo.bits(AttributeInfo.base(word)) ^ into[at];
    }

    private void writeFlags(Written old, ActorState state) {
        writeWords(Blocks.FLAGS, old.state.head, state.head, layout.head.flags);
        if (derivesEnemyFlags) {
            FlagSources.collect(state, Audience.OBSERVER, enemyFlags, 0);
            for (int word = 0; word < enemyFlags.length; word++) {
                enemyFlags[word] ^= state.head[layout.head.flags + word];
            }
            writeWords(Blocks.ENEMY_FLAGS, old.enemyFlags, enemyFlags, 0);
            System.arraycopy(enemyFlags, 0, old.enemyFlags, 0, enemyFlags.length);
        }
    }

    private void writeWords(int table, long[] old, long[] words, int at) {
        for (int first = 0; first < layout.head.flagWords; first += Blocks.WIDTH) {
            int width = Math.min(Blocks.WIDTH, layout.head.flagWords - first);
            for (int i = 0; i < width; i++) {
                before[i] = old[at + first + i];
                after[i] = words[at + first + i];
            }
            block(table, first / Blocks.WIDTH, width);
        }
    }

    private void writeAbilities(AbilityRows old, Audience former, AbilityRows rows, Audience audience) {
        for (int row = 0; row < Math.max(old.count(), rows.count()); row++) {
            if (former != audience || !rows.sameRow(row, old)) {
                ability(old, row, before);
                ability(rows, row, after);
                block(Blocks.ABILITY, row, Blocks.REFILL_END + 1);
                for (int first = 0; first < layout.abilityValues; first += Blocks.WIDTH) {
                    int width = Math.min(Blocks.WIDTH, layout.abilityValues - first);
                    for (int i = 0; i < width; i++) {
                        before[i] = variable(old, row, first + i, former);
                        after[i] = variable(rows, row, first + i, audience);
                    }
                    block(Blocks.ABILITY_VARIABLES, row * Blocks.VARIABLE_BLOCKS_PER_ROW + first / Blocks.WIDTH, width);
                }
            }
        }
    }

    private static void ability(AbilityRows rows, int row, long[] into) {
        Arrays.fill(into, 0);
        if (rows.isUsed(row)) {
            into[Blocks.KIND] = rows.info(row).index + 1L;
            into[Blocks.START] = rows.start(row);
            into[Blocks.END] = rows.end(row);
            into[Blocks.LEVEL] = rows.isActive(row) ? rows.level(row) : 0;
            into[Blocks.TARGET] = rows.target(row);
            into[Blocks.PHASE] = rows.phaseIndex(row);
            into[Blocks.GRANTED_LEVEL] = rows.grantedLevel(row);
            into[Blocks.CHARGES_USED] = rows.chargesUsed(row);
            into[Blocks.REFILL_START] = rows.refillStart(row);
            into[Blocks.REFILL_END] = rows.refillEnd(row);
        }
    }

    private static long variable(AbilityRows rows, int row, int place, Audience audience) {
        return rows.isActive(row)
                        && place < rows.info(row).variables.length
                        && audience.sees(rows.info(row).variables[place])
                ? rows.variable(row, place)
                : 0;
    }

    private void writeEffects(EffectRows old, Audience former, EffectRows rows, Audience audience) {
        for (int row = 0; row < Math.max(old.count(), rows.count()); row++) {
            if (former != audience || !rows.sameRow(row, old)) {
                effect(old, row, before);
                effect(rows, row, after);
                block(Blocks.EFFECT, row, Blocks.HANDLE + 1);
                int inputs = Math.max(inputCount(old, row), inputCount(rows, row));
                for (int first = 0; first < inputs; first += Blocks.WIDTH) {
                    int width = Math.min(Blocks.WIDTH, inputs - first);
                    for (int i = 0; i < width; i++) {
                        before[i] = variable(old, row, first + i, former);
                        after[i] = variable(rows, row, first + i, audience);
                    }
                    block(Blocks.EFFECT_VARIABLES, row * Blocks.VARIABLE_BLOCKS_PER_ROW + first / Blocks.WIDTH, width);
                }
            }
        }
    }

    private static void effect(EffectRows rows, int row, long[] into) {
        Arrays.fill(into, 0);
        if (rows.isUsed(row)) {
            into[Blocks.KIND] = rows.info(row).index + 1L;
            into[Blocks.START] = rows.start(row);
            into[Blocks.END] = rows.end(row);
            into[Blocks.LEVEL] = rows.level(row) - 1L;
            into[Blocks.SOURCE] = rows.source(row);
            into[Blocks.STACKS] = rows.stacks(row) - 1L;
            into[Blocks.ORDER] = rows.serial(row);
            for (int position = 0; position < Blocks.TAGS; position++) {
                into[Blocks.FIRST_TAG + position] = rows.tag(row, position) + 1L;
            }
            into[Blocks.INHIBITED] = rows.isInhibited(row) ? 1 : 0;
            into[Blocks.HANDLE] = rows.handle(row);
        }
    }

    private static int inputCount(EffectRows rows, int row) {
        return rows.isUsed(row) ? rows.info(row).inputs.length : 0;
    }

    /** An effect's captures of its source are left out, since no view reads them. */
    private static long variable(EffectRows rows, int row, int place, Audience audience) {
        return place < inputCount(rows, row)
                        && rows.info(row).inputs[place].subject() instanceof VariableInfo variable
                        && audience.sees(variable)
                ? rows.input(row, place)
                : 0;
    }

    /** How many blocks a reader holds for the actors that it has. */
    int blocks() {
        return blocks;
    }
}

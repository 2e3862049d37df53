package dev.precast.internal.state;

import static java.util.Objects.requireNonNull;

import dev.precast.actor.Progress;
import dev.precast.id.ActorId;
import dev.precast.internal.layout.AbilityInfo;
import dev.precast.internal.layout.ArchetypeInfo;
import dev.precast.internal.layout.AttributeInfo;
import dev.precast.internal.layout.Audience;
import dev.precast.internal.layout.Defaults;
import dev.precast.internal.layout.EffectInfo;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.ValueInfo;
import dev.precast.internal.layout.VariableInfo;
import dev.precast.variable.Scope;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The whole state of one actor, packed in 64-bit words. The head holds the fixed fields and the first attributes and
 * variables, the pages hold the other values, and each ability and effect has a row. Two states with the same words
 * behave the same from then on.
 */
public final class ActorState {
    public final Layout layout;
    public final long[] head;
    public final Pages pages;
    public final AbilityRows abilities;
    public final EffectRows effects;

    /**
     * The effects that wait to land, each until its end tick. Null if no effect in the rules is delivered when seen.
     */
    public final @Nullable EffectRows waiting;

    /** No timer is due before this tick. It is only a hint, so it is not part of the words. */
    public long due;

    /** What the interpolated variables were before the last tick that changed one. Only drawing reads it. */
    public @Nullable Motion motion;

    /** Set while the actor is being torn down, and for good once it has despawned, so that nothing starts on it. */
    public boolean closed;

    /** Goes up at each respawn and at the despawn, so that code in progress can tell that a hook has caused either. */
    public int life;

    /** How many nested attribute operations are open on the actor. */
    public int openOperations;

    /** Whether effects have been added or removed since the tag reactions last ran. */
    public boolean reactionOwed;

    /** How many calls of {@code atOnce} are open. Grants by tags and effects wait for the last to end. */
    public int openBatches;

    /** While the actor is being equipped: the abilities that start on grant, which wait until the equipping ends. */
    public @Nullable List<AbilityInfo> startsOnceEquipped;

    /**
     * Numbers the causes that authority code raises on this actor, counting down. It is kept per actor, because gaps in
     * a world-wide count would tell owners about hidden actors.
     */
    public int unpredictedCauses;

    /**
     * Replaces {@link #unpredictedCauses} in rules with shared actors, where other clients see the resulting
     * identities.
     */
    public @Nullable RaisedByType unpredictedByType;

    /** For a spawn, on the server only: its owner's stats when it spawned. {@link #copyFrom} does not copy them. */
    public @Nullable OwnerStats ownerStats;

    /** On a client: the audience that this copy was made for. It is not part of the words. */
    public Audience heldBy = Audience.OWNER;

    private ActorId actorId = ActorId.NONE;

    public ActorState(Layout layout) {
        this.layout = layout;
        head = new long[layout.head.size];
        pages = new Pages(layout.head.emptyPages);
        abilities = new AbilityRows(layout);
        effects = new EffectRows(layout);
        waiting = layout.delivers ? new EffectRows(layout) : null;
    }

    /** Copies the head and the pages, but not the rows. */
    public void copyWordsFrom(ActorState other) {
        System.arraycopy(other.head, 0, head, 0, head.length);
        if (layout.head.pageCount > 0) {
            pages.copyFrom(other.pages);
        }
    }

    public void copyFrom(ActorState other) {
        copyWordsFrom(other);
        abilities.copyFrom(other.abilities);
        effects.copyFrom(other.effects);
        if (waiting != null) {
            waiting.copyFrom(requireNonNull(other.waiting));
        }
        due = other.due;
    }

    /** The room that {@link #pack} needs. */
    public int mostPackedWords() {
        return head.length
                + abilities.mostPackedWords()
                + effects.mostPackedWords()
                + (waiting == null ? 0 : waiting.mostPackedWords());
    }

    /** Writes all but the pages as one run of words, and returns its length. */
    public int pack(long[] into) {
        System.arraycopy(head, 0, into, 0, head.length);
        int end = effects.pack(into, abilities.pack(into, head.length));
        return waiting == null ? end : waiting.pack(into, end);
    }

    public void unpack(long[] from, int at) {
        System.arraycopy(from, at, head, 0, head.length);
        int end = effects.unpack(from, abilities.unpack(from, at + head.length));
        if (waiting != null) {
            waiting.unpack(from, end);
        }
        due = 0;
    }

    /** Sets the head and the pages to these defaults, and removes all abilities and effects. */
    public void resetTo(Defaults.Words defaults) {
        System.arraycopy(defaults.head, 0, head, 0, head.length);
        pages.share(defaults.pages);
        clearRows();
        due = 0;
    }

    /** Reads a word. Indexes past the end of the head continue in the pages. */
    public long word(int word) {
        return word < head.length ? head[word] : pages.get(word - head.length);
    }

    public void setWord(int word, long value) {
        if (word < head.length) {
            head[word] = value;
        } else {
            pages.set(word - head.length, value);
        }
    }

    public void clear() {
        Arrays.fill(head, 0);
        pages.share(layout.head.emptyPages);
        clearRows();
        due = 0;
    }

    public void clearRows() {
        abilities.clear();
        effects.clear();
        if (waiting != null) {
            waiting.clear();
        }
    }

    public boolean sameAs(ActorState other) {
        return Arrays.equals(head, other.head) && hasSameBody(other);
    }

    /** Whether all but the head is the same. */
    public boolean hasSameBody(ActorState other) {
        return (layout.head.pageCount == 0 || pages.sameAs(other.pages))
                && abilities.sameAs(other.abilities)
                && effects.sameAs(other.effects)
                && (waiting == null || waiting.sameAs(requireNonNull(other.waiting)));
    }

    public long prefetch() {
        return Prefetch.words(head, 0, head.length) + abilities.prefetch() + effects.prefetch();
    }

    public void wakeAt(long tick) {
        due = Math.min(due, tick);
    }

    /** A number that changes with every edit to this object's abilities or effects that observers may be sent. */
    public long observedEdits() {
        return (long) abilities.edits << Integer.SIZE | Integer.toUnsignedLong(effects.edits - effects.periodEdits);
    }

    public long id() {
        return head[layout.head.id];
    }

    public ActorId actorId() {
        if (actorId.value() != id()) {
            actorId = new ActorId(id());
        }
        return actorId;
    }

    public void setId(long id) {
        head[layout.head.id] = id;
    }

    public ArchetypeInfo archetype() {
        return layout.archetypes.at(KindWord.archetype(head[layout.head.archetype]));
    }

    public int team() {
        return KindWord.team(head[layout.head.archetype]);
    }

    public void setTeam(int team) {
        head[layout.head.archetype] = KindWord.withTeam(kind(), team);
    }

    /** See {@link KindWord}. */
    public long kind() {
        return head[layout.head.archetype];
    }

    /** Whether the actor is shared, because of its archetype or its owner. */
    public boolean isShared() {
        return KindWord.isShared(kind(), layout);
    }

    /**
     * Whether only the server may run the effect on this actor, because the actor is shared and the effect uses
     * secrets.
     */
    public boolean keepsFromClients(EffectInfo effect) {
        return effect.touchesSecrets && isShared();
    }

    /** Whether clients lack the numbers that they would need to run this instance's periods and follow-ups. */
    public boolean withholdsNumbers(EffectRows rows, int row) {
        return isShared() ? !rows.info(row).isOpen : rows.source(row) != EffectRows.SELF;
    }

    /** Whether this audience receives every value that the attribute is computed from. */
    public boolean canWorkOut(Audience audience, AttributeInfo attribute) {
        if (!attribute.mayFollowHidden || audience == Audience.SERVER || audience == Audience.OWNER) {
            return true;
        }
        for (int row = 0; row < effects.count(); row++) {
            if (effects.isInForce(row) && !audience.seesLiveReads(effects.info(row), attribute)) {
                return false;
            }
        }
        return audience.seesInputsOf(attribute);
    }

    public void setOwnerIsShared(boolean isShared) {
        head[layout.head.archetype] = KindWord.withSharedOwner(kind(), layout, isShared);
    }

    /** For a state that was projected for observers: whether it is the allies' copy or the others'. */
    public Audience observedAs() {
        return KindWord.isMarked(head[layout.head.archetype]) ? Audience.ALLY : Audience.OBSERVER;
    }

    public boolean isConcealed() {
        for (int tag : layout.concealingTags) {
            if (hasFlag(tag)) {
                return true;
            }
        }
        return false;
    }

    public long spawner() {
        return head[layout.head.spawner];
    }

    /** The id of the actor's owner, or zero. */
    public long owner() {
        return head[layout.head.owner] >>> 1;
    }

    /** Whether the actor has its owner because a step spawned it. False for an assigned actor. */
    public boolean isSpawn() {
        return (head[layout.head.owner] & 1) != 0;
    }

    public void setOwner(long owner, boolean asSpawn) {
        head[layout.head.owner] = owner << 1 | (asSpawn ? 1 : 0);
    }

    public int controlEpoch() {
        return (int) head[layout.head.controlEpoch];
    }

    public void setControlEpoch(int epoch) {
        head[layout.head.controlEpoch] = epoch;
    }

    public long seed() {
        return head[layout.head.seed];
    }

    /** The tick at whose end the actor's lifespan is over. */
    public long endOfLife() {
        long kept = head[layout.head.keptLifespan];
        long lifespan = kept > 0 ? kept - 1 : archetype().numbers.lifespanTicks;
        return lifespan == 0 ? Progress.NEVER : born() + lifespan;
    }

    /** One coordinate of the actor's position. In a 2D game the third is zero. */
    public float coordinate(int axis) {
        VariableInfo[] position = layout.sight.position;
        return axis < position.length ? VariableInfo.asFloat(variable(position[axis])) : 0;
    }

    /** The tick in which the actor last spawned or respawned. */
    public long born() {
        return head[layout.head.born];
    }

    public void setOrigin(ArchetypeInfo archetype, long spawner, long born, long seed) {
        head[layout.head.archetype] = archetype.index;
        head[layout.head.spawner] = spawner;
        head[layout.head.born] = born;
        head[layout.head.seed] = seed;
    }

    /** How often the actor has respawned. It identifies the current life on both the owner's client and the server. */
    public long respawns() {
        return head[layout.head.respawns];
    }

    /** Records a respawn in this tick. */
    public void setBorn(long tick) {
        head[layout.head.respawns]++;
        head[layout.head.born] = tick;
        head[layout.head.keptLifespan] = 0;
    }

    public long teleports() {
        return head[layout.head.teleports];
    }

    public void markTeleported(long tick) {
        head[layout.head.teleports]++;
        motion().jumpAt(tick);
    }

    public Motion motion() {
        if (motion == null) {
            motion = new Motion(layout);
        }
        return motion;
    }

    public long nextSerial() {
        return ++head[layout.head.serial];
    }

    /** The next value of the actor's random stream, before mixing. */
    public long nextDraw() {
        head[layout.head.draws]++;
        return randomPosition();
    }

    /** The seed with which a new random stream would continue this one. */
    public long randomPosition() {
        return head[layout.head.seed] + head[layout.head.draws] * 0x9E3779B97F4A7C15L;
    }

    public float current(AttributeInfo attribute) {
        return AttributeInfo.current(word(attribute.word));
    }

    public float base(AttributeInfo attribute) {
        return AttributeInfo.base(word(attribute.word));
    }

    public void setAttribute(AttributeInfo attribute, float base, float current) {
        setWord(attribute.word, AttributeInfo.pack(base, current));
    }

    public long variable(VariableInfo variable) {
        return word(variable.word);
    }

    public void setVariable(VariableInfo variable, long bits, long tick) {
        if (variable.definition.isInterpolated()) {
            motion().beforeMove(this, tick);
        }
        setWord(variable.word, bits);
        // Only a value that equals the initial one needs the written bit. For any other, the bit would waste traffic.
        if (bits == variable.initial && variable.scope == Scope.ACTOR) {
            setWritten(variable, true);
        }
    }

    /** Whether the value was set on this actor. This tells a set value from a default when the two are equal. */
    public boolean isWritten(ValueInfo<?> value) {
        int bit = layout.head.writtenBit(value.word);
        return (word(layout.head.writtenWord(value.word)) >>> bit & 1) != 0;
    }

    public void setWritten(ValueInfo<?> value, boolean isWritten) {
        int bit = layout.head.writtenBit(value.word);
        int word = layout.head.writtenWord(value.word);
        setWord(word, isWritten ? word(word) | 1L << bit : word(word) & ~(1L << bit));
    }

    /** Takes one word for each of the layout's inputs. */
    public void setInputs(long[] frames, int offset) {
        for (int i = 0; i < layout.inputs.length; i++) {
            head[layout.inputs[i].word] = frames[offset + i];
        }
    }

    public void copyInputsTo(long[] frame) {
        for (int i = 0; i < layout.inputs.length; i++) {
            frame[i] = head[layout.inputs[i].word];
        }
    }

    public void neutraliseInputs() {
        for (VariableInfo input : layout.inputs) {
            head[input.word] = input.initial;
        }
    }

    /** Takes a tag's index, or a lasting cue's flag. */
    public boolean hasFlag(int flag) {
        return (head[layout.head.flags + (flag >>> 6)] >>> flag & 1) != 0;
    }

    public boolean hasLooseTag(int tag) {
        return (head[layout.head.looseTags + (tag >>> 6)] >>> tag & 1) != 0;
    }

    public void setLooseTag(int tag, boolean present) {
        int word = layout.head.looseTags + (tag >>> 6);
        head[word] = present ? head[word] | 1L << tag : head[word] & ~(1L << tag);
    }
}

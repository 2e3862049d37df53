package dev.precast.internal.engine.events;

import dev.precast.ability.Moment;
import dev.precast.internal.engine.context.Command;
import dev.precast.internal.engine.context.StepContext;
import dev.precast.internal.layout.Compiled;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.Pool;
import dev.precast.internal.state.RaisedByType;

/**
 * Gives one-shots, activations and effects identities that stay the same in a replay.
 *
 * <p>The low half of an identity is its <em>root</em>: the prediction key of the press that began it, and the actor's
 * control epoch at that press. Without a press, the root is zero. The high half hashes the path from the root. Each
 * link of the path adds the type of thing that was raised, and how many of that type came before it. Ticks and payloads
 * are left out, because a correction can change them.
 */
public final class Causes {
    private static final long ROOT = 0xFFFF_FFFFL;
    private static final int KEY_BITS = 20;
    private static final long KEY = (1L << KEY_BITS) - 1;

    /** Epochs run from 1 to this and start again, so no press has a root of zero. */
    public static final int EPOCHS = (1 << (Integer.SIZE - KEY_BITS)) - 1;

    private static final class Scope {
        long cause;
        long anchor;
        long mark;
        int firstCount;
    }

    private static final class Count {
        int type;
        int raised;
    }

    private final StepContext context;
    private final Pool<Scope> scopes = new Pool<>(Scope::new);
    private final Pool<Count> counts = new Pool<>(Count::new);

    public Causes(StepContext context) {
        this.context = context;
    }

    public static long of(long root, long path) {
        return (path << 32) | (root & ROOT);
    }

    public static long root(long identity) {
        return identity & ROOT;
    }

    public static long path(long identity) {
        return identity >>> 32;
    }

    /** A cause for an effect or activation from a save. Its original cause has no meaning in this world. */
    public static long ofRestored(Compiled<?> subject, long ordinal) {
        return derive(0, ~subject.type, ordinal);
    }

    /**
     * A cause for an effect that lands after waiting. Its ordinal is far from those of restored effects, which count up
     * from one.
     */
    public static long ofLanding(Compiled<?> effect, long serial) {
        return derive(0, ~effect.type, Long.MIN_VALUE + serial);
    }

    /**
     * A cause for whatever a predicted hit sets off on its victim. All hits of one press share a root with no epoch, so
     * a client still recognises a hit after a correction has moved it to another pulse.
     */
    public static long ofHit(ActorState attacker, OneShot hit) {
        // A spawn's id differs between machines until it is confirmed.
        long name = mix(attacker.isSpawn() ? attacker.seed() : attacker.id());
        return derive(1 + (mix(name + root(hit.identity)) >>> 1) % KEY, hit.subject, name + hit.identity);
    }

    /** Whether the identity began with another actor's hit. */
    public static boolean isOfHit(long identity) {
        return epoch(identity) == 0 && root(identity) != 0;
    }

    /** The identity that a moment's hook gives to the first thing of this type that it raises. */
    public static long ofFirstRaised(OneShot shot, Compiled<?> raised) {
        return derive(ofMark(shot.anchor, shot.mark, shot.moment.which == Moment.INTERRUPT ? 1 : 0), raised.type, 1);
    }

    private static long ofMark(long anchor, long mark, int variant) {
        return derive(anchor, variant + 1, mark);
    }

    public static long rootOf(int epoch, long key) {
        return (long) epoch << KEY_BITS | (key & KEY);
    }

    /** The low bits of the key that an identity began with. */
    public static long key(long identity) {
        return identity & KEY;
    }

    /** Zero unless the identity began with a press. */
    public static int epoch(long identity) {
        return (int) (root(identity) >>> KEY_BITS);
    }

    public static int nextEpoch(int epoch) {
        return epoch % EPOCHS + 1;
    }

    /** Whether the identity began with a press by a later controller than the one with this epoch. */
    public static boolean isAfterEpoch(long identity, int epoch) {
        int later = Math.floorMod(epoch(identity) - epoch, EPOCHS);
        return epoch(identity) != 0 && later > 0 && later < EPOCHS / 2;
    }

    public static long ofCommand(ActorState state, Command command) {
        int epoch = command.relayedEpoch != 0 ? command.relayedEpoch : state.controlEpoch();
        return of(rootOf(epoch, command.key), command.ability + 1L);
    }

    /** A completion and an interrupt share one identity, since an activation ends only once. */
    public static long ofMoment(long activation, long mark) {
        return derive(activation, 0, mark);
    }

    public static long derive(long cause, int type, long ordinal) {
        return of(cause, (mix(mix(cause + type * 0x9E3779B97F4A7C15L) + ordinal) >>> 32) | 1);
    }

    /** The finaliser of SplitMix64. */
    public static long mix(long value) {
        long mixed = (value ^ (value >>> 30)) * 0xBF58476D1CE4E5B9L;
        mixed = (mixed ^ (mixed >>> 27)) * 0x94D049BB133111EBL;
        return mixed ^ (mixed >>> 31);
    }

    public void enter(long cause, long anchor, long mark) {
        Scope scope = scopes.add();
        scope.cause = cause;
        scope.anchor = anchor;
        scope.mark = mark;
        scope.firstCount = counts.size();
    }

    /**
     * Makes one point in the life of an activation or an effect the current cause. The variant distinguishes two kinds
     * of end.
     */
    public void enterMark(long anchor, long mark, int variant) {
        enter(ofMark(anchor, mark, variant), anchor, mark);
    }

    /** Makes the next thing that the current cause raises the new current cause. */
    public void enterNext(ActorState state, Compiled<?> raised) {
        enter(next(state, raised), anchor(), mark());
    }

    /** Leaves the current cause, and returns whether it raised anything directly. */
    public boolean exit() {
        int firstCount = scopes.last().firstCount;
        boolean raised = counts.size() > firstCount;
        counts.truncate(firstCount);
        scopes.removeLast();
        return raised;
    }

    public long current() {
        return scopes.last().cause;
    }

    long anchor() {
        return scopes.size() == 0 ? 0 : scopes.last().anchor;
    }

    /** Whether the code that is running was set off, in this very step, by the activation with this cause. */
    public boolean isWithin(long activation) {
        for (int i = 0; i < scopes.size(); i++) {
            if (scopes.get(i).anchor == activation) {
                return true;
            }
        }
        return false;
    }

    long mark() {
        return scopes.size() == 0 ? 0 : scopes.last().mark;
    }

    public long next(ActorState state, Compiled<?> raised) {
        int type = raised.type;
        if (scopes.size() > 0) {
            return derive(current(), type, ++countOf(type).raised);
        }
        // A system has no cause, so the actor's state keeps the count. No client predicts what authority code raises.
        return context.inPredictedCode
                ? derive(0, type, ++state.head[context.layout.head.counterOf(raised.definition)])
                : derive(0, type, countUnpredicted(state, type));
    }

    private int countUnpredicted(ActorState state, int type) {
        if (context.layout.shares && state.unpredictedByType == null) {
            state.unpredictedByType = new RaisedByType(state.unpredictedCauses);
        }
        state.unpredictedCauses--;
        return state.unpredictedByType == null ? state.unpredictedCauses : state.unpredictedByType.next(type);
    }

    private Count countOf(int type) {
        for (int i = scopes.last().firstCount; i < counts.size(); i++) {
            if (counts.get(i).type == type) {
                return counts.get(i);
            }
        }
        Count count = counts.add();
        count.type = type;
        count.raised = 0;
        return count;
    }
}

package dev.precast.internal.authority;

import dev.precast.internal.engine.Happening;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.Limits;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.Pool;
import dev.precast.internal.state.Projection;
import dev.precast.internal.wire.BitWriter;
import dev.precast.internal.wire.OneShotCodec;
import dev.precast.internal.wire.StateCodec;
import org.jspecify.annotations.Nullable;

/** What observers may know of one actor: its recent public states and one-shots. Each delta is encoded once for all. */
public final class Publication {
    /** One public state, and how many one-shots had been logged by then. */
    public static final class Version {
        public long number;
        public long shots;
        private long tick;
        private boolean gone;
        private final ActorState state;

        private Version(Layout layout) {
            state = new ActorState(layout);
        }
    }

    /** Where the bits for one base lie, until the next tick or version. */
    public static final class Encoded {
        private long base;
        private int offset;
        public int length;
    }

    private final ServerActor actor;
    private final Layout layout;
    private final Pool<Version> versions;
    private final Pool<Happening> shots;
    private final Pool<Encoded> encodings = new Pool<>(Encoded::new);
    private final BitWriter bits = new BitWriter();
    private long shotCount;
    private long encodedTick = -1;
    private int seenChanges;

    Publication(ServerActor actor) {
        this.actor = actor;
        layout = actor.simulation.layout;
        versions = new Pool<>(() -> new Version(layout));
        shots = new Pool<>(() -> new Happening(layout));
    }

    void log(Happening shot) {
        if (shots.size() == Limits.OBSERVED_ONE_SHOTS
                || (shots.size() > 0 && shots.get(0).tick < shot.tick - layout.historyTicks)) {
            shots.remove(0);
        }
        shots.add().copyFrom(shot);
        shotCount++;
    }

    public long shotCount() {
        return shotCount;
    }

    /** The actor as it is now. */
    public Version latest(long tick) {
        if (versions.size() == 0 || seenChanges != actor.changes || versions.last().shots != shotCount) {
            seenChanges = actor.changes;
            publish(tick);
        }
        return versions.last();
    }

    private void publish(long tick) {
        ActorState projected = actor.simulation.observerScratch.projected();
        Projection.forObservers(actor.state(), projected);
        Version last = versions.size() == 0 ? null : versions.last();
        if (last != null && last.shots == shotCount && last.gone != actor.exists() && last.state.sameAs(projected)) {
            return;
        }
        long number = last == null ? 1 : last.number + 1;
        if (versions.size() == Limits.BASELINES
                || (versions.size() > 1 && versions.get(1).tick < tick - layout.historyTicks)) {
            versions.remove(0);
        }
        Version added = versions.add();
        added.number = number;
        added.shots = shotCount;
        added.tick = tick;
        added.gone = !actor.exists();
        added.state.copyFrom(projected);
        encodedTick = -1;
    }

    public boolean hasVersion(long number) {
        return number >= versions.get(0).number;
    }

    /**
     * Encodes the latest version.
     *
     * @param base a version that it still has, or zero for none
     * @param firstShot the first one-shot that the observer may lack; a base says that itself
     */
    public Encoded encode(long base, long firstShot, long tick) {
        if (encodedTick != tick) {
            encodedTick = tick;
            encodings.truncate(0);
            bits.truncate(0);
        }
        long key = base > 0 ? base : -firstShot;
        for (int i = 0; i < encodings.size(); i++) {
            if (encodings.get(i).base == key) {
                return encodings.get(i);
            }
        }
        Encoded encoded = encodings.add();
        encoded.base = key;
        encoded.offset = bits.size();
        write(base > 0 ? versions.get((int) (base - versions.get(0).number)) : null, firstShot, tick);
        encoded.length = bits.size() - encoded.offset;
        return encoded;
    }

    private void write(@Nullable Version base, long firstShot, long tick) {
        Version latest = versions.last();
        StateCodec.write(
                bits, base == null ? actor.simulation.observerScratch.empty() : base.state, latest.state, tick);
        bits.bit(latest.gone);
        long shotsBefore = base == null ? 0 : base.shots;
        if (bits.bit(shotCount > shotsBefore)) {
            int carried = (int) Math.min(shots.size(), shotCount - (base == null ? firstShot : base.shots));
            bits.unsigned(shotCount - shotsBefore - carried);
            bits.count(carried);
            for (int i = shots.size() - carried; i < shots.size(); i++) {
                OneShotCodec.write(bits, shots.get(i), tick, false, layout);
            }
        }
    }

    public void copyTo(BitWriter out, Encoded encoded) {
        out.append(bits, encoded.offset, encoded.length);
    }
}

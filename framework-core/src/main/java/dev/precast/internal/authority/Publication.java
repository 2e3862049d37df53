package dev.precast.internal.authority;

import dev.precast.internal.engine.Happening;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.Limits;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.Pool;
import dev.precast.internal.state.Projection;
import dev.precast.internal.wire.BitWriter;
import dev.precast.internal.wire.EntryKind;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What observers may know of one actor: its recent public states and one-shots. Each delta is encoded once for all. */
public final class Publication {
    /** One public state, and how many one-shots had been logged by then. */
    private static final class Version {
        long shots;
        long tick;
        final ActorState state;

        Version(Layout layout) {
            state = new ActorState(layout);
        }
    }

    /** Whether the actor may have changed since the latest version. */
    boolean stale = true;

    private final ServerActor actor;
    private final Layout layout;
    private final Pool<Version> versions;
    private final Pool<Happening> shots;
    private final BitWriter bits = new BitWriter();
    private final long shotAgeTicks;
    private long shotCount;
    private long oldestVersion = 1;
    private long latestVersion;
    private boolean gone;

    /** For each base encoded since the last tick or version: its key, and where its bits end. */
    private long[] encodings = new long[8];

    private int encodingsEnd;
    private long encodedTick = -1;

    Publication(ServerActor actor) {
        this.actor = actor;
        layout = actor.simulation.layout;
        shotAgeTicks = layout.ticks(Limits.OBSERVED_ONE_SHOT_AGE);
        versions = new Pool<>(() -> new Version(layout));
        shots = new Pool<>(() -> new Happening(layout));
    }

    void log(Happening shot) {
        if (shots.size() == Limits.OBSERVED_ONE_SHOTS
                || (shots.size() > 0 && shots.get(0).tick < shot.tick - shotAgeTicks)) {
            shots.remove(0);
        }
        shots.add().copyFrom(shot);
        shotCount++;
        stale = true;
    }

    public long shotCount() {
        return shotCount;
    }

    /** Brings the latest version up to the actor as it is now, and returns its number. */
    public long refresh(long tick) {
        if (stale) {
            stale = false;
            publish(tick);
        }
        return latestVersion;
    }

    public long version() {
        return latestVersion;
    }

    /** As of the latest version. */
    public boolean isGone() {
        return gone;
    }

    private void publish(long tick) {
        ActorState projected = actor.simulation.observerScratch.projected();
        Projection.forObservers(actor.state(), projected);
        if (versions.size() > 0
                && versions.last().shots == shotCount
                && gone != actor.exists()
                && versions.last().state.sameAs(projected)) {
            return;
        }
        if (versions.size() == Limits.BASELINES
                || (versions.size() > 1 && versions.get(1).tick < tick - layout.historyTicks)) {
            versions.remove(0);
            oldestVersion++;
        }
        Version added = versions.add();
        added.shots = shotCount;
        added.tick = tick;
        added.state.copyFrom(projected);
        latestVersion++;
        gone = !actor.exists();
        encodedTick = -1;
    }

    public boolean hasVersion(long number) {
        return number >= oldestVersion;
    }

    /**
     * Encodes the latest version. The handle that it returns is good until the next tick or version.
     *
     * @param base a version that it still has, or zero for none
     * @param firstShot the first one-shot that the observer may lack; a base says that itself
     */
    public int encode(long base, long firstShot, long tick) {
        if (encodedTick != tick) {
            encodedTick = tick;
            encodingsEnd = 0;
            bits.truncate(0);
        }
        long key = base > 0 ? base : -firstShot;
        for (int handle = 0; handle < encodingsEnd; handle += 2) {
            if (encodings[handle] == key) {
                return handle;
            }
        }
        write(base > 0 ? versions.get((int) (base - oldestVersion)) : null, firstShot, tick);
        if (encodingsEnd == encodings.length) {
            encodings = Arrays.copyOf(encodings, 2 * encodingsEnd);
        }
        encodings[encodingsEnd++] = key;
        encodings[encodingsEnd++] = bits.size();
        return encodingsEnd - 2;
    }

    private void write(@Nullable Version base, long firstShot, long tick) {
        ObserverScratch scratch = actor.simulation.observerScratch;
        scratch.states().write(bits, base == null ? scratch.empty() : base.state, versions.last().state, tick);
        int carried = (int) Math.min(shots.size(), shotCount - (base == null ? firstShot : base.shots));
        long skipped = shotCount - carried - (base == null ? 0 : base.shots);
        if (gone || skipped > 0) {
            bits.count(EntryKind.UNUSUAL);
            bits.bit(gone);
            bits.optional(skipped);
        }
        bits.count(carried);
        scratch.shots().begin(tick);
        for (int i = shots.size() - carried; i < shots.size(); i++) {
            scratch.shots().write(bits, shots.get(i));
        }
    }

    public int lengthOf(int handle) {
        return (int) encodings[handle + 1] - startOf(handle);
    }

    public void copyTo(BitWriter out, int handle) {
        out.append(bits, startOf(handle), lengthOf(handle));
    }

    private int startOf(int handle) {
        return handle == 0 ? 0 : (int) encodings[handle - 1];
    }
}

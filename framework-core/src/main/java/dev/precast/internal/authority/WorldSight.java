package dev.precast.internal.authority;

import static java.util.Objects.requireNonNull;

import dev.precast.ability.Actor;
import dev.precast.internal.engine.context.Surroundings;
import dev.precast.internal.layout.SightLayout;
import dev.precast.internal.sight.Nearby;
import dev.precast.internal.sight.Others;
import dev.precast.internal.sight.SharedSight;
import dev.precast.internal.sight.SpatialIndex;
import dev.precast.internal.sight.View;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.KindWord;
import dev.precast.internal.state.Projection;
import dev.precast.variable.FloatVariable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleBiFunction;
import org.jspecify.annotations.Nullable;

/**
 * The position of every actor, and the values that other actors' steps may read. It is frozen while actors step, so an
 * actor with no player sees the end of the last tick, whatever the step order.
 */
final class WorldSight implements Others, Surroundings {
    /** One actor's visible values, as last copied from its state. */
    static final class Trace {
        private final long[] words;
        private int slot = -1;
        private boolean listed;

        /** The tick in which the actor was first copied, or last came out of concealment. */
        private long appearedTick;

        private Trace(int size) {
            words = new long[size];
        }
    }

    /** Set while actors step. */
    boolean frozen;

    private final Simulation simulation;
    private final SightLayout layout;
    private final boolean isUsed;
    private final SpatialIndex index;
    private final SpawnSight spawnSight;
    private final SharedSight sharedSight;
    private final SentPresent sentPresent = new SentPresent(this);
    private final Nearby search = new Nearby();
    private final List<ServerActor> changed = new ArrayList<>();

    /** For each recent tick, an upper bound on how far any actor moved. */
    private final double[] moves;

    WorldSight(Simulation simulation, int rewindTicks) {
        this.simulation = simulation;
        layout = simulation.layout.sight;
        isUsed = layout.isUsed || layout.position.length > 0 || simulation.layout.concealingTags.length > 0;

        spawnSight = new SpawnSight(this, layout);
        sharedSight = new SharedSight(simulation.layout);
        index = new SpatialIndex(simulation.layout);
        moves = new double[rewindTicks + 2];
    }

    void changed(ServerActor actor) {
        if (isUsed) {
            if (actor.trace == null) {
                actor.trace = new Trace(layout.size);
            }
            if (!actor.trace.listed) {
                actor.trace.listed = true;
                changed.add(actor);
            }
        }
    }

    void beginSteps() {
        moves[(int) (simulation.tick() % moves.length)] = 0;
        current();
        frozen = true;
    }

    Others current() {
        if (!frozen && !changed.isEmpty()) {
            double furthest = 0;
            for (int i = 0; i < changed.size(); i++) {
                furthest = Math.max(furthest, note(changed.get(i)));
            }
            changed.clear();
            moves[(int) (simulation.tick() % moves.length)] += furthest;
        }
        return this;
    }

    /** Updates the actor's trace, and returns an upper bound on how far it has moved. */
    private double note(ServerActor actor) {
        Trace trace = requireNonNull(actor.trace);
        trace.listed = false;
        if (actor.isGone()) {
            if (trace.slot >= 0) {
                index.remove(trace.slot);
                trace.slot = -1;
            }
            return 0;
        }
        if (trace.slot < 0
                || (KindWord.isMarked(trace.words[SightLayout.KIND])
                        && !actor.state().isConcealed())) {
            trace.appearedTick = simulation.tick();
        }
        Projection.forSight(actor.state(), false, trace.words, 0);
        float x = layout.coordinate(trace.words, 0);
        float y = layout.coordinate(trace.words, 1);
        float z = layout.coordinate(trace.words, 2);
        if (trace.slot >= 0) {
            return index.move(trace.slot, x, y, z);
        }
        trace.slot = index.add(actor.idValue(), x, y, z);
        return 0;
    }

    /** What an actor that has no group sees. */
    @Override
    public Others others(ActorState looking, long view) {
        return current();
    }

    @Override
    public boolean canTarget(ActorState looking, long id, long view) {
        if (simulation.layout.concealingTags.length == 0) {
            return true;
        }
        current();
        Trace trace = traceOf(id);
        long kind = trace == null ? 0 : trace.words[SightLayout.KIND];
        return !KindWord.isMarked(kind) || KindWord.areAllies(KindWord.team(kind), looking.team());
    }

    /** What an actor of this player sees. The result is valid until the next call. */
    Others ofPlayer(RemotePlayer player, long view, boolean isSpawn) {
        Others viewed = isSpawn ? ofSpawn(player, view) : player.others(view);
        if (!simulation.layout.shares) {
            return viewed;
        }
        current();
        return sharedSight.of(viewed, isSpawn ? this : sentPresent.of(player));
    }

    private Others ofSpawn(RemotePlayer player, long view) {
        current();
        long shownTick = Math.max(
                View.from(player.allowedView(view)),
                simulation.tick() - simulation.rewindTicks - simulation.layout.latenessTicks);
        return spawnSight.of(player.others(view), shownTick);
    }

    boolean appearedBefore(long id, long tick) {
        Trace trace = traceOf(id);
        return trace != null && trace.appearedTick < tick;
    }

    private @Nullable Trace traceOf(long id) {
        ServerActor actor = simulation.actorTable.find(id);
        return actor == null || actor.trace == null || actor.trace.slot < 0 ? null : actor.trace;
    }

    @Override
    public boolean find(long id, long[] into) {
        Trace trace = traceOf(id);
        if (trace == null) {
            return false;
        }
        System.arraycopy(trace.words, 0, into, 0, into.length);
        return true;
    }

    @Override
    public void collect(Nearby nearby) {
        index.collect(nearby);
    }

    List<Actor> near(float x, float y, float z, double radius) {
        layout.requirePosition();
        search.begin(x, y, z, radius);
        current().collect(search);
        return sortedActors();
    }

    /** @param past gives one of an actor's coordinates at a time within the rewind limit */
    List<Actor> nearInPast(float x, float y, float z, float radius, ToDoubleBiFunction<Actor, FloatVariable> past) {
        current();
        List<Actor> candidates = near(x, y, z, radius + Arrays.stream(moves).sum());
        search.begin(x, y, z, radius);
        float[] point = new float[3];
        for (Actor actor : candidates) {
            for (int axis = 0; axis < layout.position.length; axis++) {
                point[axis] = (float) past.applyAsDouble(actor, (FloatVariable) layout.position[axis].definition);
            }
            search.offer(actor.id().value(), actor.id().value(), point[0], point[1], point[2]);
        }
        return sortedActors();
    }

    private List<Actor> sortedActors() {
        search.sort();
        List<Actor> found = new ArrayList<>(search.size());
        for (int i = 0; i < search.size(); i++) {
            found.add(simulation.recent(search.id(i)));
        }
        return found;
    }
}

package dev.precast.internal.authority;

import static java.util.Objects.requireNonNull;

import dev.precast.ability.Actor;
import dev.precast.ability.AuthorityWorld;
import dev.precast.actor.ActorView;
import dev.precast.actor.Archetype;
import dev.precast.id.ActorId;
import dev.precast.internal.announce.Announcer;
import dev.precast.internal.announce.GameObjects;
import dev.precast.internal.control.Rehearsal;
import dev.precast.internal.engine.Engine;
import dev.precast.internal.engine.context.Command;
import dev.precast.internal.engine.context.Role;
import dev.precast.internal.engine.context.Surroundings;
import dev.precast.internal.engine.events.Causes;
import dev.precast.internal.layout.ArchetypeInfo;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.Pool;
import dev.precast.rules.Rules;
import dev.precast.variable.Payload;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs the true world, one tick at a time. */
public final class Simulation implements AuthorityWorld {
    public final Layout layout;
    public final Engine engine;
    public final Announcer announcer;
    final ActorTable actorTable = new ActorTable(this);

    public final Taps taps;
    public final int rewindTicks;
    final Ownerships ownerships = new Ownerships(this);
    final WorldSight sight;
    final Spawns spawns;
    final Hits hits;
    final Rehearsal rehearsal;
    final Rewind rewind;
    final Interventions interventions;

    private final GameObjects gameObjects;
    final OutboxDispatcher dispatcher;
    private final List<Consumer<AuthorityWorld>> systems = new ArrayList<>();
    private final List<ServerActor> expired = new ArrayList<>();
    private final SplittableRandom random;
    private final long seed;
    private @Nullable StepAudit audit;
    private long lastId;
    private int openChanges;
    boolean ticking;

    /** The last tick in which all actors have finished their steps. */
    long steppedTick;

    /** The fraction of a tick at which the frame is drawn: 0 shows the previous tick, and 1 the latest. */
    float tickFraction = 1;

    /** Goes up before each tick and each change, so that two snapshots of one revision show the same world. */
    public long revision;

    public long sessionsOpened;

    /** The last tick in which anything but a step added an actor. */
    public long addedTick = -1;

    /** Null until a server runs the world. */
    public @Nullable Replicator replicator;

    /** The open sessions. With none, nothing is kept for observers. */
    public final List<RemotePlayer> players = new ArrayList<>();

    /** @param actorSeed clients can work it out, so nothing secret may be derived from it */
    public Simulation(
            Layout layout,
            GameObjects gameObjects,
            long startTick,
            long worldSeed,
            long actorSeed,
            Duration rewindLimit) {
        this.layout = layout;
        this.gameObjects = gameObjects;
        announcer = new Announcer(layout, this, gameObjects);
        taps = new Taps(announcer, players);
        engine = new Engine(layout, new ServerHost(this), Role.AUTHORITY);
        engine.enterTick(startTick);
        steppedTick = startTick;
        rehearsal = new Rehearsal(layout, announcer, Role.AUTHORITY_REHEARSAL, this::surroundingsOf);
        rewindTicks = (int) layout.ticks(rewindLimit);
        rewind = new Rewind(layout, rewindTicks);
        interventions = new Interventions(layout, engine.outbox);
        sight = new WorldSight(this, rewindTicks);
        spawns = new Spawns(this);
        hits = new Hits(this);

        dispatcher = new OutboxDispatcher(this);
        random = new SplittableRandom(worldSeed);
        seed = actorSeed;
    }

    /** The simulation behind a {@code World}, for the library's other modules. */
    public static Simulation of(AuthorityWorld world) {
        return world.data(Simulation.class);
    }

    /**
     * Runs one tick. First every actor steps, and changes only itself. Then the server runs whatever crosses actors,
     * such as hits and authority hooks.
     */
    public void simulate() {
        requireBetweenFrames();
        ticking = true;
        tickFraction = 1;
        openChanges++;
        revision++;
        try {
            long now = tick() + 1;
            engine.enterTick(now);
            if (layout.tunings.areNew()) {
                layout.tunings.forgetBefore(now - 1);
                actorTable.wakeAll();
            }
            stepAll(now);
            steppedTick = now;
            dispatcher.runInTurns();
            despawnExpired();
            for (int i = 0; i < systems.size(); i++) {
                runSystem(i);
            }
            rewind.record(now);

        } finally {
            openChanges--;
            ticking = false;
        }
        actorTable.dropDespawned();
        taps.endTick();
    }

    private void stepAll(long now) {
        sight.beginSteps();
        try {
            int fetched = 0;
            for (int slot = actorTable.nextDue(0, now); slot >= 0; slot = actorTable.nextDue(slot + 1, now)) {
                if (slot >= fetched) {
                    fetched = actorTable.fetchAhead(slot, now);
                }
                ServerActor actor = actorTable.at(slot);
                if (actor.ownership == null || actor.ownership.group.size == 1) {
                    step(actor);
                } else {
                    step(actor.ownership.group, now);
                }
            }
        } finally {
            sight.frozen = false;
        }
    }

    private void step(Group group, long now) {
        for (int place = 0; place < group.members.size() && group.steppedTick != now; place++) {
            ServerActor member = group.members.get(place).actor;
            if (actorTable.isDue(member, now)) {
                step(member);
            }
        }
        group.steppedTick = now;
    }

    private void step(ServerActor actor) {
        ActorState state = actor.state();
        if (layout.tunings.areNew()) {
            // A client cannot retune an amount that reads values which it was not sent.
            actor.markDisturbed();
            interventions.note(actor);
        }
        Driver driver = actor.driver;
        Pool<Command> commands = driver == null ? null : driver.beforeStep(state);
        dispatcher.lives.beforeStep(actor, commands);
        long refusals = engine.gameRefusals();
        if (audit == null) {
            engine.step(state, commands);
        } else {
            audit.step(state, commands);
        }
        if (refusals != engine.gameRefusals()) {
            actor.markDisturbed();
            interventions.note(actor);
        }
        if (replicator != null && !actor.predictors.isEmpty()) {
            replicator.stepped(actor, commands);
        }
        if (driver != null) {
            interventions.afterStep(actor, requireNonNull(commands));
            driver.afterStep();
        }
        noteChange(actor);
        ArchetypeInfo archetype = state.archetype();
        long end = state.endOfLife();
        if (end <= engine.now()) {
            expired.add(actor);
        }
        actorTable.setDue(actor, driver != null || archetype.systems.length > 0 ? 0 : Math.min(end, state.due));
    }

    private void despawnExpired() {
        for (int i = 0; i < expired.size(); i++) {
            // A hook may have respawned it since.
            if (expired.get(i).state().endOfLife() <= engine.now()) {
                expired.get(i).despawnAsSimulated();
            }
        }
        expired.clear();
        dispatcher.runInTurns();
    }

    private void runSystem(int place) {
        Consumer<AuthorityWorld> system = systems.get(place);
        try {
            system.accept(this);
        } catch (Throwable e) {
            String name = system.getClass().getName() + "$";
            String where = "the world's system " + (place + 1) + " (from " + name.substring(0, name.indexOf('$')) + ")";
            announcer.fault(where, ActorId.NONE, engine.now(), e);
        }
        dispatcher.run();
    }

    public void present(double fraction) {
        requireBetweenFrames();
        tickFraction = (float) fraction;
        announcer.present(engine.now());
    }

    public void requireBetweenFrames() {
        if (openChanges > 0 || announcer.isPresenting() || rehearsal.isInPredictedCode()) {
            throw new IllegalStateException(
                    "A world cannot be stepped or presented from inside its own hooks, systems or listeners.");
        }
    }

    /** Opens a change by authority code. Between ticks, the outbox runs when the outermost change ends. */
    public void beginChange() {
        if (isInPredictedCode() || announcer.isInCosmeticHook()) {
            throw new IllegalStateException(
                    "Step hooks, canActivate and cosmetic hooks cannot change the world. Use an authority hook.");
        }
        openChanges++;
        revision++;
    }

    public void endChange() {
        try {
            if (openChanges == 1 && !ticking) {
                dispatcher.run();
            }
        } finally {
            openChanges--;
        }
    }

    boolean isInPredictedCode() {
        return engine.isInPredictedCode()
                || rehearsal.isInPredictedCode()
                || (audit != null && audit.isInPredictedCode());
    }

    public boolean isChanging() {
        return openChanges > 0;
    }

    void noteChange(ServerActor actor) {
        actor.markChanged();
        announcer.changed(actor);
        rewind.changed(actor);
        taps.changed(actor);
        sight.changed(actor);
    }

    /** Interrupts the held abilities of an actor whose player has fallen silent. Call it before the actor's step. */
    public void interruptHeld(ActorState state) {
        ServerActor actor = recent(state.id());
        interventions.begin(actor);
        try {
            engine.authorityEdits.interruptHeld(state);
        } finally {
            interventions.end(actor);
        }
    }

    Surroundings surroundingsOf(ActorState state) {
        return recent(state.id()).surroundings();
    }

    void despawned(ServerActor actor) {
        actorTable.despawned(actor);
        dispatcher.despawned(actor);
    }

    public void addSystem(Consumer<AuthorityWorld> system) {
        systems.add(system);
    }

    /** From now on each step runs twice, and the audit notes when the two differ. */
    public StepAudit audit() {
        if (audit == null) {
            audit = new StepAudit(this);
        }
        return audit;
    }

    /**
     * The rules, by the tick in which they take effect. Key -1 has the rules that the world was built with. Rules that
     * are no longer in force may be missing. Returns the same object until the map changes.
     */
    public SortedMap<Long, Rules> retunes() {
        return layout.tunings.all();
    }

    /** The id of the newest actor, or zero. */
    public long lastId() {
        return lastId;
    }

    ServerActor spawn(ArchetypeInfo archetype, @Nullable ServerActor spawner, Payload values) {
        actorTable.population.requireRoom(spawner, archetype);
        return add(archetype, spawner == null ? 0 : spawner.idValue(), values, actor -> {
            actor.state().setTeam(spawner == null ? 0 : spawner.team());
            engine.lifecycle.equip(actor.state());
        });
    }

    /** Adds an actor with these variables. {@code setUp} gives it everything else. */
    public ServerActor add(ArchetypeInfo archetype, long spawner, Payload values, Consumer<ServerActor> setUp) {
        beginChange();
        try {
            spawns.keepPromises();
            addedTick = tick();
            long id = lastId + 1;
            return add(engine.lifecycle.create(archetype, id, spawner, Causes.mix(seed + id), values), setUp);
        } finally {
            endChange();
        }
    }

    /** Adds an actor whose state already has the next id. Call it inside a change. */
    ServerActor add(ActorState state, Consumer<ServerActor> setUp) {
        ServerActor actor = new ServerActor(this, state);
        lastId = state.id();
        actorTable.add(actor);
        noteChange(actor);
        setUp.accept(actor);
        noteChange(actor);
        return actor;
    }

    @Override
    public Actor spawn(Archetype archetype) {
        return spawn(archetype, Payload.EMPTY);
    }

    @Override
    public Actor spawn(Archetype archetype, Payload values) {
        return spawn(layout.archetypes.get(archetype), null, values);
    }

    @Override
    public @Nullable ServerActor find(ActorId id) {
        return find(id.value());
    }

    public @Nullable ServerActor find(long id) {
        ServerActor actor = actorTable.find(id);
        return actor != null && actor.exists() ? actor : null;
    }

    /** An actor that is known to exist, or to have despawned during the present change. */
    public ServerActor recent(long id) {
        return requireNonNull(actorTable.find(id));
    }

    /** The actor behind a view, which must be one of this world's. */
    public ServerActor own(ActorView view) {
        if (view instanceof ServerActor actor && actor.simulation == this) {
            return actor;
        }
        throw new IllegalArgumentException(view + " is not an actor of this world.");
    }

    @Override
    public List<Actor> actors() {
        return actorTable;
    }

    @Override
    public List<Actor> near(float x, float y, float z, float radius) {
        return sight.near(x, y, z, radius);
    }

    @Override
    public long tick() {
        return engine.now();
    }

    @Override
    public float random() {
        return (random.nextInt() >>> 8) * 0x1p-24f;
    }

    @Override
    public <T> T data(Class<T> type) {
        return gameObjects.data(type);
    }
}

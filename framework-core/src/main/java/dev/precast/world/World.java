package dev.precast.world;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static java.util.Objects.requireNonNull;

import dev.precast.ability.Actor;
import dev.precast.ability.Authority;
import dev.precast.ability.AuthorityWorld;
import dev.precast.actor.Archetype;
import dev.precast.id.ActorId;
import dev.precast.id.Listener;
import dev.precast.internal.announce.GameObjects;
import dev.precast.internal.authority.Simulation;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.recording.Capture;
import dev.precast.internal.recording.StreamSink;
import dev.precast.internal.save.Saves;
import dev.precast.rules.Rules;
import dev.precast.variable.Payload;
import java.io.OutputStream;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The true state of one match. By itself it is a single-player game; a {@code GameServer} adds remote players.
 * It starts no thread and reads no clock, and belongs to the one thread that updates it.
 */
public final class World implements AuthorityWorld {
    private static final double MAX_CATCH_UP_SECONDS = 0.25;

    // Frame times that add up to a whole tick must not fall short of it by a rounding error.
    private static final double TICK_SLACK = 1e-6;

    final Simulation simulation;
    private double owedTicks;
    private long presentedTick;
    private @Nullable Saves saves;

    private World(Simulation simulation) {
        this.simulation = simulation;
        presentedTick = simulation.tick();
    }

    /** A world with no data and an unpredictable seed. */
    public static World create(Rules rules) {
        return builder(rules).build();
    }

    /** Starts the settings of a world. */
    public static Builder builder(Rules rules) {
        return new Builder(rules);
    }

    /** The rules in force: those that it was built with, until it is retuned. */
    public Rules rules() {
        return simulation.layout.tunings.inForce();
    }

    /**
     * Puts the numbers of other rules in force from a later tick on. Actors take them for their effects, and for
     * starting values that were never written. Running effects and activations keep their end and their captured
     * values. With remote players, use {@code GameServer.retune}, which gives them time to receive the numbers.
     *
     * @throws IllegalArgumentException if more than numbers differ, naming the difference; or unless the tick is after
     *     this one and that of any earlier call
     */
    public void retune(Rules tuned, long firstTick) {
        if (firstTick <= tick()) {
            throw new IllegalArgumentException("New numbers must start after the present tick, " + tick()
                    + ", but were to start at " + firstTick + ".");
        }
        simulation.layout.tunings.add(tuned, firstTick);
    }

    /**
     * Runs the ticks that this much time makes due, and then presents the frame. After a stall it catches up by at most
     * 250 ms, and drops the rest.
     *
     * @return how many ticks ran
     */
    public int update(double seconds) {
        if (!(seconds >= 0)) {
            throw new IllegalArgumentException("A frame's time must be zero or more seconds, but was " + seconds + ".");
        }
        simulation.requireBetweenFrames();
        owedTicks += Math.min(seconds, MAX_CATCH_UP_SECONDS) * simulation.layout.tickRate;
        int ticks = (int) (owedTicks + TICK_SLACK);
        owedTicks -= ticks;
        for (int i = 0; i < ticks; i++) {
            simulate();
        }
        present(Math.max(0, owedTicks));
        return ticks;
    }

    /** Runs one tick and presents it, as suits a test or a turn-based loop. */
    public void step() {
        simulate();
        present(1);
    }

    /** Calls {@link #step()} this many times. */
    public void step(int ticks) {
        for (int i = 0; i < ticks; i++) {
            step();
        }
    }

    /**
     * Runs one tick without ending the frame, for a loop that does its own timing. So that nothing piles up, it
     * presents first if two seconds of ticks have gone unpresented.
     */
    public void simulate() {
        if (tick() - presentedTick >= simulation.layout.historyTicks) {
            present(1);
        }
        simulation.simulate();
    }

    /**
     * Ends a frame: runs listeners and cosmetic hooks, and sets the time that views are read at.
     *
     * @param tickFraction how far the frame is towards the next tick, from 0; or 1 to show the last tick exactly
     */
    public void present(double tickFraction) {
        if (!(tickFraction >= 0 && tickFraction <= 1)) {
            throw new IllegalArgumentException("A tick's fraction must be from 0 to 1, but was " + tickFraction + ".");
        }
        presentedTick = tick();
        simulation.present(tickFraction);
    }

    /**
     * Adds an object that implements any of the listener interfaces. It hears at once of the actors and lasting cues
     * that are already there. Unlike a cosmetic hook, a listener may change the world.
     */
    public void addListener(Listener listener) {
        simulation.announcer.addListener(listener);
    }

    /** Removes a listener, which then hears nothing more. */
    public void removeListener(Listener listener) {
        simulation.announcer.removeListener(listener);
    }

    /** How many faults this world has had, whether they went to a listener or to the log. */
    public long faultCount() {
        return simulation.announcer.faultCount();
    }

    /** Adds server-only code, such as collisions or AI, that runs at the end of each tick in the order added. */
    public void addSystem(Consumer<AuthorityWorld> system) {
        simulation.addSystem(system);
    }

    /**
     * Starts a recording, without server-only values. {@code GameServer.record} does this for a file.
     *
     * @param out is closed in the end
     * @param writer compresses and writes, one task at a time, so that the tick does neither
     */
    public MatchRecorder record(OutputStream out, Executor writer) {
        return record(out, writer, false);
    }

    /** Like {@link #record(OutputStream, Executor)}. With server-only values, the recording is as secret as the server's memory. */
    public MatchRecorder record(OutputStream out, Executor writer, boolean withServerOnlyValues) {
        return new MatchRecorder(
                new Capture(simulation, withServerOnlyValues, schema -> new StreamSink(out, writer, schema)));
    }

    /**
     * Writes an actor as JSON text for {@link #restore}, and leaves it as it is. The text holds server-only values.
     *
     * @throws IllegalStateException inside a hook or a system, where a tick or a change is only half done
     */
    public String save(Actor actor) {
        if (simulation.isChanging()) {
            throw new IllegalStateException(
                    "An actor cannot be saved from a hook or a system. Save it between ticks, or from a listener.");
        }
        return saves().save(simulation.own(actor));
    }

    /**
     * Adds a saved actor, which goes on from where it was: nothing is applied or started again. Abilities that were held
     * are interrupted. Other actors that it names are found if they are in this world, also under a new id after a restore
     * of their own, and are otherwise {@link ActorId#NONE}. The rules may differ from those that it was saved with:
     * what they do not know is {@linkplain Restored#leftOut reported}, and goes into the actor's next save.
     *
     * @throws IllegalArgumentException naming the cause, if the save is damaged, too large, of a later version, or of an
     *     archetype that the rules lack. The world is then unchanged.
     */
    public Restored restore(String save) {
        return new Restored(saves().restore(save, null));
    }

    /**
     * Like {@link #restore(String)}, but the game translates the ids of effects' sources, targets and other actors.
     *
     * @param others gives this world's id for another actor's saved one, or {@link ActorId#NONE}
     */
    public Restored restore(String save, UnaryOperator<ActorId> others) {
        return new Restored(saves().restore(save, requireNonNull(others)));
    }

    /**
     * Restores actors that were saved in one moment, such as a hero and its pets, or just one. Give each owner before the actors that it
     * owns. Their variables find each other in any order.
     *
     * @param offline how long ago they were saved. It passes for the effects and cooldowns that run offline, and for nothing else.
     * @throws IllegalArgumentException if the time is negative, or if {@link #restore(String)} would refuse one of them. None of them is
     *     then left in the world.
     */
    public List<Restored> restoreTogether(List<String> saves, Duration offline) {
        if (offline.isNegative()) {
            throw new IllegalArgumentException("The time offline must be zero or more, but was " + offline + ".");
        }
        return saves().restoreTogether(saves, offline).stream()
                .map(Restored::new)
                .toList();
    }

    // Made at the first use, so that a browser's build of a game without saves leaves the JSON library out.
    private Saves saves() {
        if (saves == null) {
            saves = new Saves(simulation);
        }
        return saves;
    }

    @Override
    public @Nullable Actor find(ActorId id) {
        Actor actor = simulation.find(id);
        return actor != null ? actor : (Actor) simulation.announcer.findLeaver(id);
    }

    @Override
    public List<Actor> actors() {
        return simulation.actors();
    }

    @Override
    public Actor spawn(Archetype archetype) {
        return simulation.spawn(archetype);
    }

    @Override
    public Actor spawn(Archetype archetype, Payload values) {
        return simulation.spawn(archetype, values);
    }

    @Override
    public List<Actor> near(float x, float y, float z, float radius) {
        return simulation.near(x, y, z, radius);
    }

    @Override
    public long tick() {
        return simulation.tick();
    }

    @Override
    public float random() {
        return simulation.random();
    }

    @Override
    public <T> T data(Class<T> type) {
        return type == Simulation.class ? type.cast(simulation) : simulation.data(type);
    }

    /** Collects the settings of a world. Give each client the same data as the server's world. */
    public static final class Builder {
        private static final long LAST_START_TICK = 1L << 44;
        private static final Duration LONGEST_REWIND = ofSeconds(2);

        private final Rules rules;
        private final List<Object> data = new ArrayList<>();
        private final List<Object> presenters = new ArrayList<>();
        private @Nullable Long seed;
        private long startTick;
        private @Nullable Duration rewindLimit;

        private Builder(Rules rules) {
            this.rules = rules;
        }

        /** Makes all randomness repeatable, for tests. A client could work a fixed seed out, so leave it off in play. */
        public Builder seed(long value) {
            seed = value;
            return this;
        }

        /** Adds immutable data, such as the map, that steps and hooks find by its type. */
        public Builder data(Object value) {
            data.add(requireNonNull(value));
            return this;
        }

        /** Adds a renderer or audio object that cosmetic hooks find by its type. */
        public Builder presenter(Object value) {
            presenters.add(requireNonNull(value));
            return this;
        }

        /** The tick before the first one simulated, from 0 to 2^44; zero by default. */
        public Builder startTick(long tick) {
            if (tick < 0 || tick > LAST_START_TICK) {
                throw new IllegalArgumentException("A start tick must be from 0 to 2^44, but was " + tick + ".");
            }
            startTick = tick;
            return this;
        }

        /**
         * How far back a player's view and {@link Authority#rewound} reach, whatever a client claims: at most 2 s. By default
         * it is 1 s in rules where a step sees others or an effect is delivered when seen, and 500 ms in the rest.
         */
        public Builder rewindLimit(Duration limit) {
            if (limit.isNegative() || limit.compareTo(LONGEST_REWIND) > 0) {
                throw new IllegalArgumentException("A rewind limit must be from zero to 2 s, but was " + limit + ".");
            }
            rewindLimit = limit;
            return this;
        }

        /** A new world with no actors. */
        public World build() {
            LongSupplier seeds = seed == null ? new SecureRandom()::nextLong : new SplittableRandom(seed)::nextLong;
            Layout layout = new Layout(rules);
            Duration usualLimit = ofMillis(layout.sight.isUsed || layout.delivers ? 1000 : 500);
            return new World(new Simulation(
                    layout,
                    new GameObjects(rules, data, presenters),
                    startTick,
                    seeds.getAsLong(),
                    seeds.getAsLong(),
                    rewindLimit == null ? usualLimit : rewindLimit));
        }

        /**
         * Plays a recording with these rules' definitions, matched by name, and stand-ins for any that they lack. Only the data and the
         * presenters matter to it.
         */
        public Playback buildPlayback(Recording recording) {
            return new Playback(recording, rules, new GameObjects(rules, data, presenters));
        }
    }
}

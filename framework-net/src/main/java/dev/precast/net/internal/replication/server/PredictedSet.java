package dev.precast.net.internal.replication.server;

import static java.util.Objects.requireNonNull;

import dev.precast.actor.Progress;
import dev.precast.internal.authority.RemotePlayer;
import dev.precast.internal.authority.ServerActor;
import dev.precast.internal.authority.Simulation;
import dev.precast.internal.layout.Audience;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.Limits;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.IdMap;
import dev.precast.net.internal.replication.wire.BitWriter;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the shared actors that one client predicts, from those that it observes, and writes their part of its
 * snapshots: for each, all the state that it takes to step the actor, and the actor's input. The client goes on
 * observing them, so this class need not send their events, or handle the return to interpolation.
 */
final class PredictedSet {
    /** Scales the squared distance of an actor that is already predicted, so that two at one distance rarely swap. */
    private static final float KEEPS_ITS_PLACE = 0.64f;

    /** Shared actors leave 1/{@code OBSERVED_SHARE} of the budget for observed actors. */
    private static final int OBSERVED_SHARE = 4;

    private static final int GROWTH = 4;

    /** A relay stops adding actors here, to stay within a datagram. The next snapshot has the rest. */
    private static final int MOST_RELAY_BITS = 4096;

    /** One actor of the set. */
    private static final class Channel {
        final Observation observation;
        final SharedActor shared;
        SharedFeed feed;

        /** Every snapshot from this tick on has carried this feed. */
        long firstTick = Progress.NEVER;

        /** The client has stepped the actor since this tick. It steps a spawn before any snapshot has it. */
        long predictedSince = Progress.NEVER;

        long chosenTick;
        long relayVersion;
        long rootId;

        @Nullable
        BitWriter state;

        Channel(Observation observation, SharedActor shared, SharedFeed feed) {
            this.observation = observation;
            this.shared = shared;
            this.feed = feed;
        }
    }

    int limit = Limits.USUAL_PREDICTED_SHARED;

    private final Simulation simulation;
    private final Layout layout;
    private final Observations observed;
    private final Acks acks;
    private final RemotePlayer player;
    private final IdMap<Channel> channels = new IdMap<>();

    /** The channels, nearest first. */
    private final List<Channel> ranked = new ArrayList<>();

    private final BitWriter bits = new BitWriter();
    private long[] ranking = {};

    /** The last tick that changed the set, or the state or input of an actor in it. */
    private long changedTick = -1;

    /** How many actors the byte budget has lately had room for, and when that last changed. */
    private int room = Limits.PREDICTED_SHARED;

    private long roomTick;

    PredictedSet(Simulation simulation, InterestSet interest, RemotePlayer player) {
        this.simulation = simulation;
        this.player = player;
        layout = simulation.layout;
        observed = interest.all;
        acks = interest.acks;
    }

    /** Of the actors that were last chosen, those that the client has stepped since its baseline. */
    int predictedCount() {
        int count = 0;
        for (int i = 0; i < ranked.size(); i++) {
            count += ranked.get(i).predictedSince <= acks.ackedTick ? 1 : 0;
        }
        return count;
    }

    /** Whether the client has stepped the actor in all of the ticks that it has yet to confirm. */
    boolean hasPredicted(ServerActor actor) {
        return predictedSince(actor) <= acks.ackedTick;
    }

    private long predictedSince(ServerActor actor) {
        Channel channel = channels.get(actor.idValue());
        return channel != null ? channel.predictedSince : predictedBeforeSent(actor);
    }

    private long predictedBeforeSent(ServerActor actor) {
        ActorState state = actor.state();
        Channel spawner = state.isSpawn() && state.born() > acks.lastTick ? channels.get(state.spawner()) : null;
        return spawner == null ? Progress.NEVER : spawner.predictedSince;
    }

    /** On the world's thread, once the observations are up to date. */
    void prepare(long tick, long baseTick) {
        notePredictedSpawns();
        int count = Math.min(rank(), Math.min(limit, room));
        ranked.clear();

        for (int i = 0; i < count; i++) {
            ranked.add(choose(observed.get((int) ranking[i]), tick, baseTick));
        }
        for (int place = channels.size() - 1; place >= 0; place--) {
            if (channels.at(place).chosenTick != tick) {
                drop(channels.at(place));
            }
        }
    }

    /** Actors are in the order of ids, so this reaches a new spawn before the spawns that it has made. */
    private void notePredictedSpawns() {
        for (int place = 0; place < observed.size(); place++) {
            ActorState state = observed.get(place).actor().state();
            int spawner = state.isSpawn() && state.born() > acks.lastTick ? observed.search(state.spawner()) : -1;
            observed.get(place).isShownAlready |=
                    spawner >= 0 && observed.get(spawner).cannotWait(acks);
        }
    }

    private int rank() {
        ServerActor own = layout.sight.position.length == 0 ? null : simulation.find(player.controlledId());
        ranking = ranking.length < observed.size() ? new long[2 * observed.size()] : ranking;
        int count = 0;
        for (int place = 0; place < observed.size(); place++) {
            Observation observation = observed.get(place);
            if (observed.priority(place) > 0
                    && !observation.isGone()
                    && !observation.actor().isGone()
                    && observation.actor().state().isShared()) {
                float remoteness = own == null
                        ? 1 / observed.priority(place)
                        : squareOfDistance(own.state(), observation.actor().state())
                                * (observation.isPredicted ? KEEPS_ITS_PLACE : 1);
                ranking[count++] = (long) Float.floatToIntBits(remoteness) << Integer.SIZE | place;
            }
        }
        Arrays.sort(ranking, 0, count);
        return count;
    }

    private static float squareOfDistance(ActorState one, ActorState other) {
        float square = 0;
        for (int axis = 0; axis < 3; axis++) {
            float gap = one.coordinate(axis) - other.coordinate(axis);
            square += gap * gap;
        }
        return square;
    }

    private Channel choose(Observation observation, long tick, long baseTick) {
        ServerActor actor = observation.actor();
        Audience observedAs = requireNonNull(observation.feed()).events.audience;
        Channel channel = channels.get(actor.idValue());
        if (channel == null) {
            SharedActor shared = observation.published().addPredictor(player.predictor());
            channel = new Channel(observation, shared, shared.feed(observedAs));
            channel.predictedSince = predictedBeforeSent(actor);
            channels.put(actor.idValue(), channel);
        } else if (channel.feed != channel.shared.feed(observedAs)) {
            channel.feed = channel.shared.feed(observedAs);
            channel.firstTick = Progress.NEVER;
        }
        channel.chosenTick = tick;
        channel.rootId = actor.rootId();
        channel.state = channel.feed.encode(channel.firstTick <= baseTick ? baseTick : -1, tick);
        if (hasInput(channel)) {
            channel.shared.relay.refresh(tick);
        }
        return channel;
    }

    private static boolean hasInput(Channel channel) {
        return !channel.feed.newest().isSpawn();
    }

    private void drop(Channel channel) {
        channel.observation.isPredicted = false;
        channel.observation.published().removePredictor(player.predictor());
        channels.remove(channel.observation.actor().idValue(), channel);
        changedTick = simulation.tick();
    }

    void close() {
        while (channels.size() > 0) {
            drop(channels.at(0));
        }
    }

    /** May run on any thread. The result is valid until the next call. */
    BitWriter write(long tick, long baseTick, int budgetBits) {
        bits.truncate(0);
        int most = budgetBits - budgetBits / OBSERVED_SHARE;
        int fitted = 0;
        for (int i = 0; i < ranked.size(); i++) {
            Channel channel = ranked.get(i);
            int before = bits.size();
            write(channel, tick);
            boolean fits = fitted == i && bits.size() <= most;
            fitted += fits ? 1 : 0;
            bits.truncate(fits ? bits.size() : before);
            changedTick = fits != channel.observation.isPredicted ? tick : changedTick;
            channel.observation.isPredicted = fits;
            if (fits) {
                channel.observation.predictedAheadTick = tick + layout.latenessTicks / 2;
            }
            channel.firstTick = fits ? Math.min(channel.firstTick, tick) : Progress.NEVER;
            channel.predictedSince = fits ? Math.min(channel.predictedSince, tick) : Progress.NEVER;
            changedTick =
                    fits && channel.feed.hasChangedSince(baseTick) ? Math.max(changedTick, baseTick + 1) : changedTick;
        }
        bits.bit(false);
        adjustRoom(fitted, most, tick);
        return bits;
    }

    private void write(Channel channel, long tick) {
        long id = channel.observation.actor().idValue();
        BitWriter state = requireNonNull(channel.state);
        bits.bit(true);
        bits.unsigned(id);
        bits.append(state);
        if (!bits.bit(channel.rootId == id)) {
            bits.optional(channel.rootId == channel.feed.newest().owner() ? 0 : channel.rootId);
        }
        if (hasInput(channel)) {
            writeInput(channel, false, tick);
        }
    }

    private void writeInput(Channel channel, boolean isRelay, long tick) {
        long version = channel.shared.relay.version(channel.feed.audience);
        changedTick = version != channel.relayVersion ? tick : changedTick;
        channel.relayVersion = version;
        channel.shared.relay.write(bits, channel.feed.audience, acks.lastTick + 1, isRelay, tick);
    }

    /**
     * Raises the actor count slowly, so that the farthest actors do not switch in and out of prediction with every
     * snapshot.
     */
    private void adjustRoom(int fitted, int mostBits, long tick) {
        if (fitted < ranked.size()) {
            room = fitted;
            roomTick = tick;
        } else if (room < limit && bits.size() < mostBits / 2 && tick - roomTick >= layout.latenessTicks) {
            room += GROWTH;
            roomTick = tick;
        }
    }

    /** Whether anything has changed since the snapshot of this tick. */
    boolean hasChangedSince(long baseTick) {
        return changedTick > baseTick;
    }

    /** Between two snapshots: the input that has come since the last packet, or null if none has. Valid until the next call. */
    @Nullable
    ByteBuffer relay(long tick) {
        bits.truncate(0);
        bits.bits(tick, 16);
        int empty = bits.size();
        for (int i = 0; i < ranked.size() && bits.size() < MOST_RELAY_BITS; i++) {
            Channel channel = ranked.get(i);
            ServerActor actor = channel.observation.actor();
            if (channel.observation.isPredicted
                    && hasInput(channel)
                    && !actor.isGone()
                    && player.predictor().audienceOf(actor) == channel.feed.audience
                    && player.observes(actor.idValue())
                    && actor.state().isShared()) {
                channel.shared.relay.refresh(tick);
                if (channel.relayVersion != channel.shared.relay.version(channel.feed.audience)) {
                    bits.bit(true);
                    bits.unsigned(actor.idValue());
                    writeInput(channel, true, tick);
                }
            }
        }
        if (bits.size() == empty) {
            return null;
        }
        bits.bit(false);
        return bits.toBytes();
    }
}

package dev.precast.net.internal.replication.server;

import static java.util.Objects.requireNonNull;

import dev.precast.internal.authority.Replicator;
import dev.precast.internal.authority.ServerActor;
import dev.precast.internal.authority.Simulation;
import dev.precast.internal.engine.context.Command;
import dev.precast.internal.engine.events.Hearing;
import dev.precast.internal.engine.events.OneShot;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.Limits;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.Pool;
import dev.precast.internal.state.Prefetch;
import dev.precast.net.internal.replication.wire.EntryCodec;
import dev.precast.net.internal.replication.wire.SharedStateCodec;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The history of observed actors that all of a world's clients are sent from. Each changed actor is published once a
 * tick, however many clients observe it. An actor that nobody observes costs only a log of its events.
 */
final class Publication implements Replicator {

    final Simulation simulation;
    final Layout layout;
    final Hearing hearing;
    final Prefetch prefetch = new Prefetch();
    final Feeds feeds;
    final HeadColumns columns;
    final Chunks chunks;
    final BurstCoder bursts;
    final SharedStateCodec sharedStates;
    final Draft draft;
    final InterestOffers offers;
    final InputPacket packet;

    /** How many ticks back a baseline or a player's view can reach. */
    final int keptTicks;

    /** How long an observer is sent an event again if it does not acknowledge it. */
    final long repeatTicks;

    /** The last tick that was published. */
    long tick = -1;

    /** The newest tick that any event is due in. */
    long eventTick = -1;

    final List<InterestSet> interests = new ArrayList<>();

    private final List<PublishedActor> changed = new ArrayList<>();
    private final List<Feed> newFeeds = new ArrayList<>();
    private final ActorState projected;

    private Publication(Simulation simulation) {
        this.simulation = simulation;
        layout = simulation.layout;
        hearing = new Hearing(layout, layout.rules);
        keptTicks = Math.max(layout.tickRate, simulation.rewindTicks + layout.latenessTicks) + 1;
        repeatTicks = layout.ticks(Limits.OBSERVED_ONE_SHOT_AGE);
        feeds = new Feeds(layout.hasTeamSecrets);
        EntryCodec entries = new EntryCodec(layout);
        columns = new HeadColumns(layout, entries.steppedWords());
        chunks = new Chunks(layout, entries, feeds);
        bursts = new BurstCoder(layout);
        sharedStates = new SharedStateCodec(layout);
        draft = new Draft(layout);
        offers = new InterestOffers(simulation);
        packet = new InputPacket(layout);

        projected = new ActorState(layout);
    }

    static Publication of(Simulation simulation) {
        if (simulation.replicator == null) {
            simulation.replicator = new Publication(simulation);
        }
        return (Publication) simulation.replicator;
    }

    /** Call it before any snapshot of a tick. What changes after the tick's first call waits for the next tick. */
    void publish() {
        if (tick != simulation.tick()) {
            tick = simulation.tick();
            chunks.beginTick(tick, changed.size());
            for (int i = 0; i < changed.size(); i++) {
                if (i % Prefetch.BATCH == 0 && changed.size() >= Prefetch.FEWEST_ITEMS) {
                    prefetchChanged(i);
                }
                changed.get(i).publish(projected);
            }
            changed.clear();
            chunks.buildAhead();
        }
        if (!newFeeds.isEmpty()) {
            for (int i = 0; i < newFeeds.size(); i++) {
                newFeeds.get(i).publish(projected);
            }
            newFeeds.clear();
            chunks.buildAhead();
        }
    }

    private void prefetchChanged(int first) {
        long sum = 0;
        for (int i = first; i < Math.min(changed.size(), first + Prefetch.BATCH); i++) {
            sum += changed.get(i).prefetch();
        }
        prefetch.keep(sum);
    }

    PublishedActor recordOf(ServerActor actor) {
        if (actor.published == null) {
            actor.published = new PublishedActor(this, actor);
        }
        return (PublishedActor) actor.published;
    }

    @Override
    public void raised(ServerActor actor, OneShot shot) {
        if (!interests.isEmpty()) {
            eventTick = Math.max(shot.tick, tick + 1);
            recordOf(actor).log(shot, eventTick);
        }
    }

    @Override
    public void stepped(ServerActor actor, @Nullable Pool<Command> commands) {
        requireNonNull(recordOf(actor).shared).relay.stepped(commands, simulation.tick());
    }

    void changed(PublishedActor actor) {
        changed.add(actor);
    }

    Feed open(ServerActor actor, EventLog events, int slot) {
        Feed feed = new Feed(this, actor, events, slot);
        feeds.open(feed);
        newFeeds.add(feed);
        return feed;
    }

    /**
     * Reports an actor that despawned with events. A client may need those even if relevance never got to choose the
     * actor.
     */
    void despawned(ServerActor actor) {
        for (int i = 0; i < interests.size(); i++) {
            interests.get(i).despawned(actor);
        }
    }
}

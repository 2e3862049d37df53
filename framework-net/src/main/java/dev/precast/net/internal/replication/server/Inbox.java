package dev.precast.net.internal.replication.server;

import dev.precast.id.ActorId;
import dev.precast.internal.engine.context.Command;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.Limits;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.Identified;
import dev.precast.internal.state.Pool;
import dev.precast.net.internal.replication.wire.BitReader;
import dev.precast.net.internal.replication.wire.InputCodec;
import java.nio.ByteBuffer;
import java.util.List;

/** Reads and validates a client's packets, and holds its input and commands until their ticks. */
final class Inbox {
    private static final String TOO_MANY_FRAMES = "a packet has too many input frames";

    final Pool<Command> commands;
    final ViewClaims views;
    long nextKey;

    private final Layout layout;
    private final PressCounter counters;
    private final CauseLog causes;
    private final List<OwnedChannel> assigned;
    private final InputPacket packet;
    private final BitReader in;
    private final Command incoming;
    private final InputFrames frames;
    private final FramesRead framesRead = new FramesRead();

    private ActorId controlled = ActorId.NONE;
    private long newestSent = -1;
    private long heardUntil;
    private long lastStamp = Long.MIN_VALUE;
    private int pressesAtStamp;
    private int commandsAtStamp;

    /** @param assigned a live list, in the order of ids */
    Inbox(
            Publication publication,
            PressCounter counters,
            CauseLog causes,
            ViewClaims views,
            List<OwnedChannel> assigned,
            long firstKey) {
        layout = publication.layout;
        packet = publication.packet;
        in = packet.in;
        incoming = packet.command;

        this.counters = counters;
        this.causes = causes;
        this.views = views;
        this.assigned = assigned;
        nextKey = firstKey;
        commands = new Pool<>(() -> new Command(layout));

        frames = new InputFrames(layout);
    }

    /**
     * Returns the client's tick.
     *
     * @param control how often the controlled actor has changed
     */
    long read(ByteBuffer bytes, long now, long control) {
        in.over(bytes);
        long sent = in.near(now);
        BitReader.require(sent <= now + layout.historyTicks, "input is stamped too far ahead");
        boolean forThisActor = in.bits(InputCodec.CONTROL_BITS) == control % (1 << InputCodec.CONTROL_BITS);

        int count = in.count(InputCodec.WITH_ASSIGNED, TOO_MANY_FRAMES);
        boolean withAssigned = count == InputCodec.WITH_ASSIGNED;
        count = withAssigned ? in.count(Limits.INPUT_FRAMES_PER_PACKET, TOO_MANY_FRAMES) : count;
        boolean withViews = layout.sight.isUsed && in.bit();
        packet.readNewest(forThisActor ? frames : null, views, sent, count > 0, now);
        readAssignedFrames(withAssigned, sent, count, now);
        readCommands(withAssigned, sent, now, forThisActor);

        long oldest = sent - count + 1;
        long oldestUnread = forThisActor ? framesRead.add(oldest, sent, withViews) : oldest;
        packet.readOlder(forThisActor ? frames : null, withViews ? views : null, sent, oldestUnread, now);
        if (oldestUnread == oldest || count == 1) {
            in.requireEnd();
        }
        if (sent > newestSent) {
            newestSent = sent;

            heardUntil = Math.max(heardUntil, Math.max(sent, now));
        }
        return sent;
    }

    private void readAssignedFrames(boolean hasAny, long sent, int count, long now) {
        int place = 0;
        long id = 0;
        for (int named = 1; hasAny && in.bit(); named++) {
            BitReader.require(named <= layout.rules.maxAssignedActors(), "a packet has input for too many actors");
            id += in.unsigned(Long.MAX_VALUE - id, "an actor's id is out of range");
            while (place < assigned.size() && assigned.get(place).idValue() < id) {
                packet.assumeNeutral(assigned.get(place++).frames(), sent, count, now);
            }
            boolean isOwned = place < assigned.size() && assigned.get(place).idValue() == id;
            packet.readFrames(isOwned ? assigned.get(place++).frames() : null, sent, count, now);
        }
        while (place < assigned.size()) {
            packet.assumeNeutral(assigned.get(place++).frames(), sent, count, now);
        }
    }

    private void readCommands(boolean withAssigned, long sent, long now, boolean forThisActor) {
        if (!in.bit()) {
            return;
        }
        long key = in.near(nextKey);
        BitReader.require(key <= nextKey, "keys are not contiguous");
        long gainsHeardOf = withAssigned ? in.unsigned() : 0;
        int count = 0;
        do {
            BitReader.require(++count <= Limits.UNANSWERED_COMMANDS, "a packet has too many commands");
            long actor = withAssigned ? in.optional() : 0;
            InputCodec.readCommand(in, incoming, key, sent, packet.newestFrame, packet.newestView, layout);
            if (key++ == nextKey) {
                incoming.actor = actor == 0 ? controlled : new ActorId(actor);
                incoming.orphaned |= !forThisActor || (actor != 0 && !isStillAssigned(actor, gainsHeardOf));
                accept(now);
            }
        } while (in.bit());
    }

    /**
     * Also false for an actor that was taken away and given back since, because the client drops its presses when it
     * loses an actor.
     */
    private boolean isStillAssigned(long actor, long gainsHeardOf) {
        int place = Identified.search(assigned, actor);
        return place >= 0 && assigned.get(place).gain <= gainsHeardOf;
    }

    private void accept(long now) {
        BitReader.require(incoming.stamp >= lastStamp, "stamps go backwards");
        BitReader.require(commands.size() < Limits.UNANSWERED_COMMANDS, "too many commands are unanswered");
        if (incoming.stamp > lastStamp) {
            lastStamp = incoming.stamp;
            pressesAtStamp = 0;
            commandsAtStamp = 0;
        }
        pressesAtStamp += incoming.hasOutcome() ? 1 : 0;
        // A controller never refuses a release, and each ability can be held.
        int mostHeld = layout.abilities.size() * (1 + assigned.size());
        BitReader.require(
                pressesAtStamp <= Limits.COMMANDS_PER_TICK
                        && (++commandsAtStamp <= 2 * Limits.COMMANDS_PER_TICK + mostHeld
                                || (incoming.orphaned && commandsAtStamp <= Limits.UNANSWERED_COMMANDS)),
                "a tick has too many commands");
        views.check(incoming);
        if (incoming.hasOutcome() && incoming.stamp <= now) {
            counters.arrivedLate();
        }
        if (incoming.stamp <= now) {
            causes.noteLateInput();
        }
        commands.add().copyFrom(incoming);
        nextKey++;
    }

    /** Gives one of the player's actors this tick's input. Returns false if the client has been silent for too long. */
    boolean applyInput(ActorState state, long now) {
        boolean heard = now - heardUntil <= layout.latenessTicks;
        InputFrames held = framesOf(state);
        if (!held.apply(state, now, heard)) {
            causes.noteLateInput();
        }
        if (held.isOtherThanSent(layout, now)) {
            causes.noteOtherInput();
        }
        if (state.id() == controlled.value()) {
            views.beginTick(now);
        }
        return heard;
    }

    long prefetch() {
        return frames.prefetchEnds()
                + views.prefetchEnds()
                + (long) views.clockGap.ticks()
                + views.snapshots.newest()
                + commands.size();
    }

    InputFrames framesOf(ActorState state) {
        return state.id() == controlled.value()
                ? frames
                : assigned.get(Identified.search(assigned, state.id())).frames();
    }

    /** Drops the input for the previous actor, and marks its commands to be rejected. */
    void setControlled(ActorId actor) {
        frames.clear(layout);
        framesRead.clear();
        orphan(controlled);
        controlled = actor;
    }

    void orphan(ActorId actor) {
        for (int i = 0; i < commands.size(); i++) {
            commands.get(i).orphaned |= commands.get(i).actor.equals(actor);
        }
    }
}

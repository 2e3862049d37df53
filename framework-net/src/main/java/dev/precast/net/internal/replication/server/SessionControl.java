package dev.precast.net.internal.replication.server;

import static java.util.Objects.requireNonNull;

import dev.precast.ability.Actor;
import dev.precast.ability.Reasons;
import dev.precast.actor.Replication;
import dev.precast.id.ActorId;
import dev.precast.internal.authority.Driver;
import dev.precast.internal.authority.RemotePlayer;
import dev.precast.internal.authority.ServerActor;
import dev.precast.internal.authority.Simulation;
import dev.precast.internal.engine.context.Command;
import dev.precast.internal.engine.context.ReasonList;
import dev.precast.internal.engine.events.OneShot;
import dev.precast.net.internal.replication.wire.Notice;
import org.jspecify.annotations.Nullable;

/** Which actor one client controls. It hands actors over, and queues the owner's outcomes and one-shots as notices. */
final class SessionControl {
    final Driver driver;

    @Nullable
    ServerActor actor;

    /** How often {@link #actor} has changed. Input carries this count, so that input for an earlier actor is dropped. */
    long changes;

    private final Simulation simulation;
    private final RemotePlayer player;
    private final Inbox inbox;
    private final InterestSet interest;
    private final SnapshotWriter snapshots;
    private final CauseLog causes;
    private final PressCounter counters;

    SessionControl(
            Simulation simulation,
            RemotePlayer player,
            Inbox inbox,
            InterestSet interest,
            SnapshotWriter snapshots,
            CauseLog causes,
            PressCounter counters) {
        this.simulation = simulation;
        this.player = player;
        this.inbox = inbox;
        this.interest = interest;
        this.snapshots = snapshots;
        this.causes = causes;
        this.counters = counters;
        driver = new RemoteDriver(simulation, this, inbox, counters);
    }

    /** See {@link ServerSession#control}. */
    void set(@Nullable Actor next) {
        ServerActor taken = next == null ? null : simulation.own(next);
        if (taken == actor) {
            return;
        }
        if (taken != null) {
            requireControllable(taken);
        }
        requireNonNull(taken != null ? taken : actor).beforeAudienceChanges();
        letGoNow(taken == null ? 0 : taken.team());
        if (taken != null) {
            taken.change(() -> take(taken));
        }
    }

    private void take(ServerActor next) {
        interest.joinTeam(next.team());
        next.leaveOwner();
        next.setDriver(driver);
        switchTo(next);
        next.setControllingPlayer(player);
    }

    private void requireControllable(ServerActor actor) {
        String problem = !actor.exists()
                ? "it has despawned."
                : actor.hasRemoteDriver() && actor.player() != player
                        ? "another player controls it."
                        : actor.archetype().replication() == Replication.MINIMAL
                                ? "MINIMAL replication would hide their own cooldowns from them. Use MIXED."
                                : null;
        if (problem != null) {
            throw new IllegalArgumentException("A player cannot control " + actor + ", because " + problem);
        }
    }

    /** Interrupts held abilities before removing control, so that the client receives those events. */
    void letGoNow(int nextTeam) {
        if (actor != null) {
            actor.setDriver(null);
        }
        simulation.beginChange();
        try {
            letGo(nextTeam);
        } finally {
            simulation.endChange();
        }
    }

    void letGo(int nextTeam) {
        interest.joinTeam(nextTeam);
        if (actor != null) {
            actor.setDriver(null);
            actor.setControllingPlayer(null);
            switchTo(null);
        }
    }

    private void switchTo(@Nullable ServerActor next) {
        if (actor != null) {
            snapshots.keepWithItsNotice(actor.state());
            interest.letGo(actor);
        }
        actor = next;
        changes++;
        causes.noteServerAction();
        inbox.setControlled(next == null ? ActorId.NONE : next.id());
        answerWhatIsDecided();
        snapshots.notice(Notice.Kind.NEW_CONTROL);
        if (next != null) {
            takeOverOneShots(next);
        }
    }

    /** Resends as notices the events that the client, as an observer, has not acknowledged. */
    void takeOverOneShots(ServerActor gained) {
        for (EventLog.Burst burst : interest.takeOver(gained)) {
            for (OneShot shot : burst.shots()) {
                if (shot.kind != OneShot.Kind.SPAWN) {
                    tell(shot).observedTick = burst.dueTick();
                }
            }
        }
    }

    Notice tell(OneShot shot) {
        Notice notice = snapshots.notice(Notice.Kind.ONE_SHOT);
        notice.shot.copyFrom(shot);
        notice.actor = actor != null && actor.idValue() == shot.actor ? 0 : shot.actor;
        return notice;
    }

    /** Sends the outcome of each resolved command, and rejects the commands that have no actor. */
    void answerWhatIsDecided() {
        for (int i = 0; i < inbox.commands.size(); ) {
            Command command = inbox.commands.get(i);
            if (!command.isResolved() && (command.orphaned || actor == null)) {
                command.reasons.clear();
                command.reasons.add(Reasons.NO_ACTOR);
            } else if (!command.isResolved()) {
                i++;
                continue;
            }
            Notice answer = snapshots.notice(Notice.Kind.ANSWER);
            answer.key = command.key;
            answer.reasons.clear();
            answer.reasons.addAll(command.reasons);
            if (command.hasOutcome()) {
                count(command.reasons);
            }
            simulation.announcer.tellOutcome(
                    command.orphaned || actor == null ? ActorId.NONE : command.actor, command, command.reasons);
            inbox.commands.remove(i);
        }
    }

    private void count(ReasonList reasons) {
        counters.answered(reasons.isEmpty());
        for (int i = 0; i < reasons.size(); i++) {
            counters.rejectedFor(simulation.layout.tags.at(reasons.get(i)).definition);
        }
    }
}

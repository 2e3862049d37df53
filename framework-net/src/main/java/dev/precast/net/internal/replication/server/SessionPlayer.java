package dev.precast.net.internal.replication.server;

import dev.precast.internal.authority.Predictor;
import dev.precast.internal.authority.RemotePlayer;
import dev.precast.internal.authority.ServerActor;
import dev.precast.internal.engine.events.OneShot;
import dev.precast.internal.sight.Others;
import dev.precast.internal.sight.SnapshotTicks;
import dev.precast.internal.sight.View;
import dev.precast.internal.state.ActorState;
import dev.precast.net.internal.replication.wire.Notice;

/** A session as the world sees it: the world reports what the player gains, loses and hears, and asks what the player saw. */
final class SessionPlayer implements RemotePlayer {
    /** Its parts are looked up at each call, because they are built after this object and need a reference to it. */
    private final ServerSession session;

    /** How many actors the player has been given, besides the controlled one and predicted spawns. */
    private long gains;

    SessionPlayer(ServerSession session) {
        this.session = session;
    }

    @Override
    public void gain(ServerActor gained) {
        session.owned.add(gained, ++gains);
        session.causes.noteServerAction();
        if (!gained.state().isSpawn()) {
            gained.setDriver(session.control.driver);
        }
        session.snapshots.notice(Notice.Kind.GAINED).actor = gained.idValue();
        session.control.takeOverOneShots(gained);
    }

    @Override
    public void gainSpawn(OneShot shot, ServerActor spawn) {
        session.owned.add(spawn, gains);
        session.control.tell(shot);
    }

    @Override
    public void lose(ServerActor lost) {
        boolean wasSpawn = session.owned.remove(lost).isSpawn;
        if (!lost.isGone()) {
            session.causes.noteServerAction();
        }
        if (!wasSpawn) {
            lost.setDriver(null);
            session.inbox.orphan(lost.id());
            session.control.answerWhatIsDecided();
        }
        session.snapshots.keepOwnedWithItsNotice(lost.state());
        session.snapshots.notice(lost.isGone() ? Notice.Kind.DESPAWNED : Notice.Kind.PASSED_ON).actor = lost.idValue();
        session.interest.letGo(lost);
    }

    @Override
    public void tell(OneShot shot) {
        if (!session.closed) {
            session.control.tell(shot);
            session.hasUnsentHit |= shot.kind == OneShot.Kind.HIT;
        }
    }

    @Override
    public void noteHit() {
        session.hasUnsentHit = true;
    }

    @Override
    public Others others(long view) {
        if (allowedView(view) != (view == View.OF_TICK ? view() : view)) {
            session.causes.noteLateInput();
        }
        if (view == View.OF_TICK && session.inbox.views.isGuessed(session.simulation.tick())) {
            session.causes.noteOtherInput();
        }
        // Once the budget has skipped an actor, the client's copy of it depends on which snapshots were lost.
        if (session.interest.all.starvedTick > session.simulation.tick() - session.simulation.layout.historyTicks) {
            session.causes.noteUnpredictedActor();
        }
        return session.inbox.views.others(view, session.simulation.tick());
    }

    @Override
    public long allowedView(long view) {
        return session.inbox.views.allowed(view, session.simulation.tick());
    }

    @Override
    public boolean wasSentSince(long id, long tick) {
        return session.sight.wasSentSince(id, tick);
    }

    @Override
    public boolean readSent(long id, long snapshot, ActorState into) {
        return session.sight.readState(id, snapshot, into);
    }

    @Override
    public boolean observes(long id) {
        return session.interest.observes(id);
    }

    @Override
    public boolean isSentEverything() {
        return session.causes.isSentEverything;
    }

    @Override
    public boolean predictsShared() {
        return session.simulation.layout.shares && session.causes.shared.limit > 0;
    }

    @Override
    public Predictor predictor() {
        return session.causes;
    }

    @Override
    public double clockGap() {
        return session.inbox.views.clockGap.ticks();
    }

    @Override
    public long id() {
        return session.playerId;
    }

    @Override
    public long controlledId() {
        ServerActor actor = session.control.actor;
        return actor == null ? 0 : actor.idValue();
    }

    @Override
    public long view() {
        return session.inbox.views.claimed(session.simulation.tick());
    }

    @Override
    public long[] sight() {
        return session.interest.chosenIds.ids();
    }

    @Override
    public void refreshSight() {
        session.interest.chosenIds.beginFrame();
    }

    @Override
    public SnapshotTicks snapshots() {
        return session.inbox.views.snapshots;
    }

    @Override
    public void beforeTeamChange(ServerActor changing, int team) {
        if (changing == session.control.actor) {
            session.interest.joinTeam(team);
        } else {
            session.interest.follow(changing, team);
        }
    }
}

package dev.precast.net.internal.replication.client;

import static java.util.Objects.requireNonNull;

import dev.precast.internal.engine.Engine;
import dev.precast.internal.engine.StepOrder;
import dev.precast.internal.engine.TickOrder;
import dev.precast.internal.engine.context.Role;
import dev.precast.internal.engine.events.Handles;
import dev.precast.internal.engine.events.Hearing;
import dev.precast.internal.engine.events.OneShot;
import dev.precast.internal.engine.events.Outbox;
import dev.precast.internal.engine.events.OutboxEntry;
import dev.precast.internal.layout.Limits;
import dev.precast.internal.sight.View;
import org.jspecify.annotations.Nullable;

/** One tick of all that a client predicts, as the server runs it: each member steps, and then hits land and actors come and go. */
final class TickStep {
    private final Engine engine;
    private final Outbox outbox;
    private final ClientScene scene;
    private final Members members;
    private final ClientSight sight;
    private final Uplink uplink;
    private final Ledger ledger;
    private final TickOrder order;
    private final Hearing hearing;

    /** Every spawn before this index of the outbox has been made. */
    private int spawnCursor;

    TickStep(Engine engine, ClientScene scene, ClientSight sight, Uplink uplink, Ledger ledger) {
        this.engine = engine;
        this.scene = scene;
        this.sight = sight;
        this.uplink = uplink;
        this.ledger = ledger;
        outbox = engine.outbox;
        members = scene.members;
        order = new TickOrder(engine, id -> memberOf(id).state);
        hearing = new Hearing(engine.layout, engine.layout.rules);
    }

    void simulate(long tick, Role role) {
        engine.enterTick(tick, role);
        sight.view = uplink.viewAt(tick);
        sight.beginSteps();
        for (int i = 0; i < members.groups.size(); i++) {
            step(members.groups.at(i).members, tick);
        }
        sight.changed();
        workOffOutbox();
        for (int i = 0; i < members.size(); i++) {
            if (members.get(i).alive && members.get(i).state.endOfLife() <= tick) {
                end(members.get(i));
            }
        }
        workOffOutbox();
        for (int i = 0; i < members.size(); i++) {
            if (members.get(i).alive) {
                members.get(i).record(tick);
            }
        }
        sight.view = scene.clock.view;
    }

    private void step(StepOrder<Member> group, long tick) {
        for (int i = 0; i < group.size(); i++) {
            Member member = group.get(i);
            member.setInputs(tick);
            if (member.alive) {
                engine.step(
                        member.state,
                        member.controller != null
                                ? uplink.commands
                                : member.rivalInput != null ? member.rivalInput.commands() : null);
                group.moved(member);
            }
        }
    }

    private Member memberOf(long id) {
        return requireNonNull(members.lookUp(id));
    }

    private void workOffOutbox() {
        if (outbox.size() == 0) {
            return;
        }
        makeSpawns();
        order.arrange();
        for (int place = 0; place < outbox.size(); place++) {
            OutboxEntry entry = outbox.get(order.indexAt(place));
            outbox.continueFrom(entry);
            if (entry.kind == OutboxEntry.Kind.ONE_SHOT) {
                predicted(memberOf(entry.actor), entry);
            } else if (entry.kind == OutboxEntry.Kind.DESPAWN) {
                despawn(memberOf(entry.actor), members.lookUp(entry.subject));
            } else if (entry.isPredicted) {
                runDeferred(memberOf(entry.actor), entry);
            }
            makeSpawns();
        }
        order.clear();
        outbox.clear();
        spawnCursor = 0;
    }

    private void predicted(Member member, OutboxEntry entry) {
        OneShot shot = entry.shot;
        if (shot.kind == OneShot.Kind.HIT) {
            hit(member, entry);
        } else if (shot.kind != OneShot.Kind.SPAWN && isHeard(member, shot)) {
            ledger.predicted(member, shot);
        }
    }

    /** The server would never confirm a rival's one-shot that this client may not hear. */
    private boolean isHeard(Member member, OneShot shot) {
        if (member.isOwn()) {
            return true;
        }
        hearing.hideReason(member.state.heldBy, shot);
        return hearing.hears(member.state.heldBy, shot, Hearing.isConcealed(shot, member.state.isConcealed()));
    }

    private void hit(Member attacker, OutboxEntry entry) {
        if (attacker.isOwn()) {
            ledger.predictedHit(
                    attacker, entry.shot, engine.now() - View.from(sight.viewOf(entry.view)) > scene.clock.rewindTicks);
        }
        Member victim = members.lookUp(entry.shot.hit.victim);
        if (victim != null
                && victim.alive
                && Engine.isPredictable(attacker.state, victim.state, attacker.group == victim.group)) {
            engine.deliverPredictable(attacker.state, victim.state, entry);
            victim.group().members.moved(victim);
            sight.changed();
        }
    }

    private void runDeferred(Member member, OutboxEntry entry) {
        if (member.alive) {
            engine.runPredictable(member.state, entry);
            member.group().members.moved(member);
            sight.changed();
        }
    }

    /** The server makes each spawn before it goes on to anything else. */
    private void makeSpawns() {
        for (; spawnCursor < outbox.size(); spawnCursor++) {
            OutboxEntry entry = outbox.get(spawnCursor);
            if (entry.kind == OutboxEntry.Kind.ONE_SHOT && entry.shot.kind == OneShot.Kind.SPAWN) {
                outbox.continueFrom(entry);
                spawn(memberOf(entry.actor), entry.shot);
            }
        }
    }

    private void spawn(Member spawner, OneShot shot) {
        ClientGroup group = spawner.group();
        Member spawn = ledger.predictedSpawn(
                spawner, shot, group.members.size() - uplink.assigned.size() <= Limits.OWNED_SPAWNS);
        if (spawn == null) {
            return;
        }
        boolean isNew = !spawn.isPredicted();
        members.remove(spawn);
        engine.lifecycle.createSpawn(spawn.state, shot, Handles.provisionalId(shot.spawn.handle), spawner.state);
        spawn.state.heldBy = spawner.state.heldBy;
        spawn.state.closed = false;
        spawn.alive = true;
        spawn.endTick = -1;
        members.add(spawn, group);
        engine.lifecycle.equipSpawn(spawn.state);
        group.members.moved(spawn);
        sight.changed();
        if (isNew) {
            scene.setPresent(spawn.actor, true);
        }
    }

    private void despawn(Member asking, @Nullable Member named) {
        if (named != null && (named == asking || (named.state.isSpawn() && named.group == asking.group))) {
            end(named);
        }
    }

    /** The end of an actor that the player controls is left to the server. */
    private void end(Member member) {
        if (member.alive && member.controller == null) {
            engine.lifecycle.close(member.state);
            member.alive = false;
            member.endTick = engine.now();
            sight.changed();
        }
    }
}

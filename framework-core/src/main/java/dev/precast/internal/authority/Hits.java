package dev.precast.internal.authority;

import static java.util.Objects.requireNonNull;

import dev.precast.internal.engine.Engine;
import dev.precast.internal.engine.context.Delivery;
import dev.precast.internal.engine.events.OneShot;
import dev.precast.internal.engine.events.OutboxEntry;
import dev.precast.internal.engine.events.Receipts;
import dev.precast.internal.engine.events.Verdict;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Runs each hit once, and gives it one verdict. If the effect is delivered when seen, the verdict waits for its
 * landing.
 */
final class Hits {
    /** A hit that has no verdict yet. */
    private static final class OpenHit {
        final OneShot shot;
        final long playId;
        final @Nullable RemotePlayer player;
        long serial;
        Receipts.@Nullable Receipt receipt;

        OpenHit(OneShot shot, long playId, @Nullable RemotePlayer player) {
            this.shot = shot;
            this.playId = playId;
            this.player = player;
        }
    }

    private final Simulation simulation;
    private final Receipts receipts;

    /** The hits whose effects are waiting to land, by the victim's id. */
    private final Map<Long, List<OpenHit>> waiting = new HashMap<>();

    Hits(Simulation simulation) {
        this.simulation = simulation;
        receipts = simulation.engine.receipts;
    }

    void run(ServerActor attacker, OutboxEntry entry) {
        OneShot shot = new OneShot(simulation.layout);
        shot.copyFrom(entry.shot);
        OpenHit hit = new OpenHit(shot, simulation.announcer.tellHit(shot, false), attacker.player());
        ServerActor victim = simulation.actorTable.find(shot.hit.victim);
        if (victim == null || victim.state().closed || (int) shot.hit.victimTeleports - victim.teleportsAtBirth < 0) {
            settle(hit, Verdict.VICTIM_GONE);
            return;
        }
        RemotePlayer struck = victim.player();
        if (struck != null) {
            struck.noteHit();
        }
        hit.receipt = receipts.open(victim.state(), shot.subject);
        victim.beginChange();
        try {
            long delivery = deliver(attacker, victim, entry);
            if (delivery > 0) {
                keep(hit, delivery);
            } else {
                settle(hit, delivery == Delivery.APPLIED ? Verdict.LANDED : Verdict.RESISTED);
            }
        } finally {
            victim.endChange();
        }
    }

    private long deliver(ServerActor attacker, ServerActor victim, OutboxEntry entry) {
        Engine engine = simulation.engine;
        Interventions interventions = simulation.interventions;
        interventions.setAttacker(attacker, false);
        if (!Engine.isPredictable(
                attacker.state(), victim.state(), attacker == victim || attacker.sharesGroupWith(victim))) {
            return engine.authorityEdits.deliver(victim.state(), entry);
        }
        long serverOnlyWork = engine.context.serverOnlyWork;
        interventions.setVictim(victim);
        try {
            return engine.deliverPredictable(attacker.state(), victim.state(), entry);
        } finally {
            interventions.setVictim(null);
            interventions.setAttacker(attacker, serverOnlyWork == engine.context.serverOnlyWork);
        }
    }

    private void keep(OpenHit hit, long serial) {
        closeReceipt(hit);
        hit.serial = serial;
        waiting.computeIfAbsent(hit.shot.hit.victim, victim -> new ArrayList<>())
                .add(hit);
        if (hit.player != null) {
            hit.player.tell(hit.shot);
        }
        hit.shot.hit.hasWaited = true;
    }

    /** Handles the outbox entries that mark the start and the end of a waiting effect's landing. */
    void follow(ServerActor victim, OutboxEntry mark) {
        OpenHit hit = findWaiting(victim, mark.subject);
        if (hit == null) {
            return;
        }
        if (mark.kind == OutboxEntry.Kind.LANDING) {
            hit.receipt = receipts.open(victim.state(), hit.shot.subject);
            return;
        }
        stopWaiting(hit);
        boolean executed = hit.receipt != null && hit.receipt.hasExecuted;
        boolean landed = mark.kind == OutboxEntry.Kind.LANDED
                && (executed || !simulation.layout.effects.at(hit.shot.subject).instant);
        settle(hit, landed ? Verdict.LANDED : victim.state().closed ? Verdict.VICTIM_GONE : Verdict.RESISTED);
    }

    /** Lands a waiting effect that the victim's step left to the server, and gives its hit a verdict. */
    void arrive(ServerActor victim, OutboxEntry arrival) {
        OpenHit hit = findWaiting(victim, arrival.subject);
        if (hit != null) {
            stopWaiting(hit);
            hit.receipt = receipts.open(victim.state(), hit.shot.subject);
        }
        Verdict verdict = Verdict.VICTIM_GONE;
        boolean isThere = !victim.state().closed && victim.beginChange();
        try {
            if (isThere) {
                simulation.interventions.setEffect(arrival.effect, simulation.actorTable);
                verdict = simulation.engine.authorityEdits.land(victim.state(), arrival)
                        ? Verdict.LANDED
                        : Verdict.RESISTED;
            }
            if (hit != null) {
                settle(hit, verdict);
            }
        } finally {
            if (isThere) {
                victim.endChange();
            }
        }
    }

    /** Null for an effect that server code applied, which gets no verdict. */
    private @Nullable OpenHit findWaiting(ServerActor victim, long serial) {
        return waiting.getOrDefault(victim.idValue(), List.of()).stream()
                .filter(open -> open.serial == serial)
                .findFirst()
                .orElse(null);
    }

    private void stopWaiting(OpenHit hit) {
        requireNonNull(waiting.get(hit.shot.hit.victim)).remove(hit);
    }

    /**
     * Ends the hits that wait on a despawning or respawning victim. Call it after the victim's outbox entries have run.
     */
    void endLife(ServerActor victim) {
        List<OpenHit> hits = waiting.isEmpty() ? null : waiting.remove(victim.idValue());
        if (hits != null) {
            hits.forEach(hit -> settle(hit, Verdict.VICTIM_GONE));
        }
    }

    private void settle(OpenHit hit, Verdict verdict) {
        OneShot.HitPart part = hit.shot.hit;
        part.applied = hit.receipt == null ? List.of() : hit.receipt.applied;
        closeReceipt(hit);
        part.verdict = verdict;
        simulation.announcer.tellVerdict(hit.shot, hit.playId, false, verdict);
        if (hit.player != null) {
            ServerActor victim = simulation.actorTable.find(part.victim);
            boolean inSight = hit.player.observes(part.victim) || (victim != null && victim.player() == hit.player);
            part.applied = inSight ? part.applied : List.of();
            hit.player.tell(hit.shot);
        }
    }

    private void closeReceipt(OpenHit hit) {
        if (hit.receipt != null) {
            receipts.close(hit.receipt);
            hit.receipt = null;
        }
    }
}

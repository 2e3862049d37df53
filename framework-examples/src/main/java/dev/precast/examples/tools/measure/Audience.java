package dev.precast.examples.tools.measure;

import dev.precast.ability.AbilityListener;
import dev.precast.ability.Cosmetic;
import dev.precast.ability.Moment;
import dev.precast.ability.Reasons;
import dev.precast.actor.ActorListener;
import dev.precast.actor.ActorView;
import dev.precast.cue.Cue;
import dev.precast.cue.CueEvent;
import dev.precast.cue.CueListener;
import dev.precast.id.ActorId;
import dev.precast.id.Definition;
import dev.precast.prediction.Hit;
import dev.precast.prediction.HitListener;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Listens to one machine, and keeps account of everything that must happen exactly once there. */
final class Audience implements CueListener, AbilityListener, ActorListener, HitListener {
    private record Subject(ActorId actor, Definition what) {}

    /** A spawn's id differs between machines, and changes when it is confirmed. */
    private record Spawn(ActorId firstId, ActorId spawner) {}

    final HitLedger hits = new HitLedger();

    /** On the server: the attackers whose verdicts go to no client. */
    Predicate<ActorId> hasNoPlayer = attacker -> false;

    private final OneShots oneShots = new OneShots();
    private final Map<Subject, Integer> unended = new LinkedHashMap<>();
    private final Set<Subject> lasting = new LinkedHashSet<>();
    private final Set<ActorView> unjudgedSpawns = Collections.newSetFromMap(new IdentityHashMap<>());
    private final List<String> problems = new ArrayList<>();
    private final IdentityHashMap<ActorView, ActorId> firstIds = new IdentityHashMap<>();
    private final Map<ActorId, Spawn> spawnsById = new HashMap<>();
    private int spawns;

    /** One line for each miscount. Call it once the match has settled. The server may be compared with itself. */
    List<String> miscounts(Audience server) {
        List<String> all = new ArrayList<>(problems);
        all.addAll(oneShots.miscounts(server.oneShots));
        all.addAll(hits.verdictMiscounts());
        unended.forEach((subject, open) -> all.addAll(Collections.nCopies(
                Math.abs(open), subject.what + (open > 0 ? " started and never ended" : " ended once too often"))));
        lasting.forEach(subject -> all.add(subject.what + " was left on"));
        unjudgedSpawns.forEach(spawn -> all.add("a predicted spawn got no verdict"));
        return all;
    }

    /** For the player's own machine, which sees every actor that its hero spawns. */
    List<String> spawnMiscounts(Audience server) {
        return Collections.nCopies(
                Math.abs(spawns - server.spawns),
                spawns > server.spawns ? "a spawn showed twice" : "a spawn never showed");
    }

    @Override
    public void onCuePlayed(CueEvent event) {
        Spawn spawn = spawnsById.getOrDefault(event.actor(), new Spawn(event.actor(), event.actor()));
        oneShots.played(spawn.firstId, spawn.spawner, event.id(), nameOf(event), event.tick(), event.isPredicted());
        hits.played(event.cue());
    }

    @Override
    public void onCueConfirmed(CueEvent event) {
        oneShots.judged(firstId(event.actor()), event.id(), true);
    }

    @Override
    public void onCueCancelled(CueEvent event) {
        oneShots.judged(firstId(event.actor()), event.id(), false);
    }

    @Override
    public void onCueAdded(ActorId actor, Cue cue) {
        if (!lasting.add(new Subject(actor, cue))) {
            problems.add(cue + " was added twice");
        }
    }

    @Override
    public void onCueRemoved(ActorId actor, Cue cue) {
        if (!lasting.remove(new Subject(actor, cue))) {
            problems.add(cue + " was removed while off");
        }
    }

    @Override
    public void onMoment(Cosmetic view) {
        // The end of a rejected prediction is the one moment that the server never has.
        if (!Reasons.REJECTED.equals(view.reason())) {
            String name = view.ability().name() + " " + view.moment()
                    + (view.moment() == Moment.PULSE ? " " + view.pulses() : "")
                    + (view.reason() == null ? "" : " for " + view.reason());
            if (isEnd(view)) {
                oneShots.noteEnd(name, view.ability().name() + " " + Moment.START);
            }
            oneShots.played(view.actor().id(), view.id(), name, view.tick(), view.isPredicted());
        }
        count(view, view.moment() == Moment.START ? 1 : isEnd(view) ? -1 : 0);
    }

    @Override
    public void onMomentConfirmed(Cosmetic view) {
        oneShots.judged(view.actor().id(), view.id(), true);
    }

    @Override
    public void onMomentCancelled(Cosmetic view) {
        oneShots.judged(view.actor().id(), view.id(), false);
        count(view, isEnd(view) ? 1 : 0);
    }

    @Override
    public void onHit(Hit hit) {
        hits.shown(hit.id());
    }

    @Override
    public void onHitConfirmed(Hit hit) {
        hits.confirmed(hit.id(), hit.effect());
        if (hasNoPlayer.test(hit.attacker())) {
            hits.confirmedToNoClient(hit.effect());
        }
    }

    @Override
    public void onHitCancelled(Hit hit) {
        hits.cancelled(hit.id());
    }

    /** A spawn whose predicted end a correction undoes enters again as the same view, and counts once. */
    @Override
    public void onEnter(ActorView actor) {
        if (actor.spawner().isNone() || firstIds.putIfAbsent(actor, actor.id()) != null) {
            return;
        }
        spawns++;
        spawnsById.put(actor.id(), new Spawn(actor.id(), actor.spawner()));
        if (actor.id().value() < 0) {
            unjudgedSpawns.add(actor);
        }
    }

    @Override
    public void onSpawnConfirmed(ActorView actor) {
        spawnsById.put(actor.id(), new Spawn(firstIds.getOrDefault(actor, actor.id()), actor.spawner()));
        judge(actor);
    }

    @Override
    public void onSpawnCancelled(ActorView actor) {
        spawns--;
        judge(actor);
    }

    private ActorId firstId(ActorId actor) {
        Spawn spawn = spawnsById.get(actor);
        return spawn == null ? actor : spawn.firstId;
    }

    /** An effect's cues are told apart by their source, such as the bites of two monsters on one victim. */
    private static String nameOf(CueEvent event) {
        ActorId source = event.payload().target();
        return event.cue().name() + (source.isNone() || source.equals(event.actor()) ? "" : " from " + source);
    }

    private void judge(ActorView spawn) {
        if (!unjudgedSpawns.remove(spawn)) {
            problems.add("a spawn got a verdict that was not due");
        }
    }

    private void count(Cosmetic view, int change) {
        unended.merge(new Subject(view.actor().id(), view.ability()), change, Integer::sum);
    }

    private static boolean isEnd(Cosmetic view) {
        return view.moment() == Moment.COMPLETE || view.moment() == Moment.INTERRUPT;
    }
}

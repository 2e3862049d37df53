package dev.precast.examples.tools.soak;

import dev.precast.actor.ActorListener;
import dev.precast.actor.ActorView;
import dev.precast.actor.Scene;
import dev.precast.cue.Cue;
import dev.precast.cue.CueListener;
import dev.precast.id.ActorId;
import dev.precast.prediction.Fault;
import dev.precast.prediction.FaultListener;
import dev.precast.tag.Tag;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** Rebuilds one honest client's scene from what its listeners hear, and compares that with what its views show. */
final class SceneWatch implements ActorListener, CueListener, FaultListener {
    private final String machine;
    private final Journal journal;
    private final List<Cue> lastingCues;
    private final Set<ActorView> present = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Set<List<Object>> glowing = new HashSet<>();
    private final Set<ActorView> unjudged = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Set<ActorView> judged = Collections.newSetFromMap(new IdentityHashMap<>());
    private long arrivals;

    SceneWatch(String machine, Journal journal) {
        this(machine, journal, Vocabulary.GLOWS);
    }

    /** @param lastingCues all that may be on in the scene */
    SceneWatch(String machine, Journal journal, List<Cue> lastingCues) {
        this.lastingCues = lastingCues;
        this.machine = machine;
        this.journal = journal;
    }

    long arrivals() {
        return arrivals;
    }

    @Override
    public void onEnter(ActorView actor) {
        arrivals++;
        journal.note(machine, "sees", actor.id(), actor.archetype());
        journal.require(present.add(actor), Invariant.ONE_END, () -> machine + " saw " + actor.id() + " enter twice");
        if (actor.id().value() < 0) {
            unjudged.add(actor);
        }
    }

    @Override
    public void onLeave(ActorView actor) {
        journal.note(machine, "loses", actor.id(), actor.archetype());
        journal.require(
                present.remove(actor),
                Invariant.ONE_END,
                () -> machine + " saw " + actor.id() + " leave without entering");
    }

    @Override
    public void onSpawnConfirmed(ActorView actor) {
        judge(actor, "confirms");
    }

    @Override
    public void onSpawnCancelled(ActorView actor) {
        judge(actor, "cancels");
    }

    private void judge(ActorView spawn, String verdict) {
        journal.note(machine, verdict, "the spawn of", spawn.id());
        unjudged.remove(spawn);
        journal.require(judged.add(spawn), Invariant.ONE_PLAY, () -> machine + " got two verdicts on " + spawn.id());
    }

    @Override
    public void onTagChanged(ActorView actor, Tag tag, boolean has) {
        journal.note(machine, has ? "tags" : "untags", actor.id(), tag);
    }

    @Override
    public void onCueAdded(ActorId actor, Cue cue) {
        journal.note(machine, "lights", actor, cue);
        journal.require(
                glowing.add(List.of(actor, cue)),
                Invariant.ONE_END,
                () -> machine + " added " + cue + " to " + actor + " twice");
    }

    @Override
    public void onCueRemoved(ActorId actor, Cue cue) {
        journal.note(machine, "dims", actor, cue);
        journal.require(
                glowing.remove(List.of(actor, cue)),
                Invariant.ONE_END,
                () -> machine + " removed " + cue + " from " + actor + ", where it was not on");
    }

    @Override
    public void onFault(Fault fault) {
        Truth.judge(fault, machine, journal);
    }

    /** Returns a digest of all that the scene shows. */
    long checkFrame(Scene scene) {
        long digest = 0;
        int glows = 0;
        for (ActorView actor : scene.actors()) {
            journal.require(
                    present.contains(actor) && actor.equals(scene.find(actor.id())),
                    Invariant.ONE_PLAY,
                    () -> machine + " shows " + actor.id() + " twice, or unannounced");
            for (Cue cue : lastingCues) {
                glows += actor.has(cue) ? 1 : 0;
            }
            digest = digest * 31 + digestOf(actor);
        }
        journal.require(
                glows == glowing.size() && present.size() == scene.actors().size(),
                Invariant.ONE_END,
                () -> machine + " has the lasting cues " + glowing + " and the actors " + present
                        + ", which its scene does not");
        return digest;
    }

    static long digestOf(ActorView actor) {
        long digest = actor.id().value() * 31 + actor.effectCount();
        digest = digest * 31 + Float.floatToIntBits(actor.get(Vocabulary.X));
        digest = digest * 31 + Float.floatToIntBits(actor.get(Vocabulary.HEALTH));
        digest = digest * 31 + Float.floatToIntBits(actor.get(Vocabulary.STAMINA));
        digest = digest * 31 + Float.floatToIntBits(actor.get(Vocabulary.SPEED));
        // The effects of a predicted enemy are sorted anew in each snapshot, so that no gap shows where a hidden one
        // is.
        boolean isInOrder = !actor.canRead(Kit.TAP) || actor.canRead(Vocabulary.OWNER_STAT);
        for (int i = 0; i < actor.effectCount(); i++) {
            digest = digest * (isInOrder ? 961 : 1)
                    + actor.effect(i).duration().endTick() * 31
                    + actor.effect(i).stacks();
        }
        return actor.canRead(Vocabulary.GOLD) ? digest * 31 + (long) actor.get(Vocabulary.GOLD) : digest;
    }

    boolean isSettled() {
        return unjudged.isEmpty();
    }

    void checkSettled() {
        journal.require(
                isSettled(), Invariant.ONE_PLAY, () -> machine + " got no verdict on " + unjudged.size() + " spawns");
    }
}

package dev.precast.internal.announce;

import dev.precast.ability.Ability;
import dev.precast.ability.Refusal;
import dev.precast.actor.Scene;
import dev.precast.id.ActorId;
import dev.precast.id.Listener;
import dev.precast.id.PredictionKey;
import dev.precast.internal.engine.context.Command;
import dev.precast.internal.engine.context.ReasonList;
import dev.precast.internal.engine.events.OneShot;
import dev.precast.internal.engine.events.Verdict;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.Pool;
import dev.precast.internal.view.StateView;
import dev.precast.prediction.Fault;
import dev.precast.prediction.Hit;
import dev.precast.prediction.Outcome;
import dev.precast.prediction.PredictionListener;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Collects the calls to listeners and cosmetic hooks during a frame, and makes them all at its end. */
public final class Announcer {
    private static final int MOST_SPAWNED_ON_ENTER = 64;

    private final Layout layout;
    public final Scene scene;
    final GameObjects gameObjects;
    private final FaultLog faults;
    private final ChangeReporter changes;
    private final List<StateView> changed = new ArrayList<>();
    private final Pool<QueuedOneShot> queued;
    private final List<Consumer<Listeners>> pendingCalls = new ArrayList<>();
    private final Set<List<String>> toldOfIgnoring = new HashSet<>();
    public final List<Witness> witnesses = new ArrayList<>();

    private Listeners listeners = Listeners.NONE;
    private long lastPlayId;
    private long shownTick;
    private boolean presenting;

    /** How many of the changed views are known to have entered. */
    private int entered;

    /** While a frame's one-shots play, the views that are about to leave. Null until one is asked for. */
    private @Nullable Map<ActorId, StateView> leavers;

    private boolean findsLeavers;

    boolean inCosmeticHook;

    public Announcer(Layout layout, Scene scene, GameObjects gameObjects) {
        this.layout = layout;
        this.scene = scene;
        this.gameObjects = gameObjects;
        faults = new FaultLog(layout);
        changes = new ChangeReporter(this, layout);
        queued = new Pool<>(() -> new QueuedOneShot(this, layout));
    }

    /** A new listener is called at once for the actors and lasting cues that are already there. */
    public void addListener(Listener listener) {
        if (listeners.contains(listener)) {
            return;
        }
        boolean wasFollowing = listeners.followActors();
        listeners = listeners.with(listener);
        Listeners newcomer = new Listeners(List.of(listener));
        if (newcomer.hearsNothing()) {
            ignored(
                    "the listener " + listener.getClass().getName(),
                    "hears nothing. Implement ActorListener, CueListener or another kind of Listener.");
        }
        if (!newcomer.followActors()) {
            return;
        }
        List<StateView> known = Stream.concat(scene.actors().stream().map(StateView.class::cast), changed.stream())
                .distinct()
                .toList();
        if (!wasFollowing) {
            known.forEach(view -> view.announced = view.exists() ? copyOf(view) : null);
        }
        for (StateView view : known) {
            if (view.announced != null) {
                view.hasEntered = true;
                changes.enter(view, view.announced, newcomer);
            }
        }
    }

    public void removeListener(Listener listener) {
        listeners = listeners.without(listener);
    }

    /** Call it for an actor that has entered, left or may have changed. */
    public void changed(StateView view) {
        if (!view.listedAsChanged && listeners.followActors()) {
            view.listedAsChanged = true;
            changed.add(view);
        }
    }

    /** Queues the first showing of a cue or a moment, and returns the id that its verdict must carry. */
    public long play(StateView view, OneShot shot, boolean predicted) {
        for (int i = 0; i < witnesses.size(); i++) {
            witnesses.get(i).shot(view.state().id(), shot);
        }
        show(view, shot, predicted ? QueuedOneShot.Kind.PREDICT : QueuedOneShot.Kind.PLAY, ++lastPlayId);
        return lastPlayId;
    }

    public void show(StateView view, OneShot shot, QueuedOneShot.Kind kind, long playId) {
        if (shot.kind == OneShot.Kind.MOMENT || listeners.cues.length > 0) {
            queued.add().hold(view, shot, kind, playId);
        }
    }

    /** Lets a caller skip building a call that no listener would get. */
    public boolean followsPrediction() {
        return listeners.prediction.length > 0;
    }

    public void tellPrediction(ActorId actor, Consumer<PredictionListener> call) {
        pendingCalls.add(present -> tellEach(present.prediction, actor, call));
    }

    public void tellOutcome(ActorId actor, Command command, ReasonList reasons) {
        for (int i = 0; i < witnesses.size() && command.hasOutcome(); i++) {
            witnesses.get(i).outcome(actor.value(), command, reasons);
        }
        if (command.hasOutcome() && followsPrediction()) {
            Outcome outcome =
                    new Outcome(actor, new PredictionKey(command.key), command.info().definition, reasons.toRefusal());
            tellPrediction(actor, listener -> listener.onOutcome(outcome));
        }
    }

    public void tellTriggerRefused(ActorId actor, Ability ability, ReasonList reasons) {
        if (listeners.abilities.length > 0) {
            Refusal refusal = reasons.toRefusal();
            pendingCalls.add(present ->
                    tellEach(present.abilities, actor, listener -> listener.onTriggerRefused(actor, ability, refusal)));
        }
    }

    /** Queues the first report of a hit, and returns the id that its verdict must carry. */
    public long tellHit(OneShot shot, boolean predicted) {
        tellVerdict(shot, ++lastPlayId, predicted, Verdict.WAITING);
        return lastPlayId;
    }

    public void tellVerdict(OneShot shot, long playId, boolean predicted, Verdict verdict) {
        for (int i = 0; i < witnesses.size(); i++) {
            witnesses.get(i).hit(shot, playId, verdict);
        }
        if (listeners.hits.length == 0) {
            return;
        }
        Hit hit = HitReport.of(layout, shot, playId, predicted, verdict);
        pendingCalls.add(present -> tellEach(present.hits, hit.attacker(), listener -> {
            switch (verdict) {
                case WAITING -> listener.onHit(hit);
                case LANDED -> listener.onHitConfirmed(hit);
                default -> listener.onHitCancelled(hit);
            }
        }));
    }

    public void tellSpawnVerdict(StateView spawn, boolean confirmed) {
        // Late input can predict a spawn in the very frame that confirms it. It then enters with the server's id.
        if (confirmed && !spawn.hasEntered) {
            return;
        }
        pendingCalls.add(present -> tellEach(present.actors, spawn.id(), listener -> {
            if (confirmed) {
                listener.onSpawnConfirmed(spawn);
            } else {
                listener.onSpawnCancelled(spawn);
            }
        }));
    }

    private <T extends Listener> void tellEach(T[] hearers, ActorId actor, Consumer<T> call) {
        for (T listener : hearers) {
            try {
                call.accept(listener);
            } catch (Throwable e) {
                listenerFailed(listener, actor, e);
            }
        }
    }

    public void fault(Object where, ActorId actor, long tick, Throwable cause) {
        faults.report(new Fault(where.toString(), actor, tick, cause), listeners.faults);
    }

    public long faultCount() {
        return faults.count;
    }

    /** Reports a request of the game's that had no effect, unless it has been reported before. */
    public void ignored(Object subject, ActorId actor, long tick, String problem) {
        if (toldOfIgnoring.add(List.of(subject.toString(), problem))) {
            fault(subject, actor, tick, new IllegalStateException(subject + " " + problem));
        }
    }

    public void ignored(Object subject, String problem) {
        ignored(subject, ActorId.NONE, shownTick, problem);
    }

    void listenerFailed(Listener listener, ActorId actor, Throwable cause) {
        fault("the listener " + listener.getClass().getName(), actor, shownTick, cause);
    }

    /** Whether the actor with this id has gone, and {@code onLeave} is still to be called. */
    public boolean isLeaving(long id) {
        for (int i = 0; i < changed.size(); i++) {
            if (changed.get(i).state().id() == id && !changed.get(i).exists()) {
                return true;
            }
        }
        return false;
    }

    /** A view whose last one-shots are playing, before {@code onLeave} is called; otherwise null. */
    public @Nullable StateView findLeaver(ActorId id) {
        if (!findsLeavers) {
            return null;
        }
        if (leavers == null) {
            leavers = new HashMap<>();
            for (int i = 0; i < queued.size(); i++) {
                noteLeaver(queued.get(i).heldView(), leavers);
            }
            for (StateView view : changed) {
                noteLeaver(view, leavers);
            }
        }
        return leavers.get(id);
    }

    private static void noteLeaver(@Nullable StateView view, Map<ActorId, StateView> into) {
        if (view != null && !view.exists()) {
            into.put(view.id(), view);
        }
    }

    /** Runs {@code onEnter} ahead of the frame's end, so that the game knows an actor before it is asked about it. */
    public void announceNewActors() {
        if (presenting || entered == changed.size()) {
            return;
        }
        presenting = true;
        try {
            // Actors that listeners spawn enter too. The limit stops a listener that spawns for each spawn from hanging
            // the frame.
            for (int end = 2 * changed.size() + MOST_SPAWNED_ON_ENTER; entered < Math.min(end, changed.size()); ) {
                enterIfNew(changed.get(entered++));
            }
        } finally {
            entered = changed.size();
            presenting = false;
        }
    }

    public boolean isPresenting() {
        return presenting;
    }

    public boolean isInCosmeticHook() {
        return inCosmeticHook;
    }

    /**
     * Reports new actors, outcomes, one-shots, changes and leaving actors, in that order. Changes that listeners make
     * are reported in the next frame.
     */
    public void present(long tick) {
        shownTick = tick;
        gameObjects.reportRepeats(this);
        int views = changed.size();
        int shots = queued.size();
        int items = pendingCalls.size();
        presenting = true;
        findsLeavers = true;
        try {
            for (int i = 0; i < views; i++) {
                enterIfNew(changed.get(i));
            }
            for (int i = 0; i < items; i++) {
                pendingCalls.get(i).accept(listeners);
            }
            for (int i = 0; i < shots; i++) {
                queued.get(i).show(listeners);
            }
            findsLeavers = false;
            for (int i = 0; i < views; i++) {
                updateOrLeave(changed.get(i));
            }
        } finally {
            presenting = false;
            findsLeavers = false;
            leavers = null;
            entered = 0;
            dropFirst(changed, views);
            dropFirst(pendingCalls, items);
            queued.removeFirst(shots);
        }
    }

    private void enterIfNew(StateView view) {
        // An actor that came back and left again within one frame has no net change.
        if (view.announced == null && (view.exists() || !view.wasAnnouncedGone)) {
            view.announced = copyOf(view);
            view.hasEntered = true;
            changes.enter(view, view.announced, listeners);
        }
    }

    private void updateOrLeave(StateView view) {
        view.listedAsChanged = false;
        ActorState announced = view.announced;
        if (announced != null) {
            // Read before the listeners run. An actor that a listener despawns is listed again, and leaves in the next
            // frame.
            boolean leaves = !view.exists();
            changes.update(view, announced, listeners);
            if (leaves) {
                view.announced = null;
                view.wasAnnouncedGone = true;
                changes.leave(view, announced, listeners);
            }
        }
    }

    private ActorState copyOf(StateView view) {
        ActorState copy = new ActorState(layout);
        copy.copyFrom(view.state());
        return copy;
    }

    private static void dropFirst(List<?> list, int count) {
        if (count == list.size()) {
            list.clear();
        } else {
            list.subList(0, count).clear();
        }
    }
}

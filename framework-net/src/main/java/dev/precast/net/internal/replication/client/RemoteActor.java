package dev.precast.net.internal.replication.client;

import dev.precast.actor.Progress;
import dev.precast.internal.engine.events.OneShot;
import dev.precast.internal.layout.Audience;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.Limits;
import dev.precast.internal.layout.VariableInfo;
import dev.precast.internal.sight.View;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.Identified;
import dev.precast.internal.state.Pool;
import dev.precast.internal.state.Projection;
import dev.precast.net.internal.replication.wire.Entry;
import org.jspecify.annotations.Nullable;

/** Another actor: shown a little in the past between two of its samples, or in the present while it is predicted. */
final class RemoteActor extends ClientActor implements Identified {
    /** One state as it came over the wire. */
    static final class Sample {
        long tick;

        final ActorState state;

        Sample(Layout layout) {
            state = new ActorState(layout);
        }
    }

    /** A one-shot is shown with the state that it came with. */
    private static final class Waiting {
        long dueTick;
        final OneShot shot;

        Waiting(Layout layout) {
            shot = new OneShot(layout);
        }
    }

    /** When prediction ends, the fade lasts this many times the gap to the view's time, so the actor slows but never reverses. */
    private static final int GAPS_TO_FALL_BACK = 3;

    private final ClientScene scene;
    private final Pool<Sample> samples;
    private final Pool<Waiting> waiting;
    private final float[] drawn;

    private long shownTick = -1;
    private @Nullable Member member;

    /**
     * Whether the first sample is shown without the interpolation delay, because the client had been predicting the
     * actor.
     */
    boolean handedBack;

    long goneTick = Progress.NEVER;
    boolean hasLeft;

    RemoteActor(Layout layout, ClientScene scene, long id) {
        super(layout, scene);
        this.scene = scene;
        samples = new Pool<>(() -> new Sample(layout));
        waiting = new Pool<>(() -> new Waiting(layout));
        drawn = new float[layout.interpolated.length];
        shown.setId(id);
        shown.heldBy = Audience.OBSERVER;
    }

    @Override
    public long idValue() {
        return shown.id();
    }

    @Override
    public boolean isRival() {
        return true;
    }

    Member member() {
        if (member == null) {
            member = new Member(this, scene);
        }
        return member;
    }

    /** Null if it has never been predicted. */
    @Nullable
    Member memberIfMade() {
        return member;
    }

    boolean isPredicted() {
        return member != null && member.isPredicted();
    }

    /** A view that left while it was predicted keeps its last predicted state. */
    private boolean showsPrediction() {
        return shown.heldBy.seesSimulationState();
    }

    /** Whether the actor is in sight as of the newest snapshot. */
    boolean isInSight() {
        return !hasLeft && goneTick == Progress.NEVER && samples.size() > 0;
    }

    /**
     * Whether the client last predicted the actor to despawn, and has yet to see it live on. Showing it in the past
     * would make a bolt that has rightly hit fly again.
     */
    boolean isPresumedGone() {
        return member != null
                && member.endTick >= 0
                && !exists
                && !(isInSight() && Math.min(heardTick(), View.from(clock.view)) >= member.endTick);
    }

    /**
     * The client has received all of the actor's events up to this tick. A full budget can keep this behind the newest
     * snapshot.
     */
    long heardTick() {
        if (samples.size() == 0) {
            return clock.snapshotTick;
        }
        long oldestKept = clock.snapshotTick - layout.ticks(Limits.OBSERVED_ONE_SHOT_AGE);
        return Math.max(Math.max(clock.completeTick, samples.last().tick), oldestKept);
    }

    void playWaitingOneShots() {
        playUpTo(Progress.NEVER);
    }

    /**
     * Switches from prediction back to interpolation. The actor keeps the newest snapshot's state until the view
     * reaches it. If it was on screen, it fades from {@code wasDrawnAt}.
     */
    void observeAgain(float @Nullable [] wasDrawnAt) {
        shownTick = -1;
        handedBack = true;
        showAt(View.heldAt(clock.snapshotTick));
        showAt(clock.view);
        if (wasDrawnAt != null) {
            moveOnFrom(wasDrawnAt, GAPS_TO_FALL_BACK * (clock.predictedTime() - clock.viewTick) / layout.tickRate);
        }
    }

    /**
     * Shows the server's last state of an actor that despawned while predicted, so that listeners hear how it really
     * ended.
     */
    void showLastState() {
        if (exists && samples.size() > 0 && samples.last().tick == clock.snapshotTick) {
            shownTick = -1;
            showAt(View.heldAt(clock.snapshotTick));
        }
    }

    /** The newest sample at or before a tick, or null. */
    @Nullable
    Sample sampleAt(long tick) {
        int place = placeAt(tick);
        return place < 0 ? null : samples.get(place);
    }

    private int placeAt(long tick) {
        int place = samples.size() - 1;
        while (place >= 0 && samples.get(place).tick > tick) {
            place--;
        }
        return place;
    }

    void receive(Pool<Entry.Event> events, long tick) {
        for (int i = 0; i < events.size(); i++) {
            if (!scene.rivals().isPlayedAlready(this, events.get(i).shot)) {
                Waiting added = waiting.add();
                added.dueTick = tick;
                added.shot.copyFrom(events.get(i).shot);
            }
            if (isPredicted()) {
                playWaitingOneShots();
            }
        }
    }

    /** Plays the waiting one-shots before the actor leaves the screen. Returns whether there were any. */
    boolean showWaitingOneShots() {
        if (waiting.size() == 0 || !showAt(View.heldAt(waiting.last().dueTick))) {
            return false;
        }
        playUpTo(Progress.NEVER);
        return true;
    }

    void receive(ActorState state, long tick) {
        while (samples.size() > 1 && samples.get(1).tick < tick - layout.historyTicks) {
            samples.remove(0);
        }
        Sample sample = samples.add();
        sample.tick = tick;
        sample.state.copyFrom(state);
    }

    /** Shows the actor at the time of a view. Returns false if there is nothing to show yet. */
    boolean showAt(long view) {
        int place = Math.max(placeAt(View.from(view)), shownTick < 0 && !handedBack ? -1 : 0);
        if (place < 0 || samples.size() == 0) {
            return false;
        }
        Sample sample = samples.get(place);
        if (sample.tick > shownTick) {
            shownTick = sample.tick;
            long id = idValue();
            Projection.expand(sample.state, shown);
            shown.heldBy = Audience.OBSERVER;
            shown.setId(id);
            announcer.changed(this);
            playUpTo(shownTick);
            cutShortUnlessRunning(sample.state, shownTick);
        }
        interpolate(sample, samples.get(Math.max(place, placeAt(View.to(view)))), view);
        return true;
    }

    private void playUpTo(long tick) {
        int due = 0;
        while (due < waiting.size() && waiting.get(due).dueTick <= tick) {
            play(waiting.get(due++).shot);
        }
        waiting.removeFirst(due);
    }

    private void interpolate(Sample sample, Sample next, long view) {
        boolean moves = next != sample && next.state.teleports() == sample.state.teleports();
        for (VariableInfo variable : layout.interpolated) {
            float from = VariableInfo.asFloat(Audience.shownToObserver(variable, sample.state.variable(variable)));
            float to = VariableInfo.asFloat(variable.fromSteps(next.state.variable(variable)));
            drawn[variable.word] = moves ? variable.between(from, to, View.share(view)) : from;
        }
    }

    @Override
    protected Audience audience() {
        return showsPrediction() ? shown.heldBy : shown.observedAs();
    }

    @Override
    protected double now() {
        return showsPrediction() ? clock.predictedTime() : clock.viewTick;
    }

    @Override
    protected float between(VariableInfo variable) {
        return showsPrediction()
                ? shown.motion().between(shown, variable.word, clock.tick, clock.fraction)
                : drawn[variable.word];
    }
}

package dev.precast.net.internal.replication.client;

import dev.precast.ability.Moment;
import dev.precast.ability.Reasons;
import dev.precast.actor.Explanation;
import dev.precast.attribute.Attribute;
import dev.precast.id.ActorId;
import dev.precast.internal.announce.Announcer;
import dev.precast.internal.engine.effects.Explainer;
import dev.precast.internal.engine.events.OneShot;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.VariableInfo;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.Pool;
import dev.precast.internal.view.StateView;
import dev.precast.tag.Tag;
import dev.precast.variable.FloatVariable;
import org.jspecify.annotations.Nullable;

/** An actor as a client shows it. Every activation whose start it has shown gets an end, even if none arrives. */
abstract class ClientActor extends StateView {
    /** An activation whose start has been shown, and that has had no final end. */
    private static final class Started {
        final OneShot start;
        boolean awaitsVerdict;

        Started(Layout layout) {
            start = new OneShot(layout);
        }
    }

    final Announcer announcer;
    final Clock clock;
    final ActorState shown;
    boolean exists;
    private final PlayedAhead playedAhead;
    private final Pool<Started> started;

    ClientActor(Layout layout, ClientScene scene) {
        super(layout);
        announcer = scene.announcer;
        clock = scene.clock;
        playedAhead = scene.playedAhead;
        shown = new ActorState(layout);
        started = new Pool<>(() -> new Started(layout));
    }

    @Override
    public final ActorState state() {
        return shown;
    }

    @Override
    public final ActorId id() {
        return shown.actorId();
    }

    @Override
    public final boolean exists() {
        return exists;
    }

    @Override
    public final Explanation explain(Attribute attribute) {
        return Explainer.explain(state(), readable(attribute), audience());
    }

    /** Draws the actor where an earlier view of it was drawn, and then fades to its own position. */
    final void takeOverDrawing(ClientActor earlier) {
        for (VariableInfo variable : layout.interpolated) {
            if (mayRead(variable) && earlier.mayRead(variable)) {
                shown.motion()
                        .setError(
                                variable.word,
                                earlier.smoothed((FloatVariable) variable.definition) - between(variable));
            }
        }
    }

    /** Stores the actor's drawn values in {@code drawn}, and returns whether it is on screen. */
    final boolean noteDrawing(float[] drawn) {
        for (VariableInfo variable : layout.interpolated) {
            drawn[variable.word] = between(variable) + shown.motion().error(variable.word);
        }
        return exists;
    }

    /**
     * Draws the actor at {@code drawn}, and fades to its true position over each variable's fade time, but at least
     * {@code leastSeconds}.
     */
    final void moveOnFrom(float[] drawn, double leastSeconds) {
        for (VariableInfo variable : layout.interpolated) {
            shown.motion().setError(variable.word, drawn[variable.word] - between(variable), leastSeconds);
        }
    }

    /** Plays a one-shot from the server. */
    final void play(OneShot shot) {
        if (wasPlayedAhead(shot)) {
            return;
        }
        if (shot.isStart()) {
            cutShortAt(placeOfStart(shot), Reasons.OUT_OF_SIGHT);
        }
        announcer.play(this, shot, false);
        follow(shot, false);
    }

    /**
     * Whether an earlier view of this actor has played the one-shot. Never true for the end of an activation whose
     * start this view played.
     */
    final boolean wasPlayedAhead(OneShot shot) {
        return !(shot.isEnd() && placeOfStart(shot) >= 0) && playedAhead.take(shown.id(), shot);
    }

    /** Tracks the running activations: a played start adds one, and a final end removes it. */
    final void follow(OneShot shot, boolean isPredicted) {
        if (shot.isStart()) {
            started.add().start.copyFrom(shot);
            started.last().awaitsVerdict = isPredicted;
        } else if (shot.isEnd()) {
            int place = placeOfStart(shot);
            if (place >= 0) {
                started.remove(place);
            }
        }
    }

    /** Updates a played start that a replay has raised again or the server has confirmed, perhaps in another tick. */
    final void refollow(long activation, OneShot start, boolean isConfirmed) {
        int place = placeOf(activation);
        if (place >= 0) {
            started.get(place).start.anchor = start.anchor;
            started.get(place).start.tick = start.tick;
            started.get(place).awaitsVerdict = !isConfirmed;
        }
    }

    final void cutShort(long activation, Tag reason) {
        cutShortAt(placeOf(activation), reason);
    }

    private void cutShortAt(int place, Tag reason) {
        if (place >= 0) {
            OneShot end = started.get(place).start;
            end.moment.which = Moment.INTERRUPT;
            end.moment.reason = layout.tags.get(reason).index;
            end.tick = Math.max(end.tick, (long) now());
            announcer.play(this, end, false);
            started.remove(place);
        }
    }

    /**
     * Interrupts each shown activation that had started by this tick but is not running in {@code state}. A null state
     * interrupts them all.
     */
    final void cutShortUnlessRunning(@Nullable ActorState state, long tick) {
        for (int i = started.size() - 1; i >= 0; i--) {
            OneShot start = started.get(i).start;
            if (state == null
                    || (!started.get(i).awaitsVerdict
                            && start.tick <= tick
                            && !state.abilities.isActive(state.abilities.find(start.moment.activation.info(0))))) {
                cutShortAt(i, Reasons.OUT_OF_SIGHT);
            }
        }
    }

    /** Like {@link #cutShortUnlessRunning}, for an owner's state, which tells two runs of one ability apart. */
    final void cutShortWhatIsOver(ActorState state) {
        for (int i = started.size() - 1; i >= 0; i--) {
            OneShot start = started.get(i).start;
            if (!state.abilities.isRunning(state.abilities.find(start.moment.activation.info(0)), start.anchor)) {
                cutShort(start.anchor, Reasons.OUT_OF_SIGHT);
            }
        }
    }

    private int placeOf(long activation) {
        for (int i = 0; i < started.size(); i++) {
            if (started.get(i).start.anchor == activation) {
                return i;
            }
        }
        return -1;
    }

    /**
     * Finds the start of a moment's activation. An observer can miss moments, so for another's actor this also matches
     * by ability. That is safe because an actor runs each ability once at a time.
     */
    private int placeOfStart(OneShot moment) {
        int place = placeOf(moment.anchor);
        for (int i = 0; place < 0 && isRival() && i < started.size(); i++) {
            place = started.get(i).start.subject == moment.subject && !started.get(i).awaitsVerdict ? i : -1;
        }
        return place;
    }
}

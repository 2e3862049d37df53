package dev.precast.internal.announce;

import dev.precast.ability.Ability;
import dev.precast.ability.AbilityListener;
import dev.precast.ability.Cosmetic;
import dev.precast.ability.Moment;
import dev.precast.actor.ActorView;
import dev.precast.actor.Scene;
import dev.precast.cue.Cue;
import dev.precast.cue.CueEvent;
import dev.precast.cue.CueListener;
import dev.precast.id.ActorId;
import dev.precast.internal.engine.events.OneShot;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.view.StateView;
import dev.precast.variable.Payload;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One play of a one-shot, or its verdict, queued until the end of the frame. */
public final class QueuedOneShot extends ActivationCopy implements Cosmetic {
    /** Which call to make. */
    public enum Kind {
        PLAY,
        PREDICT,
        CONFIRM,
        CANCEL
    }

    private final Announcer announcer;
    private final OneShot shot;
    private final CueEvent cueEvent = new AsCue();
    private @Nullable StateView view;
    private Kind kind = Kind.PLAY;
    private long id;

    QueuedOneShot(Announcer announcer, Layout layout) {
        super(layout);
        this.announcer = announcer;
        shot = new OneShot(layout);
    }

    void hold(StateView actor, OneShot held, Kind newKind, long playId) {
        view = actor;
        shot.copyFrom(held);
        kind = newKind;
        id = playId;
    }

    /** Null once it has been shown. */
    @Nullable
    StateView heldView() {
        return view;
    }

    void show(Listeners listeners) {
        if (shot.kind == OneShot.Kind.CUE) {
            for (CueListener listener : listeners.cues) {
                tell(listener);
            }
        } else {
            runHook(ability());
            for (AbilityListener listener : listeners.abilities) {
                tell(listener);
            }
        }
        view = null;
    }

    private void runHook(Ability ability) {
        announcer.inCosmeticHook = true;
        try {
            if (kind == Kind.CONFIRM) {
                ability.onConfirmedCosmetic(this);
            } else if (kind == Kind.CANCEL) {
                ability.onCancelledCosmetic(this);
            } else {
                switch (shot.moment.which) {
                    case START -> ability.onStartCosmetic(this);
                    case PULSE -> ability.onPulseCosmetic(this);
                    case COMPLETE -> ability.onCompleteCosmetic(this);
                    case INTERRUPT -> ability.onInterruptCosmetic(this);
                }
            }
        } catch (Throwable e) {
            announcer.fault(ability, view().id(), shot.tick, e);
        } finally {
            announcer.inCosmeticHook = false;
        }
    }

    private void tell(AbilityListener listener) {
        try {
            switch (kind) {
                case PLAY, PREDICT -> listener.onMoment(this);
                case CONFIRM -> listener.onMomentConfirmed(this);
                case CANCEL -> listener.onMomentCancelled(this);
            }
        } catch (Throwable e) {
            announcer.listenerFailed(listener, view().id(), e);
        }
    }

    private void tell(CueListener listener) {
        try {
            switch (kind) {
                case PLAY, PREDICT -> listener.onCuePlayed(cueEvent);
                case CONFIRM -> listener.onCueConfirmed(cueEvent);
                case CANCEL -> listener.onCueCancelled(cueEvent);
            }
        } catch (Throwable e) {
            announcer.listenerFailed(listener, view().id(), e);
        }
    }

    @Override
    protected OneShot shot() {
        return shot;
    }

    @Override
    protected StateView view() {
        if (view == null) {
            throw new IllegalStateException("A Cosmetic or a CueEvent is valid only during its call. Do not keep it.");
        }
        return view;
    }

    @Override
    public Moment moment() {
        return shot.moment.which;
    }

    @Override
    public ActorView actor() {
        return view();
    }

    @Override
    public Scene scene() {
        return announcer.scene;
    }

    @Override
    public long id() {
        return id;
    }

    @Override
    public long tick() {
        return shot.tick;
    }

    @Override
    public boolean isPredicted() {
        return kind != Kind.PLAY;
    }

    @Override
    public <T> Optional<T> presenter(Class<T> type) {
        return announcer.gameObjects.presenter(type);
    }

    @Override
    public long ticksLate() {
        return view().ticksSince(shot.tick);
    }

    private final class AsCue implements CueEvent {
        @Override
        public long ticksLate() {
            return QueuedOneShot.this.ticksLate();
        }

        @Override
        public Cue cue() {
            return layout.cues.at(shot.subject).definition;
        }

        @Override
        public ActorId actor() {
            return view().id();
        }

        @Override
        public long id() {
            return id;
        }

        @Override
        public long tick() {
            return shot.tick;
        }

        @Override
        public boolean isPredicted() {
            return QueuedOneShot.this.isPredicted();
        }

        @Override
        public float magnitude() {
            return shot.cue.magnitude;
        }

        @Override
        public Payload payload() {
            return shot.cue.source == 0
                    ? shot.cue.payload
                    : shot.cue.payload.withTarget(
                            shot.cue.source == OneShot.OWN_ACTOR ? actor() : idOf(shot.cue.source));
        }
    }
}

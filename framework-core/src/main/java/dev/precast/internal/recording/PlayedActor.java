package dev.precast.internal.recording;

import dev.precast.ability.Moment;
import dev.precast.ability.Reasons;
import dev.precast.actor.Explanation;
import dev.precast.attribute.Attribute;
import dev.precast.id.ActorId;
import dev.precast.internal.announce.Announcer;
import dev.precast.internal.engine.effects.Explainer;
import dev.precast.internal.engine.events.OneShot;
import dev.precast.internal.layout.Audience;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.VariableInfo;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.view.StateView;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An actor as a recording shows it to one audience. Every activation whose start it has shown gets an end. */
final class PlayedActor extends StateView {
    final Audience audience;
    final ActorState state;
    boolean exists = true;
    long changedTick = -1;

    /** The last round of showing that included this actor. */
    long round;

    private final Announcer announcer;
    private final float[] drawn;
    private final Map<Integer, OneShot> started = new LinkedHashMap<>();
    private double time;

    PlayedActor(Layout layout, Announcer announcer, Audience audience) {
        super(layout);
        this.announcer = announcer;
        this.audience = audience;
        state = new ActorState(layout);
        drawn = new float[layout.interpolated.length];
    }

    /**
     * Interpolates it part of the way to a later state, unless a teleport lies between.
     *
     * @param laterAudience the audience as which that state may be read; null if it may not be read
     */
    void draw(
            double at,
            @Nullable RecordedEntity later,
            @Nullable Audience laterAudience,
            double fraction,
            Translator translator) {
        time = at;
        boolean moves = later != null && fraction > 0 && later.identity(Blocks.TELEPORTS) == state.teleports();
        for (VariableInfo variable : layout.interpolated) {
            float from = VariableInfo.asFloat(state.variable(variable));
            drawn[variable.word] = moves && later != null && laterAudience != null
                    ? variable.between(from, translator.interpolated(later, variable, laterAudience, from), fraction)
                    : from;
        }
    }

    void play(OneShot shot) {

        announcer.play(this, shot, false);
        if (shot.isStart()) {
            started.computeIfAbsent(shot.subject, ability -> new OneShot(layout))
                    .copyFrom(shot);
        } else if (shot.isEnd()) {
            started.remove(shot.subject);
        }
    }

    /** Ends the activations that were shown to start, for a seek or an actor that leaves. */
    void cutShort() {
        for (OneShot end : started.values()) {
            end.moment.which = Moment.INTERRUPT;
            end.moment.reason = layout.tags.get(Reasons.OUT_OF_SIGHT).index;
            announcer.play(this, end, false);
        }
        started.clear();
    }

    @Override
    public ActorState state() {
        return state;
    }

    @Override
    public ActorId id() {
        return state.actorId();
    }

    @Override
    public boolean exists() {
        return exists;
    }

    @Override
    public Explanation explain(Attribute attribute) {
        return Explainer.explainRecorded(state(), readable(attribute), audience());
    }

    @Override
    protected Audience audience() {
        return audience;
    }

    @Override
    protected double now() {
        return time;
    }

    @Override
    protected float between(VariableInfo variable) {
        return drawn[variable.word];
    }
}

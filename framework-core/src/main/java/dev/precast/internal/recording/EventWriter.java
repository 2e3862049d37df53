package dev.precast.internal.recording;

import dev.precast.internal.authority.RemotePlayer;
import dev.precast.internal.authority.ServerActor;
import dev.precast.internal.engine.context.Command;
import dev.precast.internal.engine.context.ReasonList;
import dev.precast.internal.engine.events.Hearing;
import dev.precast.internal.engine.events.OneShot;
import dev.precast.internal.engine.events.Verdict;
import dev.precast.internal.layout.Audience;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.VariableInfo;
import dev.precast.internal.state.AbilityRows;
import dev.precast.variable.Payload;

/** Collects the events of the frame that is under way. */
final class EventWriter {
    final ByteSink out = new ByteSink();

    /** The tick of that frame. */
    long tick;

    /** How many cues and moments it has. */
    int shots;

    private final Layout layout;
    private final RecordingSchema.Places places;
    private final ByteSink numbers = new ByteSink();
    private int count;

    EventWriter(Layout layout, RecordingSchema.Places places) {
        this.layout = layout;
        this.places = places;
    }

    void marker(String text) {
        out.unsigned(Events.MARKER).text(text);
    }

    /** A cue or a moment of the true world. It notes the actor's player, team and concealment, which can change before the frame ends. */
    void shot(ServerActor actor, OneShot shot, Audience audience) {
        int kind = addShot(actor.idValue(), shot, audience);
        RemotePlayer player = actor.player();
        add(Events.PLAYER).add(player == null ? 0 : player.id());
        if (layout.hasTeamSecrets) {
            add(Events.SECRECY).add(Events.secrecy(actor.team(), Hearing.isConcealed(shot, actor.isConcealed())));
        }
        end(kind);
    }

    /** A cue or a moment that this audience hears, with the values that it may know. */
    void shot(long actor, OneShot shot, Audience audience) {
        end(addShot(actor, shot, audience));
    }

    /** Returns the event's kind. */
    private int addShot(long actor, OneShot shot, Audience audience) {
        shots++;
        if (shot.kind == OneShot.Kind.MOMENT) {
            moment(actor, shot, audience);
            return Events.MOMENT;
        }
        cue(actor, shot, audience);
        return Events.CUE;
    }

    private void cue(long actor, OneShot shot, Audience audience) {
        Payload payload = shot.cue.payload;
        begin(actor, shot)
                .add(payload.target().value())
                .add(shot.cue.source)
                .add(VariableInfo.bits(shot.cue.magnitude));
        for (int i = 0; i < payload.size(); i++) {
            VariableInfo variable = layout.variables.get(payload.variable(i));
            long bits = variable.read(payload);
            add(places.of(variable))
                    .add(audience.seesSimulationState() ? bits : variable.fromSteps(variable.toSteps(bits)));
        }
    }

    private void moment(long actor, OneShot shot, Audience audience) {
        AbilityRows row = shot.moment.activation;

        begin(actor, shot)
                .add(row.target(0))
                .add(Events.MOMENTS.indexOf(shot.moment.which))
                .add(shot.moment.reason)
                .add(VariableInfo.bits(shot.moment.progress))
                .add(row.level(0))
                .add(row.pulses(0))
                .add(audience.seesSimulationState() ? row.key(0) : 0);
        VariableInfo[] variables = row.info(0).variables;
        for (int i = 0; i < variables.length; i++) {
            if (audience.sees(variables[i])) {
                long bits = row.variable(0, i);
                add(places.of(variables[i]))
                        .add(
                                audience.seesSimulationState()
                                        ? bits
                                        : variables[i].fromSteps(variables[i].toSteps(bits)));
            }
        }
    }

    void hit(OneShot shot, long id, Verdict verdict) {
        begin(shot.actor, shot).add(shot.hit.victim).add(id).add(Events.VERDICTS.indexOf(verdict));
        for (int i = 0; i < shot.hit.applied.size() && verdict == Verdict.LANDED; i++) {
            add(shot.hit.applied.get(i).attribute())
                    .add(VariableInfo.bits(shot.hit.applied.get(i).amount()));
        }
        for (int i = 0; i < shot.hit.payload.size(); i++) {
            VariableInfo variable = layout.variables.get(shot.hit.payload.variable(i));
            add(~places.of(variable)).add(variable.read(shot.hit.payload));
        }
        end(Events.HIT);
    }

    void outcome(long actor, Command command, ReasonList reasons) {
        add(actor).add(0).add(command.ability).add(command.key);
        for (int i = 0; i < reasons.size(); i++) {
            add(reasons.get(i));
        }
        end(Events.OUTCOME);
    }

    private EventWriter begin(long actor, OneShot shot) {
        return add(actor).add(tick - shot.tick).add(shot.subject);
    }

    private EventWriter add(long number) {
        numbers.signed(number);
        count++;
        return this;
    }

    private void end(int kind) {
        out.unsigned(kind).unsigned(count).append(numbers);
        numbers.clear();
        count = 0;
    }
}

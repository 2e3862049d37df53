package dev.precast.net.internal.replication.wire;

import dev.precast.ability.Moment;
import dev.precast.actor.AbilityView;
import dev.precast.internal.engine.context.Applied;
import dev.precast.internal.engine.events.Causes;
import dev.precast.internal.engine.events.Marks;
import dev.precast.internal.engine.events.OneShot;
import dev.precast.internal.engine.events.Verdict;
import dev.precast.internal.layout.AbilityInfo;
import dev.precast.internal.layout.Audience;
import dev.precast.internal.layout.Compiled;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.VariableInfo;
import dev.precast.internal.state.AbilityRows;
import dev.precast.internal.view.WordValues;
import dev.precast.variable.Payload;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Encodes a list of one-shots, leaving out what each has in common with the ones before it. Only owners and predictors
 * get identities and keys, and only owners get owner-only values.
 */
public final class OneShotCodec {
    private static final String MALFORMED = "a one-shot is malformed";
    private static final int SHORT_PATH = 1 << 13;

    /** The likeliest comes first. */
    private static final List<Moment> FIRST_MOMENTS =
            List.of(Moment.START, Moment.COMPLETE, Moment.PULSE, Moment.INTERRUPT);

    private static final List<Moment> LATER_MOMENTS =
            List.of(Moment.COMPLETE, Moment.PULSE, Moment.INTERRUPT, Moment.START);

    private static final List<Verdict> VERDICTS =
            List.of(Verdict.LANDED, Verdict.WAITING, Verdict.RESISTED, Verdict.VICTIM_GONE);

    private final Layout layout;
    private final Audience audience;
    private final boolean owner;
    private final OneShot lastRead;
    private @Nullable OneShot lastMoment;
    private long now;
    private long lastTick;
    private long lastKey;
    private int lastEpoch;

    public OneShotCodec(Layout layout, Audience audience) {
        this.layout = layout;
        this.audience = audience;
        owner = audience.seesSimulationState();
        lastRead = new OneShot(layout);
    }

    /** Starts an owner's list in the snapshot of this tick, or an observer's list of this tick's one-shots. */
    public void begin(long tick) {
        now = tick;
        lastMoment = null;
        lastTick = owner ? -1 : tick;
        lastKey = 0;
        lastEpoch = 1;
    }

    public void write(BitWriter out, OneShot shot) {
        // A moment is most often followed, in the same tick, by a bare cue or by its activation's completion.
        if (lastMoment != null && out.bit(isBareCue(shot))) {
            out.index(shot.subject, layout.cues.size());
            writeRaised(out, shot.identity, layout.cues.at(shot.subject));
        } else if (lastMoment != null && out.bit(completes(lastMoment, shot))) {
            lastMoment = shot;
        } else {
            writeInFull(out, shot);
        }
    }

    public void read(BitReader in, OneShot shot) {
        if (lastMoment != null && in.bit()) {
            shot.reset(OneShot.Kind.CUE, in.index(layout.cues.size()), lastTick);
            shot.identity = readRaised(in, layout.cues.at(shot.subject));
        } else if (lastMoment != null && in.bit()) {
            shot.copyFrom(lastMoment);
            shot.tick = lastTick;
            shot.moment.which = Moment.COMPLETE;
            shot.moment.reason = -1;
            shot.moment.progress = 1;
            finishMoment(shot);
        } else {
            readInFull(in, shot);
        }
        charge(in, shot);
    }

    /** Charges a one-shot with the bits since the last charge, which include its place in a list. */
    static void charge(BitReader in, OneShot shot) {
        OneShot.Kind kind = shot.kind;
        in.charge(
                kind == OneShot.Kind.MOMENT
                        ? Spent.MOMENT
                        : kind == OneShot.Kind.CUE ? Spent.CUE : kind == OneShot.Kind.HIT ? Spent.HIT : Spent.SPAWN,
                shot.subject);
    }

    private boolean isBareCue(OneShot shot) {
        return shot.tick == lastTick && shot.kind == OneShot.Kind.CUE && !isFromEffect(shot) && !hasPayload(shot);
    }

    private boolean completes(OneShot last, OneShot shot) {
        return shot.tick == lastTick
                && shot.kind == OneShot.Kind.MOMENT
                && shot.moment.which == Moment.COMPLETE
                && shot.moment.progress == 1
                && isSameActivation(last, shot)
                && shot.moment.activation.pulses(0) == last.moment.activation.pulses(0);
    }

    private static boolean isFromEffect(OneShot shot) {
        return shot.cue.source != 0 || shot.cue.magnitude != 0;
    }

    private static boolean hasPayload(OneShot shot) {
        return shot.cue.payload.size() > 0 || !shot.cue.payload.target().isNone();
    }

    private void writeInFull(BitWriter out, OneShot shot) {
        if (owner && (lastTick < 0 || out.bit(shot.tick != lastTick))) {
            out.unsigned(now - shot.tick);
        }
        lastTick = shot.tick;
        if (out.bit(shot.kind == OneShot.Kind.MOMENT)) {
            writeMoment(out, shot);
            lastMoment = shot;
        } else if (owner && out.bit(shot.kind == OneShot.Kind.SPAWN)) {
            out.index(shot.subject, layout.archetypes.size());
            out.unsigned(shot.spawn.id);
            writeRaised(out, shot.identity, layout.archetypes.at(shot.subject));
        } else if (owner && layout.sight.isUsed && out.bit(shot.kind == OneShot.Kind.HIT)) {
            writeHit(out, shot);
        } else {
            writeCue(out, shot);
            writeRaised(out, shot.identity, layout.cues.at(shot.subject));
        }
    }

    private void readInFull(BitReader in, OneShot shot) {
        if (owner && (lastTick < 0 || in.bit())) {
            lastTick = now - in.unsigned(now, MALFORMED);
        }
        if (in.bit()) {
            readMoment(in, shot);
        } else if (owner && in.bit()) {
            shot.reset(OneShot.Kind.SPAWN, in.index(layout.archetypes.size()), lastTick);
            shot.spawn.id = in.unsigned();
            BitReader.require(shot.spawn.id > 0, MALFORMED);
            shot.identity = readRaised(in, layout.archetypes.at(shot.subject));
        } else if (owner && layout.sight.isUsed && in.bit()) {
            readHit(in, shot);
        } else {
            readCue(in, shot);
            shot.identity = readRaised(in, layout.cues.at(shot.subject));
        }
    }

    private void writeMoment(BitWriter out, OneShot shot) {
        boolean goesOn = lastMoment != null && out.bit(isSameActivation(lastMoment, shot));
        if (!goesOn) {
            writeActivation(out, shot);
        }
        out.count((goesOn ? LATER_MOMENTS : FIRST_MOMENTS).indexOf(shot.moment.which));
        if (shot.moment.which == Moment.INTERRUPT) {
            out.index(shot.moment.reason, layout.tags.size());
        }
        if (shot.moment.activation.info(0).numbers.pulseInterval != null) {
            out.unsigned(shot.moment.activation.pulses(0));
        }
        if (out.bit(shot.moment.progress != usualProgress(shot))) {
            out.exact(shot.moment.progress);
        }
    }

    private void readMoment(BitReader in, OneShot shot) {
        OneShot last = lastMoment;
        boolean goesOn = last != null && in.bit();
        if (last != null && goesOn) {
            shot.copyFrom(last);
            shot.tick = lastTick;
        } else {
            readActivation(in, shot);
        }
        shot.moment.which = (goesOn ? LATER_MOMENTS : FIRST_MOMENTS).get(in.count(FIRST_MOMENTS.size() - 1, MALFORMED));
        shot.moment.reason = shot.moment.which == Moment.INTERRUPT ? in.index(layout.tags.size()) : -1;
        long pulses = shot.moment.activation.info(0).numbers.pulseInterval == null ? 0 : in.unsigned();
        shot.moment.activation.setWord(0, AbilityRows.PULSES, pulses);
        shot.moment.progress = in.bit() ? in.exact() : usualProgress(shot);
        finishMoment(shot);
    }

    private void finishMoment(OneShot shot) {
        shot.mark = Marks.of(shot.moment.which, shot.moment.activation.pulses(0));
        shot.identity = Causes.ofMoment(shot.anchor, shot.mark);
        lastRead.copyFrom(shot);
        lastMoment = lastRead;
    }

    private static float usualProgress(OneShot shot) {
        return shot.moment.which == Moment.COMPLETE || shot.moment.activation.info(0).instant ? 1 : 0;
    }

    /** It compares only what is sent, or one bit would give a hidden value's change away. */
    private boolean isSameActivation(OneShot one, OneShot other) {
        AbilityRows first = one.moment.activation;
        AbilityRows second = other.moment.activation;
        boolean same = one.subject == other.subject
                && first.level(0) == second.level(0)
                && first.target(0) == second.target(0)
                && (!owner || (one.anchor == other.anchor && first.key(0) == second.key(0)));
        VariableInfo[] variables = first.info(0).variables;
        for (int i = 0; same && i < variables.length; i++) {
            same = !audience.receives(variables[i]) || first.variable(0, i) == second.variable(0, i);
        }
        return same;
    }

    private void writeActivation(BitWriter out, OneShot shot) {
        AbilityRows row = shot.moment.activation;
        out.index(shot.subject, layout.abilities.size());
        out.count(row.level(0) - 1);
        out.optional(row.target(0));
        VariableInfo[] variables = row.info(0).variables;
        for (int i = 0; i < variables.length; i++) {
            if (audience.receives(variables[i]) && out.bit(row.variable(0, i) != variables[i].initial)) {
                writeValue(out, variables[i], row.variable(0, i), owner);
            }
        }
        if (owner) {
            writeIdentity(out, shot.anchor);
            out.optional(row.key(0) ^ Causes.key(shot.anchor));
        }
    }

    private void readActivation(BitReader in, OneShot shot) {
        AbilityRows row = shot.moment.activation;
        AbilityInfo ability = layout.abilities.at(in.index(layout.abilities.size()));
        shot.reset(OneShot.Kind.MOMENT, ability.index, lastTick);
        int level = in.count(AbilityView.MAX_LEVEL - 1, MALFORMED) + 1;
        row.draft(ability, level, in.optional());
        for (int i = 0; i < ability.variables.length; i++) {
            if (audience.receives(ability.variables[i]) && in.bit()) {
                row.setVariable(0, i, readValue(in, ability.variables[i], owner));
            }
        }
        // An actor runs an ability once at a time, so for an observer the ability names the activation.
        shot.anchor = owner ? readIdentity(in) : ability.index;
        row.setKey(0, owner ? in.optional() ^ Causes.key(shot.anchor) : 0);
    }

    private void writeHit(BitWriter out, OneShot shot) {
        out.index(shot.subject, layout.effects.sentSize());
        out.unsigned(shot.hit.victim);
        writeRaised(out, shot.identity, layout.effects.at(shot.subject));
        out.index(VERDICTS.indexOf(shot.hit.verdict), VERDICTS.size());
        out.bit(shot.hit.hasWaited);
        for (VariableInfo variable : layout.effects.at(shot.subject).publicVariables) {
            writeValue(out, variable, variable.read(shot.hit.payload), false);
        }
        out.count(shot.hit.applied.size());
        for (Applied change : shot.hit.applied) {
            out.index(change.attribute(), layout.attributes.sentSize());
            out.exact(change.amount());
        }
    }

    private void readHit(BitReader in, OneShot shot) {
        shot.reset(OneShot.Kind.HIT, in.index(layout.effects.sentSize()), lastTick);
        shot.hit.victim = in.unsigned(Long.MAX_VALUE, MALFORMED);
        shot.identity = readRaised(in, layout.effects.at(shot.subject));
        shot.hit.verdict = VERDICTS.get(in.index(VERDICTS.size()));
        shot.hit.hasWaited = in.bit();
        for (VariableInfo variable : layout.effects.at(shot.subject).publicVariables) {
            shot.hit.payload = variable.addTo(shot.hit.payload, readValue(in, variable, false));
        }
        shot.hit.applied = new ArrayList<>();
        for (int left = in.count(layout.attributes.sentSize(), MALFORMED); left > 0; left--) {
            shot.hit.applied.add(new Applied(in.index(layout.attributes.sentSize()), in.exact()));
        }
    }

    private void writeCue(BitWriter out, OneShot shot) {
        out.index(shot.subject, layout.cues.size());
        // Only a cue that an effect raises has a source and a magnitude.

        if (out.bit(isFromEffect(shot))) {
            out.unsigned(shot.cue.source - OneShot.OWN_ACTOR);
            out.exact(Math.max(
                    -Float.MAX_VALUE,
                    Math.min(Float.MAX_VALUE, Float.isNaN(shot.cue.magnitude) ? 0 : shot.cue.magnitude)));
        }
        if ((layout.hasEffectCuesWithPayloads || !isFromEffect(shot)) && out.bit(hasPayload(shot))) {
            out.optional(shot.cue.payload.target().value());
            out.count(shot.cue.payload.size());
            for (int i = 0; i < shot.cue.payload.size(); i++) {
                VariableInfo variable = layout.variables.get(shot.cue.payload.variable(i));
                out.index(variable.index, layout.variables.sentSize());
                writeValue(out, variable, variable.read(shot.cue.payload), false);
            }
        }
    }

    private void readCue(BitReader in, OneShot shot) {
        shot.reset(OneShot.Kind.CUE, in.index(layout.cues.size()), lastTick);
        boolean isFromEffect = in.bit();
        if (isFromEffect) {
            shot.cue.source = in.unsigned() + OneShot.OWN_ACTOR;
            shot.cue.magnitude = in.exact();
        }
        if ((layout.hasEffectCuesWithPayloads || !isFromEffect) && in.bit()) {
            shot.cue.payload = Payload.targeting(WordValues.idOf(in.optional()));
            for (int left = in.count(Payload.MAX_VALUES, MALFORMED); left > 0; left--) {
                VariableInfo variable = layout.variables.at(in.index(layout.variables.sentSize()));
                shot.cue.payload = variable.addTo(shot.cue.payload, readValue(in, variable, false));
            }
        }
    }

    private static void writeValue(BitWriter out, VariableInfo variable, long bits, boolean exact) {
        if (variable.isFloat && (exact || !variable.isQuantised())) {
            out.exact(VariableInfo.asFloat(bits));
        } else if (variable.steps > 0) {
            out.index((int) (variable.toSteps(bits) - variable.firstStep), variable.steps);
        } else {
            out.signed(variable.toSteps(bits));
        }
    }

    private static long readValue(BitReader in, VariableInfo variable, boolean exact) {
        if (variable.isFloat && (exact || !variable.isQuantised())) {
            return VariableInfo.bits(in.exact());
        }
        return variable.fromSteps(variable.steps > 0 ? variable.firstStep + in.index(variable.steps) : in.signed());
    }

    /** The identity of a cue, a spawn or a hit. Most come straight from the moment before, and the reader works those out. */
    private void writeRaised(BitWriter out, long identity, Compiled<?> raised) {
        if (owner
                && !(lastMoment != null && out.bit(identity == Causes.ofFirstRaised(lastMoment, raised)))
                && out.bit(identity != OneShot.UNPREDICTED)) {
            writeIdentity(out, identity);
        }
    }

    private long readRaised(BitReader in, Compiled<?> raised) {
        if (owner && lastMoment != null && in.bit()) {
            return Causes.ofFirstRaised(lastMoment, raised);
        }
        return owner && in.bit() ? readIdentity(in) : OneShot.UNPREDICTED;
    }

    private void writeIdentity(BitWriter out, long identity) {
        writeKey(out, Causes.key(identity));
        if (out.bit(Causes.epoch(identity) != lastEpoch)) {
            lastEpoch = Causes.epoch(identity);
            out.count(lastEpoch);
        }
        if (out.bit(Causes.path(identity) < SHORT_PATH)) {
            out.count((int) Causes.path(identity));
        } else {
            out.bits(Causes.path(identity), 32);
        }
    }

    private long readIdentity(BitReader in) {
        long key = readKey(in);
        lastEpoch = in.bit() ? in.count(Causes.EPOCHS, MALFORMED) : lastEpoch;
        long root = Causes.rootOf(lastEpoch, key);
        return Causes.of(root, in.bit() ? in.count(SHORT_PATH, MALFORMED) : in.bits(32));
    }

    void writeKey(BitWriter out, long key) {
        out.optional(BitWriter.zigzag(key - lastKey));
        lastKey = key;
    }

    long readKey(BitReader in) {
        lastKey += BitReader.unzigzag(in.optional());
        return lastKey;
    }
}

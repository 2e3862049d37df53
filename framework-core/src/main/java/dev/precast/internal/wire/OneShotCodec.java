package dev.precast.internal.wire;

import dev.precast.ability.Moment;
import dev.precast.actor.AbilityView;
import dev.precast.attribute.Visibility;
import dev.precast.id.ActorId;
import dev.precast.internal.engine.Causes;
import dev.precast.internal.engine.Happening;
import dev.precast.internal.engine.Marks;
import dev.precast.internal.layout.AbilityInfo;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.VariableInfo;
import dev.precast.internal.state.AbilityRows;
import dev.precast.variable.Payload;
import java.util.List;

/** Encodes cues, moments and spawns. Only an owner gets identities, keys and owner-only values. */
public final class OneShotCodec {
    private static final String MALFORMED = "a one-shot is malformed";
    private static final List<Moment> MOMENTS = List.of(Moment.values());
    private static final int SHORT_PATH = 1 << 13;

    private OneShotCodec() {}

    public static void write(BitWriter out, Happening shot, long tick, boolean owner, Layout layout) {
        out.unsigned(tick - shot.tick);
        if (out.bit(shot.kind == Happening.Kind.MOMENT)) {
            writeMoment(out, shot, owner, layout);
            return;
        }
        if (owner) {
            writeIdentity(out, shot.identity);
        }
        if (owner && out.bit(shot.kind == Happening.Kind.SPAWN)) {
            out.index(shot.subject, layout.archetypes.size());
            out.unsigned(shot.other);
        } else {
            writeCue(out, shot, layout);
        }
    }

    public static void read(BitReader in, Happening shot, long tick, boolean owner, Layout layout) {
        long happened = tick - in.unsigned(tick, MALFORMED);
        if (in.bit()) {
            shot.reset(Happening.Kind.MOMENT, in.index(layout.abilities.size()), happened);
            readMoment(in, shot, owner, layout);
            return;
        }
        long identity = owner ? readIdentity(in) : 0;
        if (owner && in.bit()) {
            shot.reset(Happening.Kind.SPAWN, in.index(layout.archetypes.size()), happened);
            shot.other = in.unsigned();
            BitReader.require(shot.other > 0, MALFORMED);
        } else {
            shot.reset(Happening.Kind.CUE, in.index(layout.cues.size()), happened);
            readCue(in, shot, layout);
        }
        shot.identity = identity;
    }

    private static void writeMoment(BitWriter out, Happening shot, boolean owner, Layout layout) {
        AbilityRows row = shot.activation;
        out.index(shot.subject, layout.abilities.size());
        out.index(MOMENTS.indexOf(shot.moment), MOMENTS.size());
        if (shot.moment == Moment.INTERRUPT) {
            out.index(shot.reason, layout.tags.size());
        }
        out.count(row.level(0) - 1);
        writeOptional(out, row.target(0));
        writeOptional(out, row.pulses(0));
        if (out.bit(shot.amount != 0) && out.bit(shot.amount != 1)) {
            out.floatBits(shot.amount);
        }
        VariableInfo[] variables = row.info(0).variables;
        for (int i = 0; i < variables.length; i++) {
            if ((owner || variables[i].visibility == Visibility.PUBLIC)
                    && out.bit(row.variable(0, i) != variables[i].initial)) {
                writeValue(out, variables[i], row.variable(0, i), owner);
            }
        }
        if (owner) {
            writeIdentity(out, shot.anchor);
            writeOptional(out, row.key(0) ^ Causes.root(shot.anchor));
        }
    }

    private static void readMoment(BitReader in, Happening shot, boolean owner, Layout layout) {
        AbilityRows row = shot.activation;
        AbilityInfo ability = layout.abilities.at(shot.subject);
        shot.moment = MOMENTS.get(in.index(MOMENTS.size()));
        shot.reason = shot.moment == Moment.INTERRUPT ? in.index(layout.tags.size()) : -1;
        int level = in.count(AbilityView.MAX_LEVEL - 1, MALFORMED) + 1;
        row.draft(ability, level, readOptional(in));
        row.setWord(0, AbilityRows.PULSES, readOptional(in));
        shot.amount = !in.bit() ? 0 : in.bit() ? in.finiteFloat() : 1;
        for (int i = 0; i < ability.variables.length; i++) {
            if ((owner || ability.variables[i].visibility == Visibility.PUBLIC) && in.bit()) {
                row.setVariable(0, i, readValue(in, ability.variables[i], owner));
            }
        }
        // An actor runs an ability once at a time, so for an observer the ability names the activation.
        shot.anchor = owner ? readIdentity(in) : ability.index;
        row.setKey(0, owner ? readOptional(in) ^ Causes.root(shot.anchor) : 0);
        shot.mark = Marks.of(shot.moment, row.pulses(0));
        shot.identity = Causes.ofMoment(shot.anchor, shot.mark);
    }

    private static void writeCue(BitWriter out, Happening shot, Layout layout) {
        out.index(shot.subject, layout.cues.size());
        if (out.bit(shot.amount != 0)) {
            out.floatBits(
                    Math.max(-Float.MAX_VALUE, Math.min(Float.MAX_VALUE, Float.isNaN(shot.amount) ? 0 : shot.amount)));
        }
        writeOptional(out, BitWriter.zigzag(shot.other));
        writeOptional(out, shot.payload.target().value());
        out.count(shot.payload.size());
        for (int i = 0; i < shot.payload.size(); i++) {
            VariableInfo variable = layout.variables.get(shot.payload.variable(i));
            out.index(variable.index, layout.variables.size());
            writeValue(out, variable, variable.read(shot.payload), false);
        }
    }

    private static void readCue(BitReader in, Happening shot, Layout layout) {
        shot.amount = in.bit() ? in.finiteFloat() : 0;
        shot.other = BitReader.unzigzag(readOptional(in));
        long target = readOptional(in);
        shot.payload = target == 0 ? Payload.EMPTY : Payload.targeting(new ActorId(target));
        for (int left = in.count(Payload.MAX_VALUES, MALFORMED); left > 0; left--) {
            VariableInfo variable = layout.variables.at(in.index(layout.variables.size()));
            shot.payload = variable.addTo(shot.payload, readValue(in, variable, false));
        }
    }

    private static void writeValue(BitWriter out, VariableInfo variable, long bits, boolean exact) {
        if (variable.isFloat && (exact || !variable.isQuantised())) {
            out.bits(bits, 32);
        } else {
            out.signed(variable.toSteps(bits));
        }
    }

    private static long readValue(BitReader in, VariableInfo variable, boolean exact) {
        return variable.isFloat && (exact || !variable.isQuantised())
                ? VariableInfo.bits(in.finiteFloat())
                : variable.fromSteps(in.signed());
    }

    private static void writeIdentity(BitWriter out, long identity) {
        out.unsigned(Causes.root(identity));
        if (out.bit(Causes.path(identity) < SHORT_PATH)) {
            out.count((int) Causes.path(identity));
        } else {
            out.bits(Causes.path(identity), 32);
        }
    }

    private static long readIdentity(BitReader in) {
        long root = in.unsigned();
        return Causes.of(root, in.bit() ? in.count(SHORT_PATH, MALFORMED) : in.bits(32));
    }

    private static void writeOptional(BitWriter out, long value) {
        if (out.bit(value != 0)) {
            out.unsigned(value);
        }
    }

    private static long readOptional(BitReader in) {
        return in.bit() ? in.unsigned() : 0;
    }
}

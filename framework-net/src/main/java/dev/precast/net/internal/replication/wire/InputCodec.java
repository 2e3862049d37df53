package dev.precast.net.internal.replication.wire;

import dev.precast.internal.engine.context.Command;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.Limits;
import dev.precast.internal.layout.VariableInfo;
import dev.precast.variable.Scope;
import java.util.Arrays;
import java.util.List;

/** Encodes what a client sends: input frames and commands. Reading lets in no value that is out of its range. */
public final class InputCodec {
    /** How many low bits of the count of control changes a packet carries. */
    public static final int CONTROL_BITS = 4;

    /** Sent instead of the count of frames if the packet also has input for assigned actors. The real count follows. */
    public static final int WITH_ASSIGNED = Limits.INPUT_FRAMES_PER_PACKET + 1;

    private static final List<Command.Kind> KINDS = List.of(Command.Kind.values());

    private static final int FEW_STEPS = 1 << 12;

    private InputCodec() {}

    /** Writes a frame as its changes from the one written before it. */
    public static void writeFrame(BitWriter out, VariableInfo[] inputs, long[] before, long[] frame) {
        if (out.bit(!Arrays.equals(before, frame))) {
            writeChanges(out, inputs, before, frame);
        }
    }

    /** The same, for a frame that is known to differ. */
    static void writeChanges(BitWriter out, VariableInfo[] inputs, long[] before, long[] frame) {
        for (int i = 0; i < inputs.length; i++) {
            if (out.bit(before[i] != frame[i])) {
                writeChange(out, inputs[i], before[i], frame[i]);
            }
        }
    }

    /** Turns the frame that was read before into the next. */
    public static void readFrame(BitReader in, VariableInfo[] inputs, long[] frame) {
        if (in.bit()) {
            readChanges(in, inputs, frame);
        }
    }

    static void readChanges(BitReader in, VariableInfo[] inputs, long[] frame) {
        for (int i = 0; i < inputs.length; i++) {
            if (in.bit()) {
                frame[i] = readChange(in, inputs[i], frame[i]);
            }
        }
    }

    /** A sign and a count of steps. Minus zero stands for the neutral value, which may lie between two steps. */
    private static void writeChange(BitWriter out, VariableInfo input, long before, long value) {
        if (isSentWhole(input, before)) {
            out.index((int) (input.toSteps(value) - input.firstStep), input.steps);
            return;
        }
        long steps = value == input.initial ? 0 : input.toSteps(value) - input.toSteps(before);
        out.bit(value == input.initial || steps < 0);
        out.unsigned(Math.abs(steps));
    }

    private static long readChange(BitReader in, VariableInfo input, long before) {
        if (isSentWhole(input, before)) {
            return allowed(input, input.firstStep + in.index(input.steps));
        }
        boolean isNegative = in.bit();
        long steps = in.unsigned();
        return isNegative && steps == 0
                ? input.initial
                : allowed(input, input.toSteps(before) + (isNegative ? -steps : steps));
    }

    /**
     * A move away from neutral is often large, so within a small range the new value takes fewer bits than the change.
     */
    private static boolean isSentWhole(VariableInfo input, long before) {
        return before == input.initial && input.steps > 0 && input.steps <= FEW_STEPS;
    }

    /**
     * Writes a command without its key, since keys are consecutive.
     *
     * @param frame the packet's newest input frame. The command's own frame is written as changes from it.
     * @param view the packet's newest view. The command's own view is written relative to it.
     */
    public static void writeCommand(BitWriter out, Command command, long tick, long[] frame, long view, Layout layout) {

        out.bit(command.orphaned);
        out.unsigned(tick + 1 - command.stamp);
        ViewCodec.writeEarlier(out, command.view, command.stamp, view, tick - command.stamp);

        writeRequest(out, command, frame, layout);
    }

    /** What a command asks for, without its times. */
    static void writeRequest(BitWriter out, Command command, long[] frame, Layout layout) {
        out.index(KINDS.indexOf(command.kind), KINDS.size());
        out.index(command.ability, layout.abilities.size());
        out.optional(command.life);

        writeFrame(out, layout.inputs, frame, command.inputs);
        if (command.kind == Command.Kind.RELEASE) {
            out.unsigned(command.key - command.press);
        }
        if (out.bit(command.values.target(0) != 0)) {
            // A provisional id follows a zero, which is no target.
            if (command.values.target(0) < 0) {
                out.unsigned(0);
            }
            out.unsigned(Math.abs(command.values.target(0)));
        }
        VariableInfo[] variables = command.info().variables;
        for (int i = 0; i < variables.length; i++) {
            long value = command.values.variable(0, i);
            if (variables[i].scope == Scope.PAYLOAD
                    && out.bit(command.values.isSet(0, i))
                    && out.bit(value != variables[i].initial)) {
                out.signed(variables[i].toSteps(value));
            }
        }
    }

    public static void readCommand(
            BitReader in, Command command, long key, long tick, long[] frame, long view, Layout layout) {
        boolean orphaned = in.bit();
        command.stamp = tick + 1 - in.unsigned(Integer.MAX_VALUE, "a command is too old");
        command.view = ViewCodec.readEarlier(in, command.stamp, view, tick - command.stamp, layout);
        readRequest(in, command, key, frame, layout);
        command.orphaned = orphaned;
    }

    static void readRequest(BitReader in, Command command, long key, long[] frame, Layout layout) {

        Command.Kind kind = KINDS.get(in.index(KINDS.size()));
        command.reset(kind, layout.abilities.at(in.index(layout.abilities.size())), 0);
        command.key = key;
        command.life = in.optional();

        System.arraycopy(frame, 0, command.inputs, 0, frame.length);
        readFrame(in, layout.inputs, command.inputs);
        command.press = kind == Command.Kind.RELEASE ? key - in.unsigned(key, "a release names no press") : 0;
        command.values.setTarget(0, in.bit() ? readTarget(in) : 0);
        VariableInfo[] variables = command.info().variables;
        for (int i = 0; i < variables.length; i++) {
            if (variables[i].scope == Scope.PAYLOAD && in.bit()) {
                command.values.setVariable(0, i, in.bit() ? allowed(variables[i], in.signed()) : variables[i].initial);
            }
        }
    }

    private static long readTarget(BitReader in) {
        long id = in.unsigned(Long.MAX_VALUE, "a target is no actor id");
        return id != 0 ? id : -in.unsigned(Long.MAX_VALUE, "a target is no actor id");
    }

    private static long allowed(VariableInfo variable, long steps) {
        long bits = variable.fromSteps(steps);
        BitReader.require(variable.isId || variable.allows(bits), "an input value is not finite, or out of its range");
        return bits;
    }
}

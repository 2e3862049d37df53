package dev.precast.browser.internal;

import java.util.Set;
import org.teavm.model.BasicBlock;
import org.teavm.model.ClassHolder;
import org.teavm.model.ClassHolderTransformer;
import org.teavm.model.Instruction;
import org.teavm.model.MethodHolder;
import org.teavm.model.MethodReference;
import org.teavm.model.ValueType;
import org.teavm.model.Variable;
import org.teavm.model.instructions.BinaryInstruction;
import org.teavm.model.instructions.BinaryOperation;
import org.teavm.model.instructions.CastInstruction;
import org.teavm.model.instructions.InvocationType;
import org.teavm.model.instructions.InvokeInstruction;
import org.teavm.model.instructions.NumericOperandType;
import org.teavm.model.instructions.StringConstantInstruction;
import org.teavm.vm.spi.TeaVMHost;
import org.teavm.vm.spi.TeaVMPlugin;

/** While TeaVM compiles, sends calls of a few JDK methods to {@link MendedMethods}, and fills in {@link ParsedFiles#all}. */
public final class Mender implements TeaVMPlugin {
    private static final Set<String> MENDED = Set.of(
            "java.lang.Math.round",
            "java.lang.Math.rint",
            "java.lang.Math.IEEEremainder",
            "java.lang.StrictMath.round",
            "java.lang.StrictMath.rint",
            "java.lang.StrictMath.IEEEremainder",
            "java.util.stream.IntStream.distinct",
            "java.util.stream.Stream.distinct",
            "java.util.stream.Stream.ofNullable",
            "java.util.Collections.unmodifiableSortedMap");

    @Override
    public void install(TeaVMHost host) {
        String files = DefinitionResources.parse(
                host.getProperties().getProperty(DefinitionResources.PROPERTY), host.getClassLoader());
        host.add((ClassHolderTransformer) (type, context) -> mend(type, files));
    }

    private static void mend(ClassHolder type, String files) {
        for (MethodHolder method : type.getMethods()) {
            if (method.hasProgram()) {
                method.getProgram().getBasicBlocks().forEach(block -> mend(block, files));
            }
        }
    }

    private static void mend(BasicBlock block, String files) {
        for (Instruction instruction : block) {
            if (instruction instanceof InvokeInstruction call) {
                mend(call, files);
            } else if (instruction instanceof BinaryInstruction operator
                    && operator.getOperation() == BinaryOperation.MODULO) {
                mendRemainder(operator);
            } else if (instruction instanceof CastInstruction cast && cast.getTargetType() instanceof ValueType.Array) {
                // In strict mode, TeaVM wrongly fails the cast of an array of an interface to its own type.
                cast.setWeak(true);
            }
        }
    }

    private static void mend(InvokeInstruction call, String files) {
        MethodReference method = call.getMethod();
        String name = method.getClassName() + "." + method.getName();
        if (name.equals(ParsedFiles.class.getName() + ".all")) {
            StringConstantInstruction constant = new StringConstantInstruction();
            constant.setConstant(files);
            constant.setReceiver(call.getReceiver());
            call.replace(constant);
        } else if (MENDED.contains(name) && call.getInstance() == null) {
            call.setMethod(new MethodReference(MendedMethods.class.getName(), method.getDescriptor()));
        } else if (MENDED.contains(name)) {
            ValueType[] signature = {ValueType.object(method.getClassName()), method.getReturnType()};
            replace(call, method.getName(), signature, call.getReceiver(), call.getInstance());
        }
    }

    private static void mendRemainder(BinaryInstruction operator) {
        NumericOperandType kind = operator.getOperandType();
        if (kind == NumericOperandType.FLOAT || kind == NumericOperandType.DOUBLE) {
            ValueType type = kind == NumericOperandType.FLOAT ? ValueType.FLOAT : ValueType.DOUBLE;
            replace(
                    operator,
                    "remainder",
                    new ValueType[] {type, type, type},
                    operator.getReceiver(),
                    operator.getFirstOperand(),
                    operator.getSecondOperand());
        }
    }

    private static void replace(
            Instruction old, String name, ValueType[] signature, Variable result, Variable... arguments) {
        InvokeInstruction call = new InvokeInstruction();
        call.setType(InvocationType.SPECIAL);
        call.setMethod(new MethodReference(MendedMethods.class.getName(), name, signature));
        call.setArguments(arguments);
        call.setReceiver(result);
        call.setLocation(old.getLocation());
        old.replace(call);
    }
}

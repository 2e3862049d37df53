package dev.precast.effect;

import dev.precast.attribute.Attribute;
import dev.precast.effect.internal.Read;
import dev.precast.effect.internal.Reads;
import dev.precast.id.Definition;
import dev.precast.id.SettingsWriter;
import dev.precast.tag.Tagged;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * A custom execution: code that an instant or periodic effect runs to work out changes to several attributes. It is
 * predicted like the effect's modifiers, so it must be stateless and a pure function of its context.
 */
public abstract class Calculation extends Definition {
    /** What a calculation reads and writes. Valid only during the call. Not for games to implement. */
    public interface Context extends Inputs {
        /** The effect's stack count. Unlike modifiers, a calculation's output is not scaled by it. */
        int stacks();

        /** The target's tags. */
        Tagged targetTags();

        /** The tags of the effect and its spec. */
        Tagged effectTags();

        /** Adds to the base value of one of the declared outputs, after the effect's own modifiers. */
        void add(Attribute attribute, float amount);
    }

    private final List<Attribute> outputs;
    private final Reads reads;

    /**
     * Declares what the calculation touches, so that source values are captured and hooks find it.
     *
     * @param reads everything that it reads, such as {@code Magnitude.source(POWER)}
     */
    protected Calculation(String name, List<Attribute> outputs, Magnitude... reads) {
        super("calculation", name);
        this.outputs = List.copyOf(outputs);
        this.reads = new Reads(Arrays.stream(reads)
                .flatMap(read -> Read.of(read).stream())
                .distinct()
                .toList());
    }

    /** Names a calculation that is added to the rules separately. */
    public static Calculation ref(String name) {
        return new Reference(name);
    }

    /** Runs once for each execution, and again in each replay of it. */
    public abstract void execute(Context context);

    /** The attributes that it may add to. */
    public final List<Attribute> outputs() {
        return outputs;
    }

    /** The attributes and variables that it may read. */
    public final List<Definition> reads() {
        return reads;
    }

    @Override
    public final boolean isReference() {
        return this instanceof Reference;
    }

    @Override
    public final List<Definition> dependencies() {
        return Stream.concat(outputs.stream(), reads.stream()).toList();
    }

    @Override
    public void writeTo(SettingsWriter out) {
        out.put("outputs", outputs);
        Read.of(this).forEach(read -> read.writeTo(out));
    }

    private static final class Reference extends Calculation {
        Reference(String name) {
            super(name, List.of());
        }

        @Override
        public void execute(Context context) {
            throw new IllegalStateException(this + " is only a reference. Add the calculation itself to the rules.");
        }
    }
}

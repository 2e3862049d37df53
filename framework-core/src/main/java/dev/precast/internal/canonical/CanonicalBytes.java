package dev.precast.internal.canonical;

import dev.precast.id.Definition;
import dev.precast.id.SettingsWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.function.Predicate;

/**
 * Writes settings as canonical bytes, the schema to one stream and the numbers to another. A setting is a letter for its
 * type, its key and its value. Numbers are big-endian, and a text is four bytes of length and then UTF-8.
 */
public class CanonicalBytes implements SettingsWriter {
    private final OutputStream out;
    private final CanonicalBytes numbers;
    private final Predicate<Definition> isSecret;
    private final ByteBuffer word = ByteBuffer.allocate(Long.BYTES);

    public CanonicalBytes(OutputStream schema, OutputStream numbers) {
        this(schema, numbers, value -> false);
    }

    /** Leaves out the numbers of the attributes and variables that are secret. */
    public CanonicalBytes(OutputStream schema, OutputStream numbers, Predicate<Definition> isSecret) {
        out = schema;
        this.isSecret = isSecret;
        this.numbers = new CanonicalBytes(numbers);
    }

    private CanonicalBytes(OutputStream numbers) {
        out = numbers;
        isSecret = value -> false;
        this.numbers = this;
    }

    /** Whether this writer must not be given the numbers of an attribute or a variable. */
    public static boolean hides(SettingsWriter writer, Definition value) {
        return writer instanceof CanonicalBytes bytes && bytes.isSecret.test(value);
    }

    /**
     * The writer for settings that reveal an attribute's value. If the attribute is secret, the writer keeps only their
     * schema.
     */
    public static SettingsWriter about(SettingsWriter writer, Definition attribute) {
        return hides(writer, attribute) ? new CanonicalBytes(((CanonicalBytes) writer).out, new Digest()) : writer;
    }

    @Override
    public SettingsWriter put(String key, String value) {
        return begin('T', key).text(value);
    }

    @Override
    public SettingsWriter put(String key, boolean value) {
        return begin('B', key).whole(value ? 1 : 0, 1);
    }

    @Override
    public SettingsWriter put(String key, long value) {
        return begin('L', key).whole(value, Long.BYTES);
    }

    @Override
    public SettingsWriter put(String key, double value) {
        // Adding zero makes -0 and +0 one number.
        return begin('D', key).whole(Double.doubleToLongBits(value + 0.0), Long.BYTES);
    }

    @Override
    public SettingsWriter put(String key, Collection<? extends Definition> mentioned) {
        begin('M', key).whole(mentioned.size(), Integer.BYTES);
        mentioned.forEach(definition -> text(definition.kind()).text(definition.name()));
        return this;
    }

    @Override
    public SettingsWriter numbers() {
        return numbers;
    }

    private CanonicalBytes begin(char type, String key) {
        return whole(type, 1).text(key);
    }

    private CanonicalBytes text(String value) {
        byte[] bytes = value.getBytes(StandardCharsets.UTF_8);
        return whole(bytes.length, Integer.BYTES).write(bytes, 0);
    }

    private CanonicalBytes whole(long value, int bytes) {
        return write(word.putLong(0, value).array(), Long.BYTES - bytes);
    }

    private CanonicalBytes write(byte[] bytes, int from) {
        try {
            out.write(bytes, from, bytes.length - from);
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

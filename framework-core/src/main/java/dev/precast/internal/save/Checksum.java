package dev.precast.internal.save;

import dev.precast.internal.text.JsonTape;
import java.nio.charset.StandardCharsets;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.zip.CRC32;

/** Hashes a save's content and not its formatting, since a database may reorder keys and rewrite numbers. */
final class Checksum {
    static final String KEY = "checksum";

    private final JsonTape tape;
    private final CRC32 crc = new CRC32();

    private Checksum(JsonTape tape) {
        this.tape = tape;
    }

    /** The checksum of everything except the save's own checksum field. */
    static String of(JsonTape save) {
        Checksum checksum = new Checksum(save);
        checksum.addValue(SaveText.ROOT);
        return Long.toHexString(checksum.crc.getValue() | 1L << 32).substring(1);
    }

    private void addValue(int at) {
        if (tape.kind(at) == JsonTape.Kind.OBJECT) {
            addObject(at);
        } else if (tape.kind(at) == JsonTape.Kind.LIST) {
            crc.update('[');
            for (int item : tape.children(at)) {
                addValue(item);
            }
            crc.update(']');
        } else {
            // Adding zero turns -0.0 into 0.0.
            addText(
                    tape.isNumber(at)
                            ? Long.toHexString(Double.doubleToLongBits(tape.number(at) + 0.0))
                            : tape.text(at));
            crc.update(',');
        }
    }

    private void addObject(int at) {
        SortedMap<String, Integer> values = new TreeMap<>();
        for (int key : tape.children(at)) {
            values.put(tape.text(key), tape.after(key));
        }
        if (at == SaveText.ROOT) {
            values.remove(KEY);
        }
        crc.update('{');
        values.forEach((key, value) -> {
            addText(key);
            crc.update(':');
            addValue(value);
        });
        crc.update('}');
    }

    private void addText(String text) {
        crc.update(text.getBytes(StandardCharsets.UTF_8));
    }
}

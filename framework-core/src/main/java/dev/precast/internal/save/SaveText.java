package dev.precast.internal.save;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.precast.internal.text.Printable;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.Map;
import java.util.zip.CRC32;

/** The envelope of a save: its syntax, version, checksum and limits. */
final class SaveText {
    static final int VERSION = 1;
    static final int MAX_CHARACTERS = 4 << 20;
    static final int MAX_DEPTH = 8;
    static final int MAX_ITEMS = 8192;

    /** The furthest that a time lies from the moment of saving. */
    static final long MAX_TICKS = 1L << 44;

    private static final ObjectMapper JSON = new ObjectMapper(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxNestingDepth(MAX_DEPTH)
                            .build())
                    .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                    .build())
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    private SaveText() {}

    static ObjectNode begin() {
        return JSON.createObjectNode().put("version", VERSION);
    }

    static String finish(ObjectNode save) {
        String text = save.put("checksum", checksum(save)).toString();
        if (text.length() > MAX_CHARACTERS) {
            throw new IllegalStateException("The save would be longer than " + MAX_CHARACTERS
                    + " characters, so it could not be restored. Mark some effects notSaved().");
        }
        return text;
    }

    static Part open(String text) {
        if (text.length() > MAX_CHARACTERS) {
            throw refusal("it is longer than " + MAX_CHARACTERS + " characters.");
        }
        if (!(parse(text) instanceof ObjectNode tree)) {
            throw refusal(text.isBlank() ? "it is empty." : "it is not a JSON object.");
        }
        JsonNode stated = tree.remove("checksum");
        Part save = new Part(tree, "");
        long version = save.get("version").whole(1, Integer.MAX_VALUE);
        if (version != VERSION) {
            throw refusal(
                    "it has format version " + version + ", and this release reads only version " + VERSION + ".");
        }
        if (stated != null && !stated.asText().equals(checksum(tree))) {
            throw refusal(
                    "its checksum does not match, so it is damaged. To edit a save on purpose, remove \"checksum\".");
        }
        return save;
    }

    static IllegalArgumentException refusal(String cause) {
        return new IllegalArgumentException("The save is refused: " + cause);
    }

    private static JsonNode parse(String text) {
        try {
            return JSON.readTree(text.startsWith("\uFEFF") ? text.substring(1) : text);
        } catch (JsonEOFException e) {
            throw refusal("it ends too soon, so it was cut off.");
        } catch (StreamConstraintsException e) {
            throw refusal("it nests more than " + MAX_DEPTH + " levels deep, or has an overlong number or key.");
        } catch (JsonProcessingException e) {
            JsonLocation at = e.getLocation();
            throw refusal("it cannot be read as JSON"
                    + (at == null ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr())
                    + ": " + Printable.jsonProblem(e.getOriginalMessage()));
        }
    }

    /** Covers the content and not its spelling, since a database may reorder keys and rewrite numbers. */
    private static String checksum(JsonNode save) {
        StringBuilder content = new StringBuilder();
        spell(save, content);
        CRC32 crc = new CRC32();
        crc.update(content.toString().getBytes(StandardCharsets.UTF_8));
        return HexFormat.of().toHexDigits((int) crc.getValue());
    }

    private static void spell(JsonNode node, StringBuilder out) {
        if (node.isObject()) {
            out.append('{');
            node.propertyStream()
                    .sorted(Map.Entry.comparingByKey())
                    .forEachOrdered(member ->
                            spell(member.getValue(), out.append(member.getKey()).append(':')));
            out.append('}');
        } else if (node.isArray()) {
            out.append('[');
            node.forEach(item -> spell(item, out));
            out.append(']');
        } else if (node.isNumber()) {
            out.append(Long.toHexString(Double.doubleToLongBits(node.doubleValue() + 0.0)))
                    .append(',');
        } else {
            out.append(node.asText()).append(',');
        }
    }
}

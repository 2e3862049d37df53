package dev.precast.internal.save;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.precast.id.Definition;
import dev.precast.internal.text.JsonProblems;
import dev.precast.internal.text.JsonTape;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.UnaryOperator;

/** The envelope of a save: its syntax, version, checksum and limits. */
final class SaveText {
    /** The version that is written. Every earlier version is read too. */
    static final int VERSION = 3;

    static final int MAX_CHARACTERS = 4 << 20;
    static final int MAX_DEPTH = 8;
    static final int MAX_ITEMS = 8192;
    static final int MAX_IDENTITIES = 16;

    /** How many values a save may hold that the rules do not know. They are kept as a tree, which a small heap must hold. */
    static final int MAX_CARRIED = 1 << 18;

    /** The furthest that a time lies from the moment of saving. */
    static final long MAX_TICKS = 1L << 44;

    /** The position of the save's root on its tape. */
    static final int ROOT = 0;

    private static final JsonFactory JSON = JsonFactory.builder()
            .streamReadConstraints(
                    StreamReadConstraints.builder().maxNestingDepth(MAX_DEPTH).build())
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            .build();

    private SaveText() {}

    static ObjectNode begin() {
        return JsonNodeFactory.instance.objectNode().put("version", VERSION);
    }

    static String finish(ObjectNode save) {
        JsonTape tape = new JsonTape();
        try (JsonParser parser = save.traverse()) {
            parser.nextToken();
            tape.record(parser, MAX_DEPTH);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        if (hasTooManyEntries(save)) {
            throw new IllegalStateException("The save would list more than " + MAX_ITEMS
                    + " tags or effects in one place, so it could not be restored. Give the actor fewer.");
        }
        String text = save.put(Checksum.KEY, Checksum.of(tape)).toString();
        if (text.length() > MAX_CHARACTERS) {
            throw new IllegalStateException("The save would be longer than " + MAX_CHARACTERS
                    + " characters, so it could not be restored. Mark some effects notSaved().");
        }
        return text;
    }

    private static boolean hasTooManyEntries(JsonNode node) {
        return node.size() > MAX_ITEMS || node.valueStream().anyMatch(SaveText::hasTooManyEntries);
    }

    static Part open(String text, UnaryOperator<Definition> renaming) {
        if (text.length() > MAX_CHARACTERS) {
            throw refusal("it is longer than " + MAX_CHARACTERS + " characters.");
        }
        JsonTape tape = parse(text);
        if (tape.kind(ROOT) != JsonTape.Kind.OBJECT) {
            throw refusal("it is not a JSON object.");
        }
        Part save = new Part(tape, ROOT, "", renaming);
        long version = save.get("version").whole(1, Integer.MAX_VALUE);
        if (version > VERSION) {
            throw refusal("it has format version " + version + ", and this release reads only up to version " + VERSION
                    + ".");
        }
        if (save.get(Checksum.KEY).isPresent() && !save.get(Checksum.KEY).isSpelt(Checksum.of(tape))) {
            throw refusal(
                    "its checksum does not match, so it is damaged. To edit a save on purpose, remove \"checksum\".");
        }
        return save;
    }

    static IllegalArgumentException refusal(String cause) {
        return new IllegalArgumentException("The save is refused: " + cause);
    }

    private static JsonTape parse(String text) {
        try (JsonParser parser = JSON.createParser(text.startsWith("\uFEFF") ? text.substring(1) : text)) {
            if (parser.nextToken() == null) {
                throw refusal("it is empty.");
            }
            JsonTape tape = new JsonTape();
            tape.record(parser, MAX_DEPTH);
            if (parser.nextToken() != null) {
                throw new JsonParseException(parser, "it goes on after its end");
            }
            return tape;
        } catch (JsonEOFException e) {
            throw refusal("it ends too soon, so it was cut off.");
        } catch (StreamConstraintsException e) {
            throw refusal("it nests more than " + MAX_DEPTH + " levels deep, or has an overlong number or key.");
        } catch (JsonProcessingException e) {
            JsonLocation at = e.getLocation();
            throw refusal("it cannot be read as JSON"
                    + (at == null ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr())
                    + ": " + JsonProblems.explain(e.getOriginalMessage()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

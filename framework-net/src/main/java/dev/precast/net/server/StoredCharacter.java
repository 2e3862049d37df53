package dev.precast.net.server;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import dev.precast.net.internal.support.Text;
import java.io.ByteArrayOutputStream;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * A character as a store has it: one JSON object, which opens in every later release.
 *
 * @param ticket the digest of the transfer's ticket that may fetch it; otherwise empty
 * @param actors saves, each owner before the actors that it owns
 * @param data the game's own bytes, in Base64
 */
record StoredCharacter(String identity, Instant savedAt, String ticket, List<String> actors, String data) {
    static final int VERSION = 1;
    static final int MAX_BYTES = 16 << 20;
    static final int MAX_DATA_BYTES = 4 << 20;
    static final int MAX_ACTORS = 4096;

    private static final String CHECKSUM = "checksum";
    private static final List<String> TEXT_KEYS = List.of("identity", "savedAt", "ticket", "data", CHECKSUM);
    private static final JsonFactory JSON = JsonFactory.builder()
            .streamReadConstraints(
                    StreamReadConstraints.builder().maxNestingDepth(16).build())
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            .build();

    static final class TooLarge extends IOException {
        private static final long serialVersionUID = 1;

        TooLarge() {
            super("The character would take more than " + MAX_BYTES + " bytes, so it could not be loaded.");
        }
    }

    StoredCharacter withoutTicket() {
        return new StoredCharacter(identity, savedAt, "", actors, data);
    }

    byte[] encode() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (JsonGenerator out = JSON.createGenerator(bytes)) {
            out.writeStartObject();
            out.writeNumberField("version", VERSION);
            out.writeStringField("identity", identity);
            out.writeStringField("savedAt", savedAt.toString());
            if (!ticket.isEmpty()) {
                out.writeStringField("ticket", ticket);
            }
            out.writeArrayFieldStart("actors");
            for (String save : actors) {
                out.writeRawValue(save);
            }
            out.writeEndArray();
            out.writeStringField("data", data);
            out.writeStringField(CHECKSUM, checksum());
            out.writeEndObject();
        }
        if (bytes.size() > MAX_BYTES) {
            throw new TooLarge();
        }
        return bytes.toByteArray();
    }

    /** Uses each save's own checksum in place of that save, so this checksum too covers content and not formatting. */
    private String checksum() throws IOException {
        List<String> parts = new ArrayList<>(List.of(identity, savedAt.toString(), ticket, data));
        for (String save : actors) {
            parts.add(checksumOf(save));
        }
        CRC32 crc = new CRC32();
        parts.forEach(part -> crc.update((part + '\0').getBytes(StandardCharsets.UTF_8)));
        return HexFormat.of().toHexDigits((int) crc.getValue());
    }

    private static String checksumOf(String save) throws IOException {
        try (JsonParser in = JSON.createParser(save)) {
            in.nextToken();
            for (String key = in.nextFieldName(); key != null; key = in.nextFieldName()) {
                in.nextToken();
                if (key.equals(CHECKSUM)) {
                    return in.getText();
                }
                in.skipChildren();
            }
            return "";
        }
    }

    /** Throws {@link IllegalArgumentException} with the cause, unless it is whole and is this identity's. */
    static StoredCharacter decode(byte[] bytes, String identity) throws IOException {
        require(bytes.length <= MAX_BYTES, "it is larger than " + MAX_BYTES + " bytes");
        try (JsonParser in = JSON.createParser(bytes)) {
            require(
                    in.nextToken() == JsonToken.START_OBJECT,
                    bytes.length == 0 ? "it is empty" : "it is not a JSON object");
            StoredCharacter read = read(in);
            require(in.nextToken() == null, "it goes on after its end");
            require(read.identity.equals(identity), "it belongs to '" + Text.plain(read.identity) + "'");
            return read;
        } catch (JsonProcessingException e) {
            throw refusal("it is cut off, or is not JSON: " + Text.plain(e.getOriginalMessage()));
        } catch (CharConversionException e) {
            throw refusal("it is not text");
        } catch (DateTimeParseException e) {
            throw refusal("savedAt is not a time such as 2027-01-31T18:30:00Z");
        }
    }

    private static StoredCharacter read(JsonParser in) throws IOException {
        Map<String, String> texts = new HashMap<>();
        List<String> actors = null;
        double version = 0;
        String misfit = null;
        for (String key = in.nextFieldName(); key != null; key = in.nextFieldName()) {
            JsonToken value = in.nextToken();
            if (key.equals("version") && value.isNumeric()) {
                version = in.getDoubleValue();
            } else if (key.equals("actors") && value == JsonToken.START_ARRAY) {
                actors = readActors(in);
            } else if (TEXT_KEYS.contains(key) && value == JsonToken.VALUE_STRING) {
                texts.put(key, in.getText());
            } else {
                misfit = key;
                in.skipChildren();
            }
        }
        // The version comes first, since a later format has keys that would seem wrong.
        require(
                version <= VERSION,
                "it has format version " + (long) version + ", and this release reads only up to version " + VERSION);
        require(
                misfit == null,
                "the key '" + Text.plain(String.valueOf(misfit)) + "' is unknown, or has the wrong type of value");
        require(version == VERSION, "it has no valid version");
        if (actors == null) {
            throw refusal("it lacks 'actors'");
        }
        return checked(
                new StoredCharacter(
                        required(texts, "identity"),
                        Instant.parse(required(texts, "savedAt")),
                        texts.getOrDefault("ticket", ""),
                        actors,
                        required(texts, "data")),
                texts.get(CHECKSUM));
    }

    private static StoredCharacter checked(StoredCharacter read, @Nullable String checksum) throws IOException {
        require(
                checksum == null || checksum.equals(read.checksum()),
                "its checksum does not match. To edit a character on purpose, remove \"checksum\" from it, and from each actor that you edit");
        int size;
        try {
            size = Base64.getDecoder().decode(read.data).length;
        } catch (IllegalArgumentException e) {
            throw refusal("its data is not Base64");
        }
        require(size <= MAX_DATA_BYTES, "its data is larger than " + MAX_DATA_BYTES + " bytes");
        return read;
    }

    private static List<String> readActors(JsonParser in) throws IOException {
        List<String> saves = new ArrayList<>();
        while (in.nextToken() != JsonToken.END_ARRAY) {
            require(saves.size() < MAX_ACTORS, "it has more than " + MAX_ACTORS + " actors");
            StringWriter save = new StringWriter();
            try (JsonGenerator out = JSON.createGenerator(save)) {
                out.copyCurrentStructure(in);
            }
            saves.add(save.toString());
        }
        return saves;
    }

    private static String required(Map<String, String> texts, String key) {
        String text = texts.get(key);
        if (text == null) {
            throw refusal("it lacks '" + key + "'");
        }
        return text;
    }

    private static void require(boolean condition, String problem) {
        if (!condition) {
            throw refusal(problem);
        }
    }

    private static IllegalArgumentException refusal(String problem) {
        return new IllegalArgumentException("The stored character is refused: " + problem + ".");
    }
}

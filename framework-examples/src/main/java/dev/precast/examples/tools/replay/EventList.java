package dev.precast.examples.tools.replay;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** Prints a recording's events as it plays, so that a list of any length needs little memory. */
public final class EventList {
    /** In ASCII, so that no name depends on a console's encoding. */
    static final JsonMapper JSON = JsonMapper.builder()
            .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
            .disable(SerializationFeature.FLUSH_AFTER_WRITE_VALUE)
            .disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET)
            .build();

    /** Control characters, which a terminal would act on. */
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{C}\\p{Zl}\\p{Zp}]");

    private EventList() {}

    /** Writes one object, with these fields and then {@code events}. */
    public static void printJson(Stretch stretch, Map<String, Object> fields, PrintWriter out) throws IOException {
        try (JsonGenerator json = JSON.createGenerator(out)) {
            json.writeStartObject();
            for (Map.Entry<String, Object> field : fields.entrySet()) {
                json.writeObjectField(field.getKey(), field.getValue());
            }
            json.writeArrayFieldStart("events");
            stretch.play(playback -> true, event -> write(event, json));
            json.writeEndArray();
            json.writeEndObject();
        }
        out.println();
    }

    static void write(MatchEvent event, JsonGenerator json) {
        try {
            json.writeObject(event.toJson());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Writes a line for each event. */
    public static void printText(Stretch stretch, PrintWriter out) {
        stretch.play(playback -> true, event -> {
            StringBuilder line = new StringBuilder(String.format(
                    Locale.ROOT,
                    "%8d  %-11s %-9s %s",
                    event.tick,
                    event.actor == 0 ? "" : "actor " + event.actor,
                    event.kind.name().toLowerCase(Locale.ROOT),
                    event.name));
            event.details.forEach(
                    (key, value) -> line.append(", ").append(key).append(' ').append(value));
            out.println(UNPRINTABLE.matcher(line).replaceAll("?"));
        });
    }
}

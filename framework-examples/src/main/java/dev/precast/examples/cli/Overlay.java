package dev.precast.examples.cli;

import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.precast.json.DefinitionFiles;
import dev.precast.net.server.GameServer;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Reads a designer's file over an example's bundled ones. Each definition in it takes the place of the one with its name. */
final class Overlay {
    private static final JsonMapper LENIENT = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
            .build();

    private Overlay() {}

    /** Retunes the server whenever the file changes, and prints each retune and error to standard error. */
    static void watch(GameServer server, Path file, Tunable game, PrintWriter err) {
        server.watch(List.of(file), () -> game.rules().apply(read(file, game)), line -> {
            err.println(line);
            err.flush();
        });
    }

    static DefinitionFiles read(Path file, Tunable game) {
        try {
            Path folder = Files.createTempDirectory("precast");
            List<Path> set = new ArrayList<>();
            try {
                JsonNode overlay = parse(file);
                for (String name : game.files()) {
                    set.add(Files.writeString(folder.resolve(name), without(overlay, game.anchor(), name)));
                }
                return DefinitionFiles.read(
                        Stream.concat(set.stream(), Stream.of(file)).toArray(Path[]::new));
            } finally {
                for (Path rest : set) {
                    Files.delete(rest);
                }
                Files.delete(folder);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static JsonNode parse(Path file) throws IOException {
        try {
            return LENIENT.readTree(file.toFile());
        } catch (IOException malformed) {
            // The library's reader says better what is wrong, and on which line.
            DefinitionFiles.read(file);
            throw malformed;
        }
    }

    private static String without(JsonNode overlay, Class<?> anchor, String resource) throws IOException {
        try (InputStream in = anchor.getResourceAsStream(resource)) {
            JsonNode bundled = LENIENT.readTree(in);
            for (Map.Entry<String, JsonNode> section : bundled.properties()) {
                JsonNode given = overlay.path(section.getKey());
                if (section.getValue() instanceof ObjectNode byName) {
                    given.fieldNames().forEachRemaining(byName::remove);
                } else if (section.getValue() instanceof ArrayNode names) {
                    names.removeIf(name -> given.valueStream().anyMatch(name::equals));
                }
            }
            return bundled.toPrettyString();
        }
    }
}

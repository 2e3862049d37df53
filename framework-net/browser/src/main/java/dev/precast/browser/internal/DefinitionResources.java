package dev.precast.browser.internal;

import dev.precast.internal.text.JsonTape;
import dev.precast.internal.text.LenientJson;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Collection;
import org.jspecify.annotations.Nullable;
import org.teavm.extension.spi.resources.DefaultResourcesPolicy;

/**
 * Makes TeaVM embed the files that the property {@code precast.definitions} names, for
 * {@code DefinitionFiles.readResources}.
 */
public final class DefinitionResources extends DefaultResourcesPolicy {
    static final String PROPERTY = "precast.definitions";

    @Override
    public String[] supplyResources(Collection<? extends String> classes) {
        return namesIn(environment().property(PROPERTY));
    }

    private static String[] namesIn(@Nullable String property) {
        return property == null || property.isBlank()
                ? new String[0]
                : property.strip().split("[,\\s]+", -1);
    }

    /** Parses the files at build time, for {@link ParsedFiles#all}. A syntax error fails the build. */
    static String parse(@Nullable String property, ClassLoader resources) {
        StringBuilder packed = new StringBuilder();
        for (String name : namesIn(property)) {
            try (InputStream in = resources.getResourceAsStream(name)) {
                if (in == null) {
                    throw new IllegalArgumentException(PROPERTY + " names '" + name
                            + "', which is not on the class path. Write it as game/kit.json, with no slash in front.");
                }
                byte[] bytes = in.readAllBytes();
                JsonTape tape = new JsonTape();
                int root = LenientJson.read(bytes, tape, (problem, line) -> {
                    throw new IllegalArgumentException(name + ":" + line + ": " + problem);
                });
                packed.append(ParsedFiles.pack(bytes, tape, root));
            } catch (IOException e) {
                throw new UncheckedIOException("cannot read " + name, e);
            }
        }
        return packed.toString();
    }
}

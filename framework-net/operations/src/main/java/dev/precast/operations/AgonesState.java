package dev.precast.operations;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** What the sidecar says of this server's {@code GameServer} resource. */
record AgonesState(String name, Allocation metadata) {
    private static final Set<String> BEFORE_READY = Set.of("PortAllocation", "Creating", "Starting", "Scheduled");
    private static final JsonFactory JSON = new JsonFactory();

    /**
     * Null if the text names no state, as an error in the watch's stream does not.
     *
     * @param root the JSON pointer of the resource within the text
     */
    static @Nullable AgonesState parse(String text, String root) {
        String name = null;
        Map<String, String> labels = new HashMap<>();
        Map<String, String> annotations = new HashMap<>();
        try (JsonParser json = JSON.createParser(text)) {
            for (JsonToken token = json.nextValue(); token != null; token = json.nextValue()) {
                if (token != JsonToken.VALUE_STRING) {
                    continue;
                }
                String path = json.getParsingContext().pathAsPointer().toString();
                if (path.equals(root + "/status/state")) {
                    name = json.getText();
                } else if (path.startsWith(root + "/object_meta/labels/")) {
                    labels.put(json.currentName(), json.getText());
                } else if (path.startsWith(root + "/object_meta/annotations/")) {
                    annotations.put(json.currentName(), json.getText());
                }
            }
        } catch (IOException e) {
            LoggerFactory.getLogger(ServerRunner.class).debug("The Agones sidecar's answer is not JSON", e);
            return null;
        }
        return name == null ? null : new AgonesState(name, new Allocation(labels, annotations));
    }

    boolean isBeforeReady() {
        return BEFORE_READY.contains(name);
    }

    /**
     * Distinguishes one allocation from the next, since Agones can allocate a server again. Null if the server is not
     * allocated.
     */
    @Nullable
    String allocationStamp() {
        return name.equals("Allocated") ? metadata.annotations().getOrDefault("agones.dev/last-allocated", "") : null;
    }
}

package dev.precast.net.client;

import dev.precast.net.client.TrafficTally.Kind;
import dev.precast.net.client.TrafficTally.Part;
import dev.precast.net.internal.replication.client.ClientReplica;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * What the bytes that reached one client were spent on, since {@link GameClient#measureTraffic}. It counts payload, as
 * {@link ClientCounters#bytesReceived} does, and each repeat of a value or an event. It belongs to the thread that updates the client; read and
 * close it between updates.
 */
public final class TrafficBreakdown implements AutoCloseable {
    private static final int ROWS_SHOWN = 12;

    private final ClientReplica replica;
    private final ClientCounters counters;
    private final TrafficTally tally;
    private final long startBytes;
    private long endBytes = -1;

    TrafficBreakdown(ClientReplica replica, ClientCounters counters) {
        this.replica = replica;
        this.counters = counters;
        startBytes = counters.bytesReceived();
        tally = new TrafficTally(replica.layout());
        replica.actors().forEach(tally::learn);
        replica.setTally(tally);
    }

    /** The sum of {@link #byArchetype}. */
    public long totalBytes() {
        return (endBytes < 0 ? counters.bytesReceived() : endBytes) - startBytes;
    }

    /**
     * The bytes so far by archetype name, largest first. Bytes that belong to no actor are under the empty name. Values are packed
     * as bits, so the figures are in eighths of a byte.
     */
    public Map<String, Double> byArchetype() {
        return sums(part -> true, Part::archetype);
    }

    /** An archetype's bytes for changes and shared input, largest first, under names such as {@code attribute 'health'}. */
    public Map<String, Double> values(String archetype) {
        return sums(archetype, Kind.VALUE);
    }

    /** An archetype's bytes for cues, moments, hits, spawns, outcomes and the game's messages, largest first. */
    public Map<String, Double> events(String archetype) {
        return sums(archetype, Kind.EVENT);
    }

    /** An archetype's bytes for headers, clocks, and snapshots that came twice, late or in part, largest first. */
    public Map<String, Double> overhead(String archetype) {
        return sums(archetype, Kind.OVERHEAD);
    }

    private Map<String, Double> sums(String archetype, Kind kind) {
        return sums(part -> part.kind() == kind && part.archetype().equals(archetype), Part::name);
    }

    private Map<String, Double> sums(Predicate<Part> included, Function<Part, String> rowOf) {
        Map<String, Double> sums = new TreeMap<>();
        parts().stream().filter(included).forEach(part -> sums.merge(rowOf.apply(part), part.bytes(), Double::sum));
        List<Map.Entry<String, Double>> rows = new ArrayList<>(sums.entrySet());
        rows.sort(Map.Entry.<String, Double>comparingByValue().reversed());
        Map<String, Double> largestFirst = new LinkedHashMap<>();
        rows.forEach(row -> largestFirst.put(row.getKey(), row.getValue()));
        return Collections.unmodifiableMap(largestFirst);
    }

    private List<Part> parts() {
        List<Part> parts = new ArrayList<>(tally.parts());
        double unread = totalBytes() - parts.stream().mapToDouble(Part::bytes).sum();
        if (unread != 0) {
            parts.add(new Part("", Kind.OVERHEAD, "late, repeated or partial packets", unread));
        }
        return parts;
    }

    /** Stops counting. The figures stay readable. */
    @Override
    public void close() {
        if (endBytes < 0) {
            endBytes = counters.bytesReceived();
            replica.setTally(null);
        }
    }

    /** Tables of the largest archetypes, values, events and overheads. The first adds up to the total, and so do the other three together. */
    @Override
    public String toString() {
        StringBuilder text = new StringBuilder(totalBytes() + " bytes from the server");
        addTable(
                text,
                "By archetype",
                sums(part -> true, part -> part.archetype().isEmpty() ? "(no actor)" : part.archetype()));
        addTable(text, "Values", sums(part -> part.kind() == Kind.VALUE, Part::name));
        addTable(text, "Events", sums(part -> part.kind() == Kind.EVENT, Part::name));
        addTable(text, "Overhead", sums(part -> part.kind() == Kind.OVERHEAD, Part::name));
        return text.toString();
    }

    private void addTable(StringBuilder text, String heading, Map<String, Double> sums) {
        List<Map.Entry<String, Double>> rows = new ArrayList<>(sums.entrySet());
        text.append(rows.isEmpty() ? "" : "\n" + heading);
        rows.stream().limit(ROWS_SHOWN).forEachOrdered(row -> addRow(text, row.getKey(), row.getValue()));
        if (rows.size() > ROWS_SHOWN) {
            addRow(
                    text,
                    (rows.size() - ROWS_SHOWN) + " more",
                    rows.stream()
                            .skip(ROWS_SHOWN)
                            .mapToDouble(Map.Entry::getValue)
                            .sum());
        }
    }

    private void addRow(StringBuilder text, String name, double bytes) {
        text.append(String.format(Locale.ROOT, "\n%12.0f %5.1f%%  %s", bytes, 100 * bytes / totalBytes(), name));
    }
}

package dev.precast.net.server;

import dev.precast.net.server.Counters.Total;
import dev.precast.prediction.SessionCounters;
import dev.precast.tag.Tag;
import java.util.Map;

/** Carries a session's counts over to counters that outlive it and that any thread may read. */
final class PressTally {
    private final SessionCounters source;
    private final Counters target;
    private long presses;
    private long rejections;
    private long latePresses;
    private long toleranceUses;
    private Map<Tag, Long> byReason = Map.of();

    PressTally(SessionCounters source, Counters target) {
        this.source = source;
        this.target = target;
    }

    void publish() {
        if (source.rejections() != rejections) {
            Map<Tag, Long> now = source.rejectionsByReason();
            now.forEach((reason, count) -> target.addRejections(reason, count - byReason.getOrDefault(reason, 0L)));
            byReason = now;
        }
        presses = carry(Total.PRESSES, presses, source.presses());
        rejections = carry(Total.REJECTIONS, rejections, source.rejections());
        latePresses = carry(Total.LATE_PRESSES, latePresses, source.latePresses());
        toleranceUses = carry(Total.TOLERANCE_USES, toleranceUses, source.toleranceUses());
    }

    private long carry(Total total, long before, long now) {
        target.add(total, now - before);
        return now;
    }
}

package dev.precast.internal.session;

import dev.precast.internal.engine.ReasonList;
import dev.precast.internal.layout.Layout;
import dev.precast.prediction.SessionCounters;
import dev.precast.tag.Tag;
import java.util.LinkedHashMap;
import java.util.Map;

/** The counts of one session. */
final class Counters implements SessionCounters {
    private final Layout layout;
    private final long[] byReason;
    private long presses;
    private long rejections;
    long latePresses;
    long toleranceUses;

    Counters(Layout layout) {
        this.layout = layout;
        byReason = new long[layout.tags.size()];
    }

    void answered(ReasonList reasons) {
        presses++;
        rejections += reasons.isEmpty() ? 0 : 1;
        for (int i = 0; i < reasons.size(); i++) {
            byReason[reasons.get(i)]++;
        }
    }

    @Override
    public long presses() {
        return presses;
    }

    @Override
    public long rejections() {
        return rejections;
    }

    @Override
    public Map<Tag, Long> rejectionsByReason() {
        Map<Tag, Long> counts = new LinkedHashMap<>();
        layout.tags.all().stream()
                .filter(tag -> byReason[tag.index] > 0)
                .forEach(tag -> counts.put(tag.definition, byReason[tag.index]));
        return counts;
    }

    @Override
    public long latePresses() {
        return latePresses;
    }

    @Override
    public long toleranceUses() {
        return toleranceUses;
    }
}

package dev.precast.prediction;

import dev.precast.tag.Tag;
import java.util.Map;

/** What has happened to one client's commands on the server. The values are live. Not for games to implement. */
public interface SessionCounters {
    /** Presses that have been answered. */
    long presses();

    /** Presses that were rejected. */
    long rejections();

    /** Rejections by reason. One rejection counts under each of its reasons. A copy. */
    Map<Tag, Long> rejectionsByReason();

    /** Presses that arrived after their tick had been simulated. */
    long latePresses();

    /** Commits whose cooldown or refill was dated back by the cooldown tolerance. */
    long toleranceUses();
}

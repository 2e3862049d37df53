package dev.precast.internal.engine.events;

import dev.precast.prediction.Hit;
import dev.precast.tag.Tag;
import org.jspecify.annotations.Nullable;

/** The result of a hit. A client concludes {@link #MISSED}, {@link #VIEW_TOO_OLD} and {@link #UNANSWERED} itself. The server sends the rest. */
public enum Verdict {
    LANDED,
    RESISTED,
    VICTIM_GONE,

    /** No verdict yet. */
    WAITING,
    MISSED,
    VIEW_TOO_OLD,
    UNANSWERED;

    /** Null unless the hit is cancelled. */
    public @Nullable Tag reason() {
        return switch (this) {
            case LANDED, WAITING -> null;
            case RESISTED -> Hit.RESISTED;
            case VICTIM_GONE -> Hit.VICTIM_GONE;
            case MISSED -> Hit.MISSED;
            case VIEW_TOO_OLD -> Hit.VIEW_TOO_OLD;
            case UNANSWERED -> Hit.UNANSWERED;
        };
    }
}

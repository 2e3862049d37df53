package dev.precast.internal.announce;

import dev.precast.internal.engine.context.Command;
import dev.precast.internal.engine.context.ReasonList;
import dev.precast.internal.engine.events.OneShot;
import dev.precast.internal.engine.events.Verdict;

/** Receives a world's one-shots as they are queued, whether or not the game has listeners. */
public interface Witness {
    /** A cue or a moment. */
    void shot(long actor, OneShot shot);

    void hit(OneShot shot, long id, Verdict verdict);

    void outcome(long actor, Command command, ReasonList reasons);
}

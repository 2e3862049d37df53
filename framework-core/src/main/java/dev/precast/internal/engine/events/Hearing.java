package dev.precast.internal.engine.events;

import dev.precast.ability.Reasons;
import dev.precast.internal.layout.Audience;
import dev.precast.internal.layout.Layout;
import dev.precast.rules.Rules;
import java.util.BitSet;

/**
 * Decides which of an actor's cues and moments each audience receives, and which details they carry. Live clients, kill
 * cams and playbacks all use it.
 */
public final class Hearing {
    private final BitSet teamOnlyCues = new BitSet();
    private final BitSet teamOnlyTags = new BitSet();
    private final int plainReason;

    /**
     * @param ofTheMatch the match's own rules, which say what is team-only. A recording may be played under other
     *     rules.
     */
    public Hearing(Layout layout, Rules ofTheMatch) {
        layout.cues.all().forEach(cue -> teamOnlyCues.set(cue.index, ofTheMatch.isTeamOnly(cue.definition)));
        layout.tags.all().forEach(tag -> teamOnlyTags.set(tag.index, ofTheMatch.isTeamOnly(tag.definition)));
        plainReason = layout.tags.get(Reasons.CANCELLED).index;
    }

    /**
     * Call it when the server sends a one-shot. A one-shot raised by the change that conceals or reveals its actor is
     * not concealed.
     */
    public static boolean isConcealed(OneShot shot, boolean isActorConcealed) {
        return shot.wasConcealed && isActorConcealed;
    }

    /** The audience is the listener's relation to the actor at the time of the one-shot. */
    public boolean hears(Audience audience, OneShot shot, boolean isConcealed) {
        return audience.seesTeamSecrets()
                || !(isConcealed || (shot.kind == OneShot.Kind.CUE && teamOnlyCues.get(shot.subject)));
    }

    /**
     * Edits one audience's copy of a one-shot, so that an interrupt's reason is not a tag that is hidden from that
     * audience.
     */
    public void hideReason(Audience audience, OneShot copy) {
        if (!audience.seesTeamSecrets() && copy.moment.reason >= 0 && teamOnlyTags.get(copy.moment.reason)) {
            copy.moment.reason = plainReason;
        }
    }
}

package dev.precast.internal.announce;

import dev.precast.actor.ActorListener;
import dev.precast.cue.Cue;
import dev.precast.cue.CueListener;
import dev.precast.id.ActorId;
import dev.precast.internal.layout.AttributeInfo;
import dev.precast.internal.layout.EffectInfo;
import dev.precast.internal.layout.HeadLayout;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.EffectRows;
import dev.precast.internal.view.StateView;
import dev.precast.tag.Tag;
import org.jspecify.annotations.Nullable;

/** Reports to listeners how an actor has changed since its last report. */
final class ChangeReporter {
    private final Announcer announcer;
    private final Layout layout;
    private final ActorState before;

    ChangeReporter(Announcer announcer, Layout layout) {
        this.announcer = announcer;
        this.layout = layout;
        before = new ActorState(layout);
    }

    void enter(StateView view, ActorState announced, Listeners listeners) {
        tellPresence(view, true, listeners);
        tellCues(announced, null, true, listeners);
    }

    void leave(StateView view, ActorState announced, Listeners listeners) {
        tellCues(announced, null, false, listeners);
        tellPresence(view, false, listeners);
    }

    void update(StateView view, ActorState announced, Listeners listeners) {
        if (announced.sameAs(view.state())) {
            return;
        }
        // Both sides are copies, since a listener may change the actor.
        before.copyFrom(announced);
        announced.copyFrom(view.state());
        for (ActorListener listener : listeners.actors) {
            tellAttributes(view, announced, listener);
            tellTags(view, announced, listener);
            if (!before.effects.sameAs(announced.effects)) {
                tellEffects(view, announced.effects, listener);
            }
        }
        // Cue listeners know actors by id, so a predicted spawn's cues move over to the id that the server gave.
        boolean sameId = before.id() == announced.id();
        tellCues(before, sameId ? announced : null, false, listeners);
        tellCues(announced, sameId ? before : null, true, listeners);
    }

    private void tellPresence(StateView view, boolean entered, Listeners listeners) {
        for (ActorListener listener : listeners.actors) {
            try {
                if (entered) {
                    listener.onEnter(view);
                } else {
                    listener.onLeave(view);
                }
            } catch (Throwable e) {
                announcer.listenerFailed(listener, view.id(), e);
            }
        }
    }

    private void tellAttributes(StateView view, ActorState after, ActorListener listener) {
        int compared = before.pages.sameAs(after.pages) ? HeadLayout.PAGE_WORDS : layout.attributes.size();
        for (int i = 0; i < Math.min(compared, layout.attributes.size()); i++) {
            AttributeInfo attribute = layout.attributes.at(i);
            if (before.current(attribute) != after.current(attribute) && view.mayRead(attribute)) {
                try {
                    listener.onAttributeChanged(
                            view, attribute.definition, before.current(attribute), after.current(attribute));
                } catch (Throwable e) {
                    announcer.listenerFailed(listener, view.id(), e);
                }
            }
        }
    }

    private void tellTags(StateView view, ActorState after, ActorListener listener) {
        for (int word = 0; word < layout.head.flagWords; word++) {
            for (long changed = flags(before, word) ^ flags(after, word); changed != 0; changed &= changed - 1) {
                int flag = word * 64 + Long.numberOfTrailingZeros(changed);
                if (flag < layout.tags.size()) {
                    try {
                        listener.onTagChanged(view, layout.tags.at(flag).definition, after.hasFlag(flag));
                    } catch (Throwable e) {
                        announcer.listenerFailed(listener, view.id(), e);
                    }
                }
            }
        }
    }

    /** Reports each lasting cue that is on in one state but not in the other. */
    private void tellCues(ActorState on, @Nullable ActorState except, boolean added, Listeners listeners) {
        for (int word = layout.tags.size() / 64; word < layout.head.flagWords; word++) {
            for (long left = flags(on, word) & ~(except == null ? 0 : flags(except, word));
                    left != 0;
                    left &= left - 1) {
                int cue = word * 64 + Long.numberOfTrailingZeros(left) - layout.tags.size();
                for (int i = 0; cue >= 0 && i < listeners.cues.length; i++) {
                    tellCue(listeners.cues[i], on.actorId(), layout.cues.at(cue).definition, added);
                }
            }
        }
    }

    private void tellCue(CueListener listener, ActorId actor, Cue cue, boolean added) {
        try {
            if (added) {
                listener.onCueAdded(actor, cue);
            } else {
                listener.onCueRemoved(actor, cue);
            }
        } catch (Throwable e) {
            announcer.listenerFailed(listener, actor, e);
        }
    }

    private long flags(ActorState state, int word) {
        return state.head[layout.head.flags + word];
    }

    private void tellEffects(StateView view, EffectRows after, ActorListener listener) {
        for (int row = 0; row < before.effects.count(); row++) {
            if (before.effects.isUsed(row) && firstLike(before.effects, before.effects, row) == row) {
                tellEffect(view, before.effects, row, after, listener);
            }
        }
        for (int row = 0; row < after.count(); row++) {
            if (after.isUsed(row) && firstLike(after, after, row) == row && firstLike(before.effects, after, row) < 0) {
                tellEffect(view, after, row, after, listener);
            }
        }
    }

    private void tellEffect(StateView view, EffectRows rows, int row, EffectRows after, ActorListener listener) {
        EffectInfo effect = rows.info(row);
        try {
            if (effect != layout.cooldown) {
                if (before.effects.stacksOf(effect) != after.stacksOf(effect)) {
                    listener.onEffectChanged(
                            view, effect.definition, before.effects.stacksOf(effect), after.stacksOf(effect));
                }
            } else if (view.mayReadCooldowns() && endOfLike(before.effects, rows, row) != endOfLike(after, rows, row)) {
                Tag tag = layout.tags.at(rows.tag(row, 0)).definition;
                listener.onCooldownChanged(view, tag, view.cooldown(tag));
            }
        } catch (Throwable e) {
            announcer.listenerFailed(listener, view.id(), e);
        }
    }

    private long endOfLike(EffectRows among, EffectRows rows, int row) {
        int like = firstLike(among, rows, row);
        return like < 0 ? 0 : among.end(like);
    }

    /** The first row that holds the same effect, or for a cooldown the same tag; or -1. */
    private int firstLike(EffectRows among, EffectRows rows, int row) {
        EffectInfo effect = rows.info(row);
        for (int other = 0; other < among.count(); other++) {
            if (among.holds(other, effect) && (effect != layout.cooldown || among.tag(other, 0) == rows.tag(row, 0))) {
                return other;
            }
        }
        return -1;
    }
}

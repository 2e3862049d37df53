package dev.precast.internal.control;

import static java.util.Objects.requireNonNull;

import dev.precast.ability.Ability;
import dev.precast.ability.Reasons;
import dev.precast.ability.Refusal;
import dev.precast.id.ActorId;
import dev.precast.internal.announce.Announcer;
import dev.precast.internal.engine.context.Command;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.TimeScale;
import dev.precast.tag.Tag;
import org.jspecify.annotations.Nullable;

/** The one early press that a controller holds until it becomes legal, and that press's release if the key has gone up. */
final class InputBuffer {
    final Command press;
    final Command release;
    boolean hasRelease;

    private final Layout layout;
    private final Announcer announcer;
    private long windowTicks;

    /** The last tick in which the press may be sent, or -1 if none is held. Slowed time moves it on by parts of a tick. */
    private double lastTick = -1;

    /** The tick up to which {@link #lastTick} allows for slowed time. */
    private long slowedUntil;

    InputBuffer(Layout layout, Announcer announcer) {
        this.layout = layout;
        this.announcer = announcer;
        press = new Command(layout);
        release = new Command(layout);
    }

    boolean isEmpty() {
        return lastTick < 0;
    }

    void setWindow(long ticks) {
        windowTicks = ticks;
        if (!isEmpty() && windowFor(press) == 0) {
            clear();
        }
    }

    boolean accepts(Command refused) {
        return windowFor(refused) > 0 && refused.reasons.canWait();
    }

    private long windowFor(Command command) {
        return command.info().onGlobalCooldown
                ? Math.max(windowTicks, requireNonNull(layout.globalCooldown).queueTicks())
                : windowTicks;
    }

    void hold(Command refused, ActorId actor, long tick) {
        press.copyFrom(refused);
        press.actor = actor;
        lastTick = (double) (tick + windowFor(refused));
        slowedUntil = tick;
        hasRelease = false;
    }

    void noteRelease(Command command) {
        if (!isEmpty() && press.ability == command.ability) {
            release.copyFrom(command);
            hasRelease = true;
        }
    }

    /** A newer press replaces the held one, unless the newer is off the global cooldown and the held one is queued for it. */
    void noteSent(Command sent) {
        if (!isEmpty() && (sent.info().onGlobalCooldown || !press.info().onGlobalCooldown)) {
            clear();
        }
    }

    /** An aimed press keeps the view and input of its own frame. Any other, such as a dash, follows the stick until it is sent. */
    boolean isAimed() {
        boolean isAimed = press.info().sees != null || press.values.target(0) != 0;
        for (int i = 0; i < press.info().variables.length; i++) {
            isAimed |= press.values.isSet(0, i);
        }
        return isAimed;
    }

    /** The window slows down with the timers that the press waits for. Haste does not shorten it. */
    void allowForSlowedTime(@Nullable ActorState state, long tick) {
        if (state != null && tick > slowedUntil) {
            boolean waitsForRealTime = press.info().traits.hasRealTimeCooldowns()
                    && press.reasons.size() == 1
                    && press.reasons.get(0) != layout.tags.get(Reasons.BUSY).index;
            double rate = waitsForRealTime ? 1 : Math.min(1, TimeScale.of(state));
            lastTick += (1 - rate) * (double) (tick - slowedUntil);
            slowedUntil = tick;
        }
    }

    /** True only if the clock has jumped past the window's last tick. */
    boolean endedBefore(long tick) {
        return Math.ceil(lastTick) < tick;
    }

    boolean canWaitPast(long tick) {
        return lastTick > tick && press.reasons.canWait();
    }

    void clear() {
        lastTick = -1;
    }

    void drop(Tag reason) {
        press.reasons.clear();
        press.reasons.add(reason);
        drop();
    }

    /** Gives the press up, and reports the reasons for which it was last refused. */
    void drop() {
        clear();
        if (announcer.followsPrediction()) {
            ActorId actor = press.actor;
            Ability ability = press.info().definition;
            Refusal refusal = press.reasons.toRefusal();
            announcer.tellPrediction(actor, listener -> listener.onBufferedPressDropped(actor, ability, refusal));
        }
    }
}

package dev.precast.net.internal.replication.server;

import dev.precast.internal.engine.context.Command;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.sight.Others;
import dev.precast.internal.sight.SnapshotTicks;
import dev.precast.internal.sight.View;
import dev.precast.internal.sight.ViewedActors;
import dev.precast.net.internal.replication.wire.BitReader;
import java.util.Arrays;

/** Decides what one player's steps see, from the views that the client claims. No claim reaches past the rewind limit. */
final class ViewClaims extends Arrivals {
    final SnapshotTicks snapshots;
    private final ViewedActors sight;
    final ClockGap clockGap;

    private final Layout layout;
    private final int limitTicks;

    private final long[] lastPressViews;
    private long lastClaim = View.NONE;
    private long lastClaimTick = Long.MIN_VALUE / 2;

    private long chosen;
    private long chosenTick = -1;

    ViewClaims(Layout layout, int limitTicks, SnapshotTicks snapshots, ViewedActors sight) {
        super(1);
        this.layout = layout;
        this.limitTicks = limitTicks;
        this.snapshots = snapshots;
        this.sight = sight;
        clockGap = new ClockGap(layout);
        lastPressViews = new long[layout.abilities.size()];
        Arrays.fill(lastPressViews, View.NONE);
    }

    /** Takes the view that the client claims for one of its ticks. */
    void put(long tick, long view, long now) {
        long claimed = checked(view);
        clockGap.note(claimed, tick, now);
        if (tick > now) {
            int at = arrive(tick, now);
            words[at] = claimed;
        } else if (tick > lastClaimTick) {
            claim(claimed, tick);
        }
    }

    /** A buffered press may claim an older view than its tick does, but none older than the ability's previous press did. */
    void check(Command command) {

        command.view = checked(command.view);
        if (command.kind == Command.Kind.PRESS || command.kind == Command.Kind.PRESS_AGAIN) {
            long last = lastPressViews[command.ability];
            command.view = View.isBefore(command.view, last) ? last : command.view;
            lastPressViews[command.ability] = command.view;
        }
    }

    private long checked(long view) {
        if (!layout.sight.isUsed) {
            // No step reads other actors, so any view will do that is not past the newest snapshot.
            return View.to(view) <= snapshots.newest() ? view : newestView();
        }
        // A view from before the horizon cannot be checked, and is too old to be used.
        if (View.from(view) >= snapshots.horizon()) {
            BitReader.require(
                    snapshots.has(View.from(view)) && snapshots.has(View.to(view)),
                    "a view names a snapshot that was never sent");
            snapshots.noteMissed(view);
        }
        return view;
    }

    private long newestView() {
        return snapshots.newest() < 0 ? View.NONE : View.heldAt(snapshots.newest());
    }

    private void claim(long view, long tick) {
        lastClaim = View.isBefore(view, lastClaim) ? lastClaim : view;
        lastClaimTick = tick;
    }

    /** Called in each tick, before the player's actors step. */
    void beginTick(long now) {
        int at = arrivedFor(now);
        if (at >= 0) {
            claim(words[at], now);
        }
    }

    Others others(long commandView, long now) {
        return sight.at(allowed(commandView, now), now - limitTicks);
    }

    /** Clamps a command's view to the rewind limit. {@link View#OF_TICK} stands for this tick's view. */
    long allowed(long commandView, long now) {
        if (chosenTick != now) {
            chosenTick = now;
            chosen = claimed(now);
        }
        return limited(commandView == View.OF_TICK ? chosen : commandView, now);
    }

    /** The view of this tick, before any limit. */
    long claimed(long now) {
        return isGuessed(now) ? guess(now) : lastClaim;
    }

    boolean isGuessed(long now) {
        return lastClaimTick != now;
    }

    private long guess(long now) {
        long time = now - lastClaimTick <= layout.latenessTicks
                ? View.time(lastClaim) + (now - lastClaimTick) * View.STEPS_PER_TICK
                : (long) Math.rint((now - clockGap.ticks()) * View.STEPS_PER_TICK);
        time = Math.max(time, View.time(lastClaim));
        long from = snapshots.atOrBefore(Math.floorDiv(time, View.STEPS_PER_TICK));
        long to = snapshots.after(from);
        if (from < 0) {
            return View.NONE;
        }
        return to < 0 || to - from > layout.viewSpanTicks
                ? View.heldAt(from)
                : View.of(from, to, time - from * View.STEPS_PER_TICK);
    }

    private long limited(long view, long now) {
        long oldest = now - limitTicks;
        if (view == View.NONE ? snapshots.first() >= oldest : View.from(view) >= oldest) {
            return view;
        }
        for (long tick = oldest; tick <= snapshots.newest(); tick++) {
            if (snapshots.has(tick)) {
                return View.heldAt(tick);
            }
        }
        // A very short limit may hold no snapshot.
        return snapshots.newest() >= Math.max(0, oldest - layout.latenessTicks)
                ? View.heldAt(snapshots.newest())
                : View.NONE;
    }
}

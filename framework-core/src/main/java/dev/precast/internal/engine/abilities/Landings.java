package dev.precast.internal.engine.abilities;

import static java.util.Objects.requireNonNull;

import dev.precast.ability.GameEvent;
import dev.precast.internal.engine.context.Delivery;
import dev.precast.internal.engine.context.OpenLanding;
import dev.precast.internal.engine.context.StepContext;
import dev.precast.internal.engine.effects.Effects;
import dev.precast.internal.engine.events.Causes;
import dev.precast.internal.engine.events.Outbox;
import dev.precast.internal.engine.events.OutboxEntry;
import dev.precast.internal.layout.Compiled;
import dev.precast.internal.layout.EffectInfo;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.EffectRows;
import dev.precast.internal.state.Pool;
import dev.precast.variable.Payload;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Brings another actor's effect to its victim: at once, or in the victim's own step when its player sees the blow. The
 * effects of one source land in order, so any effect waits behind an earlier one of its source.
 */
public final class Landings {
    private final StepContext context;
    private final Causes causes;
    private final Outbox outbox;
    private final Effects effects;
    private final Grants grants;
    private final Pool<OpenLanding> open;

    /** The sources whose effects have deferred work to the server in the current step. */
    private long[] unfinished = new long[4];

    private int unfinishedCount;

    public Landings(StepContext context, Causes causes, Outbox outbox, Effects effects, Grants grants) {
        this.context = context;
        this.causes = causes;
        this.outbox = outbox;
        this.effects = effects;
        this.grants = grants;
        open = new Pool<>(() -> new OpenLanding(context.layout));
    }

    /**
     * For the server. Returns {@link Delivery#REFUSED}, {@link Delivery#APPLIED}, or the serial under which it waits.
     *
     * @param attacker the actor whose step made the hit, such as the source's projectile; zero for server code
     */
    public long deliver(ActorState victim, EffectRows spec, long source, long attacker) {
        EffectInfo effect = spec.info(0);
        long wait =
                effect.traits.isDeliveredWhenSeen() ? context.host.ticksUntilSeen(victim, source, attacker, effect) : 0;
        OpenLanding landing = open.add().reset(victim, spec, 0);
        try {
            landing.spec.setSource(0, source);
            if (wait > 0) {
                return putOff(victim, landing.spec, context.now + wait, true);
            }
            long behind = victim.waiting == null ? -1 : lastEnd(victim.waiting, source, Long.MAX_VALUE);
            if (behind >= 0) {
                return putOff(victim, landing.spec, behind, false);
            }
            return land(victim, landing, true) ? Delivery.APPLIED : Delivery.REFUSED;
        } finally {
            open.removeLast();
        }
    }

    /** The latest end among a source's waiting effects with a lower serial than this, or -1 if there is none. */
    private static long lastEnd(EffectRows waiting, long source, long serial) {
        long last = -1;
        for (int row = 0; row < waiting.count() && source != EffectRows.UNKNOWN_SOURCE; row++) {
            if (waiting.isUsed(row) && waiting.source(row) == source && waiting.serial(row) < serial) {
                last = Math.max(last, waiting.end(row));
            }
        }
        return last;
    }

    /**
     * Makes a spec wait until a tick. With {@code hurries}, effects that already wait land by that tick too, to keep
     * their order.
     */
    public long putOff(ActorState victim, EffectRows spec, long tick, boolean hurries) {
        EffectRows waiting = requireNonNull(victim.waiting);
        EffectInfo effect = spec.info(0);
        if (!evaluatesAsItLands(effect)) {
            effects.evaluate(victim, spec, effect);
        }
        if (waiting.firstFree() >= context.layout.rules.maxEffectsPerActor()) {
            leaveToServer(victim, waiting.oldest());
        }
        for (int row = 0; row < waiting.count() && hurries; row++) {
            if (waiting.isUsed(row) && waiting.end(row) > tick) {
                waiting.setTime(row, 0, tick);
            }
        }
        int row = waiting.firstFree();
        waiting.copyRow(row, spec, 0);
        waiting.setIdentity(row, victim.nextSerial(), 0);
        waiting.setTime(row, 0, tick);
        victim.wakeAt(tick);
        return waiting.serial(row);
    }

    /**
     * Also true for an effect that only waits behind another. The server lands it, so it needs no magnitudes until then.
     */
    private static boolean evaluatesAsItLands(EffectInfo effect) {
        return effect.evaluatesAsItLands || !effect.traits.isDeliveredWhenSeen();
    }

    /**
     * Runs at the end of a step, which is also when effects that did not wait land.
     *
     * <p>The server does its part of a landing after the step, and the same source's next effect must not land before
     * that part. So the next effect waits one more tick, where it is still predicted. If it is already a tick late, the
     * server lands it.
     */
    public void landWhatIsDue(ActorState state, EffectRows waiting) {
        unfinishedCount = 0;
        long serial = 0;
        for (int row = nextDue(waiting, 0); row >= 0; row = nextDue(waiting, serial)) {
            serial = waiting.serial(row);
            long source = waiting.source(row);
            EffectInfo effect = waiting.info(row);
            boolean isPredicted = effect.traits.isDeliveredWhenSeen();
            if (lastEnd(waiting, source, serial) >= 0
                    || (isPredicted && isUnfinished(source) && waiting.end(row) == context.now)) {
                continue;
            }
            if (!isPredicted || isUnfinished(source)) {
                leaveToServer(state, row);
                markUnfinished(source);
            } else if (landRow(state, row) && effect.landing.leavesWorkToServer()) {
                markUnfinished(source);
            }
        }
        for (int row = 0; row < waiting.count(); row++) {
            if (waiting.isUsed(row)) {
                state.wakeAt(Math.max(waiting.end(row), context.now + 1));
            }
        }
    }

    /** The row of the oldest due effect after this serial, or -1. */
    private int nextDue(EffectRows waiting, long after) {
        int next = -1;
        for (int row = 0; row < waiting.count(); row++) {
            if (waiting.serial(row) > after
                    && waiting.end(row) <= context.now
                    && (next < 0 || waiting.serial(row) < waiting.serial(next))) {
                next = row;
            }
        }
        return next;
    }

    private boolean isUnfinished(long source) {
        for (int i = 0; i < unfinishedCount; i++) {
            if (unfinished[i] == source) {
                return true;
            }
        }
        return false;
    }

    private void markUnfinished(long source) {
        if (source != EffectRows.UNKNOWN_SOURCE && !isUnfinished(source)) {
            if (unfinishedCount == unfinished.length) {
                unfinished = Arrays.copyOf(unfinished, 2 * unfinishedCount);
            }
            unfinished[unfinishedCount++] = source;
        }
    }

    private void leaveToServer(ActorState state, int row) {
        EffectRows waiting = requireNonNull(state.waiting);
        waiting.setTime(row, 0, 0);
        if (context.role.hasTrueState()) {
            outbox.mark(state, OutboxEntry.Kind.ARRIVAL, waiting.serial(row));
            outbox.get(outbox.size() - 1).effect.copyRow(0, waiting, row);
        }
        waiting.clearRow(row);
        waiting.trim();
    }

    public boolean landOnServer(ActorState victim, EffectRows spec) {
        OpenLanding landing = open.add().reset(victim, spec, 0);
        try {
            return land(victim, landing, evaluatesAsItLands(spec.info(0)));
        } finally {
            open.removeLast();
        }
    }

    /** Returns whether the effect was admitted. */
    private boolean landRow(ActorState state, int row) {
        EffectRows waiting = requireNonNull(state.waiting);
        OpenLanding landing = open.add().reset(state, waiting, row);
        EffectInfo effect = waiting.info(row);
        long serial = waiting.serial(row);
        waiting.clearRow(row);
        waiting.trim();
        landing.spec.setTime(0, 0, 0);
        outbox.mark(state, OutboxEntry.Kind.LANDING, serial);
        causes.enter(Causes.ofLanding(effect, serial), 0, 0);
        boolean admitted = false;
        context.landsInFull = effect.landing.isPredictedInFull();
        try {
            admitted = land(state, landing, effect.evaluatesAsItLands);
        } catch (Throwable e) {
            context.host.fault(effect, state, e);
        } finally {
            context.landsInFull = false;
            causes.exit();
            open.removeLast();
        }
        outbox.mark(state, admitted ? OutboxEntry.Kind.LANDED : OutboxEntry.Kind.TURNED_AWAY, serial);
        return admitted;
    }

    private boolean land(ActorState victim, OpenLanding landing, boolean evaluates) {
        EffectInfo effect = landing.spec.info(0);
        int life = victim.life;
        announce(victim, landing, effect.incoming);
        if (landing.refused || !effects.land(victim, landing.spec, evaluates)) {
            return false;
        }
        landing.landed = true;
        if (victim.life == life) {
            announce(victim, landing, effect.landed);
        }
        return true;
    }

    private void announce(ActorState victim, OpenLanding landing, @Nullable Compiled<GameEvent> event) {
        if (event == null) {
            return;
        }
        OpenLanding outer = context.landing;
        context.landing = landing;
        try {
            grants.raise(victim, event, Payload.targeting(landing.source()));
        } finally {
            context.landing = outer;
        }
    }
}

package dev.precast.internal.engine.events;

import dev.precast.ability.Moment;
import dev.precast.internal.engine.context.ExecutionChanges;
import dev.precast.internal.engine.context.StepContext;
import dev.precast.internal.layout.Compiled;
import dev.precast.internal.state.AbilityRows;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.EffectRows;
import dev.precast.internal.state.Pool;

/** Collects the side effects of steps in order, until the server or client processes them. */
public final class Outbox {
    private final StepContext context;
    private final Chain chain;
    private final Causes causes;
    private final Pool<OutboxEntry> entries;

    public Outbox(StepContext context, Chain chain, Causes causes) {
        this.context = context;
        this.chain = chain;
        this.causes = causes;
        entries = new Pool<>(() -> new OutboxEntry(context.layout));
    }

    public int size() {
        return entries.size();
    }

    public OutboxEntry get(int index) {
        return entries.get(index);
    }

    /**
     * Counts the following work as part of the chain that queued this entry, so that no loop escapes the chain's limit.
     */
    public void continueFrom(OutboxEntry entry) {
        chain.resume(entry);
    }

    public void clear() {
        entries.truncate(0);
        chain.resume(null);
        chain.forgetLinks();
    }

    /** Adds a cue, a spawn or a hit, with the next identity of the present cause. */
    public OneShot raise(ActorState state, OneShot.Kind kind, Compiled<?> subject) {
        OneShot raised = addOneShot(state, kind, subject);
        raised.identity = causes.next(state, subject);
        raised.anchor = causes.anchor();
        raised.mark = causes.mark();
        if (!context.inPredictedCode && raised.anchor == 0 && Causes.root(raised.identity) == 0) {
            raised.identity = OneShot.UNPREDICTED;
        }
        return raised;
    }

    public void hit(ActorState state, EffectRows spec, long source, long victim, long victimTeleports) {
        OneShot.HitPart hit = raise(state, OneShot.Kind.HIT, spec.info(0)).hit;
        hit.victim = victim;
        hit.payload = spec.payload(0);
        hit.victimTeleports = victimTeleports;
        entries.last().effect.copyRow(0, spec, 0);
        entries.last().effect.setSource(0, source);
    }

    public void withdrawLast() {
        entries.removeLast();
    }

    /** Adds an entry that has nothing but a subject. */
    public void mark(ActorState state, OutboxEntry.Kind kind, long subject) {
        add(state, kind).subject = subject;
    }

    public OneShot moment(ActorState state, AbilityRows rows, int row, Moment which, int reason) {
        OneShot raised = addOneShot(state, OneShot.Kind.MOMENT, rows.info(row));
        raised.anchor = rows.cause(row);
        raised.mark = Marks.of(which, rows.pulses(row));
        raised.identity = Causes.ofMoment(raised.anchor, raised.mark);
        OneShot.MomentPart part = raised.moment;
        part.which = which;
        part.reason = reason;
        part.progress = rows.progress(row, context.now);
        part.activation.copyRow(0, rows, row);
        return raised;
    }

    /** Defers an application or an execution to the server. A client drops it. */
    public void defer(ActorState state, OutboxEntry.Kind kind, EffectRows rows, int row) {
        if (context.role.hasTrueState()) {
            add(state, kind).effect.copyRow(0, rows, row);
        }
    }

    /**
     * Defers another actor's effect on a shared actor until all actors have stepped, since it may change its source.
     * Clients then run it as the server does.
     *
     * @param cause zero if it raises nothing
     */
    public void deferEverywhere(ActorState state, OutboxEntry.Kind kind, EffectRows rows, int row, long cause) {
        OutboxEntry entry = add(state, kind);
        entry.effect.copyRow(0, rows, row);
        entry.isPredicted = true;
        entry.cause = cause;
        entry.anchor = causes.anchor();
        entry.mark = causes.mark();
    }

    public void deferAftermath(ActorState state, ExecutionChanges done) {
        if (context.role.hasTrueState()) {
            OutboxEntry entry = add(state, OutboxEntry.Kind.AFTERMATH);
            entry.effect.copyRow(0, done.effect, 0);
            entry.executed(context.layout).keep(done, state);
        }
    }

    public void deferStart(ActorState state, AbilityRows draft) {
        if (context.role.hasTrueState()) {
            add(state, OutboxEntry.Kind.START).draft.copyRow(0, draft, 0);
        }
    }

    private OneShot addOneShot(ActorState state, OneShot.Kind kind, Compiled<?> subject) {
        OneShot shot = add(state, OutboxEntry.Kind.ONE_SHOT).shot;
        shot.reset(kind, subject.index, context.now);
        shot.actor = state.id();
        shot.commandKey = context.commandKey;
        shot.wasConcealed = state.isConcealed();
        return shot;
    }

    private OutboxEntry add(ActorState state, OutboxEntry.Kind kind) {
        OutboxEntry added = entries.add();
        added.kind = kind;
        added.actor = state.id();
        added.handled = false;
        added.isPredicted = false;
        added.noteFrame(context, state);
        chain.note(added);
        return added;
    }
}

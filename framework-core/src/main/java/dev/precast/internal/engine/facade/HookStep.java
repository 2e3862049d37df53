package dev.precast.internal.engine.facade;

import dev.precast.ability.Ability;
import dev.precast.ability.Landing;
import dev.precast.ability.Signal;
import dev.precast.id.ActorId;
import dev.precast.id.PredictionKey;
import dev.precast.internal.engine.abilities.Activations;
import dev.precast.internal.engine.context.Command;
import dev.precast.internal.engine.context.OpenLanding;
import dev.precast.internal.engine.context.ReasonList;
import dev.precast.internal.engine.context.StepContext;
import dev.precast.internal.layout.AbilityInfo;
import dev.precast.internal.layout.VariableInfo;
import dev.precast.internal.state.AbilityRows;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.TimeScale;
import dev.precast.internal.view.NumberInputs;
import dev.precast.rules.Rules;
import dev.precast.rules.internal.Actions;
import dev.precast.tag.Tag;
import dev.precast.variable.Variable;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The {@code Step} that a predicted hook receives. Once the activation has ended, it reads a copy. */
final class HookStep extends SystemStep implements Actions.Context {
    private final Activations activations;
    private final AbilityRows ended;
    private final ReasonList reasons;
    private final NumberInputs numbers = new NumberInputs();
    AbilityRows rows;
    int row;
    int reason;

    /** Whether this is the step of onComplete or onInterrupt. */
    boolean ending;

    /** The press being handled, during {@link Signal#PRESSED_AGAIN}. */
    @Nullable
    Command press;

    HookStep(StepContext context, Edits edits, Activations activations) {
        super(context, edits);
        this.activations = activations;
        ended = new AbilityRows(layout);
        reasons = new ReasonList(layout);
        rows = ended;
    }

    void open(ActorState actor, int activationRow) {
        open(actor, actor.abilities.info(activationRow).sees);
        rows = actor.abilities;
        row = activationRow;
        reason = -1;
        ending = false;
        press = null;
    }

    void detach() {
        ended.copyRow(0, rows, row);
        rows = ended;
        row = 0;
    }

    @Override
    protected long read(VariableInfo variable) {
        return variable.word >= 0
                ? super.read(variable)
                : rows.variable(row, rows.info(row).variable(variable));
    }

    @Override
    public void write(Variable variable, long bits) {
        VariableInfo info = layout.variables.get(variable);
        if (info.word >= 0) {
            super.write(variable, bits);
        } else {
            rows.setVariable(row, rows.info(row).variable(info), context.checked(info, bits));
        }
    }

    @Override
    protected int specLevel() {
        return level();
    }

    @Override
    protected int specAbility() {
        return rows.info(row).index;
    }

    @Override
    public Ability ability() {
        return rows.info(row).definition;
    }

    @Override
    public int level() {
        return rows.level(row);
    }

    @Override
    public float number(String name) {
        return numbers.number(rows.info(row), name, this, this, level());
    }

    @Override
    public Rules rules() {
        return layout.rules;
    }

    @Override
    public void setTarget(ActorId actor) {
        rows.setTarget(row, actor.value());
    }

    @Override
    public ActorId target() {
        return idOf(rows.target(row));
    }

    @Override
    public PredictionKey key() {
        return new PredictionKey(rows.key(row));
    }

    @Override
    public int pulses() {
        return (int) rows.pulses(row);
    }

    @Override
    public float progress() {
        return rows.progress(row, context.now);
    }

    @Override
    public @Nullable Tag reason() {
        return reason < 0 ? null : layout.tags.at(reason).definition;
    }

    @Override
    public long elapsedTicks() {
        return TimeScale.wholeOwnTicks(-rows.ticksUntil(row, AbilityRows.START, context.now), TimeScale.of(state()));
    }

    @Override
    public long ticks(String time) {
        Long ticks = rows.info(row).numbers.times.get(time);
        if (ticks == null) {
            throw new IllegalArgumentException(ability() + " has no time '" + time + "'. Declare it with time(...).");
        }
        return ticks;
    }

    @Override
    public boolean isActive() {
        return rows == state().abilities;
    }

    @Override
    public boolean isHeld() {
        return rows.isHeld(row);
    }

    @Override
    public boolean commit() {
        return commit(true, true);
    }

    @Override
    public boolean commitCost() {
        return commit(true, false);
    }

    @Override
    public boolean commitCooldown() {
        return commit(false, true);
    }

    private boolean commit(boolean cost, boolean cooldown) {
        if (ending) {
            return rows.isCommitted(row) || activations.pay(state(), rows, row, cost, cooldown);
        }
        return isActive() && activations.commit(state(), row, cost, cooldown);
    }

    @Override
    public void complete() {
        if (isActive()) {
            activations.complete(state(), row);
        }
    }

    @Override
    public void interrupt(Tag why) {
        int tag = context.tag(why);
        if (isActive()) {
            activations.interrupt(state(), row, tag);
        }
    }

    @Override
    public void setTimer(Duration delay) {
        if (ending) {
            context.host.ignored(ability(), state(), "sets a timer as it ends. Apply a timed effect instead.");
        } else if (rows.info(row).traits.handlers(Signal.TIMER).isEmpty()) {
            context.host.ignored(ability(), state(), "sets a timer that nothing hears. Handle Signal.TIMER.");
        }
        if (isActive()) {
            double own = (double) Math.max(1, layout.ticks(delay));
            rows.setTicksUntil(row, AbilityRows.TIMER, context.now, TimeScale.real(own, TimeScale.of(state())));
            state().wakeAt(rows.timer(row));
        }
    }

    @Override
    public boolean chain(Ability next) {
        AbilityInfo ability = usable(layout.abilities.get(next));
        if (ending) {
            context.host.ignored(
                    ability(), state(), "chains as it ends. Raise an event that triggers the next instead.");
        }
        reasons.clear();
        boolean started = isActive() && activations.chain(state(), row, ability, press, reasons);
        if (press != null) {
            press.reasons.addAll(reasons);
        }
        return started;
    }

    @Override
    public void refusePress(Tag why) {
        if (press == null) {
            throw new IllegalStateException(
                    "There is no press to refuse. Call this while handling Signal.PRESSED_AGAIN.");
        }
        press.reasons.add(why);
    }

    @Override
    public Landing landing() {
        OpenLanding landing = context.landing;
        if (landing == null || landing.victim != state().id()) {
            throw new IllegalStateException(
                    "Nothing is landing. Ask in onStart of an ability that GameEvent.incoming or GameEvent.landed triggers.");
        }
        return landing;
    }
}

package dev.precast.internal.engine.abilities;

import dev.precast.ability.ActivationCheck;
import dev.precast.actor.ActorView;
import dev.precast.actor.Explanation;
import dev.precast.actor.Scene;
import dev.precast.attribute.Attribute;
import dev.precast.internal.engine.context.Command;
import dev.precast.internal.engine.context.EngineView;
import dev.precast.internal.engine.context.ReasonList;
import dev.precast.internal.engine.context.StepContext;
import dev.precast.internal.engine.effects.Explainer;
import dev.precast.internal.layout.AbilityInfo;
import dev.precast.internal.layout.Audience;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.VariableInfo;
import dev.precast.internal.state.AbilityRows;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.view.NumberInputs;
import dev.precast.internal.view.WordValues;
import dev.precast.tag.Tag;
import org.jspecify.annotations.Nullable;

/** The argument of {@code canActivate}. */
final class GameCheck extends WordValues implements ActivationCheck {
    private final StepContext context;
    private final CheckedActor actor;
    private final ShownScene shown;
    private final NumberInputs numbers = new NumberInputs();
    private AbilityRows rows;
    private int row;
    private ReasonList reasons;
    private boolean isPressed;

    GameCheck(StepContext context) {
        super(context.layout);
        this.context = context;
        actor = new CheckedActor(layout);
        shown = new ShownScene(context);
        rows = actor.state.abilities;
        reasons = new ReasonList(layout);
    }

    void run(ActorState state, AbilityRows activation, int activationRow, ReasonList into) {
        actor.state = state;
        rows = activation;
        row = activationRow;
        reasons = into;
        isPressed = context.commandKey != 0 || Command.isPressed(state, rows, row);
        shown.open(state);
        AbilityInfo ability = rows.info(row);
        if (ability.actions != null) {
            ability.actions.check(this, layout.rules);
        }
        ability.definition.canActivate(this);
    }

    @Override
    protected long read(VariableInfo variable) {
        return variable.word >= 0
                ? actor.readOwn(variable)
                : rows.variable(row, rows.info(row).variable(variable));
    }

    @Override
    public ActorView actor() {
        return actor;
    }

    @Override
    public @Nullable ActorView target() {
        return rows.target(row) == 0 ? null : scene().find(idOf(rows.target(row)));
    }

    @Override
    public int level() {
        return rows.level(row);
    }

    @Override
    public float number(String name) {
        return numbers.number(rows.info(row), name, actor, this, level());
    }

    @Override
    public Scene scene() {
        return isPressed ? shown : context.host.scene();
    }

    @Override
    public void refuse(Tag reason) {
        reasons.add(reason);
    }

    /** The state being checked, which for a press is a tick ahead of the one that the scene shows. */
    private final class CheckedActor extends EngineView {
        ActorState state;

        CheckedActor(Layout layout) {
            super(GameCheck.this.context);
            state = new ActorState(layout);
        }

        @Override
        public boolean isOwn() {
            return true;
        }

        @Override
        public Explanation explain(Attribute attribute) {
            return Explainer.explain(state(), readable(attribute), audience());
        }

        @Override
        public ActorState state() {
            return state;
        }

        @Override
        protected Audience audience() {
            return context.audienceOf(state);
        }
    }
}

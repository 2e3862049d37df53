package dev.precast.internal.engine.effects;

import static java.util.Objects.requireNonNull;

import dev.precast.attribute.Attribute;
import dev.precast.id.Definition;
import dev.precast.internal.engine.context.FormulaInputs;
import dev.precast.internal.engine.context.StepContext;
import dev.precast.internal.engine.context.Surroundings;
import dev.precast.internal.layout.AttributeInfo;
import dev.precast.internal.layout.EffectInfo;
import dev.precast.internal.layout.SightLayout;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.EffectRows;
import dev.precast.internal.state.KindWord;
import dev.precast.variable.FloatVariable;
import org.jspecify.annotations.Nullable;

/**
 * Recomputes the periods that follow their source, such as its haste. It reads the source as the target's step sees it.
 * So every machine that steps the target gets the same period, and no client learns of a hidden source.
 */
final class SourcePeriods extends FormulaInputs {
    private final StepContext context;
    private final long[] seen;
    private @Nullable ActorState member;
    private int level;

    SourcePeriods(StepContext context) {
        super(context.layout);
        this.context = context;
        seen = new long[layout.sight.size];
    }

    /** Only within the target's step. */
    void follow(ActorState target, int row) {
        EffectRows rows = target.effects;
        EffectInfo effect = rows.info(row);
        if (effect.traits.periodFollowsSource() && findSource(target, rows.source(row))) {
            level = rows.level(row);
            try {
                float seconds = finite(requireNonNull(effect.numbers.period).evaluate(this), effect);
                rows.setLengths(row, rows.duration(row), layout.pulseUnits(seconds));
            } catch (Throwable e) {
                context.host.fault(effect, target, e);
            }
        }
    }

    private boolean findSource(ActorState target, long source) {
        if (source == EffectRows.SELF || source == EffectRows.UNKNOWN_SOURCE) {
            member = target;
            return source == EffectRows.SELF;
        }
        Surroundings around = context.host.surroundings(target);
        member = around.findMember(source);
        if (member != null) {
            return true;
        }
        if (!around.others(target, context.view).find(source, seen)) {
            return false;
        }
        long kind = seen[SightLayout.KIND];
        return layout.concealingTags.length == 0
                || !KindWord.isMarked(kind)
                || KindWord.areAllies(KindWord.team(kind), target.team());
    }

    @Override
    public int level() {
        return level;
    }

    @Override
    public float source(Attribute attribute) {
        AttributeInfo info = layout.attributes.get(attribute);
        return member != null ? member.current(info) : AttributeInfo.current(layout.sight.read(seen, info));
    }

    @Override
    public float sourceBase(Attribute attribute) {
        throw undeclared(attribute);
    }

    @Override
    public float get(FloatVariable variable) {
        throw undeclared(variable);
    }

    private static IllegalArgumentException undeclared(Definition value) {
        return new IllegalArgumentException("A period that follows its source cannot read " + value + ".");
    }
}

package dev.precast.examples.tools.soak;

import static dev.precast.examples.tools.soak.Vocabulary.DAMAGE;
import static dev.precast.examples.tools.soak.Vocabulary.GLOWS;
import static dev.precast.examples.tools.soak.Vocabulary.HEALTH;
import static dev.precast.examples.tools.soak.Vocabulary.LABELS;
import static dev.precast.examples.tools.soak.Vocabulary.MAX_HEALTH;
import static dev.precast.examples.tools.soak.Vocabulary.SOUNDS;
import static dev.precast.examples.tools.soak.Vocabulary.SPEED;
import static dev.precast.examples.tools.soak.Vocabulary.STAMINA;
import static dev.precast.examples.tools.soak.Vocabulary.STATES;
import static dev.precast.examples.tools.soak.Vocabulary.STUNNED;

import dev.precast.actor.Grantable;
import dev.precast.attribute.Attribute;
import dev.precast.effect.Effect;
import dev.precast.effect.EffectBuilder;
import dev.precast.effect.FollowUp;
import dev.precast.effect.Magnitude;
import dev.precast.effect.Resume;
import dev.precast.effect.Stacking;
import dev.precast.tag.TagQuery;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Makes effects. A follow-up is always an earlier effect, so that every chain of them comes to an end. */
final class RandomEffects {
    private static final List<Attribute> POOLS = List.of(HEALTH, STAMINA, DAMAGE);
    private static final List<Attribute> STATS = List.of(SPEED, MAX_HEALTH);

    final List<Effect> made = new ArrayList<>();
    final Set<Effect> lasting = new HashSet<>();
    final Set<Effect> visibleToAll = new HashSet<>();
    private final Dice dice;

    private final boolean delivers;

    private final boolean hastes;

    private RandomEffects(Dice dice, boolean delivers, boolean hastes) {
        this.hastes = hastes;
        this.delivers = delivers;
        this.dice = dice;
    }

    static RandomEffects make(Dice dice, boolean delivers, boolean hastes) {
        RandomEffects effects = new RandomEffects(dice, delivers, hastes);
        for (int left = dice.between(3, 6); left > 0; left--) {
            effects.made.add(effects.next("effect-" + effects.made.size()));
        }
        return effects;
    }

    private Effect next(String name) {
        boolean lasts = dice.chance(0.75);
        boolean isShown = lasts && dice.chance(0.2);
        EffectBuilder effect = lasts ? lasting(name) : executing(Effect.instant(name));
        if (isShown) {
            effect.visibleToAll();
        }
        dice.maybe(0.5, () -> effect.cue(dice.pick(SOUNDS)));
        dice.maybe(0.3, () -> effect.tags(dice.pick(LABELS)));
        dice.maybe(0.1, () -> effect.requires(TagQuery.none(dice.pick(STATES))));
        dice.maybe(0.1, () -> effect.dispels(TagQuery.any(dice.pick(LABELS))));
        dice.maybe(delivers ? 0.4 : 0, effect::deliveredWhenSeen);
        maybeFollowUp(effect, FollowUp.ON_APPLICATION);
        Effect built = effect.build();
        if (lasts) {
            lasting.add(built);
        }
        if (isShown) {
            visibleToAll.add(built);
        }
        return built;
    }

    private EffectBuilder executing(EffectBuilder effect) {
        Magnitude amount = Magnitude.of(dice.between(-8, 8));
        return effect.add(dice.pick(POOLS), dice.chance(0.3) ? amount.plus(Magnitude.source(SPEED)) : amount);
    }

    private EffectBuilder lasting(String name) {
        Duration duration = dice.millis(10, 700);
        EffectBuilder effect = Effect.timed(name, duration);
        boolean inhibitable = dice.chance(0.2);
        if (dice.chance(0.4)) {
            Duration period = dice.millis(40, 300);
            executing(effect).every(period);
            dice.maybe(0.4, effect::executeOnExpiry);
            // The period follows stamina, which no retune changes. Other actors see a retuned value a tick late, but at
            // once in a restored world.
            dice.maybe(
                    0.3,
                    () -> effect.every(Magnitude.of(period)
                                    .dividedBy(Magnitude.source(STAMINA)
                                            .times(0.01f)
                                            .plus(0.5f)))
                            .periodFollowsSource());
            dice.maybe(inhibitable ? 1 : 0, () -> effect.resume(dice.pick(List.of(Resume.values()))));
            dice.maybe(period.compareTo(duration) > 0 ? 1 : 0.5, effect::executeOnApplication);
        } else if (hastes && dice.chance(0.6)) {
            effect.multiply(Vocabulary.HASTE, dice.pick(List.of(0f, 0.4f, 0.75f, 1.3f, 2f)));
        } else if (dice.chance(0.3)) {
            effect.add(SPEED, Magnitude.target(STAMINA).times(0.05f).live());
        } else {
            effect.percent(dice.pick(STATS), dice.between(-60, 200));
        }
        dice.maybe(0.5, () -> effect.grants(dice.pick(STATES)));
        dice.maybe(0.4, () -> effect.lastingCue(dice.pick(GLOWS)));
        dice.maybe(inhibitable ? 1 : 0, () -> effect.activeWhile(TagQuery.none(STUNNED)));
        dice.maybe(0.15, () -> effect.removedWhen(TagQuery.any(STUNNED)));
        dice.maybe(0.1, () -> effect.immuneTo(TagQuery.any(dice.pick(LABELS))));

        dice.maybe(0.1, effect::realTime);
        dice.maybe(0.3, effect::runsOffline);
        dice.maybe(
                0.25,
                () -> effect.grantsAbility(
                        Grantable.ref(dice.pick(Progression.GRANTED)),
                        Math.round(dice.between(1, 3) * dice.stretch),
                        5));
        dice.maybe(0.5, () -> maybeFollowUp(effect.stacking(stacking()), FollowUp.ON_OVERFLOW));
        maybeFollowUp(effect, FollowUp.ON_EXPIRY);
        maybeFollowUp(effect, FollowUp.ON_EARLY_REMOVAL);
        return effect;
    }

    // No EXTEND, with which a busy player could keep an effect on for longer than the healed phase.
    private Stacking stacking() {
        int limit = dice.between(1, 3);
        Stacking stacking = (dice.chance(0.5) ? Stacking.perSource(limit) : Stacking.perTarget(limit))
                .withTimer(dice.pick(List.of(Stacking.Timer.KEEP, Stacking.Timer.REFRESH, Stacking.Timer.REPLACE)))
                .withOverflow(dice.pick(List.of(Stacking.Overflow.values())));
        if (stacking.timer() == Stacking.Timer.REFRESH && dice.chance(0.4)) {
            stacking = stacking.withCarryOver(0.3f);
        }
        return dice.chance(0.3) ? stacking.withExpiryOneByOne() : stacking;
    }

    private void maybeFollowUp(EffectBuilder effect, FollowUp when) {
        if (!made.isEmpty() && dice.chance(0.15)) {
            effect.followUp(when, dice.pick(made));
        }
    }
}

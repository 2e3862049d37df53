package dev.precast.net.client;

import static java.time.Duration.ofSeconds;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precast.ability.Ability;
import dev.precast.ability.CommitPoint;
import dev.precast.ability.Reasons;
import dev.precast.ability.Step;
import dev.precast.attribute.Attribute;
import dev.precast.effect.Effect;
import dev.precast.effect.EffectSpec;
import dev.precast.effect.FollowUp;
import dev.precast.effect.Magnitude;
import dev.precast.effect.Modifier;
import dev.precast.effect.Operation;
import dev.precast.effect.Stacking;
import dev.precast.id.Definition;
import dev.precast.net.client.EffectTrial.Where;
import dev.precast.tag.Tag;
import dev.precast.tag.TagQuery;
import dev.precast.variable.Payload;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Worked examples of the effect rules, each run offline and on a client at 150 ms. */
@ParameterizedClass
@EnumSource(Where.class)
class EffectNumbersTest {
    private static final Attribute VALUE = Attribute.ref("value");
    private static final Attribute POWER = Attribute.named("power").initial(5).build();

    private final Where where;

    EffectNumbersTest(Where where) {
        this.where = where;
    }

    private EffectTrial from(float base, Definition... definitions) {
        Attribute value = Attribute.named("value").initial(base).build();
        return new EffectTrial(
                where,
                Stream.concat(Stream.of(value), Arrays.stream(definitions)).toArray(Definition[]::new));
    }

    @Test
    void aTimedEffectChangesOnlyTheCurrentValueUntilItExpires() {
        Effect buff = Effect.timed("buff", ofSeconds(2)).add(VALUE, 50).build();
        from(600, buff)
                .apply(buff)
                .expect(VALUE, 650)
                .expectBase(VALUE, 600)
                .justBefore(2)
                .expect(VALUE, 650)
                .at(2)
                .expect(VALUE, 600)
                .confirm();
    }

    @Test
    void aPredictedPercentAddsToOneFromTheServer() {
        Effect tenth = Effect.infinite("tenth").percent(VALUE, 10).build();
        from(500, tenth)
                .onServer(hero -> hero.applyToSelf(tenth))
                .expect(VALUE, 550)
                .apply(tenth)
                .expect(VALUE, 600)
                .confirm();
    }

    @Test
    void percentsAreSummedAndMultipliersCompound() {
        Effect more = Effect.infinite("more").percent(VALUE, 50).build();
        Effect less = Effect.infinite("less").percent(VALUE, -50).build();
        Effect half = Effect.infinite("half").multiply(VALUE, 0.5f).build();
        from(100, more).apply(more).apply(more).expect(VALUE, 200).confirm();
        from(100, less).apply(less).apply(less).expect(VALUE, 0).confirm();
        from(100, half).apply(half).apply(half).expect(VALUE, 25).confirm();
    }

    @Test
    void instantModifiersActOnTheBaseOneAfterAnother() {
        Effect twice =
                Effect.instant("twice").multiply(VALUE, 5).multiply(VALUE, 5).build();
        from(1, twice)
                .apply(twice)
                .expect(VALUE, 25)
                .apply(twice)
                .expect(VALUE, 625)
                .expectBase(VALUE, 625)
                .confirm();
    }

    @Test
    void percentsScaleTheBaseWithItsAdds() {
        Effect add = Effect.infinite("add").add(VALUE, 4).build();
        Effect more = Effect.infinite("more").percent(VALUE, 400).build();
        Effect less = Effect.infinite("less").percent(VALUE, -66).build();
        from(1, add, more, less)
                .apply(add)
                .expect(VALUE, 5)
                .apply(more)
                .expect(VALUE, 25)
                .apply(less)
                .expect(VALUE, 21.7f)
                .confirm();
    }

    @Test
    void anOverrideHidesOtherModifiersUntilItIsRemoved() {
        Effect add = Effect.infinite("add").add(VALUE, 10).build();
        Effect fixed = Effect.infinite("fixed").override(VALUE, 12).build();
        from(1, add, fixed)
                .apply(add)
                .expect(VALUE, 11)
                .apply(fixed)
                .expect(VALUE, 12)
                .remove(fixed)
                .expect(VALUE, 11)
                .confirm();
    }

    @Test
    void aBoundHidesTheExcessWithoutLosingIt() {
        Attribute capped = Attribute.named("capped").initial(1).max(99).build();
        Effect add = Effect.infinite("add").add(capped, 80).build();
        new EffectTrial(where, add)
                .apply(add)
                .expect(capped, 81)
                .apply(add)
                .expect(capped, 99)
                .act(step -> step.removeStacks(add, 1))
                .expect(capped, 81)
                .act(step -> step.removeStacks(add, 1))
                .expect(capped, 1)
                .confirm();
    }

    @Test
    void onlyTheStrongestOfAGroupCounts() {
        Effect weak = slow("weak", -10);
        Effect strong = slow("strong", -25);
        from(100, weak, strong)
                .apply(weak)
                .expect(VALUE, 90)
                .apply(strong)
                .expect(VALUE, 75)
                .remove(strong)
                .expect(VALUE, 90)
                .confirm();
    }

    private static Effect slow(String name, float amount) {
        return Effect.infinite(name)
                .modifier(
                        Modifier.of(VALUE, Operation.ADD, Magnitude.of(amount)).strongestIn("slow"))
                .build();
    }

    @Test
    void aMagnitudeIsWorkedOutFromTheSource() {
        Effect hit = Effect.instant("hit")
                .add(VALUE, Magnitude.source(POWER).plus(5).times(-1).plus(2))
                .build();
        from(90, hit).apply(hit).expect(VALUE, 82).confirm();
    }

    @Test
    void aSourceValueIsCapturedWhenTheSpecIsMade() {
        Effect gift = Effect.instant("gift").add(VALUE, Magnitude.source(POWER)).build();
        from(1, gift)
                .act(step -> {
                    step.setBase(POWER, 2);
                    EffectSpec spec = step.spec(gift);
                    step.setBase(POWER, 4);
                    spec.applyToSelf();
                })
                .expect(POWER, 4)
                .expect(VALUE, 3)
                .confirm();
    }

    @Test
    void aPeriodThatLandsOnExpiryExecutes() {
        Attribute count = Attribute.named("count").build();
        Effect burn = Effect.timed("burn", ofSeconds(10))
                .every(ofSeconds(1))
                .executeOnApplication()
                .add(VALUE, -5)
                .add(count, 1)
                .build();
        from(0, burn)
                .apply(burn)
                .expect(VALUE, -5)
                .justBefore(10)
                .expect(VALUE, -50)
                .at(10)
                .expect(VALUE, -55)
                .at(12)
                .expect(VALUE, -55)
                .expect(count, 11)
                .confirm();
    }

    @Test
    void anInhibitedEffectSkipsItsPeriodsAndKeepsItsRhythm() {
        Tag held = Tag.of("State.Held");
        Effect regen = Effect.infinite("regen")
                .every(ofSeconds(1))
                .executeOnApplication()
                .add(VALUE, 10)
                .activeWhile(TagQuery.none(held))
                .build();
        from(1, regen)
                .apply(regen)
                .expect(VALUE, 11)
                .justBefore(3)
                .act(step -> step.addTag(held))
                .expect(VALUE, 41)
                .justBefore(6)
                .act(step -> step.removeTag(held))
                .expect(VALUE, 41)
                .at(9)
                .expect(VALUE, 71)
                .confirm();
    }

    @Test
    void stacksStopAtTheirLimit() {
        Effect stack = Effect.infinite("stack")
                .add(VALUE, 5)
                .stacking(Stacking.perTarget(2))
                .build();
        from(0, stack).apply(stack).apply(stack).apply(stack).expect(VALUE, 10).confirm();
    }

    @Test
    void stacksCanExpireOneByOne() {
        Effect stack = Effect.timed("stack", ofSeconds(10))
                .add(VALUE, 5)
                .stacking(Stacking.perTarget(9).withTimer(Stacking.Timer.KEEP).withExpiryOneByOne())
                .build();
        from(0, stack)
                .apply(stack)
                .justBefore(5)
                .apply(stack)
                .expect(VALUE, 10)
                .justBefore(10)
                .expect(VALUE, 10)
                .at(10)
                .expect(VALUE, 5)
                .justBefore(20)
                .expect(VALUE, 5)
                .at(20)
                .expect(VALUE, 0)
                .confirm();
    }

    @Test
    void twoEffectsThatApplyEachOtherStopAtDepthSixteen() {
        Effect ping = Effect.instant("ping")
                .add(VALUE, 1)
                .followUp(FollowUp.ON_APPLICATION, Effect.ref("pong"))
                .build();
        Effect pong = Effect.instant("pong")
                .add(VALUE, 1)
                .followUp(FollowUp.ON_APPLICATION, ping)
                .build();
        // A timer starts the chain, since an ability that did would be its first link.
        Effect fuse = Effect.timed("fuse", ofSeconds(1))
                .followUp(FollowUp.ON_EXPIRY, ping)
                .build();
        EffectTrial trial = from(0, fuse, pong);
        trial.apply(fuse).at(1).expect(VALUE, 16).confirm();
        assertThat(trial.faults).singleElement().asString().contains("depth 16", "effect 'ping'", "effect 'pong'");
    }

    @Test
    void aCooldownEndsOnItsExactTick() {
        Ability shot = new Ability(Ability.named("shot").cost(VALUE, 1).cooldown(ofSeconds(3)));
        EffectTrial trial = from(10, shot);
        trial.press(shot, Payload.EMPTY);
        assertThat(trial.justBefore(2).press(shot, Payload.EMPTY).refusal().reasons())
                .containsExactly(Reasons.COOLDOWN);
        assertThat(trial.justBefore(3)
                        .expect(VALUE, 9)
                        .press(shot, Payload.EMPTY)
                        .isSent())
                .isTrue();
        trial.at(3).expect(VALUE, 8).confirm();
    }

    @Test
    void aSecondCommitThatCannotBePaidChangesNothing() {
        Attribute paid = Attribute.named("paid").build();
        Ability greedy =
                new Ability(Ability.named("greedy")
                        .cost(VALUE, 50)
                        .cooldown(ofSeconds(3))
                        .commitAt(CommitPoint.MANUAL)) {
                    @Override
                    public void onStart(Step step) {
                        step.commitCost();
                        step.setBase(paid, step.get(VALUE));
                        step.commit();
                    }

                    @Override
                    public void onInterrupt(Step step) {
                        step.addTag(requireNonNull(step.reason()));
                    }
                };
        EffectTrial trial = from(90, greedy, paid);
        trial.press(greedy, Payload.EMPTY);
        assertThat(trial.shown().has(Reasons.COST)).isTrue();
        assertThat(trial.shown().ability(greedy).cooldown().isRunning()).isFalse();
        trial.expect(paid, 40).expect(VALUE, 40).confirm();
    }

    @Test
    void thePartsOfACostAreTriedTogether() {
        Ability dear = new Ability(Ability.named("dear").cost(VALUE, 50).cost(VALUE, 50));
        EffectTrial trial = from(90, dear);
        assertThat(trial.press(dear, Payload.EMPTY).refusal().reasons())
                .containsExactly(Reasons.COST, Reasons.shortOf(VALUE));
        trial.expect(VALUE, 90).confirm();
    }
}

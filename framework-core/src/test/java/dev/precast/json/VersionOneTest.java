package dev.precast.json;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precast.ability.Ability;
import dev.precast.ability.Charges;
import dev.precast.ability.Tuning;
import dev.precast.actor.Archetype;
import dev.precast.actor.Grantable;
import dev.precast.actor.Replication;
import dev.precast.attribute.Attribute;
import dev.precast.attribute.Visibility;
import dev.precast.cue.Cue;
import dev.precast.effect.Calculation;
import dev.precast.effect.Effect;
import dev.precast.effect.FollowUp;
import dev.precast.effect.Magnitude;
import dev.precast.effect.Modifier;
import dev.precast.effect.Operation;
import dev.precast.effect.Resume;
import dev.precast.effect.Stacking;
import dev.precast.effect.internal.EffectSettings;
import dev.precast.id.Definition;
import dev.precast.rules.Rules;
import dev.precast.shape.CastTimeAbility;
import dev.precast.tag.Tag;
import dev.precast.tag.TagQuery;
import dev.precast.variable.FloatVariable;
import dev.precast.variable.Scope;
import dev.precast.variable.Variable;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The frozen sample of version 1 must always mean the same as these definitions in code. */
class VersionOneTest {
    private static final Attribute HASTE = Attribute.named("haste").initial(1).build();
    private static final Attribute VITALITY =
            Attribute.named("vitality").initial(10).visibility(Visibility.OWNER).build();
    private static final Attribute MAX_HEALTH =
            Attribute.named("maxHealth").initial(50).derivedFrom(VITALITY, 5).build();
    private static final Attribute HEALTH = Attribute.named("health")
            .initial(100)
            .min(0)
            .max(MAX_HEALTH)
            .keepRatio()
            .precision(0.5f)
            .build();
    private static final Attribute SHIELD =
            Attribute.named("shield").min(0).max(200).build();
    private static final Attribute LUCK = Attribute.named("luck").build();
    private static final Attribute MANA =
            Attribute.named("mana").initial(80).min(LUCK).build();
    private static final Attribute SPEED = Attribute.named("speed").initial(600).build();
    private static final Attribute THREAT =
            Attribute.named("threat").visibility(Visibility.SERVER).build();
    private static final Attribute DAMAGE =
            Attribute.named("damage").drains(SHIELD, HEALTH).build();
    private static final FloatVariable POWER =
            Variable.ofFloat("power").scope(Scope.EFFECT).range(0, 99).build();
    private static final FloatVariable BLOOD =
            Variable.ofFloat("blood").scope(Scope.PAYLOAD).range(0, 9).build();
    private static final Variable TICKS_DONE =
            Variable.ofInt("ticksDone").scope(Scope.EFFECT).build();
    private static final Tag WET = Tag.of("State.Wet");
    private static final Tag DEAD = Tag.of("State.Dead");
    private static final Tag RED = Tag.of("Team.Red");
    private static final Tag DEBUFF = Tag.of("Debuff");

    static Rules.Builder gameCode() {
        return Rules.builder()
                .add(HASTE, POWER, BLOOD, TICKS_DONE, Effect.instant("explode").build())
                .add(new Calculation("crit", List.of(Attribute.ref("damage"))) {
                    @Override
                    public void execute(Context context) {}
                })
                .add(
                        new CastTimeAbility(Ability.named("fireball"), CastTimeAbility.castTime(Duration.ZERO)),
                        new Ability(Ability.named("blink")))
                .add(new Ability(Ability.named("beam").cost(Attribute.ref("mana"), 9)));
    }

    static DefinitionFiles sample() {
        return DefinitionFiles.readResources(VersionOneTest.class, "version-1.json");
    }

    @Test
    void theSampleGivesTheSameRulesAsItsTwinInCode() {
        Rules twin = gameCode()
                .add(Attribute.named("healing").fills(HEALTH).build(), strike(), burn(), slow(), ward())
                .add(archetypes())
                .add(tunings())
                .build();

        assertThat(gameCode().add(sample()).build().digests()).containsExactlyEntriesOf(twin.digests());
    }

    @Test
    void whatTheFingerprintLeavesOutIsReadToo() {
        Rules rules = gameCode().add(sample()).build();

        assertThat(EffectSettings.of(rules.traits(Effect.ref("burn"))).isSaved())
                .isFalse();
        assertThat(EffectSettings.of(rules.traits(Effect.ref("slow"))).isSaved())
                .isTrue();
    }

    private static Effect strike() {
        return Effect.instant("strike")
                .add(
                        DAMAGE,
                        Magnitude.source(VITALITY)
                                .plus(5)
                                .times(2)
                                .dividedBy(Magnitude.of(4))
                                .plus(1))
                .add(THREAT, Magnitude.sourceBase(VITALITY).times(Magnitude.targetBase(LUCK)))
                .calculation(Calculation.ref("crit"))
                .requires(TagQuery.all(Tag.of("Team"))
                        .and(TagQuery.any(WET).or(TagQuery.none(CastTimeAbility.CASTING)))
                        .and(TagQuery.none(DEAD)))
                .dispels(TagQuery.any(DEBUFF, WET))
                .followUp(FollowUp.ON_APPLICATION, Effect.ref("burn"))
                .cue(Cue.named("sizzle"))
                .build();
    }

    private static Effect burn() {
        return Effect.timed("burn", Magnitude.byLevel(4, 6))
                .every(ofMillis(500))
                .executeOnApplication()
                .add(DAMAGE, Magnitude.setByCaller(POWER))
                .stacking(Stacking.perSource(5)
                        .withInitial(2)
                        .withTimer(Stacking.Timer.EXTEND)
                        .withOverflow(Stacking.Overflow.CLEAR)
                        .withPeriodReset()
                        .withExpiryOneByOne())
                .tags(Tag.of("Debuff.Fire"))
                .activeWhile(TagQuery.none(WET))
                .resume(Resume.EXECUTE_AND_RESET)
                .removedWhen(TagQuery.any(DEAD))
                .followUp(FollowUp.ON_EXPIRY, Effect.ref("burn"))
                .followUp(FollowUp.ON_EARLY_REMOVAL, Effect.ref("slow"))
                .followUp(FollowUp.ON_OVERFLOW, Effect.ref("explode"))
                .lastingCue(Cue.named("flames"))
                .variables(TICKS_DONE)
                .visibleToAll()
                .notSaved()
                .build();
    }

    private static Effect slow() {
        return Effect.timed("slow", Magnitude.source(VITALITY).times(0.1f).plus(1.5f))
                .modifier(Modifier.of(SPEED, Operation.PERCENT, Magnitude.byLevel(-10, -25))
                        .strongestIn("slows"))
                .multiply(SPEED, 0.5f)
                .modifier(Modifier.of(
                        SPEED, Operation.FINAL_ADD, Magnitude.target(LUCK).live()))
                .modifier(Modifier.of(LUCK, Operation.OVERRIDE, Magnitude.of(0)).withPriority(3))
                .stacking(Stacking.perTarget(1))
                .grants(Tag.of("State.Stunned"))
                .build();
    }

    private static Effect ward() {
        return Effect.infinite("ward")
                .immuneTo(TagQuery.any(DEBUFF))
                .activeWhile(TagQuery.all(Tag.of("Cooldown.fireball"), RED))
                .build();
    }

    private static Definition[] archetypes() {
        return new Definition[] {
            Archetype.named("hero")
                    .attribute(MANA, 40)
                    .tags(RED)
                    .effects(Effect.ref("ward"))
                    .abilities(Grantable.ref("beam"))
                    .ability(Grantable.ref("fireball"), 2)
                    .replication(Replication.FULL)
                    .build(),
            Archetype.named("wisp")
                    .abilities(Grantable.ref("blink"))
                    .lifespan(ofMinutes(2))
                    .build()
        };
    }

    private static Definition[] tunings() {
        return new Definition[] {
            Tuning.of("fireball")
                    .withCost(HEALTH, Magnitude.setByCaller(BLOOD))
                    .withCost(MANA, Magnitude.byLevel(30, 35))
                    .withCooldown(Magnitude.of(4))
                    .withCooldown(Tag.of("Cooldown.Global"), Magnitude.of(1))
                    .withDuration(Magnitude.of(1.5f).dividedBy(Magnitude.source(HASTE))),
            Tuning.of("beam")
                    .withoutCosts()
                    .withDuration(Magnitude.of(3))
                    .withUpkeep(MANA, Magnitude.of(2))
                    .withPulseInterval(Magnitude.of(0.25f))
                    .withCharges(Charges.of(3, ofSeconds(5)).allAtOnce())
        };
    }
}

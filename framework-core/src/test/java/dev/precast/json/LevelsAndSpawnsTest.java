package dev.precast.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.precast.ability.Ability;
import dev.precast.ability.Actor;
import dev.precast.actor.Archetype;
import dev.precast.attribute.Attribute;
import dev.precast.effect.Effect;
import dev.precast.rules.Rules;
import dev.precast.rules.Tooltip;
import dev.precast.variable.Scope;
import dev.precast.variable.Variable;
import dev.precast.world.World;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Abilities in files where they meet levels, spawns and inheritance, and their tooltips. */
class LevelsAndSpawnsTest {
    private static final Ability MAIN = Ability.ref("main");
    private static final Attribute MANA = Attribute.ref("mana");
    private static final Effect MEND = Effect.ref("mend");
    private static final Effect BLOW = Effect.ref("blow");
    private static final String PASSIVE =
            "main: {shape: 'plain', duration: 'infinite', startsOnGrant: true, pulseInterval: '1s', onPulse: {apply: 'mend'}}";

    private World world;
    private Actor hero;

    private static Rules rules(String abilities, String archetypes) {
        return Rules.builder()
                .add(Variable.ofFloat("force").scope(Scope.EFFECT).build())
                .add(DefinitionFiles.parse("kit.json", """
                {version: 1, attributes: {mana: {initial: 25, min: 0}},
                 effects: {
                   mend: {duration: 'instant', modifiers: {attribute: 'mana', add: [1, 10, 100]}},
                   blow: {duration: 'instant', modifiers: {attribute: 'mana', add: {setByCaller: 'force'}}},
                   ring: {duration: 'infinite', grantsAbilities: {main: 3}}},
                 abilities: {%s}, archetypes: {%s}}""".formatted(abilities, archetypes)))
                .build();
    }

    private void start(String abilities, String archetypes) {
        world = World.create(rules(abilities, archetypes));
        hero = world.spawn(Archetype.ref("hero"));
    }

    private void start(String abilities) {
        start(abilities, "hero: {abilities: 'main'}");
    }

    private float gainInASecond(Actor actor) {
        float before = actor.get(MANA);
        world.step(60);
        return actor.get(MANA) - before;
    }

    private Tooltip tooltip() {
        return world.rules().tooltip(MAIN, hero);
    }

    @Test
    void aRunningPassiveFollowsTheLevelThatGearGives() {
        start(PASSIVE);
        hero.applyToSelf(Effect.ref("ring"));
        assertThat(gainInASecond(hero)).isEqualTo(100);
        hero.removeEffect(Effect.ref("ring"));
        assertThat(gainInASecond(hero)).isEqualTo(1);
    }

    @Test
    void aRunningPassiveFollowsARetunedLevelAlsoInASave() {
        start(PASSIVE);
        world.step(5);
        String save = world.save(hero);
        world.retune(rules(PASSIVE, "hero: {abilities: {main: 2}}"), world.tick() + 1);
        assertThat(gainInASecond(hero)).isEqualTo(10);
        assertThat(gainInASecond(world.restore(save).actor())).isEqualTo(10);
    }

    @Test
    void aSpawnsPassiveStartsAtItsSpawnersLevel() {
        start(
                "main: {shape: 'plain', onStart: {spawn: 'totem'}},"
                        + " hum: {shape: 'plain', startsOnGrant: true, duration: ['5s', '500ms'], onComplete: {apply: 'mend'}}",
                "hero: {abilities: {main: 2}}, totem: {abilities: 'hum'}");
        hero.controller().press(MAIN);
        world.step();

        assertThat(gainInASecond(world.actors().get(1))).isEqualTo(10);
        assertThat(tooltip().amounts(MEND).values()).containsExactly(10f);
    }

    @Test
    void aTooltipDoesNotReadTheHeroForASpawnsOwnNumber() {
        start(
                "main: {shape: 'plain', onStart: {spawn: 'totem'}},"
                        + " hum: {shape: 'plain', startsOnGrant: true, onStart: {apply: 'blow', set: {force: {source: 'mana'}}}}",
                "hero: {abilities: 'main'}, totem: {abilities: 'hum'}");
        assertThat(tooltip().amounts(BLOW).values()).containsExactly(Float.NaN);
    }

    @Test
    void aTooltipGivesNoAmountForAnEffectThatIsAppliedWithTwo() {
        start("main: {shape: 'cast', castTime: '1s', onStart: {apply: 'blow', set: {force: 30}},"
                + " onInterrupt: {apply: 'blow', set: {force: 2}}}");
        assertThat(tooltip().amounts(BLOW).values()).containsExactly(Float.NaN);
    }

    @Test
    void aTooltipGivesNoAmountIfASpawnAppliesAnother() {
        start(
                "main: {shape: 'plain', onStart: [{spawn: 'totem'}, {apply: 'blow', set: {force: 2}}]},"
                        + " hum: {shape: 'plain', startsOnGrant: true, onStart: {apply: 'blow', set: {force: 30}}}",
                "hero: {abilities: 'main'}, totem: {abilities: 'hum'}");
        assertThat(tooltip().amounts(BLOW).values()).containsExactly(Float.NaN);
    }

    @Test
    void aCombosTooltipHasTheUpkeepOfItsFirstStep() {
        start(
                "main: {shape: 'combo', steps: ['drain', {ability: 'end', opens: '0s', closes: '1s'}]}, end: {shape: 'plain'},"
                        + " drain: {shape: 'channel', pulseInterval: '250ms', upkeep: {mana: 3}, charges: {count: 2, refill: '5s'}}");
        assertThat(tooltip().upkeep()).containsEntry(MANA, 3f);
        assertThat(tooltip().pulseInterval()).isEqualTo(0.25f);
        assertThat(tooltip().refill()).isEqualTo(5);
    }

    @Test
    void aPressThatCannotPayItsFirstPulseTooPaysNothing() {
        start(
                "main: {shape: 'channel', cost: {mana: 20}, upkeep: {mana: 10}, pulseInterval: '1s', pulseAtStart: true}");
        assertThat(hero.controller().press(MAIN).isSent()).isFalse();
        world.step();
        assertThat(hero.get(MANA)).isEqualTo(25);
    }

    @Test
    void aChildsOwnPhasesBeatTheTimesOfItsParent() {
        start(
                "base: {shape: 'plain', phases: [{name: 'up', duration: '200ms'}]}, slow: {extends: 'base', times: {up: '900ms'}},"
                        + " main: {extends: 'slow', phases: [{name: 'up', duration: '100ms'}]}");
        assertThat(tooltip().duration()).isEqualTo(0.1f);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "onStart: {hit: 'blow', set: {force: {target: 'mana'}}}",
                "onStart: {apply: 'blow', set: {force: {targetBase: 'mana'}}}",
                "cost: {mana: {target: 'mana'}}"
            })
    void anAmountThatSeemsToReadTheTargetIsRefused(String amount) {
        assertThatThrownBy(() -> start("main: {shape: 'plain', target: {}, " + amount + "}"))
                .hasMessageContaining("cannot read its target or victim");
    }
}

package dev.precast.net.prediction;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.precast.ability.Ability;
import dev.precast.ability.Actor;
import dev.precast.actor.Archetype;
import dev.precast.actor.TimerEdit;
import dev.precast.attribute.Attribute;
import dev.precast.effect.Effect;
import dev.precast.json.DefinitionFiles;
import dev.precast.net.testing.Game;
import dev.precast.net.testkit.SimulatedClient;
import dev.precast.net.testkit.SimulatedMatch;
import dev.precast.prediction.Misprediction;
import dev.precast.prediction.PredictionListener;
import dev.precast.rules.Rules;
import dev.precast.tag.Tag;
import dev.precast.variable.Payload;
import dev.precast.world.MatchRecorder;
import dev.precast.world.Playback;
import dev.precast.world.Recording;
import dev.precast.world.World;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Partial executions, periods that follow their source, and specs of several stacks, where they meet other features. */
class PeriodsAndStacksTest {
    private static final Attribute COUNT = Attribute.ref("count");
    private static final Attribute HASTE = Attribute.ref("haste");
    private static final Archetype HERO = Archetype.ref("hero");
    private static final Effect BURN = Effect.ref("burn");
    private static final Effect MARK = Effect.ref("mark");
    private static final Tag CLOAKED = Tag.of("Cloaked");
    private static final String KIT = """
        {version: 1, tags: ['Cloaked', 'Frozen'], cues: ['thump'],
         attributes: {count: {}, haste: {initial: 1, min: 0.1}, tempo: {initial: 1, timeScale: true}, loot: {visibility: 'server'}, mana: {visibility: 'owner'}},
         effects: {
           burn: {duration: '2.5s', period: {value: '1s', dividedBy: {source: 'haste'}}, periodFollowsSource: true, executeOnExpiry: true,
                  activeWhile: {none: 'Frozen'}, stacking: {limit: 5}, modifiers: {attribute: 'count', add: 10}},
           throb: {duration: '9s', period: {value: '1s', dividedBy: {source: 'haste'}}, periodFollowsSource: true, cues: 'thump'},
           rush: {duration: '9s', modifiers: {attribute: 'haste', add: 1}},
           mark: {duration: '9s', stacking: {limit: 5, initial: 2, overflow: 'deny'}, deliveredWhenSeen: true},
           bounty: {duration: 'instant', modifiers: {attribute: 'loot', add: 7}}},
         abilities: {ignite: {shape: 'plain', onStart: {apply: 'burn', stacks: 2}}, hurry: {shape: 'plain', onStart: {apply: 'rush'}},
           hex: {shape: 'plain', target: {}, onStart: [{hit: 'mark', stacks: 3}, {hit: 'burn'}]}},
         archetypes: {hero: {abilities: ['ignite', 'hurry', 'hex'], predictedByAll: false}}}""";

    private final World world = World.create(rulesOf(KIT));
    private final Actor source = world.spawn(HERO);
    private final Actor victim = world.spawn(HERO);
    private final List<Misprediction> corrections = new ArrayList<>();

    private static Rules rulesOf(String kit) {
        return Rules.builder()
                .add(DefinitionFiles.parse("kit.json", kit))
                .concealedBy(CLOAKED)
                .build();
    }

    @ParameterizedTest
    @CsvSource({"1, 1, 25", "1.2, 1, 30", "1.3, 1, 32.5", "0.2, 1, 5", "1.3, 0.5, 32.5", "1, 3, 25"})
    void theTotalIsInProportionToHasteOnOneselfAndOnOthers(float haste, float tempo, float total) {
        source.setBase(HASTE, haste);
        world.actors().forEach(actor -> actor.setBase(Attribute.ref("tempo"), tempo));
        source.applyToSelf(BURN);
        source.spec(BURN).applyTo(victim.id());
        world.step(400);
        assertThat(source.get(COUNT)).isCloseTo(total, within(0.01f));
        assertThat(victim.get(COUNT)).isEqualTo(source.get(COUNT));
    }

    @Test
    void onlyAnEffectThatRunsOutUninhibitedExecutesItsRemainder() {
        Actor frozen = world.spawn(HERO);
        world.actors().forEach(actor -> actor.applyToSelf(BURN));
        world.step(75);
        source.removeEffect(BURN);
        victim.edit(victim.findEffect(BURN).duration(), TimerEdit.END);
        frozen.addTag(Tag.of("Frozen"));
        world.step(200);
        assertThat(Stream.of(source, victim, frozen).map(actor -> actor.get(COUNT)))
                .containsExactly(10f, 12.5f, 10f);
    }

    @ParameterizedTest
    @CsvSource({"seen, 40", "concealed, 25", "gone, 25"})
    void theNextPeriodFollowsASourceThatTheVictimSees(String fate, float total) {
        source.spec(BURN).applyTo(victim.id());
        world.step(30);
        source.setBase(HASTE, 2);
        if (fate.equals("concealed")) {
            source.addTag(CLOAKED);
        } else if (fate.equals("gone")) {
            source.despawn();
        }
        world.step(200);
        assertThat(victim.get(COUNT)).isEqualTo(total);
    }

    @Test
    void aSaveKeepsThePeriodThatItHadComeToAndARetuneReachesTheNext() {
        source.spec(BURN).applyTo(victim.id());
        source.setBase(HASTE, 2);
        world.step(70);
        World elsewhere = World.create(rulesOf(KIT));
        Actor twin = elsewhere.restore(world.save(victim)).actor();
        elsewhere.step(200);
        assertThat(twin.get(COUNT)).isEqualTo(40);

        world.retune(rulesOf(KIT.replace("value: '1s'", "value: '0.5s'")), world.tick() + 1);
        world.step(200);
        assertThat(victim.get(COUNT)).isEqualTo(60);
    }

    @Test
    void aSpecAddsItsStacksUpToTheLimitAndOverflowsOnlyAFullStack() {
        assertThat(victim.spec(MARK).stacks(2).applyToSelf()).isTrue();
        assertThat(victim.stacks(MARK)).as("the initial two, and one more").isEqualTo(3);
        assertThat(victim.spec(MARK).stacks(Integer.MAX_VALUE).applyToSelf()).isTrue();
        assertThat(victim.stacks(MARK)).isEqualTo(5);
        assertThat(victim.spec(MARK).stacks(2).applyToSelf()).isFalse();
        assertThatThrownBy(() -> victim.spec(Effect.ref("rush")).stacks(2)).hasMessageContaining("Make it stack");
        assertThatThrownBy(() -> victim.spec(MARK).stacks(0)).hasMessageContaining("1 or more");
    }

    @Test
    void aPeriodCannotFollowWhatIsHidden() {
        assertThatThrownBy(() -> rulesOf(KIT.replace("min: 0.1", "min: 0.1, visibility: 'owner'")))
                .hasMessageContaining(
                        "kit.json:4: effect 'burn' has a period that follows its source's attribute 'haste', which others cannot see");
    }

    private SimulatedMatch match(boolean shared) {
        return SimulatedMatch.start(
                1, Game.server(rulesOf(KIT.replace("predictedByAll: false", "predictedByAll: " + shared)), HERO));
    }

    private void countCorrectionsOf(SimulatedClient player) {
        player.client().addListener(new PredictionListener() {
            @Override
            public void onMisprediction(Misprediction correction) {
                corrections.add(correction);
            }
        });
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void allThreeArePredictedOnOneself(boolean shared) {
        SimulatedMatch match = match(shared);
        SimulatedClient player = match.join(Game.FAR);
        match.run(ofSeconds(2));
        countCorrectionsOf(player);
        player.controller().press(Ability.ref("ignite"));
        match.run(ofMillis(1500));
        player.controller().press(Ability.ref("hurry"));
        match.run(ofMillis(900));
        match.runUntil(() -> player.actor().stacks(BURN) == 0, ofSeconds(1));
        assertThat(player.actor().get(COUNT)).isEqualTo(60);
        assertThat(player.serverActor().get(COUNT)).isEqualTo(40);
        match.assertConverges();
        assertThat(corrections).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aVictimsClientFollowsTheHasteOfItsAttacker(boolean shared) {
        SimulatedMatch match = match(shared);
        SimulatedClient attacker = match.join(Game.FAR);
        SimulatedClient target = match.join(Game.FAR);
        match.run(ofSeconds(2));
        attacker.controller()
                .press(Ability.ref("hex"), Payload.targeting(target.actor().id()));
        attacker.controller().press(Ability.ref("hurry"));
        match.run(ofMillis(200));
        attacker.controller().press(Ability.ref("hurry"));
        match.run(ofMillis(500));
        countCorrectionsOf(target);
        match.run(ofSeconds(3));
        assertThat(target.actor().stacks(MARK)).isEqualTo(4);
        assertThat(target.actor().get(COUNT)).isCloseTo(55, within(0.01f));
        assertThat(corrections)
                .allMatch(correction -> !shared && correction.toString().contains("count"));
        match.assertConverges();
    }

    @Test
    void anIdleVictimWithNoAbilityThatLooksHasNoUnexplainedCorrectionOfAPeriod() {
        SimulatedMatch match = match(false);
        Actor caster = match.world().spawn(HERO);
        SimulatedClient target = match.join(Game.FAR.withLoss(20, 2));
        target.serverActor().revoke(Ability.ref("hex"));
        match.world().addSystem(each -> caster.setBase(HASTE, (float) (5 + each.tick() % 7)));
        match.run(ofSeconds(2));
        caster.spec(Effect.ref("throb")).applyTo(target.actor().id());
        match.run(ofMillis(700));
        countCorrectionsOf(target);
        match.run(ofSeconds(7));
        assertThat(target.actor().stacks(Effect.ref("throb"))).isOne();
        assertThat(corrections).noneMatch(correction -> correction.cause() == Misprediction.Cause.UNEXPLAINED);
    }

    @Test
    void aWaitingEffectKeepsItsStacksInASave() {
        SimulatedMatch match = match(false);
        SimulatedClient target = match.join(Game.FAR);
        Actor attacker = match.world().spawn(HERO);
        match.run(ofSeconds(2));
        attacker.spec(MARK).stacks(3).applyTo(target.actor().id());
        assertThat(target.serverActor().stacks(MARK)).isZero();
        Actor twin = world.restore(match.world().save(target.serverActor())).actor();
        world.step(60);
        assertThat(twin.stacks(MARK)).isEqualTo(4);
    }

    @Test
    void aRecordingHasTheStacksAndTheRemainder() {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        MatchRecorder recorder = world.record(bytes, Runnable::run);
        victim.spec(BURN).stacks(3).applyToSelf();
        world.step(160);
        recorder.close();
        Playback playback = World.builder(world.rules()).buildPlayback(Recording.of(bytes.toByteArray()));
        playback.step(100);
        assertThat(playback.find(victim.id()).stacks(BURN)).isEqualTo(3);
        playback.step(60);
        assertThat(playback.find(victim.id()).get(COUNT)).isEqualTo(75);
    }

    @Test
    void aClientsTooltipShowsNothingThatIsHiddenFromIt() {
        String kit = KIT.replace("hurry: {", "hurry: {cost: {count: {source: 'mana'}}, ");
        SimulatedMatch match = SimulatedMatch.start(1, Game.server(rulesOf(kit), HERO));
        Actor rival = match.world().spawn(HERO);
        SimulatedClient player = match.join(Game.LOCAL);
        match.run(ofSeconds(1));
        Rules rules = player.client().rules();
        Ability hurry = Ability.ref("hurry");
        assertThat(rules.tooltip(hurry, player.actor()).costs()).containsEntry(COUNT, 0f);
        assertThat(rules.tooltip(hurry, player.client().scene().find(rival.id()))
                        .costs())
                .containsEntry(COUNT, Float.NaN);
        assertThat(rules.tooltip(hurry, player.actor())
                        .amounts(Effect.ref("bounty"))
                        .values())
                .containsExactly(Float.NaN);
        assertThat(rules.tooltip(hurry, rival).amounts(Effect.ref("bounty")).values())
                .containsExactly(7f);
    }
}

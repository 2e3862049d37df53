package dev.precast.net.prediction;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precast.ability.Ability;
import dev.precast.ability.Actor;
import dev.precast.ability.CommitPoint;
import dev.precast.ability.Cosmetic;
import dev.precast.ability.Signal;
import dev.precast.ability.Step;
import dev.precast.fixtures.Offline;
import dev.precast.shape.ChannelAbility;
import dev.precast.tag.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The parts that a game builds its own shapes from. */
class ShapePartsTest {
    private static final Tag TOO_SOON = Tag.of("Refused.TooSoon");

    @Test
    void costAndCooldownCanCommitApart() {
        Ability stance = new Ability(Ability.named("stance")
                .cost(Offline.MANA, 30)
                .cooldown(ofSeconds(1))
                .commitAt(CommitPoint.MANUAL)
                .lastsUntilEnded()
                .on(Signal.STARTED, Step::commitCost)
                .on(Signal.RELEASED, step -> {
                    step.commitCooldown();
                    step.complete();
                }));
        Offline game = new Offline(stance);

        game.press(stance);
        assertThat(game.hero.get(Offline.MANA)).isEqualTo(70);
        assertThat(game.hero.ability(stance).cooldown().isRunning()).isFalse();
        game.input.release(stance);
        game.world.step();
        assertThat(game.hero.get(Offline.MANA)).isEqualTo(70);
        assertThat(game.hero.ability(stance).cooldown().isRunning()).isTrue();
    }

    @Test
    void aRunningAbilityCanRefuseASecondPressWithItsOwnReason() {
        Ability mine = new Ability(Ability.named("mine")
                .uses(TOO_SOON)
                .lastsUntilEnded()
                .on(Signal.PRESSED_AGAIN, step -> {
                    if (step.elapsedTicks() < 10) {
                        step.refusePress(TOO_SOON);
                    } else {
                        step.complete();
                    }
                }));
        Offline game = new Offline(mine);
        game.press(mine);

        assertThat(game.press(mine).refusal().has(TOO_SOON)).isTrue();
        game.world.step(10);
        assertThat(game.press(mine).isSent()).isTrue();
        assertThat(game.isRunning(mine)).isFalse();
    }

    @Test
    void everyHookOfABurstRunsInOrderOnItsMachine() {
        Ability burst =
                new ChannelAbility(
                        Ability.named("burst"),
                        ChannelAbility.pulseEvery(ofMillis(50)).upToPulses(2)) {
                    @Override
                    public void onPulseCosmetic(Cosmetic view) {
                        view.presenter(StringBuilder.class)
                                .ifPresent(log -> log.append("pulse ")
                                        .append(view.pulses())
                                        .append(", "));
                    }

                    @Override
                    public void onConfirmedCosmetic(Cosmetic view) {
                        view.presenter(StringBuilder.class)
                                .ifPresent(log -> log.append(view.moment()).append(" holds, "));
                    }
                };
        Offline game = new Offline(burst);
        StringBuilder log = new StringBuilder();
        Wire wire = new Wire(game.world, game.world.spawn(game.hero.archetype()), 5, log);
        wire.run(30);

        wire.replica.controller().press(burst);
        wire.run(40);

        assertThat(log).hasToString("pulse 1, pulse 2, START holds, PULSE holds, PULSE holds, COMPLETE holds, ");
    }

    @ParameterizedTest
    @CsvSource({"0, 0", "50, 3", "200, 12"})
    void aLatePressIsDatedBackByNoMoreThanItsTolerance(int toleranceMillis, int ticks) {
        Ability nova =
                new Ability(Ability.named("nova").cooldown(ofSeconds(1)).cooldownTolerance(ofMillis(toleranceMillis)));
        Offline game = new Offline(nova);
        Actor player = game.world.spawn(game.hero.archetype());
        Wire wire = new Wire(game.world, player, 2);
        wire.run(30);

        wire.dropsUp = true;
        wire.replica.controller().press(nova);
        wire.run(14);
        wire.dropsUp = false;
        while (wire.counted.presses == 0) {
            wire.run(1);
        }

        assertThat(player.ability(nova).cooldown().endTick()).isEqualTo(game.world.tick() + 60 - ticks);
    }
}

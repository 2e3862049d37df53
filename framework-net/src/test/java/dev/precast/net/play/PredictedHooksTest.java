package dev.precast.net.play;

import static dev.precast.net.play.Brawl.HEALTH;
import static dev.precast.net.play.Brawl.deed;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precast.ability.Ability;
import dev.precast.ability.Actor;
import dev.precast.ability.Execution;
import dev.precast.ability.ExecutionHook;
import dev.precast.ability.PredictedExecution;
import dev.precast.ability.PredictedHook;
import dev.precast.actor.ActorEditor;
import dev.precast.attribute.Attribute;
import dev.precast.attribute.Visibility;
import dev.precast.cue.Cue;
import dev.precast.effect.Effect;
import dev.precast.effect.FollowUp;
import dev.precast.effect.Magnitude;
import dev.precast.id.Definition;
import dev.precast.variable.FloatVariable;
import dev.precast.variable.Scope;
import dev.precast.variable.Variable;
import dev.precast.world.World;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PredictedHooksTest {
    private static final Attribute DAMAGE =
            Attribute.named("damage").drains(HEALTH).build();
    private static final Attribute POWER = Attribute.named("power").initial(30).build();
    private static final FloatVariable LEFT =
            Variable.ofFloat("left").scope(Scope.EFFECT).initial(12).build();
    private static final FloatVariable AMOUNT =
            Variable.ofFloat("amount").scope(Scope.EFFECT).build();
    private static final Cue ABSORBED = Cue.named("absorbed");
    private static final Cue DRANK = Cue.named("drank");
    private static final Cue OUCH = Cue.named("ouch");
    private static final Effect SHIELD =
            Effect.timed("shield", ofSeconds(60)).variables(LEFT).build();
    private static final Effect HEAL =
            Effect.instant("heal").add(HEALTH, Magnitude.setByCaller(AMOUNT)).build();
    private static final Effect WOUND = Effect.instant("wound")
            .add(DAMAGE, Magnitude.source(POWER))
            .cue(OUCH)
            .build();
    private static final Effect BLOW = Effect.instant("blow")
            .add(DAMAGE, Magnitude.source(POWER))
            .cue(OUCH)
            .deliveredWhenSeen()
            .build();

    /** A shield absorbs first, and the source gets half of the rest back. */
    private static final PredictedHook PIPELINE = new PredictedHook("pipeline", DAMAGE) {
        @Override
        public void before(PredictedExecution hit) {
            float absorbed = hit.consume(SHIELD, LEFT, hit.amount(DAMAGE));
            if (absorbed > 0) {
                hit.setAmount(DAMAGE, hit.amount(DAMAGE) - absorbed);
                hit.target().cue(ABSORBED);
            }
        }

        @Override
        public void afterOnSource(PredictedExecution hit, ActorEditor source) {
            if (hit.applied(HEALTH) < 0) {
                source.spec(HEAL).set(AMOUNT, -hit.applied(HEALTH) / 2).applyToSelf();
                source.cue(DRANK);
            }
        }
    };

    private final Duel.Shown victimHeard = new Duel.Shown();

    private Brawl brawl(Definition... more) {
        Brawl brawl = new Brawl(
                Duel.FAR,
                Stream.concat(Stream.of(PIPELINE, SHIELD, HEAL, ABSORBED, DRANK), Stream.of(more))
                        .toArray(Definition[]::new));
        brawl.other.serverActor().applyToSelf(SHIELD);
        brawl.settle();
        brawl.other.client().addListener(victimHeard);
        return brawl;
    }

    private static Ability onSelf(Effect effect) {
        return deed(Ability.named("self").uses(effect), step -> step.applyToSelf(effect));
    }

    private static ExecutionHook recorder(List<Float> healthSeen) {
        return new ExecutionHook("recorder", DAMAGE) {
            @Override
            public void after(Execution hit) {
                healthSeen.add(hit.target().get(HEALTH));
            }
        };
    }

    /** Returns the victim's health on its own screen, at the moment when the server has yet to change it. */
    private static float healthAheadOfServer(Brawl brawl) {
        Actor victim = brawl.other.serverActor();
        float shown = 100;
        for (int frame = 0; frame < 120 && victim.get(HEALTH) == 100; frame++) {
            shown = brawl.other.actor().get(HEALTH);
            brawl.match.step();
        }
        brawl.settle();
        assertThat(brawl.other.actor().get(HEALTH))
                .isEqualTo(victim.get(HEALTH))
                .isLessThan(100);
        return shown;
    }

    @Test
    void anEffectOnOneselfIsPredictedWithItsHookAndAServerHookThatOnlyReacts() {
        List<Float> seen = new ArrayList<>();
        Ability self = onSelf(WOUND);
        Brawl brawl = brawl(self, recorder(seen));

        brawl.other.controller().press(self);

        assertThat(healthAheadOfServer(brawl)).isEqualTo(100 - 18 + 9);
        assertThat(victimHeard.mispredictions).isEmpty();
        assertThat(victimHeard.plays).containsExactly("START", "absorbed", "ouch", "drank", "COMPLETE");
        assertThat(victimHeard.verdicts).containsExactly("+START", "+absorbed", "+ouch", "+drank", "+COMPLETE");
        assertThat(brawl.own.plays).isEqualTo(victimHeard.plays);
        assertThat(seen).containsExactly(91f);
    }

    @Test
    void periodsArePredictedAndTheirHooksCuesSurviveReplays() {
        Ability self = onSelf(Effect.timed("burn", ofMillis(500))
                .every(ofMillis(100))
                .add(DAMAGE, 4)
                .build());
        Brawl brawl = brawl(self);

        brawl.other.controller().press(self);
        for (int tick = 0; tick < 50; tick++) {
            brawl.other.serverActor().setBase(Brawl.ARMOUR, tick);
            brawl.match.step();
        }
        brawl.settle();

        assertThat(victimHeard.plays)
                .containsExactly("START", "COMPLETE", "absorbed", "absorbed", "absorbed", "drank", "drank");
        assertThat(victimHeard.verdicts).hasSize(7).allMatch(verdict -> verdict.startsWith("+"));
        assertThat(victimHeard.mispredictions)
                .isNotEmpty()
                .noneMatch(wrong -> wrong.toString().contains("health"));
        assertThat(brawl.other.actor().get(HEALTH)).isEqualTo(96);
    }

    @Test
    void aServerHookThatCanChangeAmountsKeepsTheExecutionOnTheServer() {
        Ability self = onSelf(WOUND);
        Brawl brawl = brawl(self, new ExecutionHook("double", DAMAGE) {
            @Override
            public void before(Execution hit) {
                super.before(hit);
                hit.setAmount(DAMAGE, 2 * hit.amount(DAMAGE));
            }
        });

        brawl.other.controller().press(self);

        assertThat(healthAheadOfServer(brawl)).isEqualTo(100);
        assertThat(brawl.other.actor().get(HEALTH)).isEqualTo(100 - 36 + 18);
        assertThat(victimHeard.plays).containsExactly("START", "COMPLETE", "absorbed", "ouch", "drank");
    }

    @Test
    void aHitChangesBothActorsOnce() {
        Ability strike = Brawl.strike(WOUND);
        Brawl brawl = brawl(strike);

        brawl.press(strike);
        brawl.settle();

        assertThat(brawl.hits.heard).containsExactly("predicted", "confirmed -18.0");
        assertThat(brawl.player.actor().get(HEALTH)).isEqualTo(109);
        assertThat(victimHeard.plays).containsOnlyOnce("absorbed", "ouch", "drank");
        assertThat(brawl.own.plays).containsOnlyOnce("absorbed", "ouch", "drank");
    }

    @Test
    void theVictimPredictsALandingAndLeavesItsSourceToTheServer() {
        List<Float> seen = new ArrayList<>();
        Ability strike = Brawl.strike(BLOW);
        Brawl brawl = brawl(strike, recorder(seen));

        brawl.press(strike);

        assertThat(healthAheadOfServer(brawl)).isEqualTo(82);
        assertThat(victimHeard.mispredictions)
                .singleElement()
                .asString()
                .contains("Waiting effect 'blow' was not predicted")
                .doesNotContain("health");
        assertThat(victimHeard.plays).containsOnlyOnce("absorbed", "ouch", "drank");
        assertThat(victimHeard.verdicts).containsExactly("+absorbed", "+ouch");
        assertThat(brawl.hits.heard).containsExactly("predicted", "confirmed -18.0");
        assertThat(brawl.player.actor().get(HEALTH)).isEqualTo(109);
        assertThat(seen).containsExactly(82f);
    }

    @Test
    void aLandingsFollowUpsArePredictedWithWhatTheCallerSet() {
        Effect slow = Effect.timed("slow", ofSeconds(9))
                .add(POWER, Magnitude.setByCaller(AMOUNT).times(-1))
                .build();
        Effect cut = Effect.instant("deepCut")
                .add(DAMAGE, Magnitude.setByCaller(AMOUNT).plus(Magnitude.source(POWER)))
                .followUp(FollowUp.ON_APPLICATION, slow)
                .cue(OUCH)
                .build();
        Effect bash = Effect.timed("bash", ofMillis(200))
                .followUp(FollowUp.ON_APPLICATION, cut)
                .deliveredWhenSeen()
                .build();
        Ability strike = deed(
                Ability.named("strike").sees(Brawl.X, Brawl.Y).uses(bash),
                step -> step.hit(step.near(9).get(0), step.spec(bash).set(AMOUNT, 7)));
        Brawl brawl = brawl(strike);

        brawl.press(strike);

        assertThat(healthAheadOfServer(brawl)).isEqualTo(75);
        assertThat(brawl.other.actor().get(POWER)).isEqualTo(23);
        assertThat(victimHeard.mispredictions).hasSize(1);
        assertThat(victimHeard.verdicts).containsExactly("+absorbed", "+ouch");
        assertThat(brawl.hits.heard).containsExactly("predicted", "confirmed -25.0");
    }

    @Test
    void aLandingThatAPredictedHookVetoesIsResisted() {
        Ability strike = Brawl.strike(BLOW);
        Brawl brawl = brawl(strike, new PredictedHook("immune", DAMAGE) {
            @Override
            public void before(PredictedExecution hit) {
                hit.veto();
            }
        });

        brawl.press(strike);
        brawl.settle();

        assertThat(brawl.hits.heard).containsExactly("predicted", "Hit.Resisted");
        assertThat(victimHeard.plays).doesNotContain("ouch", "drank");
        assertThat(victimHeard.mispredictions).hasSize(1);
    }

    @Test
    void aKillingLandingIsConfirmedAndTheServerRespawnsItsVictim() {
        Ability strike = Brawl.strike(BLOW);
        Brawl brawl = brawl(strike, new ExecutionHook("death", DAMAGE) {
            @Override
            public void after(Execution hit) {
                if (hit.target().get(HEALTH) == 0) {
                    hit.target().respawn();
                }
            }
        });
        brawl.other.serverActor().setBase(HEALTH, 10);

        brawl.press(strike);
        brawl.settle();

        assertThat(brawl.hits.heard).containsExactly("predicted", "confirmed -10.0");
        assertThat(brawl.other.actor().get(HEALTH)).isEqualTo(100);
        assertThat(brawl.player.actor().get(HEALTH)).isEqualTo(105);
        assertThat(victimHeard.plays).containsOnlyOnce("ouch");
    }

    @ParameterizedTest
    @EnumSource(names = {"OWNER", "TEAM", "SERVER"})
    void anAmountThatReadsAHiddenValueStaysOnTheServerAndChangesNoByteWhileItWaits(Visibility visibility) {
        Attribute secret = Attribute.named("secret").visibility(visibility).build();
        Effect wound = Effect.instant("secretWound")
                .add(DAMAGE, Magnitude.source(secret))
                .build();
        Effect bash = Effect.timed("bash", ofMillis(200))
                .followUp(FollowUp.ON_APPLICATION, wound)
                .deliveredWhenSeen()
                .build();
        List<List<ByteBuffer>> received = new ArrayList<>();
        for (float value : new float[] {20, 77}) {
            Brawl brawl = brawl(bash);
            List<ByteBuffer> packets = new ArrayList<>();
            brawl.other.link().setTap(packet -> packets.add(packet.bytes()));
            brawl.player.serverActor().setBase(secret, value);

            brawl.player
                    .serverActor()
                    .spec(bash)
                    .applyTo(brawl.other.serverActor().id());
            brawl.match.run(ofMillis(150));
            received.add(List.copyOf(packets));

            assertThat(healthAheadOfServer(brawl)).isEqualTo(100);
            assertThat(brawl.other.actor().get(HEALTH)).isEqualTo(112 - value);
        }
        assertThat(received.get(0)).isNotEmpty().isEqualTo(received.get(1));
    }

    @Test
    void aSavedLandingKeepsWhatItCaptured() {
        Brawl brawl = brawl(BLOW);
        brawl.player.serverActor().setBase(POWER, 50);
        brawl.player.serverActor().spec(BLOW).applyTo(brawl.other.serverActor().id());

        World next = World.create(brawl.match.world().rules());
        Actor restored = next.restore(brawl.match.world().save(brawl.other.serverActor()))
                .actor();
        assertThat(restored.get(HEALTH)).isEqualTo(100);
        next.step(30);

        assertThat(restored.get(HEALTH)).isEqualTo(62);
    }

    @Test
    void aRetuneWhileItWaitsReachesTheLandingOnBothMachines() {
        Function<Float, Effect> jab = amount -> Effect.instant("jab")
                .add(HEALTH, -amount)
                .cue(OUCH)
                .deliveredWhenSeen()
                .build();
        Brawl brawl = new Brawl(Duel.FAR, server -> server.liveTuning(), jab.apply(20f));
        long firstTick = brawl.match.server().retune(Brawl.rules(jab.apply(40f)).build());
        brawl.match.runUntil(() -> brawl.match.world().tick() >= firstTick - 4, ofSeconds(1));
        brawl.other.client().addListener(victimHeard);

        brawl.player
                .serverActor()
                .spec(jab.apply(20f))
                .applyTo(brawl.other.serverActor().id());

        assertThat(healthAheadOfServer(brawl)).isEqualTo(60);
        assertThat(victimHeard.mispredictions).hasSize(1);
        assertThat(victimHeard.verdicts).containsExactly("+ouch");
    }
}

package dev.precast.world;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.precast.ability.Ability;
import dev.precast.ability.Actor;
import dev.precast.ability.Execution;
import dev.precast.ability.ExecutionHook;
import dev.precast.ability.PredictedExecution;
import dev.precast.ability.PredictedHook;
import dev.precast.ability.Step;
import dev.precast.actor.ActorEditor;
import dev.precast.actor.Archetype;
import dev.precast.attribute.Attribute;
import dev.precast.attribute.Visibility;
import dev.precast.effect.Effect;
import dev.precast.effect.EffectSpec;
import dev.precast.fixtures.Offline;
import dev.precast.rules.Rules;
import dev.precast.variable.FloatVariable;
import dev.precast.variable.Scope;
import dev.precast.variable.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class ExecutionHooksTest {
    private static final Attribute HEALTH =
            Attribute.named("health").initial(100).min(0).max(100).build();
    private static final Attribute SECRET =
            Attribute.named("secret").visibility(Visibility.SERVER).build();
    private static final FloatVariable NOTE =
            Variable.ofFloat("note").scope(Scope.EFFECT).build();
    private static final Effect WOUND =
            Effect.instant("wound").add(HEALTH, -60).variables(NOTE).build();
    private static final Effect HEAL = Effect.instant("heal").add(HEALTH, 25).build();

    private final List<String> log = new ArrayList<>();

    private static Ability onSelf(Effect... effects) {
        return new Ability(Ability.named("self").uses(effects)) {
            @Override
            public void onStart(Step step) {
                List.of(effects).forEach(step::applyToSelf);
            }
        };
    }

    private static ExecutionHook reacting(Consumer<Execution> code) {
        return new ExecutionHook("reacting", HEALTH) {
            @Override
            public void after(Execution execution) {
                code.accept(execution);
            }
        };
    }

    private static PredictedHook predicted(Consumer<PredictedExecution> code) {
        return new PredictedHook("predicted", HEALTH) {
            @Override
            public void before(PredictedExecution execution) {
                code.accept(execution);
            }
        };
    }

    @Test
    void aHookOnlyReactsUnlessItOverridesBefore() {
        ExecutionHook empty = new ExecutionHook("empty", HEALTH) {
            @Override
            public void before(Execution execution) {}
        };
        ExecutionHook forgiving = new ExecutionHook("forgiving", HEALTH) {
            @Override
            public void before(Execution execution) {
                super.before(execution);
                try {
                    execution.veto();
                } catch (RuntimeException e) {
                    log.add("caught");
                }
            }
        };

        assertThat(List.of(reacting(execution -> {}), empty, forgiving))
                .map(ExecutionHook::onlyReacts)
                .containsExactly(true, false, false);
    }

    @Test
    void anOverrideThatHidBehindSuperFaultsWhenItChangesAPredictedExecution() {
        AtomicBoolean enabled = new AtomicBoolean();
        Ability self = onSelf(WOUND);
        Offline game = new Offline(self, new ExecutionHook("shy", HEALTH) {
            @Override
            public void before(Execution execution) {
                super.before(execution);
                if (enabled.get()) {
                    execution.veto();
                }
            }
        });
        enabled.set(true);

        game.press(self);

        assertThat(game.faults)
                .singleElement()
                .satisfies(fault -> assertThat(fault.cause())
                        .hasMessageContaining("veto works only")
                        .hasMessageContaining("super.before"));
    }

    @Test
    void aServerHookSeesEachExecutionOfOneStepAsItLeftTheTarget() {
        Ability self = onSelf(WOUND, WOUND, HEAL);
        Offline game = new Offline(
                self,
                reacting(hit ->
                        log.add(hit.applied(HEALTH) + " to " + hit.target().get(HEALTH))));

        game.press(self);

        assertThat(log).containsExactly("-60.0 to 40.0", "-40.0 to 0.0", "25.0 to 25.0");
        assertThat(game.hero.get(HEALTH)).isEqualTo(25);
    }

    @Test
    void laterExecutionsOfTheStepCountOnTopOfWhatAServerHookWrites() {
        Ability self = onSelf(WOUND, WOUND, HEAL);
        Offline game = new Offline(self, reacting(hit -> {
            if (hit.target().get(HEALTH) == 0) {
                hit.target().setBase(HEALTH, 10);
            }
        }));

        game.press(self);

        assertThat(game.hero.get(HEALTH)).isEqualTo(35);
    }

    @Test
    void aRespawnInAServerHookKeepsTheRestOfTheStepFromTheNewLife() {
        Ability self = onSelf(WOUND, WOUND, HEAL, WOUND);
        Offline game = new Offline(self, reacting(hit -> {
            if (hit.target().get(HEALTH) == 0) {
                log.add("died");
                hit.target().respawn();
            }
        }));

        game.press(self);

        assertThat(log).containsExactly("died");
        assertThat(game.hero.get(HEALTH)).isEqualTo(100);
    }

    @Test
    void beforeFollowsTheOrderOfTheRulesAndServerHooksReactLast() {
        ExecutionHook server = new ExecutionHook("server", HEALTH) {
            @Override
            public void before(Execution hit) {
                hit.setAmount(HEALTH, hit.amount(HEALTH) / 2);
            }

            @Override
            public void after(Execution hit) {
                log.add("server after");
            }
        };
        Offline game = new Offline(WOUND, server, new PredictedHook("armour", HEALTH) {
            @Override
            public void before(PredictedExecution hit) {
                hit.setAmount(HEALTH, hit.amount(HEALTH) + 10);
            }

            @Override
            public void after(PredictedExecution hit) {
                log.add("after " + hit.applied(HEALTH));
            }

            @Override
            public void afterOnSource(PredictedExecution hit, ActorEditor source) {
                log.add("source " + source.id().value());
            }
        });
        Actor attacker = game.world.spawn(Archetype.ref("hero"));
        EffectSpec spec = attacker.spec(WOUND);

        spec.applyTo(game.hero.id());
        attacker.despawn();
        spec.applyTo(game.hero.id());

        assertThat(log).containsExactly("after -20.0", "source 2", "server after", "after -20.0", "server after");
    }

    @Test
    void aPredictedHookFaultsOnTheServerTooIfItUsesWhatAClientLacks() {
        Map<String, Consumer<PredictedExecution>> misuses = Map.of(
                "'secret' is server-only", hit -> hit.target().get(SECRET),
                "is server-only, so", hit -> hit.setAmount(SECRET, 1),
                "Visibility.PUBLIC", hit -> hit.get(NOTE));
        misuses.forEach((message, misuse) -> {
            Offline game = new Offline(WOUND, SECRET, predicted(misuse));

            game.world.spawn(Archetype.ref("hero")).spec(WOUND).applyTo(game.hero.id());

            assertThat(game.faults)
                    .singleElement()
                    .satisfies(fault -> assertThat(fault.cause()).hasMessageContaining(message));
            assertThat(game.hero.get(HEALTH)).isEqualTo(40);
        });
    }

    @Test
    void afterOnSourceCanReadTheTargetButNotChangeIt() {
        List<Consumer<PredictedExecution>> changes = List.of(
                hit -> hit.target().setBase(HEALTH, 1),
                hit -> hit.target().spec(WOUND).applyToSelf(),
                hit -> hit.set(NOTE, 1),
                hit -> hit.consume(WOUND, NOTE, 1));
        for (Consumer<PredictedExecution> change : changes) {
            List<Float> read = new ArrayList<>();
            Offline game = new Offline(WOUND, new PredictedHook("thorns", HEALTH) {
                @Override
                public void afterOnSource(PredictedExecution hit, ActorEditor source) {
                    read.add(hit.target().get(HEALTH));
                    change.accept(hit);
                }
            });

            game.world.spawn(Archetype.ref("hero")).spec(WOUND).applyTo(game.hero.id());

            assertThat(game.faults)
                    .singleElement()
                    .satisfies(fault -> assertThat(fault.cause()).hasMessageContaining("afterOnSource cannot change"));
            assertThat(read).containsExactly(40f);
            assertThat(game.hero.get(HEALTH)).isEqualTo(40);
        }
    }

    @Test
    void aPredictedHookThatSetsItselfOffIsStopped() {
        Offline game = new Offline(HEAL, predicted(hit -> hit.target().applyToSelf(HEAL)));

        game.hero.applyToSelf(HEAL);

        assertThat(game.faults)
                .singleElement()
                .satisfies(fault -> assertThat(fault.cause()).hasMessageContaining("keep setting each other off"));
    }

    @Test
    void aPredictedHookCannotWatchAServerOnlyAttribute() {
        assertThatThrownBy(() -> new Offline(new PredictedHook("nosy", SECRET) {}))
                .hasMessageContaining("Extend ExecutionHook");
    }

    @Test
    void theKindOfAHookIsInTheFingerprint() {
        assertThat(Rules.builder()
                        .add(WOUND, new PredictedHook("h", HEALTH) {})
                        .build()
                        .fingerprint())
                .isNotEqualTo(Rules.builder()
                        .add(WOUND, new ExecutionHook("h", HEALTH) {})
                        .build()
                        .fingerprint());
    }
}

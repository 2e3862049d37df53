package dev.precast.bodies;

import static dev.precast.bodies.Yard.HEALTH;
import static dev.precast.bodies.Yard.MOVER;
import static dev.precast.bodies.Yard.SPEED;
import static dev.precast.bodies.Yard.at;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precast.ability.Ability;
import dev.precast.ability.Actor;
import dev.precast.actor.Archetype;
import dev.precast.effect.Effect;
import dev.precast.json.DefinitionFiles;
import dev.precast.prediction.Fault;
import dev.precast.prediction.FaultListener;
import dev.precast.variable.Payload;
import dev.precast.variable.Variable;
import dev.precast.variable.Vec3;
import dev.precast.variable.VectorVariable;
import dev.precast.world.World;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The actions of definition files, among bodies of different shapes. */
class ActionsOnBodiesTest {
    private static final String KIT = """
        {
          version: 1, inCode: {attributes: 'health'},
          effects: {cut: {duration: 'instant', modifiers: {attribute: 'health', add: -5}}},
          abilities: {
            zap: {shape: 'plain', target: {inSight: true}, onStart: {hit: 'cut', ray: 20, toward: 'target'}},
            shoot: {shape: 'plain', target: {}, onStart: {spawn: 'bolt', speed: 20, toward: 'target'}},
            flight: {shape: 'projectile', projectile: {radius: 0.1}, onComplete: {hit: 'cut'}},
          },
          archetypes: {
            man: {abilities: ['zap', 'shoot']}, rat: {extends: 'man'}, drone: {extends: 'man'}, tower: {extends: 'man'},
            bolt: {abilities: 'flight', lifespan: '2s'},
          },
        }""";

    private static Bodies.Builder bodies() {
        return Bodies.in(Yard.floor().build())
                .add(Archetype.ref("man"), MOVER)
                .add(Archetype.ref("rat"), Mover.capsule(0.2f, 0.5f, SPEED))
                .add(Archetype.ref("drone"), Hitbox.named("hull", Shape.sphere(Vec3.ZERO, 0.4f)))
                .add(
                        Archetype.ref("tower"),
                        Hitbox.named("walls", Shape.box(at(-1, 0, -1), at(1, 3, 1)))
                                .solid());
    }

    private static Yard yard(String kit) {
        return new Yard(
                Yard.rules(bodies()).add(DefinitionFiles.parse("kit.json", kit)).build());
    }

    @ParameterizedTest
    @CsvSource({"man, rat, 0", "man, drone, 3", "tower, man, 0"})
    void aShotGoesFromTheMiddleOfOneBodyToTheMiddleOfAnother(String shooterKind, String victimKind, float height) {
        Yard yard = yard(KIT);
        Actor shooter = yard.spawn(Archetype.ref(shooterKind), Vec3.ZERO);
        Actor victim = yard.spawn(Archetype.ref(victimKind), at(0, height, 6));
        yard.run(1);

        shooter.controller().press(Ability.ref("zap"), Payload.targeting(victim.id()));
        shooter.controller().press(Ability.ref("shoot"), Payload.targeting(victim.id()));
        yard.run(60);

        assertThat(victim.get(HEALTH)).isEqualTo(90);
    }

    @Test
    void aSummonStepsAsideAndDoesNotPushItsSummoner() {
        Yard yard = summoningYard();
        Actor hero = yard.spawn(Archetype.ref("man"), Vec3.ZERO);

        hero.controller().press(Ability.ref("shoot"));
        yard.run(60);

        assertThat(hero.get(Bodies.POSITION)).isEqualTo(Vec3.ZERO);
        assertThat(hero.owned().get(0).get(Bodies.POSITION).length()).isGreaterThan(0.58f);
    }

    @Test
    void aFlightNeverDespawnsAHero() {
        World world =
                World.create(yard(KIT.replace("'shoot']", "'flight']")).world.rules());
        List<Fault> faults = new ArrayList<>();
        world.addListener((FaultListener) faults::add);
        Actor hero = world.spawn(Archetype.ref("man"));
        world.step(10);

        assertThat(hero.exists()).isTrue();
        assertThat(faults).singleElement().asString().contains("would fly and despawn archetype 'man'");
    }

    @Test
    void aSummonIgnoresItsOwnersInputUntilItIsAssignedAndSteered() {
        Yard yard = summoningYard();
        Actor hero = yard.spawn(Archetype.ref("man"), Vec3.ZERO);
        hero.controller().press(Ability.ref("shoot"));
        yard.run(60);
        Actor rat = hero.owned().get(0);

        Yard.steer(hero, 0, 1);
        hero.controller().set(Mover.LOOK, 90);
        yard.assertStill(rat);
        assertThat(rat.get(Bodies.FACING)).isZero();

        rat.setOwner(hero);
        Yard.steer(rat, 0, -1);
        yard.run(60);
        assertThat(rat.get(Bodies.POSITION.z())).isLessThan(-5);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "20 | abilities: 'flight' | 0",
                "20 | text: {} | 0",
                "0 | abilities: 'flight' | 1",
                "0 | text: {} | 1",
                "20 | abilities: 'flight', lifespan: '30s' | 1",
                "20 | lifespan: '30s' | 1"
            })
    void aBoltWithNoTimeLimitEndsAfterTenSecondsOfFlight(int speed, String bolt, int left) {
        String kit = KIT.replace("abilities: 'flight', lifespan: '2s'", bolt)
                .replace("speed: 20, toward: 'target'", "speed: " + speed)
                .replace("target: {}, ", "");
        Bodies.Builder bodies = Bodies.in(Yard.floor().build()).add(Archetype.ref("man"), MOVER);
        if (!bolt.contains("flight")) {
            bodies.add(Archetype.ref("bolt"), Projectile.ofRadius(0.1f));
        }
        Yard yard = new Yard(
                Yard.rules(bodies).add(DefinitionFiles.parse("kit.json", kit)).build());
        Actor hero = yard.spawn(Archetype.ref("man"), Vec3.ZERO);

        hero.controller().press(Ability.ref("shoot"));
        yard.run(590);
        assertThat(hero.owned()).hasSize(1);
        yard.run(20);
        assertThat(hero.owned()).hasSize(left);
    }

    @Test
    void anArchetypeInheritsItsParentsBodyUnlessItHasItsOwn() {
        Effect quick = Effect.infinite("quick").add(SPEED, 3).notSaved().build();
        String kit = KIT.replace("drone: {", "elder: {extends: 'rat'}, paladin: {extends: 'elder'}, drone: {");
        Bodies.Builder bodies = Bodies.in(Yard.floor().build())
                .add(Archetype.ref("man"), MOVER)
                .add(Archetype.ref("paladin"), Zone.of(Shape.sphere(Vec3.ZERO, 1), quick))
                .add(Archetype.ref("drone"), Hitbox.named("hull", Shape.sphere(Vec3.ZERO, 0.4f)))
                .add(Archetype.ref("tower"));
        Yard yard = new Yard(
                Yard.rules(bodies).add(DefinitionFiles.parse("kit.json", kit)).build());
        List<Actor> heirs = new ArrayList<>();
        for (String kind : List.of("elder", "paladin", "drone", "tower")) {
            heirs.add(yard.spawn(Archetype.ref(kind), at(5 * heirs.size(), 3, 0)));
        }
        yard.run(60);

        assertThat(heirs).map(heir -> heir.has(Mover.GROUNDED)).containsExactly(true, true, false, false);
        assertThat(heirs).map(heir -> heir.stacks(quick)).containsExactly(0, 1, 0, 0);
    }

    @ParameterizedTest
    @CsvSource({"man", "tower"})
    void aProjectileFromCodeLeavesItsThrowerUnharmed(String shooterKind) {
        Bodies.Builder bodies = bodies().add(
                        Archetype.ref("bolt"),
                        Projectile.ofRadius(0.1f).meeting(Filter.ANYONE).hitting(Effect.ref("cut")));
        Yard yard = new Yard(Yard.rules(bodies)
                .add(DefinitionFiles.parse("kit.json", KIT.replace("abilities: 'flight', ", "")))
                .build());
        Actor shooter = yard.spawn(Archetype.ref(shooterKind), Vec3.ZERO);
        Actor victim = yard.spawn(Archetype.ref("man"), at(0, 0, 6));
        yard.run(1);

        shooter.controller().press(Ability.ref("shoot"), Payload.targeting(victim.id()));
        yard.run(60);

        assertThat(List.of(shooter, victim)).map(actor -> actor.get(HEALTH)).containsExactly(100f, 95f);
    }

    @Test
    void aSummonObeysVariablesOfItsOwn() {
        VectorVariable way = Variable.ofVector2("way").build();
        String kit = KIT.replace("speed: 20, toward: 'target'", "speed: 0")
                .replace("target: {}, ", "")
                .replace("abilities: 'flight', ", "");
        Bodies.Builder bodies = bodies().add(Archetype.ref("bolt"), MOVER.steeredBy(way, Mover.LOOK));
        Yard yard = new Yard(
                Yard.rules(bodies).add(DefinitionFiles.parse("kit.json", kit)).build());
        Actor hero = yard.spawn(Archetype.ref("man"), Vec3.ZERO);
        hero.controller().press(Ability.ref("shoot"));
        yard.run(30);

        hero.owned().get(0).set(way, new Vec3(0, 1));
        yard.run(60);

        assertThat(hero.owned().get(0).get(Bodies.POSITION.z())).isGreaterThan(5);
    }

    /** In this yard, "shoot" summons a rat. */
    private static Yard summoningYard() {
        return yard(KIT.replace("spawn: 'bolt', speed: 20, toward: 'target'", "spawn: 'rat'")
                .replace("target: {}, ", ""));
    }
}

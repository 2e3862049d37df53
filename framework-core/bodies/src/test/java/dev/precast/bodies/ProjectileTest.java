package dev.precast.bodies;

import static dev.precast.bodies.Yard.HEALTH;
import static dev.precast.bodies.Yard.assertNear;
import static dev.precast.bodies.Yard.at;
import static dev.precast.bodies.Yard.floor;
import static dev.precast.bodies.Yard.positionOf;
import static dev.precast.bodies.Yard.quad;
import static dev.precast.bodies.Yard.withHero;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precast.ability.Ability;
import dev.precast.ability.Actor;
import dev.precast.ability.Step;
import dev.precast.actor.Archetype;
import dev.precast.effect.Effect;
import dev.precast.tag.Tag;
import dev.precast.variable.Payload;
import dev.precast.variable.Scope;
import dev.precast.variable.Variable;
import dev.precast.variable.Vec3;
import dev.precast.variable.VectorVariable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProjectileTest {
    private static final Tag GUARDING = Tag.of("Guarding");
    private static final Effect WOUND = Effect.instant("wound").add(HEALTH, -10).build();
    private static final Archetype BOLT =
            Archetype.named("bolt").lifespan(ofSeconds(20)).build();
    private static final VectorVariable AIM =
            Variable.ofVector3("aim").scope(Scope.PAYLOAD).range(-9999, 9999).build();
    private static final Ability SHOOT = new Ability(Ability.named("shoot").uses(AIM, BOLT)) {
        @Override
        public void onStart(Step step) {
            Projectile.launch(step, BOLT, step.get(Bodies.POSITION).plus(0, 1, 0), step.get(AIM));
        }
    };
    private static final Projectile PLAIN = Projectile.ofRadius(0.1f).hitting(WOUND);

    private final List<Vec3> impacts = new ArrayList<>();
    private Yard yard;
    private Actor shooter;

    private void begin(Level.Builder level, Projectile projectile) {
        yard = new Yard(
                withHero(level).add(BOLT, projectile.onImpact((step, contact) -> impacts.add(contact.point()))), SHOOT);
        shooter = yard.hero(0, 0, 0);
        shooter.grant(SHOOT);
    }

    private Actor shoot(Vec3 velocity) {
        shooter.activate(SHOOT, Payload.of(AIM, velocity));
        return yard.world.actors().get(yard.world.actors().size() - 1);
    }

    @ParameterizedTest
    @ValueSource(floats = {10, 150, 9000})
    void itNeverPassesAThinWall(float speed) {
        begin(quad(floor(), at(9, -9, -9), at(9, 9, -9), at(9, 9, 9), at(9, -9, 9)), PLAIN);
        Actor sheltered = yard.hero(10, 0, 0);
        Actor bolt = shoot(at(speed, 0, 0));
        yard.run(70);
        assertThat(bolt.exists()).isFalse();
        assertThat(impacts).containsExactly(at(9, 1, 0));
        assertThat(sheltered.get(HEALTH)).isEqualTo(100);
    }

    @ParameterizedTest
    @ValueSource(floats = {5, 9000})
    void itPiercesSoManyEnemiesOnceEachAndPassesAllies(float speed) {
        begin(floor(), PLAIN.piercing(2));
        shooter.setTeam(1);
        List<Actor> row =
                IntStream.range(1, 6).mapToObj(x -> yard.hero(x, 0, 0)).toList();
        row.get(1).setTeam(1);
        shoot(at(speed, 0, 0));
        yard.run(90);
        assertThat(row).map(actor -> actor.get(HEALTH)).containsExactly(90f, 100f, 90f, 90f, 100f);
        assertThat(shooter.get(HEALTH)).isEqualTo(100);
    }

    @Test
    void aHardLandingIsAnImpactThoughNothingBounces() {
        begin(floor(), PLAIN.withGravity(20).bouncing(Projectile.ALWAYS, 0, 1));
        shoot(at(5, -20, 0));
        yard.run(120);

        assertThat(impacts).hasSize(1);
    }

    @Test
    void itFallsOnTheExactArc() {
        begin(floor(), PLAIN.withGravity(10));
        Actor bolt = shoot(at(3, 10, 0));
        yard.run(60);
        assertNear(positionOf(bolt), at(3, 6, 0), 1e-3);
    }

    @Test
    void itRicochetsSoManyTimes() {
        begin(floor().box(at(2, 0, -99), at(3, 3, 99)).box(at(-3, 0, -99), at(-2, 3, 99)), PLAIN.bouncing(2, 1, 0));
        Actor bolt = shoot(at(600, 0, 600));
        yard.run(2);
        assertThat(bolt.exists()).isFalse();
        assertThat(impacts).hasSize(3);
        assertNear(impacts.get(2), at(2, 1, 9.5), 1e-3);
    }

    @ParameterizedTest
    @ValueSource(floats = {0, 15})
    void aGrenadeComesToRestAlsoOnASlope(float degrees) {
        begin(
                Level.named("hill")
                        .box(Shape.box(at(-99, -2, -99), at(99, 0, 99)).rotated(at(0, 0, 1), degrees)),
                PLAIN.withGravity(20).bouncing(Projectile.ALWAYS, 0.5f, 0.6f));
        Actor grenade = shoot(at(5, 5, 1));
        yard.run(400);
        assertThat(impacts.size()).isBetween(2, 8);
        yard.assertStill(grenade);
        assertThat(Space.of(yard.world).overlapsLevel(Shape.sphere(positionOf(grenade), 0.09f)))
                .isFalse();
        assertThat(Space.of(yard.world).overlapsLevel(Shape.sphere(positionOf(grenade), 0.11f)))
                .isTrue();
    }

    @Test
    void aDeflectedBoltIsTheDeflectorsAndHurtsTheShooter() {
        begin(floor(), PLAIN.deflectedBy(GUARDING));
        Actor guard = yard.hero(5, 0, 0);
        guard.setTeam(2);
        guard.addTag(GUARDING);
        Actor bolt = shoot(at(30, 0, 0));
        yard.run(12);
        Actor returned = yard.world.actors().get(2);
        assertThat(bolt.exists()).isFalse();
        assertThat(List.of(returned.owner(), returned.team())).containsExactly(guard.id(), 2);
        yard.run(12);
        assertThat(List.of(shooter.get(HEALTH), guard.get(HEALTH))).containsExactly(90f, 100f);
    }
}

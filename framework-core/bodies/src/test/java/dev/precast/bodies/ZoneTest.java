package dev.precast.bodies;

import static dev.precast.bodies.Yard.HERO;
import static dev.precast.bodies.Yard.SPEED;
import static dev.precast.bodies.Yard.at;
import static dev.precast.bodies.Yard.floor;
import static dev.precast.bodies.Yard.steer;
import static dev.precast.bodies.Yard.withHero;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.precast.ability.Actor;
import dev.precast.effect.Effect;
import dev.precast.effect.EffectBuilder;
import dev.precast.effect.Stacking;
import dev.precast.tag.Tag;
import dev.precast.tag.TagQuery;
import dev.precast.variable.Vec3;
import dev.precast.world.Restored;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ZoneTest {
    private static final Tag LIT = Tag.of("Lit");
    private static final Effect QUICK =
            Effect.infinite("quick").add(SPEED, 3).notSaved().build();
    private static final Zone AURA = Zone.of(Shape.sphere(at(0, 1, 0), 3), QUICK)
            .affecting(Filter.ALLIES)
            .when(TagQuery.all(LIT));

    @Test
    void anAuraHoldsOnAlliesInsideItAndDoesNotStack() {
        Yard yard = new Yard(withHero(floor()).add(HERO, AURA));
        List<Actor> heroes = List.of(
                yard.hero(0, 0, 0),
                yard.hero(0, 0, 1),
                yard.hero(3.3, 0, 0),
                yard.hero(-3.5, 0, 0),
                yard.hero(0, 0, -1));
        heroes.subList(0, 4).forEach(hero -> hero.setTeam(1));
        heroes.subList(0, 2).forEach(hero -> hero.addTag(LIT));
        yard.run(1);
        assertThat(heroes).map(hero -> hero.get(SPEED)).containsExactly(9f, 9f, 9f, 6f, 6f);
        heroes.get(0).despawn();
        heroes.get(1).removeTag(LIT);
        yard.run(1);
        assertThat(heroes.subList(1, 5)).map(hero -> hero.get(SPEED)).containsOnly(6f);
    }

    @Test
    void aZoneOfTheLevelOutlastsARespawnAndIsNotSaved() {
        Yard yard = new Yard(withHero(floor()).zones(Zone.of(Shape.box(at(-1, 0, -1), at(1, 1, 1)), QUICK)));
        Actor hero = yard.hero(0, 0, 0);
        hero.respawn();
        yard.run(1);
        assertThat(hero.stacks(QUICK)).isOne();
        Restored elsewhere = Yard.of(floor()).world.restore(yard.world.save(hero));
        assertThat(elsewhere.leftOut()).isEmpty();
        assertThat(elsewhere.actor().get(SPEED)).isEqualTo(6);
        steer(hero, 1, 0);
        yard.run(30);
        assertThat(hero.stacks(QUICK)).isZero();
    }

    @Test
    void anEffectThatWouldBeSavedIsRefused() {
        Zone zone =
                Zone.of(Shape.sphere(Vec3.ZERO, 1), Effect.infinite("sticky").build());
        assertThatThrownBy(() -> new Yard(withHero(floor()).zones(zone)))
                .hasMessageContainingAll("effect 'sticky'", "notSaved()");
    }

    @ParameterizedTest
    @CsvSource({"0, false", "0, true", "1, false", "1, true", "3, false", "3, true"})
    void aZoneTakesBackOnlyWhatItApplied(int stackLimit, boolean appliedInside) {
        EffectBuilder settings = Effect.infinite("slow").add(SPEED, -1).notSaved();
        Effect slow = (stackLimit == 0 ? settings : settings.stacking(Stacking.perTarget(stackLimit))).build();
        Yard yard = new Yard(withHero(floor()).zones(Zone.of(Shape.box(at(-1, 0, -1), at(1, 1, 1)), slow)));
        Actor hero = yard.hero(appliedInside ? 0 : -3, 0, 0);

        hero.spec(slow).level(2).applyToSelf();
        steer(hero, 1, 0);
        yard.run(120);

        assertThat(hero.stacks(slow)).isOne();
        assertThat(hero.effect(0).level()).isEqualTo(2);
    }

    @Test
    void aSaveHoldsNothingOfAZone() {
        Effect slow = Effect.infinite("slow")
                .notSaved()
                .stacking(Stacking.perTarget(5))
                .build();
        Yard swamp = new Yard(withHero(floor()).zones(Zone.of(Shape.sphere(Vec3.ZERO, 1), slow)));
        String save = swamp.world.save(swamp.hero(0, 0, 0));
        assertThat(Yard.of(floor()).world.restore(save).leftOut()).isEmpty();

        Actor hero = swamp.world.restore(save).actor();
        hero.set(Bodies.POSITION, at(9, 0, 0));
        hero.spec(slow).stacks(3).applyToSelf();
        swamp.run(1);
        assertThat(hero.stacks(slow)).isEqualTo(3);
    }
}

package dev.precast.world;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precast.ability.Ability;
import dev.precast.ability.Actor;
import dev.precast.actor.Archetype;
import dev.precast.attribute.Attribute;
import dev.precast.effect.Effect;
import dev.precast.effect.Magnitude;
import dev.precast.rules.Rules;
import dev.precast.variable.ActorVariable;
import dev.precast.variable.Variable;
import java.io.IOException;
import java.io.InputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The frozen sample of version 3 must always open, with all that this version has added. */
class SaveVersionThreeTest {
    private static final Attribute POWER = Attribute.named("power").initial(10).build();
    private static final Attribute ARMOUR = Attribute.named("armour").build();
    private static final ActorVariable RIVAL = Variable.ofActor("rival").build();
    private static final Ability BOLT = new Ability(Ability.named("bolt"));
    private static final Effect CURSE =
            Effect.timed("curse", ofSeconds(2)).add(ARMOUR, -1).build();

    /** The sample was made with a scale of one, by a server at 30 ticks a second that did not know the curse. */
    private static Rules.Builder rules(int scale) {
        Attribute most = Attribute.named("most").initial(100 * scale).build();
        return Rules.builder()
                .add(
                        RIVAL,
                        Attribute.named("mana")
                                .initial(100)
                                .max(most)
                                .keepRatio()
                                .build(),
                        Effect.timed("ward", Magnitude.source(POWER).times(scale))
                                .add(ARMOUR, Magnitude.source(POWER).times(scale))
                                .build(),
                        Archetype.named("hero")
                                .ability(BOLT, scale)
                                .lifespan(ofSeconds(3L * scale))
                                .build());
    }

    private static String sample(String name) throws IOException {
        try (InputStream in = SaveVersionThreeTest.class.getResourceAsStream(name)) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void theSampleFindsItsSourceFollowsTheRulesAndKeepsItsTimers(int scale) throws IOException {
        World world = World.create(rules(scale).add(CURSE).build());
        Actor witch = world.restore(sample("saved-actor-3-source.json")).actor();
        Restored restored = world.restore(sample("saved-actor-3.json"));
        Actor hero = restored.actor();

        assertThat(restored.leftOut()).isEmpty();
        assertThat(hero.get(RIVAL)).isEqualTo(witch.id());
        assertThat(hero.findEffect(Effect.ref("ward")).source()).isEqualTo(witch.id());
        assertThat(hero.get(ARMOUR)).isEqualTo(7 * scale - 1);
        assertThat(hero.get(Attribute.ref("mana"))).isEqualTo(100 * scale);
        assertThat(hero.ability(BOLT).level()).isEqualTo(scale);
        assertThat(hero.findEffect(CURSE).duration().endTick()).isEqualTo(120);

        world.step(179);
        assertThat(hero.exists()).isTrue();
        world.step();
        assertThat(hero.exists()).isFalse();
    }

    @Test
    void everySaveIsWrittenAsVersionThree() {
        World world = World.create(rules(1).build());

        assertThat(world.save(world.spawn(Archetype.ref("hero")))).startsWith("{\"version\":3,");
    }

    @Test
    void aLifespanFromAPatchDoesNotEndAnActorThatHadNone() {
        Archetype pet = Archetype.named("pet").build();
        World before = World.create(Rules.builder().add(pet).build());
        Actor old = before.spawn(pet);
        before.step(120);
        World after = World.create(Rules.builder()
                .add(Archetype.named("pet").lifespan(ofSeconds(1)).build())
                .build());

        Actor again = after.restore(before.save(old)).actor();
        after.step(120);

        assertThat(again.exists()).isTrue();
    }
}

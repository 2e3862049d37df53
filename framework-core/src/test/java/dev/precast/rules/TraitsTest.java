package dev.precast.rules;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.precast.ability.Ability;
import dev.precast.attribute.Attribute;
import dev.precast.effect.Effect;
import dev.precast.effect.EffectTraits;
import dev.precast.json.DefinitionFiles;
import org.junit.jupiter.api.Test;

/** A tooltip gets the numbers that happen. */
class TraitsTest {
    @Test
    void anAbilityHasTheCostThatAFileGaveIt() {
        Attribute stamina = Attribute.named("stamina").build();
        Ability dash = new Ability(Ability.named("dash").cost(stamina, 25));
        Rules rules = Rules.builder()
                .add(dash)
                .add(
                        DefinitionFiles.parse(
                                "kit.json",
                                "{ version: 1, inCode: { attributes: 'stamina' }, abilities: { dash: { cost: { stamina: 40 } } } }"))
                .build();

        assertThat(rules.traits(dash).costs().get(Attribute.ref("stamina")).constant())
                .contains(40f);
    }

    @Test
    void anEffectHasTheDurationThatARetuneGaveItUnderAnyOfItsNames() {
        Effect stun = Effect.timed("stun", ofSeconds(1)).build();
        Rules longer =
                Rules.builder().add(Effect.timed("stun", ofSeconds(2)).build()).build();
        Rules retuned = Rules.builder().add(stun).build().withNumbers(longer.numbers());

        assertThat(retuned.traits(stun).duration()).hasToString("2");
        assertThat(retuned.traits(Effect.ref("stun")).duration()).hasToString("2");
        assertThatThrownBy(() -> EffectTraits.of(Effect.ref("stun"))).hasMessageContaining("Rules.traits");
    }

    @Test
    void twoCostsFromOnePoolAreAddedUp() {
        Attribute mana = Attribute.named("mana").build();
        Ability bolt = new Ability(Ability.named("bolt").cost(mana, 10).cost(mana, 5));

        assertThat(Rules.builder()
                        .add(bolt)
                        .build()
                        .traits(bolt)
                        .costs()
                        .get(mana)
                        .constant())
                .contains(15f);
    }
}

package dev.precast.json;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.precast.ability.Ability;
import dev.precast.attribute.Attribute;
import dev.precast.effect.Effect;
import dev.precast.effect.internal.EffectSettings;
import dev.precast.effect.internal.Read;
import dev.precast.id.Definition;
import dev.precast.rules.InvalidRulesException;
import dev.precast.rules.Rules;
import dev.precast.shape.ToggleAbility;
import dev.precast.variable.FloatVariable;
import dev.precast.variable.Scope;
import dev.precast.variable.Variable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FilesWithCodeTest {
    private static final String BURN =
            "{version: 1, attributes: {health: {}},\n effects: {burn: {duration: 'instant',\n modifiers: {attribute: 'health', add: {setByCaller: 'damage'}}}}}";

    private static void assertRefused(String text, String start, Definition... code) {
        assertThatThrownBy(() -> Rules.builder()
                        .add(DefinitionFiles.parse("kit.json", text))
                        .add(code)
                        .build())
                .isInstanceOf(InvalidRulesException.class)
                .hasMessageStartingWith(start);
    }

    @Test
    void theExampleInTheManualTunesAnAbilityThatIsWrittenInCode(@TempDir Path folder) throws IOException {
        String manual = Files.readString(Path.of("../docs/definition-files.md"));
        Path kit = Files.writeString(folder.resolve("kit.json"), manual.split("```(jsonc)?", 3)[1]);
        Ability dash = new Ability(Ability.named("dash").cooldown(ofSeconds(9)));

        // docs:begin definition-files
        Rules rules = Rules.builder().add(DefinitionFiles.read(kit)).add(dash).build();
        Attribute stamina = Attribute.ref("stamina");
        // docs:end definition-files

        assertThat(rules.traits(dash).cooldowns().get(dash.cooldownTag()).constant())
                .contains(0.3f);
        assertThat(rules.traits(dash).costs()).containsOnlyKeys(stamina);
    }

    @Test
    void aSetByCallerValueIsTheVariableFromCodeWithItsRange() {
        FloatVariable damage =
                Variable.ofFloat("damage").scope(Scope.EFFECT).range(0, 50).build();
        Rules rules = Rules.builder()
                .add(DefinitionFiles.parse("kit.json", BURN))
                .add(damage)
                .build();

        Read read = EffectSettings.of(rules.traits(Effect.ref("burn"))).reads().get(0);
        assertThat(rules.resolve(Variable.class, read.subject())).isSameAs(damage);
    }

    @Test
    void aSetByCallerValueMustBeAFloatOfEffectScopeInCode() {
        assertRefused(
                BURN,
                "kit.json:3: variable 'damage' is used but never defined. Did you mean 'damge'?",
                Variable.ofFloat("damge").build());
        assertRefused(
                BURN,
                "kit.json:2: effect 'burn' uses variable 'damage', which is not of EFFECT scope",
                Variable.ofFloat("damage").build());
        assertRefused(
                BURN,
                "kit.json:2: effect 'burn' takes a magnitude from variable 'damage', which is not a float",
                Variable.ofInt("damage").scope(Scope.EFFECT).build());
    }

    @Test
    void aCastTimeIsRefusedForAnAbilityThatHasNoWindUp() {
        assertRefused(
                "{version: 1,\n abilities: {sprint: {castTime: '1s'}}}",
                "kit.json:2: ability 'sprint' is given a 'castTime', but is no CastTimeAbility",
                new ToggleAbility(Ability.named("sprint")));
    }

    @Test
    void aTagUnderInCodeIsToldWhereItBelongs() {
        assertRefused(
                "{version: 1, inCode: {tags: 'State.Stunned'}}",
                "kit.json:1: unknown key 'tags' in 'inCode'. Tags and cues go under the file's own");
    }

    @Test
    void whatTheRulesRefuseHasItsFileAndLine() {
        assertRefused(
                "{version: 1,\n abilities: {dsah: {}}}",
                "kit.json:2: ability 'dsah' is used but never defined. Did you mean 'dash'?",
                new Ability(Ability.named("dash")));
        assertRefused(
                "{version: 1,\n attributes: {mana: {}}}",
                "kit.json:2: attribute 'mana' is defined twice",
                Attribute.named("mana").initial(1).build());
        assertRefused(
                "{version: 1,\n inCode: {effects: 'stun'}}", "kit.json:2: effect 'stun' is used but never defined");
    }
}

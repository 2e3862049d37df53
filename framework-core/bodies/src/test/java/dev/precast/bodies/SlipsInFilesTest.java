package dev.precast.bodies;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.precast.ability.Ability;
import dev.precast.ability.Tuning;
import dev.precast.effect.Magnitude;
import dev.precast.json.DefinitionFiles;
import dev.precast.rules.Rules;
import dev.precast.world.World;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each slip of a designer's gets one message, with its line and its cause. */
class SlipsInFilesTest {
    private static final String KIT = """
        {
          version: 1, tags: ['State.Stunned'],
          attributes: {health: {initial: 100}, damage: {drains: 'health'}},
          effects: {
            cut: {duration: 'instant',
              modifiers: {attribute: 'damage', add: 5}},
            mark: {duration: '1s'},
          },
          abilities: {
            slash: {shape: 'plain', blockedBy: 'State.Stunned', numbers: {range: 2, arc: 120},
              onStart: {hit: 'cut', reach: 'range', degrees: 'arc'}},
            thrust: {extends: 'slash', numbers: {range: 4, arc: 30}},
            shoot: {shape: 'plain', numbers: {shots: 2, far: 9}, target: {range: 'far'},
              onStart: {spawn: 'bolt', count: 'shots', speed: 20}},
            flight: {shape: 'projectile', numbers: {size: 0.2}, projectile: {radius: 'size'}},
            heal: {shape: 'channel', pulseInterval: '1s', owns: 'State.Stunned'},
            lunge: {shape: 'plain', phases: [{name: 'rush', duration: '1s'}], times: {rush: '2s'}},
          },
          archetypes: {bolt: {abilities: 'flight'}},
        }""";

    private static Rules.Builder builder(String text) {
        return Bodies.in(Level.named("void").build())
                .build()
                .addTo(Rules.builder().add(DefinitionFiles.parse("kit.json", text)));
    }

    private static Rules rules(String right, String wrong) {
        assertThat(KIT).containsOnlyOnce(right);
        return builder(KIT.replace(right, wrong)).build();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        arc: 120 | arc: 360 | 11: ability 'slash' has 360 for its number 'arc', but 'degrees' takes a number from 0 to 180
        arc: 30 | arc: [90, 180, 270] | 11: ability 'thrust' has 270 for its number 'arc' at level 3, but
        range: 2 | range: -2 | 11: ability 'slash' has -2 for its number 'range', but 'reach' takes a number of zero or more.
        shots: 2 | shots: 2.5 | 14: ability 'shoot' has 2.5 for its number 'shots', but 'count' takes a whole number from 0 to 64.
        speed: 20 | speed: {byLevel: [2, 1], plus: -2} | 14: ability 'shoot' has -1 for its number 'onStart.1.speed' at level 2,
        far: 9 | far: -9 | 13: ability 'shoot' has -9 for its number 'far', but 'range' takes
        size: 0.2 | size: -1 | 15: ability 'flight' has -1 for its number 'size', but 'radius' takes
        range: 4 | rnage: 4 | 12: 'rnage' under 'numbers' replaces nothing, and nothing in the entry uses it. Did you mean 'range'?
        range: 4 | length: 4 | 12: 'length' under 'numbers' replaces nothing, and nothing in the entry uses it. The entry inherits arc, range.
        rush: '2s' | rsuh: '2s' | 17: 'rsuh' under 'times' replaces nothing, and nothing in the entry uses it. Did you mean 'rush'?
        add: 5 | add: -5 | 5: effect 'cut' adds -5 to the meta attribute 'damage', where a negative amount does nothing.
        add: 5 | add: [5, -6] | 5: effect 'cut' adds -6 to the meta attribute 'damage' at level 2,
        abilities: 'flight' | `` | 14: ability 'shoot' gives a 'speed' to archetype 'bolt', which nothing moves.
        , speed: 20 | `` | 14: ability 'shoot' spawns archetype 'bolt' with no 'speed'
        """)
    void whatLoadsButCannotWorkIsAWarning(String right, String wrong, String warning) {
        assertThat(rules(right, wrong).warnings()).singleElement().asString().startsWith("kit.json:" + warning);
    }

    @Test
    void whatIsMeantGetsNoWarning() {
        assertThat(builder(KIT).build().warnings()).isEmpty();
        assertThat(rules("speed: 20", "speed: 0").warnings()).isEmpty();
        assertThat(rules("arc: 120", "arc: 180, shake: 3").warnings()).isEmpty();
    }

    @Test
    void aTuningIsHeldToTheRangesToo() {
        Tuning wide = Tuning.of("slash").withNumbers(Map.of("arc", Magnitude.of(200)));

        assertThat(builder(KIT).add(wide).build().warnings())
                .singleElement()
                .asString()
                .contains("has 200 for its number 'arc'");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        add: 5}}, | add: 5}, | 5: a bracket is never closed. To judge by the indentation, it is a { on this line.
        add: 5}}, | add: 5}} | 6: cannot be read as JSON: a comma is missing after a value on this line.
        'instant', | 'instant' | 5: cannot be read as JSON: a comma is missing after a value on this line.
        pulseInterval: '1s' | pulseInterval: 1s | 16: cannot be read as JSON: Unexpected character ('s'
        blockedBy: 'State.Stunned' | blockedBy: 'Stunned' | 10: unknown tag 'Stunned'. Did you mean 'State.Stunned'?
        spawn: 'bolt' | spawn: 'flight' | 14: unknown archetype 'flight'. That is the name of an ability, but an archetype belongs here.
        shape: 'channel', | `` | 16: 'owns' needs a 'shape', such as "shape": "channel".
        """)
    void anErrorNamesTheLineOfTheSlip(String right, String wrong, String problem) {
        assertThatThrownBy(() -> rules(right, wrong)).hasMessageStartingWith("kit.json:" + problem);
    }

    @Test
    void extendingATuningIsSaidToMakeNoAbility() {
        Rules.Builder rules = builder("{version: 1, abilities: {brace: {cooldown: '1s'}, brace2: {extends: 'brace'}}}")
                .add(new Ability(Ability.named("brace")));

        assertThatThrownBy(rules::build)
                .hasMessageEndingWith("only tunes an ability in code, and so does an entry that extends it.");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        reach: 'range' | reach: 3 | 'slash' differs in more than its numbers: it gains number 'onStart.1.reach'.
        blockedBy | requires | 'slash' differs in more than its numbers: it gains requires 'State.Stunned', and loses blockedBy 'State.Stunned'.
        """)
    void aRefusedRetuneNamesTheSetting(String right, String wrong, String problem) {
        World world = World.create(builder(KIT).build());

        assertThatThrownBy(() -> world.retune(rules(right, wrong), 1)).hasMessageContaining(problem);
    }
}

package dev.precast.effect;

import static dev.precast.actor.Explanation.Status.APPLIED;
import static dev.precast.actor.Explanation.Status.INHIBITED;
import static dev.precast.actor.Explanation.Status.OUTRANKED;
import static dev.precast.actor.Explanation.Status.OVERRIDDEN;
import static dev.precast.actor.Explanation.Status.UNKNOWN;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.precast.ability.Ability;
import dev.precast.ability.Actor;
import dev.precast.actor.ActorView;
import dev.precast.actor.Archetype;
import dev.precast.actor.Explanation;
import dev.precast.actor.Explanation.Status;
import dev.precast.actor.Explanation.Term;
import dev.precast.attribute.Attribute;
import dev.precast.fixtures.Explanations;
import dev.precast.fixtures.RandomEffects;
import dev.precast.prediction.FaultListener;
import dev.precast.rules.Rules;
import dev.precast.tag.Tag;
import dev.precast.tag.TagQuery;
import dev.precast.world.MatchRecorder;
import dev.precast.world.Playback;
import dev.precast.world.Recording;
import dev.precast.world.World;
import java.io.ByteArrayOutputStream;
import java.util.EnumSet;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ExplainTest {
    private static final Attribute CAP =
            Attribute.named("armourCap").initial(37).build();
    private static final Attribute ARMOUR =
            Attribute.named("armour").initial(20).min(0).max(CAP).build();
    private static final Attribute BLOCK =
            Attribute.named("block").derivedFrom(ARMOUR, 2).max(30).build();
    private static final Tag MOVING = Tag.of("Moving");
    private static final Effect PLATE = Effect.infinite("plate")
            .add(ARMOUR, 10)
            .stacking(Stacking.perTarget(3))
            .build();
    private static final Effect BRACE = Effect.infinite("brace")
            .add(ARMOUR, 5)
            .activeWhile(TagQuery.none(MOVING))
            .build();
    private static final Effect WARD = aura("ward", 10);
    private static final Effect GREATER_WARD = aura("greaterWard", 25);
    private static final Effect SUNDER =
            Effect.infinite("sunder").override(ARMOUR, -5).build();
    private static final Ability CAST = new Ability(Ability.named("cast").lasts(ofSeconds(1)));
    private static final Ability SING = new Ability(Ability.named("sing").lasts(ofSeconds(2)));
    private static final Archetype HERO =
            Archetype.named("hero").abilities(CAST, SING).build();
    private static final Rules RULES = Rules.builder()
            .add(HERO, BLOCK, PLATE, BRACE, WARD, GREATER_WARD, SUNDER)
            .build();

    private final World world = World.create(RULES);
    private final Actor knight = world.spawn(HERO);
    private final Actor priest = world.spawn(HERO);

    private static Effect aura(String name, float percent) {
        return Effect.infinite(name)
                .modifier(Modifier.of(ARMOUR, Operation.PERCENT, Magnitude.of(percent))
                        .strongestIn("aura"))
                .build();
    }

    @Test
    void itNamesEachModifierWhatBecameOfItAndTheBound() {
        knight.applyToSelf(PLATE);
        knight.applyToSelf(PLATE);
        knight.applyToSelf(BRACE);
        priest.spec(WARD).applyTo(knight.id());
        priest.spec(GREATER_WARD).applyTo(knight.id());
        knight.addTag(MOVING);

        // docs:begin attributes-explain
        Explanation why = knight.explain(ARMOUR);
        // docs:end attributes-explain

        assertThat(why).hasToString("""
                armour is 37
                  base 20
                  +20 from effect 'plate' (2 stacks), by actor 1
                  +5 from effect 'brace', by actor 1: inhibited
                  +10% from effect 'ward', by actor 2: outranked
                  +25% from effect 'greaterWard', by actor 2
                  50 cut to the maximum of 37, attribute 'armourCap'""");
        assertThat(why.terms().get(3))
                .isEqualTo(new Term(GREATER_WARD, priest.id(), 1, Operation.PERCENT, 25, APPLIED));
        assertThat(why.unbounded()).isEqualTo(50);
    }

    @Test
    void anOverrideSetsTheRestAsideAndTheNewestWins() {
        knight.applyToSelf(SUNDER);
        knight.applyToSelf(PLATE);
        priest.spec(SUNDER).applyTo(knight.id());

        Explanation why = knight.explain(ARMOUR);
        assertThat(why.terms()).extracting(Term::status).containsExactly(OUTRANKED, OVERRIDDEN, APPLIED);
        assertThat(why.unbounded()).isEqualTo(-5);
        assertThat(why.toString()).endsWith("-5 raised to the minimum of 0");
    }

    @Test
    void aDerivedBaseNamesItsInputsAndItsBound() {
        assertThat(knight.explain(BLOCK))
                .hasToString("block is 30\n  base 30, derived from armour: 40 cut to the maximum of 30");
    }

    @Test
    void aPlaybackKnowsTheEffectsButNotTheirAmounts() {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        MatchRecorder recorder = world.record(file, Runnable::run);
        knight.applyToSelf(PLATE);
        knight.controller().press(CAST);
        world.step(5);
        recorder.close();
        Playback playback = World.builder(RULES).buildPlayback(Recording.of(file.toByteArray()));
        playback.step(3);
        ActorView played = playback.find(knight.id());

        Explanation why = played.explain(ARMOUR);
        assertThat(why.isComplete()).isFalse();
        assertThat(why.value()).isEqualTo(30);
        assertThat(why.terms()).containsExactly(new Term(PLATE, knight.id(), 1, Operation.ADD, Double.NaN, UNKNOWN));
        assertThat(played.runningAbility(0)).isEqualTo(CAST);
    }

    @Test
    void underRandomEffectsTheTermsComeToTheRealValue() {
        Set<Status> met = EnumSet.noneOf(Status.class);
        int clamps = 0;
        for (int seed = 0; seed < 150; seed++) {
            RandomEffects dice = new RandomEffects(seed);
            World random = World.create(dice.rules().add(HERO).build());
            random.addListener((FaultListener) fault -> {});
            Actor one = random.spawn(HERO);
            Actor other = random.spawn(HERO);
            for (int move = 0; move < 80; move++) {
                dice.move().make(dice.chance(50) ? one : other, one);
                random.step(dice.random.nextInt(3));
                for (Attribute attribute : RandomEffects.VALUES) {
                    Explanation why = one.explain(attribute);
                    assertThat(why.isComplete()).as("seed %d: %s", seed, why).isTrue();
                    Explanations.assertAddsUp(why, one);
                    why.terms().forEach(term -> met.add(term.status()));
                    clamps += why.unbounded() == why.value() ? 0 : 1;
                }
            }
        }
        assertThat(met).containsExactly(APPLIED, INHIBITED, OUTRANKED, OVERRIDDEN);
        assertThat(clamps).isPositive();
    }

    @Test
    void aViewListsItsRunningAbilities() {
        assertThat(knight.runningAbilityCount()).isZero();
        knight.controller().press(CAST);
        knight.controller().press(SING);
        world.step(30);
        assertThat(knight.runningAbilityCount()).isEqualTo(2);
        assertThat(Set.of(knight.runningAbility(0), knight.runningAbility(1))).containsOnly(CAST, SING);

        world.step(60);
        assertThat(knight.runningAbility(0)).isEqualTo(SING);
        assertThatThrownBy(() -> knight.runningAbility(1)).hasMessageContaining("actor 1 has 1");
    }
}

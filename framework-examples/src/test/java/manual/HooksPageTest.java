package manual;

import static game.Hero.STAMINA;
import static game.Hero.X;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.precast.ability.Ability;
import dev.precast.ability.ActivationCheck;
import dev.precast.ability.Actor;
import dev.precast.ability.Authority;
import dev.precast.ability.Cosmetic;
import dev.precast.ability.Signal;
import dev.precast.ability.Step;
import dev.precast.actor.ActorView;
import dev.precast.actor.Archetype;
import dev.precast.attribute.Attribute;
import dev.precast.cue.Cue;
import dev.precast.effect.Effect;
import dev.precast.effect.Magnitude;
import dev.precast.rules.Rules;
import dev.precast.shape.CastTimeAbility;
import dev.precast.tag.Tag;
import dev.precast.variable.FloatVariable;
import dev.precast.variable.Payload;
import dev.precast.variable.Scope;
import dev.precast.variable.Variable;
import dev.precast.world.ReplayCheck;
import dev.precast.world.World;
import game.Game;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Runs the code of the pages on hooks and on troubleshooting. */
class HooksPageTest {
    private static final Attribute HEALTH =
            Attribute.named("health").initial(100).build();
    private static final FloatVariable DAMAGE =
            Variable.ofFloat("damage").scope(Scope.EFFECT).build();
    private static final Effect HIT = Effect.instant("hit")
            .add(HEALTH, Magnitude.setByCaller(DAMAGE).times(-1))
            .build();
    private static final Tag OUT_OF_RANGE = Tag.of("Fail.OutOfRange");
    private static final Cue CRACK = Cue.named("crack");

    interface Animator {
        void play(ActorView actor, String clip);
    }

    // docs:begin hooks-smite
    static final class Smite extends CastTimeAbility {
        Smite() {
            super(named("smite").cost(STAMINA, 30).uses(HIT, CRACK, X, OUT_OF_RANGE), castTime(ofSeconds(1)));
        }

        @Override
        public void canActivate(ActivationCheck check) {
            ActorView target = check.target();
            if (target == null || Math.abs(target.get(X) - check.get(X)) > 20) {
                check.refuse(OUT_OF_RANGE);
            }
        }

        @Override
        public void onStartCosmetic(Cosmetic view) {
            view.presenter(Animator.class).ifPresent(animator -> animator.play(view.actor(), "wind-up"));
        }

        @Override
        public void onComplete(Step step) {
            step.cue(CRACK);
        }

        @Override
        public void onCompleteAuthority(Authority server) {
            server.spec(HIT).set(DAMAGE, 40).applyTo(server.target());
        }
    }
    // docs:end hooks-smite

    private final Smite smite = new Smite();
    private final Archetype priest = Archetype.named("priest").abilities(smite).build();
    private final Rules rules = Rules.builder().add(priest).build();

    @Test
    void eachHookDoesItsPart() {
        List<String> clips = new ArrayList<>();
        Animator animator = (actor, clip) -> clips.add(clip);
        World world = World.builder(rules).presenter(animator).build();
        Actor caster = world.spawn(priest);
        Actor near = world.spawn(priest);
        Actor far = world.spawn(priest, Payload.of(X, 30));

        assertThat(caster.controller()
                        .press(smite, Payload.targeting(far.id()))
                        .refusal()
                        .has(OUT_OF_RANGE))
                .isTrue();
        caster.controller().press(smite, Payload.targeting(near.id()));
        world.step(61);

        assertThat(clips).containsExactly("wind-up");
        assertThat(near.get(HEALTH)).isEqualTo(60);
    }

    @Test
    void aReplayCheckFailsAnAbilityThatThrows() {
        Ability forgetful = new Ability(Ability.named("forgetful").on(Signal.STARTED, step -> step.cue(CRACK)));
        Archetype caster = Archetype.named("caster").abilities(forgetful).build();
        World world = World.create(Rules.builder().add(caster).build());
        ReplayCheck check = ReplayCheck.attachTo(world);

        world.spawn(caster).controller().press(forgetful);
        world.step();

        assertThatThrownBy(check::verify).hasMessageContainingAll("ability 'forgetful'", "cue 'crack' is not part");
    }

    @Test
    void aReplayCheckPassesASoundAbility() {
        // docs:begin replay-check
        World world = World.create(Game.RULES);
        ReplayCheck check = ReplayCheck.attachTo(world);
        world.spawn(Game.HERO).controller().press(Game.DASH);
        world.step(60);
        check.verify();
        // docs:end replay-check

        assertThat(check.stepsChecked()).isEqualTo(60);
    }
}

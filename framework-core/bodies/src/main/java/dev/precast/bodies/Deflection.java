package dev.precast.bodies;

import dev.precast.ability.Ability;
import dev.precast.ability.ActorStep;
import dev.precast.ability.GameEvent;
import dev.precast.ability.Step;
import dev.precast.actor.Archetype;
import dev.precast.actor.Seen;
import dev.precast.attribute.Visibility;
import dev.precast.cue.Cue;
import dev.precast.effect.Effect;
import dev.precast.effect.EffectBuilder;
import dev.precast.tag.Tag;
import dev.precast.variable.Scope;
import dev.precast.variable.Variable;
import dev.precast.variable.Vec3;
import dev.precast.variable.VectorVariable;
import java.time.Duration;
import java.util.List;

/**
 * The deflector's half of a deflection. A step can spawn only for its own actor, so the projectile hits the deflector
 * with an effect that briefly grants and starts this ability. The effect waits until the deflector's screen shows the
 * projectile arrive.
 */
final class Deflection extends Ability {
    private static final Tag DEFLECTING = Tag.of("Body.Deflecting");
    private static final VectorVariable FROM = carried("body.deflectedFrom");
    private static final VectorVariable VELOCITY = carried("body.deflectedVelocity");

    final Effect effect;
    private final Archetype kind;

    private Deflection(Archetype kind, Effect effect) {
        super(named(effect.name())
                .grantedBy(DEFLECTING)
                .triggeredBy(GameEvent.landed(effect))
                .uses(kind));
        this.effect = effect;
        this.kind = kind;
    }

    static Deflection of(Archetype kind, List<Cue> cues) {
        EffectBuilder effect = Effect.timed("bodies.deflect." + kind.name(), Duration.ofMillis(1))
                .grants(DEFLECTING)
                .variables(FROM, VELOCITY)
                .deliveredWhenSeen()
                .realTime();
        cues.forEach(effect::cue);
        return new Deflection(kind, effect.build());
    }

    private static VectorVariable carried(String name) {
        return Variable.ofVector3(name)
                .scope(Scope.EFFECT)
                .visibility(Visibility.PUBLIC)
                .build();
    }

    void begin(ActorStep projectile, Seen deflector, Vec3 from, Vec3 velocity) {
        projectile.hit(deflector, projectile.spec(effect).set(FROM, from).set(VELOCITY, velocity));
    }

    @Override
    public void onStart(Step step) {
        Projectile.launch(step, kind, step.landing().get(FROM), step.landing().get(VELOCITY));
    }
}

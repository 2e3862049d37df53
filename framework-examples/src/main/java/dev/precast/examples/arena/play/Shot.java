package dev.precast.examples.arena.play;

import dev.precast.ability.Ability;
import dev.precast.ability.Cosmetic;
import dev.precast.ability.Step;
import dev.precast.actor.Seen;
import dev.precast.bodies.Contact;
import dev.precast.bodies.Space;
import dev.precast.shape.CastTimeAbility;
import dev.precast.shape.ChannelAbility;
import dev.precast.variable.FloatVariable;
import dev.precast.variable.Scope;
import dev.precast.variable.Variable;

/** A hitscan shot, at the first enemy in its line. */
final class Shot extends Ability {
    /** Travels with the press, so a late press still goes where it was aimed. */
    static final FloatVariable DIRECTION = Body.angle("arena.direction")
            .scope(Scope.PAYLOAD)
            .precision(1 / 1024f)
            .build();

    /** How far the shot went, for the tracer. */
    private static final FloatVariable LENGTH = Variable.ofFloat("arena.length")
            .scope(Scope.ACTIVATION)
            .precision(1)
            .build();

    static final float RANGE = 520;

    Shot() {
        super(named("arena.shot")
                .blockedBy(Tags.STUNNED, Tags.DEAD, CastTimeAbility.CASTING, ChannelAbility.CHANNELING)
                .sees(Physics.LOOKS)
                .uses(DIRECTION, LENGTH, Effects.SHOT_HIT));
    }

    @Override
    public void onStart(Step step) {
        Contact<Seen> first = Space.of(step)
                .only(Arc.LIVING_ENEMIES)
                .ray(step.get(Body.POSITION), Geometry.towards(step.get(DIRECTION)), RANGE);
        step.set(LENGTH, first == null ? RANGE : first.distance());
        if (first != null && first.isActor()) {
            step.hit(first.actor(), step.spec(Effects.SHOT_HIT));
        }
    }

    @Override
    public void onStartCosmetic(Cosmetic view) {
        view.presenter(Presenter.class)
                .ifPresent(presenter -> presenter.tracer(view, view.get(DIRECTION), view.get(LENGTH)));
    }

    @Override
    public void onCancelledCosmetic(Cosmetic view) {
        Presenter.takeBack(view);
    }
}

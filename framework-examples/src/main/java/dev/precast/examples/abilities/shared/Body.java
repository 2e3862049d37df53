package dev.precast.examples.abilities.shared;

import static java.time.Duration.ofMillis;

import dev.precast.attribute.Attribute;
import dev.precast.tag.Tag;
import dev.precast.variable.FloatVariable;
import dev.precast.variable.Scope;
import dev.precast.variable.Variable;

/**
 * The variables, attributes and tags of fighters, monsters and the ball. None is hidden, since every client steps these
 * actors.
 */
// docs:begin shared-body
public final class Body {
    public static final FloatVariable X = position("x");
    public static final FloatVariable Y = position("y");
    public static final FloatVariable VELOCITY_X =
            Variable.ofFloat("velocity.x").build();
    public static final FloatVariable VELOCITY_Y =
            Variable.ofFloat("velocity.y").build();
    public static final FloatVariable MOVE_X = stick("move.x");
    public static final FloatVariable MOVE_Y = stick("move.y");
    public static final Attribute HEALTH =
            Attribute.named("health").initial(1000).min(0).build();
    public static final Attribute TEMPO =
            Attribute.named("tempo").initial(1).timeScale().build();
    public static final Tag STUNNED = Tag.of("State.Stunned");
    public static final Tag ROOTED = Tag.of("State.Rooted");

    private Body() {}

    private static FloatVariable position(String name) {
        return Variable.ofFloat(name)
                .precision(1f / 32)
                .interpolated()
                .fadeTime(ofMillis(150))
                .snapDistance(4)
                .build();
    }

    private static FloatVariable stick(String name) {
        return Variable.ofFloat(name)
                .scope(Scope.INPUT)
                .range(-1, 1)
                .precision(1f / 64)
                .build();
    }
}
// docs:end shared-body

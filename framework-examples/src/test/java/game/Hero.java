package game;

import dev.precast.attribute.Attribute;
import dev.precast.tag.Tag;
import dev.precast.variable.FloatVariable;
import dev.precast.variable.Scope;
import dev.precast.variable.Variable;

public final class Hero {
    public static final Attribute STAMINA =
            Attribute.named("stamina").initial(100).min(0).max(100).build();
    public static final Attribute SPEED = Attribute.named("speed").initial(5).build();
    public static final Tag STUNNED = Tag.of("State.Stunned");

    public static final FloatVariable X = Variable.ofFloat("x").interpolated().build();
    public static final FloatVariable MOVE =
            Variable.ofFloat("move").scope(Scope.INPUT).range(-1, 1).build();

    private Hero() {}
}

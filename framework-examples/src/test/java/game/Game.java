package game;

import static game.Hero.MOVE;
import static game.Hero.SPEED;
import static game.Hero.X;

import dev.precast.ability.ActorStep;
import dev.precast.actor.Archetype;
import dev.precast.rules.GameSystem;
import dev.precast.rules.Rules;

public final class Game {
    static final GameSystem WALKING = new GameSystem("walking", X, MOVE, SPEED) {
        @Override
        public void step(ActorStep step) {
            step.set(X, step.get(X) + step.get(MOVE) * step.get(SPEED) * step.tickSeconds());
        }
    };

    public static final Dash DASH = new Dash();
    public static final Archetype HERO = Archetype.named("hero").abilities(DASH).build();
    public static final Rules RULES = Rules.builder().add(HERO, WALKING).build();

    private Game() {}
}

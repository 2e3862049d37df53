package dev.precast.examples.tools.scenario;

import static dev.precast.examples.abilities.shared.Body.X;
import static dev.precast.examples.abilities.shared.Body.Y;

import dev.precast.ability.Ability;
import dev.precast.examples.abilities.shared.Ball;
import dev.precast.examples.abilities.shared.Fighter;
import dev.precast.examples.abilities.shared.Grab;
import dev.precast.examples.abilities.shared.Haymaker;
import dev.precast.examples.abilities.shared.Monsters;
import dev.precast.examples.abilities.shared.Punches;
import dev.precast.examples.abilities.shared.SlowBolt;
import dev.precast.examples.abilities.shared.Walking;
import dev.precast.rules.Rules;
import java.util.List;
import java.util.Locale;

/** A scenario between two players whose actors every client predicts. */
public enum Brawl implements LabScenario {
    SWING,
    JAB,
    DODGE,
    GRAB,
    BALL,
    MONSTERS;

    /** The same on every machine. */
    public Rules.Builder rules() {
        Rules.Builder rules = this == MONSTERS
                ? Rules.builder()
                        .position(X, Y)
                        .add(Fighter.ARCHETYPE, Monsters.ARCHETYPE, new Walking(Fighter.ARCHETYPE, Monsters.ARCHETYPE))
                : Fighter.rules();
        attacks().forEach(rules::add);
        reactions().forEach(rules::add);
        return switch (this) {
            case DODGE -> rules.add(new SlowBolt.Flight());
            case BALL -> rules.add(new Ball());
            default -> rules;
        };
    }

    /** All that the players press. */
    public List<Ability> attacks() {
        return switch (this) {
            case SWING -> List.of(Haymaker.SWING);
            case JAB, MONSTERS -> List.of(Punches.JAB, Punches.HEAVY);
            case DODGE -> List.of(SlowBolt.SHOOT);
            case GRAB -> List.of(Grab.SEIZE);
            case BALL -> List.of(Ball.KICK);
        };
    }

    /** The abilities that those attacks trigger on a victim, besides the ones in its archetype. */
    List<Ability> reactions() {
        return switch (this) {
            case SWING -> List.of(Haymaker.THROWN);
            case GRAB -> List.of(Grab.DANGLE, Grab.THROWN);
            default -> List.of();
        };
    }

    @Override
    public String toString() {
        return "shared-" + name().toLowerCase(Locale.ROOT);
    }
}

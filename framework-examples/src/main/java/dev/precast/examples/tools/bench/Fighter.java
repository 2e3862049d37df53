package dev.precast.examples.tools.bench;

import dev.precast.ability.Ability;
import dev.precast.actor.ActorView;
import dev.precast.examples.abilities.Hero;
import dev.precast.net.client.GameClient;
import dev.precast.rules.Rules;
import dev.precast.variable.Payload;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Plays one client of a {@link Fight}. It never stands still, turns twice a second, moves its aim every frame and
 * shoots flat out. It dashes about every two seconds, and casts about every four.
 */
final class Fighter {
    private static final float FIELD_METRES = 8;

    final GameClient client;

    private final SplittableRandom random;
    private Ability shot = Fight.SHOT;
    private boolean casts = true;
    private float look;
    private float turn;
    private boolean armed;

    Fighter(GameClient client, long seed) {
        this.client = client;
        random = new SplittableRandom(seed);
    }

    /** A fighter for recording a {@link Script}. It never casts, because a puppet would fail the cast's range check. */
    static Fighter withoutCasts(GameClient client, long seed) {
        Fighter fighter = new Fighter(client, seed);
        fighter.casts = false;
        return fighter;
    }

    /** For a fight with other rules than the usual ones. */
    Fighter under(Rules rules) {
        shot = Fight.shotOf(rules);
        return this;
    }

    /** One frame's input. */
    void play() {
        ActorView self = client.actor();
        if (self != null) {
            if (turn == 0 || random.nextInt(30) == 0) {
                changeCourse(self);
            }
            look = (look + turn * random.nextFloat(0.5f, 1.5f) + 360) % 360;
            client.controller().set(Fight.LOOK, look);
            attack(self);
        }
    }

    /** Lets go of the stick, so that the match can come to rest. */
    void stop() {
        client.controller().set(Hero.MOVE_X, 0);
        client.controller().set(Hero.MOVE_Y, 0);
    }

    private void changeCourse(ActorView self) {
        float x = stick(self.get(Hero.X));
        float y = stick(self.get(Hero.Y));
        client.controller().set(Hero.MOVE_X, x == 0 && y == 0 ? 1 : x);
        client.controller().set(Hero.MOVE_Y, y);
        turn = random.nextFloat(0.5f, 4) * (random.nextBoolean() ? 1 : -1);
    }

    private float stick(float position) {
        return Math.abs(position) > FIELD_METRES ? -Math.signum(position) : random.nextInt(-1, 2);
    }

    private void attack(ActorView self) {
        // Players who joined together would otherwise shoot in the same ticks for ever.
        armed |= random.nextInt(24) == 0;
        if (armed && !self.ability(shot).cooldown().isRunning()) {
            pressAtSomeone(shot, self);
        }
        if (random.nextInt(120) == 0) {
            client.controller().press(Fight.DASH, Payload.of(Hero.AIM, look));
        }
        if (casts && random.nextInt(240) == 0) {
            pressAtSomeone(Fight.FIREBALL, self);
        }
    }

    private void pressAtSomeone(Ability ability, ActorView self) {
        List<? extends ActorView> inSight = client.scene().actors();
        ActorView target = inSight.get(random.nextInt(inSight.size()));
        if (!target.id().equals(self.id())) {
            client.controller().press(ability, Payload.targeting(target.id()));
        }
    }
}

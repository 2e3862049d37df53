package dev.precast.examples.arena.play;

import dev.precast.ability.Ability;
import dev.precast.ability.Controller;
import dev.precast.actor.ActorView;
import dev.precast.actor.Progress;
import dev.precast.actor.Scene;
import dev.precast.bodies.Filter;
import dev.precast.bodies.Shape;
import dev.precast.bodies.Space;
import dev.precast.shape.CastTimeAbility;
import dev.precast.shape.ChannelAbility;
import dev.precast.variable.Payload;
import java.util.SplittableRandom;

/**
 * Plays one fighter through its {@link Controller}, from what a player could see. The same code drives the bots and
 * the boss on the server, and the autopilot on a client.
 */
public final class Brain {
    private static final float DECISION_SECONDS = 0.2f;
    private static final float PARRY_SECONDS = 0.3f;
    private static final float MELEE_GAP = 40;
    private static final float SHOOTING_GAP = 190;
    private static final float LOOK_AHEAD = 45;
    private static final float AIM_ERROR = 70;

    private final SplittableRandom random;
    private float untilDecision;
    private boolean brawling;
    private int circling = 1;

    /** The same seed makes the same choices. */
    public Brain(long seed) {
        random = new SplittableRandom(seed);
    }

    /** Call it each tick or frame, with the time since the last call. */
    public void play(Scene scene, ActorView self, Controller controller, float seconds) {
        ActorView enemy = Fighters.nearestEnemy(scene, self.id(), self.get(Body.X), self.get(Body.Y));
        if (enemy != null) {
            controller.set(Body.AIM, Body.direction(self, enemy));
        }
        untilDecision -= seconds;
        if (untilDecision > 0) {
            return;
        }
        untilDecision = DECISION_SECONDS * random.nextFloat(0.7f, 1.3f);
        Turn turn = new Turn(scene, self, controller);
        if (enemy == null) {
            turn.rest();
        } else {
            changeMind();
            turn.fight(enemy);
        }
    }

    private void changeMind() {
        brawling ^= chance(brawling ? 0.12f : 0.05f);
        circling *= chance(0.08f) ? -1 : 1;
    }

    private boolean chance(float probability) {
        return random.nextFloat() < probability;
    }

    /** One decision. */
    private final class Turn {
        private final Scene scene;
        private final ActorView self;
        private final Controller controller;

        Turn(Scene scene, ActorView self, Controller controller) {
            this.scene = scene;
            this.self = self;
            this.controller = controller;
        }

        void rest() {
            controller.set(Body.MOVE_X, 0);
            controller.set(Body.MOVE_Y, 0);
            use(Kit.HEAL, self);
        }

        void fight(ActorView enemy) {
            float gap = Body.distance(self, enemy) - self.get(Stats.RADIUS) - enemy.get(Stats.RADIUS);
            boolean inSight = Field.isClearBetween(scene, self, enemy);
            boolean hurt = Fighters.healthShare(self) < 0.45f;
            boolean safe = !inSight || gap > SHOOTING_GAP;
            if (self.has(ChannelAbility.CHANNELING) ? gap > MELEE_GAP : hurt && safe && canHeal()) {
                rest();
                return;
            }
            controller.release(Kit.HEAL);
            float wanted = !inSight ? 0 : hurt ? 1.5f * SHOOTING_GAP : brawling ? MELEE_GAP / 2 : SHOOTING_GAP;
            // Walk straight at a distant enemy, circle one at the wanted distance, and back off from a close one.
            float veer = Geometry.clamp(1 - (gap - wanted) / 60, 0, 1.8f) * Geometry.TURN / 4;
            walk(Body.direction(self, enemy) + circling * veer);
            boolean hurrying = gap > wanted + 120 && self.get(Stats.STAMINA) > (self.has(Tags.SPRINTING) ? 30 : 70);
            if (hurrying != self.has(Tags.SPRINTING)) {
                use(Kit.SPRINT, enemy);
            }
            if (inSight && !self.has(CastTimeAbility.CASTING)) {
                attack(enemy, gap);
            }
        }

        private boolean canHeal() {
            return self.get(Stats.MANA) > 25 && controller.whyNot(Kit.HEAL).isEmpty();
        }

        private boolean isAboutToStrike(ActorView enemy, float gap) {
            Progress windUp = enemy.ability(Kit.BASH).activation();
            return windUp.isRunning()
                    ? windUp.remainingSeconds() < PARRY_SECONDS && gap < Kit.BASH_ARC.reach()
                    : enemy.ability(Kit.LUNGE).activation().isRunning();
        }

        private void attack(ActorView enemy, float gap) {
            if (isAboutToStrike(enemy, gap) && chance(0.5f) && use(Kit.PARRY, enemy)) {
                return;
            }
            boolean threatened = enemy.has(CastTimeAbility.CASTING) || gap < MELEE_GAP;
            if (threatened && chance(0.15f) && use(Kit.SHIELD, enemy)) {
                return;
            }
            if (gap < Kit.BASH_ARC.reach() && chance(0.3f) && use(Kit.BASH, enemy)) {
                return;
            }
            if (gap > MELEE_GAP && gap < Lunge.RANGE && chance(brawling ? 0.5f : 0.05f) && use(Kit.LUNGE, enemy)) {
                return;
            }
            if (gap < MELEE_GAP && use(Kit.COMBO, enemy)) {
                return;
            }
            if (chance(threatened ? 0.08f : 0.03f) && use(Kit.STUN, enemy)) {
                return;
            }
            if (chance(Fighters.isBoss(self) ? 0.02f : 0.09f) && use(Kit.DASH, enemy)) {
                return;
            }
            if (gap > MELEE_GAP && gap < Shot.RANGE && chance(0.6f)) {
                use(chance(0.4f) ? Kit.FIREBALL : chance(0.25f) ? Kit.SEEKER : Kit.SHOT, enemy);
            }
        }

        /** Takes the open direction that is closest to the wanted one, always turning the same way round a wall. */
        private void walk(float wanted) {
            float direction = wanted;
            Space<ActorView> walls = Space.drawn(scene).only(Filter.SCENERY);
            Shape body = Shape.sphere(self.get(Body.POSITION), self.get(Stats.RADIUS) * 0.7f);
            for (int i = 0;
                    i < 12 && walls.sweep(body, Geometry.towards(direction).times(LOOK_AHEAD)) != null;
                    i++) {
                direction += circling * Geometry.TURN / 12;
            }
            controller.set(Body.MOVE_X, Geometry.cos(direction));
            controller.set(Body.MOVE_Y, Geometry.sin(direction));
        }

        private boolean use(Ability ability, ActorView enemy) {
            float x = enemy.get(Body.X) + AIM_ERROR * (random.nextFloat() - 0.5f);
            float y = enemy.get(Body.Y) + AIM_ERROR * (random.nextFloat() - 0.5f);
            Payload payload = Kit.aimed(ability, scene, self, x, y);
            return controller.whyNot(ability, payload).isEmpty()
                    && controller.press(ability, payload).isSent();
        }
    }
}

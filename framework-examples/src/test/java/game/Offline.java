package game;

import dev.precast.ability.Actor;
import dev.precast.world.World;

public final class Offline {
    public static void main(String[] args) {
        World world = World.create(Game.RULES);
        Actor hero = world.spawn(Game.HERO);

        hero.controller().press(Game.DASH);
        world.update(1 / 60.0);
        System.out.println("stamina " + hero.get(Hero.STAMINA));
    }
}

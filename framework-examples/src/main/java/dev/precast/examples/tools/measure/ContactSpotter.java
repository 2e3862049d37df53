package dev.precast.examples.tools.measure;

import dev.precast.actor.ActorView;
import dev.precast.examples.abilities.fights.SolidBodies;

/** Notes the player's position after each contact of two bodies, keyed by the tick in which they part on screen. */
final class ContactSpotter extends Spotter {
    /**
     * Bodies have parted only at this distance, because one that slides along another keeps losing and regaining
     * contact.
     */
    private static final float PARTED_METRES = SolidBodies.WIDTH + 0.3f;

    private boolean inContact;

    ContactSpotter(Screen screen) {
        super(screen);
    }

    @Override
    void endFrame() {
        ActorView hero = screen.striker;
        boolean blocked = hero.get(SolidBodies.BLOCKED);
        boolean touching = screen.showsContact(hero, SolidBodies.WIDTH);
        lateness.frame(screen.frame(), touching, blocked);
        if (blocked || touching) {
            inContact = true;
        } else if (inContact && screen.gapToRival(hero) > PARTED_METRES) {
            inContact = false;
            note(screen.lastTick(), screen.showing(hero, true));
            lateness.begin();
        }
    }
}

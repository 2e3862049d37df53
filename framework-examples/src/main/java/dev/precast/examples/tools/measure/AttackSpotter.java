package dev.precast.examples.tools.measure;

import dev.precast.ability.Ability;
import dev.precast.ability.AbilityListener;
import dev.precast.ability.Cosmetic;
import dev.precast.ability.Moment;
import dev.precast.actor.ActorListener;
import dev.precast.actor.ActorView;
import dev.precast.id.ActorId;
import dev.precast.id.PredictionKey;
import dev.precast.prediction.Hit;
import dev.precast.prediction.HitListener;
import dev.precast.prediction.PredictionListener;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Follows each of the player's attacks until it ends: when the activation ends, or when the actor that it spawned does.
 */
final class AttackSpotter extends Spotter implements PredictionListener, AbilityListener, ActorListener, HitListener {
    /** The reach of an attack that hits at the press, without any contact. */
    private static final float AT_THE_PRESS = -1;

    /** One activation. Its body is the striker, or the actor that the activation spawned. */
    private static final class Attack {
        final long startTick;

        @Nullable
        ActorView body;

        boolean hit;
        boolean activationEnded;

        Attack(long startTick) {
            this.startTick = startTick;
        }
    }

    private final boolean spawns;
    private final boolean hits;
    private final float reach;

    /** By the key of the press. */
    private final TreeMap<Long, Attack> open = new TreeMap<>();

    private final Deque<ActorView> newSpawns = new ArrayDeque<>();
    private long pressTick = Long.MAX_VALUE;
    private long newestHitTick = -1;

    private AttackSpotter(Screen screen, boolean spawns, boolean hits, float reach) {
        super(screen);
        this.spawns = spawns;
        this.hits = hits;
        this.reach = reach;
    }

    /** For an attack that hits when the striker comes within this reach. */
    static AttackSpotter ofRush(Screen screen, float reach) {
        return new AttackSpotter(screen, false, true, reach);
    }

    /** For an attack that hits at the press. */
    static AttackSpotter ofShot(Screen screen) {
        return new AttackSpotter(screen, false, true, AT_THE_PRESS);
    }

    /** For an attack that hits when its spawn comes within this reach. */
    static AttackSpotter ofProjectile(Screen screen, float reach) {
        return new AttackSpotter(screen, true, true, reach);
    }

    /** For a spawn that hits nothing. The measured result is its despawn, at a second press. */
    static AttackSpotter ofHarmlessSpawn(Screen screen) {
        return new AttackSpotter(screen, true, false, AT_THE_PRESS);
    }

    @Override
    public void onPress(ActorId actor, PredictionKey key, Ability ability, long tick) {
        pressTick = tick;
        lateness.begin();
    }

    @Override
    public void onMoment(Cosmetic view) {
        if (!view.actor().id().equals(screen.striker.id())) {
            return;
        }
        Attack attack = open.get(view.key().value());
        if (view.moment() == Moment.START) {
            open.put(view.key().value(), new Attack(view.tick()));
        } else if (attack != null && view.moment() != Moment.PULSE) {
            attack.activationEnded = true;
        }
    }

    @Override
    public void onEnter(ActorView actor) {
        if (actor.spawner().equals(screen.striker.id())) {
            newSpawns.add(actor);
        }
    }

    /** A predicted hit counts from when its marker shows, and any other hit from its confirmation. */
    @Override
    public void onHit(Hit hit) {
        newestHitTick = hit.isPredicted() ? hit.tick() : newestHitTick;
    }

    @Override
    public void onHitConfirmed(Hit hit) {
        newestHitTick = hit.isPredicted() ? newestHitTick : hit.tick();
    }

    @Override
    void endFrame() {
        boolean drawsCause = reach == AT_THE_PRESS && screen.clockTick() >= pressTick;
        boolean showsResult = false;
        for (Iterator<Map.Entry<Long, Attack>> each = open.entrySet().iterator(); each.hasNext(); ) {
            Map.Entry<Long, Attack> entry = each.next();
            Attack attack = entry.getValue();
            if (attack.body == null) {
                attack.body = spawns ? newSpawns.poll() : screen.striker;
            }
            ActorView body = attack.body;
            attack.hit |= newestHitTick >= attack.startTick;
            boolean ended = (spawns && body != null) ? !body.exists() : attack.activationEnded;
            drawsCause |= body != null && screen.showsContact(body, reach);
            showsResult |= hits ? attack.hit : ended;
            if (ended) {
                note(entry.getKey(), screen.showing(body == null ? screen.striker : body, attack.hit));
                each.remove();
            }
        }
        // Any spawn that is left over was brought back by a correction, and belongs to no new attack.
        newSpawns.clear();
        lateness.frame(screen.frame(), drawsCause, showsResult);
    }
}

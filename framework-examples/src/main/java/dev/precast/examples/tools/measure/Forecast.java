package dev.precast.examples.tools.measure;

import static dev.precast.examples.abilities.SwordCombo.SWINGS;
import static java.util.Objects.requireNonNull;

import dev.precast.ability.Ability;
import dev.precast.ability.AbilityTraits;
import dev.precast.ability.Charges;
import dev.precast.actor.ActorView;
import dev.precast.actor.Progress;
import dev.precast.attribute.Attribute;
import dev.precast.effect.Effect;
import dev.precast.effect.Magnitude;
import dev.precast.examples.abilities.Blink;
import dev.precast.examples.abilities.Dash;
import dev.precast.examples.abilities.Fireball;
import dev.precast.examples.abilities.Hero;
import dev.precast.examples.abilities.Jump;
import dev.precast.examples.abilities.Mend;
import dev.precast.examples.abilities.PowerShot;
import dev.precast.examples.abilities.Sprint;
import dev.precast.examples.abilities.SwordCombo;
import dev.precast.examples.tools.scenario.Pilot;
import dev.precast.examples.tools.scenario.Scenario;
import dev.precast.id.Definition;
import dev.precast.rules.Rules;
import dev.precast.variable.Payload;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Predicts what the HUD should show next, as a player who knows the ability would. It takes its numbers from the rules,
 * but shares no logic with the engine. So it also catches an error that client and server have in common.
 */
final class Forecast {
    private static final float FULL = 100;

    private final Scenario scenario;
    private final Rules rules;
    private final Ability ability;
    private final AbilityTraits traits;
    private final float staminaPerTick;
    private final float manaPerTick;
    private final float walkingSpeed;
    private final float sprintingSpeed;

    Forecast(Scenario scenario, Rules rules) {
        this.scenario = scenario;
        this.rules = rules;
        ability = scenario.ability();
        traits = rules.traits(ability);
        staminaPerTick = amount("regen.stamina");
        manaPerTick = amount("regen.mana");
        walkingSpeed = rules.resolve(Attribute.class, Hero.SPEED).initial();
        sprintingSpeed = ability instanceof Sprint ? walkingSpeed * (1 + amount("sprint.speed") / 100) : walkingSpeed;
    }

    Hud read(ActorView actor, long tick) {
        return Hud.of(actor, tick, ability, ability instanceof SwordCombo ? SWINGS : List.of(ability));
    }

    /** What one use takes from a pool: the cost, or a second's upkeep where there is none. Infinite if it is free. */
    float cost() {
        AbilityTraits paid = ability instanceof SwordCombo ? rules.traits(SWINGS.get(0)) : traits;
        if (!paid.costs().isEmpty()) {
            return constant(paid.costs().values().iterator().next());
        }
        return paid.upkeep().isEmpty()
                ? Float.POSITIVE_INFINITY
                : constant(paid.upkeep().values().iterator().next()) / constant(paid.pulseInterval());
    }

    /**
     * Moves a HUD on by one tick.
     *
     * @param pressed whether a press is stamped with that tick
     */
    void advance(Hud hud, Pilot pilot, boolean pressed) {
        hud.tick++;
        regenerate(hud);
        runTimers(hud);
        if (hud.tick == pilot.releaseTick() && (ability instanceof PowerShot || ability instanceof Mend)) {
            complete(hud);
        }
        if (pressed) {
            press(hud, pilot.payload());
        }
        move(hud, pilot.steering());
    }

    private void regenerate(Hud hud) {
        hud.stamina = hud.running instanceof Sprint ? hud.stamina : Math.min(FULL, hud.stamina + staminaPerTick);
        hud.mana = Math.min(FULL, hud.mana + manaPerTick);
        Charges charges = traits.charges();
        if (charges != null && hud.tick == hud.refillEnd) {
            hud.charges++;
            hud.refillEnd = hud.charges < charges.count() ? hud.tick + ticks(charges.refill()) : 0;
        }
    }

    private void runTimers(Hud hud) {
        if (hud.running == null || (hud.running instanceof Mend && hud.velocity != 0)) {
            hud.running = null;
            return;
        }
        boolean pulses =
                traits.pulseInterval() != null && (hud.tick - hud.runningSince) % ticks(traits.pulseInterval()) == 0;
        if (pulses && !pay(hud, traits.upkeep())) {
            hud.running = null;
        } else if (hud.tick >= hud.runningUntil && !(ability instanceof PowerShot)) {
            complete(hud);
        }
    }

    private void press(Hud hud, Payload payload) {
        if (hud.running instanceof Sprint) {
            hud.running = null;
            return;
        }
        Ability started = ability instanceof SwordCombo ? nextSwing(hud.running) : ability;
        AbilityTraits own = rules.traits(started);
        if (!commitsAtEnd()) {
            commit(hud, own);
        }
        hud.runningSince = hud.tick;
        hud.runningUntil = own.duration() == null ? Progress.NEVER : hud.tick + ticks(own.duration());
        hud.running = hud.runningUntil > hud.tick ? started : null;
        if (started instanceof Dash) {
            hud.velocity = Hero.aimedX(payload, Dash.METRES_PER_SECOND);
        } else if (started instanceof Blink) {
            hud.x += Hero.aimedX(payload, Blink.METRES);
        }
    }

    private static Ability nextSwing(@Nullable Ability running) {
        return SWINGS.get(running == null ? 0 : (SWINGS.indexOf(running) + 1) % SWINGS.size());
    }

    private boolean commitsAtEnd() {
        return ability instanceof Fireball || ability instanceof PowerShot;
    }

    private void complete(Hud hud) {
        if (hud.running != null && commitsAtEnd()) {
            commit(hud, traits);
        }
        hud.running = null;
    }

    private void commit(Hud hud, AbilityTraits own) {
        pay(hud, own.costs());
        own.cooldowns().values().forEach(seconds -> hud.cooldownEnd = hud.tick + ticks(seconds));
        Charges charges = own.charges();
        if (charges != null) {
            hud.charges--;
            hud.refillEnd = hud.refillEnd > hud.tick ? hud.refillEnd : hud.tick + ticks(charges.refill());
        }
    }

    private static boolean pay(Hud hud, Map<Definition, Magnitude> costs) {
        float stamina = hud.stamina - (costs.containsKey(Hero.STAMINA) ? constant(costs.get(Hero.STAMINA)) : 0);
        float mana = hud.mana - (costs.containsKey(Hero.MANA) ? constant(costs.get(Hero.MANA)) : 0);
        if (stamina < 0 || mana < 0) {
            return false;
        }
        hud.stamina = stamina;
        hud.mana = mana;
        return true;
    }

    private void move(Hud hud, float steering) {
        if (!(hud.running instanceof Dash || hud.running instanceof Jump)) {
            hud.velocity = steering * (hud.running instanceof Sprint ? sprintingSpeed : walkingSpeed);
        }
        hud.x += hud.velocity * (1f / rules.tickRate());
        if (scenario.hasPit() && hud.running == null && Scenario.PIT.contains(hud.x)) {
            hud.x = Scenario.PIT.restart(hud.velocity);
        }
    }

    private float amount(String effect) {
        return constant(rules.traits(Effect.ref(effect)).modifiers().get(0).magnitude());
    }

    /** Rounds up to whole ticks, allowing for a float's rounding error. */
    private long ticks(@Nullable Magnitude seconds) {
        return (long) Math.ceil(constant(seconds) * rules.tickRate() - 0.001);
    }

    private static float constant(@Nullable Magnitude magnitude) {
        return requireNonNull(magnitude)
                .constant()
                .orElseThrow(() -> new IllegalStateException("The lab needs constants, not " + magnitude + "."));
    }
}

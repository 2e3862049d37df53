package dev.precast.examples.cookbook;

import static dev.precast.ability.Ability.named;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;

import dev.precast.ability.Ability;
import dev.precast.ability.Execution;
import dev.precast.ability.ExecutionHook;
import dev.precast.ability.Signal;
import dev.precast.actor.Archetype;
import dev.precast.attribute.Attribute;
import dev.precast.effect.Effect;
import dev.precast.rules.Rules;
import dev.precast.tag.Tag;
import dev.precast.tag.TagQuery;

/** Stealth: allies see the hero, and enemies are sent nothing. Attacking or taking damage reveals the hero. */
public final class Stealth {
    public static final Attribute HEALTH =
            Attribute.named("health").initial(100).min(0).max(100).build();
    public static final Effect BLAST = Effect.instant("blast").add(HEALTH, -10).build();

    // docs:begin cookbook-stealth
    public static final Tag HIDDEN = Tag.of("State.Hidden");
    private static final Tag ATTACKING = Tag.of("State.Attacking");
    private static final Effect CLOAK = Effect.timed("cloak", ofSeconds(10))
            .grants(HIDDEN)
            .removedWhen(TagQuery.any(ATTACKING))
            .build();

    public static final Ability VANISH = new Ability(named("vanish")
            .blockedBy(HIDDEN, ATTACKING)
            .uses(CLOAK)
            .on(Signal.STARTED, step -> step.applyToSelf(CLOAK)));
    public static final Ability STAB =
            new Ability(named("stab").lasts(ofMillis(300)).owns(ATTACKING));

    static final class RevealOnDamage extends ExecutionHook {
        RevealOnDamage() {
            super("reveal", HEALTH);
        }

        @Override
        public void after(Execution hit) {
            if (hit.applied(HEALTH) < 0) {
                hit.target().removeEffect(CLOAK);
            }
        }
    }

    public static final Archetype HERO =
            Archetype.named("hero").abilities(VANISH, STAB).build();
    public static final Rules RULES = Rules.builder()
            .add(HERO, BLAST, new RevealOnDamage())
            .concealedBy(HIDDEN)
            .build();
    // docs:end cookbook-stealth

    private Stealth() {}
}

package dev.precast.examples.tools.soak;

import static dev.precast.examples.tools.soak.Vocabulary.HEALTH;
import static dev.precast.examples.tools.soak.Vocabulary.MOVE;
import static dev.precast.examples.tools.soak.Vocabulary.STATES;
import static dev.precast.examples.tools.soak.Vocabulary.STUNNED;
import static dev.precast.examples.tools.soak.Vocabulary.VELOCITY;
import static dev.precast.examples.tools.soak.Vocabulary.X;
import static java.time.Duration.ofMillis;

import dev.precast.ability.Ability;
import dev.precast.ability.ActorStep;
import dev.precast.ability.Execution;
import dev.precast.ability.ExecutionHook;
import dev.precast.ability.GameEvent;
import dev.precast.ability.Sight;
import dev.precast.ability.Step;
import dev.precast.actor.Archetype;
import dev.precast.actor.Seen;
import dev.precast.attribute.Attribute;
import dev.precast.attribute.Visibility;
import dev.precast.effect.Effect;
import dev.precast.effect.EffectSpec;
import dev.precast.rules.GameSystem;
import dev.precast.rules.Rules;
import dev.precast.variable.ActorVariable;
import dev.precast.variable.FloatVariable;
import dev.precast.variable.LongVariable;
import dev.precast.variable.Scope;
import dev.precast.variable.Variable;
import java.util.List;

/** The definitions with which a kit's actors see and hit each other. */
final class Fights {
    static final Sight SIGHT = Sight.of(X, Vocabulary.Y, Vocabulary.Z, HEALTH, STUNNED, Vocabulary.LIFE);

    /** The life in which the attacker saw the victim. */
    private static final FloatVariable SEEN_LIFE = Variable.ofFloat("seen-life")
            .scope(Scope.EFFECT)
            .visibility(Visibility.PUBLIC)
            .build();

    /** Only the two effects below change this attribute, so that a hook can count their executions. */
    static final Attribute NICKS = Attribute.named("nicks").build();

    static final List<Effect> COUNTED = List.of(
            Effect.instant("nick").add(NICKS, 1).variables(SEEN_LIFE).build(),
            Effect.instant("slow-nick")
                    .add(NICKS, 1)
                    .variables(SEEN_LIFE)
                    .deliveredWhenSeen()
                    .build());

    static final FloatVariable PUSH = Variable.ofFloat("push")
            .scope(Scope.EFFECT)
            .visibility(Visibility.PUBLIC)
            .build();
    static final Effect BASH = Effect.timed("bash", ofMillis(200))
            .grants(STUNNED)
            .variables(PUSH)
            .deliveredWhenSeen(ofMillis(300))
            .build();

    /** No player is ever sent an actor of this kind. */
    static final Archetype VEILED = Archetype.named("veiled").build();

    /** {@link Peeker}'s actor reads this clock from the WATCHED actor, and stores what it saw in the SEEN variables. */
    static final LongVariable CLOCK = Variable.ofLong("clock").build();

    static final ActorVariable WATCHED =
            Variable.ofActor("watched").visibility(Visibility.OWNER).build();
    static final LongVariable SEEN_CLOCK =
            Variable.ofLong("seen-clock").visibility(Visibility.OWNER).build();
    static final FloatVariable SEEN_VEILED =
            Variable.ofFloat("seen-veiled").visibility(Visibility.OWNER).build();

    static final Ability THROWN = new Ability(Ability.named("thrown").triggeredBy(GameEvent.landed(BASH))) {
        @Override
        public void onStart(Step step) {
            step.set(X, step.get(X) + step.landing().get(PUSH));
        }
    };

    private Fights() {}

    /** An ability that refuses an incoming effect while its actor has a random state tag. */
    static Ability parry(Dice dice, Effect effect) {
        return new Ability(Ability.named("parry").requires(dice.pick(STATES)).triggeredBy(GameEvent.incoming(effect))) {
            @Override
            public void onStart(Step step) {
                step.landing().refuse();
            }
        };
    }

    static void addTo(Rules.Builder rules, Dice dice, List<Effect> blows, Visibility personal) {
        rules.position(X, Vocabulary.Y).add(VEILED, new Tally(), new Gazing(personal));
        blows.forEach(rules::add);
        dice.maybe(0.6, () -> rules.add(new Jostling()));
        dice.maybe(0.7, () -> rules.add(new Seeking(dice.pick(blows), dice.chance(0.5))));
    }

    static void strike(ActorStep step, Seen victim, Effect blow) {
        EffectSpec spec = step.spec(blow);
        if (COUNTED.contains(blow)) {
            spec.set(SEEN_LIFE, victim.get(Vocabulary.LIFE));
        }
        step.hit(victim, blow.equals(BASH) ? spec.set(PUSH, Math.signum(victim.get(X) - step.get(X))) : spec);
    }

    /**
     * Counts the waiting effects of {@link #COUNTED} in a save. The plain one can wait too, behind another from its
     * attacker.
     */
    static int waitingNicksIn(String save) {
        return COUNTED.stream()
                .mapToInt(nick -> save.split('"' + nick.name() + '"', -1).length - 1)
                .sum();
    }

    /** False for a veiled actor. Its position comes from a hidden value, so nothing may depend on it. */
    static boolean isFairGame(Seen other) {
        return isFairGame(other.archetype());
    }

    static boolean isFairGame(Archetype kind) {
        return !kind.equals(VEILED);
    }

    private static boolean isHero(Archetype archetype) {
        return archetype.name().equals("hero");
    }

    private static final class Jostling extends GameSystem {
        Jostling() {
            super("jostling", SIGHT);
        }

        @Override
        public boolean runsOn(Archetype archetype) {
            return isHero(archetype);
        }

        @Override
        public void step(ActorStep step) {
            for (Seen other : step.near(1)) {
                if (isHero(other.archetype()) && !other.has(STUNNED) && step.get(MOVE) != 0) {
                    step.set(X, step.get(X) + (step.get(X) - other.get(X)) / 8);
                }
            }
        }
    }

    /** Missiles home in on heroes, and burst on them. */
    private static final class Seeking extends GameSystem {
        private final Effect blow;
        private final boolean guided;

        Seeking(Effect blow, boolean guided) {
            super("seeking", SIGHT, blow, VELOCITY, MOVE);
            this.blow = blow;
            this.guided = guided;
        }

        @Override
        public boolean runsOn(Archetype archetype) {
            return archetype.name().equals("missile");
        }

        @Override
        public void step(ActorStep step) {
            Seen prey = step.near(8).stream()
                    .filter(other -> isHero(other.archetype()) && !other.isOwn())
                    .findFirst()
                    .orElse(null);
            float pull = prey == null ? 0 : Math.signum(prey.get(X) - step.get(X));
            step.set(VELOCITY, step.get(VELOCITY) + pull + (guided ? step.get(MOVE) : 0));
            if (prey != null && Math.abs(prey.get(X) - step.get(X)) < 0.5f) {
                strike(step, prey, blow);
                step.despawn(step.id());
            }
        }
    }

    private static final class Gazing extends GameSystem {
        Gazing(Visibility personal) {
            super(
                    "gazing",
                    Sight.of(X, Vocabulary.Y, Vocabulary.Z, CLOCK),
                    Variable.ofActor(WATCHED.name()).visibility(personal).build(),
                    Variable.ofLong(SEEN_CLOCK.name()).visibility(personal).build(),
                    Variable.ofFloat(SEEN_VEILED.name()).visibility(personal).build());
        }

        @Override
        public boolean runsOn(Archetype archetype) {
            return isHero(archetype);
        }

        @Override
        public void step(ActorStep step) {
            if (!step.get(WATCHED).isNone()) {
                Seen watched = step.seen(step.get(WATCHED));
                step.set(SEEN_CLOCK, watched == null ? 0 : watched.get(CLOCK));
                step.near(Float.MAX_VALUE).stream()
                        .filter(other -> !isFairGame(other))
                        .forEach(other -> step.set(SEEN_VEILED, other.get(X)));
            }
        }
    }

    private static final class Tally extends ExecutionHook {
        Tally() {
            super("tally", NICKS);
        }

        @Override
        public void after(Execution execution) {
            execution.world().data(Accounts.class).countNick(execution.target(), execution.get(SEEN_LIFE));
        }
    }
}

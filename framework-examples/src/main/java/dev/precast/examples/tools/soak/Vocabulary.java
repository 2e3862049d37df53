package dev.precast.examples.tools.soak;

import static java.time.Duration.ofMillis;

import dev.precast.ability.ActorStep;
import dev.precast.ability.Execution;
import dev.precast.ability.ExecutionHook;
import dev.precast.ability.GameEvent;
import dev.precast.actor.Archetype;
import dev.precast.attribute.Attribute;
import dev.precast.attribute.Visibility;
import dev.precast.cue.Cue;
import dev.precast.effect.Effect;
import dev.precast.effect.Magnitude;
import dev.precast.rules.GameSystem;
import dev.precast.rules.Rules;
import dev.precast.tag.Tag;
import dev.precast.tag.TagQuery;
import dev.precast.variable.ActorVariable;
import dev.precast.variable.FloatVariable;
import dev.precast.variable.LongVariable;
import dev.precast.variable.Scope;
import dev.precast.variable.Variable;
import dev.precast.variable.VariableArray;
import java.util.List;
import java.util.stream.Stream;

/** The definitions that every random kit is built from. */
final class Vocabulary {
    static final Attribute MAX_HEALTH =
            Attribute.named("max-health").initial(100).min(1).build();
    static final Attribute HEALTH = Attribute.named("health")
            .initial(100)
            .min(0)
            .max(MAX_HEALTH)
            .precision(0.5f)
            .build();
    static final Attribute DAMAGE = Attribute.named("damage").drains(HEALTH).build();
    static final Attribute STAMINA =
            Attribute.named("stamina").initial(100).min(0).max(100).build();
    static final Attribute SPEED =
            Attribute.named("speed").initial(6).min(0).max(60).build();

    /** Only costs and upkeep touch it, in whole numbers, so it can be accounted for exactly. */
    static final Attribute GOLD = gold(Visibility.OWNER);

    /* Nothing depends on these four, so a change to them must change no byte for those they are hidden from. */
    static final Attribute OWNER_STAT =
            Attribute.named("owner-stat").visibility(Visibility.OWNER).build();
    static final Attribute SERVER_STAT =
            Attribute.named("server-stat").visibility(Visibility.SERVER).build();
    static final FloatVariable OWNER_NOTE =
            Variable.ofFloat("owner-note").visibility(Visibility.OWNER).build();
    static final FloatVariable SERVER_NOTE =
            Variable.ofFloat("server-note").visibility(Visibility.SERVER).build();
    static final FloatVariable SECRET = Variable.ofFloat("secret")
            .scope(Scope.EFFECT)
            .visibility(Visibility.SERVER)
            .build();
    static final Effect CURSE = Effect.timed("curse", ofMillis(400))
            .add(SERVER_STAT, Magnitude.setByCaller(SECRET))
            .visibleToAll()
            .build();

    static final FloatVariable X = Variable.ofFloat("x")
            .precision(1f / 128)
            .interpolated()
            .rewindable()
            .build();
    static final FloatVariable Y = Variable.ofFloat("y").build();
    static final FloatVariable Z =
            Variable.ofFloat("z").precision(1f / 128).interpolated().build();

    /** How often its actor has respawned, by the soak's own count. */
    static final FloatVariable LIFE = Variable.ofFloat("life").build();

    /** The id of the last missile that the actor spawned and stored. */
    static final ActorVariable HANDLE = Variable.ofActor("handle").build();

    static final FloatVariable VELOCITY = Variable.ofFloat("velocity").build();
    static final FloatVariable STRIDE = Variable.ref("stride");
    static final FloatVariable MOVE = Variable.ofFloat("move")
            .scope(Scope.INPUT)
            .range(-1, 1)
            .precision(1f / 64)
            .build();
    static final FloatVariable AIM = Variable.ofFloat("aim")
            .scope(Scope.PAYLOAD)
            .range(-1, 1)
            .precision(1f / 64)
            .build();

    /**
     * Identifies a cue by its press and hook, independently of the library's own identities. Negative for an end's cue.
     */
    static final LongVariable ORIGIN = Variable.ofLong("origin").build();

    static final Tag STUNNED = Tag.of("State.Stunned");
    static final Tag UNFIT = Tag.of("Refused.Unfit");
    static final Tag SHARED_COOLDOWN = Tag.of("Cooldown.Shared");

    /** The one cooldown that hooks shorten, and so the one whose rate is not checked. */
    static final Tag PLIABLE_COOLDOWN = Tag.of("Cooldown.Pliable");

    static final List<Tag> STATES = Stream.of("Red", "Red.Dark", "Green", "Blue")
            .map(name -> Tag.of("State." + name))
            .toList();
    static final List<Tag> LABELS =
            Stream.of("Fire", "Frost").map(name -> Tag.of("Label." + name)).toList();
    static final List<Cue> SOUNDS =
            Stream.of("bang", "whoosh", "chime").map(Cue::named).toList();
    static final List<Cue> GLOWS = Stream.of("aura", "trail").map(Cue::named).toList();
    static final Cue FOOTSTEP = Cue.named("footstep");
    static final GameEvent PROVOKED = GameEvent.named("provoked");

    static final Effect STUN = Effect.timed("stun", ofMillis(400))
            .grants(STUNNED)
            .lastingCue(GLOWS.get(0))
            .build();
    static final Effect REGENERATION = Effect.infinite("regeneration")
            .every(ofMillis(200))
            .add(STAMINA, 12)
            .add(HEALTH, 2)
            .build();

    /** Its value, counted in steps of its precision, overflows an int. */
    static final Attribute FORTUNE =
            Attribute.named("fortune").initial(5e7f).precision(0.01f).build();

    private static final Tag VIGOROUS = Tag.of("Label.Vigorous");

    /** It dispels its own earlier instance, so maximum health dips in the middle of its application. */
    static final Effect VIGOUR = Effect.infinite("vigour")
            .tags(VIGOROUS)
            .dispels(TagQuery.any(VIGOROUS))
            .add(MAX_HEALTH, 50)
            .build();

    static final float FULL_HEALTH = 150;
    static final Effect DOOM = Effect.timed("doom", ofMillis(250))
            .every(ofMillis(100))
            .add(DAMAGE, 10_000)
            .build();
    static final Effect CHANT = Effect.timed("chant", ofMillis(900))
            .every(ofMillis(200))
            .add(STAMINA, 1)
            .cue(SOUNDS.get(0))
            .build();

    /** The cue that {@link Beacons} raises. Every player who may see one must receive it. */
    static final Cue BEACON = Cue.named("beacon");

    /** The time scale of the kits that have one. */
    static final Attribute HASTE =
            Attribute.named("haste").initial(1).min(0).max(2).timeScale().build();

    /** The handle of the last effect that the actor applied and stored. */
    static final LongVariable EFFECT_HANDLE =
            Variable.ofLong("effect-handle").visibility(Visibility.OWNER).build();

    static final VariableArray<FloatVariable> TRAIL =
            Variable.ofFloat("trail").visibility(Visibility.OWNER).buildArray(20);

    static final Archetype PROP = Archetype.named("prop").build();

    private Vocabulary() {}

    static Attribute gold(Visibility visibility) {
        return Attribute.named("gold").initial(1_000_000).visibility(visibility).build();
    }

    /**
     * @param personal the visibility of the values that predicted code uses; a shared actor's code may use nothing
     *     hidden
     */
    static Rules.Builder rules(Visibility personal) {
        Rules.Builder rules = Rules.builder()
                .add(STAMINA, gold(personal), OWNER_STAT, OWNER_NOTE, SERVER_NOTE, CURSE, ORIGIN, UNFIT, STUN, PROVOKED)
                .add(
                        LIFE,
                        HANDLE,
                        Variable.ofLong(EFFECT_HANDLE.name())
                                .visibility(personal)
                                .build(),
                        FORTUNE,
                        DOOM,
                        BEACON,
                        PROP)
                .add(SHARED_COOLDOWN, PLIABLE_COOLDOWN, new Walking(personal), new Armour());
        Stream.of(STATES, LABELS, SOUNDS, GLOWS).flatMap(List::stream).forEach(rules::add);
        return rules;
    }

    /** Its footsteps are one-shots that no press causes. */
    private static final class Walking extends GameSystem {
        Walking(Visibility personal) {
            super(
                    "walking",
                    X,
                    VELOCITY,
                    Variable.ofFloat(STRIDE.name()).visibility(personal).build(),
                    MOVE,
                    SPEED,
                    FOOTSTEP,
                    Variable.ofFloat(TRAIL.name()).visibility(personal).buildArray(20));
        }

        @Override
        public void step(ActorStep step) {
            float walked = step.has(STUNNED) || !step.spawner().isNone()
                    ? 0
                    : step.get(MOVE) * step.get(SPEED) * step.tickSeconds();
            step.set(X, step.get(X) + walked + step.get(VELOCITY) * step.tickSeconds());
            step.set(STRIDE, step.get(STRIDE) + Math.abs(walked));
            if (walked != 0) {
                step.set(TRAIL.at(step.tick()), step.get(X));
            }
            if (step.get(STRIDE) > 3) {
                step.set(STRIDE, 0);
                step.cue(FOOTSTEP);
            }
        }
    }

    /** Makes every execution of damage one that no client predicts, and respawns a hero that it kills. */
    private static final class Armour extends ExecutionHook {
        Armour() {
            super("armour", DAMAGE);
        }

        @Override
        public void before(Execution execution) {
            execution.setAmount(
                    DAMAGE,
                    execution.amount(DAMAGE)
                            * (execution.world().data(Accounts.class).rollsDamage
                                    ? execution.world().random()
                                    : 0.5f));
        }

        @Override
        public void after(Execution execution) {
            execution.world().data(Accounts.class).afterDamage(execution);
        }
    }
}

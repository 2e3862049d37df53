package dev.precast.examples.tools.soak;

import static dev.precast.examples.tools.soak.Vocabulary.GLOWS;
import static dev.precast.examples.tools.soak.Vocabulary.SHARED_COOLDOWN;
import static dev.precast.examples.tools.soak.Vocabulary.SOUNDS;
import static dev.precast.examples.tools.soak.Vocabulary.STATES;
import static java.time.Duration.ofMillis;

import dev.precast.ability.Ability;
import dev.precast.ability.Actor;
import dev.precast.actor.ActorView;
import dev.precast.actor.Archetype;
import dev.precast.actor.Replication;
import dev.precast.attribute.Attribute;
import dev.precast.attribute.Visibility;
import dev.precast.cue.Cue;
import dev.precast.effect.Effect;
import dev.precast.effect.EffectSpec;
import dev.precast.effect.Magnitude;
import dev.precast.effect.Stacking;
import dev.precast.rules.Rules;
import dev.precast.tag.Tag;
import dev.precast.tag.TagQuery;
import dev.precast.variable.FloatVariable;
import dev.precast.variable.Payload;
import dev.precast.variable.Scope;
import dev.precast.variable.Variable;
import dev.precast.world.World;
import java.util.stream.Stream;

/** Moves actors between teams, and keeps secrets on one team once every player has left it. */
final class Teams {
    static final Tag CLOAKED = Tag.of("Covert.Cloaked");
    static final Cue WHISPER = Cue.named("whisper");
    static final Cue SCHEME = Cue.named("scheme");
    static final Effect CLOAK =
            Effect.timed("cloak", ofMillis(500)).grants(CLOAKED).build();
    static final Archetype BANNER = Archetype.named("banner").build();

    private static final int SECRET_TEAM = 3;
    private static final Tag SPYCRAFT = Tag.of("Label.Spycraft");
    private static final Tag PLOTTING = Tag.of("Covert.Plotting");

    private static final Attribute TEAM_STAT =
            Attribute.named("team-stat").visibility(Visibility.TEAM).build();
    private static final FloatVariable TEAM_NOTE =
            Variable.ofFloat("team-note").visibility(Visibility.TEAM).build();
    private static final FloatVariable TEAM_AMOUNT = Variable.ofFloat("team-amount")
            .scope(Scope.EFFECT)
            .visibility(Visibility.TEAM)
            .build();
    private static final Effect PLOT = Effect.timed("plot", ofMillis(300))
            .tags(SPYCRAFT)
            .stacking(Stacking.perTarget(1))
            .grants(PLOTTING)
            .lastingCue(SCHEME)
            .build();
    private static final Effect COVER = Effect.timed("cover", ofMillis(450))
            .tags(SPYCRAFT)
            .variables(TEAM_AMOUNT)
            .build();

    /** It is interrupted with a team-only tag as the reason. */
    private static final Ability SIGNAL = new Ability(Ability.named("signal").lastsUntilEnded());

    /** It conceals its actor. A despawn interrupts it, and that must not reveal the actor. */
    private static final Ability LURK =
            new Ability(Ability.named("lurk").lastsUntilEnded().owns(CLOAKED));

    private static final Ability PREPARE =
            new Ability(Ability.named("prepare").cooldown(Magnitude.setByCaller(TEAM_NOTE)));

    /** Immune to all effects but spycraft, so that none of the kit's effects can depend on its hidden ones. */
    private static final Archetype SPY = Archetype.named("spy")
            .replication(Replication.FULL)
            .abilities(SIGNAL, LURK, PREPARE)
            .effects(Effect.infinite("aloof").immuneTo(TagQuery.none(SPYCRAFT)).build())
            .build();

    private final Dice dice;
    private final World world;
    private final float secret;
    private final Actor spy;

    /** It is always concealed. */
    private final Actor mole;

    private final Actor banner;
    private boolean purged;

    Teams(Dice dice, World world, float secret) {
        this.dice = dice;
        this.world = world;
        this.secret = secret;
        spy = world.spawn(SPY);
        mole = world.spawn(SPY);
        banner = world.spawn(BANNER);
        if (dice.chance(0.5)) {
            mole.addTag(CLOAKED);
        } else {
            mole.activate(LURK, Payload.EMPTY);
        }
        spy.setTeam(SECRET_TEAM);
        mole.setTeam(SECRET_TEAM);
    }

    static void addTo(Rules.Builder rules, Dice dice, RandomEffects effects, boolean shares) {
        rules.add(SPY, BANNER, CLOAK, COVER, TEAM_STAT)
                .teamOnly(WHISPER, SCHEME, PLOTTING, PLOT, PREPARE.cooldownTag())
                .concealedBy(CLOAKED);
        if (shares) {
            // The predicted code of a shared actor may use nothing that is team-only.
            return;
        }
        Stream.of(STATES.get(1), SOUNDS.get(2), GLOWS.get(1), SHARED_COOLDOWN)
                .forEach(one -> dice.maybe(0.5, () -> rules.teamOnly(one)));
        effects.made.stream()
                .filter(effect -> effects.lasting.contains(effect) && !effects.visibleToAll.contains(effect))
                .forEach(effect -> dice.maybe(0.3, () -> rules.teamOnly(effect)));
    }

    void assign(Actor actor) {
        actor.setTeam(dice.between(0, purged ? SECRET_TEAM - 1 : SECRET_TEAM));
    }

    /** For a restored hero, whose save may be from before the secret team was closed. */
    void readmit(Actor hero) {
        if (purged && hero.team() == SECRET_TEAM) {
            assign(hero);
        }
    }

    /** An actor that everyone sees, and that is no hero. */
    Actor banner() {
        return banner;
    }

    /** Changes team-only state. The values and the affected actor differ in the twin run, and no client may notice. */
    void keepSecrets() {
        if (!purged) {
            purged = true;
            for (Actor actor : world.actors()) {
                if (actor.team() == SECRET_TEAM && !actor.archetype().equals(SPY)) {
                    assign(actor);
                }
            }
        }
        float value = secret * dice.between(1, 1000);
        Actor plotter = secret > 0 ? spy : mole;
        mole.set(Vocabulary.X, value / 1000);
        spy.setBase(TEAM_STAT, value);
        spy.set(TEAM_NOTE, Math.abs(value) / 5000);
        plotter.applyToSelf(PLOT);
        plotter.cue(WHISPER, Payload.of(TEAM_NOTE, value));
        // Stay under the smallest limit on effects. Otherwise a hidden effect could crowd out this visible one.
        spy.removeStacks(COVER, Math.max(0, spy.stacks(COVER) - 1));
        EffectSpec cover = spy.spec(COVER).set(TEAM_AMOUNT, value);
        (secret > 0 ? cover.tag(PLOTTING) : cover).applyToSelf();
        spy.resetCooldown(PREPARE.cooldownTag());
        spy.activate(PREPARE, Payload.EMPTY);
        spy.activate(SIGNAL, Payload.EMPTY);
        spy.interrupt(SIGNAL, secret > 0 ? PLOTTING : PREPARE.cooldownTag());
    }

    static boolean showsSecrets(Kit kit, ActorView actor) {
        return kit.hasTeams && actor.canRead(TEAM_STAT);
    }

    /** Whether a one-shot may differ between twin runs on the server. */
    static boolean isSecret(Shot shot) {
        return shot.subject().equals(WHISPER) || shot.subject().equals(SIGNAL);
    }

    void rest() {
        Stream.of(spy, mole, banner).forEach(Actor::despawn);
    }
}

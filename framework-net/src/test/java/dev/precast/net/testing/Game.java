package dev.precast.net.testing;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;

import dev.precast.ability.Ability;
import dev.precast.ability.ActorStep;
import dev.precast.ability.Authority;
import dev.precast.ability.CommitPoint;
import dev.precast.ability.Step;
import dev.precast.actor.Archetype;
import dev.precast.attribute.Attribute;
import dev.precast.attribute.Visibility;
import dev.precast.cue.Cue;
import dev.precast.effect.Effect;
import dev.precast.net.client.ClientBuilder;
import dev.precast.net.client.GameClient;
import dev.precast.net.server.GameServer;
import dev.precast.net.server.ServerBuilder;
import dev.precast.net.simulated.LinkConditions;
import dev.precast.rules.GameSystem;
import dev.precast.rules.Rules;
import dev.precast.shape.CastTimeAbility;
import dev.precast.shape.ChannelAbility;
import dev.precast.tag.Tag;
import dev.precast.variable.FloatVariable;
import dev.precast.variable.Scope;
import dev.precast.variable.Variable;

/** A small game for the network's tests: run along a line, dash, cast at someone, hold a beam. */
public final class Game {
    public static final Tag STUNNED = Tag.of("State.Stunned");
    public static final Tag MARKED = Tag.of("State.Marked");
    public static final Cue WHOOSH = Cue.named("whoosh");

    public static final Attribute HEALTH =
            Attribute.named("health").initial(1_000_000).min(0).build();
    public static final Attribute STAMINA =
            Attribute.named("stamina").initial(100).min(0).max(100).precision(1).build();
    public static final Attribute MANA = Attribute.named("mana")
            .initial(1_000_000)
            .min(0)
            .visibility(Visibility.OWNER)
            .build();
    public static final Attribute THREAT =
            Attribute.named("threat").visibility(Visibility.SERVER).build();
    public static final Attribute SPEED = Attribute.named("speed").initial(6).build();

    public static final FloatVariable X = Variable.ofFloat("x")
            .precision(1f / 128)
            .interpolated()
            .rewindable()
            .build();
    public static final FloatVariable MOVE = Variable.ofFloat("move")
            .scope(Scope.INPUT)
            .range(-1, 1)
            .precision(1f / 64)
            .build();
    public static final FloatVariable AIM = Variable.ofFloat("aim")
            .scope(Scope.INPUT)
            .range(-4, 4)
            .precision(1f / 512)
            .build();

    public static final Effect REGENERATION =
            Effect.infinite("regeneration").every(ofMillis(100)).add(STAMINA, 9).build();
    public static final Effect HASTE =
            Effect.timed("haste", ofMillis(150)).add(SPEED, 24).build();
    public static final Effect STUN =
            Effect.timed("stun", ofMillis(500)).grants(STUNNED).build();
    public static final Effect DAMAGE = Effect.instant("damage").add(HEALTH, -1).build();

    public static final Ability DASH =
            new Ability(Ability.named("dash")
                    .cost(STAMINA, 25)
                    .cooldown(ofMillis(300))
                    .blockedBy(STUNNED)
                    .uses(HASTE, WHOOSH)) {
                @Override
                public void onStart(Step step) {
                    step.applyToSelf(HASTE);
                    step.cue(WHOOSH);
                }
            };

    /** Takes one point of health from its target, so the health lost counts its authority hooks. */
    public static final Ability BOLT =
            new CastTimeAbility(
                    Ability.named("bolt")
                            .cost(MANA, 10)
                            .commitAt(CommitPoint.COMPLETION)
                            .interruptedBy(STUNNED)
                            .uses(DAMAGE),
                    CastTimeAbility.castTime(ofMillis(200))) {
                @Override
                public void onCompleteAuthority(Authority server) {
                    server.spec(DAMAGE).applyTo(server.target());
                }
            };

    public static final Ability BEAM =
            new ChannelAbility(Ability.named("beam"), ChannelAbility.pulseEvery(ofMillis(100)));
    public static final Ability ULTIMATE = new Ability(Ability.named("ultimate").cooldown(ofSeconds(30)));

    public static final Archetype HERO = Archetype.named("hero")
            .effects(REGENERATION)
            .abilities(DASH, BOLT, BEAM, ULTIMATE)
            .build();

    /** Nothing about it changes by itself. */
    public static final Archetype STATUE =
            Archetype.named("statue").abilities(BOLT, ULTIMATE).build();

    public static final Rules RULES = rules().build();

    public static final LinkConditions LOCAL = LinkConditions.perfect();
    public static final LinkConditions FAR = LOCAL.withRoundTrip(ofMillis(150));
    public static final LinkConditions TYPICAL = FAR.withJitter(ofMillis(20)).withLoss(5, 1);
    public static final LinkConditions BURSTY = TYPICAL.withLoss(5, 4);
    public static final LinkConditions AWFUL =
            LOCAL.withRoundTrip(ofMillis(300)).withJitter(ofMillis(50)).withLoss(20, 4);

    private Game() {}

    public static Rules.Builder rules() {
        return Rules.builder().add(HERO, STATUE, HEALTH, THREAT, STUN, MARKED, AIM, new Movement());
    }

    public static ServerBuilder server() {
        return server(RULES, HERO);
    }

    public static ServerBuilder server(Rules rules, Archetype archetype) {
        return GameServer.builder(rules)
                .onJoin(player -> player.control(player.world().spawn(archetype)));
    }

    public static ClientBuilder client() {
        return GameClient.builder(RULES);
    }

    private static final class Movement extends GameSystem {
        Movement() {
            super("movement", X, MOVE, SPEED);
        }

        @Override
        public void step(ActorStep step) {
            step.set(X, step.get(X) + step.get(MOVE) * step.get(SPEED) * step.tickSeconds());
        }
    }
}

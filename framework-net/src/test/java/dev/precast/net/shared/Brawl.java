package dev.precast.net.shared;

import static dev.precast.net.shared.Ring.*;
import static dev.precast.prediction.Misprediction.Cause.*;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precast.ability.Ability;
import dev.precast.ability.Actor;
import dev.precast.ability.ActorStep;
import dev.precast.ability.Controller;
import dev.precast.ability.Phase;
import dev.precast.ability.PredictedExecution;
import dev.precast.ability.PredictedHook;
import dev.precast.ability.Sight;
import dev.precast.ability.Signal;
import dev.precast.actor.ActorEditor;
import dev.precast.actor.ActorView;
import dev.precast.actor.Archetype;
import dev.precast.actor.Seen;
import dev.precast.attribute.Attribute;
import dev.precast.cue.Cue;
import dev.precast.effect.Effect;
import dev.precast.effect.FollowUp;
import dev.precast.effect.Magnitude;
import dev.precast.id.ActorId;
import dev.precast.net.client.ClientBuilder;
import dev.precast.net.client.GameClient;
import dev.precast.net.server.GameServer;
import dev.precast.net.server.ServerBuilder;
import dev.precast.net.simulated.LinkConditions;
import dev.precast.net.testkit.SimulatedClient;
import dev.precast.net.testkit.SimulatedMatch;
import dev.precast.prediction.Hit;
import dev.precast.prediction.HitListener;
import dev.precast.rules.GameSystem;
import dev.precast.rules.Rules;
import dev.precast.tag.Tag;
import dev.precast.variable.FloatVariable;
import dev.precast.variable.Payload;
import dev.precast.variable.Variable;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import org.junit.jupiter.params.provider.*;

/** The game of {@link Ring} with the features that sharing must work with, and the checks that hold in any match of it. */
final class Brawl {
    static final FloatVariable LANE = Variable.ofFloat("lane").rewindable().build();
    static final Attribute POWER = Attribute.named("power").initial(4).build();
    static final Attribute VIGOUR = Attribute.named("vigour").initial(500).build();
    static final Attribute RATE = Attribute.named("rate").initial(1).timeScale().build();
    static final Tag CLOAKED = Tag.of("Cloaked");
    static final Cue SIZZLE = Cue.named("sizzle");
    static final Cue BANG = Cue.named("bang");
    static final Effect HASTE =
            Effect.timed("haste", ofMillis(700)).multiply(RATE, 1.4f).build();
    static final Effect HIT_STOP =
            Effect.timed("hit-stop", ofMillis(60)).override(RATE, 0).build();
    static final Effect CLOAK =
            Effect.timed("cloak", ofMillis(900)).grants(CLOAKED).build();
    static final Effect BURST = Effect.instant("burst")
            .add(VIGOUR, Magnitude.source(POWER).times(-5))
            .cue(BANG)
            .build();
    static final Effect POISON = Effect.timed("poison", ofSeconds(1))
            .every(ofMillis(250))
            .add(VIGOUR, Magnitude.source(POWER).times(-1))
            .cue(SIZZLE)
            .followUp(FollowUp.ON_EXPIRY, BURST)
            .build();
    static final Effect CRUSH = Effect.instant("crush")
            .add(VIGOUR, Magnitude.source(POWER).times(-2))
            .cue(OUCH)
            .followUp(FollowUp.ON_APPLICATION, HIT_STOP)
            .build();
    static final Archetype DART =
            Archetype.named("dart").lifespan(ofMillis(500)).build();

    static final PredictedHook LIFESTEAL = new PredictedHook("lifesteal", VIGOUR) {
        @Override
        public void afterOnSource(PredictedExecution execution, ActorEditor source) {
            source.setBase(VIGOUR, source.base(VIGOUR) - execution.applied(VIGOUR) / 2);
        }
    };

    static final Ability STING = strike("sting", POISON);
    static final Ability RUSH = onSelf("rush", HASTE);
    static final Ability VANISH = onSelf("vanish", CLOAK);
    static final Ability HEAVY = new Ability(Ability.named("heavy")
            .sees(X, Y)
            .uses(CRUSH, HIT_STOP, SWISH)
            .interruptedBy(STUNNED)
            .cooldown(ofMillis(800))
            .phases(
                    Phase.of("wind-up", ofMillis(250)),
                    Phase.of("active", ofMillis(50)).onStart(step -> {
                        step.cue(SWISH);
                        for (Seen victim : step.near(3)) {
                            step.hit(victim, step.spec(CRUSH));
                            step.applyToSelf(HIT_STOP);
                        }
                    }),
                    Phase.of("recovery", ofMillis(150))));
    static final Ability THROW = new Ability(Ability.named("throw")
            .uses(DART)
            .cooldown(ofMillis(900))
            .on(Signal.STARTED, step -> step.spawn(DART, Payload.of(X, step.get(X)))));

    static final List<Ability> KIT = List.of(JAB, PARRY, SHOOT, STING, RUSH, HEAVY, THROW);
    static final Archetype BRAWLER = kit("brawler").predictedByAll().build();

    /** The same kit, but not shared. */
    static final Archetype HERO = kit("hero").build();

    final SimulatedMatch match;
    final SimulatedClient left;
    final SimulatedClient right;
    final Ring.Heard truth = new Ring.Heard();

    private final Map<SimulatedClient, Ring.Heard> heard = new LinkedHashMap<>();
    private final Map<SimulatedClient, Hits> hits = new LinkedHashMap<>();
    private final SplittableRandom random;

    Brawl(long seed, LinkConditions link) {
        this(seed, link, rules(), BRAWLER, server -> {});
    }

    Brawl(long seed, LinkConditions link, Rules.Builder rules, Archetype ofPlayers, Consumer<ServerBuilder> settings) {
        ServerBuilder server = GameServer.builder(rules.build())
                .onJoin(player ->
                        player.control(player.world().spawn(ofPlayers, Payload.of(X, 2 * (float) (player.id() - 1)))));
        settings.accept(server);
        random = new SplittableRandom(seed);
        match = SimulatedMatch.start(seed, server);
        match.world().addListener(truth);
        left = join(link, GameClient.builder(match.world().rules()));
        right = join(link, GameClient.builder(match.world().rules()));
        match.run(ofSeconds(2));
    }

    static Rules.Builder rules() {
        return Ring.rules().add(BRAWLER, HERO, LIFESTEAL, LANE, new Darting());
    }

    static Archetype.Builder kit(String name) {
        return Archetype.named(name).abilities(KIT.toArray(new Ability[0]));
    }

    /** Hits all within 3 at once. */
    static Ability strike(String name, Effect effect) {
        return new Ability(Ability.named(name)
                .sees(X, Y)
                .uses(effect)
                .cooldown(ofMillis(1200))
                .on(Signal.STARTED, step -> step.near(3).forEach(victim -> step.hit(victim, step.spec(effect)))));
    }

    private static Ability onSelf(String name, Effect effect) {
        return new Ability(Ability.named(name)
                .uses(effect)
                .cooldown(ofSeconds(2))
                .on(Signal.STARTED, step -> step.applyToSelf(effect)));
    }

    SimulatedClient join(LinkConditions link, ClientBuilder settings) {
        SimulatedClient client = match.join(link, settings);
        client.client().addListener(heard.computeIfAbsent(client, any -> new Ring.Heard()));
        client.client().addListener(hits.computeIfAbsent(client, any -> new Hits()));
        return client;
    }

    Ring.Heard heardBy(SimulatedClient client) {
        return heard.get(client);
    }

    Actor spawn(Archetype archetype, float x) {
        return match.world().spawn(archetype, Payload.of(X, x));
    }

    /** Presses at random, and walks about near the middle. */
    void mash(Controller controller, ActorView actor) {
        if (random.nextInt(15) == 0) {
            float x = actor.get(X);
            controller.set(MOVE, Math.abs(x) > 3 ? -Math.signum(x) : (float) (random.nextInt(3) - 1));
        }
        if (random.nextInt(12) == 0) {
            controller.press(KIT.get(random.nextInt(KIT.size())));
        }
    }

    /** All players fight, as do the NPCs, and about once a second something else happens. */
    void fight(int seconds, Consumer<SplittableRandom> event) {
        match.run(ofSeconds(seconds), () -> {
            for (SimulatedClient client : match.clients()) {
                if (client.client().actor() != null) {
                    mash(client.controller(), client.actor());
                }
            }
            for (Actor npc : List.copyOf(match.world().actors())) {
                if (isNpc(npc)) {
                    mash(npc.controller(), npc);
                }
            }
            if (random.nextInt(60) == 0) {
                event.accept(random);
            }
        });
        match.clients().forEach(client -> client.controller().set(MOVE, 0f));
        match.world().actors().stream()
                .filter(this::isNpc)
                .forEach(npc -> npc.controller().set(MOVE, 0f));
        match.run(ofSeconds(4));
    }

    private boolean isNpc(Actor actor) {
        return actor.ability(JAB).isGranted()
                && actor.owner().equals(ActorId.NONE)
                && match.server().players().stream().noneMatch(player -> actor.equals(player.actor()));
    }

    /** Clients converge, everything predicted has had its verdict, and every correction has a cause. */
    void assertSettled() {
        match.assertConverges();
        heard.forEach((client, own) -> {
            assertThat(own.mispredictions)
                    .filteredOn(wrong -> wrong.cause() == UNEXPLAINED)
                    .isEmpty();
            assertThat(own.awaitingVerdict).as("cues without a verdict").isZero();
            assertThat(hits.get(client).open).as("hits without a verdict").isEmpty();
        });
    }

    /** For a match in which all players see everything throughout. */
    void assertEachCuePlayedOnce() {
        assertThat(truth.net).isNotEmpty();
        heard.values().forEach(own -> assertThat(own.net).isEqualTo(truth.net));
    }

    /** For a match in which players miss some of what happens. */
    void assertNoCuePlayedTwice() {
        for (Ring.Heard own : heard.values()) {
            assertThat(own.net)
                    .isNotEmpty()
                    .allSatisfy((cue, plays) ->
                            assertThat(plays).as(cue).isLessThanOrEqualTo(truth.net.getOrDefault(cue, 0)));
        }
    }

    private static final class Hits implements HitListener {
        final Set<Long> open = new HashSet<>();

        @Override
        public void onHit(Hit hit) {
            open.add(hit.id());
        }

        @Override
        public void onHitConfirmed(Hit hit) {
            open.remove(hit.id());
        }

        @Override
        public void onHitCancelled(Hit hit) {
            open.remove(hit.id());
        }
    }

    /** A dart crushes the first actor in its way that is not its own, with its owner's power. */
    private static final class Darting extends GameSystem {
        Darting() {
            super("darting", Sight.of(X, Y), CRUSH);
        }

        @Override
        public boolean runsOn(Archetype archetype) {
            return archetype.equals(DART);
        }

        @Override
        public void step(ActorStep step) {
            step.set(X, step.get(X) + 0.1f);
            for (Seen other : step.near(0.5f)) {
                if (!other.isOwn()) {
                    step.hit(other, step.spec(CRUSH));
                    step.despawn(step.id());
                    return;
                }
            }
        }
    }
}

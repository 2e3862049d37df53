package dev.precast.net.play;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precast.ability.Ability;
import dev.precast.ability.AbilityListener;
import dev.precast.ability.Cosmetic;
import dev.precast.actor.ActorListener;
import dev.precast.actor.ActorView;
import dev.precast.actor.Archetype;
import dev.precast.attribute.Attribute;
import dev.precast.cue.Cue;
import dev.precast.cue.CueEvent;
import dev.precast.cue.CueListener;
import dev.precast.effect.Effect;
import dev.precast.id.ActorId;
import dev.precast.id.Definition;
import dev.precast.net.server.GameServer;
import dev.precast.net.simulated.LinkConditions;
import dev.precast.net.testkit.SimulatedClient;
import dev.precast.net.testkit.SimulatedMatch;
import dev.precast.prediction.Misprediction;
import dev.precast.prediction.Outcome;
import dev.precast.prediction.PredictionListener;
import dev.precast.rules.Rules;
import dev.precast.tag.Tag;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A player and an observer with the same abilities, and a record of what each machine showed. */
final class Duel {
    static final LinkConditions FAR = LinkConditions.perfect().withRoundTrip(ofMillis(150));
    static final LinkConditions AWFUL = LinkConditions.perfect()
            .withRoundTrip(ofMillis(300))
            .withJitter(ofMillis(50))
            .withLoss(20, 4);
    static final Attribute MANA =
            Attribute.named("mana").initial(100).min(0).max(100).build();
    static final Tag STUNNED = Tag.of("State.Stunned");
    static final Effect STUN =
            Effect.timed("stun", ofSeconds(1)).grants(STUNNED).build();

    private final LinkConditions link;
    final SimulatedMatch match;
    final SimulatedClient player;
    final SimulatedClient observer;
    final Shown own = new Shown();
    final Shown seen = new Shown();
    final Shown server = new Shown();

    /** The abilities among the definitions are granted. */
    Duel(LinkConditions link, Definition... definitions) {
        this.link = link;
        Archetype.Builder hero = Archetype.named("hero");
        Arrays.stream(definitions)
                .filter(Ability.class::isInstance)
                .forEach(ability -> hero.abilities((Ability) ability));
        Rules rules =
                Rules.builder().add(definitions).add(hero.build(), MANA, STUN).build();
        match = SimulatedMatch.start(
                7,
                GameServer.builder(rules)
                        .onJoin(joined -> joined.control(joined.world().spawn(Archetype.ref("hero")))));
        player = match.join(link);
        observer = match.join(link);
        match.run(ofSeconds(3));
        player.client().addListener(own);
        observer.client().addListener(seen);
        match.world().addListener(server);
    }

    void press(Ability ability) {
        assertThat(player.controller().press(ability).refusal().reasons()).isEmpty();
        match.step();
    }

    /** Runs a script while nothing that the player sends arrives. */
    void whileUplinkIsDown(Runnable script) {
        player.link().setConditions(link.withLoss(100, 1), link);
        script.run();
        player.setConditions(link);
    }

    /** What one machine's listeners heard. */
    static final class Shown implements AbilityListener, CueListener, PredictionListener, ActorListener {
        final List<String> plays = new ArrayList<>();
        final List<String> verdicts = new ArrayList<>();
        final List<String> lasting = new ArrayList<>();
        final List<Outcome> outcomes = new ArrayList<>();
        final List<Misprediction> mispredictions = new ArrayList<>();
        final List<ActorView> spawns = new ArrayList<>();

        @Override
        public void onMoment(Cosmetic view) {
            plays.add(view.moment()
                    + (view.reason() == null ? "" : " " + view.reason().name().replaceAll(".*\\.", "")));
        }

        @Override
        public void onMomentConfirmed(Cosmetic view) {
            verdicts.add("+" + view.moment());
        }

        @Override
        public void onMomentCancelled(Cosmetic view) {
            verdicts.add("-" + view.moment());
        }

        @Override
        public void onCuePlayed(CueEvent event) {
            plays.add(event.cue().name());
        }

        @Override
        public void onCueConfirmed(CueEvent event) {
            verdicts.add("+" + event.cue().name());
        }

        @Override
        public void onCueCancelled(CueEvent event) {
            verdicts.add("-" + event.cue().name());
        }

        @Override
        public void onCueAdded(ActorId actor, Cue cue) {
            lasting.add("+" + cue.name());
        }

        @Override
        public void onCueRemoved(ActorId actor, Cue cue) {
            lasting.add("-" + cue.name());
        }

        @Override
        public void onEnter(ActorView actor) {
            if (!actor.spawner().isNone()) {
                spawns.add(actor);
            }
        }

        @Override
        public void onSpawnConfirmed(ActorView actor) {
            verdicts.add("+spawn");
        }

        @Override
        public void onSpawnCancelled(ActorView actor) {
            verdicts.add("-spawn");
        }

        @Override
        public void onOutcome(Outcome outcome) {
            outcomes.add(outcome);
        }

        @Override
        public void onMisprediction(Misprediction misprediction) {
            mispredictions.add(misprediction);
        }
    }
}

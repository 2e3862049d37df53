package dev.precast.net.server;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precast.ability.Ability;
import dev.precast.ability.Actor;
import dev.precast.actor.ActorListener;
import dev.precast.actor.ActorView;
import dev.precast.actor.Archetype;
import dev.precast.actor.Scene;
import dev.precast.attribute.Attribute;
import dev.precast.attribute.Visibility;
import dev.precast.cue.Cue;
import dev.precast.cue.CueEvent;
import dev.precast.cue.CueListener;
import dev.precast.id.ActorId;
import dev.precast.id.Listener;
import dev.precast.net.client.GameClient;
import dev.precast.net.simulated.LinkConditions;
import dev.precast.net.testkit.SimulatedClient;
import dev.precast.net.testkit.SimulatedMatch;
import dev.precast.rules.Rules;
import dev.precast.tag.Tag;
import dev.precast.variable.FloatVariable;
import dev.precast.variable.Payload;
import dev.precast.variable.Variable;
import dev.precast.world.MatchRecorder;
import dev.precast.world.Playback;
import dev.precast.world.Recording;
import dev.precast.world.World;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A kill cam and a playback show an audience what its live client got, and nothing else, at any speed. */
class RecordedSecretsTest {
    private static final float SECRET = 777;
    private static final FloatVariable X = Variable.ofFloat("x").interpolated().build();
    private static final FloatVariable AIM =
            Variable.ofFloat("aim").interpolated().visibility(Visibility.TEAM).build();
    private static final FloatVariable NUMBER = Variable.ofFloat("number").build();

    private static final Attribute ULTIMATE =
            Attribute.named("ultimate").visibility(Visibility.TEAM).build();

    private static final Tag HIDDEN = Tag.of("State.Hidden");
    private static final Cue BANG = Cue.named("bang");
    private static final Cue WHISPER = Cue.named("whisper");
    private static final Ability STEALTH =
            new Ability(Ability.named("stealth").lastsUntilEnded().owns(HIDDEN)) {};
    private static final Archetype HERO =
            Archetype.named("hero").abilities(STEALTH).build();
    private static final Rules RULES = Rules.builder()
            .add(HERO, X, AIM, NUMBER, ULTIMATE, BANG, WHISPER)
            .concealedBy(HIDDEN)
            .teamOnly(WHISPER)
            .build();

    private final Set<ActorId> fogged = new HashSet<>();
    private final SimulatedMatch match = SimulatedMatch.start(
            1,
            GameServer.builder(RULES)
                    .killCams(ofSeconds(20))
                    .relevance((player, scene, interest) ->
                            scene.actors().forEach(actor -> interest.add(actor, fogged.contains(actor.id()) ? 0 : 1)))
                    .onJoin(player -> player.control(spawn(player.world(), 1))));
    private final List<Recording> cams = new ArrayList<>();
    private final SimulatedClient ann = match.join(
            LinkConditions.perfect().withRoundTrip(ofMillis(60)),
            GameClient.builder(RULES).onKillCam(cams::add));
    private final Screen live = new Screen(ann.client().scene(), ann.client()::addListener);
    private final ByteArrayOutputStream file = new ByteArrayOutputStream();
    private final MatchRecorder recorder = match.world().record(file, Runnable::run);
    private int cues;

    /** Notes the numbers of the cues that it hears, and the highest values that it could draw. */
    private static final class Screen implements ActorListener, CueListener {
        final List<Integer> heard = new ArrayList<>();
        final Scene scene;
        float highest;

        Screen(Scene scene, Consumer<Listener> adding) {
            this.scene = scene;
            adding.accept(this);
        }

        @Override
        public void onCuePlayed(CueEvent cue) {
            ActorView actor = scene.find(cue.actor());
            heard.add(actor == null ? -1 : (int) cue.payload().get(NUMBER));
            look(actor);
        }

        @Override
        public void onEnter(ActorView actor) {
            look(actor);
        }

        @Override
        public void onLeave(ActorView actor) {
            look(actor);
        }

        void look(ActorView actor) {
            highest = Math.max(highest, actor.smoothed(X));
            if (actor.canRead(AIM)) {
                highest = Math.max(highest, Math.max(actor.smoothed(AIM), actor.get(ULTIMATE)));
            }
        }
    }

    private static Actor spawn(World world, int team) {
        Actor actor = world.spawn(HERO);
        actor.setTeam(team);
        return actor;
    }

    private Actor settled(int team) {
        Actor actor = spawn(match.world(), team);
        match.run(ofMillis(500));
        return actor;
    }

    private void cue(Actor actor, Cue cue) {
        actor.cue(cue, Payload.of(NUMBER, ++cues));
    }

    /** Runs a scene four times, in ticks with and without a snapshot, and both inside a tick and between two. */
    private void inEveryPhase(int team, Consumer<Actor> scene) {

        List<Runnable> due = new ArrayList<>();
        match.world().addSystem(world -> {
            due.forEach(Runnable::run);
            due.clear();
        });
        for (int round = 0; round < 4; round++) {
            Actor actor = settled(team);
            while ((match.world().tick() + round) % 2 != 0) {
                match.step();
            }
            if (round < 2) {
                scene.accept(actor);
            } else {
                due.add(() -> scene.accept(actor));
            }
            match.run(ofMillis(300));
        }
    }

    private Playback killCam(ActorId... alsoShown) {
        match.run(ofSeconds(1));
        ann.player().sendKillCam(ofSeconds(20), alsoShown);
        match.runUntil(() -> !cams.isEmpty(), ofSeconds(10));
        return World.builder(RULES).buildPlayback(cams.remove(0));
    }

    private Playback playback(Consumer<Playback> viewpoint) {
        recorder.close();
        Playback playback = World.builder(RULES).buildPlayback(Recording.of(file.toByteArray()));
        viewpoint.accept(playback);
        return playback;
    }

    private static Screen watch(Playback playback, double speed) {
        playback.seek(0);
        Screen screen = new Screen(playback, playback::addListener);
        playback.setSpeed(speed);
        while (!playback.isAtEnd()) {
            playback.update(1 / 60.0);
            playback.actors().forEach(screen::look);
        }
        playback.removeListener(screen);
        return screen;
    }

    private void assertAllGotWhatTheClientDid(int heard, boolean withTeam) {
        List<Playback> playbacks = new ArrayList<>(List.of(killCam(), playback(it -> it.showPlayer(1))));
        if (withTeam) {
            playbacks.add(playback(it -> it.showTeam(1)));
        }
        assertThat(live.heard).hasSize(heard).doesNotContain(-1);
        assertThat(live.highest).isZero();
        for (Playback playback : playbacks) {
            for (double speed : new double[] {0.3, 1, 7.5, 64}) {
                Screen screen = watch(playback, speed);
                String which = "playback " + playbacks.indexOf(playback) + " at speed " + speed;
                assertThat(screen.heard).as(which).containsExactlyInAnyOrderElementsOf(live.heard);
                assertThat(screen.highest).as(which).isZero();
            }
        }
    }

    @Test
    void anEnemyIsHeardUntilItHidesAndIsNotDrawnTowardsItsHidingPlace() {
        inEveryPhase(2, rogue -> {
            cue(rogue, BANG);
            rogue.addTag(HIDDEN);
            rogue.set(X, SECRET);
            cue(rogue, BANG);
        });
        assertAllGotWhatTheClientDid(4, true);
    }

    @Test
    void whatAnEnemyDidWhileHiddenStaysUnheardOnceItShows() {
        Actor rogue = settled(2);
        rogue.addTag(HIDDEN);
        match.run(ofMillis(200));
        cue(rogue, BANG);
        match.run(ofMillis(200));
        cue(rogue, BANG);
        rogue.removeTag(HIDDEN);
        cue(rogue, BANG);
        assertAllGotWhatTheClientDid(1, true);
    }

    @Test
    void aDespawnDoesNotRevealAnActorThatAnAbilityConcealed() {
        inEveryPhase(2, rogue -> {
            rogue.activate(STEALTH, Payload.EMPTY);
            rogue.set(X, SECRET);
            rogue.despawn();
        });
        assertAllGotWhatTheClientDid(0, true);
    }

    @Test
    void anActorThatChangesTeamIsHeardAndDrawnAsAnAllyOnlyUntilThen() {
        inEveryPhase(1, traitor -> {
            cue(traitor, WHISPER);
            traitor.setTeam(2);
            traitor.set(AIM, SECRET);
            cue(traitor, WHISPER);
        });
        assertAllGotWhatTheClientDid(4, true);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anEnemyThatThePlayerTakesOverBringsNothingThatItToldItsTeam(boolean asAPet) {
        inEveryPhase(2, enemy -> {
            cue(enemy, BANG);
            cue(enemy, WHISPER);
            if (asAPet) {
                enemy.setOwner(ann.serverActor());
            } else {
                ann.player().control(enemy);
            }
            cue(enemy, WHISPER);
            if (!asAPet) {
                enemy.setTeam(1);
            }
        });
        assertAllGotWhatTheClientDid(8, false);
    }

    @Test
    void aPetThatThePlayerLosesIsHeardUntilThen() {
        inEveryPhase(2, pet -> {
            pet.setOwner(ann.serverActor());
            cue(pet, WHISPER);
            pet.setOwner(null);
            cue(pet, WHISPER);
        });
        assertAllGotWhatTheClientDid(4, false);
    }

    @Test
    void aRecruitBringsNothingThatItToldItsOldTeam() {
        inEveryPhase(2, recruit -> {
            cue(recruit, WHISPER);
            recruit.setTeam(1);
        });
        assertAllGotWhatTheClientDid(0, true);
    }

    @Test
    void aPlayerWhoChangesTeamHearsNothingThatTheNewTeamSaidBefore() {
        inEveryPhase(2, enemy -> {
            cue(enemy, WHISPER);
            int next = 3 + cues;
            ann.serverActor().setTeam(next);
            enemy.setTeam(next);
        });
        assertAllGotWhatTheClientDid(0, false);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anActorThatIsNotYetInSightIsHeardByTheSideThatItWasOn(boolean isThePlayerWhoChanges) {
        inEveryPhase(4, unused -> {
            int own = ann.serverActor().team();
            int other = own + 10;
            Actor friend = spawn(match.world(), own);
            Actor foe = spawn(match.world(), other);
            for (int round = 0; round < 2; round++) {
                for (Actor speaker : List.of(friend, foe)) {
                    cue(speaker, WHISPER);
                    cue(speaker, BANG);
                }
                if (isThePlayerWhoChanges) {
                    ann.serverActor().setTeam(other);
                } else {
                    friend.setTeam(other);
                    foe.setTeam(own);
                }
            }
        });

        assertAllGotWhatTheClientDid(24, false);
        assertThat(live.heard).filteredOn(number -> number <= 8).containsExactlyInAnyOrder(1, 2, 4, 6, 7, 8);
    }

    @Test
    void anEnemyThatHidesAsThePlayerJoinsItsTeamIsHeardFromBeforeItHid() {
        inEveryPhase(1, rogue -> {
            rogue.setTeam(3 + cues);
            cue(rogue, BANG);
            rogue.addTag(HIDDEN);
            ann.serverActor().setTeam(rogue.team());
        });

        assertAllGotWhatTheClientDid(4, false);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aPlayerWhoChangesTeamHearsTheOldTeamUntilThenAndTheNewTeamFromThen(boolean byTakingAnotherActor) {
        List<Actor> speakers = List.of(settled(1), settled(2), settled(3));
        inEveryPhase(4, unused -> {
            for (int changes = 0; changes < 2; changes++) {
                speakers.forEach(speaker -> cue(speaker, WHISPER));
                int next = ann.serverActor().team() % 3 + 1;
                if (byTakingAnotherActor) {
                    ann.player().control(spawn(match.world(), next));
                } else {
                    ann.serverActor().setTeam(next);
                }
            }
            speakers.forEach(speaker -> cue(speaker, WHISPER));
        });
        assertAllGotWhatTheClientDid(12, false);
    }

    @Test
    void aPlayerWhoChangesTeamMoreOftenInATickThanARecordingHoldsHearsNoSecretTooMany() {
        List<Actor> speakers = List.of(settled(1), settled(2));
        for (int changes = 0; changes < 12; changes++) {
            speakers.forEach(speaker -> cue(speaker, WHISPER));
            ann.serverActor().setTeam(3 - ann.serverActor().team());
        }
        for (Playback playback : List.of(killCam(), playback(it -> it.showPlayer(1)))) {
            assertThat(live.heard).hasSize(12);
            assertThat(watch(playback, 1).heard).hasSize(8).isSubsetOf(live.heard);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aSpawnIsHeardFromItsFirstTickUnlessRelevanceLeavesItOut(boolean despawnsAtOnce) {
        inEveryPhase(2, unused -> {
            Actor bomb = spawn(match.world(), 2);
            Actor distant = spawn(match.world(), 2);
            fogged.add(distant.id());
            distant.set(X, SECRET);
            for (Actor each : List.of(bomb, distant)) {
                cue(each, BANG);
                if (despawnsAtOnce) {
                    each.despawn();
                }
            }
        });
        assertAllGotWhatTheClientDid(4, false);
    }

    @Test
    void anActorIsHeardInTheTickThatItLeavesRelevanceAndNotInTheNext() {
        List<Actor> gone = new ArrayList<>();
        match.world().addSystem(world -> gone.forEach(actor -> cue(actor, BANG)));
        inEveryPhase(2, scout -> {
            cue(scout, BANG);
            fogged.add(scout.id());
            ann.player().refreshRelevance();
            scout.set(X, SECRET);
            gone.add(scout);
        });
        assertAllGotWhatTheClientDid(4, false);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anActorThatComesIntoSightBringsNothingFromASnapshotThatLeftItOut(boolean wasConcealed) {
        Actor scout = spawn(match.world(), 2);
        if (wasConcealed) {
            scout.addTag(HIDDEN);
        } else {
            fogged.add(scout.id());
        }
        Actor drummer = settled(2);
        long unseenTick = match.world().tick() + 10;
        match.world().addSystem(world -> {
            if (world.tick() == unseenTick) {
                // The drummer's cue makes sure that this tick has a snapshot.
                cue(drummer, BANG);
                scout.removeTag(HIDDEN);
                cue(scout, BANG);
                if (wasConcealed) {
                    scout.addTag(HIDDEN);
                }
            }
        });
        match.runUntil(() -> match.world().tick() == unseenTick, ofSeconds(1));

        scout.removeTag(HIDDEN);
        fogged.clear();
        ann.player().refreshRelevance();
        cue(scout, BANG);

        assertAllGotWhatTheClientDid(2, wasConcealed);
        assertThat(live.heard).containsExactly(1, 3);
    }

    @Test
    void aPlayerHearsTheBlowThatDespawnsTheirOwnConcealedActor() {
        match.run(ofMillis(500));
        Actor own = ann.serverActor();
        own.addTag(HIDDEN);
        cue(own, BANG);
        own.despawn();
        assertAllGotWhatTheClientDid(1, true);
    }

    @Test
    void aNamedActorShowsAsToAnEnemyThoughItWasAnAllyThen() {
        Actor sniper = spawn(match.world(), 1);
        Actor spotter = spawn(match.world(), 1);
        fogged.addAll(List.of(sniper.id(), spotter.id()));
        sniper.addTag(HIDDEN);
        sniper.set(X, SECRET);
        spotter.setBase(ULTIMATE, SECRET);
        match.run(ofSeconds(1));
        cue(spotter, WHISPER);
        cue(spotter, BANG);
        match.run(ofSeconds(1));
        ann.serverActor().setTeam(2);

        Screen screen = watch(killCam(sniper.id(), spotter.id()), 1);

        assertThat(screen.highest).isZero();
        assertThat(screen.heard).containsExactly(2);
    }
}

package dev.precast.net.server;

import static dev.precast.net.testing.Game.DASH;
import static dev.precast.net.testing.Game.FAR;
import static dev.precast.net.testing.Game.HERO;
import static dev.precast.net.testing.Game.LOCAL;
import static dev.precast.net.testing.Game.MANA;
import static dev.precast.net.testing.Game.ULTIMATE;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precast.ability.Actor;
import dev.precast.net.client.ClientStatus;
import dev.precast.net.client.GameClient;
import dev.precast.net.simulated.SimulatedNetwork;
import dev.precast.net.testing.Game;
import dev.precast.net.testing.Journal;
import dev.precast.net.testkit.SimulatedClient;
import dev.precast.net.testkit.SimulatedMatch;
import dev.precast.prediction.Outcome;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** An identity is one player, so its character exists once. */
class LoginsTest {
    private static final String ELSEWHERE = "the player logged in elsewhere";

    private final List<String> events = new ArrayList<>();
    private final Map<String, String> saves = new HashMap<>();

    private ServerBuilder savingServer() {
        return GameServer.builder(Game.RULES)
                .authenticator(token -> completedFuture(Admission.accept(token)))
                .timeout(ofSeconds(2))
                .reconnectGrace(ofSeconds(30))
                .onJoin(this::load)
                .onReconnect(player -> events.add("back"))
                .onLeave((player, reason) -> {
                    events.add("left");
                    Actor hero = player.actor();
                    if (hero != null) {
                        saves.put(player.identity(), player.world().save(hero));
                        hero.despawn();
                    }
                });
    }

    private void load(Player player) {
        events.add("joined");
        String save = saves.get(player.identity());
        player.control(
                save == null
                        ? player.world().spawn(HERO)
                        : player.world().restore(save).actor());
    }

    private static SimulatedClient logIn(SimulatedMatch match, String account) {
        return match.join(FAR, Game.client().token(account));
    }

    @ParameterizedTest
    @CsvSource({"false, false", "false, true", "true, false", "true, true"})
    void aNewLoginTakesOverItsPlaceOnAFullServer(boolean isHeld, boolean isDraining) {
        SimulatedMatch match = SimulatedMatch.start(1, savingServer().maxPlayers(1));
        SimulatedClient first = logIn(match, "ann");
        Player ann = first.player();
        Actor hero = first.serverActor();
        first.controller().press(ULTIMATE);
        match.run(ofSeconds(1));
        if (isHeld) {
            first.link().sever();
            match.runUntil(() -> !ann.isConnected(), ofSeconds(3));
            first.client().close();
        }
        if (isDraining) {
            match.server().drain("an update", ofHours(1));
        }

        SimulatedClient second = logIn(match, "ann");
        GameClient bob = match.connect(FAR, Game.client().token("bob")).client();
        Journal journal = Journal.of(second);
        second.controller().press(DASH);
        match.assertConverges();

        assertThat(events).containsExactly("joined", "back");
        assertThat(second.player()).isSameAs(ann);
        assertThat(match.world().actors()).containsExactly(hero);
        assertThat(second.actor().ability(ULTIMATE).cooldown().isRunning()).isTrue();
        assertThat(journal.outcomes).extracting(Outcome::isAccepted).containsExactly(true);
        assertThat(bob.closeReason()).isEqualTo(isDraining ? "an update" : "the server is full");
    }

    @Test
    void aDisplacedClientCannotReconnectOverTheNewerLogin() {
        SimulatedMatch match = SimulatedMatch.start(1, savingServer());
        GameClient first = logIn(match, "ann").client();
        first.reconnect();
        match.run(ofSeconds(1));
        GameClient second = logIn(match, "ann").client();
        assertThat(first.closeReason()).isEqualTo(ELSEWHERE);

        first.reconnect();
        match.run(ofSeconds(1));
        assertThat(first.closeReason()).isEqualTo(ELSEWHERE);
        assertThat(second.status()).isEqualTo(ClientStatus.PLAYING);

        second.reconnect();
        match.run(ofSeconds(1));
        assertThat(second.status()).isEqualTo(ClientStatus.PLAYING);
    }

    @Test
    void aLoginThatTheClientGaveUpCannotDisplaceItsNextOne() {
        SimulatedMatch match = SimulatedMatch.start(1, savingServer());
        SimulatedClient ann =
                match.connect(LOCAL.withRoundTrip(ofMillis(600)), Game.client().token("ann"));
        ann.setConditions(LOCAL);
        ann.client().reconnect();
        match.run(ofSeconds(2));

        assertThat(ann.client().status()).isEqualTo(ClientStatus.PLAYING);
    }

    @Test
    void aLoginThatTheClientGaveUpCannotDisplaceItsNextOneEvenIfTheCloseIsLost() {
        List<CompletableFuture<Admission>> answers = new ArrayList<>();
        SimulatedMatch match = SimulatedMatch.start(1, savingServer().authenticator(token -> {
            answers.add(new CompletableFuture<>());
            return answers.get(answers.size() - 1);
        }));
        SimulatedClient ann = match.connect(LOCAL, Game.client().token("ann"));
        match.run(ofMillis(200));
        ann.link().sever();
        ann.client().reconnect();
        match.run(ofMillis(200));

        for (int login : new int[] {1, 0}) {
            answers.get(login).complete(Admission.accept("ann"));
            match.run(ofMillis(500));
        }

        assertThat(ann.client().status()).isEqualTo(ClientStatus.PLAYING);
        assertThat(events).containsExactly("joined");
    }

    @Test
    void aRefusedLoginDisplacesNobody() {
        SimulatedMatch match = SimulatedMatch.start(1, savingServer());
        SimulatedClient ann = logIn(match, "ann");
        GameClient outdated = match.connect(
                        FAR,
                        GameClient.builder(Game.rules().tickRate(30).build()).token("ann"))
                .client();
        match.run(ofSeconds(1));

        assertThat(outdated.status()).isEqualTo(ClientStatus.CLOSED);
        assertThat(ann.client().status()).isEqualTo(ClientStatus.PLAYING);
    }

    @Test
    void guestsNeverDisplaceEachOther() {
        SimulatedMatch match = SimulatedMatch.start(1, savingServer());
        logIn(match, "");
        logIn(match, "");

        assertThat(match.server().players()).hasSize(2).allMatch(Player::isConnected);
    }

    @Test
    void aKickedPlayerIsSavedBeforeTheNextLoginLoads() {
        SimulatedMatch match = SimulatedMatch.start(1, savingServer().maxPlayers(1));
        SimulatedClient first = logIn(match, "ann");
        first.serverActor().setBase(MANA, 7);

        SimulatedClient second = match.connect(LOCAL, Game.client().token("ann"));
        first.player().kick("idle");
        match.run(ofSeconds(1));

        assertThat(events).containsExactly("joined", "left", "joined");
        assertThat(second.serverActor().get(MANA)).isEqualTo(7);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aLeaversActorIsDespawnedIfOnLeaveIsMissingOrThrows(boolean onLeaveThrows) {
        ServerBuilder server = Game.server();
        if (onLeaveThrows) {
            server.onLeave((player, reason) -> {
                throw new IllegalStateException("the disk is full");
            });
        }
        SimulatedMatch match = SimulatedMatch.start(1, server);
        Actor stayer = match.join(FAR).serverActor();
        match.join(FAR).client().close();
        match.run(ofSeconds(1));
        assertThat(match.world().actors()).containsExactly(stayer);

        match.server().close();
        assertThat(match.world().actors()).as("left to be saved").containsExactly(stayer);
    }

    @Test
    void aCharacterThatWasHalfLoadedIsNeverSaved() {
        SimulatedMatch match = SimulatedMatch.start(1, savingServer().onJoin(player -> {
            load(player);
            throw new IllegalStateException("the inventory is unreadable");
        }));
        match.connect(FAR, Game.client().token("ann"));
        match.run(ofSeconds(1));

        assertThat(events).containsExactly("joined", "left");
        assertThat(saves).isEmpty();
        assertThat(match.world().actors()).isEmpty();
    }

    @Test
    void aPlayerStaysIfOnReconnectThrows() {
        SimulatedMatch match = SimulatedMatch.start(1, savingServer().onReconnect(player -> {
            throw new IllegalStateException("planted");
        }));
        SimulatedClient ann = logIn(match, "ann");
        ann.client().reconnect();
        match.run(ofSeconds(1));

        assertThat(ann.client().status()).isEqualTo(ClientStatus.PLAYING);
        assertThat(match.server().counters().faults()).isEqualTo(1);
    }

    @Test
    void anIdentityLeavesOneMatchOfARouterBeforeItJoinsAnotherAndItsOlderClientCannotTakeItBack() {
        SimulatedNetwork network = new SimulatedNetwork(1);
        MatchRouter router = new MatchRouter(network.transport());
        GameServer red = savingServer().start(router.open("red"));
        GameServer blue = savingServer().start(router.open("blue"));
        GameServer full = savingServer().maxPlayers(1).start(router.open("full"));
        List<GameClient> clients = new ArrayList<>();
        Runnable halfASecond = () -> {
            for (int frame = 0; frame < 30; frame++) {
                network.advance(ofMillis(16));
                router.update(0.016);
                List.of(blue, red, full).forEach(server -> server.update(0.016));
                clients.forEach(client -> client.update(0.016));
            }
        };
        for (String login : List.of("bob full", "ann red", "ann full", "ann blue")) {
            String[] words = login.split(" ", 2);
            red.players().forEach(ann -> ann.actor().setBase(MANA, clients.size()));
            clients.add(Game.client().token(words[0]).match(words[1]).connect(() -> network.connect(LOCAL)));
            halfASecond.run();
        }
        clients.get(1).reconnect();
        halfASecond.run();

        assertThat(clients)
                .extracting(GameClient::closeReason)
                .containsExactly(null, ELSEWHERE, "the server is full", null);
        assertThat(red.world().actors()).isEmpty();
        assertThat(blue.players().get(0).actor().get(MANA)).isEqualTo(3);
    }
}

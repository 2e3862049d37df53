package dev.precast.operations;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.precast.ability.Actor;
import dev.precast.actor.Archetype;
import dev.precast.net.server.Admission;
import dev.precast.net.server.GameServer;
import dev.precast.net.server.Player;
import dev.precast.net.server.ServerBuilder;
import dev.precast.net.testkit.SimulatedClient;
import dev.precast.net.transport.Destination;
import dev.precast.variable.LongVariable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;

/** The Java of the manual's page about characters. */
class CharactersPageTest extends StoreSuite {
    private static final Archetype HERO = Mine.HERO;
    private static final LongVariable GOLD = Mine.GOLD;

    private static void keepCharacters(
            ServerBuilder builder, Function<String, ? extends CompletionStage<Admission>> accounts, Path folder) {
        // docs:begin characters-start
        builder.authenticator(accounts)
                .characters(CharacterStores.inFolder(folder))
                .onJoin(player -> {
                    if (player.character() == null) {
                        player.control(player.world().spawn(HERO));
                    }
                });
        // docs:end characters-start
    }

    private static void keepInPostgres(ServerBuilder builder, DataSource pool) {
        // docs:begin characters-postgres
        builder.characters(CharacterStores.inPostgres(pool));
        // docs:end characters-postgres
    }

    // docs:begin characters-data
    static void buy(Player player, String item, long price) {
        Actor hero = player.character();
        if (hero.get(GOLD) >= price) {
            hero.set(GOLD, hero.get(GOLD) - price);
            String inventory = new String(player.data(), UTF_8) + item + "\n";
            player.setData(inventory.getBytes(UTF_8));
            player.save().thenRun(() -> player.send(("bought " + item).getBytes(UTF_8)));
        }
    }
    // docs:end characters-data

    private static void enterDungeon(Player player, String host, int port, String fingerprint) {
        // docs:begin characters-transfer
        player.transfer(Destination.at(host, port, fingerprint)).thenAccept(failure -> {
            if (failure.isPresent()) {
                player.send(("The portal is shut: " + failure.get()).getBytes(UTF_8));
            }
        });
        // docs:end characters-transfer
    }

    @Test
    void aPurchaseIsAnnouncedOnceItIsSavedAndAFailedTransferIsExplained() {
        ServerBuilder builder = GameServer.builder(Mine.RULES);
        keepCharacters(
                builder, token -> CompletableFuture.completedFuture(Admission.accept(token)), scratch.resolve("page"));
        if (kind == Backend.Kind.POSTGRES) {
            HikariDataSource pool = Backend.Postgres.pool(backend.address());
            opened.push(pool);
            keepInPostgres(builder, pool);
        }
        Zone zone = new Zone(builder);
        opened.push(zone);
        zone.match.tolerateFaults();
        List<String> heard = new ArrayList<>();
        SimulatedClient ann =
                zone.match.join(Zone.LINK, Zone.client("ann").onMessage(bytes -> heard.add(new String(bytes, UTF_8))));
        ann.serverActor().set(GOLD, 100L);
        buy(ann.player(), "rope", 30);
        enterDungeon(ann.player(), "127.0.0.1", 7777, "");
        zone.match.run(ofSeconds(1));
        zone.quit(ann);

        assertThat(heard)
                .containsExactly("bought rope", "The portal is shut: the client could not dial the destination");
        Player again = zone.join("ann").player();
        assertThat(again.character().get(GOLD)).isEqualTo(70);
        assertThat(again.data()).asString(UTF_8).isEqualTo("rope\n");
    }
}

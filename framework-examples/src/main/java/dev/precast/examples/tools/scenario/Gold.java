package dev.precast.examples.tools.scenario;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;

import dev.precast.ability.Ability;
import dev.precast.ability.Signal;
import dev.precast.actor.Archetype;
import dev.precast.attribute.Visibility;
import dev.precast.net.server.Admission;
import dev.precast.net.server.CharacterStore;
import dev.precast.net.server.GameServer;
import dev.precast.net.server.ServerBuilder;
import dev.precast.rules.Rules;
import dev.precast.variable.LongVariable;
import dev.precast.variable.Variable;
import java.util.concurrent.CompletableFuture;

/** A game with nothing but a character to keep: each accepted press earns one gold, and the token is the account. */
public final class Gold {
    /** The name on the command line. */
    public static final String NAME = "gold";

    public static final LongVariable GOLD =
            Variable.ofLong("gold").visibility(Visibility.OWNER).build();
    public static final Ability EARN = new Ability(Ability.named("earn")
            .cooldown(ofMillis(100))
            .uses(GOLD)
            .on(Signal.STARTED, step -> step.set(GOLD, step.get(GOLD) + 1)));

    private static final Archetype MINER =
            Archetype.named("miner").abilities(EARN).build();

    public static final Rules RULES = Rules.builder().add(MINER).build();

    private Gold() {}

    /** A server that accepts any token as an account name. A real game must authenticate it. */
    public static ServerBuilder server(CharacterStore store) {
        return GameServer.builder(RULES)
                .authenticator(token -> CompletableFuture.completedFuture(
                        token.isEmpty()
                                ? Admission.refuse("give the account's name as the token")
                                : Admission.accept(token)))
                .characters(store)
                .saveInterval(ofSeconds(1))
                .onJoin(player -> {
                    if (player.character() == null) {
                        player.control(player.world().spawn(MINER));
                    }
                });
    }
}

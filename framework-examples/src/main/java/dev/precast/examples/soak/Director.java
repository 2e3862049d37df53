package dev.precast.examples.soak;

import static dev.precast.examples.soak.Vocabulary.*;
import static dev.precast.examples.soak.Vocabulary.CURSE;
import static dev.precast.examples.soak.Vocabulary.GLOWS;
import static dev.precast.examples.soak.Vocabulary.HEALTH;
import static dev.precast.examples.soak.Vocabulary.OWNER_NOTE;
import static dev.precast.examples.soak.Vocabulary.OWNER_STAT;
import static dev.precast.examples.soak.Vocabulary.PROVOKED;
import static dev.precast.examples.soak.Vocabulary.SECRET;
import static dev.precast.examples.soak.Vocabulary.SERVER_NOTE;
import static dev.precast.examples.soak.Vocabulary.SERVER_STAT;
import static dev.precast.examples.soak.Vocabulary.STAMINA;
import static dev.precast.examples.soak.Vocabulary.STATES;
import static dev.precast.examples.soak.Vocabulary.STUN;
import static dev.precast.examples.soak.Vocabulary.UNFIT;
import static dev.precast.examples.soak.Vocabulary.X;
import static java.time.Duration.ofSeconds;

import dev.precast.ability.Ability;
import dev.precast.ability.Actor;
import dev.precast.ability.Signal;
import dev.precast.actor.ActorView;
import dev.precast.actor.Scene;
import dev.precast.id.ActorId;
import dev.precast.net.server.GameServer;
import dev.precast.net.server.Player;
import dev.precast.net.server.ServerBuilder;
import dev.precast.prediction.Interest;
import dev.precast.tag.Tag;
import dev.precast.variable.Payload;
import dev.precast.world.World;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The server's game: it seats players, and does to their actors what no client can foresee. */
final class Director {
    static final String KICK = "the director said so";

    private final Dice dice;
    private final Kit kit;
    private final World world;
    private final Books books;
    private final Journal journal;
    private final float secret;
    private final double deedsPerSecond;
    private final List<Actor> heroes = new ArrayList<>();
    private final Map<Player, Actor> parked = new HashMap<>();

    /** The tick after which each actor has been controlled without a break. */
    private final Map<ActorId, Long> controlledAfter = new HashMap<>();

    private final Actor bot;
    private final Hands botHands;
    private int fog;

    private enum Deed {
        STUN,
        EFFECT,
        TAG,
        DRAIN,
        SHOVE,
        GRANT,
        INTERRUPT,
        ACTIVATE,
        PROVOKE,
        SECRETS,
        FOG,
        RESPAWN,
        UPHEAVAL
    }

    /** @param secret goes into hidden values, and must change nothing else */
    Director(Dice dice, Kit kit, World world, Books books, Journal journal, float secret) {
        this.dice = dice;
        this.kit = kit;
        this.world = world;
        this.books = books;
        this.journal = journal;
        this.secret = secret;
        deedsPerSecond = dice.pick(List.of(0.0, 1.0, 3.0, 8.0));
        bot = spawnHero();
        botHands = new Hands(dice.split(), kit);
    }

    ServerBuilder server() {
        return GameServer.builder(world)
                .snapshotRate(dice.pick(List.of(10, 20, 30, 30, 60)))
                .bytesPerSecond(dice.chance(0.2) ? 2000 : 32_000)
                .timeout(dice.millis(2000, 5000))
                .reconnectGrace(dice.chance(0.8) ? ofSeconds(2) : Duration.ZERO)
                .relevance(this::chooseRelevant)
                .onJoin(player -> dice.maybe(0.9, () -> seat(player)))
                .onLeave((player, reason) -> Optional.ofNullable(player.actor()).ifPresent(Actor::despawn));
    }

    private void chooseRelevant(Player player, Scene scene, Interest interest) {
        for (ActorView actor : scene.actors()) {
            long lot = actor.id().value() + player.id() + fog;
            interest.add(actor, fog == 0 ? 1 : (int) (lot % 3));
        }
    }

    Actor spawnHero() {
        Actor hero = world.spawn(kit.hero);
        heroes.add(hero);
        hideSecrets(hero);
        return hero;
    }

    private void seat(Player player) {
        Actor hero = spawnHero();
        player.control(hero);
        controlledAfter.put(hero.id(), world.tick());
    }

    void play(List<Player> players, double seconds) {
        botHands.play(bot.controller(), world, seconds);
        heroes.removeIf(hero -> !hero.exists());
        if (dice.chance(seconds * deedsPerSecond)) {
            Deed deed = dice.pick(List.of(Deed.values()));
            Actor hero = dice.pick(heroes);
            journal.note("director", "does", deed, hero.id());
            perform(deed, hero, players);
        }
    }

    private void perform(Deed deed, Actor hero, List<Player> players) {
        Ability ability = dice.pick(kit.pressed);
        switch (deed) {
            case STUN -> hero.applyToSelf(STUN);
            case EFFECT -> bot.spec(dice.pick(kit.effects)).applyTo(hero.id());
            case TAG -> {
                STATES.forEach(hero::removeTag);
                hero.addTag(dice.pick(STATES));
            }
            case DRAIN -> hero.setBase(dice.chance(0.5) ? STAMINA : HEALTH, dice.between(0, 100));
            case SHOVE -> hero.set(X, dice.between(-20, 20));
            case GRANT -> {
                hero.revoke(ability);
                hero.grant(dice.pick(kit.pressed), dice.between(1, 3));
            }
            case INTERRUPT -> hero.interrupt(ability, UNFIT);
            case ACTIVATE -> activateUnlessHeld(hero, ability);
            case PROVOKE -> hero.raise(PROVOKED, Payload.EMPTY);
            case SECRETS -> hideSecrets(hero);
            case FOG -> fog = dice.between(0, 3);
            case RESPAWN -> {
                books.forgetRates(hero);
                hero.respawn();
                books.open(hero);
            }
            case UPHEAVAL -> dice.maybe(players.isEmpty() ? 0 : 1, () -> upend(dice.pick(players)));
        }
    }

    /** Nobody would ever release it. */
    private void activateUnlessHeld(Actor hero, Ability ability) {
        if (ability.traits().handlers(Signal.RELEASED).isEmpty()
                && ability.traits().opening() == null) {
            hero.activate(ability, Payload.EMPTY);
        }
    }

    private void hideSecrets(Actor hero) {
        float value = secret * dice.between(1, 1000);
        hero.setBase(SERVER_STAT, value);
        hero.set(SERVER_NOTE, value);
        hero.spec(CURSE).set(SECRET, value).applyToSelf();
        // The first hero is the bot, which no client ever owns.
        if (hero.equals(heroes.get(0))) {
            hero.setBase(OWNER_STAT, value);
            hero.set(OWNER_NOTE, value);
        }
    }

    /** Changes which actor a player has, if any. */
    private void upend(Player player) {
        Actor before = player.actor();
        Actor earlier = parked.remove(player);
        if (before != null) {
            controlledAfter.remove(before.id());
            parked.put(player, before);
        }
        switch (dice.between(0, 4)) {
            case 0 -> player.spectate();
            case 1 -> player.kick(KICK);
            case 2 -> Optional.ofNullable(before).ifPresent(Actor::despawn);
            default -> {
                if (earlier != null && earlier.exists()) {
                    player.control(earlier);
                } else {
                    seat(player);
                }
            }
        }
    }

    /** Takes back its own tags and turns toggles off. All else must end by itself, or by a release. */
    void rest() {
        botHands.rest(bot.controller());
        for (Actor hero : heroes) {
            STATES.forEach(hero::removeTag);
            kit.pressed.stream().filter(kit.toggles::contains).forEach(toggle -> hero.interrupt(toggle, UNFIT));
        }
    }

    /** The first tag, lasting cue, activation or spawn that is still there; or null. */
    @Nullable
    String leftover() {
        for (Actor actor : world.actors()) {
            Optional<?> found = Stream.<Stream<?>>of(
                            Stream.of(actor.archetype()).filter(archetype -> !archetype.equals(kit.hero)),
                            kit.terms.keySet().stream()
                                    .filter(ability ->
                                            actor.ability(ability).activation().isRunning()),
                            kit.rules.all(Tag.class).stream().filter(actor::has),
                            GLOWS.stream().filter(actor::has),
                            kit.effects.stream().filter(effect -> actor.stacks(effect) > 0))
                    .flatMap(things -> things)
                    .findFirst();
            if (found.isPresent()) {
                return found.get() + " of " + actor.id();
            }
        }
        return null;
    }

    /** Null if the actor has changed hands. */
    @Nullable
    Long controlledAfter(ActorId actor) {
        return controlledAfter.get(actor);
    }
}

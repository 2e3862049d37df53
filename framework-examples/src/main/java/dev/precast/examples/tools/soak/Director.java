package dev.precast.examples.tools.soak;

import static dev.precast.examples.tools.soak.Vocabulary.CURSE;
import static dev.precast.examples.tools.soak.Vocabulary.DOOM;
import static dev.precast.examples.tools.soak.Vocabulary.FULL_HEALTH;
import static dev.precast.examples.tools.soak.Vocabulary.GLOWS;
import static dev.precast.examples.tools.soak.Vocabulary.HEALTH;
import static dev.precast.examples.tools.soak.Vocabulary.LABELS;
import static dev.precast.examples.tools.soak.Vocabulary.OWNER_NOTE;
import static dev.precast.examples.tools.soak.Vocabulary.OWNER_STAT;
import static dev.precast.examples.tools.soak.Vocabulary.PROVOKED;
import static dev.precast.examples.tools.soak.Vocabulary.SECRET;
import static dev.precast.examples.tools.soak.Vocabulary.SERVER_NOTE;
import static dev.precast.examples.tools.soak.Vocabulary.SERVER_STAT;
import static dev.precast.examples.tools.soak.Vocabulary.SHARED_COOLDOWN;
import static dev.precast.examples.tools.soak.Vocabulary.STAMINA;
import static dev.precast.examples.tools.soak.Vocabulary.STATES;
import static dev.precast.examples.tools.soak.Vocabulary.STUN;
import static dev.precast.examples.tools.soak.Vocabulary.UNFIT;
import static dev.precast.examples.tools.soak.Vocabulary.VIGOUR;
import static dev.precast.examples.tools.soak.Vocabulary.X;
import static java.time.Duration.ofSeconds;

import dev.precast.ability.Ability;
import dev.precast.ability.Actor;
import dev.precast.id.ActorId;
import dev.precast.net.server.Admission;
import dev.precast.net.server.GameServer;
import dev.precast.net.server.Player;
import dev.precast.net.server.ServerBuilder;
import dev.precast.tag.Tag;
import dev.precast.tag.TagQuery;
import dev.precast.variable.Payload;
import dev.precast.world.World;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The soak's server-side game. It gives players their actors, and changes those in ways that no client can predict. */
final class Director {
    static final String KICK = "the director said so";

    private static final List<Deed> DEEDS = List.of(Deed.values());
    private static final List<Deed> OF_AUDIENCES =
            List.of(Deed.DEFECTION, Deed.DEFECTION, Deed.CLOAK, Deed.BANNER, Deed.PLOT, Deed.FOG, Deed.SPARK);

    private final Dice dice;
    private final Kit kit;
    private final World world;
    private final Accounts accounts;
    private final Journal journal;
    private final float secret;
    private final double deedsPerSecond;
    private final List<Actor> heroes = new ArrayList<>();
    private final Map<Player, Actor> parked = new HashMap<>();
    private final Set<Player> kicked = new HashSet<>();

    /** The tick after which each actor has been controlled without a break. */
    private final Map<ActorId, Long> controlledAfter = new HashMap<>();

    private final Actor bot;
    private final Hands botHands;
    private final Kennel kennel;
    private final Logins logins;
    private final @Nullable Teams teams;
    private final Mischief mischief = new Mischief();
    private final boolean shortOfBytes;
    private final boolean stirsAudiences;
    final Beacons beacons;

    /** A hero that a bot plays until a player takes it over. */
    private Actor standIn;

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
        SPARK,
        DEATH,
        DOOM,
        VIGOUR,
        RALLY,
        TAKEOVER,
        PET,
        ANOTHER_PET,
        MISCHIEF,
        RESPAWN,
        PLAYER_RESPAWN,
        UPHEAVAL,
        DEFECTION,
        BANNER,
        CLOAK,
        PLOT
    }

    /**
     * @param secret goes into hidden values, and must change nothing else
     * @param stirsAudiences whether it mostly changes who may see what, kicks nobody and keeps every budget ample
     */
    Director(
            Dice dice, Kit kit, World world, Accounts accounts, Journal journal, float secret, boolean stirsAudiences) {
        this.dice = dice;
        this.kit = kit;
        this.world = world;
        this.accounts = accounts;
        this.journal = journal;
        this.secret = secret;
        this.stirsAudiences = stirsAudiences;
        deedsPerSecond = stirsAudiences ? 15 : dice.pick(List.of(0.0, 1.5, 4.5, 12.0));
        shortOfBytes = !stirsAudiences && dice.chance(0.25);
        beacons = new Beacons(dice.split(), world, shortOfBytes ? dice.between(5, 40) : 0);
        teams = kit.hasTeams ? new Teams(dice.split(), world, secret) : null;
        bot = spawnHero();
        kennel = new Kennel(dice.split(), world, this::spawnHero);
        logins = new Logins(world, accounts, journal);
        botHands = new Hands(dice.split(), kit);
        standIn = spawnHero();
    }

    ServerBuilder server() {
        ServerBuilder server = GameServer.builder(world);
        // With a low limit, actors keep switching between predicted and observed.
        dice.maybe(kit.shares ? 0.4 : 0, () -> server.maxPredictedActors(dice.between(1, 4)));
        if (kit.shares && stirsAudiences) {
            // A playback is compared with what the client showed, and cannot show its mispredictions.
            server.maxPredictedActors(0);
        }
        return server.snapshotRate(dice.pick(List.of(10, 20, 30, 30, 60)))
                .bytesPerSecond(shortOfBytes ? dice.between(1000, 2000) : 32_000)
                .timeout(dice.millis(2000, 5000))
                .reconnectGrace(dice.chance(0.8) ? ofSeconds(2) : Duration.ZERO)
                .relevance(beacons::chooseRelevant)
                .onMessage((player, message) -> mischief.strike())
                .authenticator(token -> CompletableFuture.completedFuture(Admission.accept(token)))
                .onJoin(this::welcome)
                .onLeave((player, reason) -> {
                    logins.leave(player);
                    dice.maybe(0.3, mischief::strike);
                });
    }

    Actor spawnHero() {
        Actor hero = world.spawn(kit.hero);
        heroes.add(hero);
        if (teams != null) {
            teams.assign(hero);
        }
        requireHealth(hero, FULL_HEALTH);
        hideSecrets(hero);
        return hero;
    }

    private void requireHealth(Actor hero, float health) {
        float actual = hero.base(HEALTH);
        journal.require(
                actual == health,
                Invariant.WHOLE_CHANGES,
                () -> hero.id() + " has " + actual + " health, not " + health);
    }

    private void welcome(Player player) {
        Actor restored = logins.join(player);
        if (restored == null) {
            dice.maybe(0.9, () -> seat(player, spawnHero()));
            return;
        }
        heroes.add(restored);
        if (teams != null) {
            teams.readmit(restored);
        }
        seat(player, restored);
    }

    private void seat(Player player, Actor hero) {
        player.control(hero);
        controlledAfter.put(hero.id(), world.tick());
        dice.maybe(0.25, () -> kennel.reassign(List.of(hero)));
    }

    /** @param audience the ids of the players whose clients are playing */
    void play(GameServer server, List<Long> audience, double seconds) {
        beacons.putOutSparks();
        botHands.play(bot.controller(), world, seconds);
        heroes.removeIf(hero -> !hero.exists());
        if (dice.chance(seconds * deedsPerSecond)) {
            Deed deed = dice.pick(stirsAudiences && dice.chance(0.4) ? OF_AUDIENCES : DEEDS);
            Actor hero = dice.pick(heroes);
            journal.note("director", "does", deed, hero.id());
            perform(deed, hero, server, audience);
        }
        List<Actor> taken = server.players().stream()
                .map(Player::actor)
                .filter(Objects::nonNull)
                .toList();
        journal.require(
                Set.copyOf(taken).size() == taken.size(), Invariant.ONE_PLAYER, () -> "the players have " + taken);
    }

    private void perform(Deed deed, Actor hero, GameServer server, List<Long> audience) {
        List<Player> players = server.players();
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
                Progression.reward(hero, bot, kit, dice);
            }
            case INTERRUPT -> hero.interrupt(ability, UNFIT);
            case ACTIVATE -> activateUnlessHeld(hero, ability);
            case PROVOKE -> hero.raise(PROVOKED, Payload.EMPTY);
            case SECRETS -> hideSecrets(hero);
            case FOG -> beacons.shiftFog(players, audience);
            case SPARK -> beacons.spark(audience);
            case DEATH -> beacons.killOneOfTheCrowd(audience);
            case DOOM -> Stream.of(DOOM, DOOM).forEach(hero::applyToSelf);
            case VIGOUR -> {
                float health = hero.base(HEALTH);
                // Cooldowns may take a hero past its limit on effects, and the new instance is then refused.
                if (hero.applyToSelf(VIGOUR) || hero.effectCount() < kit.rules.maxEffectsPerActor()) {
                    requireHealth(hero, health);
                }
            }
            case RALLY -> standIn.controller().press(Kit.RALLY);
            case TAKEOVER -> dice.maybe(players.isEmpty() ? 0 : 1, () -> takeOver(players));
            case PET -> kennel.reassign(heroes);
            case ANOTHER_PET ->
                kennel.reassign(Stream.concat(
                                Stream.of(hero),
                                players.stream().map(Player::actor).filter(Objects::nonNull))
                        .toList());
            case MISCHIEF -> server.submit(mischief::strike);
            case PLAYER_RESPAWN ->
                dice.maybe(
                        players.isEmpty() ? 0 : 1,
                        () -> Optional.ofNullable(dice.pick(players).actor()).ifPresent(this::respawn));
            case RESPAWN -> respawn(hero);
            case DEFECTION, BANNER, CLOAK, PLOT ->
                Optional.ofNullable(teams).ifPresent(all -> perform(deed, hero, all, players, audience));
            case UPHEAVAL -> dice.maybe(players.isEmpty() ? 0 : 1, () -> upend(dice.pick(players)));
        }
    }

    private void perform(Deed deed, Actor hero, Teams all, List<Player> players, List<Long> audience) {
        Actor taken = players.isEmpty() ? null : dice.pick(players).actor();
        switch (deed) {
            case DEFECTION -> {
                whisper();
                all.assign(taken != null && dice.chance(0.5) ? taken : hero);
                whisper();
            }
            case BANNER -> {
                beacons.raise(all.banner(), audience);
                all.assign(all.banner());
                beacons.raise(all.banner(), audience);
            }
            case CLOAK -> hero.applyToSelf(Teams.CLOAK);
            default -> all.keepSecrets();
        }
    }

    private void respawn(Actor hero) {
        accounts.noteRespawn(hero);
        hero.respawn(dice.chance(0.5) ? TagQuery.NEVER : TagQuery.any(dice.pick(LABELS), SHARED_COOLDOWN));
        accounts.open(hero);
    }

    /**
     * Raises a team-only cue, but only where playbacks are compared. Elsewhere, two equal cues in a tick would count as
     * a repeat.
     */
    private void whisper() {
        if (stirsAudiences) {
            heroes.forEach(hero -> hero.cue(Teams.WHISPER, Payload.EMPTY));
        }
    }

    /** Skips abilities that wait for a release, since nobody would send one. */
    private void activateUnlessHeld(Actor hero, Ability ability) {
        if (!kit.held.contains(ability) && !kit.combos.contains(ability)) {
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

    /**
     * Gives the stand-in to a random player. If a disconnected player is within the reconnect grace, that one gets it
     * first.
     */
    private void takeOver(List<Player> players) {
        Optional<Player> away = players.stream().filter(this::isAway).findFirst();
        for (Player player :
                Stream.concat(away.stream(), Stream.of(dice.pick(players))).toList()) {
            Actor before = player.actor();
            player.control(standIn);
            if (before != null && !before.equals(standIn)) {
                before.despawn();
            }
        }
        // If a client had predicted a shared stand-in, those one-shots were cancelled and rightly do not play again. So
        // skip the check for missed ones.
        if (!kit.sharesHeroes) {
            controlledAfter.put(standIn.id(), world.tick());
        }
        standIn = spawnHero();
    }

    private boolean isAway(Player player) {
        return !player.isConnected() && !kicked.contains(player);
    }

    /** Changes which actor a player has, if any. */
    private void upend(Player player) {
        Actor before = player.actor();
        Actor earlier = parked.remove(player);
        if (before != null) {
            controlledAfter.remove(before.id());
            parked.put(player, before);
        }
        switch (dice.between(stirsAudiences ? 1 : 0, 4)) {
            case 0 -> {
                kicked.add(player);
                player.kick(KICK);
            }
            case 1 -> player.spectate();
            case 2 -> Optional.ofNullable(before).ifPresent(Actor::despawn);
            default -> {
                if (earlier != null && earlier.exists()) {
                    player.control(earlier);
                } else {
                    seat(player, spawnHero());
                }
            }
        }
    }

    /**
     * Removes the tags that the director added, and turns toggles off. All else must end by itself, or by a release.
     */
    void rest() {
        botHands.rest(bot.controller());
        beacons.rest();
        if (teams != null) {
            teams.rest();
        }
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
                            kit.rules.all(Tag.class).stream().filter(tag -> actor.has(tag) && !Movers.isOfBody(tag)),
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

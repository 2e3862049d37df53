package dev.precast.examples.tools.bench;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;

import dev.precast.ability.Ability;
import dev.precast.ability.Actor;
import dev.precast.ability.ActorStep;
import dev.precast.ability.Authority;
import dev.precast.ability.Step;
import dev.precast.actor.Scene;
import dev.precast.actor.Seen;
import dev.precast.cue.Cue;
import dev.precast.effect.Effect;
import dev.precast.examples.abilities.Dash;
import dev.precast.examples.abilities.Fireball;
import dev.precast.examples.abilities.Hero;
import dev.precast.examples.abilities.Movement;
import dev.precast.id.ActorId;
import dev.precast.json.DefinitionFiles;
import dev.precast.net.server.GameServer;
import dev.precast.net.server.Player;
import dev.precast.net.server.Relevance;
import dev.precast.net.server.ServerBuilder;
import dev.precast.net.simulated.LinkConditions;
import dev.precast.prediction.Interest;
import dev.precast.rules.GameSystem;
import dev.precast.rules.Rules;
import dev.precast.variable.FloatVariable;
import dev.precast.variable.Scope;
import dev.precast.variable.Variable;
import dev.precast.world.World;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The game that the network benchmarks play: the example hero, who also aims, shoots, dashes and casts fireballs. */
final class Fight {
    static final FloatVariable LOOK = Variable.ofFloat("look")
            .scope(Scope.INPUT)
            .range(0, 360)
            .precision(0.25f)
            .build();
    static final FloatVariable FACING =
            Variable.ofFloat("facing").precision(360f / 256).build();
    static final Ability DASH = new Dash();
    static final Ability FIREBALL = new Fireball();
    static final Ability SHOT = new Shot();
    private static final Ability SEEING_SHOT = new SeeingShot();
    static final Ability SHOUT = new Shout();
    static final Rules RULES = rules(SHOT).build();
    private static final Rules FIELD_RULES =
            rules(SHOT).position(Hero.X, Hero.Y).build();
    private static final Rules SEEING_RULES =
            rules(SEEING_SHOT).position(Hero.X, Hero.Y).build();
    private static final int FIELD_COLUMNS = 32;
    private static final float FIELD_SPACING = 4;

    /** A round trip of 150 ms, with 20 ms of jitter and 5% loss each way. */
    static final LinkConditions TYPICAL_LINK = LinkConditions.perfect()
            .withRoundTrip(ofMillis(150))
            .withJitter(ofMillis(20))
            .withLoss(5, 1);

    static final double TICK_SECONDS = 1.0 / 60;
    static final int MAX_PLAYERS = 2_000;

    private final World world;
    private final boolean isField;
    private final List<Actor> heroes = new ArrayList<>();
    private final Set<String> leaveReasons = new TreeSet<>();
    final int seen;
    final boolean isSeeing;
    private long kills;

    /** Players sit in a ring, and each sees this many of its neighbours. */
    Fight(int seen) {
        this(seen, false, false);
    }

    /** Players stand in rows on a wide field, and each sees this many of the nearest. It suits puppets. */
    static Fight onField(int seen) {
        return new Fight(seen, true, false);
    }

    /** Like {@link #onField}, but each shot looks at its victim and hits it in a predicted step. */
    static Fight seeingOnField(int seen) {
        return new Fight(seen, true, true);
    }

    /** A small fight that records a {@link Script} for puppets. All players see each other. */
    static Fight forScript(int players, boolean isSeeing) {
        return new Fight(players - 1, false, isSeeing);
    }

    private Fight(int seen, boolean isField, boolean isSeeing) {
        this.isSeeing = isSeeing;
        this.seen = seen;
        this.isField = isField;
        world = World.builder(isSeeing ? SEEING_RULES : rules(isField))
                .seed(1)
                .data(this)
                .build();
        world.addSystem(ignored -> reviveTheDead());
    }

    private static Rules.Builder rules(Ability shot) {
        return Rules.builder()
                .add(DefinitionFiles.readResources(Hero.class, "hero.json", "dash.json", "fireball.json"))
                .add(DASH, FIREBALL, shot, SHOUT, new Movement(), new Aiming());
    }

    static Rules rules(boolean isField) {
        return isField ? FIELD_RULES : RULES;
    }

    static Ability shotOf(Rules rules) {
        return rules.equals(SEEING_RULES) ? SEEING_SHOT : SHOT;
    }

    ServerBuilder server() {
        return GameServer.builder(world)
                .maxPlayers(MAX_PLAYERS)
                .onJoin(player -> player.control(spawnHero()))
                .onLeave((player, reason) -> leaveReasons.add(reason))
                .relevance(isField ? Relevance.within(200).nearest(seen) : this::chooseNeighbours);
    }

    private void chooseNeighbours(Player player, Scene scene, Interest interest) {
        int seat = (int) player.id() - 1;
        for (int away = -seen / 2; away <= seen - seen / 2; away++) {
            interest.add(heroes.get(Math.floorMod(seat + away, heroes.size())), 1);
        }
    }

    /**
     * A puppet's recorded target belongs to another match, so on the field a shot hits one of the next five heroes
     * instead.
     */
    private @Nullable Actor victimOf(Authority shot) {
        return isField
                ? heroes.get((int) ((shot.actor().id().value() + shot.key().value() % 5) % heroes.size()))
                : world.find(shot.target());
    }

    Actor spawnHero() {
        Actor hero = world.spawn(Hero.ARCHETYPE);
        List.of(DASH, FIREBALL, shotOf(world.rules()), SHOUT).forEach(hero::grant);
        if (isField) {
            int row = heroes.size() / FIELD_COLUMNS;
            hero.set(Hero.X, heroes.size() % FIELD_COLUMNS * FIELD_SPACING);
            hero.set(Hero.Y, row * FIELD_SPACING);
        }
        heroes.add(hero);
        return hero;
    }

    private void reviveTheDead() {
        for (int i = 0; i < heroes.size(); i++) {
            if (heroes.get(i).get(Hero.HEALTH) == 0) {
                heroes.get(i).setBase(Hero.HEALTH, 100);
                kills++;
            }
        }
    }

    /** What is wrong with the match so far. Nobody may leave, and shots must be accepted, and hit, often enough to kill. */
    List<String> shortfalls(GameServer server) {
        List<String> found = new ArrayList<>();
        if (!leaveReasons.isEmpty()) {
            found.add("players left: " + leaveReasons);
        }
        if (kills == 0) {
            found.add("nobody was killed");
        }
        if (server.counters().rejections() * 2 >= server.counters().presses()) {
            found.add("too few presses were accepted");
        }
        return found;
    }

    /** For a match on the simulated network, where the machine's speed excuses nothing. */
    void verify(GameServer server, int players) {
        List<String> shortfalls = shortfalls(server);
        Work.require(shortfalls.isEmpty(), String.join("; ", shortfalls));
        Work.requireEqual(server.players().size(), players, "the number of players");
    }

    /** Shows everyone where a player aims. */
    private static final class Aiming extends GameSystem {
        Aiming() {
            super("aiming", LOOK, FACING);
        }

        @Override
        public void step(ActorStep step) {
            step.set(FACING, step.get(LOOK));
        }
    }

    /** Hits its target at once, if that was within range on the shooter's screen. */
    private static final class Shot extends Ability {
        private static final Cue BANG = Cue.named("shot.bang");
        private static final Effect DAMAGE = Effect.instant("shot.damage")
                .add(Hero.HEALTH, -15)
                .cue(Cue.named("shot.hit"))
                .build();
        private static final float RANGE = 30;

        Shot() {
            super(named("shot").cooldown(ofMillis(400)).blockedBy(Hero.STUNNED).uses(BANG, DAMAGE));
        }

        @Override
        public void onStart(Step step) {
            step.cue(BANG);
        }

        @Override
        public void onStartAuthority(Authority server) {
            Actor target = server.world().data(Fight.class).victimOf(server);
            if (target != null) {
                float dx = server.rewound(target, Hero.X) - server.actor().get(Hero.X);
                float dy = server.rewound(target, Hero.Y) - server.actor().get(Hero.Y);
                if (dx * dx + dy * dy <= RANGE * RANGE) {
                    server.spec(DAMAGE).applyTo(target.id());
                }
            }
        }
    }

    /** Hits the same victim as {@link Shot} does on the field, if the shooter's screen shows it within range. */
    private static final class SeeingShot extends Ability {
        SeeingShot() {
            super(named("shot")
                    .cooldown(ofMillis(400))
                    .blockedBy(Hero.STUNNED)
                    .sees(Hero.X, Hero.Y)
                    .uses(Shot.BANG, Shot.DAMAGE));
        }

        @Override
        public void onStart(Step step) {
            step.cue(Shot.BANG);
            Seen victim =
                    step.seen(new ActorId(step.id().value() + 1 + step.key().value() % 5));
            if (victim != null) {
                float dx = victim.get(Hero.X) - step.get(Hero.X);
                float dy = victim.get(Hero.Y) - step.get(Hero.Y);
                if (dx * dx + dy * dy <= Shot.RANGE * Shot.RANGE) {
                    step.hit(victim, step.spec(Shot.DAMAGE));
                }
            }
        }
    }

    /** What a still actor uses: a cost, a cooldown and a cue. */
    private static final class Shout extends Ability {
        private static final Cue ROAR = Cue.named("shout.roar");

        Shout() {
            super(named("shout").cost(Hero.MANA, 10).cooldown(ofSeconds(1)).uses(ROAR));
        }

        @Override
        public void onStart(Step step) {
            step.cue(ROAR);
        }
    }
}

package dev.precast.examples.tools.soak;

import static dev.precast.examples.tools.soak.Vocabulary.AIM;
import static dev.precast.examples.tools.soak.Vocabulary.CHANT;
import static dev.precast.examples.tools.soak.Vocabulary.FULL_HEALTH;
import static dev.precast.examples.tools.soak.Vocabulary.GLOWS;
import static dev.precast.examples.tools.soak.Vocabulary.HEALTH;
import static dev.precast.examples.tools.soak.Vocabulary.LABELS;
import static dev.precast.examples.tools.soak.Vocabulary.PLIABLE_COOLDOWN;
import static dev.precast.examples.tools.soak.Vocabulary.PROVOKED;
import static dev.precast.examples.tools.soak.Vocabulary.REGENERATION;
import static dev.precast.examples.tools.soak.Vocabulary.SHARED_COOLDOWN;
import static dev.precast.examples.tools.soak.Vocabulary.SOUNDS;
import static dev.precast.examples.tools.soak.Vocabulary.STAMINA;
import static dev.precast.examples.tools.soak.Vocabulary.STATES;
import static dev.precast.examples.tools.soak.Vocabulary.STUNNED;
import static dev.precast.examples.tools.soak.Vocabulary.VIGOUR;
import static dev.precast.examples.tools.soak.Vocabulary.X;

import dev.precast.ability.Ability;
import dev.precast.ability.AbilityBuilder;
import dev.precast.ability.Charges;
import dev.precast.ability.CommitPoint;
import dev.precast.ability.GlobalCooldown;
import dev.precast.ability.Phase;
import dev.precast.ability.Signal;
import dev.precast.ability.StartPolicy;
import dev.precast.ability.Step;
import dev.precast.actor.Archetype;
import dev.precast.actor.Grantable;
import dev.precast.actor.Replication;
import dev.precast.attribute.Attribute;
import dev.precast.attribute.Visibility;
import dev.precast.cue.Cue;
import dev.precast.effect.Effect;
import dev.precast.rules.Rules;
import dev.precast.shape.CastTimeAbility;
import dev.precast.shape.ChannelAbility;
import dev.precast.shape.ChargesAbility;
import dev.precast.shape.ComboAbility;
import dev.precast.shape.ToggleAbility;
import dev.precast.tag.Tag;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The random rules of one seed. Dice with another {@link Dice#stretch} give the same schema with other times and
 * amounts, for retunes.
 */
final class Kit {
    private static final double SHORT_OF_A_TICK = 0.25;

    /** Free and instant, to use keys up and to fill queues. */
    static final Ability TAP =
            new Ability(Ability.named("tap").offGlobalCooldown().uses(AIM));

    /**
     * Only the bot that plays the director's stand-in presses this. The player who takes over will use the same keys
     * again.
     */
    static final Ability RALLY =
            new Ability(Ability.named("rally").offGlobalCooldown().uses(AIM, CHANT)) {
                @Override
                public void onStart(Step step) {
                    step.applyToSelf(CHANT);
                }
            };

    private static final List<Integer> TICK_RATES = List.of(20, 30, 30, 60, 60, 60, 60, 100);

    final int tickRate;

    /** Whether its actors see and hit each other. */
    final boolean fights;

    final boolean hasTeams;
    final boolean hasMovers;

    /** Whether the kit has shared actors, and whether those include the heroes or only their missiles. */
    final boolean shares;

    final boolean sharesHeroes;

    final int rewindTicks;
    final List<Effect> effects;
    final List<Ability> pressed = new ArrayList<>();
    final Set<Ability> toggles = new HashSet<>();

    /** Those that wait for a release. */
    final Set<Ability> held = new LinkedHashSet<>();

    final Set<Ability> combos = new HashSet<>();

    /** The abilities for which the server must accept no command from a client. */
    final Set<Ability> closedToPlayers = new HashSet<>();

    final Map<Ability, Terms> terms = new HashMap<>();
    final Archetype hero;
    final Rules rules;

    /** The same as {@link #rules}, without any server-only definitions. */
    final Rules clientRules;

    private final Attribute gold;
    private final Dice dice;
    private final Deeds deeds;
    private final Tables tables;

    /** The highest time scale that the kit's actors can have. */
    private final int speed;

    /** Zero for none. */
    private final int globalCooldownTicks;

    private int named;

    private enum Shape {
        INSTANT,
        CAST,
        CHARGE_UP,
        CHANNEL,
        CHARGES,
        TIMED,
        TOGGLE,
        COMBO,
        PHASES
    }

    Kit(Dice dice) {
        this.dice = dice;
        tickRate = dice.pick(TICK_RATES);
        fights = dice.chance(0.7);
        rewindTicks = ticks(50, 1500);
        hasTeams = dice.chance(0.4);
        shares = dice.chance(0.4);
        sharesHeroes = shares && dice.chance(0.75);
        Visibility personal = shares ? Visibility.PUBLIC : Visibility.OWNER;
        gold = Vocabulary.gold(personal);
        speed = dice.chance(0.35) ? 2 : 1;
        globalCooldownTicks = dice.chance(0.3) ? ticks(100, 500) : 0;
        RandomEffects randomEffects = RandomEffects.make(dice, fights, speed > 1);
        effects = randomEffects.made;
        List<Effect> blows = !fights
                ? List.of()
                : Stream.of(effects, Fights.COUNTED, List.of(Fights.BASH))
                        .flatMap(List::stream)
                        .toList();
        Archetype.Builder flying = Archetype.named("missile").lifespan(dice.millis(20, 800));
        dice.maybe(0.3, () -> flying.effects(dice.pick(effects)));
        dice.maybe(shares && !sharesHeroes ? 1 : 0, flying::predictedByAll);
        Archetype missile = flying.build();
        hasMovers = fights && dice.chance(0.35);
        tables = new Tables(dice, fights, hasMovers);
        deeds = new Deeds(dice, randomEffects, blows, missile, hasTeams);

        Archetype.Builder player = Archetype.named("hero")
                .attribute(HEALTH, FULL_HEALTH)
                .attribute(Vocabulary.SPEED, 6 * dice.stretch)
                .effects(REGENERATION, VIGOUR)
                .abilities(TAP, RALLY);
        dice.maybe(0.3, () -> player.replication(Replication.FULL));
        for (int left = dice.between(2, 5); left > 0; left--) {
            addPressed(player);
        }
        player.abilities(make(
                briefShape(),
                false,
                draft -> draft.settings.triggeredBy(PROVOKED).policy(draft.choosePolicy(1))));
        Ability passive = make(
                "passive",
                briefShape(),
                false,
                draft -> draft.settings.grantedBy(dice.pick(STATES)).startsOnGrant());
        if (fights) {
            player.abilities(Fights.THROWN, Fights.parry(dice, dice.pick(blows)));
        }
        dice.maybe(sharesHeroes ? 1 : 0, player::predictedByAll);
        hero = player.build();

        Rules.Builder all = Vocabulary.rules(personal).tickRate(tickRate).add(hero, missile, passive);
        Stream.of(effects, pressed, deeds.cues()).flatMap(List::stream).forEach(all::add);
        if (fights) {
            Fights.addTo(all, dice, blows, personal);
        }
        if (hasTeams) {
            Teams.addTo(all, dice, randomEffects, shares);
        }
        if (globalCooldownTicks > 0) {
            all.add(GlobalCooldown.of(stretched(globalCooldownTicks)).withQueueWindow(dice.millis(0, 300)));
        }
        dice.maybe(0.2, () -> all.maxAssignedActors(1));
        all.add(Attribute.named("reserve")
                .derivedFrom(STAMINA, dice.stretch)
                .max(90 / dice.stretch)
                .build());
        all.add(Attribute.named("poise")
                .initial(50 * dice.stretch)
                .max(70 / dice.stretch)
                .build());
        all.maxEffectsPerActor(dice.chance(0.1) ? 6 : 128);
        Wards.addTo(all, dice);
        tables.addTo(all);
        if (hasMovers) {
            Movers.addTo(all, dice, this, missile, randomEffects.lasting);
        }
        Progression.addTo(all);
        clientRules = all.build();
        rules = dice.chance(0.3) ? Progression.withServerOnlyParts(all) : clientRules;
    }

    private void addPressed(Archetype.Builder player) {
        boolean byTag = dice.chance(0.12);
        Ability ability = make(dice.pick(List.of(Shape.values())), true, draft -> {
            AbilityBuilder settings = draft.settings;
            StartPolicy policy = draft.choosePolicy(0.15);
            settings.policy(policy);
            dice.maybe(policy == StartPolicy.SERVER_ONLY ? 0 : 0.2, settings::restartsWhileHeld);
            draft.joinGlobalCooldown();
            draft.isInterruptible = dice.chance(0.4);
            if (draft.isInterruptible) {
                settings.interruptibleByPlayer();
            }
            if (byTag) {
                settings.grantedBy(dice.pick(STATES));
            }
        });
        pressed.add(ability);
        if (!byTag) {
            player.ability(ability, dice.between(1, 3));
        }
    }

    private Shape briefShape() {
        return dice.pick(List.of(Shape.INSTANT, Shape.CAST, Shape.TIMED));
    }

    private Ability make(Shape shape, boolean byPress, Consumer<Draft> start) {
        return make("ability-" + named++, shape, byPress, start);
    }

    private Ability make(String name, Shape shape, boolean byPress, Consumer<Draft> start) {
        // The first ability must keep its generated name, because effects grant it by that name.
        Map.Entry<String, AbilityBuilder> table = byPress && named > 1 && dice.chance(0.4)
                ? tables.take(shape == Shape.CAST || shape == Shape.TIMED)
                : null;
        Draft draft =
                table == null ? new Draft(name, Ability.named(name)) : new Draft(table.getKey(), table.getValue());
        start.accept(draft);
        if (draft.pliable) {
            deeds.pliable.add(Grantable.ref(draft.name));
        }
        draft.addPrice();
        draft.addTags(byPress);
        draft.addShape(shape);
        Ability ability = deeds.give(draft.settings, byPress);
        terms.put(ability, draft.terms());
        if (shape == Shape.TOGGLE) {
            toggles.add(ability);
        }
        if (shape == Shape.CHARGE_UP || shape == Shape.CHANNEL) {
            held.add(ability);
        }
        if (shape == Shape.COMBO) {
            combos.add(ability);
        }
        if (draft.policy == StartPolicy.SERVER_ONLY && !draft.isInterruptible) {
            closedToPlayers.add(ability);
        }
        return ability;
    }

    /** An ability that is being generated: its builder, and the numbers for its {@link Terms}. */
    private final class Draft {
        final String name;
        final AbilityBuilder settings;
        final int price = dice.between(1, 50);
        final List<Terms.Rate> rates = new ArrayList<>();
        StartPolicy policy = StartPolicy.PREDICTED;
        boolean isInterruptible;
        int upkeep;
        long commitDelay;
        long castTicks;

        Terms.@Nullable Rate pulseRate;

        Terms.@Nullable Rate pressRate;

        /** Whether hooks may edit the ability's timers. If so, {@link Accounts} does not check its times. */
        final boolean pliable = dice.chance(0.25);

        Draft(String name, AbilityBuilder start) {
            this.name = name;
            settings = start.uses(AIM);
            dice.maybe(0.15, settings::realTimeCooldowns);
        }

        Terms terms() {
            return new Terms(
                    price,
                    upkeep,
                    commitDelay,
                    pliable ? 0 : castTicks / speed,
                    pliable
                            ? List.of()
                            : rates.stream().map(rate -> rate.hasted(speed)).toList(),
                    pulseRate == null ? null : pulseRate.hasted(speed),
                    pressRate == null ? null : pressRate.hasted(speed));
        }

        StartPolicy choosePolicy(double chanceOfAny) {
            policy = dice.chance(chanceOfAny) ? dice.pick(List.of(StartPolicy.values())) : StartPolicy.PREDICTED;
            return policy;
        }

        void joinGlobalCooldown() {
            if (dice.chance(0.25)) {
                settings.offGlobalCooldown();
            } else if (globalCooldownTicks > 0) {
                pressRate = new Terms.Rate(GlobalCooldown.TAG, globalCooldownTicks, 0, tolerance(globalCooldownTicks));
            }
        }

        void addPrice() {
            settings.cost(gold, price);
            dice.maybe(0.5, () -> settings.cost(STAMINA, dice.between(5, 40) * dice.stretch));
            dice.maybe(0.6, () -> addCooldown(Tag.of("Cooldown." + name)));
            dice.maybe(pliable ? 0 : 0.2, () -> addCooldown(SHARED_COOLDOWN));
            dice.maybe(0.2, () -> settings.cost(Progression.TOKENS, Math.round(dice.between(-2, 3) * dice.stretch)));
            if (dice.chance(pliable ? 0.4 : 0.15)) {
                settings.cooldown(PLIABLE_COOLDOWN, dice.millis(100, 700));
                dice.maybe(pliable ? 0.7 : 0, settings::cooldownsRunOffline);
            }
        }

        private void addCooldown(Tag tag) {
            int ticks = ticks(100, 800);
            settings.cooldown(tag, stretched(ticks));
            rates.add(new Terms.Rate(tag, ticks, 0, tolerance(ticks)));
        }

        void addTags(boolean byPress) {
            dice.maybe(0.7, () -> settings.blockedBy(STUNNED));
            dice.maybe(0.5, () -> settings.interruptedBy(STUNNED));
            dice.maybe(0.1, () -> settings.blockedBy(dice.pick(STATES)));
            dice.maybe(byPress ? 0.3 : 0, () -> settings.owns(dice.pick(STATES)));
            if (byPress && hasTeams && dice.chance(0.15)) {
                settings.owns(Teams.CLOAKED);
            }
            dice.maybe(0.5, () -> settings.tags(dice.pick(LABELS)));
            dice.maybe(0.15, () -> settings.blocks(dice.pick(LABELS)));
            dice.maybe(byPress ? 0.15 : 0, () -> settings.cancels(dice.pick(LABELS)));
        }

        /** A bundled shape's constructor only configures the builder, so the object that it returns is discarded. */
        void addShape(Shape shape) {
            boolean lasts = shape != Shape.INSTANT && shape != Shape.CHARGES;
            dice.maybe(lasts ? 0.4 : 0, () -> settings.lastingCue(dice.pick(GLOWS)));
            Ability unused = switch (shape) {
                case INSTANT -> new Ability(settings);
                case CAST -> cast(false);
                case CHARGE_UP -> cast(true);
                case CHANNEL -> channel();
                case CHARGES -> new ChargesAbility(settings, charges());
                case TIMED -> timed();
                case TOGGLE -> toggle();
                case COMBO -> combo();
                case PHASES -> phases();
            };
        }

        private Ability cast(boolean onRelease) {
            int ticks = ticks(30, 700);
            CastTimeAbility.Settings cast = CastTimeAbility.castTime(stretched(ticks));
            dice.maybe(0.25, () -> cast.breaksOnMovement(X));
            castTicks = onRelease ? 0 : ticks;
            if (dice.chance(0.4)) {
                commitDelay = Terms.AT_COMPLETION;
                settings.commitAt(onRelease && dice.chance(0.5) ? CommitPoint.RELEASE : CommitPoint.COMPLETION);
            } else if (speed == 1 && !pliable && dice.chance(0.4)) {
                commitDelay = ticks(10, 400);
                settings.commitAt(CommitPoint.after(lasting(commitDelay)));
            }
            dice.maybe(0.15, () -> settings.charges(charges()));
            return new CastTimeAbility(settings, onRelease ? cast.completesOnRelease() : cast);
        }

        private Ability channel() {
            Duration interval = dice.millis(35, 300);
            upkeep = dice.between(1, 5);
            ChannelAbility.Settings channel =
                    ChannelAbility.pulseEvery(interval).upkeep(gold, upkeep);
            if (dice.chance(0.5)) {
                channel.pulseAtStart();
                // The interval is kept to a fraction of a tick, and a pulse comes on a whole one.
                pulseRate = new Terms.Rate(name, interval.toMillis() * tickRate / 1000.0 - 0.001, 1, 0);
            }
            dice.maybe(0.4, () -> channel.upkeep(STAMINA, dice.between(5, 25)));
            dice.maybe(0.3, () -> channel.upTo(interval.plus(dice.millis(0, 600))));
            dice.maybe(0.2, () -> channel.upToPulses(dice.between(1, 5)));
            dice.maybe(0.2, () -> channel.breaksOnMovement(X));
            return new ChannelAbility(settings, channel);
        }

        private Charges charges() {
            int count = dice.between(1, 3);
            int refill = ticks(200, 900);
            boolean together = dice.chance(0.3);
            // A refill keeps its fraction of a tick.
            double interval = (refill - SHORT_OF_A_TICK) / (together ? count : 1);
            double burst = (together ? 2 : 1) * (count - 1) * interval;
            rates.add(new Terms.Rate(name + " charges", interval, burst, tolerance(refill)));
            Charges charges = Charges.of(pliable && dice.stretch > 1 ? 4 - count : count, stretched(refill));
            return together ? charges.allAtOnce() : charges;
        }

        /** A custom shape, with a timer of its own. */
        private Ability timed() {
            castTicks = ticks(50, 600);
            Duration alarm = dice.unstretchedMillis(20, 300);
            Cue cue = dice.pick(SOUNDS);
            return new Ability(settings.lasts(stretched(castTicks))
                    .on(Signal.STARTED, step -> step.setTimer(alarm))
                    .on(Signal.TIMER, step -> step.cue(cue)));
        }

        private Ability phases() {
            for (int left = dice.between(2, 3); left > 0; left--) {
                int ticks = ticks(20, 250);
                castTicks += ticks;
                Cue cue = dice.pick(SOUNDS);
                Phase phase = Phase.of("phase-" + left, stretched(ticks)).onStart(step -> step.cue(cue));
                phase = dice.chance(0.4) ? phase.owns(dice.pick(STATES)) : phase;
                phase = dice.chance(0.5) ? phase.cancelledBy(dice.pick(LABELS)) : phase;
                settings.phases(dice.chance(0.3) ? phase.interruptedBy(STUNNED) : phase);
            }
            return new Ability(settings);
        }

        private Ability toggle() {
            return dice.chance(0.5)
                    ? new ToggleAbility(settings)
                    : new ToggleAbility(settings, STAMINA, dice.between(5, 30), dice.millis(80, 300));
        }

        private Ability combo() {
            ComboAbility.Settings steps = ComboAbility.startingWith(comboStep());
            for (int left = dice.between(1, 2); left > 0; left--) {
                Duration opens = dice.millis(0, 200);
                steps.then(comboStep(), opens, opens.plus(dice.millis(100, 500)));
            }
            return new ComboAbility(settings, steps);
        }

        private Ability comboStep() {
            return make(
                    dice.chance(0.25) ? dice.pick(List.of(Shape.CHARGE_UP, Shape.CHANNEL)) : briefShape(),
                    true,
                    draft -> {});
        }
    }

    private int ticks(int leastMillis, int mostMillis) {
        return Math.max(1, dice.between(leastMillis, mostMillis) * tickRate / 1000);
    }

    /** Never shorter than the {@link Terms} say, so the checks in {@link Accounts} hold before and after a retune. */
    private Duration stretched(long ticks) {
        return lasting(Math.round(ticks * (double) dice.stretch));
    }

    /** A time that rounds up to exactly this many ticks. */
    Duration lasting(long ticks) {
        return Duration.ofNanos((long) ((ticks - SHORT_OF_A_TICK) * 1e9 / tickRate));
    }

    /** The library's default tolerance for late presses: 100 ms or half the wait, whichever is less. */
    private int tolerance(int waitTicks) {
        // A slowed actor's wait is longer, so only the 100 ms limit is certain.
        return speed > 1 ? tickRate / 10 : Math.min(tickRate / 10, waitTicks / 2);
    }
}

package dev.precast.rules;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;

import dev.precast.ability.Ability;
import dev.precast.ability.AbilityBuilder;
import dev.precast.ability.ActorStep;
import dev.precast.ability.Charges;
import dev.precast.ability.CommitPoint;
import dev.precast.ability.ExecutionHook;
import dev.precast.ability.GameEvent;
import dev.precast.ability.GlobalCooldown;
import dev.precast.ability.Phase;
import dev.precast.ability.Reasons;
import dev.precast.ability.Sight;
import dev.precast.ability.Signal;
import dev.precast.ability.StartPolicy;
import dev.precast.ability.Tuning;
import dev.precast.actor.Archetype;
import dev.precast.actor.Replication;
import dev.precast.attribute.Attribute;
import dev.precast.attribute.AttributeSet;
import dev.precast.attribute.Visibility;
import dev.precast.cue.Cue;
import dev.precast.effect.Calculation;
import dev.precast.effect.Effect;
import dev.precast.effect.EffectBuilder;
import dev.precast.effect.FollowUp;
import dev.precast.effect.Magnitude;
import dev.precast.effect.Modifier;
import dev.precast.effect.Operation;
import dev.precast.effect.Resume;
import dev.precast.effect.Stacking;
import dev.precast.id.Definition;
import dev.precast.shape.CastTimeAbility;
import dev.precast.shape.ChannelAbility;
import dev.precast.shape.ComboAbility;
import dev.precast.shape.ToggleAbility;
import dev.precast.tag.Tag;
import dev.precast.tag.TagQuery;
import dev.precast.variable.FloatVariable;
import dev.precast.variable.Scope;
import dev.precast.variable.Variable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;

/** Makes definitions in which every setting hangs on a numbered knob. A knob that is turned gives it another value. */
final class Knobs {
    private static final Attribute POOL = Attribute.named("pool").build();
    private static final Attribute CAP = Attribute.named("cap").build();
    private static final FloatVariable GIVEN =
            Variable.ofFloat("given").scope(Scope.EFFECT).build();
    private static final FloatVariable X = Variable.ofFloat("x").build();
    private static final FloatVariable Y = Variable.ofFloat("y").build();
    private static final List<Tag> TAGS = List.of(Tag.of("A"), Tag.of("B"), Tag.of("C"));
    private static final List<Cue> CUES = List.of(Cue.named("a"), Cue.named("b"));
    private static final List<Effect> EFFECTS =
            List.of(Effect.instant("a").build(), Effect.instant("b").build());
    private static final List<Ability> ABILITIES =
            List.of(new Ability(Ability.named("a")), new Ability(Ability.named("b")));
    private static final List<GameEvent> EVENTS = List.of(GameEvent.named("a"), GameEvent.named("b"));

    private final BitSet turned;
    int count;

    Knobs(BitSet turned) {
        this.turned = turned;
    }

    private boolean knob() {
        return turned.get(count++);
    }

    private <T> T either(T usual, T other) {
        return knob() ? other : usual;
    }

    private <T> T either(List<T> choices) {
        return either(choices.get(0), choices.get(1));
    }

    private void maybe(Runnable setting) {
        if (knob()) {
            setting.run();
        }
    }

    private float number(float usual) {
        return either(usual, Math.nextUp(usual));
    }

    private Duration time(long millis) {
        return ofMillis(millis + either(0, 1));
    }

    private Magnitude magnitude() {
        Magnitude sum = Magnitude.of(number(2)).plus(Magnitude.byLevel(number(1), number(3)));
        Magnitude read = either(Magnitude.target(CAP), Magnitude.targetBase(CAP));
        return knob() ? sum.times(read) : sum.dividedBy(read);
    }

    private TagQuery query() {
        Tag tag = either(TAGS);
        return knob() ? TagQuery.any(tag) : TagQuery.none(tag);
    }

    Rules.Builder builder() {
        List<FloatVariable> axes = either(List.of(X, Y), List.of(Y, X));
        return Rules.builder()
                .tickRate(either(60, 61))
                .maxEffectsPerActor(either(9, 10))
                .maxAssignedActors(either(3, 4))
                .teamOnly(either(CUES))
                .concealedBy(either(TAGS))
                .position(axes.get(0), axes.get(1));
    }

    /** All but systems and hooks. Whatever a knob can name is always here, so only the setting itself differs. */
    List<Definition> unordered() {
        List<Definition> all =
                new ArrayList<>(List.of(POOL, CAP, GIVEN, X, Y, Reasons.shortOf(POOL), Reasons.shortOf(CAP)));
        Stream.<List<? extends Definition>>of(
                        TAGS, CUES, EFFECTS, ABILITIES, EVENTS, values(), effects(), abilities(), shapes())
                .forEach(all::addAll);
        all.add(Archetype.named("hero")
                .attribute(either(POOL, CAP), number(3))
                .tags(either(TAGS))
                .effects(either(EFFECTS))
                .ability(either(ABILITIES), either(1, 2))
                .replication(either(Replication.MIXED, Replication.FULL))
                .lifespan(ofSeconds(either(1, 2), either(0, 1)))
                .build());
        all.add(GlobalCooldown.of(magnitude()).withQueueWindow(time(5)));
        all.add(Variable.ofInt("array").buildArray(either(1, 2)));
        all.add(new AttributeSet("set", either(POOL, CAP)));
        Variable carried = Variable.ofInt("carried").scope(Scope.ACTIVATION).build();
        all.addAll(List.of(carried, either(GameEvent.named("event"), GameEvent.named("event", carried))));
        return all;
    }

    /** Systems, and then hooks. */
    List<List<Definition>> ordered() {
        boolean runs = knob();
        GameSystem first = new GameSystem("first", either(X, Y)) {
            @Override
            public boolean runsOn(Archetype archetype) {
                return runs;
            }

            @Override
            public void step(ActorStep step) {}
        };
        GameSystem second = new GameSystem("second", Sight.of(either(X, Y))) {
            @Override
            public void step(ActorStep step) {}
        };
        ExecutionHook armour = new ExecutionHook("armour", either(POOL, CAP)) {};
        ExecutionHook shield = new ExecutionHook("shield", POOL) {};
        return List.of(
                either(List.of(first, second), List.of(second, first)),
                either(List.of(armour, shield), List.of(shield, armour)));
    }

    private List<Definition> values() {
        Attribute.Builder bounded =
                Attribute.named("bounded").min(either(POOL, CAP)).max(either(POOL, CAP));
        maybe(bounded::keepRatio);
        Attribute.Builder formula = Attribute.named("formula");
        maybe(() -> formula.derivedBy(inputs -> 1));
        Attribute.Builder rate = Attribute.named("rate").initial(1);
        maybe(rate::timeScale);
        Attribute routed = either(POOL, CAP);
        Variable.Builder<FloatVariable> variable = Variable.ofFloat("v")
                .visibility(either(Visibility.PUBLIC, Visibility.OWNER))
                .initial(number(1))
                .range(number(0), number(5))
                .precision(number(0.5f));
        maybe(variable::interpolated);
        maybe(variable::rewindable);
        return List.of(
                Attribute.named("plain")
                        .initial(number(1))
                        .min(number(0))
                        .max(number(9))
                        .precision(number(1))
                        .visibility(either(Visibility.PUBLIC, Visibility.OWNER))
                        .build(),
                bounded.build(),
                formula.build(),
                rate.build(),
                Attribute.named("derived")
                        .derivedFrom(either(POOL, CAP), number(2))
                        .build(),
                (knob()
                                ? Attribute.named("meta").fills(routed)
                                : Attribute.named("meta").drains(routed))
                        .build(),
                variable.build(),
                (knob() ? Variable.ofInt("typed") : Variable.ofLong("typed"))
                        .range(0, 1)
                        .build(),
                Variable.ofInt("scoped")
                        .scope(either(Scope.ACTOR, Scope.ACTIVATION))
                        .build());
    }

    private List<Definition> effects() {
        int limit = either(3, 4);
        Stacking stacking = either(Stacking.perTarget(limit), Stacking.perSource(limit))
                .withInitial(either(1, 2))
                .withCarryOver(number(0.3f))
                .withTimer(either(Stacking.Timer.KEEP, Stacking.Timer.EXTEND))
                .withOverflow(either(Stacking.Overflow.DENY, Stacking.Overflow.CLEAR));
        stacking = either(stacking, stacking.withPeriodReset());
        Calculation calculation =
                new Calculation("calculation", List.of(either(POOL, CAP)), Magnitude.source(either(POOL, CAP))) {
                    @Override
                    public void execute(Context context) {}
                };
        EffectBuilder periodic = Effect.timed("periodic", magnitude())
                .every(magnitude())
                .resume(either(Resume.KEEP_PERIOD, Resume.RESET_PERIOD))
                .stacking(either(stacking, stacking.withExpiryOneByOne()))
                .tags(either(TAGS))
                .grants(either(TAGS))
                .requires(query())
                .activeWhile(query())
                .removedWhen(query())
                .immuneTo(query())
                .dispels(query())
                .followUp(either(FollowUp.ON_EXPIRY, FollowUp.ON_OVERFLOW), either(EFFECTS))
                .cue(either(CUES))
                .lastingCue(either(CUES));
        List.<Runnable>of(
                        periodic::executeOnApplication,
                        periodic::visibleToAll,
                        periodic::notSaved,
                        periodic::realTime,
                        periodic::deliveredWhenSeen,
                        () -> periodic.variables(GIVEN),
                        () -> periodic.calculation(calculation))
                .forEach(this::maybe);
        Magnitude amount = Magnitude.custom(
                either("f", "g"), inputs -> 1, either(Magnitude.source(CAP), Magnitude.setByCaller(GIVEN)));
        Modifier modifier = Modifier.of(
                        either(POOL, CAP), either(Operation.ADD, Operation.OVERRIDE), either(amount, amount.live()))
                .withPriority(either(0, 1))
                .strongestIn(either("f", "g"));
        return List.of(
                calculation,
                periodic.build(),
                Effect.infinite("lasting")
                        .modifier(modifier)
                        .deliveredWhenSeen(time(10))
                        .build(),
                either(Effect.instant("kind"), Effect.infinite("kind")).build());
    }

    private List<Definition> abilities() {
        Charges charges = Charges.of(either(2, 3), magnitude());
        AbilityBuilder full = Ability.named("full")
                .cost(either(POOL, CAP), magnitude())
                .upkeep(either(POOL, CAP), magnitude())
                .cooldown(either(TAGS), magnitude())
                .cooldownTolerance(time(10))
                .charges(either(charges, charges.allAtOnce()))
                .commitAt(CommitPoint.after(time(10)))
                .policy(either(StartPolicy.PREDICTED, StartPolicy.AWAITED))
                .tags(either(TAGS))
                .owns(either(TAGS))
                .requires(either(TAGS))
                .blockedBy(either(TAGS))
                .blocks(either(TAGS))
                .cancels(either(TAGS))
                .grantedBy(either(TAGS))
                .triggeredBy(either(EVENTS))
                .lastingCue(either(CUES))
                .uses(either(X, Y))
                .sees(either(X, Y))
                .lasts(magnitude())
                .pulseEvery(magnitude())
                .pulseLimit(either(1, 2))
                .opensWith(either(ABILITIES))
                .on(either(Signal.TICK, Signal.TIMER), step -> {})
                .time(either("f", "g"), time(10));
        List.<Runnable>of(
                        full::startsOnGrant,
                        () -> full.sees(POOL),
                        full::interruptibleByPlayer,
                        full::waitsAtEnd,
                        full::pulseAtStart,
                        full::offGlobalCooldown,
                        full::realTimeCooldowns,
                        full::restartsWhileHeld,
                        () -> full.interruptedBy(TAGS.get(2)))
                .forEach(this::maybe);
        AbilityBuilder bare = Ability.named("bare").commitAt(either(CommitPoint.START, CommitPoint.MANUAL));
        maybe(bare::lastsUntilEnded);
        return List.of(new Ability(full), new Ability(bare), Tuning.of("bare").withCooldown(magnitude()));
    }

    private List<Definition> shapes() {
        CastTimeAbility.Settings cast = CastTimeAbility.castTime(time(10)).breaksOnMovement(either(X, Y));
        maybe(cast::completesOnRelease);
        Phase phase = Phase.of(either("f", "g"), time(10))
                .owns(either(TAGS))
                .cancelledBy(either(TAGS))
                .interruptedBy(either(TAGS.get(2), Reasons.MOVED));
        Phase last = Phase.of("last", ofMillis(1));
        phase = either(phase, phase.onStart(step -> {}));
        return List.of(
                new Ability(
                        knob()
                                ? Ability.named("phased").phases(phase, last)
                                : Ability.named("phased").phases(last, phase)),
                new CastTimeAbility(Ability.named("cast"), cast),
                new ChannelAbility(
                        Ability.named("channel"),
                        ChannelAbility.pulseEvery(time(10)).upTo(time(99))),
                new ToggleAbility(Ability.named("toggle"), POOL, number(1), time(10)),
                new ComboAbility(
                        Ability.named("combo"),
                        ComboAbility.startingWith(either(ABILITIES)).then(either(ABILITIES), time(1), time(9))));
    }
}

package dev.precast.examples.tools.soak;

import static dev.precast.examples.tools.soak.Vocabulary.GOLD;
import static dev.precast.examples.tools.soak.Vocabulary.LIFE;
import static java.util.Objects.requireNonNull;

import dev.precast.ability.Ability;
import dev.precast.ability.Actor;
import dev.precast.ability.Authority;
import dev.precast.ability.AuthorityWorld;
import dev.precast.ability.Execution;
import dev.precast.ability.Moment;
import dev.precast.id.ActorId;
import dev.precast.id.PredictionKey;
import dev.precast.world.Restored;
import dev.precast.world.World;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Audits the server from its authority hooks: what each activation paid, how long it took and how often it came. */
final class Accounts {
    private final Kit kit;
    private final Map<Actor, Account> byActor = new LinkedHashMap<>();

    /** For each press that started an ability: its actor's {@link Vocabulary#LIFE} at the start. */
    private final Map<Run, Float> pressStarts = new HashMap<>();

    private final Journal journal;
    private long hooks;

    /**
     * Whether damage is random. It is off where two worlds must agree, since no save holds the world's random stream.
     */
    boolean rollsDamage = true;

    /** How often the effects that {@link Fights} counts have executed. */
    long nicks;

    /**
     * How many of those effects were restored from a save while still waiting. Their hits were cancelled at the logout.
     */
    long restoredNicks;

    /** Opens the account of the hero that is being restored, whose hooks may run before the restore returns. */
    private Function<Actor, @Nullable Account> restoring = actor -> null;

    /** One ability of one actor, as one key started it. */
    record Run(ActorId actor, PredictionKey key, Ability ability) {}

    private static final class Account {
        /** The start tick of each running activation. */
        final Map<Ability, Long> running = new LinkedHashMap<>();

        /** For each rate limit: the earliest tick at which the next use keeps to the pace. */
        final Map<Object, Double> earnedBy = new HashMap<>();

        long respawnedAt = -1;
        boolean isRespawning;

        float gold;
        int owed;

        /** The cost of commits that were due in the tick of an interrupt, and so may or may not have happened. */
        int perhapsOwed;

        Account(float gold) {
            this.gold = gold;
        }

        /** A copy for after a pause of so many ticks, with nothing owed. */
        Account later(long ticks, float goldNow) {
            Account copy = new Account(goldNow);
            running.forEach((ability, start) -> copy.running.put(ability, start + ticks));
            earnedBy.forEach((rate, time) -> copy.earnedBy.put(rate, time + ticks));
            return copy;
        }
    }

    Accounts(Kit kit, Journal journal) {
        this.kit = kit;
        this.journal = journal;
    }

    /** Resets an account to the actor's current gold, with nothing owed. */
    void open(Actor actor) {
        Account account = accountOf(actor);
        account.gold = actor.base(GOLD);
        account.owed = 0;
        account.perhapsOwed = 0;
    }

    /** Call it for each respawn. */
    void noteRespawn(Actor actor) {
        accountOf(actor).earnedBy.clear();
        actor.set(LIFE, actor.get(LIFE) + 1);
    }

    /** Respawns a hero that has no health left, in the middle of whatever killed it. */
    void afterDamage(Execution hit) {
        Actor actor = hit.target();
        Account account = accountOf(actor);
        long now = hit.world().tick();
        journal.require(
                !hit.effect().equals(Vocabulary.DOOM) || account.respawnedAt != now || actor.stacks(hit.effect()) > 0,
                Invariant.WHOLE_CHANGES,
                () -> actor.id() + " was hurt by an effect of its last life");
        if (actor.get(Vocabulary.HEALTH) != 0 || !actor.archetype().equals(kit.hero)) {
            return;
        }
        boolean isNested = account.isRespawning;
        account.isRespawning = true;
        actor.respawn();
        account.isRespawning = isNested;
        // A respawn runs the old life's last hooks. If one of those hurts the hero, asking again starts no new life.
        if (!isNested) {
            noteRespawn(actor);
            open(actor);
            account.gold = GOLD.initial();
            account.respawnedAt = now;
        }
    }

    /** A counted effect has executed on a victim that was seen in this life. */
    void countNick(Actor victim, float seenLife) {
        nicks++;
        journal.require(
                victim.get(LIFE) == seenLife,
                Invariant.ONE_LIFE,
                () -> "a hit on life " + seenLife + " of " + victim.id() + " landed on life " + victim.get(LIFE));
    }

    private Account accountOf(Actor actor) {
        return byActor.computeIfAbsent(actor, added -> {
            Account restored = restoring.apply(added);
            return restored == null ? new Account(GOLD.initial()) : restored;
        });
    }

    /** Saves a hero and returns what restores it. Its gold, casts and rates must then go on from where they were. */
    Supplier<Restored> save(World world, Actor hero) {
        String text = world.save(hero);
        long savedAt = world.tick();
        Account saved = accountOf(hero).later(0, hero.base(GOLD));
        return () -> {
            Set<Actor> others = Set.copyOf(world.actors());
            restoring = actor -> actor.archetype().equals(kit.hero) && !others.contains(actor)
                    ? saved.later(world.tick() - savedAt, saved.gold)
                    : null;
            Duration offline = Duration.ofMillis((world.tick() - savedAt) * 1000 / kit.tickRate);
            Restored restored = world.restoreTogether(List.of(text), offline).get(0);
            accountOf(restored.actor());
            restoring = actor -> null;
            restoredNicks += Fights.waitingNicksIn(text);
            return restored;
        };
    }

    void record(Moment moment, Authority server) {
        hooks++;
        Actor actor = server.actor();
        Ability ability = server.ability();
        Account account = accountOf(actor);
        Terms terms = requireNonNull(kit.terms.get(ability));
        long now = server.world().tick();
        Long start = account.running.get(ability);
        journal.require(
                (start == null) == (moment == Moment.START),
                Invariant.ONE_END,
                () -> "the server has " + moment + " of " + ability + " on " + actor.id() + " out of turn");
        long elapsed = start == null ? 0 : now - start;
        switch (moment) {
            case START -> {
                account.running.put(ability, now);
                Run run = new Run(actor.id(), server.key(), ability);
                journal.require(
                        server.key().value() == 0 || pressStarts.put(run, actor.get(LIFE)) == null,
                        Invariant.ONE_OUTCOME,
                        () -> run + " started twice");
                if (terms.pressRate() != null && server.key().value() != 0) {
                    use(actor, terms.pressRate(), now);
                }
                if (terms.commitDelay() == 0) {
                    commit(actor, terms, now);
                }
            }
            case PULSE -> {
                account.owed += terms.upkeep();
                Optional.ofNullable(terms.pulseRate()).ifPresent(rate -> use(actor, rate, now));
            }
            case COMPLETE -> {
                account.running.remove(ability);
                journal.require(
                        elapsed >= terms.castTicks(),
                        Invariant.NO_CHEATING,
                        () -> ability + " took " + elapsed + " of its " + terms.castTicks() + " ticks on "
                                + actor.id());
                if (isUnpaid(terms, elapsed)) {
                    commit(actor, terms, now);
                }
            }
            case INTERRUPT -> {
                account.running.remove(ability);
                account.perhapsOwed += elapsed > 0 && elapsed == terms.commitDelay() ? terms.gold() : 0;
            }
        }
    }

    private boolean isUnpaid(Terms terms, long elapsed) {
        return terms.commitDelay() > 0 && elapsed <= terms.commitDelay();
    }

    private void commit(Actor actor, Terms terms, long now) {
        accountOf(actor).owed += terms.gold();
        terms.rates().forEach(rate -> use(actor, rate, now));
    }

    private void use(Actor actor, Terms.Rate rate, long now) {
        Map<Object, Double> earnedBy = accountOf(actor).earnedBy;
        double earned = earnedBy.getOrDefault(rate.name(), Double.NEGATIVE_INFINITY);
        journal.require(
                now + rate.burst() + 0.01 >= earned,
                Invariant.NO_CHEATING,
                () -> actor.id() + " is " + (earned - now) + " ticks ahead of " + rate);
        earnedBy.put(rate.name(), Math.max(earned, now - rate.credit()) + rate.interval());
    }

    /** Checks at the end of each tick that every actor has paid what it owes. */
    void balance(AuthorityWorld world) {
        byActor.forEach((actor, account) -> {
            account.running.forEach((ability, start) -> {
                Terms terms = requireNonNull(kit.terms.get(ability));
                if (terms.commitDelay() > 0 && world.tick() == start + terms.commitDelay()) {
                    commit(actor, terms, world.tick());
                }
            });
            float paid = account.gold - actor.base(GOLD);
            journal.require(
                    paid >= account.owed && paid <= account.owed + account.perhapsOwed,
                    Invariant.ONE_OUTCOME,
                    () -> actor.id() + " paid " + paid + " for commits and pulses worth " + account.owed);
            journal.require(
                    actor.exists() || account.running.isEmpty(),
                    Invariant.ONE_END,
                    () -> actor.id() + " is gone, but " + account.running.keySet() + " never ended");
            journal.require(
                    actor.effectCount() <= kit.rules.maxEffectsPerActor() + kit.terms.size() + 3,
                    Invariant.LIMITS,
                    () -> actor.id() + " has " + actor.effectCount() + " effects");
            open(actor);
        });
        byActor.keySet().removeIf(actor -> !actor.exists());
    }

    /** Null if the press has started nothing. */
    @Nullable
    Float lifeOf(Run run) {
        return pressStarts.get(run);
    }

    /** Every start that a key brought about. */
    Set<Run> pressStarts() {
        return pressStarts.keySet();
    }

    long hooks() {
        return hooks;
    }
}

package dev.precast.examples.tools.soak;

import dev.precast.ability.Actor;
import dev.precast.ability.Reasons;
import dev.precast.bodies.Bodies;
import dev.precast.id.ActorId;
import dev.precast.prediction.Hit;
import dev.precast.prediction.HitListener;
import dev.precast.rules.Rules;
import dev.precast.variable.Payload;
import dev.precast.world.World;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Saves every actor in the middle of a fight, and restores them all in a second world. Both worlds then get the same treatment,
 * and must stay the same.
 */
final class SaveTrial {
    private static final int HEROES = 3;

    final Journal journal;
    private final Dice dice;
    private final Kit kit;
    private final Rules tuned;
    private final Readings readings;
    private final Side original;

    /** One of the two worlds. */
    private final class Side {
        final World world;
        final ShotLog shots = new ShotLog();

        /** The attacker of each hit since the last comparison, in the order of delivery. */
        final List<Long> attackers = new ArrayList<>();

        Side(String name, long startTick) {
            // The accounts are not audited here, because they cannot know what a restored actor has paid for.
            Accounts accounts = new Accounts(kit, new Journal(() -> 0));
            accounts.rollsDamage = false;
            world = World.builder(kit.rules)
                    .seed(1)
                    .startTick(startTick)
                    .data(accounts)
                    .build();
            world.addListener(shots);
            world.addListener(new SceneWatch(name, journal));
            world.addListener(new HitWatch(name, journal));
            world.addListener(new HitListener() {
                @Override
                public void onHit(Hit hit) {
                    attackers.add(hit.attacker().value());
                }
            });
        }

        List<Actor> heroes() {
            return world.actors().subList(0, HEROES);
        }

        /** Uses up every id below this one. Ids may decide ties, so each restored actor must get its original id. */
        void skipTo(long lastId, long id) {
            for (long next = lastId + 1; next < id; next++) {
                world.spawn(Vocabulary.PROP).despawn();
            }
        }
    }

    /** @param tuned the kit's own rules, or those to retune to around the save */
    SaveTrial(Dice dice, Kit kit, Rules tuned, Readings readings) {
        this.dice = dice;
        this.kit = kit;
        this.tuned = tuned;
        this.readings = readings;
        journal = new Journal(this::tick);
        original = new Side("original world", 0);
    }

    private long tick() {
        return original.world.tick();
    }

    void run() {
        World world = original.world;
        int ticks = dice.between(kit.tickRate / 4, kit.tickRate);
        if (!tuned.equals(kit.rules)) {
            // If the retune falls in the tick after the save, the restore must bring in the new numbers.
            world.retune(tuned, dice.chance(0.5) ? dice.between(1, ticks) : ticks + 1L);
        }
        playAlone(ticks);
        Side restored = saveAndRestore();
        long lastSavedId = world.actors().get(world.actors().size() - 1).id().value();
        Set<ActorId> touched = new HashSet<>();
        HitListener noteTouched = new HitListener() {
            @Override
            public void onHit(Hit hit) {
                touched.add(hit.victim());
                // A deflection also counts for its attacker, since deflected projectiles get their ids in step order.
                touched.add(Movers.isDeflection(hit.effect()) ? hit.attacker() : hit.victim());
            }
        };
        world.addListener(noteTouched);
        restored.world.addListener(noteTouched);
        if (!world.rules().equals(restored.world.rules())) {
            // A retune reaches the original only with its next tick, and a press before that has the old queue window.
            world.step();
            restored.world.step();
        }
        long seed = dice.between(0, 1 << 30);
        Runnable first = treatmentOf(original, new Dice(seed));
        Runnable second = treatmentOf(restored, new Dice(seed));
        for (int left = kit.tickRate; left > 0 && journal.failure() == null; left--) {
            first.run();
            second.run();
            // Stop comparing once a new spawn affects the fight. A restored actor's spawns have other handles, which
            // seed their random streams, break ties in distance and decide the order of their steps.
            if (kit.hasMovers) {
                original.heroes().forEach(hero -> touched.add(hero.get(Bodies.CARRIER)));
                restored.heroes().forEach(hero -> touched.add(hero.get(Bodies.CARRIER)));
            }
            if (touched.stream().anyMatch(id -> id.value() > lastSavedId)
                    || newSpawnsHitInAnotherOrder(restored, lastSavedId)
                    || original.shots.counts.keySet().stream()
                            .anyMatch(at -> at.shot().moment() != null
                                    && at.shot().actor().value() > lastSavedId)) {
                return;
            }
            if (world.actors().stream()
                    .anyMatch(actor -> Movers.cannotRegainZone(actor, restored.world.find(actor.id()), kit.rules))) {
                return;
            }
            compare(restored);
        }
    }

    /** Whether both worlds had the same attackers, and only those that were not saved took other turns. */
    private boolean newSpawnsHitInAnotherOrder(Side restored, long lastSavedId) {
        List<Long> one = original.attackers;
        List<Long> other = restored.attackers;
        Predicate<Long> wasSaved = id -> id <= lastSavedId;
        return !one.equals(other)
                && one.stream().sorted().toList().equals(other.stream().sorted().toList())
                && one.stream()
                        .filter(wasSaved)
                        .toList()
                        .equals(other.stream().filter(wasSaved).toList());
    }

    /** No controller plays yet, since a save holds no input. */
    private void playAlone(int ticks) {
        World world = original.world;
        for (int i = 0; i < HEROES; i++) {
            world.spawn(kit.hero, Payload.of(Vocabulary.X, dice.between(-2, 2))).setTeam(dice.between(0, 2));
        }
        dice.maybe(
                0.3, () -> original.heroes().get(2).setOwner(original.heroes().get(0)));
        for (int left = ticks; left > 0; left--) {
            for (Actor hero : List.copyOf(original.heroes())) {
                dice.maybe(6.0 / kit.tickRate, () -> meddle(original, dice));
                dice.maybe(
                        8.0 / kit.tickRate,
                        () -> hero.activate(
                                dice.pick(kit.pressed),
                                Payload.targeting(dice.pick(world.actors()).id())));
            }
            world.step();
        }
        original.heroes().forEach(hero -> kit.held.forEach(ability -> hero.interrupt(ability, Reasons.INPUT_LOST)));
        original.heroes().forEach(hero -> Movers.dropUnsavedEffect(hero, kit.rules));
    }

    private void meddle(Side side, Dice choices) {
        Actor hero = choices.pick(side.heroes());
        Actor source = choices.pick(side.heroes());
        switch (choices.between(-1, 9)) {
            case -1 -> Progression.reward(hero, source, kit, choices);
            case 0 -> hero.applyToSelf(Vocabulary.STUN);
            case 1 -> hero.addTag(choices.pick(Vocabulary.STATES));
            case 2 -> hero.removeTag(choices.pick(Vocabulary.STATES));
            case 3 ->
                hero.setBase(
                        choices.pick(List.of(Vocabulary.STAMINA, Vocabulary.HEALTH, Vocabulary.SPEED)),
                        choices.between(1, 100));
            case 4 -> hero.grant(choices.pick(kit.pressed), choices.between(1, 3));
            case 5 -> choices.maybe(0.3, () -> hero.revoke(choices.pick(kit.pressed)));
            default -> source.spec(choices.pick(kit.effects)).applyTo(hero.id());
        }
    }

    private Side saveAndRestore() {
        World world = original.world;
        // This prop has the newest id, so restoring it brings the second world's id counter level with the first's.
        world.spawn(Vocabulary.PROP);
        world.present(1);
        original.shots.counts.clear();
        original.attackers.clear();
        Side side = new Side("restored world", world.tick() - 1);
        if (!tuned.equals(kit.rules)) {
            side.world.retune(tuned, world.tick());
        }
        side.world.step();
        long lastId = 0;
        for (Actor actor : world.actors()) {
            side.skipTo(lastId, actor.id().value());
            lastId = actor.id().value();
            String save = world.save(actor);
            // A world's identity is drawn anew in each run, and a seed must give the same trace.
            journal.note("director", "saves", actor.id(), save.replaceAll(",\"(world|checksum)\":\"[^\"]*\"", ""));
            List<String> leftOut = side.world
                    .restore(actor.id().value() % 2 == 0 ? save : Progression.withFormerNames(save), id -> id)
                    .leftOut();
            journal.require(
                    leftOut.isEmpty() || !world.rules().equals(side.world.rules()),
                    Invariant.RESTORED,
                    () -> "the same rules left out " + leftOut);
        }
        return side;
    }

    private Runnable treatmentOf(Side side, Dice choices) {
        List<Hands> hands = side.heroes().stream()
                .map(hero -> new Hands(choices.split(), kit))
                .toList();
        return () -> {
            for (int i = 0; i < HEROES; i++) {
                hands.get(i).play(side.heroes().get(i).controller(), side.world, 1.0 / kit.tickRate);
            }
            side.world.step();
            // Only after the first step are both worlds sure to have the same numbers.
            choices.maybe(6.0 / kit.tickRate, () -> meddle(side, choices));
            // The compared states include the results of the meddling, so deliver its one-shots now.
            side.world.present(1);
        };
    }

    private void compare(Side restored) {
        journal.require(
                original.shots.counts.equals(restored.shots.counts),
                Invariant.RESTORED,
                () -> "the restored actors play " + restored.shots.counts + ", not " + original.shots.counts);
        journal.require(
                original.world.actors().size() == restored.world.actors().size(),
                Invariant.RESTORED,
                () -> "the restored world has " + restored.world.actors() + ", not " + original.world.actors());
        for (Actor actor : original.world.actors()) {
            Actor twin = restored.world.find(actor.id());
            if (twin == null) {
                journal.fail(Invariant.RESTORED, "the restored world lacks " + actor.id());
                return;
            }
            long[] expected = readings.of(actor);
            long[] actual = readings.of(twin);
            journal.require(
                    Arrays.equals(expected, actual),
                    Invariant.RESTORED,
                    () -> "on the restored " + actor.id() + ", " + readings.difference(expected, actual));
        }
        original.shots.counts.keySet().forEach(at -> journal.note("original", "plays", at.shot(), ""));
        original.shots.counts.clear();
        restored.shots.counts.clear();
        original.attackers.clear();
        restored.attackers.clear();
    }
}

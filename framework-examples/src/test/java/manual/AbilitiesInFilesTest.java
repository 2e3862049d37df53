package manual;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.precast.ability.Ability;
import dev.precast.ability.AbilityBuilder;
import dev.precast.ability.Actor;
import dev.precast.ability.Reasons;
import dev.precast.ability.Step;
import dev.precast.actor.ActorView;
import dev.precast.actor.Archetype;
import dev.precast.attribute.Attribute;
import dev.precast.bodies.Bodies;
import dev.precast.bodies.Hitbox;
import dev.precast.bodies.Level;
import dev.precast.bodies.Mover;
import dev.precast.bodies.Shape;
import dev.precast.effect.Effect;
import dev.precast.effect.Modifier;
import dev.precast.id.Definition;
import dev.precast.json.DefinitionFiles;
import dev.precast.net.server.GameServer;
import dev.precast.net.simulated.LinkConditions;
import dev.precast.net.testkit.SimulatedClient;
import dev.precast.net.testkit.SimulatedMatch;
import dev.precast.prediction.Fault;
import dev.precast.prediction.FaultListener;
import dev.precast.prediction.Misprediction;
import dev.precast.prediction.PredictionListener;
import dev.precast.rules.Rules;
import dev.precast.rules.Tooltip;
import dev.precast.tag.Tag;
import dev.precast.variable.FloatVariable;
import dev.precast.variable.Payload;
import dev.precast.variable.Scope;
import dev.precast.variable.Variable;
import dev.precast.variable.Vec3;
import dev.precast.variable.VectorVariable;
import dev.precast.world.MatchRecorder;
import dev.precast.world.Playback;
import dev.precast.world.Recording;
import dev.precast.world.World;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Plays the file that the manual shows. */
class AbilitiesInFilesTest {
    private static final Ability FIREBALL = Ability.ref("fireball");
    private static final Ability DASH = Ability.ref("dash");
    private static final Ability HEAL = Ability.ref("heal");
    private static final Ability SWORD = Ability.ref("sword");
    private static final Ability EXTRA = Ability.ref("extra");
    private static final Archetype HERO = Archetype.ref("hero");
    private static final Attribute HEALTH = Attribute.ref("health");
    private static final Attribute MANA = Attribute.ref("mana");
    private static final FloatVariable Z = Bodies.POSITION.z();
    private static final Tag STUNNED = Tag.of("State.Stunned");

    /** A floor, and a wall across it at z = 12. */
    private static final Level LEVEL = Level.named("yard")
            .box(new Vec3(-50, -1, -50), new Vec3(50, 0, 50))
            .box(new Vec3(-50, 0, 12), new Vec3(50, 5, 13))
            .build();

    private final String kit;
    private final List<Fault> faults = new ArrayList<>();

    AbilitiesInFilesTest() throws IOException {
        kit = Files.readString(Path.of("../docs/abilities-in-files.md"))
                .split("```", -1)[1]
                .substring("jsonc".length());
    }

    private static Rules.Builder builderOf(DefinitionFiles files) {
        // docs:begin files-rules
        Rules.Builder rules = Bodies.in(LEVEL)
                .add(Archetype.ref("hero"), Mover.capsule(0.4f, 1.8f, Attribute.ref("speed")))
                .build()
                .addTo(Rules.builder().add(files));
        // docs:end files-rules
        return rules;
    }

    private static Rules rulesOf(String text) {
        return builderOf(DefinitionFiles.parse("kit.json", text)).build();
    }

    private String withExtra(String ability) {
        return kit.replace("\"sword\"]", "\"sword\", \"extra\"]")
                .replace("\"dash\": {", "extra: " + ability + ", dash: {");
    }

    private World world(Rules rules) {
        World world = World.builder(rules).seed(1).build();
        world.addListener((FaultListener) faults::add);
        return world;
    }

    @AfterEach
    void nothingFaulted() {
        assertThat(faults).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aBoltRewardsItsShooterWithNoCorrection(boolean shared) {
        Rules rules = rulesOf(kit.replace("\"reach\": 2 }", "reach: 2, thenApply: 'mend' }, { apply: 'mend' }")
                .replace("\"hero\": {", "hero: { predictedByAll: " + shared + ","));
        SimulatedMatch match = SimulatedMatch.start(
                1, GameServer.builder(rules).onJoin(player -> player.control(hero(player.world(), 0, 0))));
        hero(match.world(), 0, 6);
        hero(match.world(), 1.5f, 6);
        SimulatedClient player = match.join(LinkConditions.perfect().withRoundTrip(ofMillis(150)));
        player.serverActor().setBase(HEALTH, 10);
        match.run(ofSeconds(2));
        long rollbacks = player.client().counters().rollbacks();

        player.controller().press(FIREBALL);
        match.run(ofSeconds(2));

        assertThat(player.serverActor().get(HEALTH)).isEqualTo(10 + 3 * 4);
        assertThat(player.client().counters().rollbacks()).isEqualTo(rollbacks);
        assertThat(rules.warnings()).isEmpty();
    }

    @Test
    void aFlightCannotEndByRemovingAnEffect() {
        assertThatThrownBy(() -> rulesOf(kit.replace("{ \"cue\": \"Boom\" }", "{ remove: 'mend' }")))
                .hasMessageContaining("'remove' would act on the projectile");
    }

    @Test
    void aFlightReadsOnlyTheAttributesThatItsProjectileLists() {
        String text = kit.replace("\"reach\": 2 }", "reach: { source: 'mana' } }");

        assertThatThrownBy(() -> rulesOf(text)).hasMessageContaining("cannot read the shooter");
        assertThat(rulesOf(text.replace("\"bolt\": {", "bolt: { attributes: { mana: 2 },"))
                        .warnings())
                .isEmpty();
    }

    private static Actor hero(World world, float x, float z) {
        return world.spawn(HERO, Payload.of(Bodies.POSITION, new Vec3(x, 0, z)));
    }

    private static void press(World world, Actor actor, Ability ability, int ticks) {
        assertThat(actor.controller().press(ability).isSent()).isTrue();
        world.step(ticks);
    }

    @Test
    void theFireballBurstsOnAnEnemyOrAWallAtItsCastersLevel() {
        World world = world(rulesOf(kit));
        Actor caster = hero(world, 0, 0);
        Actor near = hero(world, 0, 6);
        Actor beside = hero(world, 1.5f, 6);
        Actor behindWall = hero(world, 0, 13.5f);
        press(world, caster, FIREBALL, 90);
        assertThat(Stream.of(caster, near, beside, behindWall).map(actor -> actor.get(HEALTH)))
                .containsExactly(100f, 80f, 80f, 100f);
        caster.grant(FIREBALL, 2);
        near.set(Bodies.POSITION, new Vec3(1.5f, 0, 11));
        press(world, caster, FIREBALL, 90);
        assertThat(Stream.of(near, beside, behindWall).map(actor -> actor.get(HEALTH)))
                .containsExactly(50f, 80f, 100f);
        assertThat(world.actors()).hasSize(4);
    }

    @Test
    void theDashGoesWhereTheStickOrElseTheAimPointsAndStopsAtWalls() {
        World world = world(rulesOf(kit));
        Actor hero = hero(world, 0, 0);
        hero.controller().set(Mover.LOOK, 90);
        press(world, hero, DASH, 12);
        assertThat(hero.get(Bodies.POSITION).x()).isCloseTo(3, within(0.01f));
        world.step(60);
        assertThat(hero.get(Bodies.POSITION).x())
                .as("it slows to a walk at once")
                .isLessThan(3.5f);
        hero.set(Z, 10);
        hero.controller().set(Mover.MOVE, new Vec3(0, 1));
        press(world, hero, DASH, 12);
        assertThat(hero.get(Z)).isCloseTo(11.6f, within(0.05f));
    }

    @Test
    void theComboHitsWithEachStepsOwnReachAndArc() {
        World world = world(rulesOf(kit));
        Actor hero = hero(world, 0, 0);
        Actor wide = hero(world, 1.3f, 1);
        Actor far = hero(world, 0, 3.5f);
        Actor behind = hero(world, 0, -1.5f);
        press(world, hero, SWORD, 15);
        assertThat(Stream.of(wide, far, behind).map(actor -> actor.get(HEALTH))).containsExactly(95f, 100f, 100f);
        press(world, hero, SWORD, 15);
        assertThat(Stream.of(wide, far, behind).map(actor -> actor.get(HEALTH))).containsExactly(95f, 95f, 100f);
    }

    @Test
    void aTargetIsRefusedForEachReasonAndOtherwiseHit() {
        World world = world(
                rulesOf(
                        withExtra(
                                "{shape: 'plain', target: {range: 6, inSight: true, requires: {none: 'State.Stunned'}}, onStart: {hit: 'cut'}}")));
        Actor hero = hero(world, 0, 10);
        Actor other = hero(world, 0, 3);
        Payload aimed = Payload.targeting(other.id());
        assertThat(hero.activate(EXTRA, Payload.EMPTY).reasons()).containsExactly(Reasons.NO_TARGET);
        assertThat(hero.activate(EXTRA, Payload.targeting(hero.id())).reasons()).containsExactly(Reasons.NO_TARGET);
        assertThat(hero.activate(EXTRA, aimed).reasons()).containsExactly(Reasons.OUT_OF_RANGE);
        other.set(Z, 14);
        assertThat(hero.activate(EXTRA, aimed).reasons()).containsExactly(Reasons.BEHIND_COVER);
        other.set(Z, 5);
        other.addTag(STUNNED);
        assertThat(hero.activate(EXTRA, aimed).reasons()).containsExactly(Reasons.WRONG_TARGET);
        other.removeTag(STUNNED);
        world.step();
        hero.controller().press(EXTRA, aimed);
        world.step();
        assertThat(other.get(HEALTH)).isEqualTo(95);
    }

    @Test
    void aPhaseMovesOnlyWhileItLastsAndARayHitsOnlyTheFirst() {
        World world = world(rulesOf(withExtra("""
            {shape: 'plain', phases: [{name: 'up', duration: '100ms'}, {name: 'rush', duration: '100ms', onStart: {move: 10}},
             {name: 'stab', duration: '1s', onStart: {hit: 'cut', ray: 9, thenApply: 'cut'}}]}""")));
        Actor hero = hero(world, 0, 0);
        Actor first = hero(world, 0, 5);
        Actor second = hero(world, 0, 7);
        press(world, hero, EXTRA, 6);
        assertThat(hero.get(Z)).isZero();
        world.step(6);
        assertThat(hero.get(Z)).isCloseTo(1, within(0.01f));
        world.step(30);
        assertThat(hero.get(Z)).isLessThan(1.5f);
        assertThat(Stream.of(hero, first, second).map(actor -> actor.get(HEALTH)))
                .containsExactly(95f, 95f, 100f);
    }

    @ParameterizedTest
    @CsvSource({"0, 1, 0", "1, 0, 90", "-1, -1, 225", "0.6, -0.8, 143.13"})
    void aFanOfSpawnsFacesAndFliesAroundTheVectorOfThePress(float x, float z, float degrees) {
        VectorVariable aim =
                Variable.ofVector2("aim").scope(Scope.PAYLOAD).range(-1, 1).build();
        World world = world(builderOf(
                        DefinitionFiles.parse(
                                "kit.json",
                                withExtra(
                                        "{shape: 'plain', onStart: {spawn: 'bolt', speed: 2, count: 3, spread: 10, direction: ['aim.x', 'aim.y']}}")))
                .add(aim)
                .build());
        hero(world, 0, 0).controller().press(EXTRA, Payload.of(aim, new Vec3(x, z)));
        world.step();
        for (int i = 0; i < 3; i++) {
            Actor bolt = world.actors().get(1 + i);
            double wanted = degrees + 10 * (i - 1);
            assertThat(Math.IEEEremainder(bolt.get(Bodies.FACING) - wanted, 360))
                    .isCloseTo(0, within(0.001));
            assertThat((double) bolt.get(Bodies.VELOCITY).x())
                    .isCloseTo(2 * Math.sin(Math.toRadians(wanted)), within(0.001));
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void allFourArePredictedAndRetunedLive(boolean shared) {
        String text = kit.replace("\"hero\": {", "hero: { predictedByAll: " + shared + ",");
        SimulatedMatch match = SimulatedMatch.start(
                1, GameServer.builder(rulesOf(text)).liveTuning().onJoin(player -> {
                    Actor hero = player.world().spawn(HERO);
                    hero.setBase(HEALTH, 10);
                    player.control(hero);
                }));
        Actor dummy = hero(match.world(), 0, 6.5f);
        SimulatedClient player = match.join(LinkConditions.perfect().withRoundTrip(ofMillis(150)));
        List<Misprediction> corrections = new ArrayList<>();
        match.run(ofSeconds(2));
        player.client().addListener(new PredictionListener() {
            @Override
            public void onMisprediction(Misprediction correction) {
                corrections.add(correction);
            }
        });
        BiConsumer<Ability, Integer> use = (ability, millis) -> {
            assertThat(player.controller().press(ability).isSent()).isTrue();
            match.run(ofMillis(millis));
            player.controller().release(ability);
        };

        use.accept(DASH, 100);
        assertThat(player.actor().get(Z)).isGreaterThan(1);
        assertThat(player.serverActor().get(Z)).isLessThan(0.6f);
        match.run(ofSeconds(1));
        use.accept(FIREBALL, 550);
        assertThat(player.client().scene().actors())
                .as("the bolt shows before the server has it")
                .hasSize(3);
        assertThat(match.world().actors()).hasSize(2);
        match.run(ofSeconds(1));
        use.accept(HEAL, 600);
        assertThat(player.actor().get(HEALTH)).isEqualTo(18);
        use.accept(SWORD, 1000);
        assertThat(dummy.get(HEALTH)).as("the slash falls short").isEqualTo(80);
        assertThat(corrections).isEmpty();

        match.server()
                .retune(rulesOf(text.replace("\"range\": 2", "\"range\": 3.5")
                        .replace("\"move\": 15", "\"move\": -30")
                        .replace("\"250ms\"", "\"100ms\"")
                        .replace("\"speed\": 20", "\"speed\": 2")));
        match.run(ofSeconds(2));
        corrections.clear();
        use.accept(SWORD, 1000);
        assertThat(dummy.get(HEALTH)).isEqualTo(75);
        use.accept(HEAL, 550);
        assertThat(player.actor().get(HEALTH)).isEqualTo(38);
        use.accept(DASH, 1000);
        assertThat(player.actor().get(Z)).isBetween(-3.5f, -2.5f);
        use.accept(FIREBALL, 2500);
        assertThat(dummy.get(HEALTH)).as("the slow bolt is still on its way").isEqualTo(75);
        assertThat(player.client()
                        .rules()
                        .tooltip(Ability.ref("slash"), player.actor())
                        .number("range"))
                .isEqualTo(3.5f);
        assertThat(corrections).isEmpty();
        match.assertConverges();
    }

    @ParameterizedTest
    @CsvSource({"-2, 0, 95", "0, 2, 95", "3, 0, 100"})
    void onAMovingPlatformRangeAndAimFollowTheScreen(float x, float z, float health) {
        Archetype ferry = Archetype.named("ferry").build();
        String zap = "{shape: 'plain', target: {range: 2.5}, onStart: {hit: 'cut', ray: 9, toward: 'target'}}";
        Rules rules = Bodies.in(LEVEL)
                .add(HERO, Mover.capsule(0.4f, 1.8f, Attribute.ref("speed")))
                .add(
                        ferry,
                        Hitbox.named("deck", Shape.box(new Vec3(-9, 0, -9), new Vec3(9, 0.3f, 9)))
                                .solid())
                .build()
                .addTo(Rules.builder().add(DefinitionFiles.parse("kit.json", withExtra(zap))))
                .build();
        SimulatedMatch match = SimulatedMatch.start(
                1,
                GameServer.builder(rules)
                        .onJoin(player -> player.control(hero(player.world(), (float) player.id(), -30))));
        LinkConditions link = LinkConditions.perfect().withRoundTrip(ofMillis(150));
        SimulatedClient caster = match.join(link);
        SimulatedClient victim = match.join(link);
        Actor deck = match.world().spawn(ferry);
        match.run(ofSeconds(2));
        caster.serverActor().set(Bodies.POSITION, new Vec3(0, 0.4f, 0));
        victim.serverActor().set(Bodies.POSITION, new Vec3(x, 0.4f, z));
        match.run(ofSeconds(1));
        match.world().addSystem(ignored -> deck.set(Bodies.POSITION.x(), deck.get(Bodies.POSITION.x()) + 0.125f));
        match.run(ofSeconds(2));

        caster.controller().press(EXTRA, Payload.targeting(victim.actor().id()));
        match.run(ofSeconds(1));

        assertThat(victim.serverActor().get(HEALTH)).isEqualTo(health);
    }

    @ParameterizedTest
    @CsvSource({"1, 150", "2, 150", "3, 150", "5, 150", "5, 0"})
    void summonsPartInTheSameWayOnEveryMachine(int count, int roundTrip) {
        Rules rules = rulesOf(withExtra("{shape: 'plain', onStart: {spawn: 'hero', count: " + count + "}}"));
        SimulatedMatch match = SimulatedMatch.start(
                1, GameServer.builder(rules).onJoin(player -> player.control(hero(player.world(), 0, 0))));
        SimulatedClient player = match.join(LinkConditions.perfect().withRoundTrip(ofMillis(roundTrip)));
        match.run(ofSeconds(2));
        IdentityHashMap<ActorView, Set<Float>> trails = new IdentityHashMap<>();
        Consumer<ActorView> follow =
                summon -> trails.computeIfAbsent(summon, key -> new HashSet<>()).add(summon.get(Bodies.POSITION.x()));

        player.controller().press(EXTRA);
        match.run(ofSeconds(2), () -> {
            player.client().ownedActors().forEach(follow);
            player.serverActor().owned().forEach(follow);
        });

        for (ActorView summon : player.client().ownedActors()) {
            assertThat(trails.get(summon)).isSubsetOf(trails.get(match.world().find(summon.id())));
        }
        assertThat(match.world().actors())
                .map(actor -> Math.round(actor.get(Bodies.POSITION.x()) / 0.6f))
                .hasSize(count + 1)
                .doesNotHaveDuplicates();
    }

    @Test
    void aDashAndABoltGoOnFromASaveAndShowInARecording() {
        Rules rules = rulesOf(kit);
        World world = world(rules);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        MatchRecorder recorder = world.record(bytes, Runnable::run);
        Actor hero = hero(world, 0, 0);
        hero.grant(FIREBALL, 2);
        press(world, hero, FIREBALL, 32);
        press(world, hero, DASH, 3);
        recorder.close();

        World later = world(rules);
        Actor twin = later.restore(world.save(hero)).actor();
        later.restore(world.save(world.actors().get(1)));
        Actor victim = hero(later, 0, 9);
        world.step(60);
        later.step(60);
        assertThat(twin.get(Z)).isEqualTo(hero.get(Z)).isGreaterThan(3);
        assertThat(victim.get(HEALTH)).isEqualTo(70);

        Playback playback = World.builder(rules).buildPlayback(Recording.of(bytes.toByteArray()));
        playback.step(35);
        assertThat(playback.find(hero.id()).ability(DASH).activation().isRunning())
                .isTrue();
        assertThat(playback.actors()).hasSize(2);
    }

    @Test
    void aSharedHeroCannotUseAHiddenValueThroughAnAction() {
        String text = withExtra("{shape: 'plain', duration: '1s', onStart: {move: {source: 'secret'}}}")
                .replace("\"hero\": {", "hero: { predictedByAll: true,")
                .replace("\"mana\": { \"initial", "secret: {visibility: 'owner'}, mana: { \"initial");
        assertThatThrownBy(() -> rulesOf(text)).hasMessageContaining("ability 'extra' -> attribute 'secret'");
    }

    // docs:begin files-class
    static final class Lifetap extends Ability {
        Lifetap(AbilityBuilder settings) {
            super(settings.uses(HEALTH, MANA));
        }

        @Override
        public void onStart(Step step) {
            float taken = Math.min(step.number("most"), step.get(HEALTH) - 1);
            step.setBase(HEALTH, step.base(HEALTH) - taken);
            step.setBase(MANA, step.base(MANA) + taken);
        }
    }
    // docs:end files-class

    @Test
    void aClassDoesWhatActionsCannot() {
        DefinitionFiles files =
                DefinitionFiles.parse("kit.json", withExtra("{shape: 'plain', class: 'Lifetap', numbers: {most: 30}}"));
        // docs:begin files-register
        DefinitionFiles complete = files.withClass("Lifetap", Lifetap::new);
        // docs:end files-register
        World world = world(builderOf(complete).build());
        Actor hero = hero(world, 0, 0);
        press(world, hero, EXTRA, 1);
        assertThat(hero.get(MANA)).isEqualTo(130);
    }

    @Test
    void aTooltipReachesTheProjectilesEffectAtTheNextLevel() {
        Rules rules = rulesOf(kit);
        Actor hero = hero(world(rules), 0, 0);
        // docs:begin files-tooltip
        Tooltip next = rules.tooltip(FIREBALL, hero, 2);
        Map<Definition, Float> costs = next.costs(); // 25 mana
        float castTime = next.duration(); // 0.5
        Map<Modifier, Float> damage = next.amounts(Effect.ref("scorch")); // -30 health
        // docs:end files-tooltip
        assertThat(costs).isEqualTo(Map.of(MANA, 25f));
        assertThat(castTime).isEqualTo(0.5f);
        assertThat(damage.values()).containsExactly(-30f);
        assertThat(next.effects()).containsExactly(Effect.ref("scorch"));
        assertThat(rules.tooltip(SWORD, hero).effects()).containsExactly(Effect.ref("cut"));
    }
}

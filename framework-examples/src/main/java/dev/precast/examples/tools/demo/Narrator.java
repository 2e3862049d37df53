package dev.precast.examples.tools.demo;

import static java.util.Objects.requireNonNull;

import dev.precast.ability.Ability;
import dev.precast.ability.AbilityListener;
import dev.precast.ability.Cosmetic;
import dev.precast.ability.Moment;
import dev.precast.ability.Reasons;
import dev.precast.actor.AbilityView;
import dev.precast.actor.ActorListener;
import dev.precast.actor.ActorView;
import dev.precast.attribute.Attribute;
import dev.precast.cue.CueEvent;
import dev.precast.cue.CueListener;
import dev.precast.examples.abilities.Hero;
import dev.precast.examples.tools.scenario.Lanes;
import dev.precast.id.ActorId;
import dev.precast.id.PredictionKey;
import dev.precast.net.client.GameClient;
import dev.precast.prediction.Outcome;
import dev.precast.prediction.PredictionListener;
import dev.precast.shape.CastTimeAbility;
import dev.precast.shape.ChannelAbility;
import dev.precast.shape.ComboAbility;
import dev.precast.shape.ToggleAbility;
import dev.precast.tag.Tag;
import dev.precast.world.World;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Describes, in words, the events that the server and the two clients report to their listeners. */
final class Narrator {
    private static final String ALICE = "Alice";
    private static final String BOB = "Bob";
    private static final String SERVER = "server";
    private static final float GRADUAL_POINTS = 10;
    private static final float GRADUAL_METRES = 1.2f;

    private final Timeline timeline;
    private final Ability ability;
    private final Lanes.Lane lane;
    private final ActorView hud;
    private final Map<PredictionKey, Long> pressedAt = new HashMap<>();
    private final List<Long> answerMillis = new ArrayList<>();
    private final Map<Attribute, Float> pools = new LinkedHashMap<>();
    private final GameClient alice;
    private int charges;
    private float x;
    private long cooldownEnd;
    private long slowestResponse;
    private int rejected;
    private int takenBack;

    Narrator(Timeline timeline, Ability ability, Lanes.Lane lane, GameClient alice) {
        this.timeline = timeline;
        this.ability = ability;
        this.lane = lane;
        this.alice = alice;
        hud = requireNonNull(alice.actor());
        noteHud();
    }

    void listenTo(World server, GameClient bob) {
        alice.addListener(new OnAlice());
        server.addListener(new Onlooker(SERVER));
        bob.addListener(new Onlooker(BOB));
    }

    /**
     * Ends a frame, and reports the values that jumped on Alice's screen. Gradual changes, such as running, are left
     * out.
     */
    void afterFrame() {
        pools.forEach((pool, before) -> {
            if (Math.abs(hud.get(pool) - before) > GRADUAL_POINTS) {
                timeline.say(ALICE, pool.name() + " " + Math.round(before) + " -> " + Math.round(hud.get(pool)));
            }
        });
        AbilityView view = hud.ability(ability);
        if (view.charges() != charges) {
            timeline.say(ALICE, "charges " + charges + " -> " + view.charges());
        }
        long end = view.cooldown().endTick();
        if (end > cooldownEnd) {
            timeline.say(ALICE, "cooldown " + (end - view.cooldown().startTick()) * 1000 / 60 + " ms");
        } else if (end == 0 && cooldownEnd > alice.tick()) {
            timeline.say(ALICE, "cooldown cleared");
        }
        if (Math.abs(hud.get(Hero.X) - x) > GRADUAL_METRES) {
            timeline.say(ALICE, String.format(Locale.ROOT, "position %.1f -> %.1f m", x, hud.get(Hero.X)));
        }
        noteHud();
    }

    void summarize(boolean agree) {
        long meanAnswer = Math.round(
                answerMillis.stream().mapToLong(millis -> millis).average().orElse(0));
        timeline.conclude(
                String.format(
                        Locale.ROOT,
                        "Presses: %d. Accepted: %d. Rejected: %d. Predictions taken back: %d.",
                        pressedAt.size(),
                        answerMillis.size() - rejected,
                        rejected,
                        takenBack),
                String.format(
                        Locale.ROOT,
                        "Alice saw every press within %d ms. The server's answer took %d ms on average.",
                        slowestResponse,
                        meanAnswer),
                agree
                        ? "Alice, Bob and the server agree on everyone's health and position."
                        : "Alice, Bob and the server DISAGREE on someone's health or position.");
    }

    private void noteHud() {
        Stream.of(Hero.STAMINA, Hero.MANA).forEach(pool -> pools.put(pool, hud.get(pool)));
        charges = hud.ability(ability).charges();
        cooldownEnd = hud.ability(ability).cooldown().endTick();
        x = hud.get(Hero.X);
    }

    private static String words(Cosmetic view) {
        String name = view.ability().name();
        return switch (view.moment()) {
            case START -> name + " starts";
            case PULSE -> name + " pulses";
            case COMPLETE -> name + " completes";
            case INTERRUPT ->
                name + " is interrupted (" + requireNonNull(view.reason()).name() + ")";
        };
    }

    /** Leaves out the noise: pulses, a combo's outer ability, and the end of a move that simply ran out. */
    private boolean isWorthTelling(Cosmetic view) {
        if (view.ability() instanceof ComboAbility || Reasons.CANCELLED.equals(view.reason())) {
            return false;
        }
        boolean endMatters = ability instanceof CastTimeAbility
                || ability instanceof ChannelAbility
                || ability instanceof ToggleAbility;
        return view.moment() != Moment.PULSE && (view.moment() != Moment.COMPLETE || endMatters);
    }

    private final class OnAlice implements PredictionListener, AbilityListener, CueListener, ActorListener {
        private long unshownSince = -1;

        @Override
        public void onPress(ActorId actor, PredictionKey key, Ability pressed, long tick) {
            pressedAt.put(key, timeline.millis());
            timeline.say(ALICE, "PRESSES " + pressed.name() + " (" + key + ")");
            unshownSince = timeline.millis();
        }

        @Override
        public void onOutcome(Outcome outcome) {
            answerMillis.add(timeline.millis() - pressedAt.getOrDefault(outcome.key(), 0L));
            rejected += outcome.isAccepted() ? 0 : 1;
            timeline.say(
                    ALICE,
                    outcome.isAccepted()
                            ? "hears that the server confirmed " + outcome.key()
                            : "hears that the server REJECTED " + outcome.key());
        }

        @Override
        public void onMoment(Cosmetic view) {
            if (unshownSince >= 0) {
                slowestResponse = Math.max(slowestResponse, timeline.millis() - unshownSince);
                unshownSince = -1;
            }
            if (isWorthTelling(view)) {
                timeline.say(ALICE, (view.isPredicted() ? "predicts: " : "") + words(view));
            }
        }

        @Override
        public void onMomentCancelled(Cosmetic view) {
            if (isWorthTelling(view)) {
                takenBack++;
                timeline.say(ALICE, "ROLLS BACK \"" + words(view) + "\"");
            }
        }

        @Override
        public void onCuePlayed(CueEvent event) {
            if (event.actor().equals(hud.id())) {
                timeline.say(ALICE, "plays " + event.cue().name());
            }
        }

        @Override
        public void onCueCancelled(CueEvent event) {
            timeline.say(ALICE, "stops " + event.cue().name());
        }

        @Override
        public void onEnter(ActorView actor) {
            if (!actor.spawner().isNone()) {
                timeline.say(ALICE, "shows " + actor.archetype().name());
            }
        }

        @Override
        public void onSpawnConfirmed(ActorView actor) {
            timeline.say(ALICE, "links her " + actor.archetype().name() + " to the server's");
        }
    }

    /** The server, or Bob. */
    private final class Onlooker implements PredictionListener, AbilityListener, ActorListener {
        private final String who;

        Onlooker(String who) {
            this.who = who;
        }

        @Override
        public void onOutcome(Outcome outcome) {
            timeline.say(
                    who,
                    outcome.isAccepted()
                            ? "accepts " + outcome.key()
                            : "rejects " + outcome.key() + " (" + outcome.refusal() + ")");
        }

        @Override
        public void onMoment(Cosmetic view) {
            if (isWorthTelling(view)) {
                timeline.say(who, (who.equals(BOB) ? "sees: Alice's " : "") + words(view));
            }
        }

        @Override
        public void onAttributeChanged(ActorView actor, Attribute attribute, float from, float to) {
            if (attribute.equals(Hero.HEALTH)
                    && actor.id().equals(lane.partner().id())) {
                timeline.say(
                        who,
                        (who.equals(BOB) ? "his" : "Bob's") + " health " + Math.round(from) + " -> " + Math.round(to));
            }
        }

        @Override
        public void onTagChanged(ActorView actor, Tag tag, boolean present) {
            if (present && tag.equals(Hero.STUNNED)) {
                timeline.say(who, who.equals(BOB) ? "sees: Alice is stunned" : "STUNS Alice, who cannot know it yet");
            }
        }
    }
}

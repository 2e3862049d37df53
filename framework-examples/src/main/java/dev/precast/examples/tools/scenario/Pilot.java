package dev.precast.examples.tools.scenario;

import dev.precast.ability.Ability;
import dev.precast.ability.Controller;
import dev.precast.ability.Refusal;
import dev.precast.actor.ActorView;
import dev.precast.actor.Scene;
import dev.precast.examples.abilities.Hero;
import dev.precast.id.ActorId;
import dev.precast.id.PredictionKey;
import dev.precast.prediction.Outcome;
import dev.precast.prediction.PredictionListener;
import dev.precast.variable.Payload;
import java.time.Duration;
import java.util.Comparator;
import java.util.function.Consumer;

/** A scripted player. It sees only what a player sees, and runs the same online and offline. */
public final class Pilot implements PredictionListener {
    private static final Duration INPUT_BUFFER = Duration.ofMillis(200);

    private final Consumer<Pilot> script;
    private final Ability ability;
    private final ActorView me;
    private final Controller controller;
    private final Scene scene;
    private final long firstTick;
    private long elapsed = -1;
    private long elapsedBefore;
    private int presses;
    private int unanswered;
    private boolean awaitsAnswers;
    private boolean pressing = true;
    private boolean buffered;
    private Payload payload = Payload.EMPTY;
    private float steering;
    private long releaseTick = -1;

    /** Starts the script after this tick. Add the pilot as a listener to the client or world that shows the actor. */
    public Pilot(Scenario scenario, ActorView me, Controller controller, Scene scene, long tick) {
        this.script = scenario.script();
        this.ability = scenario.ability();
        this.me = me;
        this.controller = controller;
        this.scene = scene;
        this.firstTick = tick;
        controller.setInputBuffer(INPUT_BUFFER);
    }

    /**
     * Makes the pilot wait for each press's outcome. Without prediction, nothing else shows that a press is under way.
     */
    public void awaitEachAnswer() {
        awaitsAnswers = true;
    }

    /** Call before each frame, with the last tick simulated. It acts at most once a tick. */
    public void act(long tick) {
        if (tick - firstTick > elapsed) {
            elapsedBefore = elapsed;
            elapsed = tick - firstTick;
            script.accept(this);
        }
    }

    /** Lets the script finish what it is doing, but ignores its further presses. */
    public void pressNoMore() {
        controller.setInputBuffer(Duration.ZERO);
        buffered = false;
        pressing = false;
    }

    /** Releases all input after this tick. */
    public void stop(long tick) {
        elapsed = tick - firstTick;
        pressNoMore();
        release();
        steer(0);
    }

    /** The presses that have been given a key. */
    public int presses() {
        return presses;
    }

    /** The presses that still have no outcome. */
    public int unanswered() {
        return unanswered;
    }

    /** Whether a press waits in the input buffer, although nothing stands in its way any more. */
    public boolean hasLegalPressBuffered() {
        return buffered && controller.whyNot(ability, payload).isEmpty();
    }

    /** The payload of the latest press. */
    public Payload payload() {
        return payload;
    }

    /** The stick, from -1 to 1 along the x axis. */
    public float steering() {
        return steering;
    }

    /** The tick in which the latest release takes effect. */
    public long releaseTick() {
        return releaseTick;
    }

    @Override
    public void onPress(ActorId actor, PredictionKey key, Ability pressed, long tick) {
        presses++;
        unanswered++;
        buffered = false;
    }

    @Override
    public void onBufferedPressDropped(ActorId actor, Ability pressed, Refusal refusal) {
        buffered = false;
    }

    @Override
    public void onOutcome(Outcome outcome) {
        unanswered--;
    }

    ActorView me() {
        return me;
    }

    long elapsed() {
        return elapsed;
    }

    /**
     * Whether a tick at this phase of the period has passed since the script last ran. A frame can hold several ticks.
     */
    boolean reached(int phase, int period) {
        return Math.floorDiv(elapsed - phase, period) > Math.floorDiv(elapsedBefore - phase, period);
    }

    boolean isRunning() {
        return me.ability(ability).activation().isRunning();
    }

    Payload atPartner() {
        return scene.actors().stream()
                .filter(other -> !other.id().equals(me.id()))
                .min(Comparator.comparingDouble(other -> Hero.distance(me, other)))
                .map(partner -> Payload.targeting(partner.id()))
                .orElse(Payload.EMPTY);
    }

    /** Renews the press in the input buffer for as long as it is early, and leaves it to the buffer to send. */
    void keepPressing(Payload values) {
        if (!hasLegalPressBuffered()) {
            press(values);
        }
    }

    void press(Payload values) {
        if (pressing && (!awaitsAnswers || unanswered == 0)) {
            payload = values;
            buffered = controller.press(ability, values).isBuffered();
        }
    }

    void release() {
        releaseTick = firstTick + elapsed + 1;
        controller.release(ability);
    }

    void steer(float x) {
        steering = x;
        controller.set(Hero.MOVE_X, x);
    }
}

package dev.precast.internal.control;

import static java.util.Objects.requireNonNull;

import dev.precast.ability.Ability;
import dev.precast.ability.Controller;
import dev.precast.ability.Press;
import dev.precast.ability.Reasons;
import dev.precast.ability.Refusal;
import dev.precast.id.ActorId;
import dev.precast.id.PredictionKey;
import dev.precast.internal.announce.Announcer;
import dev.precast.internal.engine.context.Command;
import dev.precast.internal.layout.AbilityInfo;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.VariableInfo;
import dev.precast.internal.sight.View;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.view.WordWriter;
import dev.precast.variable.Payload;
import dev.precast.variable.Scope;
import dev.precast.variable.Variable;
import java.time.Duration;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Holds one actor's input, and turns presses into commands. A subclass says which actor and which clock they are for. */
public abstract class InputController implements Controller, WordWriter {
    public final CommandQueue queue;

    /** One word for each of the layout's inputs. */
    public final long[] inputs;

    private final Layout layout;
    private final Announcer announcer;
    private final Rehearsal rehearsal;
    private final Command trial;
    private final InputBuffer buffer;

    /** For each ability, the key of a press that has not been released. */
    private final long[] heldPresses;

    private final HeldKeys heldKeys;

    private final @Nullable PressResult[] lastRefused;

    private boolean hasOpenFrame;

    /** The life that the buffered press and the held keys belong to; -1 with no actor. */
    private long life = -1;

    protected InputController(Layout layout, Announcer announcer, Rehearsal rehearsal, CommandQueue queue) {
        this.layout = layout;
        this.announcer = announcer;
        this.rehearsal = rehearsal;
        this.queue = queue;
        inputs = layout.neutralInput();
        trial = new Command(layout);
        buffer = new InputBuffer(layout, announcer);
        heldPresses = new long[layout.abilities.size()];
        heldKeys = new HeldKeys(layout);
        lastRefused = new PressResult[layout.abilities.size()];
    }

    protected abstract @Nullable ActorState state();

    /** The tick that a command given now is stamped with. */
    protected abstract long nextTick();

    /** The tick after the one that {@link #state()} is at. */
    protected long tickAfterState() {
        return nextTick();
    }

    /** The input for a tick that input delay has kept from being predicted yet; otherwise null. */
    protected long @Nullable [] heldBackFrame(long tick) {
        return null;
    }

    /** What the player's screen shows; see {@link View}. */
    protected long view() {
        return View.OF_TICK;
    }

    protected boolean isCutOff() {
        return false;
    }

    protected abstract boolean isInPredictedCode();

    @Override
    public final void write(Variable variable, long bits) {
        VariableInfo info = layout.variables.get(variable);
        for (int i = 0; i < inputs.length; i++) {
            if (layout.inputs[i] == info) {
                inputs[i] = info.asSent(bits);
                return;
            }
        }
        throw new IllegalArgumentException("A controller cannot set " + info + ". Declare it with scope(Scope.INPUT).");
    }

    @Override
    public final Press press(Ability ability) {
        return press(ability, Payload.EMPTY);
    }

    @Override
    public final Press press(Ability ability, Payload payload) {
        draft(Command.Kind.PRESS, ability, payload);
        heldKeys.hold(trial);
        if (isLegal(trial)) {
            buffer.noteSent(trial);
            return sent(issue(trial));
        }
        boolean buffers = buffer.accepts(trial);
        if (buffers) {
            buffer.hold(trial, requireNonNull(state()).actorId(), nextTick());
        }
        return refused(buffers);
    }

    @Override
    public final void release(Ability ability) {
        release(ability, Payload.EMPTY);
    }

    @Override
    public final void release(Ability ability, Payload payload) {
        draft(Command.Kind.RELEASE, ability, payload);
        heldKeys.release(trial.ability);
        buffer.noteRelease(trial);
        letGo(trial);
    }

    @Override
    public final Press interrupt(Ability ability) {
        draft(Command.Kind.INTERRUPT, ability, Payload.EMPTY);
        heldKeys.release(trial.ability);
        return isLegal(trial) ? sent(issue(trial)) : refused(false);
    }

    @Override
    public final Refusal whyNot(Ability ability) {
        return whyNot(ability, Payload.EMPTY);
    }

    @Override
    public final Refusal whyNot(Ability ability, Payload payload) {
        draft(Command.Kind.PRESS, ability, payload);
        return isLegal(trial) ? Refusal.NONE : refusalOfTrial();
    }

    @Override
    public final void setInputBuffer(Duration window) {
        if (window.isNegative()) {
            announcer.ignored("the input buffer", "was given a negative window. Use zero to turn it off.");
        }
        buffer.setWindow(layout.ticks(window));
    }

    private void takeFrame(Command command) {
        command.view = view();
        System.arraycopy(inputs, 0, command.inputs, 0, inputs.length);
        command.isFrameOpen = false;
    }

    /** Gives this frame's commands its final input, since a game may set the aim before or after it presses. */
    public final void endFrame() {
        if (hasOpenFrame) {
            hasOpenFrame = false;
            ActorState state = state();
            for (int i = 0; state != null && i < queue.commands.size(); i++) {
                if (queue.commands.get(i).actor.value() == state.id()) {
                    endFrame(queue.commands.get(i));
                }
            }
            endFrame(buffer.press);
            endFrame(buffer.release);
        }
    }

    private void endFrame(Command command) {
        if (command.isFrameOpen) {
            takeFrame(command);
        }
    }

    /** Sends the buffered press, and those of held keys, if they have become legal. Called just before each tick. */
    public final void sendWhatWaits() {
        followLife();
        flushBuffer();
        for (int i = 0; i < heldKeys.size(); i++) {
            pressAgainIfLegal(heldKeys.get(i));
        }
    }

    private void pressAgainIfLegal(Command held) {
        ActorState state = state();
        held.kind = Command.Kind.PRESS;
        takeFrame(held);
        if (state != null
                && !queue.has(state.actorId(), held.ability, nextTick())
                && isLegal(held)
                && held.kind == Command.Kind.PRESS) {
            issue(held);
        }
    }

    private void flushBuffer() {
        if (buffer.isEmpty()) {
            return;
        }
        buffer.allowForSlowedTime(state(), nextTick());
        if (!buffer.isAimed()) {
            takeFrame(buffer.press);
        }
        if (buffer.endedBefore(nextTick())) {
            buffer.drop(Reasons.TOO_LATE);
        } else if (isLegal(buffer.press)) {
            buffer.clear();
            issue(buffer.press);
            if (buffer.hasRelease) {
                letGo(buffer.release);
            }
        } else if (!buffer.canWaitPast(nextTick())) {
            buffer.drop();
        }
    }

    private void followLife() {
        ActorState state = state();
        if (state != null && state.respawns() != life) {
            if (life >= 0) {
                orphan();
            }
            life = state.respawns();
        }
    }

    /** Drops the held keys and the buffered press, when the controller loses its actor or the actor respawns. */
    public final void orphan() {
        life = -1;
        if (!buffer.isEmpty()) {
            buffer.drop(Reasons.NO_ACTOR);
        }
        Arrays.fill(heldPresses, 0);
        heldKeys.releaseAll();
    }

    private void draft(Command.Kind kind, Ability ability, Payload payload) {
        if (isInPredictedCode() || rehearsal.isInPredictedCode()) {
            throw new IllegalStateException(
                    "Predicted code cannot use a controller, since it runs again in replays. Raise an event instead.");
        }
        followLife();
        AbilityInfo info = layout.abilities.get(ability);
        trial.reset(kind, info, payload.target().value());
        takeFrame(trial);
        trial.isFrameOpen = true;
        hasOpenFrame = true;
        for (int i = 0; i < payload.size(); i++) {
            VariableInfo variable = layout.variables.get(payload.variable(i));
            if (variable.scope != Scope.PAYLOAD) {
                throw new IllegalArgumentException(
                        "A press cannot bring " + variable + ". Declare it with scope(Scope.PAYLOAD).");
            }
            trial.values.setVariable(0, info.variable(variable), variable.asSent(variable.read(payload)));
        }
    }

    private boolean isLegal(Command command) {
        ActorState state = state();
        command.reasons.clear();
        command.key = queue.nextKey;
        if (isCutOff()) {
            command.reasons.add(Reasons.NO_CONNECTION);
        } else if (state == null) {
            command.reasons.add(Reasons.NO_ACTOR);
        } else if (queue.isFull(nextTick())) {
            command.reasons.add(Reasons.TOO_MANY);
        } else {
            rehearsal.run(this, state, command);
        }
        return command.reasons.isEmpty();
    }

    private void letGo(Command release) {
        if (heldPresses[release.ability] != 0) {
            release.press = heldPresses[release.ability];
            heldPresses[release.ability] = 0;
            issue(release);
        }
    }

    private Command issue(Command draft) {
        Command command = queue.add(draft, nextTick());
        command.actor = requireNonNull(state()).actorId();
        command.life = life;

        if (command.hasOutcome() && command.kind != Command.Kind.INTERRUPT && command.info().wantsRelease) {
            heldPresses[command.ability] = command.key;
        }
        if (command.hasOutcome() && announcer.followsPrediction()) {
            announce(command.actor, new PredictionKey(command.key), command.info().definition, command.stamp);
        }
        return command;
    }

    private void announce(ActorId actor, PredictionKey key, Ability ability, long stamp) {
        announcer.tellPrediction(actor, listener -> listener.onPress(actor, key, ability, stamp));
    }

    private static Press sent(Command command) {
        return new PressResult(new PredictionKey(command.key), false, Refusal.NONE);
    }

    // Kept, so that a key held down on cooldown, or a HUD that asks every frame, allocates nothing.
    private PressResult refused(boolean buffers) {
        PressResult last = lastRefused[trial.ability];
        boolean sameReasons = last != null && trial.reasons.sameAs(last.refusal());
        if (last == null || !sameReasons || last.isBuffered() != buffers) {
            last = new PressResult(PredictionKey.NONE, buffers, trial.reasons.toRefusal());
            lastRefused[trial.ability] = last;
        }
        return last;
    }

    private Refusal refusalOfTrial() {
        return refused(buffer.accepts(trial)).refusal();
    }
}

package dev.precast.net.internal.replication.client;

import static java.util.Objects.requireNonNull;

import dev.precast.internal.control.CommandQueue;
import dev.precast.internal.control.Rehearsal;
import dev.precast.internal.engine.Engine;
import dev.precast.internal.engine.context.Command;
import dev.precast.internal.engine.context.Role;
import dev.precast.internal.engine.context.Surroundings;
import dev.precast.internal.engine.events.Causes;
import dev.precast.internal.engine.events.OneShot;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.EffectRows;
import dev.precast.internal.state.Pool;
import dev.precast.net.internal.replication.wire.Notice;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The input, commands and views that a player has sent to the server, kept for resending and for replays. */
final class Uplink {
    /** The controller of an assigned actor that the player has lost, and the tick of its last frame. */
    private record Former(ClientController controller, long lastTick) {}

    final CommandQueue queue;
    final Pool<Command> commands;

    /** The controller of whichever actor the player controls. */
    final ClientController main;

    /** In the order of their actors' ids. */
    final List<ClientController> assigned = new ArrayList<>();

    long controlChanges;

    /** How many actors the server has given the player, besides the controlled one and what predicted code spawned. */
    long gains;

    boolean closed;

    /** The server has every command up to this key, since it takes them in order. */
    long highestAnswered;

    long highestWritten;

    /** Whether the server will repeat part of the newest snapshot, unless it gets an ack of that very one. */
    boolean owesAck;

    long firstFrameTick;

    /** The last tick in which the player had input that the server could not have guessed. */
    long activeTick;

    private final Engine engine;
    private final ClientScene scene;
    private final Clock clock;
    private final Rehearsal rehearsal;
    private final BitSet answered = new BitSet();
    private final long[] views;

    /** By actor id. If the actor comes back, the server may still run these frames, so the client must predict them. */
    private final Map<Long, Former> formers = new HashMap<>();

    Uplink(Engine engine, ClientScene scene, Function<ActorState, Surroundings> surroundings) {
        this.engine = engine;
        this.scene = scene;
        clock = scene.clock;
        queue = new CommandQueue(engine.layout, scene.announcer);
        commands = queue.commands;
        rehearsal = new Rehearsal(engine.layout, scene.announcer, Role.CLIENT_REHEARSAL, surroundings);
        views = new long[engine.layout.historyTicks + 1];
        main = new ClientController(engine.layout, scene, rehearsal, this, queue);
    }

    void reopen() {
        closed = false;
        controlChanges = 0;
        gains = 0;
        activeTick = 0;
        highestAnswered = 0;
        highestWritten = 0;
        formers.clear();
        main.reopen();
    }

    ClientController assign(OwnActor actor) {
        ClientController controller = new ClientController(engine.layout, scene, rehearsal, this, queue);
        controller.actor = actor;
        Former former = formers.remove(actor.shown.id());
        if (former != null && former.lastTick >= clock.snapshotTick) {
            controller.takeOverFrames(former.controller, former.lastTick);
        }
        assigned.add(controller);
        assigned.sort(Comparator.comparingLong(
                each -> requireNonNull(each.actor).shown.id()));
        return controller;
    }

    void letGo(ClientController controller) {
        if (assigned.remove(controller)) {
            formers.values().removeIf(former -> former.lastTick < clock.snapshotTick);
            formers.put(requireNonNull(controller.actor).shown.id(), new Former(controller, clock.inputTick));
        }
        controller.letGo();
    }

    /** Issues the buffered presses, advances the input clock, and records the new tick's input and view. */
    void beginTick() {
        endFrame();
        main.sendWhatWaits();
        for (int i = 0; i < assigned.size(); i++) {
            assigned.get(i).sendWhatWaits();
        }
        clock.nextInputTick();
        views[(int) Math.floorMod(clock.inputTick, (long) views.length)] = clock.view;
        main.recordFrame();
        for (int i = 0; i < assigned.size(); i++) {
            assigned.get(i).recordFrame();
        }
        activeTick = hasInput() ? clock.inputTick : activeTick;
    }

    /** Call it before the view moves on, and before a command runs or leaves. */
    void endFrame() {
        main.endFrame();
        for (int i = 0; i < assigned.size(); i++) {
            assigned.get(i).endFrame();
        }
    }

    long viewAt(long tick) {
        return views[(int) Math.floorMod(tick, (long) views.length)];
    }

    /**
     * Answers at once a press that a correction has refused before it was sent. The player would otherwise see nothing
     * for a round trip, and then perhaps a late start. Keys must be contiguous on the wire, so an empty release is sent
     * in its place.
     */
    void withdrawRefused() {
        for (int i = 0; i < commands.size(); i++) {
            Command command = commands.get(i);
            if (command.key > highestWritten
                    && command.stamp == clock.tick
                    && command.hasOutcome()
                    && command.isResolved()
                    && !command.hadEffect
                    && !command.reasons.isEmpty()) {
                scene.announcer.tellOutcome(command.actor, command, command.reasons);
                command.kind = Command.Kind.RELEASE;
                command.press = 0;
            }
        }
    }

    /** Whether each answer among these notices names an open command, and no command is answered twice. */
    boolean awaitsEachAnswer(Pool<Notice> notices) {
        answered.clear();
        for (int i = 0; i < notices.size(); i++) {
            if (notices.get(i).kind == Notice.Kind.ANSWER) {
                int place = placeOf(notices.get(i).key);
                if (place < 0 || answered.get(place)) {
                    return false;
                }
                answered.set(place);
            }
        }
        return true;
    }

    /** Returns whether the prediction had resolved the command by the snapshot's tick too. */
    boolean answer(Notice answer) {
        int place = placeOf(answer.key);
        boolean foreseen = commands.get(place).resolvedAt <= clock.snapshotTick;
        highestAnswered = Math.max(highestAnswered, answer.key);
        queue.answer(place, answer.reasons);
        return foreseen;
    }

    private int placeOf(long key) {
        for (int place = 0; place < commands.size(); place++) {
            if (commands.get(place).key == key) {
                return place;
            }
        }
        return -1;
    }

    /** Whether the command that a one-shot leads back to is still open. */
    boolean awaitsAnswer(ActorState actor, OneShot shot) {
        return leadsBackTo(commands, actor, shot);
    }

    static boolean leadsBackTo(Pool<Command> commands, ActorState actor, OneShot shot) {
        for (int i = 0; i < commands.size(); i++) {
            if (Causes.rootOf(actor.controlEpoch(), commands.get(i).key) == Causes.root(shot.identity)) {
                return true;
            }
        }
        return false;
    }

    /** Whether the prediction has resolved a command that the server, by the same tick, has not. */
    boolean ranAheadOfServer() {
        for (int i = 0; i < commands.size(); i++) {
            if (commands.get(i).resolvedAt <= clock.snapshotTick) {
                return true;
            }
        }
        return false;
    }

    long firstKeyDueBy(long tick) {
        return commands.size() > 0 && commands.get(0).stamp <= tick ? commands.get(0).key : 0;
    }

    boolean hasInput() {
        boolean any = commands.size() > 0 || main.hasInput() || seesOthers();
        for (int i = 0; i < assigned.size() && !any; i++) {
            any = assigned.get(i).hasInput();
        }
        return any;
    }

    /** Whether any of the player's actors has an ability, a system or an effect that looks at others. */
    boolean seesOthers() {
        ClientGroup group = scene.members.own;
        for (int i = 0; group != null && engine.layout.sight.isUsed && i < group.members.size(); i++) {
            ActorState state = group.members.get(i).state;
            boolean sees = state.archetype().hasSeeingSystem;
            for (int row = 0; row < state.abilities.count() && !sees; row++) {
                sees = state.abilities.info(row).sees != null
                        && (state.abilities.grantedLevel(row) > 0 || state.abilities.isActive(row));
            }
            for (int row = 0; row < state.effects.count() && !sees; row++) {
                sees = state.effects.isUsed(row)
                        && state.effects.info(row).traits.periodFollowsSource()
                        && state.effects.source(row) != EffectRows.SELF;
            }
            if (sees) {
                return true;
            }
        }
        return false;
    }

    boolean isStalled() {
        return clock.snapshotTick >= 0 && clock.inputTick - clock.snapshotTick >= engine.layout.historyTicks;
    }

    boolean isCutOff() {
        return closed || isStalled();
    }

    boolean isInPredictedCode() {
        return engine.isInPredictedCode();
    }
}

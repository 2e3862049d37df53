package dev.precast.net.internal.replication.server;

import dev.precast.ability.StartPolicy;
import dev.precast.internal.authority.Driver;
import dev.precast.internal.authority.ServerActor;
import dev.precast.internal.engine.context.Command;
import dev.precast.internal.layout.AbilityInfo;
import dev.precast.internal.layout.Audience;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.Limits;
import dev.precast.internal.layout.VariableInfo;
import dev.precast.internal.sight.View;
import dev.precast.internal.state.Pool;
import dev.precast.net.internal.replication.wire.BitWriter;
import dev.precast.net.internal.replication.wire.RelayedInput;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One shared actor's recent and future input and commands, for relaying to the clients that predict it. They were
 * validated on arrival. Hidden values are left out, as are commands that other clients could not run.
 */
final class InputRelay {
    /** Rises whenever the input differs from what a client would guess by repeating the newest frame. */
    private long version;

    /** Like {@link #version}, for a client that is sent no input until its tick has run. */
    private long versionOfPast;

    private final ServerActor actor;
    private final Layout layout;
    private final RelayedInput input;
    private final long[] frame;
    private final long[] neutral;
    private final boolean hasHiddenInput;
    private long steppedTick = -1;
    private long refreshedTick = -1;
    private long concealedTick;

    /** The earliest tick whose frame has changed during the server's current tick. */
    private long firstChangedTick;

    /** No command is missing from this tick on. */
    private long completeSince;

    InputRelay(ServerActor actor, long now) {
        this.actor = actor;
        layout = actor.state().layout;
        input = new RelayedInput(layout, layout.latenessTicks + 1);
        frame = layout.neutralInput();
        neutral = layout.neutralInput();
        hasHiddenInput = !Arrays.stream(layout.inputs).allMatch(Audience.PREDICTOR::sees);
        // The actor may have been concealed in this tick, before the relay existed.
        concealedTick = now;
        completeSince = now + 1;
    }

    void stepped(@Nullable Pool<Command> commands, long now) {
        steppedTick = now;
        firstChangedTick = Long.MAX_VALUE;
        concealedTick = actor.isConcealed() ? now : concealedTick;
        actor.state().copyInputsTo(frame);
        takeFrame(now);
        versionOfPast += Arrays.equals(frame, input.frameAt(now - 1)) ? 0 : 1;
        for (int i = input.commands.size() - 1; i >= 0; i--) {
            if (input.commands.get(i).answeredTick < now - layout.latenessTicks) {
                input.commands.remove(i);
            }
        }
        for (int i = 0; commands != null && i < commands.size(); i++) {
            take(commands.get(i), now, now);
        }
    }

    /** Adds the input that has arrived for future ticks. Call it on the world's thread, before {@link #write}. */
    void refresh(long now) {
        if (refreshedTick == now) {
            return;
        }
        refreshedTick = now;
        if (steppedTick < now) {
            stepped(null, now);
        }
        Driver driver = actor.driver();
        long newest = now;
        for (long tick = now + 1; driver != null && tick <= now + layout.earlyInputTicks; tick++) {
            if (driver.copyEarlyInput(actor.state(), tick, frame) && !mayBeOnlyForHiddenInput(input.frameAt(newest))) {
                for (newest++; newest < tick; newest++) {
                    noteChange(input.setFrame(newest, input.frameAt(newest - 1)), newest);
                }
                takeFrame(tick);
            }
        }
        noteChange(input.endAt(newest), newest);
        for (int i = input.commands.size() - 1; i >= 0; i--) {
            Command kept = input.commands.get(i);
            if (kept.answeredTick == Command.UNRESOLVED && (driver == null || !isOpen(kept, driver.openCommands()))) {
                input.commands.remove(i);
                version++;
            }
        }
        for (int i = 0; driver != null && i < driver.openCommands().size(); i++) {
            take(driver.openCommands().get(i), now + 1, now);
        }
    }

    /**
     * An idle client sends no frames. So relaying a frame whose visible values are neutral would reveal that the player
     * has hidden input.
     */
    private boolean mayBeOnlyForHiddenInput(long[] previous) {
        hide(frame);
        return hasHiddenInput && Arrays.equals(frame, neutral) && Arrays.equals(previous, neutral);
    }

    private boolean isOpen(Command kept, Pool<Command> open) {
        for (int i = 0; i < open.size(); i++) {
            if (open.get(i).key == kept.key && open.get(i).stamp == kept.stamp && isRelayed(open.get(i))) {
                return true;
            }
        }
        return false;
    }

    private void takeFrame(long tick) {
        hide(frame);
        noteChange(input.setFrame(tick, frame), tick);
    }

    private void noteChange(boolean hasChanged, long tick) {
        if (hasChanged) {
            version++;
            firstChangedTick = Math.min(firstChangedTick, tick);
        }
    }

    private void hide(long[] inputs) {
        for (int i = 0; i < inputs.length; i++) {
            inputs[i] = Audience.PREDICTOR.sees(layout.inputs[i]) ? inputs[i] : layout.inputs[i].initial;
        }
    }

    private boolean isRelayed(Command command) {
        AbilityInfo ability = command.info();
        return !command.orphaned
                && command.actor.value() == actor.idValue()
                && (command.kind != Command.Kind.PRESS
                        || (ability.takesPress && ability.traits.policy() == StartPolicy.PREDICTED));
    }

    private void take(Command command, long firstRunTick, long now) {
        if (!isRelayed(command) || command.stamp > now + layout.earlyInputTicks) {
            return;
        }
        int place = placeOfOpen(command.key);
        // Do not relay a refused command. Other clients may lack the reason, such as a canActivate check, and would run
        // it.
        if (command.isResolved() && !command.reasons.isEmpty() && !command.hadEffect) {
            if (place >= 0) {
                input.commands.remove(place);
                version++;
            }
            return;
        }
        Command kept = place >= 0 ? input.commands.get(place) : add(command, firstRunTick);
        if (kept != null && command.isResolved()) {
            kept.answeredTick = now;
            versionOfPast++;
        }
    }

    private int placeOfOpen(long key) {
        for (int place = 0; place < input.commands.size(); place++) {
            if (input.commands.get(place).key == key && input.commands.get(place).answeredTick == Command.UNRESOLVED) {
                return place;
            }
        }
        return -1;
    }

    /** Returns null if there is no room. */
    private @Nullable Command add(Command command, long firstRunTick) {
        if (input.commands.size() == Limits.RELAYED_COMMANDS) {
            long answered = input.commands.get(0).answeredTick;
            completeSince = Math.max(completeSince, 1 + Math.min(answered, firstRunTick));
            if (answered == Command.UNRESOLVED) {
                return null;
            }
            input.commands.remove(0);
        }
        Command kept = input.commands.add();
        kept.copyFrom(command);
        kept.arrivalTick = firstRunTick;
        kept.relayedEpoch = actor.state().controlEpoch();
        hide(kept.inputs);
        if (kept.view == View.OF_TICK) {
            System.arraycopy(input.frameAt(kept.stamp), 0, kept.inputs, 0, frame.length);
        }
        VariableInfo[] variables = kept.info().variables;
        for (int i = 0; i < variables.length; i++) {
            if (kept.values.isSet(0, i) && !Audience.PREDICTOR.sees(variables[i])) {
                kept.values.setVariable(0, i, variables[i].initial);
            }
        }
        version++;
        return kept;
    }

    /** Early input would tell an enemy where an actor goes once it is concealed. */
    private boolean isHeldBack(Audience audience) {
        return layout.concealingTags.length > 0 && !audience.seesTeamSecrets();
    }

    long version(Audience audience) {
        return isHeldBack(audience) ? versionOfPast : version;
    }

    /**
     * Writes the input from tick {@code wanted} on, for a client that has the actor's state of the tick before. It
     * changes nothing here, so any thread may call it. A relay between snapshots omits frames that earlier packets
     * carried, since the next snapshot repeats them all.
     */
    void write(BitWriter out, Audience audience, long wanted, boolean isRelay, long now) {
        boolean isHeldBack = isHeldBack(audience);
        long oldest =
                Math.max(Math.max(input.firstTick, now - layout.latenessTicks), isHeldBack ? concealedTick + 1 : 0);
        if (out.bit(oldest <= now)) {
            long from = Math.max(oldest, Math.min(wanted, now));
            // Ticks in which nothing changed cost nothing, and cover for lost packets.
            while (from > oldest
                    && Arrays.equals(input.frameAt(from - 1), input.frameAt(from))
                    && !hasAnswerAt(from - 1)) {
                from--;
            }
            // A packet that starts before the wanted tick stands in for lost packets, so it must have every frame.
            long firstFrame =
                    isRelay && from == wanted ? Math.max(from, Math.min(firstChangedTick, input.newestTick)) : from;
            boolean hasEarly = !isHeldBack && writeIfSmall(out, from, firstFrame, input.newestTick, true, now);
            if (!hasEarly && !writeIfSmall(out, from, from, now, false, now)) {
                // The commands are complete only from the next tick on.
                out.optional(1);
                input.writeBare(out, now);
            }
        }
    }

    /** One player's input must not crowd the other actors out of a snapshot. */
    private boolean writeIfSmall(BitWriter out, long from, long firstFrame, long to, boolean withOpen, long now) {
        int start = out.size();
        out.optional(Math.max(0, Math.min(completeSince, now + 1) - from));
        input.write(out, from, firstFrame, to, withOpen, now);
        boolean isSmall = out.size() - start <= Limits.RELAYED_INPUT_BYTES * Byte.SIZE;
        out.truncate(isSmall ? out.size() : start);
        return isSmall;
    }

    private boolean hasAnswerAt(long tick) {
        for (int i = 0; i < input.commands.size(); i++) {
            if (input.commands.get(i).answeredTick == tick) {
                return true;
            }
        }
        return false;
    }
}

package dev.precast.internal.control;

import dev.precast.id.ActorId;
import dev.precast.internal.announce.Announcer;
import dev.precast.internal.engine.context.Command;
import dev.precast.internal.engine.context.ReasonList;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.Limits;
import dev.precast.internal.state.Pool;
import dev.precast.tag.Tag;

/** The unanswered commands of one player, whose keys count up across all of that player's controllers. */
public final class CommandQueue {
    public final Pool<Command> commands;
    public long nextKey = 1;

    private final Announcer announcer;
    private long lastStamp = -1;
    private int commandsAtStamp;

    public CommandQueue(Layout layout, Announcer announcer) {
        this.announcer = announcer;
        commands = new Pool<>(() -> new Command(layout));
    }

    boolean isFull(long stamp) {
        return commands.size() >= Limits.UNANSWERED_PRESSES || countAt(stamp) >= Limits.COMMANDS_PER_TICK;
    }

    // Counted separately from the list, because answered commands leave the list even while the clock is paused.
    private int countAt(long stamp) {
        return lastStamp == stamp ? commandsAtStamp : 0;
    }

    boolean has(ActorId actor, int ability, long stamp) {
        for (int i = commands.size() - 1; i >= 0 && commands.get(i).stamp == stamp; i--) {
            Command command = commands.get(i);
            if (command.ability == ability && command.hasOutcome() && command.actor.equals(actor)) {
                return true;
            }
        }
        return false;
    }

    Command add(Command draft, long stamp) {
        Command command = commands.add();
        command.copyFrom(draft);
        command.key = nextKey++;
        command.stamp = stamp;
        commandsAtStamp = countAt(stamp) + 1;
        lastStamp = stamp;
        return command;
    }

    /** Marks the commands for an actor that the player no longer has. */
    public void orphan(ActorId actor) {
        for (int i = 0; i < commands.size(); i++) {
            commands.get(i).orphaned |= commands.get(i).actor.equals(actor);
        }
    }

    /** Answers every command with one reason. */
    public void rejectAll(Tag reason) {
        while (commands.size() > 0) {
            commands.get(0).reasons.clear();
            commands.get(0).reasons.add(reason);
            answer(0, commands.get(0).reasons);
        }
    }

    /** Removes a command, and reports its outcome to the game. */
    public void answer(int index, ReasonList reasons) {
        Command command = commands.get(index);
        announcer.tellOutcome(command.actor, command, reasons);
        commands.remove(index);
    }
}

package dev.precast.ability;

import dev.precast.effect.Magnitude;
import dev.precast.id.Definition;
import dev.precast.id.SettingsWriter;
import dev.precast.tag.Tag;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/**
 * The cooldown that every press shares, unless its ability is {@link AbilityBuilder#offGlobalCooldown() exempt}. It
 * starts with the activation, whenever that commits. Chained, triggered and server-started activations neither wait for
 * it nor start it. Add one to the rules.
 */
public final class GlobalCooldown extends Definition {
    /** On the actor while it runs. */
    public static final Tag TAG = Tag.of("Cooldown.Global");

    private final Magnitude seconds;
    private final Duration queueWindow;

    private GlobalCooldown(Magnitude seconds, Duration queueWindow) {
        super("cooldown", "global");
        if (seconds.constant().orElse(0f) < 0 || seconds.isLive() || queueWindow.isNegative()) {
            throw new IllegalArgumentException(
                    "The global cooldown and its queue window must be zero or more, and cannot be live.");
        }
        this.seconds = seconds;
        this.queueWindow = queueWindow;
    }

    /** One of this length, with no queue window. The time scale applies to it. */
    public static GlobalCooldown of(Duration time) {
        return of(Magnitude.of(time));
    }

    /** One whose length is worked out from the actor's attributes at each press. */
    public static GlobalCooldown of(Magnitude seconds) {
        return new GlobalCooldown(seconds, Duration.ZERO);
    }

    /** A copy with which a press that is early by up to this long waits in the input buffer. */
    public GlobalCooldown withQueueWindow(Duration window) {
        return new GlobalCooldown(seconds, window);
    }

    /** Its length. */
    public Magnitude seconds() {
        return seconds;
    }

    /** See {@link #withQueueWindow}. */
    public Duration queueWindow() {
        return queueWindow;
    }

    @Override
    public List<Definition> dependencies() {
        return Stream.concat(Stream.of(TAG), seconds.reads().stream()).toList();
    }

    @Override
    public void writeTo(SettingsWriter out) {
        seconds.writeTo(out, "seconds");
        AbilityInventory.writeTime(out.numbers(), "queueWindow", queueWindow);
    }
}

package dev.precast.shape;

import dev.precast.ability.Ability;
import dev.precast.ability.AbilityBuilder;
import dev.precast.ability.Reasons;
import dev.precast.ability.Signal;
import dev.precast.ability.Step;
import dev.precast.attribute.Attribute;
import dev.precast.effect.Magnitude;
import dev.precast.tag.Tag;
import dev.precast.variable.FloatVariable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * An ability that pulses while its input is held: a beam, a heal, or an automatic weapon. It completes on release or at
 * its limit. The interval keeps its fraction of a tick, so a fire rate is exact at any tick rate and any ping. An actor
 * casts or channels one thing at a time.
 */
public class ChannelAbility extends Ability {
    /** On the actor while it channels. */
    public static final Tag CHANNELING = Tag.of("Ability.State.Channeling");

    /** Takes the ability's settings, and those that {@link #pulseEvery} began. */
    public ChannelAbility(AbilityBuilder ability, Settings channel) {
        super(channel.applyTo(ability));
    }

    /** Starts the settings of a channel with no limit, whose first pulse comes after one interval. */
    public static Settings pulseEvery(Duration interval) {
        return pulseEvery(Magnitude.of(interval));
    }

    /** Starts the settings of a channel whose interval is worked out at each pulse, for example from haste. */
    public static Settings pulseEvery(Magnitude seconds) {
        return new Settings(seconds);
    }

    /** What is particular to a channel. */
    public static final class Settings {
        private final Magnitude interval;
        private final List<Consumer<AbilityBuilder>> options = new ArrayList<>();

        private final List<FloatVariable> position = new ArrayList<>();
        private @Nullable Magnitude timeLimit;

        private Settings(Magnitude interval) {
            this.interval = interval;
        }

        /** Pulses at the press too, as a weapon does. Tapping is then no faster than holding. */
        public Settings pulseAtStart() {
            return with(AbilityBuilder::pulseAtStart);
        }

        /** Completes after this long, even if still held. */
        public Settings upTo(Duration limit) {
            timeLimit = Magnitude.of(limit);
            return this;
        }

        /** Completes after this many pulses, even if still held. */
        public Settings upToPulses(int count) {
            return with(ability -> {
                SettingsBeforeShape given = new SettingsBeforeShape(ability);
                int limit = given.settings.pulseLimit();
                given.requireSame("pulseLimit", limit == 0 ? null : limit, count);
                ability.pulseLimit(count);
            });
        }

        /** Takes this much before each pulse, and interrupts with {@link Reasons#COST} when it cannot. */
        public Settings upkeep(Attribute attribute, float amount) {
            return with(ability -> ability.upkeep(attribute, Magnitude.of(amount)));
        }

        /** Interrupts the channel, with {@link Reasons#MOVED}, when any of these variables changes. */
        public Settings breaksOnMovement(FloatVariable... coordinates) {
            position.addAll(List.of(coordinates));
            return this;
        }

        private Settings with(Consumer<AbilityBuilder> option) {
            options.add(option);
            return this;
        }

        private AbilityBuilder applyTo(AbilityBuilder ability) {
            SettingsBeforeShape given = new SettingsBeforeShape(ability);
            given.requireSame("pulseEvery", given.settings.pulseInterval(), interval);
            if (timeLimit != null) {
                given.requireSame("lasts", given.length(), timeLimit);
            }
            (timeLimit == null ? SettingsBeforeShape.lastUntilEndedOrLimit(ability) : ability.lasts(timeLimit))
                    .pulseEvery(interval)
                    .owns(CHANNELING)
                    .blockedBy(CHANNELING, CastTimeAbility.CASTING)
                    .on(Signal.RELEASED, Step::complete);
            options.forEach(option -> option.accept(ability));
            return MovementBreak.addTo(ability, position);
        }
    }
}

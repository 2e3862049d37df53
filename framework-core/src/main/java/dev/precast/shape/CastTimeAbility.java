package dev.precast.shape;

import dev.precast.ability.Ability;
import dev.precast.ability.AbilityBuilder;
import dev.precast.ability.Activation;
import dev.precast.ability.Reasons;
import dev.precast.ability.Signal;
import dev.precast.ability.Step;
import dev.precast.effect.Magnitude;
import dev.precast.tag.Tag;
import dev.precast.variable.FloatVariable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * An ability that winds up before it takes effect. The server's clock times the cast, from the tick at which the server
 * really starts it. Put the result in the complete hooks. An actor casts or channels one thing at a time.
 */
public class CastTimeAbility extends Ability {
    /** On the actor during the wind-up. */
    public static final Tag CASTING = Tag.of("Ability.State.Casting");

    /** Takes the ability's settings, and those that {@link #castTime} began. */
    public CastTimeAbility(AbilityBuilder ability, Settings cast) {
        super(cast.applyTo(ability));
    }

    /** Starts the settings of a cast that takes this long, rounded up to whole ticks. */
    public static Settings castTime(Duration time) {
        return castTime(Magnitude.of(time));
    }

    /** Starts the settings of a cast whose time is worked out at its start, for example from haste. */
    public static Settings castTime(Magnitude seconds) {
        return new Settings(seconds);
    }

    /** What is particular to a cast. Its commit point and interrupting tags are set on the {@link AbilityBuilder}. */
    public static final class Settings {
        private final Magnitude time;
        private final List<FloatVariable> position = new ArrayList<>();
        private boolean completesOnRelease;

        private Settings(Magnitude time) {
            this.time = time;
        }

        /** Interrupts the cast, with {@link Reasons#MOVED}, when any of these variables changes. */
        public Settings breaksOnMovement(FloatVariable... coordinates) {
            position.addAll(List.of(coordinates));
            return this;
        }

        /**
         * Makes a charge-up. It completes when the input is released, early or late, and {@link Activation#progress()}
         * is then the charge. The cast time is the time to full charge.
         */
        public Settings completesOnRelease() {
            completesOnRelease = true;
            return this;
        }

        private AbilityBuilder applyTo(AbilityBuilder ability) {
            SettingsBeforeShape given = new SettingsBeforeShape(ability);
            given.requireSame("lasts", given.length(), time);
            ability.lasts(time).owns(CASTING).blockedBy(CASTING, ChannelAbility.CHANNELING);
            if (completesOnRelease) {
                ability.waitsAtEnd().on(Signal.RELEASED, Step::complete);
            }
            return MovementBreak.addTo(ability, position);
        }
    }
}

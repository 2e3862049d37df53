package dev.precast.examples.tools.scenario;

import dev.precast.ability.Authority;
import dev.precast.ability.Moment;
import dev.precast.examples.abilities.Blink;
import dev.precast.examples.abilities.Dash;
import dev.precast.examples.abilities.Fireball;
import dev.precast.examples.abilities.Frostbolt;
import dev.precast.examples.abilities.Jump;
import dev.precast.examples.abilities.Mend;
import dev.precast.examples.abilities.PowerShot;
import dev.precast.examples.abilities.Sprint;
import dev.precast.examples.abilities.SwordCombo;

/**
 * Subclasses of the example abilities that report each authority hook to a {@link Witness}. Only a subclass can see a
 * hook run, and this keeps measuring code out of the examples.
 */
final class Witnessed {
    private Witnessed() {}

    static final class DashHooks extends Dash {
        private final Witness witness;

        DashHooks(Witness witness) {
            this.witness = witness;
        }

        @Override
        public void onStartAuthority(Authority server) {
            witness.saw(Moment.START, server);
            super.onStartAuthority(server);
        }

        @Override
        public void onCompleteAuthority(Authority server) {
            witness.saw(Moment.COMPLETE, server);
            super.onCompleteAuthority(server);
        }
    }

    static final class FireballHooks extends Fireball {
        private final Witness witness;

        FireballHooks(Witness witness) {
            this.witness = witness;
        }

        @Override
        public void onStartAuthority(Authority server) {
            witness.saw(Moment.START, server);
            super.onStartAuthority(server);
        }

        @Override
        public void onCompleteAuthority(Authority server) {
            witness.saw(Moment.COMPLETE, server);
            super.onCompleteAuthority(server);
        }

        @Override
        public void onInterruptAuthority(Authority server) {
            witness.saw(Moment.INTERRUPT, server);
            super.onInterruptAuthority(server);
        }
    }

    static final class PowerShotHooks extends PowerShot {
        private final Witness witness;

        PowerShotHooks(Witness witness) {
            this.witness = witness;
        }

        @Override
        public void onStartAuthority(Authority server) {
            witness.saw(Moment.START, server);
            super.onStartAuthority(server);
        }

        @Override
        public void onCompleteAuthority(Authority server) {
            witness.saw(Moment.COMPLETE, server);
            super.onCompleteAuthority(server);
        }

        @Override
        public void onInterruptAuthority(Authority server) {
            witness.saw(Moment.INTERRUPT, server);
            super.onInterruptAuthority(server);
        }
    }

    static final class SprintHooks extends Sprint {
        private final Witness witness;

        SprintHooks(Witness witness) {
            this.witness = witness;
        }

        @Override
        public void onStartAuthority(Authority server) {
            witness.saw(Moment.START, server);
            super.onStartAuthority(server);
        }

        @Override
        public void onPulseAuthority(Authority server) {
            witness.saw(Moment.PULSE, server);
            super.onPulseAuthority(server);
        }

        @Override
        public void onCompleteAuthority(Authority server) {
            witness.saw(Moment.COMPLETE, server);
            super.onCompleteAuthority(server);
        }

        @Override
        public void onInterruptAuthority(Authority server) {
            witness.saw(Moment.INTERRUPT, server);
            super.onInterruptAuthority(server);
        }
    }

    static final class BlinkHooks extends Blink {
        private final Witness witness;

        BlinkHooks(Witness witness) {
            this.witness = witness;
        }

        @Override
        public void onStartAuthority(Authority server) {
            witness.saw(Moment.START, server);
            super.onStartAuthority(server);
        }

        @Override
        public void onCompleteAuthority(Authority server) {
            witness.saw(Moment.COMPLETE, server);
            super.onCompleteAuthority(server);
        }
    }

    static final class MendHooks extends Mend {
        private final Witness witness;

        MendHooks(Witness witness) {
            this.witness = witness;
        }

        @Override
        public void onStartAuthority(Authority server) {
            witness.saw(Moment.START, server);
            super.onStartAuthority(server);
        }

        @Override
        public void onPulseAuthority(Authority server) {
            witness.saw(Moment.PULSE, server);
            super.onPulseAuthority(server);
        }

        @Override
        public void onCompleteAuthority(Authority server) {
            witness.saw(Moment.COMPLETE, server);
            super.onCompleteAuthority(server);
        }

        @Override
        public void onInterruptAuthority(Authority server) {
            witness.saw(Moment.INTERRUPT, server);
            super.onInterruptAuthority(server);
        }
    }

    static final class SwordComboHooks extends SwordCombo {
        private final Witness witness;

        SwordComboHooks(Witness witness) {
            this.witness = witness;
        }

        @Override
        public void onStartAuthority(Authority server) {
            witness.saw(Moment.START, server);
            super.onStartAuthority(server);
        }

        @Override
        public void onCompleteAuthority(Authority server) {
            witness.saw(Moment.COMPLETE, server);
            super.onCompleteAuthority(server);
        }

        @Override
        public void onInterruptAuthority(Authority server) {
            witness.saw(Moment.INTERRUPT, server);
            super.onInterruptAuthority(server);
        }
    }

    static final class FrostboltHooks extends Frostbolt {
        private final Witness witness;

        FrostboltHooks(Witness witness) {
            this.witness = witness;
        }

        @Override
        public void onStartAuthority(Authority server) {
            witness.saw(Moment.START, server);
            super.onStartAuthority(server);
        }

        @Override
        public void onCompleteAuthority(Authority server) {
            witness.saw(Moment.COMPLETE, server);
            super.onCompleteAuthority(server);
        }
    }

    static final class JumpHooks extends Jump {
        private final Witness witness;

        JumpHooks(Witness witness) {
            this.witness = witness;
        }

        @Override
        public void onStartAuthority(Authority server) {
            witness.saw(Moment.START, server);
            super.onStartAuthority(server);
        }

        @Override
        public void onCompleteAuthority(Authority server) {
            witness.saw(Moment.COMPLETE, server);
            super.onCompleteAuthority(server);
        }
    }
}

package dev.precast.examples.tools.scenario;

import dev.precast.ability.Authority;
import dev.precast.ability.Moment;
import dev.precast.effect.Effect;
import dev.precast.examples.abilities.fights.Barrier;
import dev.precast.examples.abilities.fights.Hitscan;
import dev.precast.examples.abilities.fights.HomingBolt;
import dev.precast.examples.abilities.fights.Knockback;
import dev.precast.examples.abilities.fights.Lunge;
import dev.precast.examples.abilities.fights.Parry;

/** Like {@link Witnessed}, for the abilities in {@code abilities.fights}. */
final class WitnessedFights {
    private WitnessedFights() {}

    static final class LungeHooks extends Lunge {
        private final Witness witness;

        LungeHooks(Witness witness) {
            this.witness = witness;
        }

        @Override
        public void onStartAuthority(Authority server) {
            witness.saw(Moment.START, server);
        }

        @Override
        public void onCompleteAuthority(Authority server) {
            witness.saw(Moment.COMPLETE, server);
        }
    }

    static final class HitscanHooks extends Hitscan {
        private final Witness witness;

        HitscanHooks(Witness witness) {
            this.witness = witness;
        }

        @Override
        public void onStartAuthority(Authority server) {
            witness.saw(Moment.START, server);
        }

        @Override
        public void onCompleteAuthority(Authority server) {
            witness.saw(Moment.COMPLETE, server);
        }
    }

    static final class HomingBoltHooks extends HomingBolt {
        private final Witness witness;

        HomingBoltHooks(Witness witness) {
            this.witness = witness;
        }

        @Override
        public void onStartAuthority(Authority server) {
            witness.saw(Moment.START, server);
        }

        @Override
        public void onCompleteAuthority(Authority server) {
            witness.saw(Moment.COMPLETE, server);
        }
    }

    static final class ParryHooks extends Parry {
        private final Witness witness;

        ParryHooks(Witness witness) {
            this.witness = witness;
        }

        @Override
        public void onStartAuthority(Authority server) {
            witness.saw(Moment.START, server);
        }

        @Override
        public void onCompleteAuthority(Authority server) {
            witness.saw(Moment.COMPLETE, server);
        }
    }

    static final class KnockbackHooks extends Knockback {
        private final Witness witness;

        KnockbackHooks(Effect stun, Witness witness) {
            super(stun);
            this.witness = witness;
        }

        @Override
        public void onStartAuthority(Authority server) {
            witness.saw(Moment.START, server);
        }

        @Override
        public void onCompleteAuthority(Authority server) {
            witness.saw(Moment.COMPLETE, server);
        }
    }

    static final class BarrierHooks extends Barrier {
        private final Witness witness;

        BarrierHooks(Witness witness) {
            this.witness = witness;
        }

        @Override
        public void onStartAuthority(Authority server) {
            witness.saw(Moment.START, server);
        }

        @Override
        public void onCompleteAuthority(Authority server) {
            witness.saw(Moment.COMPLETE, server);
        }
    }
}

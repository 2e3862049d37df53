package dev.precast.net.internal.replication.wire;

import static org.assertj.core.api.Assertions.assertThat;

import dev.precast.internal.layout.Audience;
import dev.precast.internal.layout.ValueInfo;
import dev.precast.internal.layout.VariableInfo;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.Projection;
import dev.precast.internal.state.StateText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Covers {@link FlagCodec} too, through which every tag of a state goes. */
class StateCodecTest {
    @ParameterizedTest
    @EnumSource(names = {"OWNER", "OBSERVER"})
    void aStateComesBackWholeAndAsADeltaAgainstAnyEarlierOne(Audience audience) {
        for (int seed = 0; seed < 30; seed++) {
            RandomStates dice = new RandomStates(seed);
            StateCodec codec = new StateCodec(dice.layout, audience);
            ActorState actor = dice.newActor();
            List<ActorState> history = new ArrayList<>();
            for (long tick = 1000; tick < 1040; tick++) {
                dice.change(actor, tick);
                ActorState sent = project(actor, audience);
                history.add(sent);
                ActorState base = dice.pick(history);
                BitWriter out = new BitWriter();
                codec.writeWhole(out, sent, tick);
                codec.write(out, base, sent, tick);

                BitReader in = new BitReader().over(out.toBytes());
                ActorState read = new ActorState(dice.layout);
                codec.readWhole(in, read, tick);
                assertThat(StateText.differences(read, sent))
                        .as("whole, seed %d", seed)
                        .isEmpty();
                read.copyFrom(base);
                codec.read(in, read, tick);
                assertThat(StateText.differences(read, sent))
                        .as("delta, seed %d", seed)
                        .isEmpty();
                in.requireEnd();
            }
        }
    }

    @Test
    void aBaselineComesBackFromItsPackedFormOverAnyOtherState() {
        for (int seed = 0; seed < 30; seed++) {
            RandomStates dice = new RandomStates(seed);
            ActorState actor = dice.newActor();
            ActorState unpacked = dice.newActor();
            for (long tick = 1000; tick < 1040; tick++) {
                dice.change(actor, tick);
                long[] room = new long[actor.mostPackedWords()];
                int length = actor.pack(room);
                unpacked.copyWordsFrom(actor);
                Arrays.fill(unpacked.head, -1);

                unpacked.unpack(Arrays.copyOf(room, length), 0);

                assertThat(unpacked.sameAs(actor))
                        .as("seed %d, tick %d", seed, tick)
                        .isTrue();
            }
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"OWNER", "OBSERVER"})
    void aValueChangesWhatIsSentOnlyIfTheAudienceReceivesIt(Audience audience) {
        RandomStates dice = new RandomStates(1);
        for (ValueInfo<?> value : dice.layout.values) {
            if (value != null) {
                ActorState actor = dice.newActor();
                ActorState before = project(actor, audience);
                actor.setWord(value.word, VariableInfo.bits(-123));
                assertThat(project(actor, audience).sameAs(before))
                        .as("%s", value)
                        .isNotEqualTo(audience.receives(value));
            }
        }
    }

    @Test
    void anActorAtItsDefaultsIsSentInAFewBytesAndSharesEveryPage() {
        RandomStates dice = new RandomStates(1);
        ActorState actor = dice.newActor();
        ActorState sent = project(actor, Audience.OBSERVER);
        BitWriter out = new BitWriter();
        new StateCodec(dice.layout, Audience.OBSERVER).writeWhole(out, sent, 5);
        assertThat(out.size()).isLessThanOrEqualTo(16);

        actor.setAttribute(dice.layout.attributes.at(39), 1, 1);
        ActorState copy = new ActorState(dice.layout);
        copy.copyFrom(actor);
        assertThat(IntStream.range(0, dice.layout.head.pageCount).filter(page -> !copy.pages.shares(page, actor.pages)))
                .hasSize(1);
    }

    private static ActorState project(ActorState state, Audience audience) {
        ActorState sent = new ActorState(state.layout);
        if (audience == Audience.OWNER) {
            Projection.forOwner(state, sent);
        } else {
            Projection.forObservers(state, Audience.OBSERVER, sent);
        }
        return sent;
    }
}

package dev.precast.net.internal.replication.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.precast.ability.Ability;
import dev.precast.actor.Archetype;
import dev.precast.internal.engine.context.Command;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.SightLayout;
import dev.precast.internal.layout.VariableInfo;
import dev.precast.internal.sight.SnapshotTicks;
import dev.precast.internal.sight.View;
import dev.precast.internal.state.ActorState;
import dev.precast.net.internal.replication.client.SightHistory;
import dev.precast.net.internal.replication.wire.ProtocolException;
import dev.precast.rules.Rules;
import dev.precast.variable.FloatVariable;
import dev.precast.variable.Variable;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Snapshots go out on even ticks, and each shows one actor at an x equal to that tick. */
class ViewClaimsTest {
    private static final FloatVariable X = Variable.ofFloat("x").interpolated().build();
    private static final int LIMIT = 30;
    private static final long NOW = 1000;

    private final Layout layout = new Layout(Rules.builder()
            .add(
                    Archetype.named("hero").build(),
                    new Ability(Ability.named("look").sees(X)))
            .build());
    private final SnapshotTicks snapshots = new SnapshotTicks(layout);
    private final SightHistory history = new SightHistory(layout, snapshots);
    private final ViewClaims claims = new ViewClaims(layout, LIMIT, snapshots, history);

    ViewClaimsTest() {
        ActorState state = new ActorState(layout);
        for (long tick = 0; tick <= NOW; tick += 2) {
            state.setWord(layout.variables.get(X).word, VariableInfo.bits((float) tick));
            history.add(1, tick, state, false);
            snapshots.add(tick);
        }
    }

    private float seenAfterClaiming(long view, long tick) {
        claims.put(tick, view, tick - 1);
        return seen(View.OF_TICK, tick);
    }

    private float seen(long view, long tick) {
        claims.beginTick(tick);
        long[] words = new long[layout.sight.size];
        assertThat(claims.others(view, tick).find(1, words)).isTrue();
        return VariableInfo.asFloat(words[SightLayout.VALUES]);
    }

    @Test
    void aViewIsFollowedToTheStepAndAcrossLostSnapshots() {
        assertThat(seenAfterClaiming(View.of(980, 982, 5), 1001)).isEqualTo(980 + 5 / 256f);
        assertThat(seenAfterClaiming(View.of(982, 990, 4 * 256), 1002)).isEqualTo(986);
    }

    @ParameterizedTest
    @ValueSource(longs = {-1, 10, 900, 968})
    void forAnOlderViewOrNoneTheLimitIsUsed(long from) {
        assertThat(seenAfterClaiming(from < 0 ? View.NONE : View.of(from, from + 20, 4800), 1002))
                .isEqualTo(1002 - LIMIT);
    }

    @Test
    void aViewThatGoesBackStaysAtTheLastClaim() {
        seenAfterClaiming(View.heldAt(990), 1001);

        assertThat(seenAfterClaiming(View.heldAt(980), 1002)).isEqualTo(990);
    }

    @Test
    void aGuessMovesOnATickAndIsNoClaim() {
        seenAfterClaiming(View.heldAt(990), 1001);

        assertThat(seen(View.OF_TICK, 1004)).isEqualTo(993);
        assertThat(seenAfterClaiming(View.of(990, 992, 128), 1005)).isEqualTo(990.5f);
    }

    @Test
    void aPressMayBeOlderThanItsTickButNotThanTheLastPress() {
        seenAfterClaiming(View.heldAt(996), 1001);
        List<Float> seen = new ArrayList<>();
        for (long from : List.of(984, 980)) {
            Command press = new Command(layout);
            press.view = View.heldAt(from);
            claims.check(press);
            seen.add(seen(press.view, 1001));
        }

        assertThat(seen).containsExactly(984f, 984f);
    }

    @ParameterizedTest
    @CsvSource({"981, 982", "980, 983", "1000, 1002"})
    void aSnapshotThatWasNeverSentIsRefused(long from, long to) {
        assertThatThrownBy(() -> seenAfterClaiming(View.of(from, to, 0), 1003))
                .isInstanceOf(ProtocolException.class)
                .hasMessageContaining("never sent");
    }
}

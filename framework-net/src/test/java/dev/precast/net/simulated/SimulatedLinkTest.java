package dev.precast.net.simulated;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import dev.precast.net.transport.Connection;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.HashSet;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SimulatedLinkTest {
    private static final LinkConditions PERFECT = LinkConditions.perfect();
    private static final LinkConditions SLOW = PERFECT.withRoundTrip(ofMillis(100));
    private static final LinkConditions PARTITION = SLOW.withLoss(100, 1);
    private static final LinkConditions ROUGH =
            SLOW.withJitter(ofMillis(30)).withLoss(10, 3).withDuplicates(5).withReordering(5);

    private final SimulatedNetwork network = new SimulatedNetwork(7);
    private final SimulatedLink link = network.connect(PERFECT);
    private final Connection server = network.transport().accept();
    private final List<Packet> tapped = new ArrayList<>();

    @Test
    void withNoDelayADatagramNeedsNoAdvance() {
        link.sendDatagram(number(1));
        assertThat(drain(server::receiveDatagram)).containsExactly(1);
    }

    @Test
    void eachDirectionTakesExactlyHalfTheRoundTrip() {
        link.setConditions(SLOW);
        link.sendDatagram(number(1));
        server.sendMessage(number(2));
        network.advance(ofMillis(50).minusNanos(1));
        assertThat(server.receiveDatagram()).isNull();
        assertThat(link.receiveMessage()).isNull();
        network.advance(Duration.ofNanos(1));
        assertThat(drain(server::receiveDatagram)).containsExactly(1);
        assertThat(drain(link::receiveMessage)).containsExactly(2);
    }

    @ParameterizedTest
    @CsvSource({"5, 4, 4", "20, 4, 4", "2, 2, 2", "20, 1, 1.25", "90, 2, 9"})
    void lossHasTheStatedRateAndRunLength(double percent, double burst, double expectedRun) {
        int count = 200_000;
        link.setConditions(PERFECT.withLoss(percent, burst));
        List<Integer> arrived = stream(network, link, server, count);
        long runs = IntStream.range(1, arrived.size())
                .filter(i -> arrived.get(i) != arrived.get(i - 1) + 1)
                .count();
        double lost = count - arrived.size();
        assertThat(100 * lost / count).isCloseTo(percent, within(percent * 0.08));
        assertThat(lost / runs).isCloseTo(expectedRun, within(expectedRun * 0.06));
    }

    @Test
    void jitterSpreadsDelayEvenlyAndReordersDatagrams() {
        link.setConditions(SLOW.withJitter(ofMillis(20)));
        link.setTap(tapped::add);
        List<Integer> arrived = stream(network, link, server, 20_000);
        assertThat(delays().getMin()).isBetween(30.0, 30.1);
        assertThat(delays().getMax()).isBetween(69.9, 70.0);
        assertThat(delays().getAverage()).isCloseTo(50, within(0.5));
        assertThat(arrived).hasSize(20_000);
        assertThat(overtaken(arrived)).isPositive();
    }

    @Test
    void jitterNeverMakesADelayNegative() {
        link.setConditions(PERFECT.withJitter(ofMillis(20)));
        link.setTap(tapped::add);
        stream(network, link, server, 1000);
        assertThat(delays().getMin()).isZero();
    }

    @Test
    void duplicatesHaveTheStatedRate() {
        link.setConditions(PERFECT.withDuplicates(10));
        List<Integer> arrived = stream(network, link, server, 20_000);
        assertThat(new HashSet<>(arrived)).hasSize(20_000);
        assertThat(arrived.size()).isCloseTo(22_000, within(200));
    }

    @Test
    void reorderingHasTheStatedRateEvenWithoutDelay() {
        link.setConditions(PERFECT.withReordering(5));
        assertThat(overtaken(stream(network, link, server, 20_000))).isCloseTo(1000, within(120));
    }

    @Test
    void messagesSurviveEveryFaultInOrder() {
        link.setConditions(ROUGH);
        for (int i = 0; i < 1000; i++) {
            link.sendMessage(number(i));
            network.advance(ofMillis(1));
        }
        network.advance(ofMillis(80));
        assertThat(drain(server::receiveMessage))
                .isEqualTo(IntStream.range(0, 1000).boxed().toList());
    }

    @Test
    void theSeedAloneDecidesALinksLuck() {
        assertThat(roughRun(1, false)).isEqualTo(roughRun(1, true)).isNotEqualTo(roughRun(2, false));
    }

    @Test
    void aPartitionLosesDatagramsAndHoldsMessagesAndTheClose() {
        link.setConditions(PARTITION);
        link.sendDatagram(number(1));
        link.sendMessage(number(2));
        link.close("bye");
        network.advance(Duration.ofMinutes(1));
        link.setConditions(SLOW);
        assertThat(server.receiveMessage()).isNull();
        assertThat(server.closeReason()).isNull();
        network.advance(ofMillis(50));
        assertThat(server.receiveDatagram()).isNull();
        assertThat(server.closeReason()).isEqualTo("bye");
        assertThat(drain(server::receiveMessage)).containsExactly(2);
    }

    @Test
    void lossCanBeOneWay() {
        link.setConditions(PARTITION, PERFECT);
        link.sendDatagram(number(1));
        server.sendDatagram(number(2));
        network.advance(ofMillis(100));
        assertThat(server.receiveDatagram()).isNull();
        assertThat(drain(link::receiveDatagram)).containsExactly(2);
    }

    @Test
    void scriptedDropsTakeExactlyTheNextDatagrams() {
        link.dropNextUp(2);
        link.dropNextDown(1);
        link.sendMessage(number(9));
        for (int i = 0; i < 3; i++) {
            link.sendDatagram(number(i));
            server.sendDatagram(number(i));
        }
        assertThat(drain(server::receiveDatagram)).containsExactly(2);
        assertThat(drain(link::receiveDatagram)).containsExactly(1, 2);
        assertThat(drain(server::receiveMessage)).containsExactly(9);
    }

    @Test
    void aSeveredLinkLosesWhatIsUnderWayAndTellsNobody() {
        link.setConditions(SLOW);
        link.sendMessage(number(1));
        link.sendDatagram(number(2));
        link.sever();
        link.sendMessage(number(3));
        link.sendDatagram(number(4));
        link.close("bye");
        network.advance(Duration.ofMinutes(1));
        assertThat(server.receiveMessage()).isNull();
        assertThat(server.receiveDatagram()).isNull();
        assertThat(server.closeReason()).isNull();
    }

    @Test
    void theTapSeesEveryPayloadWithItsFate() {
        link.setConditions(SLOW);
        link.setTap(tapped::add);
        network.advance(ofMillis(10));
        link.dropNextUp(1);
        link.sendDatagram(number(1));
        server.sendMessage(number(2));
        assertThat(tapped).extracting(Packet::bytes).containsExactly(number(1), number(2));
        assertThat(tapped)
                .extracting(Packet::toString)
                .containsExactly(
                        "UP DATAGRAM of 4 bytes at PT0.01S, lost",
                        "DOWN MESSAGE of 4 bytes at PT0.01S, due at PT0.06S");
    }

    @Test
    void aReaderThatNeverReadsKeepsOnlyTheNewestDatagrams() {
        IntStream.range(0, 10_000).forEach(i -> link.sendDatagram(number(i)));
        assertThat(drain(server::receiveDatagram)).hasSize(Pipe.MAX_DATAGRAMS).endsWith(9999);
    }

    @Test
    void conditionsOverAnotherConnectionDelayWhatComesDownAndItsClose() {
        SimulatedLink over =
                SimulatedLink.over(link, SLOW, 1, () -> network.now().toNanos() - 123);
        server.sendMessage(number(2));
        server.close("kicked");
        over.setTap(tapped::add);
        assertThat(over.closeReason()).isNull();
        assertThat(tapped).hasSize(1);
        network.advance(ofMillis(49));
        assertThat(over.receiveMessage()).isNull();
        network.advance(ofMillis(1));
        assertThat(over.closeReason()).isEqualTo("kicked");
        assertThat(drain(over::receiveMessage)).containsExactly(2);
    }

    @Test
    void conditionsOverAnotherConnectionHoldWhatGoesUpButNotPastAClose() {
        SimulatedLink over =
                SimulatedLink.over(link, SLOW, 1, () -> network.now().toNanos());
        over.sendDatagram(number(1));
        assertThat(server.receiveDatagram()).isNull();
        network.advance(ofMillis(50));
        over.sendMessage(number(2));
        assertThat(drain(server::receiveDatagram)).containsExactly(1);
        assertThat(server.receiveMessage()).isNull();
        over.close("bye");
        assertThat(drain(server::receiveMessage)).containsExactly(2);
        assertThat(server.closeReason()).isEqualTo("bye");
    }

    @Test
    void impossibleSettingsAreRefusedByName() {
        refused("round trip", () -> PERFECT.withRoundTrip(ofMillis(-1)));
        refused("jitter", () -> PERFECT.withJitter(Duration.ofDays(1)));
        refused("loss", () -> PERFECT.withLoss(Double.NaN, 1));
        refused("burst", () -> PERFECT.withLoss(5, 0.5));
        refused("duplicates", () -> PERFECT.withDuplicates(101));
        refused("reordering", () -> PERFECT.withReordering(-1));
        refused("backwards", () -> network.advance(ofMillis(-1)));
        refused("negative", () -> link.dropNextUp(-1));
    }

    private static void refused(String word, Runnable call) {
        assertThatIllegalArgumentException().isThrownBy(call::run).withMessageContaining(word);
    }

    private static List<Integer> roughRun(long seed, boolean otherTraffic) {
        SimulatedNetwork network = new SimulatedNetwork(seed);
        SimulatedLink link = network.connect(ROUGH);
        Connection server = network.transport().accept();
        if (otherTraffic) {
            network.connect(ROUGH).sendDatagram(number(0));
            server.sendDatagram(number(0));
            link.sendMessage(number(0));
        }
        return stream(network, link, server, 1000);
    }

    /** Sends numbered datagrams up at 60 Hz, and returns the numbers in their order of arrival. */
    private static List<Integer> stream(SimulatedNetwork network, Connection from, Connection to, int count) {
        List<Integer> arrived = new ArrayList<>();
        for (int i = 0; i < count + 60; i++) {
            if (i < count) {
                from.sendDatagram(number(i));
            }
            network.advance(ofMillis(16));
            arrived.addAll(drain(to::receiveDatagram));
        }
        return arrived;
    }

    private static int overtaken(List<Integer> arrived) {
        int count = 0;
        int highest = -1;
        for (int number : arrived) {
            count += number < highest ? 1 : 0;
            highest = Math.max(highest, number);
        }
        return count;
    }

    private DoubleSummaryStatistics delays() {
        return tapped.stream()
                .mapToDouble(packet ->
                        packet.arrivesAt().orElseThrow().minus(packet.sentAt()).toNanos() / 1e6)
                .summaryStatistics();
    }

    private static List<Integer> drain(Supplier<ByteBuffer> receive) {
        List<Integer> numbers = new ArrayList<>();
        for (ByteBuffer next = receive.get(); next != null; next = receive.get()) {
            numbers.add(next.getInt());
        }
        return numbers;
    }

    private static ByteBuffer number(int value) {
        return ByteBuffer.allocate(Integer.BYTES).putInt(0, value);
    }
}

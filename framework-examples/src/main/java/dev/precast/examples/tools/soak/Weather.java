package dev.precast.examples.tools.soak;

import dev.precast.net.simulated.LinkConditions;
import dev.precast.net.testkit.SimulatedMatch;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Injects random faults into links, clocks and machines. */
final class Weather {
    private final Dice dice;
    private final SimulatedMatch match;
    private final Journal journal;
    private final double faultsPerSecond;
    private final boolean unevenFrames;
    private final Duration usualFrame;
    private final Map<Seat, Duration> outageEnds = new LinkedHashMap<>();

    private enum Fault {
        NEW_LINK,
        LOPSIDED_LINK,
        LOSS_UP,
        LOSS_DOWN,
        PARTITION,
        CLIENT_STALL,
        SERVER_STALL,
        CLOCK_DRIFT,
        SERVER_OVERLOAD,
        RECONNECT,
        SILENT_CUT,
        PREDICTION_SWITCH,
        INPUT_DELAY
    }

    Weather(Dice dice, SimulatedMatch match, Journal journal) {
        this.dice = dice;
        this.match = match;
        this.journal = journal;
        faultsPerSecond = dice.pick(List.of(0.0, 0.3, 1.0, 1.0, 2.0, 4.0));
        unevenFrames = dice.chance(0.5);
        usualFrame = Duration.ofNanos(1_000_000_000L / dice.pick(List.of(30, 50, 60, 60, 75)));
    }

    LinkConditions link() {
        LinkConditions link = LinkConditions.perfect().withRoundTrip(dice.millis(0, dice.chance(0.8) ? 300 : 700));
        link = dice.chance(0.7) ? link.withJitter(dice.millis(0, 60)) : link;
        link = dice.chance(0.7) ? link.withLoss(dice.real(0, 30), dice.between(1, 6)) : link;
        link = dice.chance(0.3) ? link.withDuplicates(dice.real(0, 30)) : link;
        return dice.chance(0.3) ? link.withReordering(dice.real(0, 30)) : link;
    }

    Duration inputDelay() {
        return dice.chance(0.6) ? Duration.ZERO : dice.millis(0, 250);
    }

    Duration nextFrame() {
        return unevenFrames ? dice.millis(0, dice.chance(0.95) ? 35 : 200) : usualFrame;
    }

    void strike(List<Seat> seats, double seconds) {
        outageEnds.entrySet().removeIf(outage -> {
            boolean over = outage.getValue().compareTo(match.now()) <= 0;
            if (over) {
                outage.getKey().simulated.setConditions(link());
            }
            return over;
        });
        if (dice.chance(seconds * faultsPerSecond)) {
            Fault fault = dice.pick(List.of(Fault.values()));
            Seat seat = dice.pick(seats);
            journal.note("weather", "strikes", seat.name, fault);
            strike(fault, seat);
        }
    }

    private void strike(Fault fault, Seat seat) {
        LinkConditions dead = LinkConditions.perfect().withLoss(100, 1);
        switch (fault) {
            case NEW_LINK -> seat.simulated.setConditions(link());
            case LOPSIDED_LINK -> seat.simulated.link().setConditions(link(), link());
            case LOSS_UP -> outage(seat, dead, link());
            case LOSS_DOWN -> outage(seat, link(), dead);
            case PARTITION -> outage(seat, dead, dead);
            case CLIENT_STALL -> seat.simulated.machine().freeze(aWhile());
            case SERVER_STALL -> match.serverMachine().freeze(aWhile());
            case CLOCK_DRIFT -> seat.simulated.machine().setClockRate(dice.real(0.9, 1.1));
            case SERVER_OVERLOAD -> match.serverMachine().setClockRate(dice.real(0.4, 1));
            case RECONNECT -> seat.reconnect();
            case INPUT_DELAY -> seat.client.setInputDelay(inputDelay());
            case SILENT_CUT -> seat.sever();
            case PREDICTION_SWITCH -> seat.client.submit(() -> seat.client.setPredicting(!seat.client.isPredicting()));
        }
    }

    private void outage(Seat seat, LinkConditions up, LinkConditions down) {
        seat.simulated.link().setConditions(up, down);
        outageEnds.put(seat, match.now().plus(aWhile()));
    }

    /** Mostly around the 250 ms that a press may be late, and sometimes past the two seconds of history. */
    private Duration aWhile() {
        return dice.millis(50, dice.chance(0.7) ? 600 : 3000);
    }
}

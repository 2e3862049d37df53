package dev.precast.examples.tools.bench;

import static java.time.Duration.ofSeconds;

import dev.precast.ability.Actor;
import dev.precast.cue.CueEvent;
import dev.precast.cue.CueListener;
import dev.precast.net.server.Relevance;
import dev.precast.net.testkit.SimulatedMatch;
import dev.precast.variable.Payload;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Counts the payload of a {@link Fight} on the typical link, in virtual time. */
final class Bandwidth {
    private static final int PLAYERS = 12;
    private static final int STILL_ACTORS = 20;
    private static final Duration SETTLING = ofSeconds(3);

    private Bandwidth() {}

    /** Bytes a second for one player. */
    record Rates(double down, double up) {}

    /** The mean over twelve fighters who all see each other, counted as sent, so before any loss. */
    static Rates ofFighters(int seconds) {
        Fight fight = new Fight(PLAYERS - 1);
        try (SimulatedMatch match = SimulatedMatch.start(1, fight.server())) {
            List<Fighter> fighters = new ArrayList<>();
            for (int i = 0; i < PLAYERS; i++) {
                fighters.add(new Fighter(match.join(Fight.TYPICAL_LINK).client(), i));
            }
            Runnable script = () -> fighters.forEach(Fighter::play);
            match.run(SETTLING, script);
            long down = -match.server().counters().bytesSent();
            long up = -sentBy(fighters);
            match.run(ofSeconds(seconds), script);
            down += match.server().counters().bytesSent();
            up += sentBy(fighters);

            fighters.forEach(Fighter::stop);
            requireConverges(match);
            fight.verify(match.server(), PLAYERS);
            fighters.forEach(fighter ->
                    Work.requireEqual(fighter.client.scene().actors().size(), PLAYERS, "the number in sight"));
            return new Rates(down / (double) (PLAYERS * seconds), up / (double) (PLAYERS * seconds));
        }
    }

    private static long sentBy(List<Fighter> fighters) {
        return fighters.stream()
                .mapToLong(fighter -> fighter.client.counters().bytesSent())
                .sum();
    }

    /**
     * The bytes a second that one still actor costs an idle observer. Measured with twenty, each using an ability once
     * a second.
     */
    static double perObservedActor(int seconds) {
        return (toObserver(STILL_ACTORS, seconds) - toObserver(0, seconds)) / STILL_ACTORS;
    }

    private static double toObserver(int actors, int seconds) {
        Fight fight = new Fight(0);
        try (SimulatedMatch match = SimulatedMatch.start(1, fight.server().relevance(Relevance.everything()))) {
            CueCount heard = new CueCount();
            match.join(Fight.TYPICAL_LINK).client().addListener(heard);
            List<Actor> still = Stream.generate(fight::spawnHero).limit(actors).toList();
            Runnable script = () -> {
                for (int i = 0; i < actors; i++) {
                    if (match.world().tick() % 60 == i * 60 / actors) {
                        still.get(i).activate(Fight.SHOUT, Payload.EMPTY);
                    }
                }
            };
            match.run(SETTLING);
            match.run(SETTLING, script);
            long before = match.server().counters().bytesSent();
            match.run(ofSeconds(seconds), script);
            long sent = match.server().counters().bytesSent() - before;

            requireConverges(match);
            Work.requireEqual(heard.count, actors * ((int) SETTLING.toSeconds() + seconds), "the number of cues heard");
            return sent / (double) seconds;
        }
    }

    private static void requireConverges(SimulatedMatch match) {
        match.heal();
        // Long enough for the last cast to end, and for mana to be full again.
        match.run(ofSeconds(10));
        Work.require(match.differences().isEmpty(), "the clients did not converge: " + match.differences());
    }

    private static final class CueCount implements CueListener {
        int count;

        @Override
        public void onCuePlayed(CueEvent event) {
            count++;
        }
    }
}

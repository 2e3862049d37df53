package dev.precast.examples.tools.measure;

import dev.precast.examples.tools.scenario.Brawl;
import dev.precast.examples.tools.scenario.Duel;
import dev.precast.examples.tools.scenario.LabScenario;
import dev.precast.examples.tools.scenario.Scenario;
import dev.precast.examples.tools.scenario.Trip;
import dev.precast.net.client.GameClient;
import dev.precast.net.server.GameServer;
import dev.precast.net.server.ServerBuilder;
import dev.precast.net.simulated.LinkConditions;
import dev.precast.net.testkit.LatencyReport;
import java.util.function.DoubleConsumer;
import java.util.function.UnaryOperator;

/** One run of a scenario in virtual time, with its server started and its clients joined. */
public interface Experiment {
    /**
     * Starts one.
     *
     * @throws IllegalStateException if the link is too bad to join over
     */
    static Experiment of(
            LabScenario scenario,
            LinkConditions link,
            long seed,
            boolean predicting,
            UnaryOperator<ServerBuilder> server) {
        if (scenario instanceof Trip trip) {
            return new TripLab(trip, link, seed, predicting, server);
        }
        if (scenario instanceof Brawl brawl) {
            return new BrawlLab(brawl, brawl.rules().build(), link, seed, predicting, server);
        }
        return scenario instanceof Duel duel
                ? new DuelLab(duel, link, seed, predicting, server)
                : new Lab((Scenario) scenario, link, seed, predicting, server);
    }

    GameServer server();

    /** The measured player's client. */
    GameClient client();

    /** Gives both players this much input delay, and runs until it is in force. Call it before {@link #record}. */
    void delayInput(int ticks);

    /** Records the run for the HTML report. Call it before {@link #run}. */
    LatencyReport record(String name);

    /**
     * Plays the script, waits for the last outcomes, and lets the match come to rest on a healed link.
     *
     * @param progress is told how far the run is, from 0 to 1
     * @throws IllegalStateException if a client loses its connection
     */
    Figures run(int seconds, DoubleConsumer progress);
}

package dev.precast.net.internal.replication.server;

import dev.precast.internal.authority.ServerActor;
import dev.precast.internal.layout.Audience;

/** The feeds and relayed input of one shared actor, kept while any client predicts it. */
final class SharedActor {
    final ServerActor actor;
    final InputRelay relay;
    private final SharedFeed forEnemies;
    private final SharedFeed forAllies;

    SharedActor(Publication publication, ServerActor actor) {
        this.actor = actor;
        relay = new InputRelay(actor, publication.simulation.tick());
        forEnemies = new SharedFeed(publication, actor, Audience.PREDICTOR);
        forAllies = new SharedFeed(publication, actor, Audience.ALLIED_PREDICTOR);
    }

    SharedFeed feed(Audience observedAs) {
        return observedAs.seesTeamSecrets() ? forAllies : forEnemies;
    }
}

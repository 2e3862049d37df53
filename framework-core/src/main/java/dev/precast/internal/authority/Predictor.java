package dev.precast.internal.authority;

import dev.precast.internal.layout.Audience;
import org.jspecify.annotations.Nullable;

/** A predicting client, which the world tells why a prediction may have gone wrong. */
public interface Predictor {
    /** The client's audience for an actor that it predicts; null if that actor has just been concealed from it. */
    @Nullable
    Audience audienceOf(ServerActor actor);

    boolean predicts(ServerActor actor);

    /** The server has changed one of the client's predicted actors in a way that no client can predict. */
    void noteServerAction();

    /** One of the client's predicted actors has hit, or been hit by, an actor that the client does not predict. */
    void noteUnpredictedActor();
}

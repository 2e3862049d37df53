package dev.precast.net.server;

import dev.precast.internal.recording.KillCams;
import dev.precast.world.World;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A builder's choices, fixed for one server. */
record Settings(
        World world,
        String gameVersion,
        Function<String, ? extends CompletionStage<Admission>> authenticator,
        int maxPlayers,
        Consumer<Player> onJoin,
        Consumer<Player> onReconnect,
        @Nullable BiConsumer<Player, String> onLeave,
        BiConsumer<Player, byte[]> onMessage,
        Relevance relevance,
        int predictedActors,
        int snapshotTicks,
        @Nullable Executor executor,
        boolean liveTuning,
        @Nullable KillCams killCams,
        int bytesPerSecond,
        double timeoutSeconds,
        double graceSeconds,
        @Nullable StoreSettings storing) {

    int tickRate() {
        return world.rules().tickRate();
    }
}

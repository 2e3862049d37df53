package dev.precast.net.server;

import dev.precast.actor.ActorView;
import dev.precast.actor.Scene;
import dev.precast.id.ActorId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A scene that lists only the actors that a {@link Relevance} is asked about, but can find any actor. */
final class PartialScene implements Scene {
    final List<ActorView> listed = new ArrayList<>();

    private final List<ActorView> view = Collections.unmodifiableList(listed);
    private final Scene whole;

    PartialScene(Scene whole) {
        this.whole = whole;
    }

    @Override
    public @Nullable ActorView find(ActorId id) {
        return whole.find(id);
    }

    @Override
    public List<? extends ActorView> actors() {
        return view;
    }

    @Override
    public <T> T data(Class<T> type) {
        return whole.data(type);
    }
}

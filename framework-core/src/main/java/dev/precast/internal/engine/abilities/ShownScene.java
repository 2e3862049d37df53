package dev.precast.internal.engine.abilities;

import dev.precast.actor.ActorView;
import dev.precast.actor.Scene;
import dev.precast.id.ActorId;
import dev.precast.internal.engine.context.StepContext;
import dev.precast.internal.engine.context.Surroundings;
import dev.precast.internal.layout.Audience;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.TagInfo;
import dev.precast.internal.layout.ValueInfo;
import dev.precast.internal.layout.VariableInfo;
import dev.precast.internal.sight.View;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.Pool;
import dev.precast.internal.view.StateView;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The scene that {@code canActivate} is handed for a press: the actors that it may target, as its player saw them. */
final class ShownScene implements Scene {
    private final StepContext context;
    private final Layout layout;
    private final Pool<ShownActor> actors;
    private final List<ActorView> listed = new ArrayList<>();
    private final List<ActorView> listedView = Collections.unmodifiableList(listed);
    private ActorState looking;
    private boolean isListed;

    /** The actor whose values the fields below hold, or zero. A check usually reads only one. */
    private long loadedId;

    private final long[] seen;
    private final ActorState from;
    private final ActorState to;
    private boolean isSeen;
    private long view;

    ShownScene(StepContext context) {
        this.context = context;
        layout = context.layout;
        actors = new Pool<>(() -> new ShownActor(layout, this));
        seen = new long[layout.sight.size];
        from = new ActorState(layout);
        to = new ActorState(layout);
        looking = from;
    }

    void open(ActorState actor) {
        looking = actor;
        actors.truncate(0);
        listed.clear();
        isListed = false;
        loadedId = 0;
    }

    @Override
    public @Nullable ActorView find(ActorId id) {
        ActorView present = context.host.scene().find(id);
        return present == null ? null : show(present);
    }

    @Override
    public List<? extends ActorView> actors() {
        List<? extends ActorView> all = context.host.scene().actors();
        for (int i = 0; !isListed && i < all.size(); i++) {
            ActorView shown = all.get(i).exists() ? show(all.get(i)) : null;
            if (shown != null) {
                listed.add(shown);
            }
        }
        isListed = true;
        return listedView;
    }

    private @Nullable ActorView show(ActorView present) {
        long id = present.id().value();
        Surroundings around = context.host.surroundings(looking);
        boolean isShown = isOwn(id)
                || (around.canTarget(looking, id, context.view) && !around.showsEarlierLife(id, context.view));
        return isShown ? actors.add().show((StateView) present) : null;
    }

    /** The player's own actors are read in the present, and unsmoothed, as the server has them. */
    boolean isOwn(long id) {
        return id == looking.id() || context.host.surroundings(looking).findMember(id) != null;
    }

    @Override
    public <T> T data(Class<T> type) {
        return context.host.scene().data(type);
    }

    /**
     * Prefers the value that steps see, so that a check and a step agree exactly. A value that is never sent is the
     * current one.
     */
    long word(ActorState present, ValueInfo<?> value) {
        load(present.id());
        if (isSeen && layout.sight.holds(value)) {
            return layout.sight.read(seen, value);
        }
        if (view == View.NONE || !from.observedAs().sees(value)) {
            return present.word(value.word);
        }
        long word = Audience.shownToObserver(value, from.word(value.word));
        if (value instanceof VariableInfo variable
                && variable.definition.isInterpolated()
                && from.teleports() == to.teleports()
                && to.observedAs().sees(value)) {
            long next = Audience.shownToObserver(value, to.word(value.word));
            return VariableInfo.bits(
                    variable.between(VariableInfo.asFloat(word), VariableInfo.asFloat(next), View.share(view)));
        }
        return word;
    }

    boolean has(ActorState present, TagInfo tag) {
        load(present.id());
        if (isSeen && layout.sight.holds(tag)) {
            return layout.sight.has(seen, tag);
        }
        return (view != View.NONE && from.observedAs().sees(tag) ? from : present).hasFlag(tag.index);
    }

    private void load(long id) {
        if (id != loadedId) {
            loadedId = id;
            Surroundings around = context.host.surroundings(looking);
            boolean isOwn = isOwn(id);
            isSeen = !isOwn
                    && layout.sight.isUsed
                    && around.others(looking, context.view).find(id, seen);
            view = isOwn ? View.NONE : around.readReceived(id, context.view, from, to);
        }
    }
}

package dev.precast.internal.engine.events;

import dev.precast.internal.engine.context.StepContext;
import dev.precast.internal.layout.Compiled;
import dev.precast.internal.layout.Limits;
import dev.precast.internal.state.ActorState;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Stops effects and abilities that set each other off without end. */
public final class Chain {
    private final StepContext context;
    private final @Nullable Compiled<?>[] links = new Compiled<?>[Limits.CHAIN_DEPTH];
    private int depth;
    private int floor;
    private int deepLinks;
    private boolean broken;

    public Chain(StepContext context) {
        this.context = context;
    }

    /** Returns false, having reported a fault, if the chain is too long. Otherwise {@link #exit} must follow. */
    public boolean enter(ActorState state, Compiled<?> link) {
        if (broken
                || depth == Limits.CHAIN_DEPTH
                || (depth >= Limits.SHALLOW_DEPTH && ++deepLinks > Limits.DEEP_LINKS_PER_TICK)) {
            refuse(state, link);
            return false;
        }
        links[depth++] = link;
        return true;
    }

    public void exit() {
        // A chain that is too long refuses every link until it has unwound. Otherwise each level would try its other
        // branches.
        if (--depth == floor) {
            broken = false;
        }
    }

    private void refuse(ActorState state, Compiled<?> link) {
        if (!broken && deepLinks <= Limits.DEEP_LINKS_PER_TICK + 1) {
            String names = Stream.concat(Arrays.stream(links, 0, depth), Stream.of(link))
                    .filter(Objects::nonNull)
                    .map(Object::toString)
                    .distinct()
                    .collect(Collectors.joining(", "));
            context.host.fault(
                    link,
                    state,
                    new IllegalStateException(
                            "A chain was stopped at depth " + depth + ", because these keep setting each other off: "
                                    + names + ". Break the loop with a requirement or a cooldown."));
        }
        broken = depth > floor;
    }

    void note(OutboxEntry entry) {
        entry.depth = depth;
        entry.parent = depth == 0 ? null : links[depth - 1];
    }

    /** Continues the chain that deferred this entry. With null, starts a new chain. */
    void resume(@Nullable OutboxEntry entry) {
        depth = entry == null ? 0 : entry.depth;
        floor = depth;
        broken = false;
        if (entry != null && depth > 0) {
            Arrays.fill(links, 0, depth, entry.parent);
        }
    }

    void forgetLinks() {
        deepLinks = 0;
    }
}

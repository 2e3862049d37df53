package dev.precast.internal.engine;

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
    private final Engine engine;
    private final @Nullable Compiled<?>[] links = new Compiled<?>[Limits.CHAIN_DEPTH];
    private int depth;
    private int floor;
    private int deepLinks;
    private boolean broken;

    Chain(Engine engine) {
        this.engine = engine;
    }

    /** Returns false, having reported a fault, if the chain is too long. Otherwise {@link #exit} must follow. */
    boolean enter(ActorState state, Compiled<?> link) {
        if (broken
                || depth == Limits.CHAIN_DEPTH
                || (depth >= Limits.SHALLOW_DEPTH && ++deepLinks > Limits.DEEP_LINKS_PER_TICK)) {
            refuse(state, link);
            return false;
        }
        links[depth++] = link;
        return true;
    }

    void exit() {
        // Until it has unwound, a broken chain refuses all, or each level would try its other branches.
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
            engine.host.fault(
                    link,
                    state,
                    new IllegalStateException(
                            "A chain was stopped at depth " + depth + ", because these keep setting each other off: "
                                    + names + ". Break the loop with a requirement or a cooldown."));
        }
        broken = depth > floor;
    }

    void note(Happening happening) {
        happening.depth = depth;
        happening.parent = depth == 0 ? null : links[depth - 1];
    }

    /** Goes on from where something was put off; or from nothing. */
    public void resume(@Nullable Happening happening) {
        depth = happening == null ? 0 : happening.depth;
        floor = depth;
        broken = false;
        if (happening != null && depth > 0) {
            Arrays.fill(links, 0, depth, happening.parent);
        }
    }

    void forgetLinks() {
        deepLinks = 0;
    }
}

package dev.precast.internal.engine.context;

import dev.precast.internal.sight.Nearby;
import dev.precast.internal.sight.Others;
import dev.precast.internal.sight.View;
import dev.precast.internal.state.ActorState;
import org.jspecify.annotations.Nullable;

/** The other actors that a step can read: the members of its group, and the rest as the player saw them. */
public interface Surroundings {
    /** For an actor that steps alone and sees nobody. */
    Surroundings NONE = (looking, view) -> Others.NOBODY;

    /** The actors outside the group, as the running command's view shows them, or else as the tick's view does. */
    Others others(ActorState looking, long view);

    /**
     * Whether a controller with this view may target an actor outside its group. The actor must have been sent, and not
     * be concealed.
     */
    default boolean canTarget(ActorState looking, long id, long view) {
        return true;
    }

    /** Whether an actor outside the group has respawned since this view showed it. Only the server can know. */
    default boolean showsEarlierLife(long id, long view) {
        return false;
    }

    /**
     * Copies the values and tags that the player received of an actor in the two snapshots of a view.
     *
     * @return the view that was used, or {@link View#NONE} if there is no player or no such snapshot
     */
    default long readReceived(long id, long view, ActorState from, ActorState to) {
        return View.NONE;
    }

    /** Offers the living members to a search that has begun. Their ranks are negative. */
    default void collectMembers(ActorState asking, Nearby search) {}

    /** A living member by its id, or a spawn by its provisional one. */
    default @Nullable ActorState findMember(long id) {
        return null;
    }

    /** This machine's id for the spawn with a provisional id, or zero if that spawn is not in the group. */
    default long resolve(long provisional) {
        ActorState member = findMember(provisional);
        return member == null ? 0 : member.id();
    }
}

package dev.precast.ability;

import dev.precast.actor.ActorEditor;
import dev.precast.actor.ActorView;
import dev.precast.tag.Tag;
import dev.precast.tag.TagQuery;
import dev.precast.variable.Payload;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An actor in an authoritative world, with every power over it. Use it between ticks, or from authority code; changing
 * it from a step or a cosmetic hook throws. Once it has despawned, changes do nothing. Not for games to implement.
 */
public interface Actor extends ActorEditor, ActorView {
    /**
     * The input for an AI or a local player. A spawn that is given one no longer belongs to its owner.
     *
     * @throws IllegalStateException while a remote player controls the actor, or the one that it is assigned to
     */
    Controller controller();

    /** A new list of the assigned actors and spawns that belong directly to this one, in the order in which it got them. */
    List<Actor> owned();

    /**
     * Assigns this actor, with all that it owns, to another: as a pet, a mount or a second unit. They then step together
     * and see each other in the present, and the owner's player predicts it and has a controller for it. Past
     * {@code Rules.maxAssignedActors()}, it steps alone and is only observed until there is room.
     *
     * @param owner null to leave it to the server
     * @throws IllegalArgumentException if a player controls this actor, or the owner is a spawn, has despawned, or
     *     belongs to this actor
     */
    void setOwner(@Nullable Actor owner);

    /** Grants an ability at level 1. */
    void grant(Ability ability);

    /** Grants an ability, or changes its level. A running activation keeps the level that it started with. */
    void grant(Ability ability, int level);

    /** Takes a grant back, interrupting the ability unless a tag or an effect still grants it. Cooldowns and charges are kept. */
    void revoke(Ability ability);

    /** Starts a granted ability now, whatever its start policy. The result is empty if it started. */
    Refusal activate(Ability ability, Payload payload);

    /** Interrupts an ability if it is running, for a reason that must be part of the rules. */
    void interrupt(Ability ability, Tag reason);

    /** Raises an event on this actor, starting the abilities that it triggers. */
    void raise(GameEvent event, Payload payload);

    /**
     * Interrupts its abilities, drops its effects, cooldowns, tags and grants, and starts it from its archetype again.
     * It keeps its id, controller, team and variables, and counts as teleported.
     */
    void respawn();

    /**
     * Like {@link #respawn()}, but keeps what matches: effects, grants and base values by their labels, cooldowns by their tag or their
     * ability's labels, and spent charges by their ability's labels or its cooldown tag. Their time runs on. An attribute without labels
     * is kept only by {@link TagQuery#ALWAYS}, and not if it is a pool such as health: one that starts at its maximum, has another
     * attribute as its maximum, or is drained or filled by a meta attribute.
     */
    void respawn(TagQuery kept);

    /**
     * Puts the actor on a team from 1 to 65,535, or with zero on none. What it spawns from now on joins that team. Its
     * player sees what is team-only of all actors on it, and from this call on nothing more of the team before.
     */
    void setTeam(int team);

    /** Whether it has one of the rules' concealing tags, and is not on this team. Zero is nobody's team. */
    boolean isConcealedFrom(int team);

    /** Interrupts its abilities and removes it from the world. */
    void despawn();
}

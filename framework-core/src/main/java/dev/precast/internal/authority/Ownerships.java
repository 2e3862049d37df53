package dev.precast.internal.authority;

import dev.precast.internal.engine.events.OneShot;
import dev.precast.internal.layout.Limits;
import dev.precast.internal.state.ActorState;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Updates groups, and the players who predict them, when ownership changes. Only the actors that move are touched. Call
 * its methods between {@code beginChange} and {@code endChange}.
 */
final class Ownerships {
    private final Simulation simulation;

    Ownerships(Simulation simulation) {
        this.simulation = simulation;
    }

    static Ownership of(ServerActor actor) {
        if (actor.ownership == null) {
            actor.ownership = new Ownership(actor, null);
        }
        return actor.ownership;
    }

    /** Adds a new spawn to its owner's group, if there is room. Call it before any code runs on the spawn. */
    void adopt(ServerActor spawner, OneShot shot, ServerActor spawn) {
        Ownership owner = spawner.state().isSpawn() ? of(spawner).owner : of(spawner);
        if (owner != null && owner.group.spawns < Limits.OWNED_SPAWNS) {
            Ownership member = new Ownership(spawn, owner.group);
            spawn.ownership = member;
            member.owner = owner;
            member.player = owner.player;
            owner.owned.add(member);
            owner.group.add(member);
            if (member.player != null) {
                member.player.gainSpawn(shot, spawn);
            }
        }
    }

    void requireAssignable(ServerActor actor, ServerActor owner) {
        String problem = owner.isGone()
                ? "that has despawned."
                : owner.state().isSpawn() && of(owner).owner != null
                        ? "that is a spawn. Use its owner."
                        : of(actor).controlledBy != null ? "a player controls it." : null;
        for (Ownership above = of(owner); above != null; above = above.owner) {
            problem = above.actor == actor ? "it would own itself." : problem;
        }
        problem = problem == null ? secretUnder(actor, owner) : problem;
        if (problem != null) {
            throw new IllegalArgumentException(actor + " cannot belong to " + owner + ", because " + problem);
        }
    }

    /**
     * Explains why a shared owner cannot own this actor: the actor, or one that it owns, uses hidden values. Null if
     * there is no such problem, or if the owner is not shared.
     */
    @Nullable
    String secretUnder(ServerActor top, ServerActor owner) {
        List<Ownership> reached = new ArrayList<>(owner.state().isShared() ? List.of(of(top)) : List.of());
        for (int i = 0; i < reached.size(); i++) {
            ActorState state = reached.get(i).actor.state();
            String use = state.archetype().secretInKit;
            for (int row = 0; use == null && row < state.abilities.count(); row++) {
                boolean hasIt = state.abilities.grantedLevel(row) > 0 || state.abilities.isActive(row);
                use = hasIt ? state.abilities.info(row).secretUse : null;
            }
            if (use != null) {
                return "that is predicted by all, and " + reached.get(i).actor + " uses " + use;
            }
            reached.addAll(reached.get(i).owned);
        }
        return null;
    }

    void setOwner(ServerActor actor, @Nullable ServerActor owner, boolean asSpawn) {
        Ownership member = of(actor);
        if (owner != null
                && member.owner == owner.ownership
                && member.owner != null
                && actor.state().isSpawn() == asSpawn) {
            return;
        }

        release(actor);
        if (owner != null) {
            // The new owner is a spawn whose own owner is gone. Clear that link, or its spawns would be credited to it.
            if (owner.state().isSpawn()) {
                owner.state().setOwner(0, false);
            }
            member.owner = of(owner);
            of(owner).owned.add(member);
            actor.state().setOwner(owner.idValue(), asSpawn);
            followAll(place(List.of(member)));
            share(actor);
        }
    }

    /** Makes the actor the root of a group of its own. */
    void release(ServerActor actor) {
        Ownership member = actor.ownership;
        Ownership owner = member == null ? null : member.owner;
        if (member != null && owner != null) {
            owner.owned.remove(member);
            member.owner = null;
            leave(member, owner.group);
            List<Ownership> moved = place(List.of(member));
            fill(owner.group, moved);
            followAll(moved);
        }
        actor.state().setOwner(0, false);
        share(actor);
    }

    void setPlayer(ServerActor actor, @Nullable RemotePlayer player) {
        of(actor).controlledBy = player;
        of(actor).player = player;
        followAll(place(List.of(of(actor))));
    }

    /** Removes a despawned actor, after its last one-shots are sent. The actors that it owned pass to its owner. */
    void remove(ServerActor actor) {
        Ownership gone = actor.ownership;
        if (gone == null) {
            return;
        }
        follow(gone, null);
        Ownership owner = gone.owner;
        gone.owner = null;
        if (owner != null) {
            owner.owned.remove(gone);
        }
        if (owner != null && actor.state().isSpawn()) {
            gone.group.remove(gone);
            gone.group.spawns--;
        } else {
            bequeath(gone, owner);
        }
        gone.group = new Group(simulation, gone);
    }

    private void bequeath(Ownership gone, @Nullable Ownership owner) {
        if (owner != null) {
            leave(gone, owner.group);
        }
        Ownership heir = gone.keepsOwned ? null : owner;
        if (heir == null && !gone.owned.isEmpty()) {
            gone.orphans =
                    Stream.concat(gone.orphans.stream(), gone.owned.stream()).toList();
        }
        for (Ownership member : gone.owned) {
            member.owner = heir;
            if (heir != null) {
                heir.owned.add(member);
                member.actor
                        .state()
                        .setOwner(heir.actor.idValue(), member.actor.state().isSpawn());
                member.disturbedTick = simulation.tick();
            }
        }
        gone.owned.forEach(member -> share(member.actor));
        List<Ownership> moved = place(gone.owned);
        gone.owned.clear();
        gone.waiting.clear();
        if (owner != null) {
            fill(owner.group, moved);
        }
        followAll(moved);
    }

    /** Takes an actor and all that it owns out of a group, or out of the queue for it. The caller places them anew. */
    private static void leave(Ownership top, Group group) {
        List<Ownership> leaving = new ArrayList<>(List.of(top));
        for (int i = 0; i < leaving.size(); i++) {
            Ownership member = leaving.get(i);
            if (member.group != group) {
                group.root.waiting.remove(member);
                continue;
            }
            group.remove(member);
            if (member.actor.state().isSpawn()) {
                group.spawns--;
            } else {
                group.root.assigned--;
            }
            leaving.addAll(member.owned);
        }
    }

    /**
     * Puts actors, and all that they own, in their owners' groups. An actor with no owner heads its own group. So does
     * an assigned actor past the limit, until there is room. Returns the actors whose player may have changed.
     */
    private List<Ownership> place(Collection<Ownership> tops) {
        List<Ownership> placed = new ArrayList<>(tops);
        for (int i = 0; i < placed.size(); i++) {
            Ownership member = placed.get(i);
            Group group = member.owner == null ? null : member.owner.group;
            boolean isSpawn = member.actor.state().isSpawn();
            if (group != null && (isSpawn || hasRoom(group))) {
                group.add(member);
                group.root.assigned += isSpawn ? 0 : 1;
            } else {
                if (group != null) {
                    group.root.waiting.add(member);
                }
                if (member.group.root == member && group != null) {
                    continue;
                }
                member.group = new Group(simulation, member);
            }
            member.assigned = 0;
            member.waiting.clear();
            placed.addAll(member.owned);
        }
        return placed;
    }

    private boolean hasRoom(Group group) {
        return group.root.assigned < simulation.layout.rules.maxAssignedActors();
    }

    /** Makes an actor, and all that it owns, inherit whether its owner is shared. */
    private void share(ServerActor top) {
        if (!simulation.layout.shares) {
            return;
        }
        List<ServerActor> reached = new ArrayList<>(List.of(top));
        for (int i = 0; i < reached.size(); i++) {
            ServerActor actor = reached.get(i);
            Ownership member = actor.ownership;
            boolean wasShared = actor.state().isShared();
            actor.state()
                    .setOwnerIsShared(member != null
                            && member.owner != null
                            && member.owner.actor.state().isShared());
            simulation.interventions.note(actor);
            if (wasShared != actor.state().isShared()) {
                actor.markDisturbed();
                simulation.noteChange(actor);
                if (member != null) {
                    member.owned.forEach(owned -> reached.add(owned.actor));
                }
            }
        }
    }

    /** Gives a group's free places to the actors that have waited longest. */
    private void fill(Group group, List<Ownership> moved) {
        while (hasRoom(group) && !group.root.waiting.isEmpty()) {
            Ownership next = group.root.waiting.iterator().next();
            group.root.waiting.remove(next);
            moved.addAll(place(List.of(next)));
        }
    }

    private static void followAll(List<Ownership> moved) {
        moved.forEach(member -> follow(member, member.group.root.controlledBy));
    }

    private static void follow(Ownership member, @Nullable RemotePlayer player) {
        RemotePlayer before = member.player;
        if (before != player) {
            member.player = player;
            if (before != null) {
                before.lose(member.actor);
            }
            if (player != null) {
                player.gain(member.actor);
            }
        }
    }
}

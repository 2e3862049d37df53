package dev.precast.bodies;

import static java.util.Objects.requireNonNull;

import dev.precast.ability.ActorStep;
import dev.precast.ability.Sight;
import dev.precast.actor.Archetype;
import dev.precast.actor.EffectView;
import dev.precast.actor.Seen;
import dev.precast.bodies.internal.Convex;
import dev.precast.effect.Effect;
import dev.precast.effect.EffectTraits;
import dev.precast.id.Definition;
import dev.precast.rules.GameSystem;
import dev.precast.tag.Tag;
import dev.precast.variable.IntVariable;
import dev.precast.variable.Variable;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives the actors of one archetype the effects of the zones that they are in, and takes each back on leaving. */
final class ZoneSystem extends GameSystem {
    /** Marks an instance that a zone applied. A later application to the same stack removes the mark. */
    private static final Tag FROM_ZONE = Tag.of("Body.FromZone");

    private final Bodies bodies;
    private final Archetype kind;
    private final List<Effect> effects;

    /** For each effect that stacks, how many stacks the zone applied. */
    private final Map<Effect, IntVariable> shares = new HashMap<>();

    private final List<Zone> levelZones;

    /** How far from the actor a zone's holder can be; zero if no actor holds one that admits it. */
    private final double reach;

    private ZoneSystem(Bodies bodies, Archetype kind, Sight sight, List<Zone> zones) {
        super("bodies.zones." + kind.name(), sight, uses(zones));
        this.bodies = bodies;
        this.kind = kind;
        effects = zones.stream().map(zone -> zone.effect).distinct().toList();
        effects.stream().filter(ZoneSystem::mayStack).forEach(effect -> shares.put(effect, shareOf(effect)));
        levelZones = zones.stream().filter(bodies.levelZones::contains).toList();
        double widest = bodies.greatest(body -> Stream.of(body.zones)
                .filter(zones::contains)
                .mapToDouble(zone -> zone.shape.reachFromZero())
                .max()
                .orElse(0));
        reach = widest == 0 ? 0 : widest + bodies.hitboxReach;
    }

    private static Definition[] uses(List<Zone> zones) {
        Set<Definition> uses = new LinkedHashSet<>(List.of(FROM_ZONE));
        for (Zone zone : zones) {
            uses.add(zone.effect);
            uses.addAll(zone.filter.tags.tags());
            if (mayStack(zone.effect)) {
                uses.add(shareOf(zone.effect));
            }
        }
        return uses.toArray(new Definition[0]);
    }

    private static boolean mayStack(Effect effect) {
        return effect.isReference() || EffectTraits.of(effect).stacking() != null;
    }

    /** The prefix keeps the variable out of saves, which lack the stacks that it counts. */
    private static IntVariable shareOf(Effect effect) {
        return Variable.ofInt("precast.unsaved." + effect.name())
                .predictorsOnly()
                .build();
    }

    static void addTo(List<Definition> definitions, Bodies bodies, Archetype kind, Sight sight) {
        List<Zone> zones = zonesOf(bodies)
                .filter(zone -> canAffect(zone, kind, bodies.of(kind)))
                .toList();
        if (!zones.isEmpty()) {
            definitions.add(new ZoneSystem(bodies, kind, sight, zones));
        }
    }

    static Stream<Zone> zonesOf(Bodies bodies) {
        return Stream.concat(
                bodies.levelZones.stream(), bodies.byKind.values().stream().flatMap(body -> Stream.of(body.zones)));
    }

    /** Platforms and doors are left alone. */
    static boolean canAffect(Zone zone, Archetype kind, Body body) {
        return zone.filter.admitsKind(kind) && Stream.of(body.hitboxes).anyMatch(hitbox -> !hitbox.isSolid);
    }

    @Override
    public boolean runsOn(Archetype archetype) {
        return archetype.equals(kind);
    }

    @Override
    public void step(ActorStep step) {
        Seen self = requireNonNull(step.seen(step.id()));
        Scratch scratch = Scratch.get();
        List<Seen> near = reach == 0 ? List.of() : step.near((float) reach);
        for (int i = 0; i < effects.size(); i++) {
            Effect effect = effects.get(i);
            boolean isInside;
            scratch.seen.of(step, bodies);
            try {
                isInside = isInZoneOf(effect, step, self, near, scratch);
            } finally {
                scratch.seen.of(null, null);
            }
            keep(step, effect, shares.get(effect), isInside);
        }
    }

    /** A zone applies its effect only to an actor without it. So its instance is the oldest, which loses stacks first. */
    private static void keep(ActorStep step, Effect effect, @Nullable IntVariable share, boolean isInside) {
        if (step.stacks(effect) == 0) {
            note(step, share, 0);
            if (!isInside || !step.spec(effect).tag(FROM_ZONE).applyToSelf()) {
                return;
            }
        }
        int surplus = 0;
        for (int place = 0, count = step.effectCount(); place < count; place++) {
            EffectView instance = step.effect(place);
            if (instance.effect().equals(effect)) {
                if (instance.has(FROM_ZONE)) {
                    surplus = instance.stacks();
                    note(step, share, surplus);
                    break;
                }
                if (share != null) {
                    // A stack that others have joined keeps at least one of theirs.
                    surplus = Math.max(surplus, Math.min(step.get(share), instance.stacks() - 1));
                }
            }
        }
        if (!isInside) {
            note(step, share, 0);
            if (surplus > 0) {
                step.removeStacks(effect, surplus);
            }
        }
    }

    private static void note(ActorStep step, @Nullable IntVariable share, int stacks) {
        if (share != null) {
            step.set(share, stacks);
        }
    }

    private boolean isInZoneOf(Effect effect, ActorStep step, Seen self, List<Seen> near, Scratch scratch) {
        scratch.seen.pose(self, scratch.ownPose);
        for (int i = 0; i < levelZones.size(); i++) {
            Zone zone = levelZones.get(i);
            if (zone.effect.equals(effect)
                    && touches(zone.shape.convex, step, scratch)
                    && zone.filter.tags.matches(step)) {
                return true;
            }
        }
        for (int i = -1; i < near.size(); i++) {
            Seen holder = i < 0 ? self : near.get(i);
            for (Zone zone : bodies.of(holder.archetype()).zones) {
                if (zone.effect.equals(effect)
                        && zone.filter.admitsKind(kind)
                        && zone.filter.admitsSide(scratch.seen.areAllies(self, holder))
                        && zone.condition.matches(holder)
                        && zone.filter.tags.matches(step)
                        && touches(
                                scratch.shape.setPlaced(zone.shape.convex, scratch.seen.pose(holder, scratch.pose)),
                                step,
                                scratch)) {
                    return true;
                }
            }
        }
        return false;
    }

    private boolean touches(Convex zone, ActorStep step, Scratch scratch) {
        Body body = bodies.of(kind);
        double furthest = zone.reach() + body.reach * scratch.ownPose.scale;
        if (zone.origin(scratch.point).squareTo(scratch.ownPose.position) > furthest * furthest) {
            return false;
        }
        for (Hitbox hitbox : body.hitboxes) {
            if (hitbox.condition.matches(step)
                    && scratch.overlap.of(zone, scratch.other.setPlaced(hitbox.shape.convex, scratch.ownPose))) {
                return true;
            }
        }
        return false;
    }
}

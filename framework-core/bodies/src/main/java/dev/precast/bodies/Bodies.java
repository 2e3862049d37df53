package dev.precast.bodies;

import dev.precast.ability.ActorStep;
import dev.precast.ability.Sight;
import dev.precast.actor.Archetype;
import dev.precast.attribute.Attribute;
import dev.precast.id.ActorId;
import dev.precast.id.Definition;
import dev.precast.id.SettingsWriter;
import dev.precast.rules.Physics;
import dev.precast.rules.Rules;
import dev.precast.tag.TagQuery;
import dev.precast.variable.ActorVariable;
import dev.precast.variable.FloatVariable;
import dev.precast.variable.Variable;
import dev.precast.variable.VectorVariable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A game's level, and the movers, hitboxes, projectiles and zones of its archetypes. It is part of the rules, and keeps no state: all that changes
 * is in the actors. Build it once, and call {@link #addTo}. Abilities then ask it through {@link Space}.
 */
public final class Bodies extends Definition {
    /** The usual position, in metres with y up. Observers get it to 8 mm. */
    public static final VectorVariable POSITION = Variable.ofVector3("body.position")
            .precision(1f / 128)
            .interpolated()
            .rewindable()
            .build();

    /** The usual facing, in degrees. In space, 0 is along z and 90 along x. In a flat game, 0 is along x and 90 along y. */
    public static final FloatVariable FACING = Variable.ofAngle("body.facing")
            .precision(0.5f)
            .interpolated()
            .rewindable()
            .build();

    /**
     * A mover's or a projectile's velocity, relative to whatever it rides. A step may set it, and an upward one leaves
     * the ground. Only the clients that predict the actor get it.
     */
    public static final VectorVariable VELOCITY =
            Variable.ofVector3("body.velocity").predictorsOnly().build();

    /** The actor that a mover stands on or is carried by, or {@link ActorId#NONE}. Only the mover sets it. */
    public static final ActorVariable CARRIER = Variable.ofActor("body.carrier").build();

    /** All that a query reads of other actors. An ability that uses {@link Space#of(ActorStep)} lists it in {@code sees}. */
    public static final Definition SIGHT = Physics.SIGHT;

    final Level level;
    final VectorVariable position;
    final FloatVariable facing;
    final @Nullable Attribute scale;
    final List<Motion> motions;
    final List<Zone> levelZones;
    final Map<Archetype, Body> byKind = new LinkedHashMap<>();

    /** Null if nothing can be ridden. */
    final @Nullable Riding riding;

    /**
     * The furthest from its position that any actor's hitboxes reach. The next two are for solid hitboxes, and for
     * those or the mover. A search by position looks that much further.
     */
    final double hitboxReach;

    final double solidReach;
    final double blockingReach;
    final float greatestScale;

    /** The parts that each archetype was given. */
    private final Map<Archetype, List<Part>> parts;

    private Bodies(Builder builder) {
        super("bodies", "bodies");
        parts = new LinkedHashMap<>(builder.parts);
        level = builder.level;
        position = builder.position;
        facing = builder.facing;
        scale = builder.scale;
        greatestScale = builder.greatestScale;
        motions = List.copyOf(builder.motions);
        levelZones = List.copyOf(builder.levelZones);
        parts.forEach((kind, given) -> byKind.put(kind, new Body(given)));
        double tallest = greatest(body -> body.mover == null ? 0 : Math.max(body.mover.height, body.mover.radius));
        boolean hasRiders = tallest > 0
                && (motions.stream().anyMatch(motion -> motion.kind == Motion.Kind.RIDE)
                        || (!position.isFlat() && byKind.values().stream().anyMatch(body -> body.hasSolids)));
        riding = hasRiders ? new Riding(position.x()) : null;
        hitboxReach = greatest(body -> body.reach) + (hasRiders ? Riding.LAG_IN_HEIGHTS * tallest : 0);
        solidReach = greatest(body -> body.hasSolids ? body.reach : 0);
        blockingReach = Math.max(tallest, solidReach);
    }

    /** Starts with no archetypes. */
    public static Builder in(Level level) {
        return new Builder(level);
    }

    /**
     * Adds this definition, the position and the systems that move actors to the rules. The systems run after the
     * systems that were added before this call, and before any that are added later. An archetype that extends another
     * in a file inherits its parts, unless it was given a mover, a projectile or a hitbox of its own.
     */
    public Rules.Builder addTo(Rules.Builder rules) {
        return rules.position(position)
                .addInheriting(parents -> withHeirs(parents).definitions());
    }

    private Bodies withHeirs(Map<Archetype, Archetype> parents) {
        Builder all = in(level).position(position).facing(facing);
        all.scale = scale;
        all.greatestScale = greatestScale;
        all.motions.addAll(motions);
        all.levelZones.addAll(levelZones);
        all.parts.putAll(parts);
        for (Archetype heir : parents.keySet()) {
            Set<Archetype> line = new HashSet<>();
            Archetype kind = heir;
            while (inherits(kind) && parents.containsKey(kind) && line.add(kind)) {
                kind = parents.get(kind);
                if (parts.containsKey(kind)) {
                    all.add(heir, parts.get(kind).toArray(new Part[0]));
                }
            }
        }
        return all.parts.equals(parts) ? this : all.build();
    }

    /** Zones alone add to the parent's body, as for a paladin that is a hero with an aura. */
    private boolean inherits(Archetype kind) {
        List<Part> own = parts.get(kind);
        return own == null || (!own.isEmpty() && own.stream().allMatch(Zone.class::isInstance));
    }

    private List<Definition> definitions() {
        Sight sight = sight();
        List<Definition> all = new ArrayList<>(List.of(this, new SightSystem(this, sight)));
        byKind.forEach((kind, body) -> {
            // Zones come first, so that a restored actor has their effects back before it moves.
            ZoneSystem.addTo(all, this, kind, sight);
            if (body.mover != null) {
                all.add(new MoverSystem(this, kind, body.mover, sight));
            }
            if (body.projectile != null) {
                ProjectileSystem.addTo(all, this, kind, body.projectile);
            }
        });
        return all;
    }

    private Sight sight() {
        List<Definition> seen = new ArrayList<>(List.of(position, facing));
        Stream.ofNullable(scale).forEach(seen::add);
        seen.addAll(
                riding == null
                        ? List.of()
                        : List.of(CARRIER, Riding.TELEPORTS, Riding.OWN_TELEPORTS, riding.place, riding.rides));
        motions.forEach(motion -> seen.addAll(motion.carrierCondition.tags()));
        byKind.values().stream().flatMap(Body::seenTags).distinct().forEach(seen::add);
        return Sight.of(seen.toArray(new Definition[0]));
    }

    Body of(Archetype kind) {
        return byKind.getOrDefault(kind, Body.NONE);
    }

    double greatest(ToDoubleFunction<Body> size) {
        return byKind.values().stream().mapToDouble(size).max().orElse(0) * greatestScale;
    }

    /** Kept above zero, since a capsule needs a radius. */
    double limitScale(float value) {
        return Math.max(greatestScale / 1000, Math.min(greatestScale, value));
    }

    @Override
    public List<Definition> dependencies() {
        List<Definition> all = new ArrayList<>(List.of(level, position, facing, CARRIER));
        all.addAll(byKind.keySet());
        motions.forEach(motion -> all.addAll(motion.uses()));
        return all;
    }

    @Override
    public void writeTo(SettingsWriter out) {
        out.put("uses", dependencies())
                .put("scale", Stream.ofNullable(scale).toList())
                .put("greatestScale", greatestScale);
        byKind.forEach((kind, body) -> body.writeTo(out.put("archetype", kind.name())));
        motions.forEach(motion -> motion.writeTo(out));
        levelZones.forEach(zone -> zone.writeTo(out));
    }

    /** Collects the parts. Calls that take several values add to what earlier calls gave. */
    public static final class Builder {
        private final Level level;
        private final Map<Archetype, List<Part>> parts = new LinkedHashMap<>();
        private final List<Motion> motions = new ArrayList<>();
        private final List<Zone> levelZones = new ArrayList<>();
        private VectorVariable position = POSITION;
        private FloatVariable facing = FACING;
        private @Nullable Attribute scale;
        private float greatestScale = 1;

        private Builder(Level level) {
            this.level = level;
        }

        /** The game's own variable in the place of {@link #POSITION}. A vector of two makes the game flat. */
        public Builder position(VectorVariable vector) {
            position = vector;
            return this;
        }

        /** The game's own angle in the place of {@link #FACING}, in any unit. */
        public Builder facing(FloatVariable angle) {
            Limits.require(angle.isAngle(), angle + " cannot be the facing. Declare it with Variable.ofAngle.");
            facing = angle;
            return this;
        }

        /** Multiplies the size of each actor's parts by a public attribute, as for a potion of growth. A value above the greatest counts as that. */
        public Builder scaledBy(Attribute attribute, float greatest) {
            scale = attribute;
            greatestScale = Limits.positive("The greatest scale", greatest);
            return this;
        }

        /** Gives an archetype up to 64 hitboxes and zones, and either a mover or a projectile. A mover without hitboxes gets its own capsule as one, named "body". */
        public Builder add(Archetype archetype, Part... added) {
            List<Part> all = new ArrayList<>(parts.getOrDefault(archetype, List.of()));
            all.addAll(List.of(added));
            long moving = Body.only(all, Mover.class).count()
                    + Body.only(all, Projectile.class).count();
            Limits.require(moving <= 1, archetype + " has more than one mover or projectile. Give it one.");
            Limits.require(
                    all.size() - moving <= Limits.HITBOXES,
                    archetype + " has more than " + Limits.HITBOXES + " hitboxes and zones.");
            parts.put(archetype, all);
            return this;
        }

        /** Adds up to 1,024 forced motions. Each moves any mover on which its ability or effect is running. */
        public Builder motions(Motion... added) {
            Limits.require(
                    motions.size() + added.length <= Limits.MOTIONS,
                    "A game can have at most " + Limits.MOTIONS + " motions.");
            motions.addAll(List.of(added));
            return this;
        }

        /** Up to 1,024 zones that lie in the level. */
        public Builder zones(Zone... added) {
            Limits.require(
                    levelZones.size() + added.length <= Limits.ZONES,
                    "A level can have at most " + Limits.ZONES + " zones.");
            for (Zone zone : added) {
                Limits.require(
                        zone.filter.side == Filter.Side.ANY && zone.condition == TagQuery.ALWAYS,
                        "The level's zone of " + zone.effect
                                + " has no holder to have tags or a team. Give it to an archetype.");
            }
            levelZones.addAll(List.of(added));
            return this;
        }

        /** Checks that need the rules are made later, when the rules are built. */
        public Bodies build() {
            return new Bodies(this);
        }
    }
}

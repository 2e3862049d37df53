package dev.precast.bodies;

import dev.precast.bodies.internal.Scenery;
import dev.precast.effect.Effect;
import dev.precast.id.SettingsWriter;
import dev.precast.tag.TagQuery;
import java.util.List;

/**
 * An effect that holds on each actor while one of its hitboxes is in a shape: an aura around an actor, or a swamp in the level. Each actor applies the
 * effect to itself in its own step, so its player predicts walking in and out, and the effect's source is that actor. Zones with one effect do not stack.
 */
public final class Zone implements Part {
    final Shape shape;
    final Effect effect;
    final Filter filter;
    final TagQuery condition;

    private Zone(Shape shape, Effect effect, Filter filter, TagQuery condition) {
        this.shape = shape;
        this.effect = effect;
        this.filter = filter;
        this.condition = condition;
    }

    /**
     * A zone for everyone, its holder included.
     *
     * @param shape in its holder's own frame, or for a zone of the level, in the world's
     * @param effect a lasting one that is {@code notSaved()}. On leaving, an actor loses only what the zone applied.
     */
    public static Zone of(Shape shape, Effect effect) {
        return new Zone(shape, effect, Filter.ANYONE, TagQuery.ALWAYS);
    }

    /** A copy for only these actors. The holder counts as its own ally. */
    public Zone affecting(Filter chosen) {
        Limits.require(
                chosen.layers == Scenery.ALL_LAYERS && chosen.side != Filter.Side.NOBODY,
                "A zone meets only actors, so its filter can choose no layers or scenery.");
        return new Zone(shape, effect, chosen, condition);
    }

    /** A copy that is on only while its holder's tags match. */
    public Zone when(TagQuery query) {
        return new Zone(shape, effect, filter, condition.and(query));
    }

    void writeTo(SettingsWriter out) {
        shape.writeTo(out.put("zone", List.of(effect)));
        filter.writeTo(out);
        condition.writeTo(out, "when");
    }
}

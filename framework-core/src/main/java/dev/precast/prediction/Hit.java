package dev.precast.prediction;

import dev.precast.attribute.Attribute;
import dev.precast.effect.Effect;
import dev.precast.id.ActorId;
import dev.precast.tag.Tag;
import dev.precast.variable.Payload;
import org.jspecify.annotations.Nullable;

/** An effect that predicted code aimed at another actor, or the verdict on one. Immutable. Not for games to implement. */
public interface Hit {
    /** The server's step made no such hit. */
    Tag MISSED = Tag.of("Hit.Missed");

    /** The server's step made no such hit, and the player's view was older than the rewind limit. It is under MISSED. */
    Tag VIEW_TOO_OLD = Tag.of("Hit.Missed.ViewTooOld");

    /** A parry, an immunity, a requirement, a full stack or a hook turned it away. */
    Tag RESISTED = Tag.of("Hit.Resisted");

    /** The victim had despawned or respawned since it was seen. */
    Tag VICTIM_GONE = Tag.of("Hit.VictimGone");

    /** The client lost the attacker or its connection before the verdict came. The hit may have landed. */
    Tag UNANSWERED = Tag.of("Hit.Unanswered");

    /** The same in a hit and its verdict, and unique on this machine. */
    long id();

    /** The actor whose step made it, which may be a projectile. */
    ActorId attacker();

    /** The actor that it was aimed at. */
    ActorId victim();

    /** What it applies. */
    Effect effect();

    /** The effect's public variables as the spec set them, such as a point of impact for the hit marker. */
    Payload payload();

    /** The tick at which it was made, as first known here. */
    long tick();

    /** Whether it was first reported before the server confirmed it. */
    boolean isPredicted();

    /** Why it was cancelled: one of the tags above. Null otherwise. */
    @Nullable
    Tag reason();

    /**
     * In a confirmation, the change that the effect and its follow-ups on application made to the attribute's base
     * value as it landed: negative for lost health. It is rounded as observers get it. It is zero unless the attribute is public and the attacker still
     * sees the victim.
     */
    float applied(Attribute attribute);
}

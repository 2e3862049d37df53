package dev.precast.internal.save;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.precast.id.ActorId;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Translates the actor ids in a save. Its ids belong to the world that saved it. An actor that was not in that world
 * has the id zero, with its identity in a second field, such as {@code sourceIdentity} beside {@code source}.
 */
final class SavedIds {
    private static final String IDENTITY = "Identity";

    private final Saves saves;
    private final long savedId;
    private final long newId;
    private final @Nullable UnaryOperator<ActorId> others;

    /** Empty before version 3. */
    private final OptionalLong savedWorld;

    SavedIds(Part save, Saves saves, long newId, @Nullable UnaryOperator<ActorId> others) {
        this.saves = saves;
        this.newId = newId;
        this.others = others;
        savedId = save.get("id").whole(1, Long.MAX_VALUE);
        savedWorld = wide(save.get("world"));
    }

    private static OptionalLong wide(Part part) {
        return part.isPresent() ? OptionalLong.of(part.wide()) : OptionalLong.empty();
    }

    /** The saved actor's identities, newest first. */
    List<Long> identities(Part formerly) {
        List<Long> all = new ArrayList<>();
        savedWorld.ifPresent(world -> all.add(world + savedId));
        formerly.items().forEach(identity -> all.add(identity.wide()));
        return all.subList(0, Math.min(all.size(), SaveText.MAX_IDENTITIES));
    }

    /** The id in this world, or zero for no actor. */
    long actor(Part holder, String key) {
        long saved = savedId(holder, key);
        if (saved == savedId) {
            return newId;
        }
        if (saved != 0 && others != null) {
            return Math.max(0, others.apply(new ActorId(saved)).value());
        }
        OptionalLong identity = identity(holder, key);
        return identity.isPresent() ? saves.find(identity.getAsLong()) : 0;
    }

    /** The identity of an actor that is not in this world, and may be restored later. */
    OptionalLong absent(Part holder, String key) {
        OptionalLong identity = identity(holder, key);
        return identity.isPresent() && actor(holder, key) == 0 ? identity : OptionalLong.empty();
    }

    /** Empty if the game passed its own translation of ids, which takes priority. */
    OptionalLong identity(Part holder, String key) {
        long saved = savedId(holder, key);
        if (saved == 0) {
            return wide(holder.get(key + IDENTITY));
        }
        return others == null && savedWorld.isPresent()
                ? OptionalLong.of(savedWorld.getAsLong() + saved)
                : OptionalLong.empty();
    }

    private static long savedId(Part holder, String key) {
        return holder.get(key).isPresent() ? holder.get(key).whole(0, Long.MAX_VALUE) : 0;
    }

    /** Rewrites an id in a carried copy into the form that a save of this world uses. */
    void rewrite(Part holder, String key, ObjectNode copy) {
        if (holder.get(key).isPresent()) {
            copy.put(key, actor(holder, key)).remove(key + IDENTITY);
            absent(holder, key).ifPresent(identity -> putAbsent(copy, key, identity));
        }
    }

    static void putAbsent(ObjectNode out, String key, long identity) {
        out.put(key + IDENTITY, Long.toString(identity));
    }
}

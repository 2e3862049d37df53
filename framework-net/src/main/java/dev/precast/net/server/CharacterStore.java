package dev.precast.net.server;

import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Keeps characters for any number of servers, and lets one at a time hold each. {@code CharacterStores}, in
 * {@code framework-operations}, makes one for a folder or for PostgreSQL. Implement it only for another kind of
 * database.
 *
 * <p>Servers call a store from several threads of their own, so its methods may block. An identity is up to 256 bytes
 * of UTF-8 with no NUL. It is untrusted text, and two identities that differ in any way are two characters.
 */
public interface CharacterStore {
    /** How long a holder keeps its characters after the start of its last renewal. */
    Duration lease();

    /**
     * A character's JSON as it was last written, whoever holds it; null only if it has never been written. A server loads a
     * character with this after acquiring it, so it must see every write that has succeeded. Never answer from a cache or a replica.
     */
    byte @Nullable [] read(String identity) throws IOException;

    /** A new holder for one server. This must not block. */
    Holder newHolder();

    /**
     * One server's access to the store. The server renews before any other call, and makes one call at a time for each
     * identity.
     */
    interface Holder {
        /**
         * Starts the lease anew, for all that it holds.
         *
         * @return whether the lease was still running by the store's clock. If it was not, other holders may have taken characters.
         */
        boolean renew() throws IOException;

        /** By identity, the request for each of its characters that another holder wants. The server asks after each renewal. */
        Map<String, String> requests() throws IOException;

        /**
         * Takes a character that is free, is its own already, or belongs to a holder whose lease has ended. Otherwise it
         * leaves the request for that holder.
         *
         * @param request empty for a login, and otherwise names a transfer. An empty one that is waiting must not be replaced.
         * @return the fence that each write must show, which is higher than any that this holder was given for the character
         *     before; empty if another holder has the character
         */
        OptionalLong acquire(String identity, String request) throws IOException;

        /**
         * Replaces the character whole, and returns once that is durable. A write that has thrown must never take effect after a later
         * call.
         *
         * @return false, having changed nothing, if the character has been taken since this fence was given
         */
        boolean write(String identity, long fence, byte[] character) throws IOException;

        /** Frees the character, and drops its request. It does nothing unless this holder has it. */
        void release(String identity) throws IOException;

        /** Ends the lease. */
        void close() throws IOException;
    }
}

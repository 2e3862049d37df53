package dev.precast.operations;

import dev.precast.net.server.CharacterStore;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Characters as rows. Each call is a statement or two that commit by themselves, so a paused server holds no lock. Leases run on the
 * database's clock.
 *
 * <p>A statement that has timed out may still run later. So a holder numbers its calls, and a row refuses a number that is not higher
 * than its {@code serial}.
 */
final class PostgresStore implements CharacterStore {
    /** The lock keeps servers that start together from racing. With the tables there, no right to create is needed. */
    private static final String CREATE = """
            DO $$ BEGIN
              PERFORM pg_advisory_xact_lock(hashtext('precast_characters'));
              IF to_regclass('precast_characters') IS NULL THEN
                CREATE TABLE IF NOT EXISTS precast_holders (id text PRIMARY KEY, expires timestamptz NOT NULL);
                CREATE TABLE IF NOT EXISTS precast_characters (
                  identity text COLLATE "C" PRIMARY KEY, saved bytea,
                  holder text, fence bigint NOT NULL DEFAULT 0, serial bigint NOT NULL DEFAULT 0, request text);
                CREATE INDEX IF NOT EXISTS precast_requests ON precast_characters (holder) WHERE request IS NOT NULL;
              END IF;
              DELETE FROM precast_holders WHERE expires < now() - interval '1 hour';
            END $$""";

    /** A commit must be on disk before it is reported, also in a database that is set not to wait for that. */
    private static final String DURABLY = """
            CASE WHEN current_setting('synchronous_commit') = 'off' THEN set_config('synchronous_commit', 'on', true) END""";

    private static final String RENEW = """
            WITH before AS (SELECT expires > now() AS running FROM precast_holders WHERE id = ?)
            INSERT INTO precast_holders AS h VALUES (?, now() + ? * interval '1 millisecond')
            ON CONFLICT (id) DO UPDATE SET expires = greatest(h.expires, excluded.expires)
            RETURNING coalesce((SELECT running FROM before), false),\s""" + DURABLY;

    private static final String REQUESTS =
            "SELECT identity, request FROM precast_characters WHERE holder = ? AND request IS NOT NULL";

    private static final String LOOK = """
            SELECT fence, holder <> ? AND EXISTS (SELECT FROM precast_holders WHERE id = holder AND expires > now())
            FROM precast_characters WHERE identity = ?""";

    private static final String ASK = """
            UPDATE precast_characters SET request = ?
            WHERE identity = ? AND fence = ? AND holder IS NOT NULL AND (request IS NULL OR request NOT IN ('', ?))""";

    /** Succeeds only if nobody has taken the character since the LOOK query. */
    private static final String TAKE = """
            INSERT INTO precast_characters AS c (identity, holder, fence, serial) VALUES (?, ?, ?, ?)
            ON CONFLICT (identity) DO UPDATE
            SET holder = excluded.holder, fence = excluded.fence, serial = excluded.serial, request = NULL
            WHERE c.fence = excluded.fence - 1
            RETURNING fence,\s""" + DURABLY;

    private static final String WRITE = """
            UPDATE precast_characters SET saved = ?, serial = ?
            WHERE identity = ? AND holder = ? AND fence = ? AND serial < ?
            RETURNING\s""" + DURABLY;

    private static final String RELEASE = """
            UPDATE precast_characters SET holder = NULL, request = NULL WHERE identity = ? AND holder = ? AND serial < ?""";

    private static final int LEAST_TIMEOUT_MILLIS = 5000;

    @FunctionalInterface
    private interface Work<T> {
        T with(Connection connection) throws SQLException;
    }

    @FunctionalInterface
    private interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    private record Look(long fence, boolean isHeldByAnother) {}

    private final DataSource database;
    private final Duration lease;

    PostgresStore(DataSource database, Duration lease) throws IOException {
        this.database = database;
        this.lease = lease;
        connect(connection -> update(connection, CREATE));
    }

    @Override
    public Duration lease() {
        return lease;
    }

    @Override
    public byte @Nullable [] read(String identity) throws IOException {
        List<byte[]> saved = connect(connection -> query(
                connection,
                row -> row.getBytes(1),
                "SELECT saved FROM precast_characters WHERE identity = ? AND saved IS NOT NULL",
                identity));
        return saved.isEmpty() ? null : saved.get(0);
    }

    @Override
    public Holder newHolder() {
        return new PostgresHolder();
    }

    private <T> T connect(Work<T> work) throws IOException {
        try (Connection connection = database.getConnection()) {
            connection.setAutoCommit(true);
            // A dead connection must leave time to renew over another.
            connection.setNetworkTimeout(Runnable::run, (int) Math.max(LEAST_TIMEOUT_MILLIS, lease.toMillis() / 3));
            return work.with(connection);
        } catch (SQLException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    private static int update(Connection connection, String sql, Object... values) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            bind(statement, values);
            return statement.executeUpdate();
        }
    }

    private static <T> List<T> query(Connection connection, RowReader<T> reader, String sql, Object... values)
            throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            bind(statement, values);
            List<T> all = new ArrayList<>();
            try (ResultSet rows = statement.executeQuery()) {
                while (rows.next()) {
                    all.add(reader.read(rows));
                }
            }
            return all;
        }
    }

    private static void bind(PreparedStatement statement, Object[] values) throws SQLException {
        for (int i = 0; i < values.length; i++) {
            statement.setObject(i + 1, values[i]);
        }
    }

    private final class PostgresHolder implements Holder {
        private final String id = UUID.randomUUID().toString();
        private final AtomicLong lastSerial = new AtomicLong();

        @Override
        public boolean renew() throws IOException {
            return connect(connection -> query(connection, row -> row.getBoolean(1), RENEW, id, id, lease.toMillis()))
                    .get(0);
        }

        @Override
        public Map<String, String> requests() throws IOException {
            Map<String, String> requests = new HashMap<>();
            connect(connection -> query(connection, row -> Map.entry(row.getString(1), row.getString(2)), REQUESTS, id))
                    .forEach(request -> requests.put(request.getKey(), request.getValue()));
            return requests;
        }

        @Override
        public OptionalLong acquire(String identity, String request) throws IOException {
            List<Long> taken = connect(connection -> {
                Look look =
                        query(connection, row -> new Look(row.getLong(1), row.getBoolean(2)), LOOK, id, identity)
                                .stream()
                                .findFirst()
                                .orElse(new Look(0, false));
                if (look.isHeldByAnother) {
                    update(connection, ASK, request, identity, look.fence, request);
                    return List.of();
                }
                return query(
                        connection,
                        row -> row.getLong(1),
                        TAKE,
                        identity,
                        id,
                        look.fence + 1,
                        lastSerial.incrementAndGet());
            });
            return taken.isEmpty() ? OptionalLong.empty() : OptionalLong.of(taken.get(0));
        }

        @Override
        public boolean write(String identity, long fence, byte[] character) throws IOException {
            long serial = lastSerial.incrementAndGet();
            return !connect(connection ->
                            query(connection, row -> true, WRITE, character, serial, identity, id, fence, serial))
                    .isEmpty();
        }

        @Override
        public void release(String identity) throws IOException {
            connect(connection -> update(connection, RELEASE, identity, id, lastSerial.incrementAndGet()));
        }

        @Override
        public void close() throws IOException {
            connect(connection -> update(connection, "DELETE FROM precast_holders WHERE id = ?", id));
        }
    }
}

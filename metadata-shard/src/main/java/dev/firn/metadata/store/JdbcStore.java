package dev.firn.metadata.store;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import dev.firn.columnar.error.ErrorCode;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.postgresql.Driver;
import org.postgresql.ds.PGSimpleDataSource;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteDataSource;

/** The metadata store on SQLite or PostgreSQL. Opening it makes its tables, or brings them up to date. */
public final class JdbcStore implements MetadataStore {
    private static final String LOCK_COUNTER = "UPDATE counter SET schema_version = schema_version";
    private static final int CONNECTIONS = 8;
    private static final int BUSY_TIMEOUT_MILLIS = 60_000;
    private static final int PAGE_CACHE_KIB = 16 * 1024;
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(4);
    private static final int ANSWER_TIMEOUT_SECONDS = 120;
    private static final int ROWS_PER_FETCH = 10_000;

    /** Closing a pooled connection undoes an open transaction. */
    private final HikariDataSource pool;

    private final String lockStatement;
    private final Map<Connection, PreparedStatements> prepared = new ConcurrentHashMap<>();
    /** This process's writers queue here, since SQLite's own wait is a sleep and another try. */
    private final ReentrantLock writeTurn = new ReentrantLock(true);

    private JdbcStore(HikariConfig config, String lockStatement) {
        this.pool = new HikariDataSource(config);
        this.lockStatement = lockStatement;
    }

    /** For the nodes of one machine. */
    public static JdbcStore sqlite(Path file) {
        SQLiteConfig settings = new SQLiteConfig();
        settings.setJournalMode(SQLiteConfig.JournalMode.WAL);
        settings.setSynchronous(SQLiteConfig.SynchronousMode.FULL);
        settings.enableFullSync(true); // On macOS, a plain fsync stops at the drive's cache.
        settings.setBusyTimeout(BUSY_TIMEOUT_MILLIS);
        settings.setCacheSize(-PAGE_CACHE_KIB);
        settings.setGetGeneratedKeys(false);
        SQLiteDataSource source = new SQLiteDataSource(settings);
        source.setUrl("jdbc:sqlite:" + file.toUri());
        return open(poolOf(source), LOCK_COUNTER);
    }

    /** For nodes on several machines. The password may also be in the URL, which no message repeats. */
    public static JdbcStore postgres(String url, @Nullable String password) {
        Properties given =
                url.startsWith("jdbc:postgresql:") && !url.matches("[^?]*@.*") ? Driver.parseURL(url, null) : null;
        if (given == null) {
            throw ErrorCode.BAD_ARGUMENT.error(
                    "The metadata store's URL must look like jdbc:postgresql://host:5432/database?user=name.");
        }
        PGSimpleDataSource source = new PGSimpleDataSource();
        source.setApplicationName("firn");
        source.setSocketTimeout(ANSWER_TIMEOUT_SECONDS);
        source.setTcpKeepAlive(true);
        source.setDefaultRowFetchSize(ROWS_PER_FETCH);
        source.setUrl(url);
        if (password != null) {
            source.setPassword(password);
        }
        HikariConfig config = poolOf(source);
        config.setConnectionTimeout(CONNECT_TIMEOUT.toMillis());
        config.setValidationTimeout(CONNECT_TIMEOUT.toMillis() / 2);
        config.setTransactionIsolation("TRANSACTION_READ_COMMITTED");
        config.setConnectionInitSql(
                "SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'");
        // A node that freezes, or is cut off, while it holds the counter row must not stop the others.
        return open(config, "SET LOCAL idle_in_transaction_session_timeout = '5s'; " + LOCK_COUNTER);
    }

    private static HikariConfig poolOf(DataSource source) {
        HikariConfig config = new HikariConfig();
        config.setPoolName("metadata");
        config.setDataSource(source);
        config.setMaximumPoolSize(CONNECTIONS);
        config.setMinimumIdle(1);
        return config;
    }

    private static JdbcStore open(HikariConfig config, String lockStatement) {
        JdbcStore store;
        try {
            store = new JdbcStore(config, lockStatement);
        } catch (RuntimeException e) {
            Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
            throw ErrorCode.STORAGE_FAILURE.error("The metadata store cannot be opened: " + cause.getMessage(), cause);
        }
        try {
            // Nodes that start together race to make the first table.
            MetadataStore patient = new RetryingStore(store, Duration.ofMillis(100));
            patient.read(Migrations::prepare);
            patient.write(Migrations::apply);
            return store;
        } catch (RuntimeException e) {
            store.close();
            throw e;
        }
    }

    @Override
    public <T> T read(Function<Sql, T> work) {
        return connected((_, sql) -> work.apply(sql));
    }

    @Override
    public <T> T write(Function<Sql, T> work) {
        writeTurn.lock();
        try {
            return connected((connection, sql) -> {
                connection.setAutoCommit(false);
                // The pool undoes a failed transaction only if one of its own statements ran in it.
                try (Statement lock = connection.createStatement()) {
                    lock.execute(lockStatement);
                }
                T result = work.apply(sql);
                sql.flush();
                connection.commit();
                return result;
            });
        } finally {
            writeTurn.unlock();
        }
    }

    private interface Work<T> {
        T run(Connection connection, Sql sql) throws SQLException;
    }

    private <T> T connected(Work<T> work) {
        try (Connection connection = pool.getConnection()) {
            Connection physical = connection.unwrap(Connection.class);
            PreparedStatements statements = prepared.get(physical);
            if (statements == null) {
                prepared.values().removeIf(PreparedStatements::isDisconnected);
                statements = new PreparedStatements(physical);
                prepared.put(physical, statements);
            }
            boolean succeeded = false;
            try {
                T result = work.run(connection, new Sql(connection, statements));
                succeeded = true;
                return result;
            } finally {
                statements.endCall(succeeded);
            }
        } catch (SQLException | StoreException e) {
            // After a restart of the server, the other connections are dead too.
            if (!pool.isClosed()) {
                pool.getHikariPoolMXBean().softEvictConnections();
            }
            throw e instanceof StoreException known ? known : Sql.failure(e);
        }
    }

    @Override
    public void close() {
        pool.close();
    }
}

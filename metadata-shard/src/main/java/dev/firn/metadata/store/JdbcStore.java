package dev.firn.metadata.store;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteDataSource;

/** The metadata store on a JDBC database. */
public final class JdbcStore implements MetadataStore {
    private static final int CONNECTIONS = 8;
    private static final int BUSY_TIMEOUT_MILLIS = 60_000;
    private static final int PAGE_CACHE_KIB = 16 * 1024;

    /** Closing a pooled connection closes its statements and undoes an open transaction. */
    private final HikariDataSource pool;
    /** This process's writers queue here, since SQLite's own wait is a sleep and another try. */
    private final ReentrantLock writeTurn = new ReentrantLock(true);

    private JdbcStore(HikariDataSource pool) {
        this.pool = pool;
    }

    /** Opens the SQLite database in that file, making it or bringing its tables up to date as needed. */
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
        HikariConfig config = new HikariConfig();
        config.setPoolName("metadata");
        config.setDataSource(source);
        config.setMaximumPoolSize(CONNECTIONS);
        config.setMinimumIdle(1);
        JdbcStore store = new JdbcStore(new HikariDataSource(config));
        try {
            store.read(Migrations::prepare);
            store.write(Migrations::apply);
            return store;
        } catch (RuntimeException e) {
            store.close();
            throw e;
        }
    }

    @Override
    public <T> T read(Function<Sql, T> work) {
        try (Connection connection = pool.getConnection()) {
            return work.apply(new Sql(connection));
        } catch (SQLException e) {
            throw Sql.failure(e);
        }
    }

    @Override
    public <T> T write(Function<Sql, T> work) {
        writeTurn.lock();
        try (Connection connection = pool.getConnection()) {
            connection.setAutoCommit(false);
            Sql sql = new Sql(connection);
            sql.update("UPDATE counter SET schema_version = schema_version");
            T result = work.apply(sql);
            connection.commit();
            return result;
        } catch (SQLException e) {
            throw Sql.failure(e);
        } finally {
            writeTurn.unlock();
        }
    }

    @Override
    public void close() {
        pool.close();
    }
}

package dev.firn.ops.failure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firn.ops.node.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A mixed load that knows what must be true afterwards. Its sessions insert, move money in transactions and audit the
 * books, and log in again whenever they fail.
 */
final class Bank implements AutoCloseable {
    private static final int ACCOUNTS = 10;
    private static final int SUCCESSES_AS_PROGRESS = 3;
    private static final Duration PROGRESS_LIMIT = Duration.ofMinutes(2);
    private static final Duration PAUSE = Duration.ofMillis(20);

    /** What a session does over and over. Each time has an id of its own. */
    private interface Action {
        void run(Connection connection, long id) throws SQLException;
    }

    private record Workload(Action action, Set<Long> acknowledged, Semaphore progress) {
        Workload(Action action) {
            this(action, ConcurrentHashMap.newKeySet(), new Semaphore(0));
        }
    }

    private final Workload inserts = new Workload(Bank::insert);
    private final Workload transfers = new Workload(Bank::transfer);
    private final Workload audits = new Workload((connection, _) -> audit(connection));
    private final AtomicLong ids = new AtomicLong();
    private final ExecutorService threads =
            Executors.newCachedThreadPool(Thread.ofPlatform().daemon().factory());
    private final List<Future<?>> sessions = new ArrayList<>();
    private final Set<String> errors = ConcurrentHashMap.newKeySet();

    Bank(Connection connection) throws SQLException {
        try (connection) {
            Sql.execute(
                    connection,
                    "create database bank max_partition_rows = 2",
                    "create table events (id int, part int)",
                    "create table journal (id int, account int)",
                    "create table accounts as select seq4() as account, 0::int as balance"
                            + " from table(generator(rowcount => " + ACCOUNTS + "))");
        }
    }

    /** Starts a session of each kind. */
    void addSessions(Callable<Connection> login) {
        for (Workload workload : List.of(inserts, transfers, audits)) {
            sessions.add(threads.submit(() -> keepWorking(workload, login)));
        }
    }

    private Void keepWorking(Workload workload, Callable<Connection> login) throws Exception {
        while (true) {
            Connection connection = null;
            try {
                connection = login.call();
                Sql.execute(connection, "use database bank");
                while (true) {
                    long id = ids.incrementAndGet();
                    workload.action().run(connection, id);
                    workload.acknowledged().add(id);
                    workload.progress().release();
                    Thread.sleep(PAUSE);
                }
            } catch (SQLException failure) {
                errors.add(failure.getErrorCode() + " "
                        + String.valueOf(failure.getMessage()).replaceAll("[0-9a-f-]{4,}", "#"));
                Thread.sleep(PAUSE.multipliedBy(10));
            } finally {
                logOutInBackground(connection);
            }
        }
    }

    /** The driver keeps trying for minutes to log out of a dead node. */
    private static void logOutInBackground(@Nullable Connection connection) {
        Thread.startVirtualThread(new FutureTask<>(() -> {
            if (connection != null) {
                connection.close();
            }
            return true;
        }));
    }

    /** Waits until every kind of work succeeds again, which also shows that a dead node's locks are gone. */
    void awaitProgress(String after) throws InterruptedException {
        Instant start = Instant.now();
        List<Workload> workloads = List.of(inserts, audits, transfers);
        workloads.forEach(workload -> workload.progress().drainPermits());
        List<Long> millis = new ArrayList<>();
        for (Workload workload : workloads) {
            boolean progressed =
                    workload.progress().tryAcquire(SUCCESSES_AS_PROGRESS, PROGRESS_LIMIT.toSeconds(), TimeUnit.SECONDS);
            assertThat(sessions)
                    .filteredOn(Future::isDone)
                    .map(Future::exceptionNow)
                    .isEmpty();
            assertThat(progressed)
                    .as("progress after %s; errors so far: %s", after, errors)
                    .isTrue();
            millis.add(Duration.between(start, Instant.now()).toMillis());
        }
        System.out.println("After " + after + ", inserts, reads and transactions had resumed by " + millis + " ms");
    }

    /** Nothing acknowledged is lost, nothing appears twice, and no transaction is there in part. */
    void verify(Connection connection) throws SQLException {
        Set<Long> inserted = Set.copyOf(inserts.acknowledged());
        Set<Long> transferred = Set.copyOf(transfers.acknowledged());
        try (connection) {
            Sql.execute(connection, "use database bank");
            audit(connection);
            assertThat(ids(connection, "select id from events group by id having count(*) <> 3"))
                    .isEmpty();
            assertThat(Set.copyOf(ids(connection, "select id from events"))).containsAll(inserted);
            assertThat(ids(connection, "select id from journal"))
                    .doesNotHaveDuplicates()
                    .containsAll(transferred);
        }
        assertThat(sessions)
                .filteredOn(Future::isDone)
                .map(Future::exceptionNow)
                .isEmpty();
        assertThat(errors).as("internal errors").noneMatch(error -> error.startsWith("603 "));
    }

    /** Three rows, which take two partitions. */
    private static void insert(Connection connection, long id) throws SQLException {
        Sql.execute(connection, "insert into events values (%1$d, 1), (%1$d, 2), (%1$d, 3)".formatted(id));
    }

    private static void transfer(Connection connection, long id) throws SQLException {
        long account = 1 + id % (ACCOUNTS - 1);
        Sql.execute(
                connection,
                "begin",
                "update accounts set balance = balance - " + id + " where account = 0",
                "insert into journal values (" + id + ", " + account + ")",
                "update accounts set balance = balance + " + id + " where account = " + account,
                "commit");
    }

    /** One statement sees one moment, at which the balances must cancel out and agree with the journal. */
    private static void audit(Connection connection) throws SQLException {
        String books = """
                select count(*), sum(balance), count_if(account <> 0 and balance <> coalesce(credits, 0))
                from accounts left join (select account, sum(id) as credits from journal group by account)
                using (account)
                """;
        assertThat(Sql.numbers(connection, books)).containsExactly(ACCOUNTS, 0, 0);
    }

    private static List<Long> ids(Connection connection, String sql) throws SQLException {
        return Sql.rows(connection, sql).stream()
                .map(row -> ((Number) row.getFirst()).longValue())
                .toList();
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }
}

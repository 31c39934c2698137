package dev.firn.ops;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firn.ops.node.NodeProcess;
import dev.firn.ops.node.Sql;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Sessions write side by side while their node is killed again and again. */
class KillTest {
    private static final int KILLS = Integer.getInteger("kills", 3);
    private static final int ACCOUNTS = 10;
    private static final int COMMITS_BEFORE_A_KILL = 8;

    /** What a session does over and over. Each time has an id of its own. */
    private interface Action {
        void run(Connection connection, long id) throws SQLException;
    }

    private record Workload(Action action, Set<Long> acknowledged, Semaphore progress) {
        Workload(Action action) {
            this(action, ConcurrentHashMap.newKeySet(), new Semaphore(0));
        }
    }

    private final AtomicLong ids = new AtomicLong();
    private final Workload inserts = new Workload(KillTest::insert);
    private final Workload transfers = new Workload(KillTest::transfer);
    private final Workload audits = new Workload((connection, _) -> audit(connection));

    @Test
    void nothingAcknowledgedIsLostDoubledOrSeenInPart(@TempDir Path data) throws Exception {
        List<Future<?>> sessions = new ArrayList<>();
        Random random = new Random(1);
        try (ExecutorService threads = Executors.newCachedThreadPool()) {
            for (int round = 0; round < KILLS; round++) {
                try (NodeProcess node = TestProcesses.node(data)) {
                    if (round == 0) {
                        createTables(node);
                    }
                    AtomicBoolean killed = new AtomicBoolean();
                    for (Workload workload : List.of(inserts, inserts, transfers, transfers, audits)) {
                        Connection connection = connect(node);
                        sessions.add(threads.submit(() -> repeat(workload, connection, killed)));
                    }
                    awaitProgress(sessions);
                    Thread.sleep(random.nextInt(200));
                    killed.set(true);
                    node.kill();
                }
            }
        }
        for (Future<?> session : sessions) {
            session.get();
        }

        try (NodeProcess node = TestProcesses.node(data);
                Connection connection = connect(node)) {
            audit(connection);
            assertThat(ids(connection, "select id from events group by id having count(*) <> 3"))
                    .isEmpty();
            assertThat(ids(connection, "select distinct id from events")).containsAll(inserts.acknowledged());
            assertThat(ids(connection, "select id from journal"))
                    .doesNotHaveDuplicates()
                    .containsAll(transfers.acknowledged());
        }
    }

    private static void createTables(NodeProcess node) throws SQLException, IOException {
        try (Connection connection = node.connect()) {
            Sql.execute(
                    connection,
                    "create database bank max_partition_rows = 2",
                    "create table events (id int, part int)",
                    "create table journal (id int, account int)",
                    "create table accounts as select seq4() as account, 0::int as balance"
                            + " from table(generator(rowcount => " + ACCOUNTS + "))");
        }
    }

    private static Connection connect(NodeProcess node) throws SQLException, IOException {
        Connection connection = node.connect();
        Sql.execute(connection, "use database bank");
        return connection;
    }

    private @Nullable Void repeat(Workload workload, Connection connection, AtomicBoolean killed) throws SQLException {
        try {
            while (true) {
                long id = ids.incrementAndGet();
                workload.action().run(connection, id);
                workload.acknowledged().add(id);
                workload.progress().release();
            }
        } catch (SQLException failure) {
            if (!killed.get()) {
                throw failure;
            }
            return null;
        }
    }

    /** Progress after a kill also shows that the dead node's locks are gone. */
    private void awaitProgress(List<Future<?>> sessions) throws Exception {
        for (Workload workload : List.of(inserts, transfers, audits)) {
            workload.progress().drainPermits();
            boolean progressed = workload.progress().tryAcquire(COMMITS_BEFORE_A_KILL, 1, TimeUnit.MINUTES);
            assertThat(sessions)
                    .filteredOn(session -> session.state() == Future.State.FAILED)
                    .map(Future::exceptionNow)
                    .isEmpty();
            assertThat(progressed).as("progress").isTrue();
        }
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
        assertThat(Sql.numbers(connection, """
                        select count(*), sum(balance), count_if(account <> 0 and balance <> coalesce(credits, 0))
                        from accounts left join (select account, sum(id) as credits from journal group by account)
                        using (account)
                        """)).containsExactly(ACCOUNTS, 0, 0);
    }

    private static List<Long> ids(Connection connection, String sql) throws SQLException {
        return Sql.rows(connection, sql).stream()
                .map(row -> ((Number) row.getFirst()).longValue())
                .toList();
    }
}

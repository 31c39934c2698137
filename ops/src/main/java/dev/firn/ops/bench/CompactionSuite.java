package dev.firn.ops.bench;

import dev.firn.ops.node.Sql;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.locks.LockSupport;

/** What the compactor does for a table of single-row inserts, and what background work does to queries. */
final class CompactionSuite {
    private static final int INSERTS = 10_000;
    private static final int CLIENTS = 8;
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(90);
    private static final int SAMPLES = 200;
    private static final String SCAN = "select tag, count(*), sum(amount) from %s group by tag";
    private static final String WIDE_ROWS = """
            select seq4() as id, uniform(0, 99, random(1)) as tag, uniform(0, 1000000, random(2)) as amount,
                randstr(12, random(3)) as note
            from table(generator(rowcount => %d))""";

    private CompactionSuite() {}

    static void run(Workbench bench) throws IOException, SQLException {
        try (Sandbox sandbox = Sandbox.open(bench, List.of())) {
            bench.report().heading("Compaction in the background");
            trickle(bench, sandbox);
            interference(bench, sandbox.engines().firn());
        }
    }

    private static void trickle(Workbench bench, Sandbox sandbox) throws IOException, SQLException {
        Connection firn = sandbox.engines().firn();
        Sql.execute(firn, "create table trickle (id int, tag int, amount int)");
        List<CompletableFuture<Void>> clients = new ArrayList<>();
        for (int client = 0; client < CLIENTS; client++) {
            Engines session = sandbox.connectAgain();
            int first = client;
            clients.add(CompletableFuture.runAsync(() -> insertRows(session, first), Thread.ofPlatform()::start));
        }
        clients.forEach(CompletableFuture::join);
        Sql.execute(firn, "create table bulk as select * from trickle");
        long start = System.nanoTime();
        while (partitions(firn) > 4 && System.nanoTime() - start < LONGEST_WAIT.toNanos()) {
            LockSupport.parkNanos(Duration.ofMillis(500).toNanos());
        }
        bench.report()
                .figure(
                        "Time to settle after 10,000 inserts",
                        (System.nanoTime() - start) / 1e9,
                        " s",
                        Target.atMost(60, " s"));
        Times settled = new Times();
        Times bulk = new Times();
        for (int sample = 0; sample < 5 * SAMPLES; sample++) {
            settled.add(Times.millis(() -> Sql.rows(firn, SCAN.formatted("trickle"))));
            bulk.add(Times.millis(() -> Sql.rows(firn, SCAN.formatted("bulk"))));
        }
        bench.report()
                .figure(
                        "Scan time then, against a bulk load",
                        settled.median() / bulk.median(),
                        "x",
                        Target.atMost(1.1, "x"));
    }

    private static void insertRows(Engines session, int first) {
        try (session) {
            for (int id = first; id < INSERTS; id += CLIENTS) {
                Sql.execute(
                        session.firn(),
                        "insert into trickle values (%d, %d, %d)".formatted(id, id % 7, id * 31 % 1000));
            }
        } catch (SQLException e) {
            throw new CompletionException(e);
        }
    }

    private static long partitions(Connection firn) throws SQLException {
        return number(
                firn, "select parse_json(system$clustering_information('trickle', '(id)')):total_partition_count::int");
    }

    /** The same query in turn with maintenance paused and running, while there is folding and reclustering to do. */
    private static void interference(Workbench bench, Connection firn) throws SQLException {
        Sql.execute(
                firn,
                "alter account set pause_maintenance = true",
                "create table queried as " + WIDE_ROWS.formatted(4_000_000),
                "create table worn max_partition_rows = 200000 as " + WIDE_ROWS.formatted(10_000_000),
                "create table shuffled max_partition_rows = 200000 as select * from worn",
                "alter table shuffled cluster by (amount)",
                "delete from worn where id % 4 = 0");
        Times alone = new Times();
        Times disturbed = new Times();
        sample(firn, new Times());
        sample(firn, alone);
        Sql.execute(firn, "alter account set pause_maintenance = false");
        // The actors rest for two seconds between rounds.
        LockSupport.parkNanos(Duration.ofMillis(2100).toNanos());
        sample(firn, disturbed);
        String unfinished = "select system$clustering_depth('shuffled')::int";
        if (number(firn, unfinished) <= 1) {
            bench.report().failure("Queries during background work", "the work ended before the queries did");
        }
        bench.report()
                .figure(
                        "Median query while both actors work, against alone",
                        disturbed.median() / alone.median(),
                        "x",
                        Target.atMost(1.3, "x"));
    }

    private static void sample(Connection firn, Times times) throws SQLException {
        for (int sample = 0; sample < SAMPLES; sample++) {
            times.add(Times.millis(() -> Sql.rows(firn, SCAN.formatted("queried"))));
        }
    }

    private static long number(Connection firn, String query) throws SQLException {
        return Long.parseLong(String.valueOf(Sql.rows(firn, query).getFirst().getFirst()));
    }
}

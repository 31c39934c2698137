package dev.firn.ops.bench;

import dev.firn.ops.node.Sql;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.locks.LockSupport;

/** What the reclusterer achieves by itself, and what that costs. */
final class ClusteringSuite {
    private static final int APPENDS = 200;
    private static final int ROWS_PER_APPEND = 10_000;
    private static final int MAX_DEPTH = 8;
    private static final double SORTED_DEPTH = 1.5;
    private static final Duration POLL = Duration.ofMillis(100);
    private static final Duration PATIENCE = Duration.ofMinutes(10);

    /** Longer than the wait after which a table counts as quiet. */
    private static final Duration QUIET = Duration.ofSeconds(25);

    private ClusteringSuite() {}

    static void run(Workbench bench) throws IOException, SQLException {
        try (Sandbox sandbox = Sandbox.open(bench, List.of())) {
            Connection firn = sandbox.engines().firn();
            shuffledTable(bench, firn);
            appends(bench.report(), firn);
        }
    }

    private static void shuffledTable(Workbench bench, Connection firn) throws SQLException {
        long rows = bench.settings().labRows;
        bench.report().heading(String.format(Locale.ROOT, "Reclustering %,d shuffled rows", rows));
        Sql.execute(firn, """
                create table shuffled max_partition_rows = %d as
                select seq4() as order_id, dateadd(day, uniform(0, 1825, random()), '2021-01-01'::date) as order_date,
                    uniform(1, 6000, random()) as customer_id,
                    array_construct('web', 'app', 'marketplace', 'wholesale')[uniform(0, 3, random())]::varchar as channel,
                    uniform(500, 50000, random()) / 100 as amount
                from table(generator(rowcount => %d))""".formatted(Math.clamp(rows / 10, 1, 2_000_000), rows));
        Times sorting = new Times();
        for (int run = 0; run < 2; run++) {
            sorting.add(Times.millis(() ->
                    Sql.execute(firn, "create or replace table sorted as select * from shuffled order by order_date")));
        }
        double reclustering = Times.millis(() -> {
            Sql.execute(firn, "alter table shuffled cluster by (order_date)");
            awaitDepth(firn, "shuffled", SORTED_DEPTH);
        });
        bench.report().figure("Sorted CREATE TABLE AS", sorting.median(), " ms", Target.NONE);
        bench.report()
                .figure(
                        "From CLUSTER BY until sorted, against that",
                        reclustering / sorting.median(),
                        "x",
                        Target.atMost(2, "x"));
        bench.report().figure("Average depth", depth(firn, "shuffled"), "", Target.atMost(SORTED_DEPTH, ""));
    }

    private static void appends(Report report, Connection firn) throws SQLException {
        report.heading(APPENDS + " appends of a full partition each");
        for (String table : List.of("random_keys", "rising_keys")) {
            Sql.execute(
                    firn, "create table " + table + " (k int) cluster by (k) max_partition_rows = " + ROWS_PER_APPEND);
        }
        String rows = " from table(generator(rowcount => " + ROWS_PER_APPEND + "))";
        double deepest = 0;
        for (int append = 0; append < APPENDS; append++) {
            Sql.execute(
                    firn,
                    "insert into random_keys select uniform(0, 1000000000, random())" + rows,
                    "insert into rising_keys select " + append * ROWS_PER_APPEND + " + seq4()" + rows);
            deepest = Math.max(deepest, awaitDepth(firn, "random_keys", MAX_DEPTH));
        }
        LockSupport.parkNanos(QUIET.toNanos());
        report.figure("Shuffled: greatest average depth once caught up", deepest, "", Target.atMost(MAX_DEPTH, ""));
        report.figure("Shuffled: average depth once quiet", depth(firn, "random_keys"), "", Target.NONE);
        report.figure("Shuffled: rewrites of each row", rewritesPerRow(firn, "random_keys"), "", Target.atMost(4, ""));
        report.figure(
                "In key order: rewrites of each row", rewritesPerRow(firn, "rising_keys"), "", Target.atMost(0, ""));
    }

    private static double awaitDepth(Connection firn, String table, double wanted) throws SQLException {
        Instant deadline = Instant.now().plus(PATIENCE);
        for (double depth = depth(firn, table); ; depth = depth(firn, table)) {
            if (depth <= wanted) {
                return depth;
            } else if (Instant.now().isAfter(deadline)) {
                throw new SQLException("Table " + table + " still has an average depth of " + depth + ".");
            }
            LockSupport.parkNanos(POLL.toNanos());
        }
    }

    private static double depth(Connection firn, String table) throws SQLException {
        return ((Number) Sql.rows(firn, "select system$clustering_depth('" + table + "')")
                        .getFirst()
                        .getFirst())
                .doubleValue();
    }

    private static double rewritesPerRow(Connection firn, String table) throws SQLException {
        long rewritten = Sql.numbers(
                firn,
                "select zeroifnull(sum(num_rows_reclustered)) from table(information_schema.automatic_clustering_history(table_name => '"
                        + table + "'))")[0];
        return (double) rewritten / APPENDS / ROWS_PER_APPEND;
    }
}

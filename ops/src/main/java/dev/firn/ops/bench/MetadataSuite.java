package dev.firn.ops.bench;

import dev.firn.ops.node.Sql;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;

/** Firn against itself: small work should not slow down as a table grows a hundredfold. */
final class MetadataSuite {
    private static final int GROWTH = 100;
    private static final int ROWS_PER_PARTITION = 10;
    private static final int PARTITIONS_PER_INSERT = 10_000;
    private static final Target ABOUT_A_SECOND = Target.atMost(1500, " ms");

    private MetadataSuite() {}

    static void run(Workbench bench) throws IOException, SQLException {
        int many = bench.settings().partitions;
        int few = many / GROWTH;
        try (Sandbox sandbox = Sandbox.open(bench, List.of())) {
            bench.report().heading(String.format(Locale.ROOT, "%,d partitions against %,d", many, few));
            Connection firn = sandbox.engines().firn();
            createTable(firn, "few", few);
            createTable(firn, "many", many);
            growth(bench, firn, "Pruned query", "select sum(amount) from %s where id = ?");
            growth(bench, firn, "One-row insert", "insert into %s values (-1, 0)");
            growth(bench, firn, "One-row update", "update %s set amount = amount + 1 where id = ?");
            double tableClone = Times.millis(() -> Sql.execute(firn, "create table cloned clone many"));
            bench.report().figure("Clone of the large table", tableClone, " ms", ABOUT_A_SECOND);

            Sql.execute(firn, "create database wide");
            for (int table = 0; table < few; table++) {
                Sql.execute(firn, "create table t" + table + " as select " + table + " as id");
            }
            double databaseClone = Times.millis(() -> Sql.execute(firn, "create database cloned clone wide"));
            bench.report().figure("Clone of a database of " + few + " tables", databaseClone, " ms", ABOUT_A_SECOND);
        }
    }

    private static void createTable(Connection firn, String name, int partitions) throws SQLException {
        Sql.execute(
                firn,
                "create table " + name + " (id bigint, amount bigint) max_partition_rows = " + ROWS_PER_PARTITION);
        for (long done = 0; done < partitions; done += PARTITIONS_PER_INSERT) {
            long rows = Math.min(PARTITIONS_PER_INSERT, partitions - done) * ROWS_PER_PARTITION;
            Sql.execute(
                    firn,
                    "insert into %s select seq8() + %d as id, seq8() from table(generator(rowcount => %d)) order by id"
                            .formatted(name, done * ROWS_PER_PARTITION, rows));
        }
    }

    private static void growth(Workbench bench, Connection firn, String name, String sql) throws SQLException {
        // Each run asks for another row, since a node remembers how it pruned.
        int rows = bench.settings().partitions / GROWTH * ROWS_PER_PARTITION;
        AtomicInteger turn = new AtomicInteger();
        UnaryOperator<String> on =
                table -> sql.replace("%s", table).replace("?", Integer.toString(turn.getAndIncrement() % rows));
        List<Times> times = Times.alternately(
                bench.settings(), () -> Sql.rows(firn, on.apply("few")), () -> Sql.rows(firn, on.apply("many")));
        double few = times.get(0).median();
        double many = times.get(1).median();
        String label = String.format(Locale.ROOT, "%s, %.1f ms against %.1f", name, many, few);
        bench.report().figure(label, many / few, "x", Target.atMost(3, "x"));
    }
}

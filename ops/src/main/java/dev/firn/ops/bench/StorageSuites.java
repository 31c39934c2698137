package dev.firn.ops.bench;

import dev.firn.ops.data.CsvTable;
import dev.firn.ops.data.DataSet;
import dev.firn.ops.node.Folders;
import dev.firn.ops.node.Sql;
import dev.firn.ops.node.TemporaryFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/** How fast data goes in, and how small it becomes. */
final class StorageSuites {
    private static final int MAX_LOAD_RUNS = 3;
    static final String LINEITEM_TOTALS = "select count(*), sum(l_orderkey), sum(l_extendedprice),"
            + " count(distinct l_shipdate), sum(length(l_comment)), sum(length(l_shipmode)) from lineitem";

    private StorageSuites() {}

    /** DuckDB reads the file where it lies. Firn's client must upload it first, which is shown both ways. */
    static void load(Workbench bench) throws IOException, SQLException {
        CsvTable table = bench.tpch().table("lineitem");
        long megabytes = Files.size(table.generate(() -> {})) / 1_000_000;
        try (Sandbox sandbox = Sandbox.open(bench, List.of("-Xmx2g"))) {
            bench.report().heading("Loading lineitem from " + megabytes + " MB of CSV, in a 2 GB heap");
            Engines engines = sandbox.engines();
            Times copy = new Times();
            Times putAndCopy = new Times();
            Times duckDb = new Times();
            for (int run = 0; run <= Math.min(bench.settings().runs, MAX_LOAD_RUNS); run++) {
                engines.executeOnBoth(table.createStatement(""));
                double putMillis = Times.millis(() -> Sql.execute(engines.firn(), table.putStatement()));
                double copyMillis = Times.millis(() -> Sql.execute(engines.firn(), table.copyStatement()));
                copy.add(copyMillis);
                putAndCopy.add(putMillis + copyMillis);
                duckDb.add(
                        Times.millis(() -> Sql.execute(engines.duckDb(), table.duckDbCopyStatement(), "checkpoint")));
            }
            bench.report().comparison("COPY", copy, duckDb, Target.atLeast(1.5, "x"));
            bench.report().comparison("PUT and COPY", putAndCopy, duckDb, Target.NONE);
            engines.difference(LINEITEM_TOTALS)
                    .ifPresent(difference -> bench.report().failure("COPY", difference));
        }
    }

    static void size(Workbench bench) throws IOException, SQLException {
        DataSet data = bench.tpch();
        try (Engines engines = bench.read(data);
                TemporaryFolder parquet = bench.temporaryFolder()) {
            bench.report().heading("Stored size, TPC-H scale " + bench.settings().scale);
            for (CsvTable table : data.tables()) {
                String file = Sql.literal(parquet.path().resolve(table.name() + ".parquet"));
                Sql.execute(
                        engines.duckDb(),
                        "copy " + table.name() + " to " + file + " (format parquet, compression zstd)");
            }
            double firnMegabytes = tableBytes(engines) / 1e6;
            double parquetMegabytes = Folders.size(parquet.path()) / 1e6;
            bench.report().figure("Firn", firnMegabytes, " MB", Target.NONE);
            bench.report().figure("Parquet with zstd, written by DuckDB", parquetMegabytes, " MB", Target.NONE);
            bench.report().figure("Firn against Parquet", firnMegabytes / parquetMegabytes, "x", Target.atMost(1, "x"));
        }
    }

    private static long tableBytes(Engines engines) throws SQLException {
        try (Statement statement = engines.firn().createStatement();
                ResultSet tables = statement.executeQuery("show tables")) {
            long bytes = 0;
            while (tables.next()) {
                bytes += tables.getLong("bytes");
            }
            return bytes;
        }
    }
}

package dev.firn.ops.bench;

import dev.firn.ops.node.TemporaryFolder;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** Runs the chosen suites. A missed target is reported; only an error or a differing answer fails the command. */
@Command(
        name = "bench",
        description = "Time Firn and DuckDB in turn on the same data, and check that their answers agree.",
        footer = {
            "%nSuites:",
            "  scan      TPC-H queries 1 and 6",
            "  lab       A filter and a GROUP BY on unsorted orders; a query of one block",
            "  load      CSV load, in a 2 GB heap",
            "  size      Stored bytes, against Parquet with zstd",
            "  files     CSV, JSON and Parquet loads, of one file and of 1,000; Parquet unload",
            "  tpch      All 22 TPC-H queries, and planning's share of their time",
            "  reports   Reporting queries on the TPC-DS tables",
            "  events    Text, JSON, distinct counts and windows on a wide event log",
            "  rides     An analyst's twenty questions to a taxi firm's tables",
            "  functions Each family of functions, over ten million rows",
            "  nightly   Bytes written by fourteen nights of updates, and scans after them",
            "  compaction  Scans after 10,000 single-row inserts; queries during background work",
            "  changes   CREATE TABLE AS, sort, UPDATE, DELETE, MERGE",
            "  inserts   16 clients committing one row at a time",
            "  clients   Short queries from 1, 8 and 64 clients",
            "  fetch     Ten million rows through the driver, from a node with a 512 MB heap",
            "  clustering  The reclusterer on a shuffled table, and over 200 appends",
            "  cluster   TPC-H on two nodes against one, each on its own core",
            "  metadata  Queries, commits and clones with very many partitions and tables"
        },
        mixinStandardHelpOptions = true,
        sortOptions = false)
public final class BenchCommand implements Callable<Integer> {
    private enum Suite {
        SCAN,
        LAB,
        LOAD,
        SIZE,
        FILES,
        TPCH,
        REPORTS,
        EVENTS,
        RIDES,
        FUNCTIONS,
        NIGHTLY,
        COMPACTION,
        CHANGES,
        INSERTS,
        CLIENTS,
        FETCH,
        CLUSTERING,
        CLUSTER,
        METADATA
    }

    @Parameters(paramLabel = "SUITE", description = "The suites to run (default: scan lab load size).")
    private List<Suite> suites = new ArrayList<>();

    @Mixin
    private Settings settings = new Settings();

    @Override
    public Integer call() throws IOException, SQLException {
        settings.validate();
        try (TemporaryFolder temporary = new TemporaryFolder("firn-bench");
                Workbench bench =
                        new Workbench(settings, Objects.requireNonNullElse(settings.data, temporary.path()))) {
            for (Suite suite : suites.isEmpty() ? EnumSet.range(Suite.SCAN, Suite.SIZE) : suites) {
                run(suite, bench);
            }
            return bench.report().hasFailures() ? 1 : 0;
        }
    }

    private static void run(Suite suite, Workbench bench) throws IOException, SQLException {
        switch (suite) {
            case SCAN -> QuerySuites.scan(bench);
            case LAB -> QuerySuites.lab(bench);
            case TPCH -> QuerySuites.tpch(bench);
            case REPORTS -> QuerySuites.reports(bench);
            case EVENTS -> QuerySuites.events(bench);
            case RIDES -> QuerySuites.rides(bench);
            case LOAD -> StorageSuites.load(bench);
            case FILES -> FileSuite.run(bench);
            case SIZE -> StorageSuites.size(bench);
            case FUNCTIONS -> FunctionSuite.run(bench);
            case COMPACTION -> CompactionSuite.run(bench);
            case NIGHTLY -> NightlySuite.run(bench);
            case CLUSTERING -> ClusteringSuite.run(bench);
            case CLUSTER -> ClusterSuite.run(bench);
            case CHANGES -> ChangeSuite.run(bench);
            case INSERTS -> ChangeSuite.inserts(bench);
            case CLIENTS -> ClientSuites.shortQueries(bench);
            case FETCH -> ClientSuites.fetch(bench);
            case METADATA -> MetadataSuite.run(bench);
        }
    }
}

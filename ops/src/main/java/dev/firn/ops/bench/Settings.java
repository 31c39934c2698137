package dev.firn.ops.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code firn bench}. */
final class Settings {
    @Option(names = "--scale", description = "The TPC-H and TPC-DS scale factor (default: ${DEFAULT-VALUE}).")
    double scale = 1;

    @Option(names = "--lab-rows", paramLabel = "N", description = "Rows in the lab suite (default: ${DEFAULT-VALUE}).")
    long labRows = 20_000_000;

    @Option(
            names = "--event-rows",
            paramLabel = "N",
            description = "Rows in the event log (default: ${DEFAULT-VALUE}).")
    long eventRows = 50_000_000;

    @Option(names = "--trips", paramLabel = "N", description = "Trips in the rides suite (default: ${DEFAULT-VALUE}).")
    long trips = 10_000_000;

    @Option(
            names = "--function-rows",
            paramLabel = "N",
            description = "Rows in the functions suite (default: ${DEFAULT-VALUE}).")
    long functionRows = 10_000_000;

    @Option(
            names = "--partitions",
            paramLabel = "N",
            description = "Partitions of the metadata suite's large table (default: ${DEFAULT-VALUE}).")
    int partitions = 100_000;

    @Option(names = "--queries", paramLabel = "N", split = ",", description = "Only these queries of a suite.")
    List<Integer> queries = new ArrayList<>();

    @Option(names = "--runs", paramLabel = "N", description = "Timed runs of each (default: ${DEFAULT-VALUE}).")
    int runs = 7;

    @Option(
            names = "--warm-up",
            paramLabel = "SECONDS",
            description = "Time spent repeating a query before its timed runs (default: ${DEFAULT-VALUE}).")
    double warmUpSeconds = 5;

    @Option(
            names = "--data",
            paramLabel = "DIR",
            description = "Keep generated files and loaded tables here for reuse.")
    @Nullable
    Path data;

    @Option(names = "--node-data", paramLabel = "DIR", description = "Firn's data folder (default: firn, in --data).")
    @Nullable
    Path nodeData;

    @Option(names = "--query-memory", paramLabel = "SIZE", description = "Both engines' query budget, such as 2g.")
    @Nullable
    String queryMemory;

    @Option(names = "-J", paramLabel = "FLAG", description = "A flag for Firn's JVM, such as -J-Xmx8g.")
    List<String> jvmOptions = new ArrayList<>();

    @Option(
            names = "-N",
            paramLabel = "OPTION",
            description = "An option for Firn's node, such as -N--storage=s3://bucket.")
    List<String> nodeOptions = new ArrayList<>();

    void validate() throws IOException {
        if (!(scale >= 0.001)
                || runs < 1
                || LongStream.of(labRows, eventRows, trips, functionRows).anyMatch(rows -> rows < 1)
                || partitions < 100) {
            throw new IOException("The least values are --scale 0.001, --runs 1, 1 row and --partitions 100.");
        }
        if (queries.stream().anyMatch(query -> query < 1)) {
            throw new IOException("--queries takes numbers from 1.");
        }
    }
}

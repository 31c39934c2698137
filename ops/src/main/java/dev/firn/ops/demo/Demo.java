package dev.firn.ops.demo;

import dev.firn.ops.data.Tpch;
import dev.firn.ops.node.NodeProcess;
import dev.firn.ops.node.TemporaryFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Starts a node, and gives the tour on it. */
@Command(
        name = "demo",
        description = "Load TPC-H data, prune it, undo a mistake, clone it, and see the storage bill.",
        mixinStandardHelpOptions = true)
public final class Demo implements Callable<Integer> {
    @Option(names = "--scale", description = "The TPC-H scale factor (default: ${DEFAULT-VALUE}).")
    private double scale = 0.5;

    @Option(names = "--data", paramLabel = "DIR", description = "Keep the tables in this new folder, to explore later.")
    private @Nullable Path data;

    @Override
    public Integer call() throws IOException, SQLException {
        if (!(scale >= 0.001)) {
            throw new IOException("--scale must be at least 0.001.");
        }
        if (data != null && Files.exists(data)) {
            throw new IOException(data + " exists. The demo keeps its tables in a new folder of its own.");
        }
        Screen screen = new Screen();
        screen.title("Firn: a warehouse with Snowflake's storage model, on your own machine");
        screen.chapter("Start a node");
        Instant start = Instant.now();
        try (TemporaryFolder temporary = new TemporaryFolder("firn-demo");
                NodeProcess node = new NodeProcess(
                        Objects.requireNonNullElse(data, temporary.path().resolve("node")), List.of(), List.of());
                Connection connection = node.connect()) {
            screen.done(
                    "Logged in to " + node.url() + " with Snowflake's own JDBC driver",
                    Duration.between(start, Instant.now()));
            new Tour(screen, node, connection)
                    .give(Tpch.dataSet(temporary.path(), scale).table("lineitem"), scale);
        }
        screen.title("Your turn");
        screen.say(data == null ? """
                        bin/firn demo --data tour   this tour again, keeping its tables
                        bin/firn sql                a SQL shell on a node of your own
                        bin/firn bench              Firn and DuckDB side by side
                        """ : "bin/firn sql --data " + data + " --database " + Tour.DATABASE);
        return 0;
    }
}

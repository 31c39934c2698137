package dev.firn.ops.bench;

import dev.firn.ops.data.CsvTable;
import dev.firn.ops.data.DataSet;
import dev.firn.ops.data.EventLog;
import dev.firn.ops.data.MixedValues;
import dev.firn.ops.data.PruningLab;
import dev.firn.ops.data.Rides;
import dev.firn.ops.data.Tpcds;
import dev.firn.ops.data.Tpch;
import dev.firn.ops.node.NodeProcess;
import dev.firn.ops.node.Sql;
import dev.firn.ops.node.TemporaryFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the suites share: the data folder, the report, and a node whose tables are loaded once and only read. */
final class Workbench implements AutoCloseable {
    private static final String LOADED_MARK = "all_tables_loaded";

    private final Settings settings;
    private final Path folder;
    private final Report report = new Report(System.out);
    private @Nullable NodeProcess readingNode;

    Workbench(Settings settings, Path folder) {
        this.settings = settings;
        this.folder = folder.toAbsolutePath();
    }

    Settings settings() {
        return settings;
    }

    Report report() {
        return report;
    }

    DataSet tpch() {
        return tpch(settings.scale);
    }

    DataSet tpch(double scale) {
        return Tpch.dataSet(folder, scale);
    }

    DataSet tpcds() {
        return Tpcds.dataSet(folder, settings.scale);
    }

    DataSet events() {
        return EventLog.dataSet(folder, settings.eventRows);
    }

    DataSet rides() {
        return Rides.dataSet(folder, settings.trips);
    }

    DataSet mixedValues() {
        return MixedValues.dataSet(folder, settings.functionRows);
    }

    DataSet lab() {
        return PruningLab.dataSet(folder, settings.labRows);
    }

    TemporaryFolder temporaryFolder() throws IOException {
        return new TemporaryFolder(folder, "temporary");
    }

    NodeProcess startNode(Path data, List<String> jvmOptions, String... nodeFlags) throws IOException {
        List<String> flags = new ArrayList<>(List.of(nodeFlags));
        flags.addAll(settings.nodeOptions);
        if (settings.queryMemory != null) {
            flags.addAll(List.of("--query-memory", settings.queryMemory));
        }
        return new NodeProcess(
                data,
                Stream.concat(jvmOptions.stream(), settings.jvmOptions.stream()).toList(),
                flags);
    }

    /** Its tables are kept for the next run. */
    NodeProcess startCluster(int nodes, List<String> jvmOptions) throws IOException {
        return NodeProcess.cluster(
                Objects.requireNonNullElse(settings.nodeData, folder.resolve("firn-cluster")),
                nodes,
                Stream.concat(jvmOptions.stream(), settings.jvmOptions.stream()).toList());
    }

    /** Generates and loads whatever is not there yet. */
    Engines read(DataSet data) throws IOException, SQLException {
        Path duckDbFile = folder.resolve(data.name() + ".duckdb");
        if (!Files.exists(duckDbFile)) {
            loadDuckDb(data, duckDbFile);
        }
        Connection firn = Engines.connectFirn(readingNode(), data.name());
        if (loadIfMissing(data, firn)) {
            // A node that has just loaded the tables would start with a grown heap.
            firn.close();
            close();
            firn = Engines.connectFirn(readingNode(), data.name());
        }
        Connection duckDb = Engines.connectDuckDb(duckDbFile, true);
        if (settings.queryMemory != null) {
            String limit = settings.queryMemory.replaceFirst("(?i)i?b?$", "iB");
            Sql.execute(duckDb, "set memory_limit = " + Sql.literal(limit));
        }
        return new Engines(firn, duckDb);
    }

    NodeProcess readingNode() throws IOException {
        if (readingNode == null) {
            readingNode = startNode(Objects.requireNonNullElse(settings.nodeData, folder.resolve("firn")), List.of());
        }
        return readingNode;
    }

    private void loadDuckDb(DataSet data, Path file) throws IOException, SQLException {
        System.err.println("Generating " + data.name() + " and loading it into DuckDB");
        try (TemporaryFolder drafts = temporaryFolder()) {
            Path draft = drafts.path().resolve("draft.duckdb");
            try (Connection duckDb = Engines.connectDuckDb(draft, false)) {
                for (CsvTable table : data.tables()) {
                    table.loadIntoDuckDb(duckDb);
                }
                Sql.execute(duckDb, data.derivations().toArray(String[]::new));
                Sql.execute(duckDb, "checkpoint");
            }
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        }
    }

    /** Gives whether it had to. */
    static boolean loadIfMissing(DataSet data, Connection firn) throws IOException, SQLException {
        if (!Sql.rows(firn, "show tables like '" + LOADED_MARK + "'").isEmpty()) {
            return false;
        }
        System.err.println("Loading " + data.name() + " into Firn");
        for (CsvTable table : data.tables()) {
            table.loadIntoFirn(firn);
        }
        Sql.execute(firn, data.derivations().toArray(String[]::new));
        Sql.execute(firn, "create table " + LOADED_MARK + " (unused int)");
        return true;
    }

    @Override
    public void close() {
        if (readingNode != null) {
            readingNode.close();
            readingNode = null;
        }
    }
}

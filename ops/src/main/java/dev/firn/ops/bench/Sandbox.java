package dev.firn.ops.bench;

import dev.firn.ops.node.NodeProcess;
import dev.firn.ops.node.TemporaryFolder;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/** Both engines, empty, for a suite that writes. Closing it deletes their files. */
record Sandbox(TemporaryFolder folder, NodeProcess node, Engines engines) implements AutoCloseable {
    private static final String DATABASE = "bench";

    static Sandbox open(Workbench bench, List<String> jvmOptions, String... nodeFlags)
            throws IOException, SQLException {
        TemporaryFolder folder = bench.temporaryFolder();
        NodeProcess node = bench.startNode(folder.path().resolve("firn"), jvmOptions, nodeFlags);
        Connection duckDb = Engines.connectDuckDb(folder.path().resolve("sandbox.duckdb"), false);
        return new Sandbox(folder, node, new Engines(Engines.connectFirn(node, DATABASE), duckDb));
    }

    /** Another session of each. */
    Engines connectAgain() throws SQLException, IOException {
        return new Engines(
                Engines.connectFirn(node, DATABASE),
                Engines.connectDuckDb(folder.path().resolve("sandbox.duckdb"), false));
    }

    @Override
    public void close() throws SQLException, IOException {
        try (folder;
                node) {
            engines.close();
        }
    }
}

package dev.firn.server.support;

import dev.firn.server.cluster.Peering;
import dev.firn.server.node.DataFolder;
import dev.firn.server.node.Node;
import dev.firn.server.node.NodeConfig;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Three nodes inside the test process, which talk over loopback as separate ones would. */
public final class TestCluster {
    private static final int NODES = 3;

    private static @Nullable TestCluster shared;

    private final Path folder;
    private final List<Node> nodes = new ArrayList<>();

    private TestCluster() {
        try {
            folder = Files.createTempDirectory("firn-cluster");
            for (Peering peering : Peering.onLoopback(NODES, folder.resolve("cluster.p12"))) {
                String name = "node-" + nodes.size();
                NodeConfig alone = NodeConfig.local(new DataFolder(folder.resolve(name)), TestNode.PASSWORD);
                nodes.add(Node.start(alone.inCluster(name, peering, new DataFolder(folder)), Clock.systemUTC()));
            }
            for (int node = 0; node < NODES; node++) {
                awaitMembers(node);
            }
        } catch (IOException | SQLException | InterruptedException failure) {
            throw new IllegalStateException(failure);
        }
    }

    /** Starts it when first asked. */
    public static synchronized TestCluster shared() {
        if (shared == null) {
            shared = new TestCluster();
            Path folder = shared.folder;
            // Leaving the cluster in good order takes many seconds, and nothing here needs it.
            Runtime.getRuntime().addShutdownHook(new Thread(() -> Folders.delete(folder)));
        }
        return shared;
    }

    private void awaitMembers(int node) throws SQLException, InterruptedException {
        try (Connection connection = TestNode.connect(url(node), Map.of())) {
            for (int tries = 0; tries < 600; tries++) {
                if (TestNode.rows(connection, "show nodes").stream()
                                .filter(row -> row.contains("| UP |"))
                                .count()
                        == NODES) {
                    return;
                }
                Thread.sleep(100);
            }
        }
        throw new IllegalStateException("The nodes did not find each other");
    }

    public URI url(int node) {
        return nodes.get(node).url();
    }

    /** A session in a new, empty database, which spreads every query over the nodes. */
    public Connection connect(int node) throws SQLException {
        Connection connection = TestNode.connect(url(node), Map.of());
        TestNode.execute(
                connection,
                "create database " + TestNode.newDatabaseName(),
                "alter session set force_distribution = true, use_cached_result = false");
        return connection;
    }
}

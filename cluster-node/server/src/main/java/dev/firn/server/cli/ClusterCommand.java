package dev.firn.server.cli;

import dev.firn.server.cluster.Peering;
import dev.firn.server.launch.LocalCluster;
import dev.firn.server.node.DataFolder;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "cluster",
        description = "Run several nodes here, or prepare for several hosts.",
        mixinStandardHelpOptions = true)
final class ClusterCommand {
    private static final int MAX_LOCAL_NODES = 32;

    @Command(
            name = "up",
            description = "Run a cluster on this machine, in the foreground. The others run on when a node dies.",
            mixinStandardHelpOptions = true,
            showDefaultValues = true)
    int up(
            @Option(names = "--nodes", paramLabel = "N", defaultValue = "3", description = "How many processes.")
                    int nodes,
            @Option(
                            names = "--data",
                            paramLabel = "DIR",
                            defaultValue = NodeOptions.DEFAULT_DATA,
                            description = "Their folder.")
                    Path data,
            @Option(
                            names = "--port",
                            paramLabel = "P",
                            defaultValue = "" + NodeOptions.DEFAULT_PORT,
                            description = "The first node's port, or 0 for any.")
                    int port)
            throws IOException, InterruptedException {
        if (nodes < 1 || nodes > MAX_LOCAL_NODES || port < 0 || port + nodes > 65_536) {
            throw new IOException("--nodes must be from 1 to " + MAX_LOCAL_NODES + ", and every port at most 65535.");
        }
        DataFolder folder = new DataFolder(data);
        try (var _ = folder.lock();
                LocalCluster cluster = new LocalCluster(folder, nodes, port, Main.class.getName())) {
            Runtime.getRuntime().addShutdownHook(new Thread(cluster::close, "firn-stop"));
            Banner.print(cluster.start(), folder);
            cluster.supervise();
        }
        return 1;
    }

    @Command(
            name = "credentials",
            description = "Make the key that a cluster's members share. Copy it to each host, for its owner alone.",
            mixinStandardHelpOptions = true)
    int credentials(@Parameters(paramLabel = "FILE", description = "The file to write.") Path file) throws IOException {
        if (!Peering.createCredentials(file)) {
            throw new IOException(file + " exists, and a cluster may depend on it.");
        }
        System.out.println(
                "Wrote " + file + ". Start each node with --cluster-credentials " + file.getFileName() + ".");
        return 0;
    }
}

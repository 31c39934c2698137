package dev.firn.server.cli;

import dev.firn.server.launch.LocalCluster;
import dev.firn.server.node.HeapPacer;
import dev.firn.server.node.Node;
import dev.firn.server.node.NodeConfig;
import java.io.IOException;
import java.time.Clock;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
        name = "server",
        description = "Run one node in the foreground.",
        footer = "%nEach option can also be set in the environment, as in FIRN_QUERY_MEMORY=4g, or in the config file."
                + " So can admin-password and metadata-password, which have no flags.",
        defaultValueProvider = SettingSources.class,
        mixinStandardHelpOptions = true,
        sortOptions = false)
final class ServerCommand implements Callable<Integer> {
    private static final int REMOVED_STOP_SECONDS = 5;

    @Spec
    private @Nullable CommandSpec spec;

    @Mixin
    private NodeOptions options = new NodeOptions();

    private volatile boolean stopping;

    @Override
    public Integer call() throws IOException {
        NodeConfig config = options.toConfig(Objects.requireNonNull(spec));
        Node node = Node.start(config, Clock.systemUTC());
        HeapPacer.start();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(node), "firn-stop"));
        Banner.print(List.of(node.url()), config.data());
        if (options.signsItsOwnCertificate()) {
            System.out.println(
                    "  TLS    self-signed; have clients trust " + config.data().tlsCertificate());
        }
        node.awaitRemoval();
        if (stopping) {
            return 0;
        }
        System.err.println("firn: the other nodes gave this one up for dead. Start it again to rejoin them.");
        // Work that waits for the lost peers must not keep the node from starting again. Halting loses nothing.
        CompletableFuture.delayedExecutor(REMOVED_STOP_SECONDS, TimeUnit.SECONDS)
                .execute(() -> Runtime.getRuntime().halt(LocalCluster.REMOVED_STATUS));
        node.close();
        return LocalCluster.REMOVED_STATUS;
    }

    private void stop(Node node) {
        stopping = true;
        try (node) {
            node.drain();
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }
}

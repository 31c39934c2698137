package dev.firn.server.cli;

import dev.firn.server.node.DataFolder;
import dev.firn.server.node.Node;
import dev.firn.server.node.NodeConfig;
import dev.firn.server.shell.Connections;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "server",
        description = "Run one node in the foreground.",
        mixinStandardHelpOptions = true,
        sortOptions = false)
final class ServerCommand implements Callable<Integer> {
    static final String DEFAULT_DATA = "firn-data";

    @Option(names = "--data", paramLabel = "DIR", description = "The data folder (default: ${DEFAULT-VALUE}).")
    private Path data = Path.of(DEFAULT_DATA);

    @Option(names = "--port", description = "The port, or 0 for any free one (default: ${DEFAULT-VALUE}).")
    private int port = 8765;

    @Option(names = "--bind", paramLabel = "ADDRESS", description = "The address to listen on (default: 127.0.0.1).")
    private InetAddress bind = InetAddress.getLoopbackAddress();

    @Option(names = "--behind-tls-proxy", description = "State that a proxy encrypts traffic from other hosts.")
    private boolean behindTlsProxy;

    @Option(
            names = "--cache",
            paramLabel = "SIZE",
            converter = ByteSize.class,
            description = "Memory for cached column chunks, outside the heap (default: half of the heap's size).")
    private @Nullable Long cacheBytes;

    @Option(
            names = "--query-memory",
            paramLabel = "SIZE",
            converter = ByteSize.class,
            description = "Memory for all running queries, past which they spill to disk (default: half of the heap).")
    private @Nullable Long queryMemoryBytes;

    @Override
    public Integer call() throws IOException, InterruptedException {
        NodeConfig config = config();
        Node node = Node.start(config, Clock.systemUTC());
        Runtime.getRuntime().addShutdownHook(new Thread(node::close, "firn-stop"));
        DataFolder folder = config.data();
        System.out.println("Firn is ready at " + node.url());
        System.out.println("  Data   " + folder.root());
        System.out.println("  Login  ADMIN, with the password "
                + (folder.adminPassword().isPresent()
                        ? "in " + folder.adminPasswordFile()
                        : "that " + NodeConfig.ADMIN_PASSWORD_VARIABLE + " held at the first start"));
        System.out.println("  Shell  firn sql --data " + folder.root());
        System.out.println("  JDBC   " + Connections.jdbcUrl(node.url()));
        Thread.currentThread().join();
        return 0;
    }

    private NodeConfig config() throws IOException {
        if (port < 0 || port > 65_535) {
            throw new IOException("--port must be from 0 to 65535.");
        }
        if (!bind.isLoopbackAddress() && !behindTlsProxy) {
            throw new IOException("Firn speaks plain HTTP, so on " + bind.getHostAddress() + " passwords and data would"
                    + " cross the network unencrypted. Put a TLS proxy in front, and add --behind-tls-proxy.");
        }
        NodeConfig defaults = NodeConfig.local(new DataFolder(data), NodeConfig.adminPasswordFromEnvironment());
        long cache = Objects.requireNonNullElse(cacheBytes, defaults.cacheBytes());
        long queries = Objects.requireNonNullElse(queryMemoryBytes, defaults.queryMemoryBytes());
        // The JVM allows as much memory outside the heap as inside, and each needs room for other things.
        long limit = Runtime.getRuntime().maxMemory() / 4 * 3;
        if (Math.max(cache, queries) > limit) {
            throw new IOException("--cache and --query-memory can each be at most " + (limit >> 20)
                    + " MiB, three quarters of the heap. For a larger heap, set FIRN_JAVA_OPTS=-Xmx<size>.");
        }
        return new NodeConfig(
                defaults.data(),
                new InetSocketAddress(bind, port),
                defaults.adminPassword(),
                cache,
                queries,
                defaults.workerThreads());
    }
}

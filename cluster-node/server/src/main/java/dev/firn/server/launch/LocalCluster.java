package dev.firn.server.launch;

import dev.firn.server.cluster.Peering;
import dev.firn.server.node.DataFolder;
import dev.firn.server.node.NodeConfig;
import dev.firn.server.node.Stores;
import dev.firn.warehouse.cache.WarehouseCache;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The processes of {@code firn cluster up}. They share the stores in one folder, laid out as a lone node's are, and
 * each has a folder {@code node-K} inside it.
 */
public final class LocalCluster implements AutoCloseable {
    /** The exit status of a node that its peers gave up for dead, and that only needs to start again. */
    public static final int REMOVED_STATUS = 3;

    private static final double HEAP_PERCENTAGE_FOR_ALL = 50;
    private static final Duration CHECK_INTERVAL = Duration.ofMillis(200);

    private final DataFolder shared;
    private final int firstPort;
    private final String mainClass;
    private final List<Peering> peerings;
    private final @Nullable String adminPassword;
    private final Map<Integer, Process> running = new TreeMap<>();
    private boolean closed;

    /** The caller holds the folder's lock. */
    public LocalCluster(DataFolder shared, int nodes, int firstPort, String mainClass) throws IOException {
        this.shared = shared;
        this.firstPort = firstPort;
        this.mainClass = mainClass;
        peerings = Peering.onLoopback(nodes, shared.root().resolve("cluster.p12"));
        String given = NodeConfig.adminPasswordFromEnvironment();
        adminPassword = given == null && !Files.exists(shared.metadata())
                ? shared.generateAdminPassword()
                : Optional.ofNullable(given).orElse(shared.adminPassword().orElse(null));
    }

    /** Gives the nodes' addresses, once all are ready. */
    public List<URI> start() throws IOException, InterruptedException {
        // One process makes the stores, so that the others find them made.
        try (var _ = Stores.in(shared).openMetadata()) {
            System.out.println("Starting " + peerings.size() + " nodes");
        }
        List<Process> processes = new ArrayList<>();
        for (int node = 1; node <= peerings.size(); node++) {
            processes.add(launch(node));
        }
        List<URI> urls = new ArrayList<>();
        while (urls.size() < processes.size()) {
            if (!processes.stream().allMatch(Process::isAlive)) {
                throw new IOException("A node did not start.");
            }
            Thread.sleep(CHECK_INTERVAL.dividedBy(4));
            folder(urls.size() + 1).url().ifPresent(urls::add);
        }
        shared.publishUrl(urls.getFirst());
        return urls;
    }

    /** Returns when no node is left. */
    public void supervise() throws IOException, InterruptedException {
        while (checkNodes()) {
            Thread.sleep(CHECK_INTERVAL);
        }
    }

    private synchronized boolean checkNodes() throws IOException {
        for (int node : List.copyOf(running.keySet())) {
            Process process = Objects.requireNonNull(running.get(node));
            if (!process.isAlive()) {
                running.remove(node);
                Files.deleteIfExists(pidFile(node));
                System.err.println("firn: node " + node + " ended with status " + process.exitValue());
                if (process.exitValue() == REMOVED_STATUS) {
                    launch(node);
                }
            }
        }
        for (int node : running.keySet()) {
            Optional<URI> url = folder(node).url();
            if (url.isPresent()) {
                if (!url.equals(shared.url())) {
                    shared.publishUrl(url.get());
                }
                break;
            }
        }
        return !running.isEmpty();
    }

    private synchronized Process launch(int node) throws IOException {
        if (closed) {
            throw new IOException("The cluster is stopping.");
        }
        DataFolder own = folder(node);
        // Taking the lock clears an old address, and finds a node left over from a launcher that was killed.
        own.lock().close();
        ProcessBuilder builder = new ProcessBuilder(command(node))
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        if (adminPassword != null) {
            builder.environment().put(NodeConfig.ADMIN_PASSWORD_VARIABLE, adminPassword);
        }
        Process process = builder.start();
        running.put(node, process);
        Files.writeString(pidFile(node), process.pid() + "\n");
        return process;
    }

    private List<String> command(int node) {
        int nodes = peerings.size();
        Peering peering = peerings.get(node - 1);
        Stores stores = Stores.in(shared);
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
        command.add("-XX:MaxRAMPercentage=" + HEAP_PERCENTAGE_FOR_ALL / nodes);
        command.add("-XX:InitialRAMPercentage=" + HEAP_PERCENTAGE_FOR_ALL / nodes / 5);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), mainClass, "server"));
        command.add("--name=" + folder(node).root().getFileName());
        command.add("--data=" + folder(node).root());
        command.add("--port=" + (firstPort == 0 ? 0 : firstPort + node - 1));
        command.add("--cache=" + (WarehouseCache.defaultCapacity(shared.root()) >> 20) / nodes + "m");
        command.add("--metadata=" + stores.metadata());
        command.add("--storage=" + stores.storage());
        command.add("--cluster-credentials=" + peering.credentials());
        command.add("--cluster-address=" + text(peering.address()));
        command.add(
                "--seeds=" + peering.seeds().stream().map(LocalCluster::text).collect(Collectors.joining(",")));
        return command;
    }

    private static String text(InetSocketAddress address) {
        return address.getHostString() + ":" + address.getPort();
    }

    private DataFolder folder(int node) {
        return new DataFolder(shared.root().resolve("node-" + node));
    }

    private Path pidFile(int node) {
        return folder(node).root().resolve("pid");
    }

    @Override
    public synchronized void close() {
        closed = true;
        // Members that leave all at once wait in vain for each other's farewell, so the newest goes first.
        new TreeMap<>(running).descendingMap().forEach((node, process) -> {
            process.destroy();
            process.onExit()
                    .completeOnTimeout(process, 1, TimeUnit.MINUTES)
                    .join()
                    .destroyForcibly();
            pidFile(node).toFile().delete();
        });
        running.clear();
    }
}

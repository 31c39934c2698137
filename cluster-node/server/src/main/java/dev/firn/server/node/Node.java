package dev.firn.server.node;

import dev.firn.columnar.store.FolderStore;
import dev.firn.columnar.store.ObjectStore;
import dev.firn.gateway.Gateway;
import dev.firn.metadata.store.JdbcStore;
import dev.firn.services.NodeServices;
import dev.firn.services.api.SqlService;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Clock;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A running node. */
public final class Node implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Node.class);

    /** The newest first, which is the order in which they stop. */
    private final Deque<AutoCloseable> parts;

    private final URI url;

    private Node(Deque<AutoCloseable> parts, URI url) {
        this.parts = parts;
        this.url = url;
    }

    /** Returns when clients can connect. */
    public static Node start(NodeConfig config, Clock clock) throws IOException {
        Deque<AutoCloseable> parts = new ArrayDeque<>();
        try {
            return new Node(parts, startParts(config, clock, parts));
        } catch (IOException | RuntimeException failure) {
            stop(parts);
            throw failure;
        }
    }

    private static URI startParts(NodeConfig config, Clock clock, Deque<AutoCloseable> parts) throws IOException {
        DataFolder data = config.data();
        parts.push(data.lock());
        data.clearScratch();
        ObjectStore objects = new FolderStore(data.objects());
        JdbcStore metadata = JdbcStore.sqlite(data.metadata());
        parts.push(metadata);
        ClusterMember member = ClusterMember.start();
        parts.push(member);
        NodeServices services = NodeServices.start(
                member.system(),
                metadata,
                objects,
                clock,
                new NodeServices.Settings(
                        data.scratch(),
                        config.cacheBytes(),
                        config.queryMemoryBytes(),
                        config.workerThreads(),
                        List.of(),
                        () -> Objects.requireNonNullElseGet(config.adminPassword(), data::generateAdminPassword)));
        parts.push(services);
        Gateway gateway = listen(services, config, clock);
        parts.push(gateway);
        URI url = url(gateway.address());
        data.publishUrl(url);
        parts.push(data::withdrawUrl);
        return url;
    }

    private static Gateway listen(SqlService service, NodeConfig config, Clock clock) throws IOException {
        InetSocketAddress address = config.address();
        try {
            return new Gateway(service, address, config.data().scratch().resolve("uploads"), clock);
        } catch (BindException failure) {
            throw new IOException(
                    "Cannot listen on " + address.getHostString() + ":" + address.getPort() + ": "
                            + failure.getMessage() + ". Choose another --port or --bind.",
                    failure);
        }
    }

    private static URI url(InetSocketAddress bound) {
        InetAddress address = bound.getAddress();
        String host = (address.isAnyLocalAddress() ? InetAddress.getLoopbackAddress() : address).getHostAddress();
        return URI.create("http://" + (host.contains(":") ? "[" + host + "]" : host) + ":" + bound.getPort());
    }

    public URI url() {
        return url;
    }

    @Override
    public synchronized void close() {
        stop(parts);
    }

    private static void stop(Deque<AutoCloseable> parts) {
        while (!parts.isEmpty()) {
            try {
                parts.pop().close();
            } catch (Exception failure) {
                LOG.warn("A part of the node did not stop cleanly", failure);
            }
        }
    }
}

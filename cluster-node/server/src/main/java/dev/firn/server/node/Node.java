package dev.firn.server.node;

import dev.firn.columnar.store.ObjectStore;
import dev.firn.gateway.Gateway;
import dev.firn.metadata.lease.Arbiter;
import dev.firn.metadata.store.JdbcStore;
import dev.firn.server.cluster.ClusterMember;
import dev.firn.server.cluster.Peering;
import dev.firn.services.NodeServices;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A running node. */
public final class Node implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Node.class);
    private static final Duration DRAIN_LIMIT = Duration.ofSeconds(30);

    /** The newest first, which is the order in which they stop. */
    private final Deque<AutoCloseable> parts;

    private final ClusterMember member;
    private final Gateway gateway;
    private final URI url;

    private Node(NodeConfig config, Clock clock, Deque<AutoCloseable> parts) throws IOException {
        this.parts = parts;
        DataFolder data = config.data();
        keep(data.lock());
        data.clearScratch();
        ObjectStore objects = keep(config.stores().openObjects());
        JdbcStore metadata = keep(config.stores().openMetadata());
        Arbiter arbiter = new Arbiter(metadata, clock);
        Peering peering = config.peering();
        member = keep(
                peering == null
                        ? ClusterMember.alone(config.name(), arbiter)
                        : ClusterMember.join(config.name(), peering, arbiter));
        NodeConfig.Resources resources = config.resources();
        NodeServices services = keep(NodeServices.start(
                member.system(),
                metadata,
                objects,
                clock,
                new NodeServices.Settings(
                        config.name(),
                        data.scratch(),
                        resources.cacheBytes(),
                        resources.queryMemoryBytes(),
                        resources.workerThreads(),
                        config.externalStages(),
                        config::firstAdminPassword)));
        keep(member::leave);
        // Background work asks table actors, which a node that is leaving cannot reach.
        keep(services.maintenance());
        gateway = keep(new Gateway(services, member.peers(), data.scratch().resolve("uploads"), clock));
        if (peering != null) {
            gateway.listenToPeers(peering.forwardingAddress());
        }
        url = listen(config.listener());
        // Tools on this machine need not know which certificate to trust, or the name that it bears.
        data.publishUrl(config.listener().tls() == null ? url : listen(NodeConfig.Listener.ANY_LOOPBACK_PORT));
        keep(data::withdrawUrl);
    }

    /** Returns when clients can connect. */
    public static Node start(NodeConfig config, Clock clock) throws IOException {
        Deque<AutoCloseable> parts = new ArrayDeque<>();
        try {
            return new Node(config, clock, parts);
        } catch (IOException | RuntimeException failure) {
            stop(parts);
            throw failure;
        }
    }

    private <T extends AutoCloseable> T keep(T part) {
        parts.push(part);
        return part;
    }

    private URI listen(NodeConfig.Listener listener) throws IOException {
        InetSocketAddress bound = gateway.listen(listener.address(), listener.tls());
        InetAddress address = bound.getAddress();
        String host = (address.isAnyLocalAddress() ? InetAddress.getLoopbackAddress() : address).getHostAddress();
        String scheme = listener.tls() == null ? "http://" : "https://";
        return URI.create(scheme + (host.contains(":") ? "[" + host + "]" : host) + ":" + bound.getPort());
    }

    public URI url() {
        return url;
    }

    /** Blocks until the node is no longer a member: it has stopped, or the others have given it up for dead. */
    public void awaitRemoval() {
        member.awaitRemoval();
    }

    /** Refuses new work, and gives running statements some time to finish. */
    public void drain() throws InterruptedException {
        gateway.drain(DRAIN_LIMIT);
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

package dev.firn.server.cluster;

import dev.firn.server.tls.Identity;
import java.io.IOException;
import java.net.BindException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;

/**
 * How a node meets its peers.
 *
 * @param address as the others reach it. The port carries actors' messages over TCP and column batches over UDP; the
 *     next port carries forwarded requests
 * @param seeds the same list on every node. Only the first may found the cluster
 * @param credentials the file that every member holds
 */
public record Peering(InetSocketAddress address, List<InetSocketAddress> seeds, Path credentials) {
    /** Below the range from which systems pick ports for outgoing connections, so a free one stays free. */
    private static final int FIRST_LOCAL_PORT = 20_000;

    private static final int LAST_LOCAL_PORT = 32_000;

    /** Makes the credentials, unless they are there. Gives whether it did. */
    public static boolean createCredentials(Path file) throws IOException {
        if (Files.exists(file)) {
            return false;
        }
        Identity.generate(file, List.of("dns:firn-cluster"));
        return true;
    }

    /** For a cluster on this machine alone, on ports that are free now. */
    public static List<Peering> onLoopback(int nodes, Path credentials) throws IOException {
        createCredentials(credentials);
        Set<InetSocketAddress> addresses = new LinkedHashSet<>();
        while (addresses.size() < nodes) {
            int port = ThreadLocalRandom.current().nextInt(FIRST_LOCAL_PORT, LAST_LOCAL_PORT) & ~1;
            InetAddress loopback = InetAddress.getLoopbackAddress();
            try (var _ = new ServerSocket(port, 1, loopback);
                    var _ = new ServerSocket(port + 1, 1, loopback);
                    var _ = new DatagramSocket(port, loopback)) {
                addresses.add(new InetSocketAddress(loopback.getHostAddress(), port));
            } catch (BindException _) {
                // Taken: try another.
            }
        }
        List<InetSocketAddress> seeds = List.copyOf(addresses);
        return seeds.stream()
                .map(address -> new Peering(address, seeds, credentials))
                .toList();
    }

    static int forwardingPort(int clusterPort) {
        return clusterPort + 1;
    }

    public InetSocketAddress forwardingAddress() {
        return new InetSocketAddress(address.getHostString(), forwardingPort(address.getPort()));
    }
}

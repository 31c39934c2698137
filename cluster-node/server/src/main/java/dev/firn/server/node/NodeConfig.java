package dev.firn.server.node;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.server.cluster.Peering;
import dev.firn.warehouse.cache.WarehouseCache;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Objects;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/**
 * How a node runs.
 *
 * @param name the same at each start, and unlike any other member's
 * @param peering null for a node on its own
 * @param externalStages the URLs under which users may make stages
 * @param adminPassword for the first start; null makes one up and keeps it in the data folder
 */
public record NodeConfig(
        String name,
        DataFolder data,
        Stores stores,
        Listener listener,
        @Nullable Peering peering,
        Resources resources,
        List<String> externalStages,
        @Nullable String adminPassword) {
    public static final String ADMIN_PASSWORD_VARIABLE = "FIRN_ADMIN_PASSWORD";
    public static final String LONE_NAME = "node-1";

    /** Where clients connect, and with TLS unless that is null. */
    public record Listener(
            InetSocketAddress address, @Nullable SSLContext tls) {
        static final Listener ANY_LOOPBACK_PORT =
                new Listener(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), null);
    }

    /** What the node may use. */
    public record Resources(long cacheBytes, long queryMemoryBytes, int workerThreads) {
        public static Resources ofThisMachine(DataFolder data) {
            Runtime runtime = Runtime.getRuntime();
            return new Resources(
                    WarehouseCache.defaultCapacity(data.root()),
                    runtime.maxMemory() / 2,
                    runtime.availableProcessors());
        }
    }

    /** On its own, on a free loopback port. */
    public static NodeConfig local(DataFolder data, @Nullable String adminPassword) {
        return new NodeConfig(
                LONE_NAME,
                data,
                Stores.in(data),
                Listener.ANY_LOOPBACK_PORT,
                null,
                Resources.ofThisMachine(data),
                List.of(),
                adminPassword);
    }

    /** As a member of a cluster on this machine, whose stores are in the shared folder. */
    public NodeConfig inCluster(String memberName, Peering memberPeering, DataFolder shared) {
        return new NodeConfig(
                memberName, data, Stores.in(shared), listener, memberPeering, resources, externalStages, adminPassword);
    }

    public static @Nullable String adminPasswordFromEnvironment() {
        String password = System.getenv(ADMIN_PASSWORD_VARIABLE);
        return password == null || password.isEmpty() ? null : password;
    }

    String firstAdminPassword() {
        if (adminPassword == null && peering != null) {
            // Each node would make up a password of its own, and only one of them would be right.
            throw ErrorCode.BAD_ARGUMENT.error("A cluster's first start needs " + ADMIN_PASSWORD_VARIABLE + ".");
        }
        return Objects.requireNonNullElseGet(adminPassword, data::generateAdminPassword);
    }

    @Override
    public String toString() {
        return "NodeConfig[" + name + "]";
    }
}

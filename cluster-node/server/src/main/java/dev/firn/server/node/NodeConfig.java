package dev.firn.server.node;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/**
 * How a node runs.
 *
 * @param adminPassword for the first start; null makes one up and keeps it in the data folder
 */
public record NodeConfig(
        DataFolder data,
        InetSocketAddress address,
        @Nullable String adminPassword,
        long cacheBytes,
        long queryMemoryBytes,
        int workerThreads) {
    public static final String ADMIN_PASSWORD_VARIABLE = "FIRN_ADMIN_PASSWORD";

    /** On a free loopback port, and sized for this machine. */
    public static NodeConfig local(DataFolder data, @Nullable String adminPassword) {
        Runtime runtime = Runtime.getRuntime();
        return new NodeConfig(
                data,
                new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
                adminPassword,
                runtime.maxMemory() / 2,
                runtime.maxMemory() / 2,
                runtime.availableProcessors());
    }

    public static @Nullable String adminPasswordFromEnvironment() {
        String password = System.getenv(ADMIN_PASSWORD_VARIABLE);
        return password == null || password.isEmpty() ? null : password;
    }

    @Override
    public String toString() {
        return "NodeConfig[" + data + ", " + address + "]";
    }
}

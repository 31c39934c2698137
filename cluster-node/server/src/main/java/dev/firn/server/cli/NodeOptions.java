package dev.firn.server.cli;

import dev.firn.server.cluster.Peering;
import dev.firn.server.node.DataFolder;
import dev.firn.server.node.NodeConfig;
import dev.firn.server.node.Stores;
import dev.firn.server.tls.Identity;
import dev.firn.server.tls.SelfSigned;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/** A node's settings, as flags. {@link SettingSources} fills in those that are not given. */
final class NodeOptions {
    static final String DEFAULT_DATA = "firn-data";
    static final int DEFAULT_PORT = 8765;

    private static final int DEFAULT_CLUSTER_PORT = 8766;

    @Option(names = "--config", paramLabel = "FILE", description = "A file of lines such as `port = 8765`.")
    @Nullable
    Path config;

    @Option(names = "--data", paramLabel = "DIR", description = "This node's folder (default: firn-data).")
    Path data = Path.of(DEFAULT_DATA);

    @Option(names = "--port", description = "The port for clients, or 0 for any free one (default: 8765).")
    int port = DEFAULT_PORT;

    @Option(names = "--bind", paramLabel = "ADDRESS", description = "The address for clients (default: 127.0.0.1).")
    InetAddress bind = InetAddress.getLoopbackAddress();

    @Option(names = "--tls-certificate", paramLabel = "FILE", description = "A PEM certificate chain for clients.")
    @Nullable
    Path tlsCertificate;

    @Option(names = "--tls-key", paramLabel = "FILE", description = "Its PEM key.")
    @Nullable
    Path tlsKey;

    @Option(names = "--behind-tls-proxy", description = "Speak plain HTTP beyond loopback, as a proxy provides TLS.")
    boolean behindTlsProxy;

    @Option(
            names = "--cache",
            paramLabel = "SIZE",
            converter = ByteSize.class,
            description = "Local disk for cached column chunks (default: a quarter of the free space).")
    @Nullable
    Long cacheBytes;

    @Option(
            names = "--query-memory",
            paramLabel = "SIZE",
            converter = ByteSize.class,
            description = "Memory for all running queries, past which they spill (default: half of the heap).")
    @Nullable
    Long queryMemoryBytes;

    @Option(
            names = "--metadata",
            paramLabel = "URL",
            description = "jdbc:postgresql://HOST/DATABASE?user=USER, or an SQLite file (default: in --data).")
    @Nullable
    String metadata;

    @Option(
            names = "--storage",
            paramLabel = "URL",
            description = "s3://BUCKET/PREFIX, or a folder (default: in --data).")
    @Nullable
    String storage;

    @Option(names = "--s3-endpoint", paramLabel = "URL", description = "An S3-compatible server other than Amazon's.")
    @Nullable
    URI s3Endpoint;

    @Option(names = "--s3-region", paramLabel = "NAME", description = "The bucket's region.")
    @Nullable
    String s3Region;

    @Option(
            names = "--external-stage",
            paramLabel = "URL",
            split = ",",
            description = "Allow stages under this file:/// or s3:// URL.")
    List<String> externalStages = new ArrayList<>();

    @Option(names = "--seeds", paramLabel = "HOST[:PORT]", split = ",", description = "The same list on every node.")
    List<String> seeds = new ArrayList<>();

    @Option(
            names = "--cluster-address",
            paramLabel = "HOST[:PORT]",
            description = "Where peers reach this node, on that port (default: 8766) and the next.")
    @Nullable
    String clusterAddress;

    @Option(names = "--cluster-credentials", paramLabel = "FILE", description = "Made by `firn cluster credentials`.")
    @Nullable
    Path clusterCredentials;

    @Option(names = "--name", description = "This node's name (default: its cluster address).")
    @Nullable
    String name;

    NodeConfig toConfig(CommandSpec command) throws IOException {
        if (port < 0 || port > 65_535) {
            throw new IOException("--port must be from 0 to 65535.");
        }
        DataFolder folder = new DataFolder(data);
        Peering peering = peering();
        return new NodeConfig(
                name(peering),
                folder,
                stores(command, folder),
                new NodeConfig.Listener(new InetSocketAddress(bind, port), tls(folder)),
                peering,
                resources(folder),
                externalStages,
                SettingSources.find(command, SettingSources.ADMIN_PASSWORD));
    }

    private String name(@Nullable Peering peering) throws IOException {
        if (name != null) {
            return name;
        } else if (peering != null) {
            return peering.address().getHostString() + ":" + peering.address().getPort();
        }
        // Another node might use the same metadata store, and two of one name would revoke each other's leases.
        return metadata == null ? NodeConfig.LONE_NAME : hostName() + ":" + data.toAbsolutePath();
    }

    Stores stores(CommandSpec command, DataFolder folder) throws IOException {
        if (metadata != null && metadata.toLowerCase(Locale.ROOT).contains("password=")) {
            throw new IOException("Put the password in FIRN_METADATA_PASSWORD or the config file's "
                    + SettingSources.METADATA_PASSWORD + ", where process listings and logs do not show it.");
        }
        Stores embedded = Stores.in(folder);
        return new Stores(
                Objects.requireNonNullElse(metadata, embedded.metadata()),
                SettingSources.find(command, SettingSources.METADATA_PASSWORD),
                Objects.requireNonNullElse(storage, embedded.storage()),
                s3Endpoint,
                s3Region);
    }

    private @Nullable Peering peering() throws IOException {
        if (seeds.isEmpty() && clusterAddress == null && clusterCredentials == null) {
            return null;
        } else if (seeds.isEmpty()
                || clusterAddress == null
                || clusterCredentials == null
                || metadata == null
                || storage == null) {
            throw new IOException(
                    "A member of a cluster needs --seeds, --cluster-address and --cluster-credentials, and"
                            + " the --metadata and --storage that all members share.");
        }
        List<InetSocketAddress> seedAddresses = new ArrayList<>();
        for (String seed : seeds) {
            seedAddresses.add(peerAddress(seed));
        }
        return new Peering(peerAddress(clusterAddress), seedAddresses, clusterCredentials);
    }

    private static InetSocketAddress peerAddress(String text) throws IOException {
        try {
            URI address = URI.create("//" + text.strip());
            return InetSocketAddress.createUnresolved(
                    address.getHost(), address.getPort() < 0 ? DEFAULT_CLUSTER_PORT : address.getPort());
        } catch (IllegalArgumentException failure) {
            throw new IOException("'" + text + "' is not of the form HOST or HOST:PORT.", failure);
        }
    }

    boolean signsItsOwnCertificate() {
        return tlsCertificate == null && !bind.isLoopbackAddress() && !behindTlsProxy;
    }

    private @Nullable SSLContext tls(DataFolder folder) throws IOException {
        if (tlsCertificate != null && tlsKey != null) {
            return Identity.loadPem(tlsCertificate, tlsKey).context();
        } else if (tlsCertificate != null || tlsKey != null) {
            throw new IOException("--tls-certificate and --tls-key go together.");
        } else if (signsItsOwnCertificate()) {
            folder.create();
            return SelfSigned.loadOrCreate(folder.tlsKey(), folder.tlsCertificate(), hostName())
                    .context();
        }
        return null;
    }

    private NodeConfig.Resources resources(DataFolder folder) throws IOException {
        NodeConfig.Resources defaults = NodeConfig.Resources.ofThisMachine(folder);
        long queries = Objects.requireNonNullElse(queryMemoryBytes, defaults.queryMemoryBytes());
        long limit = Runtime.getRuntime().maxMemory() / 4 * 3;
        if (queries > limit) {
            throw new IOException("--query-memory can be at most " + (limit >> 20)
                    + " MiB, three quarters of the heap. For a larger heap, set FIRN_JAVA_OPTS=-Xmx<size>.");
        }
        return new NodeConfig.Resources(
                Objects.requireNonNullElse(cacheBytes, defaults.cacheBytes()), queries, defaults.workerThreads());
    }

    private static String hostName() throws IOException {
        return InetAddress.getLocalHost().getHostName();
    }
}

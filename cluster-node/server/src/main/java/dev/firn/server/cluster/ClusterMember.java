package dev.firn.server.cluster;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import dev.firn.gateway.forward.Peers;
import dev.firn.gateway.http.Secrets;
import dev.firn.metadata.lease.Arbiter;
import dev.firn.server.tls.Identity;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import org.apache.pekko.actor.Address;
import org.apache.pekko.actor.BootstrapSetup;
import org.apache.pekko.actor.CoordinatedShutdown;
import org.apache.pekko.actor.setup.ActorSystemSetup;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.apache.pekko.cluster.Cluster;
import org.apache.pekko.remote.RemoteTransportException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** This node's actor system. A node with no peers is the one member of its cluster. */
public final class ClusterMember implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ClusterMember.class);
    private static final String SYSTEM_NAME = "firn";
    private static final Duration JOIN_LIMIT = Duration.ofMinutes(2);
    private static final Duration LEAVE_LIMIT = Duration.ofSeconds(15);
    private static final Duration STOP_LIMIT = Duration.ofSeconds(5);

    private final ActorSystem<?> system;
    private final Cluster cluster;
    private final @Nullable Peers peers;
    private final CompletableFuture<Boolean> up = new CompletableFuture<>();
    private final CompletableFuture<Boolean> removed = new CompletableFuture<>();

    private ClusterMember(String systemName, Config config, Arbiter arbiter, @Nullable Identity identity)
            throws IOException {
        system = ActorSystem.create(
                Behaviors.empty(),
                systemName,
                ActorSystemSetup.create(BootstrapSetup.create(config), new SplitLease.ArbiterSetup(arbiter)));
        cluster = Cluster.get(system.classicSystem());
        peers = identity == null ? null : new MemberPeers(cluster, identity.context());
        cluster.registerOnMemberUp((Runnable) () -> up.complete(true));
        cluster.registerOnMemberRemoved((Runnable) () -> removed.complete(true));
    }

    public static ClusterMember alone(String nodeName, Arbiter arbiter) throws IOException {
        // Pekko's handshake must name the system, so a secret name keeps other local processes off its port.
        ClusterMember member = new ClusterMember(SYSTEM_NAME + "-" + Secrets.next(), config(nodeName), arbiter, null);
        member.cluster.join(member.cluster.selfAddress());
        return member;
    }

    /** Returns once the others have taken this node in. */
    public static ClusterMember join(String nodeName, Peering peering, Arbiter arbiter) throws IOException {
        Identity identity = Identity.load(peering.credentials());
        ClusterMember member;
        try {
            Config config = peeringConfig(peering, identity).withFallback(config(nodeName));
            member = new ClusterMember(SYSTEM_NAME, config, arbiter, identity);
        } catch (RemoteTransportException failure) {
            throw new IOException(
                    "Cannot listen for peers on " + peering.address() + ". Check --cluster-address.", failure);
        }
        member.cluster.joinSeedNodes(peering.seeds().stream()
                .map(seed -> new Address("pekko", SYSTEM_NAME, seed.getHostString(), seed.getPort()))
                .toList());
        if (!await(member.up, JOIN_LIMIT)) {
            member.close();
            throw new IOException(
                    "No seed took this node in within " + JOIN_LIMIT.toMinutes() + " minutes. Check that the"
                            + " first seed runs, that --seeds spells each as its own --cluster-address does, and that all nodes"
                            + " have the same credentials.");
        }
        return member;
    }

    private static Config config(String nodeName) {
        return ConfigFactory.parseMap(Map.of("pekko.cluster.roles", List.of("name:" + nodeName)))
                .withFallback(ConfigFactory.load("firn-node"));
    }

    private static Config peeringConfig(Peering peering, Identity identity) {
        Map<String, Object> settings = new HashMap<>();
        for (String side : List.of("canonical", "bind")) {
            settings.put(
                    "pekko.remote.artery." + side + ".hostname",
                    peering.address().getHostString());
            settings.put(
                    "pekko.remote.artery." + side + ".port", peering.address().getPort());
        }
        String tls = "pekko.remote.artery.ssl.config-ssl-engine.";
        for (String store : List.of("key-store", "trust-store")) {
            settings.put(tls + store, peering.credentials().toString());
            settings.put(tls + store + "-password", Identity.STORE_PASSWORD);
        }
        settings.put(tls + "key-password", Identity.STORE_PASSWORD);
        settings.put("firn.cluster.secret", identity.sharedSecret());
        return ConfigFactory.parseMap(settings).withFallback(ConfigFactory.parseResources("firn-cluster.conf"));
    }

    public ActorSystem<?> system() {
        return system;
    }

    /** Null on a node that can have no peers. */
    public @Nullable Peers peers() {
        return peers;
    }

    /** Blocks until this node has left, or the others have given it up for dead. */
    public void awaitRemoval() {
        removed.join();
    }

    /** Hands this node's table actors to the others, so that nobody has to wait for its silence to be noticed. */
    public void leave() {
        if (peers != null) {
            CoordinatedShutdown shutdown = CoordinatedShutdown.get(system);
            await(shutdown.runAll(CoordinatedShutdown.clusterLeavingReason()).thenApply(_ -> true), LEAVE_LIMIT);
        }
    }

    private static boolean await(CompletionStage<Boolean> event, Duration limit) {
        return event.toCompletableFuture()
                .completeOnTimeout(false, limit.toMillis(), TimeUnit.MILLISECONDS)
                .join();
    }

    @Override
    public void close() {
        system.terminate();
        // Pekko waits without limit for its connections to close, and one to a peer does not always.
        if (!await(system.getWhenTerminated().thenApply(_ -> true), STOP_LIMIT)) {
            LOG.warn("Some actors had not stopped after {} seconds, and are left behind", STOP_LIMIT.toSeconds());
        }
    }
}

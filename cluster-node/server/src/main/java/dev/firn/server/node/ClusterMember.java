package dev.firn.server.node;

import com.typesafe.config.ConfigFactory;
import dev.firn.gateway.http.Secrets;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.apache.pekko.cluster.typed.Cluster;
import org.apache.pekko.cluster.typed.Join;

/** This node's actor system, as the one member of its cluster. */
record ClusterMember(ActorSystem<?> system) implements AutoCloseable {
    static ClusterMember start() {
        // Pekko's handshake must name the system, so a secret name keeps other local processes off its port.
        ActorSystem<?> system =
                ActorSystem.create(Behaviors.empty(), "firn-" + Secrets.next(), ConfigFactory.load("firn-node"));
        Cluster cluster = Cluster.get(system);
        cluster.manager().tell(Join.create(cluster.selfMember().address()));
        return new ClusterMember(system);
    }

    @Override
    public void close() {
        system.terminate();
        system.getWhenTerminated().toCompletableFuture().join();
    }
}

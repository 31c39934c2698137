package dev.firn.services.monitor;

import io.prometheus.metrics.core.metrics.GaugeWithCallback;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.ToIntFunction;
import org.apache.pekko.actor.ActorRef;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.cluster.ClusterEvent.CurrentClusterState;
import org.apache.pekko.cluster.Member;
import org.apache.pekko.cluster.MemberStatus;
import org.apache.pekko.cluster.sharding.ClusterSharding;
import org.apache.pekko.cluster.sharding.ShardRegion;
import org.apache.pekko.cluster.typed.Cluster;
import org.apache.pekko.pattern.Patterns;

/** The members that this node sees, and the shards and actors that it hosts. */
public record ClusterMetrics(ActorSystem<?> system) {
    private static final Duration PATIENCE = Duration.ofMillis(500);

    public void register(PrometheusRegistry registry) {
        GaugeWithCallback.builder()
                .name("firn_cluster_members")
                .help("Members of the cluster, as this node sees them")
                .labelNames("status")
                .callback(callback -> members().forEach((status, count) -> callback.call(count, status)))
                .register(registry);
        sharded(registry, "firn_shards", "Shards on this node", _ -> 1);
        sharded(
                registry,
                "firn_sharded_actors",
                "Sharded actors on this node",
                shard -> shard.getEntityIds().size());
    }

    private Map<String, Integer> members() {
        CurrentClusterState state = Cluster.get(system).state();
        Map<String, Integer> counts = new HashMap<>(Map.of("up", 0, "unreachable", 0, "joining_or_leaving", 0));
        for (Member member : state.getMembers()) {
            String reachable = member.status().equals(MemberStatus.up()) ? "up" : "joining_or_leaving";
            counts.merge(state.getUnreachable().contains(member) ? "unreachable" : reachable, 1, Integer::sum);
        }
        return counts;
    }

    /** A region that does not answer in time is left out of that scrape. */
    private void sharded(
            PrometheusRegistry registry, String name, String help, ToIntFunction<ShardRegion.ShardState> count) {
        ClusterSharding sharding = ClusterSharding.get(system);
        GaugeWithCallback.builder()
                .name(name)
                .help(help)
                .labelNames("kind")
                .callback(callback -> {
                    for (String kind : sharding.getShardTypeNames()) {
                        if (stateOf(sharding.shardRegion(kind)) instanceof ShardRegion.CurrentShardRegionState state) {
                            callback.call(
                                    state.getShards().stream().mapToInt(count).sum(), kind);
                        }
                    }
                })
                .register(registry);
    }

    private static Object stateOf(ActorRef region) {
        return Patterns.ask(region, ShardRegion.getShardRegionStateInstance(), PATIENCE)
                .toCompletableFuture()
                .exceptionally(failure -> failure)
                .join();
    }
}

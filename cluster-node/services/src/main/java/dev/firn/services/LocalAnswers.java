package dev.firn.services;

import dev.firn.engine.cache.Storage;
import dev.firn.metadata.table.TableDirectory;
import dev.firn.services.cluster.PeerActor;
import dev.firn.services.cluster.PeerProtocol;
import dev.firn.services.statement.Node;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.cluster.sharding.ClusterSharding;
import org.apache.pekko.cluster.sharding.ShardRegion;
import org.apache.pekko.pattern.Patterns;

/** What this node tells the others about itself. */
record LocalAnswers(ActorSystem<?> system, Node node, Storage storage, Instant started) implements PeerActor.Answers {
    private static final Duration PATIENCE = Duration.ofSeconds(2);

    @Override
    public PeerProtocol.NodeStatus status() {
        Collection<Integer> actorsByShard = ((ShardRegion.ShardRegionStats) Patterns.ask(
                                ClusterSharding.get(system).shardRegion(TableDirectory.TYPE_NAME),
                                ShardRegion.getRegionStatsInstance(),
                                PATIENCE)
                        .toCompletableFuture()
                        .join())
                .getStats().values().stream().map(Integer.class::cast).toList();
        return new PeerProtocol.NodeStatus(
                started,
                actorsByShard.size(),
                actorsByShard.stream().mapToInt(Integer::intValue).sum(),
                node.executions().running().size(),
                storage.chunks().bytes(),
                node.workers().memory().used(),
                node.warehouses().loads());
    }

    @Override
    public void storeHistory() {
        node.metadata().queries().flush();
    }

    @Override
    public int refreshWarehouses() {
        return node.warehouses().refresh().size();
    }
}

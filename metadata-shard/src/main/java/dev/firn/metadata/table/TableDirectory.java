package dev.firn.metadata.table;

import com.typesafe.config.Config;
import dev.firn.metadata.table.TableProtocol.Command;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.RecipientRef;
import org.apache.pekko.cluster.sharding.typed.ClusterShardingSettings;
import org.apache.pekko.cluster.sharding.typed.javadsl.ClusterSharding;
import org.apache.pekko.cluster.sharding.typed.javadsl.Entity;
import org.apache.pekko.cluster.sharding.typed.javadsl.EntityTypeKey;

/** Finds a table's actor. */
public interface TableDirectory {
    /** What Cluster Sharding calls table actors. */
    String TYPE_NAME = "table";

    RecipientRef<Command> actorOf(long tableId);

    /** Spreads table actors over the cluster by table id. */
    static TableDirectory sharded(ActorSystem<?> system, TableActor.Backend backend) {
        Config config = system.settings().config();
        Config settings =
                config.getConfig("firn.table-sharding").withFallback(config.getConfig("pekko.cluster.sharding"));
        EntityTypeKey<Command> type = EntityTypeKey.create(Command.class, TYPE_NAME);
        ClusterSharding sharding = ClusterSharding.get(system);
        sharding.init(Entity.of(
                        type,
                        entity -> TableActor.create(
                                Long.parseLong(entity.getEntityId()),
                                backend,
                                settings.getDuration("small-table-idle-timeout"),
                                self -> entity.getShard().tell(new ClusterSharding.Passivate<>(self))))
                .withSettings(ClusterShardingSettings.fromConfig(settings)));
        return tableId -> sharding.entityRefFor(type, Long.toString(tableId));
    }
}

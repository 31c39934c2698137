package dev.firn.warehouse;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.partition.PartitionVersion;
import dev.firn.engine.cache.Storage;
import dev.firn.engine.pipeline.Workers;
import dev.firn.warehouse.exchange.Channel;
import dev.firn.warehouse.exchange.Exchange;
import dev.firn.warehouse.fragment.Fragment;
import dev.firn.warehouse.node.ComputeNode;
import dev.firn.warehouse.node.ComputeProtocol;
import dev.firn.warehouse.node.FragmentRunner;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Supplier;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.Props;
import org.apache.pekko.actor.typed.javadsl.AskPattern;

/** Hands fragments to a compute node, on behalf of a statement's own thread. */
public final class Warehouse {

    /** Longer than any statement may run: timeouts reach a fragment as cancellations. */
    private static final Duration PATIENCE = Duration.ofDays(8);

    private final ActorSystem<?> system;
    private final Exchange exchange = new Exchange();
    private final ActorRef<ComputeProtocol.Request> node;

    public Warehouse(ActorSystem<?> system, Workers workers, Storage storage, Supplier<String> newFileKey) {
        this.system = system;
        FragmentRunner runner = new FragmentRunner(storage, newFileKey, exchange);
        this.node = system.systemActorOf(
                ComputeNode.create(workers, runner), "compute-node-" + UUID.randomUUID(), Props.empty());
    }

    /** A fragment that has been handed over. */
    public final class Run {
        private final long id;
        private final Channel channel;
        private final CompletableFuture<ComputeProtocol.Reply> reply;

        private Run(long id, Channel channel, CompletableFuture<ComputeProtocol.Reply> reply) {
            this.id = id;
            this.channel = channel;
            this.reply = reply;
        }

        public void cancel(FirnException reason) {
            node.tell(new ComputeProtocol.Cancel(id, reason.code(), reason.getMessage()));
        }

        /** Waits until the fragment has stopped. If it failed, it has deleted what it wrote. */
        public void await() {
            try {
                if (reply.join() instanceof ComputeProtocol.Failed(ErrorCode code, String message)) {
                    throw code.error(message);
                }
            } finally {
                exchange.close(id);
            }
        }

        public Channel channel() {
            return channel;
        }
    }

    /** {@code partitions} are those to read, by the source number of a scan. */
    public Run start(Fragment fragment, Map<Integer, List<PartitionVersion>> partitions, Channel channel) {
        long id = exchange.open(channel);
        partitions.forEach(
                (source, list) -> ComputeProtocol.Assign.pages(id, source, list).forEach(node::tell));
        CompletionStage<ComputeProtocol.Reply> reply = AskPattern.ask(
                node, replyTo -> new ComputeProtocol.Start(id, fragment, replyTo), PATIENCE, system.scheduler());
        return new Run(id, channel, reply.toCompletableFuture());
    }
}

package dev.firn.warehouse.node;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.partition.PartitionVersion;
import dev.firn.engine.pipeline.QueryContext;
import dev.firn.engine.pipeline.Workers;
import dev.firn.warehouse.node.ComputeProtocol.Assign;
import dev.firn.warehouse.node.ComputeProtocol.Cancel;
import dev.firn.warehouse.node.ComputeProtocol.Ended;
import dev.firn.warehouse.node.ComputeProtocol.Request;
import dev.firn.warehouse.node.ComputeProtocol.Start;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.PostStop;
import org.apache.pekko.actor.typed.javadsl.Behaviors;

/** The actor that starts and cancels a node's fragments. They run on worker threads, so it never waits. */
public final class ComputeNode {
    private final ActorRef<Request> self;
    private final Workers workers;
    private final FragmentRunner runner;
    private final Map<Long, Map<Integer, List<PartitionVersion>>> assigned = new HashMap<>();
    private final Map<Long, QueryContext> running = new HashMap<>();

    private ComputeNode(ActorRef<Request> self, Workers workers, FragmentRunner runner) {
        this.self = self;
        this.workers = workers;
        this.runner = runner;
    }

    public static Behavior<Request> create(Workers workers, FragmentRunner runner) {
        return Behaviors.setup(context -> {
            ComputeNode node = new ComputeNode(context.getSelf(), workers, runner);
            return Behaviors.receive(Request.class)
                    .onAnyMessage(node::receive)
                    .onSignal(PostStop.class, _ -> node.cancelAll())
                    .build();
        });
    }

    private Behavior<Request> receive(Request request) {
        switch (request) {
            case Assign(long id, int source, List<PartitionVersion> page) ->
                assigned.computeIfAbsent(id, _ -> new HashMap<>())
                        .computeIfAbsent(source, _ -> new ArrayList<>())
                        .addAll(page);
            case Start start -> start(start);
            case Cancel(long id, ErrorCode code, String message) -> {
                QueryContext context = running.get(id);
                if (context != null) {
                    context.cancel(code.error(message));
                }
            }
            case Ended(long id) -> running.remove(id);
        }
        return Behaviors.same();
    }

    private void start(Start start) {
        long id = start.fragmentId();
        Map<Integer, List<PartitionVersion>> partitions = Objects.requireNonNullElse(assigned.remove(id), Map.of());
        QueryContext context = new QueryContext(workers, start.fragment().forcesSpilling());
        running.put(id, context);
        workers.threads().execute(() -> {
            // The reply goes straight to the statement, which spares it a turn in this actor's mailbox.
            start.replyTo().tell(runner.run(id, start.fragment(), partitions, context));
            self.tell(new Ended(id));
        });
    }

    private Behavior<Request> cancelAll() {
        running.values().forEach(context -> context.cancel(ErrorCode.CANCELLED.error("The node is shutting down.")));
        return Behaviors.same();
    }
}

package dev.firn.services.cluster;

import dev.firn.services.api.Execution;
import dev.firn.services.cluster.PeerProtocol.Count;
import dev.firn.services.cluster.PeerProtocol.NodeStatus;
import dev.firn.services.cluster.PeerProtocol.Running;
import dev.firn.services.history.Executions;
import dev.firn.services.history.QueryRecord;
import dev.firn.services.history.TrackedExecution;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Executor;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Answers other nodes. It has no state, and an answer that fails is never sent, which the asker takes as absence. */
public final class PeerActor {
    private static final Logger LOG = LoggerFactory.getLogger(PeerActor.class);

    private PeerActor() {}

    /** What the node knows. These calls may block. */
    public interface Answers {
        NodeStatus status();

        void storeHistory();

        /** Gives how many warehouses are running. */
        int refreshWarehouses();
    }

    public static Behavior<PeerProtocol.Request> create(Executions executions, Answers answers, Executor threads) {
        return Behaviors.receiveMessage(request -> {
            threads.execute(() -> {
                try {
                    answer(request, executions, answers);
                } catch (RuntimeException e) {
                    LOG.warn("No answer to {}", request.getClass().getSimpleName(), e);
                }
            });
            return Behaviors.same();
        });
    }

    private static void answer(PeerProtocol.Request request, Executions executions, Answers answers) {
        switch (request) {
            case PeerProtocol.Describe describe -> describe.replyTo().tell(answers.status());
            case PeerProtocol.RefreshWarehouses refresh ->
                refresh.replyTo().tell(new Count(answers.refreshWarehouses()));
            case PeerProtocol.ListRunning list -> {
                List<QueryRecord> page = executions.running().stream()
                        .filter(execution -> execution.queryId().compareTo(list.afterQueryId()) > 0)
                        .sorted(Comparator.comparing(TrackedExecution::queryId))
                        .limit(Running.PAGE)
                        .map(TrackedExecution::briefRecord)
                        .toList();
                // A statement enters the log before it stops running, so it is in the page or is stored now.
                answers.storeHistory();
                list.replyTo().tell(new Running(page));
            }
            case PeerProtocol.Cancel cancel -> {
                List<TrackedExecution> chosen = executions.running().stream()
                        .filter(cancel.statements()::matches)
                        .toList();
                chosen.forEach(Execution::cancel);
                cancel.replyTo().tell(new Count(chosen.size()));
            }
        }
    }
}

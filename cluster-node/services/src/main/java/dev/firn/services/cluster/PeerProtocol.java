package dev.firn.services.cluster;

import dev.firn.metadata.serial.Message;
import dev.firn.services.history.QueryRecord;
import dev.firn.services.history.TrackedExecution;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.apache.pekko.actor.typed.ActorRef;
import org.jspecify.annotations.Nullable;

/** The messages between nodes' services. */
public final class PeerProtocol {
    private PeerProtocol() {}

    /** What one node asks of another. */
    public sealed interface Request extends Message {}

    public record Describe(ActorRef<NodeStatus> replyTo) implements Request {}

    /** Asks for one page of running statements, in the order of their ids. The node stores its history first. */
    public record ListRunning(String afterQueryId, ActorRef<Running> replyTo) implements Request {}

    public record Cancel(Selector statements, ActorRef<Count> replyTo) implements Request {}

    /** Says that a warehouse has been suspended or resumed. The reply counts those that run. */
    public record RefreshWarehouses(ActorRef<Count> replyTo) implements Request {}

    /** {@code warehouses} holds those that the node's statements have used, by id. */
    public record NodeStatus(
            Instant started,
            int shards,
            int tableActors,
            int runningStatements,
            long cacheBytes,
            long queryMemoryBytes,
            Map<Long, Load> warehouses)
            implements Message {}

    public record Load(int running, int queued) {}

    /** A page that is not full is the last. */
    public record Running(List<QueryRecord> statements) implements Message {
        public static final int PAGE = 16;
    }

    public record Count(int count) implements Message {}

    /** The statements that match every part that is given, apart from the one that asks. */
    public record Selector(
            String askingQueryId,
            @Nullable Long userId,
            @Nullable String queryId,
            @Nullable Long sessionId,
            @Nullable String warehouse) {
        public boolean matches(TrackedExecution execution) {
            QueryRecord.Submission submission = execution.submission();
            return !askingQueryId.equals(submission.queryId())
                    && (userId == null || userId == submission.userId())
                    && (queryId == null || queryId.equals(submission.queryId()))
                    && (sessionId == null || sessionId == submission.sessionId())
                    && (warehouse == null
                            || warehouse.equals(execution.tally().progress().warehouse()));
        }
    }
}

package dev.firn.metadata.table;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.partition.StoredColumn;
import dev.firn.metadata.commit.CommitRequest;
import dev.firn.metadata.commit.Outcome;
import dev.firn.metadata.serial.Message;
import java.util.List;
import org.apache.pekko.actor.typed.ActorRef;

/** What table actors are asked, and what they answer. Any request may be sent again. */
public final class TableProtocol {
    private TableProtocol() {}

    public sealed interface Command permits Read, Submit, TableActor.Finished {}

    /** A question about the table as it stood at a commit. */
    public sealed interface Read extends Command, Message {
        long commit();

        ActorRef<Reply> replyTo();
    }

    /** Asks for the next page of the partitions that pass a filter, with the statistics of some columns. */
    public record Prune(
            long commit, PartitionFilter filter, List<StoredColumn> described, long afterPlace, ActorRef<Reply> replyTo)
            implements Read {}

    public record Summarise(long commit, List<StoredColumn> columns, ActorRef<Reply> replyTo) implements Read {}

    public record Submit(CommitRequest request, ActorRef<Reply> replyTo) implements Command, Message {}

    public sealed interface Reply extends Message {}

    public record Page(List<Partition> partitions, boolean more) implements Reply {}

    public record Summary(TableSummary summary) implements Reply {}

    public record Decided(Outcome outcome) implements Reply {}

    public record Failed(ErrorCode code, String message) implements Reply {}
}

package dev.firn.metadata.table;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.meter.Meter;
import dev.firn.columnar.partition.StoredColumn;
import dev.firn.engine.prune.PartitionIndex;
import dev.firn.metadata.commit.CommitRequest;
import dev.firn.metadata.commit.Committer;
import dev.firn.metadata.commit.Outcome;
import dev.firn.metadata.table.TableProtocol.Command;
import dev.firn.metadata.table.TableProtocol.Decided;
import dev.firn.metadata.table.TableProtocol.Failed;
import dev.firn.metadata.table.TableProtocol.Page;
import dev.firn.metadata.table.TableProtocol.Prune;
import dev.firn.metadata.table.TableProtocol.Reply;
import dev.firn.metadata.table.TableProtocol.Submit;
import dev.firn.metadata.table.TableProtocol.Summarise;
import dev.firn.metadata.table.TableProtocol.Summary;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.Scheduler;
import org.apache.pekko.actor.typed.javadsl.AskPattern;
import org.jspecify.annotations.Nullable;

/** Asks table actors and waits for their answers, keeping every message within a frame. */
public final class TableClient {
    private static final int ATTEMPTS = 30;
    private static final int CACHED_COLUMN_SUMMARIES = 200_000;

    private static final int CACHED_PRUNING_BYTES = 32 << 20;

    /** Each commit of a table leaves the answers about the one before it unused. */
    private static final Duration KEPT_FOR = Duration.ofMinutes(1);

    private record PruningKey(long tableId, long commit, PartitionFilter filter, List<StoredColumn> described) {}

    private record SummaryKey(long tableId, long commit, List<StoredColumn> columns) {}

    private final TableDirectory directory;
    private final Scheduler scheduler;
    private final Committer committer;
    private final Duration timeout;
    private final Cache<SummaryKey, TableSummary> summaries = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumWeight(CACHED_COLUMN_SUMMARIES)
            .expireAfterAccess(KEPT_FOR)
            .<SummaryKey, TableSummary>weigher((key, _) -> 10 + key.columns().size())
            .build();

    private final Cache<PruningKey, List<Partition>> prunings = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumWeight(CACHED_PRUNING_BYTES)
            .expireAfterWrite(KEPT_FOR)
            .<PruningKey, List<Partition>>weigher((key, found) -> Math.clamp(
                    MessageSizes.of(key.filter())
                            + found.stream().mapToLong(MessageSizes::of).sum(),
                    1,
                    Integer.MAX_VALUE))
            .build();

    /** {@code timeout} is how long to wait for an actor before asking again. */
    public TableClient(TableDirectory directory, Scheduler scheduler, Committer committer, Duration timeout) {
        this.directory = directory;
        this.scheduler = scheduler;
        this.committer = committer;
        this.timeout = timeout;
    }

    public TableSummary summarise(long tableId, long commit, List<StoredColumn> columns) {
        SummaryKey key = new SummaryKey(tableId, commit, columns);
        TableSummary summary = summaries.getIfPresent(key);
        if (summary == null) {
            summary = askSummary(tableId, commit, columns);
            summaries.put(key, summary);
        }
        return summary;
    }

    private TableSummary askSummary(long tableId, long commit, List<StoredColumn> columns) {
        if (columns.size() <= 1 || columns.stream().mapToLong(MessageSizes::of).sum() <= MessageSizes.LIMIT) {
            return ((Summary) read(tableId, replyTo -> new Summarise(commit, columns, replyTo))).summary();
        }
        int half = columns.size() / 2;
        TableSummary first = askSummary(tableId, commit, List.copyOf(columns.subList(0, half)));
        TableSummary second = askSummary(tableId, commit, List.copyOf(columns.subList(half, columns.size())));
        List<ColumnSummary> both = Stream.concat(first.columns().stream(), second.columns().stream())
                .toList();
        return new TableSummary(first.partitions(), first.rows(), first.bytes(), both);
    }

    /** The partitions that might pass a filter, in the table's order, with the statistics of some columns. */
    public List<Partition> prune(long tableId, long commit, PartitionFilter filter, List<StoredColumn> described) {
        if (MessageSizes.of(filter) >= MessageSizes.LIMIT) {
            return pruneHere(tableId, commit, filter, described);
        }
        PruningKey key = new PruningKey(tableId, commit, filter, described);
        List<Partition> found = prunings.getIfPresent(key);
        if (found == null) {
            found = askPages(tableId, commit, filter, described);
            prunings.put(key, found);
        }
        return found;
    }

    private List<Partition> askPages(long tableId, long commit, PartitionFilter filter, List<StoredColumn> described) {
        List<Partition> found = new ArrayList<>();
        Page page;
        do {
            long after = found.isEmpty() ? 0 : found.getLast().place();
            page = (Page) read(tableId, replyTo -> new Prune(commit, filter, described, after, replyTo));
            found.addAll(page.partitions());
        } while (page.more());
        return List.copyOf(found);
    }

    /** For a filter too large to send, such as a very long IN list, the statistics come to the filter. */
    private List<Partition> pruneHere(long tableId, long commit, PartitionFilter filter, List<StoredColumn> described) {
        List<StoredColumn> columns = Stream.concat(described.stream(), filter.columns().values().stream())
                .toList();
        List<Partition> all = prune(tableId, commit, PartitionFilter.ALL, columns);
        PartitionIndex vectors = new PartitionIndex();
        all.forEach(partition -> vectors.add(TableIndex.boundsByField(partition.stats())));
        return Arrays.stream(vectors.prune(filter.condition(), filter::fieldOf))
                .mapToObj(all::get)
                .map(kept ->
                        new Partition(kept.place(), kept.version(), kept.stats().subList(0, described.size())))
                .toList();
    }

    /**
     * A small commit of one table joins that table's batch. Any other goes straight to the store, as does one whose
     * actor gives no verdict.
     */
    public Outcome commit(CommitRequest request) {
        if (request.tables().size() == 1 && MessageSizes.of(request) <= MessageSizes.LIMIT) {
            Reply reply = ask(request.tables().getFirst().tableId(), replyTo -> new Submit(request, replyTo));
            if (reply instanceof Decided(Outcome outcome) && !(outcome instanceof Outcome.InDoubt)) {
                return outcome;
            }
        }
        return committer.commitAll(List.of(request)).getFirst();
    }

    private Reply read(long tableId, Function<ActorRef<Reply>, Command> question) {
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            Reply reply = ask(tableId, question);
            if (reply instanceof Failed(ErrorCode code, String message)) {
                throw code.error(message);
            }
            if (reply != null) {
                return reply;
            }
            if (Thread.currentThread().isInterrupted()) {
                throw ErrorCode.CANCELLED.error("SQL execution canceled");
            }
        }
        throw ErrorCode.STORAGE_FAILURE.error(
                "No node has answered for table " + tableId + ". The cluster may be losing or gaining a node.");
    }

    /** Null when no answer came in time, or the thread was interrupted. */
    private @Nullable Reply ask(long tableId, Function<ActorRef<Reply>, Command> question) {
        Meter.TABLE_REQUESTS_PENDING.add(1);
        try {
            return AskPattern.<Command, Reply>ask(directory.actorOf(tableId), question::apply, timeout, scheduler)
                    .toCompletableFuture()
                    .get();
        } catch (ExecutionException _) {
            return null;
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            return null;
        } finally {
            Meter.TABLE_REQUESTS_PENDING.add(-1);
        }
    }
}

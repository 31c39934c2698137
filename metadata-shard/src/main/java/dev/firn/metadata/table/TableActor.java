package dev.firn.metadata.table;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.metadata.commit.Committer;
import dev.firn.metadata.commit.Outcome;
import dev.firn.metadata.store.MetadataStore;
import dev.firn.metadata.table.TableProtocol.Command;
import dev.firn.metadata.table.TableProtocol.Decided;
import dev.firn.metadata.table.TableProtocol.Failed;
import dev.firn.metadata.table.TableProtocol.Page;
import dev.firn.metadata.table.TableProtocol.Prune;
import dev.firn.metadata.table.TableProtocol.Read;
import dev.firn.metadata.table.TableProtocol.Reply;
import dev.firn.metadata.table.TableProtocol.Submit;
import dev.firn.metadata.table.TableProtocol.Summarise;
import dev.firn.metadata.table.TableProtocol.Summary;
import dev.firn.metadata.version.PartitionEntry;
import dev.firn.metadata.version.PartitionLog;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.jspecify.annotations.Nullable;

/**
 * Answers questions about one table's partitions, and commits its writers in batches. Every question names a commit,
 * and the store judges every write, so the actor may be stale or run twice. A restart loses the index, which is loaded
 * again, and the requests that were waiting, which their senders repeat.
 */
public final class TableActor {
    private static final int MOST_COMMITS_PER_BATCH = 256;

    /** What table actors work with. Calls of the store run on {@code blocking}. */
    public record Backend(MetadataStore store, Committer committer, Executor blocking) {}

    /** The end of a call of the store, or of a wait. These never leave the actor. */
    sealed interface Finished extends Command {}

    private record Loaded(TableIndex index) implements Finished {}

    private record CaughtUp(PartitionLog log) implements Finished {}

    private record LoadFailed(Failed failure) implements Finished {}

    private record Written(List<Submit> batch, List<Outcome> outcomes) implements Finished {}

    private record Idled() implements Finished {}

    private record Search(long commit, PartitionFilter filter) {}

    private final ActorContext<Command> context;
    private final long tableId;
    private final Backend backend;
    private final Consumer<ActorRef<Command>> retire;

    private @Nullable TableIndex recent;
    /** Kept for the statements that last read further back than {@link #recent} goes. */
    private @Nullable TableIndex past;
    /** Not empty exactly while a load is running. */
    private final List<Read> readers = new ArrayList<>();
    /** The result whose later pages are about to be asked for. */
    private Map<Search, List<PartitionEntry>> paging = Map.of();

    private final Queue<Submit> writers = new ArrayDeque<>();
    private boolean writing;

    private TableActor(
            ActorContext<Command> context, long tableId, Backend backend, Consumer<ActorRef<Command>> retire) {
        this.context = context;
        this.tableId = tableId;
        this.backend = backend;
        this.retire = retire;
    }

    /** An actor that offers to stop, through {@code retire}, when it has been idle and is quick to load again. */
    public static Behavior<Command> create(
            long tableId, Backend backend, Duration idle, Consumer<ActorRef<Command>> retire) {
        return Behaviors.setup(context -> {
            context.setReceiveTimeout(idle, new Idled());
            return Behaviors.receiveMessage(new TableActor(context, tableId, backend, retire)::receive);
        });
    }

    private Behavior<Command> receive(Command command) {
        switch (command) {
            case Idled _ -> {
                if (!writing && readers.isEmpty() && (recent == null || recent.isSmall())) {
                    retire.accept(context.getSelf());
                }
            }
            case Read read -> read(read);
            case Loaded(TableIndex index) -> {
                if (recent != null && index.last() < recent.last()) {
                    past = index;
                } else {
                    recent = index;
                }
                resumeReaders(this::read);
            }
            case CaughtUp(PartitionLog log) -> {
                Objects.requireNonNull(recent).advance(log);
                resumeReaders(this::read);
            }
            case LoadFailed(Failed failure) ->
                resumeReaders(read -> read.replyTo().tell(failure));
            case Submit submit -> {
                writers.add(submit);
                writeBatch();
            }
            case Written(List<Submit> batch, List<Outcome> outcomes) -> {
                writing = false;
                writeBatch();
                for (int index = 0; index < batch.size(); index++) {
                    batch.get(index).replyTo().tell(new Decided(outcomes.get(index)));
                }
            }
        }
        return Behaviors.same();
    }

    private void read(Read read) {
        TableIndex index = recent != null && recent.covers(read.commit()) ? recent : past;
        if (index != null && index.covers(read.commit())) {
            read.replyTo().tell(answer(index, read));
            return;
        }
        readers.add(read);
        if (readers.size() == 1) {
            load(read.commit());
        }
    }

    private void resumeReaders(Consumer<Read> action) {
        List<Read> waiting = List.copyOf(readers);
        readers.clear();
        waiting.forEach(action);
    }

    private void load(long commit) {
        long known = recent == null || recent.isWorn() ? Long.MAX_VALUE : recent.last();
        inBackground(
                () -> backend.store().read(sql -> {
                    Optional<PartitionLog> news =
                            commit > known ? PartitionLog.between(sql, tableId, known, commit) : Optional.empty();
                    return news.<Finished>map(CaughtUp::new)
                            .orElseGet(() -> new Loaded(new TableIndex(PartitionLog.at(sql, tableId, commit))));
                }),
                failure -> new LoadFailed(failed(failure)));
    }

    private Reply answer(TableIndex index, Read read) {
        try {
            return switch (read) {
                case Prune prune -> page(index, prune);
                case Summarise summarise -> new Summary(index.summarise(read.commit(), summarise.columns()));
            };
        } catch (RuntimeException e) {
            return failed(e);
        }
    }

    private Page page(TableIndex index, Prune prune) {
        Search search = new Search(prune.commit(), prune.filter());
        List<PartitionEntry> found =
                Objects.requireNonNullElseGet(paging.get(search), () -> index.prune(search.commit(), search.filter()));
        int next = 0;
        while (next < found.size() && found.get(next).place() <= prune.afterPlace()) {
            next++;
        }
        List<Partition> page = new ArrayList<>();
        for (long bytes = 0; next < found.size(); next++) {
            Partition partition = Partition.of(found.get(next), prune.described());
            bytes += MessageSizes.of(partition);
            if (bytes > MessageSizes.LIMIT && !page.isEmpty()) {
                break;
            }
            page.add(partition);
        }
        boolean more = next < found.size();
        if (more || paging.containsKey(search)) {
            paging = more ? Map.of(search, found) : Map.of();
        }
        return new Page(page, more);
    }

    /** Writers that arrive during one store transaction share the next. */
    private void writeBatch() {
        if (writing || writers.isEmpty()) {
            return;
        }
        List<Submit> batch = new ArrayList<>();
        while (!writers.isEmpty() && batch.size() < MOST_COMMITS_PER_BATCH) {
            batch.add(writers.remove());
        }
        writing = true;
        inBackground(
                () -> new Written(
                        batch,
                        backend.committer()
                                .commitAll(batch.stream().map(Submit::request).toList())),
                _ -> new Written(batch, Collections.nCopies(batch.size(), new Outcome.InDoubt())));
    }

    private void inBackground(Supplier<Finished> call, Function<Throwable, Finished> onFailure) {
        try {
            context.pipeToSelf(
                    CompletableFuture.supplyAsync(call, backend.blocking()),
                    (result, failure) -> failure == null ? result : onFailure.apply(failure));
        } catch (RejectedExecutionException _) {
            context.getSelf().tell(onFailure.apply(ErrorCode.NODE_LOST.error("The table's node is shutting down.")));
        }
    }

    private Failed failed(Throwable failure) {
        Throwable cause = failure instanceof CompletionException ? failure.getCause() : failure;
        if (cause instanceof FirnException error) {
            return new Failed(error.code(), error.getMessage());
        }
        context.getLog().error("Table {} could not be read", tableId, cause);
        return new Failed(ErrorCode.INTERNAL, "The table's partitions could not be read: " + cause);
    }
}

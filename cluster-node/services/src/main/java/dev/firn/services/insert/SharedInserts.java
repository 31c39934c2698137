package dev.firn.services.insert;

import dev.firn.columnar.partition.TableDelta;
import dev.firn.columnar.vector.Batch;
import dev.firn.engine.write.TableWriter;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.commit.TableCommit.Effect;
import dev.firn.metadata.history.Origin;
import dev.firn.metadata.history.RowCounts;
import dev.firn.metadata.transaction.Transaction;
import dev.firn.services.result.StoredRows;
import dev.firn.warehouse.Warehouse;
import dev.firn.warehouse.fragment.Output;
import dev.firn.warehouse.node.Failures;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes and commits small INSERTs that are transactions of their own. Those that reach a table while this node is
 * committing others to it form the next group, which has one file and one commit. Nothing waits for company: the first of
 * a group does its work as soon as the group before has ended.
 */
public final class SharedInserts {
    /** An INSERT with more goes alone, so that it can neither delay others nor run them out of memory. */
    private static final long MOST_SHARED_BYTES = 1 << 20;

    private static final int MOST_PER_GROUP = 64;

    /** One statement's rows, made for the table as it stood at the commit {@code snapshot}. */
    public record Insert(
            CatalogObject table,
            Output.Insert output,
            long warehouseId,
            Origin origin,
            long snapshot,
            StoredRows rows) {
        private Stream<Batch> batches() {
            return IntStream.range(0, rows.pageCount()).mapToObj(rows::page);
        }
    }

    /** The transaction that committed a statement, and the statement's part in it. */
    public record Receipt(Transaction transaction, Effect effect) {}

    /** What the members of a group agree on, so that a commit that is refused would have been refused to each. */
    private record Destination(long tableId, Output.Insert output, long warehouseId) {}

    private static final class Group {
        private final List<Insert> members = new ArrayList<>();
        private final CompletableFuture<List<Receipt>> receipts = new CompletableFuture<>();
        private boolean closed;
    }

    private final Warehouse warehouse;

    /** Guarded by this, as are the groups until they are closed. */
    private final Map<Destination, Group> latest = new HashMap<>();

    public SharedInserts(Warehouse warehouse) {
        this.warehouse = warehouse;
    }

    /**
     * Returns once the rows are committed, durably, and fails as {@link Transaction#commit} does.
     *
     * @param own the statement's transaction, which has written nothing, and is used if the statement leads its group
     */
    public Receipt commit(Insert insert, Transaction own) {
        insert.batches().forEach(rows -> TableWriter.refuseNulls(insert.output().columns(), rows));
        if (insert.rows().bytes() > MOST_SHARED_BYTES) {
            return write(List.of(insert), own).getFirst();
        }
        Destination destination = new Destination(insert.table().id(), insert.output(), insert.warehouseId());
        Group before;
        Group group;
        int place;
        synchronized (this) {
            before = latest.get(destination);
            group = before == null || before.closed || before.members.size() == MOST_PER_GROUP ? new Group() : before;
            latest.put(destination, group);
            place = group.members.size();
            group.members.add(insert);
        }
        if (place == 0) {
            lead(destination, before, group, own);
        }
        try {
            return group.receipts.join().get(place);
        } catch (CompletionException failure) {
            throw Failures.forUser(Objects.requireNonNull(failure.getCause()));
        }
    }

    private void lead(Destination destination, @Nullable Group before, Group group, Transaction transaction) {
        try {
            if (before != null) {
                before.receipts.exceptionally(_ -> List.of()).join();
            }
            synchronized (this) {
                group.closed = true;
            }
            group.receipts.complete(write(group.members, transaction));
        } catch (RuntimeException | Error failure) {
            group.receipts.completeExceptionally(failure);
        } finally {
            synchronized (this) {
                latest.remove(destination, group);
            }
        }
    }

    private List<Receipt> write(List<Insert> members, Transaction transaction) {
        Insert first = members.getFirst();
        TableDelta delta = warehouse.write(
                first.warehouseId(), first.output(), members.stream().flatMap(Insert::batches));
        List<Effect> effects = new ArrayList<>();
        long bytesLeft = delta.bytesWritten();
        long rowsLeft = delta.addedRows();
        for (Insert member : members) {
            long rows = member.rows().rowCount();
            long bytes = rows == rowsLeft ? bytesLeft : bytesLeft * rows / rowsLeft;
            effects.add(new Effect(member.origin(), member.snapshot(), RowCounts.ofInserted(rows), bytes));
            bytesLeft -= bytes;
            rowsLeft -= rows;
        }
        transaction.insertTogether(first.table(), delta, effects);
        transaction.commit(first.origin());
        return effects.stream().map(effect -> new Receipt(transaction, effect)).toList();
    }
}

package dev.firn.metadata;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.partition.PartitionVersion;
import dev.firn.columnar.partition.TableDelta;
import dev.firn.columnar.stats.Bounds;
import dev.firn.columnar.type.DataType;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.catalog.Persistence;
import dev.firn.metadata.catalog.TableColumn;
import dev.firn.metadata.commit.LoadedFile;
import dev.firn.metadata.history.RowCounts;
import dev.firn.metadata.lease.NodeLease;
import dev.firn.metadata.lease.OpenTransaction;
import dev.firn.metadata.lease.TableLock;
import dev.firn.metadata.transaction.Snapshot;
import dev.firn.metadata.transaction.TableView;
import dev.firn.metadata.transaction.TableWrite;
import dev.firn.metadata.transaction.Transaction;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TransactionTest extends MetadataTestBase {
    private static final RowCounts ONE_DELETED = new RowCounts(0, 0, 1);

    TransactionTest(@TempDir Path folder) {
        super(folder);
    }

    @Test
    void ownWritesAreSeenAtOnceAndByOthersAllTogether() {
        CatalogObject first = table("A", 1);
        CatalogObject second = table("B", 0);
        Transaction transaction = metadata.begin();
        write(transaction, origin(), first, TableWrite.insert(writer.insert(100, 1)));
        write(transaction, origin(), second, TableWrite.insert(writer.insert(0, 2)));
        try (Snapshot own = transaction.snapshot();
                Snapshot earlier = metadata.snapshot()) {
            assertThat(own.read(first).summary().columns().getFirst().bounds()).isEqualTo(Bounds.between(0, 109));
            assertThat(own.read(second).prune(FakeWriter.whereEquals(0, 15))).hasSize(1);
            transaction.commit(origin());
            assertThat(earlier.read(second).summary().rows()).isZero();
        }
        assertThat(List.of(rows(first), rows(second))).containsExactly(20L, 20L);
    }

    @Test
    void changesOfAnUncommittedPartitionFoldIntoOneVersionAndLeaveNoStrayFile() {
        CatalogObject table = table("T", 0);
        Transaction transaction = metadata.begin();
        lock(transaction, table);
        TableDelta inserted = writer.insert(0, 2);
        write(transaction, origin(), table, TableWrite.insert(inserted));
        PartitionVersion version = inserted.added().getFirst();
        for (int row = 0; row < 3; row++) {
            TableDelta deleted = writer.deleteRow(version);
            write(transaction, origin(), table, TableWrite.change(deleted, ONE_DELETED));
            version = Objects.requireNonNull(deleted.changed().getFirst().after());
        }
        write(
                transaction,
                origin(),
                table,
                TableWrite.change(writer.deleteAll(inserted.added().getLast()), new RowCounts(0, 0, 10)));
        transaction.commit(origin());

        assertThat(read(table, TableView::partitions)).containsExactly(version);
        assertThat(objects.list("data/")).containsExactlyInAnyOrderElementsOf(version.files());
    }

    @Test
    void aRollbackDeletesItsFilesOnceItsStatementsHaveEnded() {
        CatalogObject table = table("T", 0);
        Transaction transaction = metadata.begin();
        write(transaction, origin(), table, TableWrite.insert(writer.insert(0, 1)));
        try (Snapshot running = transaction.snapshot()) {
            transaction.rollback();
            assertThat(objects.list("data/"))
                    .containsExactly(running.read(table).partitions().getFirst().base());
        }
        assertThat(objects.list("data/")).isEmpty();
        assertThat(rows(table)).isZero();
    }

    @Test
    void aWaiterOnAnotherNodeGetsTheLockAndSeesTheHoldersCommit() throws InterruptedException, ExecutionException {
        CatalogObject table = table("T", 0);
        Transaction holder = metadata.begin();
        lock(holder, table);
        Transaction waiter = node("second", store).begin();
        assertFails(ErrorCode.LOCK_TIMEOUT, () -> lock(waiter, table));
        assertThat(metadata.locks()).hasSize(1);

        CompletableFuture<Void> granted = startWaiting(waiter, table);
        commit(table, TableWrite.insert(writer.insert(0, 1)));
        write(holder, origin(), table, TableWrite.insert(writer.insert(10, 1)));
        assertThat(metadata.locks()).extracting(TableLock::held).containsExactly(true, false);
        holder.commit(origin());
        granted.get();
        try (Snapshot snapshot = waiter.snapshot()) {
            assertThat(snapshot.read(table).summary().rows()).isEqualTo(20);
        }
    }

    @Test
    void concurrentWritersOnTwoNodesLoseNoChange() {
        CatalogObject table = table("T", 8);
        List<Metadata> nodes = List.of(metadata, node("second", store));
        List<CompletableFuture<Void>> sessions = IntStream.range(0, 8)
                .mapToObj(session -> CompletableFuture.runAsync(
                        () -> IntStream.range(0, 9).forEach(_ -> insertTenAndDeleteOne(nodes.get(session % 2), table)),
                        Thread.ofVirtual()::start))
                .toList();
        sessions.forEach(CompletableFuture::join);

        assertThat(rows(table)).isEqualTo(80 + 8 * 9 * (10 - 1));
        assertThat(metadata.locks()).isEmpty();
    }

    private void insertTenAndDeleteOne(Metadata node, CatalogObject table) {
        FakeWriter files = new FakeWriter(node, objects);
        Transaction insert = node.begin();
        write(insert, origin(), table, TableWrite.insert(files.insert(0, 1)));
        insert.commit(origin());
        Transaction delete = node.begin();
        delete.lock(table, origin(), Duration.ofMinutes(1), () -> {});
        try (Snapshot snapshot = delete.snapshot()) {
            TableDelta delta = files.deleteRow(snapshot.read(table).partitions().getFirst());
            delete.write(origin(), snapshot, table, TableWrite.change(delta, ONE_DELETED));
        }
        delete.commit(origin());
    }

    @Test
    void theStatementThatClosesACycleFailsAndItsTransactionStaysOpen() throws InterruptedException, ExecutionException {
        List<CatalogObject> tables = List.of(table("A", 0), table("B", 0), table("C", 0));
        List<Transaction> transactions = List.of(metadata.begin(), metadata.begin(), metadata.begin());
        for (int index = 0; index < 3; index++) {
            lock(transactions.get(index), tables.get(index));
        }
        CompletableFuture<Void> first = startWaiting(transactions.get(0), tables.get(1));
        CompletableFuture<Void> second = startWaiting(transactions.get(1), tables.get(2));
        Transaction last = transactions.get(2);
        assertFails(ErrorCode.DEADLOCK, () -> last.lock(tables.get(0), origin(), Duration.ofHours(1), () -> {}));

        write(last, origin(), tables.get(2), TableWrite.insert(writer.insert(0, 1)));
        last.commit(origin());
        second.get();
        transactions.get(1).rollback();
        first.get();
        assertThat(rows(tables.get(2))).isEqualTo(10);
    }

    @Test
    void anAbortedTransactionLosesItsLocksAndCannotCommit() {
        CatalogObject table = table("T", 1);
        Transaction stuck = metadata.begin();
        stuck.announce(origin(), "nightly");
        lock(stuck, table);
        write(stuck, origin(), table, TableWrite.truncate());
        assertThat(metadata.transactions()).extracting(OpenTransaction::name).containsExactly("nightly");

        assertThat(node("second", store).abort(stuck.id())).isTrue();
        assertThat(metadata.locks()).isEmpty();
        assertThat(metadata.transactions()).isEmpty();
        assertFails(ErrorCode.TRANSACTION_ABORTED, stuck::snapshot);
        assertFails(ErrorCode.TRANSACTION_ABORTED, () -> stuck.commit(origin()));
        assertThat(rows(table)).isEqualTo(10);
    }

    @Test
    void aSilentNodeLosesItsLocksTemporaryTablesAndFilesInFlight() {
        CatalogObject table = table("T", 0);
        CatalogObject temporary = create(tableSpec("SCRATCH").withPersistence(Persistence.TEMPORARY));
        Transaction paused = metadata.begin();
        lock(paused, table);
        write(paused, origin(), table, TableWrite.insert(writer.insert(0, 1)));
        TableDelta inFlight = writer.insert(0, 1);

        Metadata survivor = node("second", store);
        for (int second = 0; second <= NodeLease.LIFETIME.toSeconds(); second++) {
            assertThat(survivor.locks()).hasSize(1);
            clock.advance(Duration.ofSeconds(1));
            survivor.keepUp();
        }
        assertThat(survivor.locks()).isEmpty();
        assertThat(survivor.catalog().get(temporary.id()).isLive()).isFalse();
        assertFails(ErrorCode.TRANSACTION_ABORTED, () -> paused.commit(origin()));

        metadata.keepUp();
        assertFails(ErrorCode.TRANSACTION_ABORTED, () -> commit(table, TableWrite.insert(inFlight)));
        commit(table, TableWrite.insert(writer.insert(0, 1)));
        assertThat(rows(table)).isEqualTo(10);
    }

    @Test
    void anInsertOutlivesAnAddedColumnButNotANewNotNull() {
        CatalogObject table = table("T", 0);
        TableColumn key = table.columns().getFirst();
        Transaction fits = metadata.begin();
        Transaction mayHoldNull = metadata.begin();
        write(fits, origin(), table, TableWrite.insert(writer.insert(0, 1)));
        write(mayHoldNull, origin(), table, TableWrite.insert(writer.insert(0, 1)));
        long checked = metadata.catalog().commit();
        CatalogObject wider =
                edit(draft -> draft.setColumns(table.id(), List.of(key, TableColumn.of("N", DataType.DATE))));
        fits.commit(origin());

        assertFails(
                ErrorCode.CONCURRENT_CHANGE,
                () -> metadata.change(origin(), change -> {
                    change.requireUnchanged(table.id(), checked + 1);
                    return table;
                }));
        edit(draft -> draft.setColumns(
                table.id(), List.of(key.withNullable(false), wider.columns().getLast())));
        assertFails(ErrorCode.CONCURRENT_CHANGE, () -> mayHoldNull.commit(origin()));
        assertThat(rows(table)).isEqualTo(10);
    }

    @Test
    void aFileIsLoadedOnceUntilTheTableIsTruncated() {
        CatalogObject table = table("T", 0);
        LoadedFile file = new LoadedFile("orders.csv", "abc", false, "");
        commit(table, TableWrite.copy(writer.insert(0, 1), List.of(file)));
        assertFails(
                ErrorCode.CONCURRENT_CHANGE, () -> commit(table, TableWrite.copy(writer.insert(0, 1), List.of(file))));
        commit(table, TableWrite.copy(writer.insert(0, 1), List.of(new LoadedFile("orders.csv", "abc", true, ""))));
        assertThat(rows(table)).isEqualTo(20);

        commit(table, TableWrite.truncate());
        try (Snapshot snapshot = metadata.snapshot()) {
            assertThat(snapshot.hasLoaded(table, file)).isFalse();
        }
    }

    /** Returns once the transaction is in the table's queue. */
    private static CompletableFuture<Void> startWaiting(Transaction transaction, CatalogObject table)
            throws InterruptedException {
        CountDownLatch queued = new CountDownLatch(1);
        CompletableFuture<Void> granted = CompletableFuture.runAsync(
                () -> transaction.lock(table, origin(), Duration.ofMinutes(1), queued::countDown),
                Thread.ofVirtual()::start);
        queued.await();
        return granted;
    }
}

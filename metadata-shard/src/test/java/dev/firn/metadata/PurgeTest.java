package dev.firn.metadata;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.partition.TableDelta;
import dev.firn.columnar.store.StoredFile;
import dev.firn.metadata.catalog.Catalog;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.catalog.ObjectKind;
import dev.firn.metadata.catalog.ObjectSpec;
import dev.firn.metadata.catalog.Pause;
import dev.firn.metadata.catalog.Persistence;
import dev.firn.metadata.catalog.Retention;
import dev.firn.metadata.history.RowCounts;
import dev.firn.metadata.lease.NodeLease;
import dev.firn.metadata.store.MetadataStore;
import dev.firn.metadata.store.Sql;
import dev.firn.metadata.store.StoreException;
import dev.firn.metadata.transaction.Snapshot;
import dev.firn.metadata.transaction.TableView;
import dev.firn.metadata.transaction.TableWrite;
import dev.firn.metadata.transaction.Transaction;
import dev.firn.metadata.version.TimePoint;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Ways in which clean-up has destroyed live data in other systems. */
class PurgeTest extends MetadataTestBase {
    PurgeTest(@TempDir Path folder) {
        super(folder);
    }

    @Test
    void historyIsDeletedWhenFailsafeEndsAndNoSooner() {
        commit(table("T", 1), TableWrite.truncate());
        assertThat(purgeAfter(Duration.ofDays(8).minusSeconds(1))).hasSize(1);
        assertThat(metadata.purge().backlog()).isZero();
        assertThat(purgeAfter(Duration.ofSeconds(1))).isEmpty();
    }

    @Test
    void expiryAfterARenameOrUnderACloneSparesLiveRows() {
        CatalogObject old = table("T", 1);
        CatalogObject clone = cloneOf(old.id(), tableSpec("C").withPersistence(Persistence.TRANSIENT));
        CatalogObject renamed = table("NEW", 1);
        drop(old.id());
        edit(draft -> draft.rename(renamed.id(), schema, "T"));
        assertThat(purgeAfter(Duration.ofDays(30))).hasSize(2);

        drop(clone.id());
        assertThat(purgeAfter(Duration.ofDays(7)))
                .as("a permanent table once used it")
                .hasSize(2);
        assertThat(purgeAfter(Duration.ofDays(1)))
                .isEqualTo(read(renamed, TableView::partitions).getFirst().files());
    }

    @Test
    void undropAndCloneFailOncePurgeHasRunEvenWhereTheClockIsBehind() {
        CatalogObject dropped = table("T", 1);
        CatalogObject emptied = table("U", 1);
        drop(dropped.id());
        TimePoint before = new TimePoint.Statement(commit(emptied, TableWrite.truncate()), true);
        // A key that names the table keeps its record, so that purge alone stands in the way.
        create(tableSpec("USER").withProperties(Map.of("KEY", Long.toString(dropped.id()))));
        assertThat(purgeAfter(Duration.ofDays(9))).isEmpty();

        clock.advance(Duration.ofDays(-9));
        assertFails(ErrorCode.OBJECT_NOT_FOUND, () -> edit(draft -> draft.undrop(dropped.id())));
        assertFails(
                ErrorCode.TIME_TRAVEL_UNAVAILABLE,
                () -> metadata.change(
                        origin(), change -> change.cloneObject(emptied.id(), tableSpec("C"), before, false)));
        assertFails(
                ErrorCode.TIME_TRAVEL_UNAVAILABLE,
                () -> metadata.change(origin(), change -> change.recover(List.of(dropped), tableSpec("C"), null)));
    }

    @Test
    void purgeWaitsForAQueryOfThePastAndSparesAnOpenTransaction() {
        CatalogObject table = table("T", 1);
        TimePoint before = new TimePoint.Statement(commit(table, TableWrite.truncate()), true);
        Transaction open = metadata.begin();
        write(open, origin(), table, TableWrite.insert(writer.insert(0, 1)));
        try (Snapshot query = metadata.snapshot()) {
            TableView past = query.read(table, before);
            assertThat(purgeAfter(Duration.ofDays(30)))
                    .hasSize(2)
                    .containsAll(past.partitions().getFirst().files());
        }
        open.commit(origin());
        assertThat(purgeAfter(Duration.ZERO))
                .isEqualTo(read(table, TableView::partitions).getFirst().files());
    }

    @Test
    void theSweepAfterALostCommitReplyTakesOnlyWhatNoCommitNamed() {
        CatalogObject table = table("T", 0);
        AtomicBoolean dying = new AtomicBoolean();
        Metadata doomed = node("doomed", new MetadataStore() {
            @Override
            public <T> T read(Function<Sql, T> work) {
                return store.read(work);
            }

            @Override
            public <T> T write(Function<Sql, T> work) {
                T result = store.write(work);
                if (dying.get()) {
                    throw new StoreException("The reply was lost", null);
                }
                return result;
            }

            @Override
            public void close() {}
        });
        FakeWriter files = new FakeWriter(doomed, objects);
        TableDelta committed = files.insert(0, 1);
        files.insert(10, 1);
        Transaction transaction = doomed.begin();
        write(transaction, origin(), table, TableWrite.insert(committed));
        dying.set(true);
        assertFails(ErrorCode.COMMIT_IN_DOUBT, () -> transaction.commit(origin()));

        assertThat(purgeAfter(Duration.ofMinutes(1)))
                .as("this node was late itself")
                .hasSize(2);
        assertThat(purgeAfter(Duration.ofSeconds(1)))
                .isEqualTo(committed.added().getFirst().files());
        assertThat(rows(table)).isEqualTo(10);
    }

    @Test
    void anActorThatSleptThroughAPurgeDoesNotBringRowsBack() {
        CatalogObject table = table("T", 2);
        Metadata sleeper = node("sleeper", store);
        try (Snapshot snapshot = sleeper.snapshot()) {
            commit(
                    table,
                    TableWrite.change(
                            writer.deleteAll(snapshot.read(table).partitions().getFirst()), RowCounts.NONE));
        }
        sleeper.keepUp();
        assertThat(purgeAfter(Duration.ofDays(9))).hasSize(1);
        try (Snapshot snapshot = sleeper.snapshot()) {
            assertThat(snapshot.read(table).partitions()).hasSize(1);
        }
    }

    @Test
    void aPauseKeepsEverythingRecoverable() {
        CatalogObject table = table("T", 1);
        drop(table.id());
        edit(draft -> draft.setProperty(Catalog.ACCOUNT_ID, Pause.PROPERTY, "true"));
        assertThat(purgeAfter(Duration.ofDays(200))).hasSize(1);
        assertThat(metadata.purge().backlog()).isPositive();
        assertThat(rows(metadata.change(origin(), change -> change.recover(List.of(table), tableSpec("BACK"), null))))
                .isEqualTo(10);
    }

    @Test
    void aDroppedObjectIsForgottenUnlessAnotherNamesIt() {
        CatalogObject unused = table("T", 1);
        CatalogObject sequence = create(ObjectSpec.of(ObjectKind.SEQUENCE, schema, "IDS"));
        CatalogObject old = table("OLD", 1);
        create(tableSpec("USER").withProperties(Map.of("SEQUENCE", Long.toString(sequence.id()))));
        drop(unused.id());
        drop(sequence.id());
        purgeAfter(Duration.ofDays(99));

        Catalog catalog = node("second", store).catalog();
        assertThat(catalog.byId(unused.id())).isEmpty();
        assertThat(catalog.byId(sequence.id())).isPresent();
        try (Snapshot snapshot = node("third", store).snapshot()) {
            assertThat(snapshot.read(old).summary().rows())
                    .as("a table whose commits are no longer on record")
                    .isEqualTo(10);
        }
    }

    @Test
    void aDroppedCloneIsForgottenWhileItsSourceLivesOn() {
        CatalogObject source = table("T", 1);
        CatalogObject build = cloneOf(
                schema, ObjectSpec.of(ObjectKind.SCHEMA, database, "BUILD").withPersistence(Persistence.TRANSIENT));
        drop(build.id());

        purgeAfter(Duration.ofHours(23));
        assertThat(metadata.catalog().subtree(build.id())).hasSize(2);
        purgeAfter(Duration.ofHours(2));
        assertThat(metadata.catalog().byId(build.id())).isEmpty();
        assertThat(rows(source)).isEqualTo(10);
    }

    @Test
    void aCloneFromThePastNeverLacksAForgottenTable() {
        edit(draft -> draft.setProperty(database, Retention.DAYS, "20"));
        CatalogObject table = create(tableSpec("T").withProperties(Map.of(Retention.DAYS, "0")));
        TimePoint withTable = new TimePoint.Time(clock.instant().plusSeconds(1), false);
        clock.advance(Duration.ofMinutes(1));
        drop(table.id());
        ThrowingCallable cloning = () -> metadata.change(
                origin(),
                change -> change.cloneObject(
                        database, ObjectSpec.of(ObjectKind.DATABASE, Catalog.ACCOUNT_ID, "THEN"), withTable, false));

        purgeAfter(Duration.ofDays(19));
        assertThat(metadata.catalog().byId(table.id())).isPresent();
        assertFails(ErrorCode.TIME_TRAVEL_UNAVAILABLE, cloning);

        purgeAfter(Duration.ofDays(2));
        assertThat(metadata.catalog().byId(table.id())).isEmpty();
        edit(draft -> draft.setProperty(database, Retention.DAYS, "90"));
        assertFails(ErrorCode.TIME_TRAVEL_UNAVAILABLE, cloning);
    }

    @Test
    void aRunningStatementKeepsADroppedObjectKnown() {
        CatalogObject table = create(tableSpec("T").withPersistence(Persistence.TRANSIENT));
        try (Snapshot snapshot = metadata.snapshot()) {
            drop(table.id());
            purgeAfter(Duration.ofDays(2));
            assertThat(snapshot.catalog().live(table.id()).name()).isEqualTo("T");
        }
        purgeAfter(Duration.ZERO);
        assertThat(metadata.catalog().byId(table.id())).isEmpty();
    }

    /** Gives the files that are left. */
    private List<StoredFile> purgeAfter(Duration time) {
        clock.advance(time);
        metadata.keepUp();
        metadata.purge().run();
        metadata.forgetOldRecords(clock.instant());
        return objects.list(NodeLease.FILES);
    }
}

package dev.firn.metadata;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.type.DataType;
import dev.firn.metadata.accounting.DropForecast;
import dev.firn.metadata.accounting.TableStorage;
import dev.firn.metadata.catalog.Catalog;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.catalog.ObjectKind;
import dev.firn.metadata.catalog.ObjectSpec;
import dev.firn.metadata.catalog.Persistence;
import dev.firn.metadata.catalog.Retention;
import dev.firn.metadata.catalog.TableColumn;
import dev.firn.metadata.history.QueryRow;
import dev.firn.metadata.history.RowCounts;
import dev.firn.metadata.history.TableVersion;
import dev.firn.metadata.store.JdbcStore;
import dev.firn.metadata.transaction.TableView;
import dev.firn.metadata.transaction.TableWrite;
import dev.firn.metadata.transaction.Transaction;
import dev.firn.metadata.version.TimePoint;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LifecycleTest extends MetadataTestBase {
    private static final long PARTITION = FakeWriter.PARTITION_BYTES;

    LifecycleTest(@TempDir Path folder) {
        super(folder);
    }

    @Test
    void aTimeInMillisecondsIncludesThatMillisecondsCommitsForAtAndNotForBefore() {
        CatalogObject table = table("T", 1);
        clock.advance(Duration.ofSeconds(1));
        Instant shown = clock.instant();
        clock.advance(Duration.ofNanos(400_000));
        commit(table, TableWrite.truncate());
        clock.advance(Duration.ofSeconds(1));

        assertThat(rows(table, new TimePoint.Time(shown, false))).isZero();
        assertThat(rows(table, new TimePoint.Time(shown, true))).isEqualTo(10);
        assertThat(rows(table, new TimePoint.Time(shown.plusNanos(399_000), false)))
                .isEqualTo(10);
        assertThatThrownBy(() -> rows(table, new TimePoint.Time(clock.instant().plusSeconds(1), false)))
                .hasMessage("Future data is not yet available for table T.");
        assertFails(ErrorCode.TIME_TRAVEL_UNAVAILABLE, () -> rows(table, new TimePoint.Time(Instant.MIN, false)));
    }

    @Test
    void aQueryNamesThePointAtWhichItRan() {
        CatalogObject table = table("T", 1);
        QueryRow query = new QueryRow(
                "q", SESSION, "ANNA", clock.instant(), metadata.catalog().commit(), "{}");
        metadata.queries().add(query);
        commit(table, TableWrite.truncate());

        assertThat(rows(table, new TimePoint.Statement("q", false))).isEqualTo(10);
        assertThat(metadata.queries().list(Instant.EPOCH, clock.instant(), SESSION, null, 10))
                .containsExactly(query);
        assertThat(metadata.queries().list(Instant.EPOCH, clock.instant(), null, "BEN", 10))
                .isEmpty();
        assertThat(node("second", store).queries().find("q")).contains(query);
        assertFails(ErrorCode.STATEMENT_NOT_FOUND, () -> rows(table, new TimePoint.Statement("unknown", false)));
    }

    @Test
    void travellingPastAReplacementSaysHowToGetTheOldTableBack() {
        CatalogObject old = table("T", 1);
        String inserted = commit(old, TableWrite.insert(writer.insert(10, 1)));
        CatalogObject replacement = edit(draft -> {
            draft.drop(old.id());
            return draft.create(tableSpec("T"));
        });
        assertThatThrownBy(() -> rows(replacement, new TimePoint.Statement(inserted, false)))
                .hasMessageContaining("UNDROP TABLE T");

        assertFails(ErrorCode.ALREADY_EXISTS, () -> edit(draft -> draft.undrop(schema, ObjectKind.TABLE, "T")));
        edit(draft -> draft.rename(replacement.id(), schema, "NEW"));
        assertThat(edit(draft -> draft.undrop(schema, ObjectKind.TABLE, "T")).id())
                .isEqualTo(old.id());
        assertThat(rows(old, new TimePoint.Statement(inserted, true))).isEqualTo(10);
    }

    @Test
    void aRestoreWritesNoFileAndIsItselfAVersion() {
        CatalogObject table = table("T", 3);
        String mistake = commit(table, TableWrite.truncate());
        restore(table, new TimePoint.Statement(mistake, true));

        assertThat(rows(table)).isEqualTo(30);
        assertThat(rows(table, new TimePoint.Statement(mistake, false))).isZero();
        assertThat(metadata.versions(table.id()))
                .extracting(TableVersion::rows)
                .containsExactly(RowCounts.NONE, new RowCounts(0, 0, 30), RowCounts.ofInserted(30));
        assertThat(bill(table)).containsExactly(3 * PARTITION, 0L, 0L, 0L);
    }

    @Test
    void aRestoreBringsNoNullIntoANotNullColumn() {
        CatalogObject table = table("T", 1);
        String emptied = commit(table, TableWrite.truncate());
        edit(draft -> draft.setColumns(
                table.id(),
                List.of(
                        table.columns().getFirst(),
                        TableColumn.of("N", DataType.DATE).withNullable(false))));
        assertFails(ErrorCode.NULL_IN_NOT_NULL_COLUMN, () -> restore(table, new TimePoint.Statement(emptied, true)));
        assertThat(metadata.locks()).isEmpty();
    }

    @Test
    void aFileMovesThroughTheBillAndPassesToTheClone() {
        CatalogObject source = table("T", 2);
        CatalogObject clone = cloneOf(source.id(), tableSpec("C"));
        assertThat(clone.creation().cloneGroupId()).isEqualTo(source.id());
        assertThat(bill(clone)).containsExactly(0L, 0L, 0L, 0L);
        commit(
                clone,
                TableWrite.change(
                        writer.deleteAll(read(clone, TableView::partitions).getFirst()), RowCounts.NONE));
        clock.advance(Duration.ofDays(1));
        assertThat(metadata.forecastDrop(source.id()))
                .isEqualTo(new DropForecast(
                        PARTITION,
                        clock.instant().plus(Duration.ofDays(8)),
                        List.of(new DropForecast.Held(clone, PARTITION))));

        drop(source.id());
        assertThat(bill(source)).containsExactly(0L, PARTITION, PARTITION, 0L);
        clock.advance(Duration.ofDays(1));
        assertThat(bill(source)).containsExactly(0L, 0L, 0L, PARTITION);
        assertThat(bill(clone)).containsExactly(PARTITION, 0L, 0L, 0L);
        clock.advance(Duration.ofDays(7));
        assertThat(metadata.storage()).extracting(TableStorage::table).containsExactly(clone);
    }

    @Test
    void aTransientCloneOfADatabaseIsTransientThroughoutAndKeepsItsSequences() {
        CatalogObject table = table("T", 1);
        edit(draft -> draft.setProperty(table.id(), Retention.DAYS, "30"));
        CatalogObject sequence = create(ObjectSpec.of(ObjectKind.SEQUENCE, schema, "IDS"));
        assertThat(metadata.reserveValues(sequence.id(), 0, 100, 10, 3)).isEqualTo(100);
        ObjectSpec target = ObjectSpec.of(ObjectKind.DATABASE, Catalog.ACCOUNT_ID, "CI");
        CatalogObject clone = cloneOf(database, target.withPersistence(Persistence.TRANSIENT));

        Catalog catalog = metadata.catalog();
        List<CatalogObject> copies = catalog.subtree(clone.id());
        assertThat(copies).extracting(catalog::qualifiedName).containsExactly("CI", "CI.S", "CI.S.T", "CI.S.IDS");
        assertThat(copies).extracting(CatalogObject::persistence).containsOnly(Persistence.TRANSIENT);
        assertThat(Retention.days(catalog, copies.get(2))).isEqualTo(1);
        assertThat(metadata.reserveValues(copies.get(3).id(), 0, 100, 10, 1)).isEqualTo(130);
        assertThatThrownBy(() -> cloneOf(copies.get(2).id(), tableSpec("BACK")))
                .hasMessageContaining("Transient object cannot be cloned");
        assertFails(ErrorCode.INVALID_VALUE, () -> edit(draft -> draft.setProperty(clone.id(), Retention.DAYS, "2")));
    }

    @Test
    void aCloneFromThePastHasADroppedColumnAndNeverReusesAnId() {
        CatalogObject table = table("T", 1);
        String earlier = commit(table, TableWrite.insert(writer.insert(10, 1)));
        edit(draft -> draft.setColumns(table.id(), List.of(TableColumn.of("K", DataType.DATE))));
        CatalogObject clone = metadata.change(
                origin(),
                change ->
                        change.cloneObject(table.id(), tableSpec("C"), new TimePoint.Statement(earlier, false), false));

        assertThat(clone.columns()).isEqualTo(table.columns());
        assertThat(clone.nextColumnId()).isEqualTo(2);
        TableColumn narrower = clone.columns().getFirst().withType(DataType.number(5, 0));
        assertFails(ErrorCode.UNSUPPORTED, () -> edit(draft -> draft.setColumns(clone.id(), List.of(narrower))));
    }

    @Test
    void aTemporaryTableHidesALastingOneFromItsSessionOnly() {
        CatalogObject lasting = table("T", 0);
        CatalogObject temporary = create(tableSpec("T").withPersistence(Persistence.TEMPORARY));
        assertThat(metadata.catalog().find(schema, ObjectKind.TABLE, "T", SESSION))
                .contains(temporary);
        assertThat(metadata.catalog().find(schema, ObjectKind.TABLE, "T", SESSION + 1))
                .contains(lasting);
        assertThat(metadata.catalog().list(schema, ObjectKind.TABLE, SESSION + 1))
                .containsExactly(lasting);

        metadata.dropTemporary(SESSION);
        assertThat(metadata.catalog().find(schema, ObjectKind.TABLE, "T", SESSION))
                .contains(lasting);
        assertThat(metadata.catalog().listDropped(schema, ObjectKind.TABLE, clock.instant()))
                .isEmpty();
    }

    @Test
    void foreignOldAndNewerMetadataAreRefused() {
        Path copy = folder.resolve("a copy?.db");
        store.read(sql -> sql.update("VACUUM INTO ?", copy.toString()));
        table("T", 1);
        metadata.close();

        try (JdbcStore old = JdbcStore.sqlite(copy);
                JdbcStore foreign = JdbcStore.sqlite(folder.resolve("foreign.db"))) {
            assertThatThrownBy(() -> node("first", old)).hasMessageContaining("is an old copy");
            assertThatThrownBy(() -> node("first", foreign)).hasMessageContaining("do not belong together");
            old.write(sql -> sql.update("UPDATE counter SET schema_version = 99"));
        }
        assertThatThrownBy(() -> JdbcStore.sqlite(copy)).hasMessageContaining("from a newer Firn");
    }

    private void restore(CatalogObject table, TimePoint point) {
        Transaction transaction = metadata.begin();
        lock(transaction, table);
        transaction.commit(origin(), change -> {
            change.restore(table.id(), point);
            return table;
        });
    }

    /** Active, Time Travel, retained for clone, Fail-safe. */
    private List<Long> bill(CatalogObject table) {
        TableStorage bill = metadata.storage().stream()
                .filter(row -> row.table().id() == table.id())
                .findAny()
                .orElseThrow();
        return List.of(bill.active(), bill.timeTravel(), bill.retainedForClone(), bill.failsafe());
    }
}

package dev.firn.metadata.commit;

import static dev.firn.metadata.version.PartitionEntry.NOT_YET;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.partition.PartitionVersion;
import dev.firn.columnar.partition.TableDelta;
import dev.firn.columnar.stats.FileStats;
import dev.firn.columnar.store.StoredFile;
import dev.firn.metadata.catalog.Catalog;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.catalog.Retention;
import dev.firn.metadata.lease.NodeLease;
import dev.firn.metadata.store.Sql;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;

/** Writes one table's references to partition versions, and the time until which each is needed. */
final class References {
    private static final String END =
            "UPDATE table_partitions SET removed = ?, removed_at = ?, needed_until = ? WHERE table_id = ? AND removed = ? AND ";
    private static final String VERSIONS_AT =
            "FROM table_partitions WHERE table_id = ? AND removed > ? AND added + 0 <= ?";

    private final Ledger ledger;
    private final Sql sql;
    private final CatalogObject table;
    private final Duration retention;

    References(Ledger ledger, Catalog catalog, CatalogObject table) {
        this.ledger = ledger;
        this.sql = ledger.sql();
        this.table = table;
        this.retention = Duration.ofDays(Retention.days(catalog, table));
    }

    /** Adds and replaces partitions. New files must have been named under the lease. */
    void apply(TableDelta delta, long leaseId) {
        for (TableDelta.Change change : delta.changed()) {
            long place = end(change.before());
            if (change.after() != null) {
                add(ledger.newId(), place, change.after(), delta, leaseId);
            }
        }
        for (PartitionVersion version : delta.added()) {
            long id = ledger.newId();
            add(id, id, version, delta, leaseId);
        }
    }

    /** Refers to the partitions that a table had at a commit, except those that this one refers to already. */
    void copy(long sourceId, long commit) {
        sql.update(
                "INSERT INTO table_partitions SELECT ?, ?, version_id, ?, NULL, ? " + VERSIONS_AT
                        + " AND version_id NOT IN (SELECT version_id FROM table_partitions WHERE table_id = ? AND removed = ?)",
                table.id(),
                ledger.number(),
                NOT_YET,
                NOT_YET,
                sourceId,
                commit,
                commit,
                table.id(),
                NOT_YET);
    }

    /** Makes the table's partitions those that it had at a commit. */
    void restore(long commit) {
        sql.update(
                END + "version_id NOT IN (SELECT version_id " + VERSIONS_AT + ")",
                ledger.number(),
                ledger.now(),
                ledger.now().plus(retention),
                table.id(),
                NOT_YET,
                table.id(),
                commit,
                commit);
        copy(table.id(), commit);
    }

    /** Applies a new retention to the references that have ended and not expired. What has expired stays so. */
    void retime() {
        long kept = TimeUnit.MICROSECONDS.convert(retention);
        Instant now = ledger.now();
        sql.update("""
                UPDATE table_partitions SET needed_until = CASE WHEN removed_at + ? > ? THEN removed_at + ? ELSE ? END
                WHERE table_id = ? AND removed < ? AND needed_until > ?""", kept, now, kept, now, table.id(), NOT_YET, now);
    }

    /** After a drop, the current partitions are needed for as long as it can be undone; after an undrop, for good. */
    void followDrop() {
        long until = table.drop() == null ? NOT_YET : Sql.micros(table.drop().restorableUntil());
        sql.update(
                "UPDATE table_partitions SET needed_until = ? WHERE table_id = ? AND removed = ?",
                until,
                table.id(),
                NOT_YET);
    }

    /** Ends the reference to a version that must be current, and gives the partition's place. */
    private long end(PartitionVersion version) {
        record Stored(long id, long place) {}
        byte[] layout = version.toBytes();
        for (Stored stored : sql.list(
                "SELECT id, place FROM partition_versions WHERE layout_hash = ? AND layout = ?",
                row -> new Stored(row.getLong(1), row.getLong(2)),
                Arrays.hashCode(layout),
                layout)) {
            if (sql.update(
                            END + "version_id = ?",
                            ledger.number(),
                            ledger.now(),
                            ledger.now().plus(retention),
                            table.id(),
                            NOT_YET,
                            stored.id())
                    == 1) {
                return stored.place();
            }
        }
        throw ErrorCode.CONCURRENT_CHANGE.error("Rows of table '" + table.name()
                + "' were changed by another statement meanwhile. Run this one again.");
    }

    private void add(long id, long place, PartitionVersion version, TableDelta delta, long leaseId) {
        for (StoredFile file : version.files()) {
            FileStats stats = delta.newFiles().get(file.key());
            if (stats != null) {
                if (!file.key().startsWith(NodeLease.filePrefix(leaseId))) {
                    throw NodeLease.lost();
                }
                sql.update("INSERT INTO files VALUES (?, ?, ?)", file.key(), file.bytes(), stats.toBytes());
            }
            sql.update("INSERT INTO partition_files VALUES (?, ?)", id, file.key());
        }
        byte[] layout = version.toBytes();
        sql.update("INSERT INTO partition_versions VALUES (?, ?, ?, ?)", id, place, layout, Arrays.hashCode(layout));
        sql.update(
                "INSERT INTO table_partitions VALUES (?, ?, ?, ?, NULL, ?)",
                table.id(),
                ledger.number(),
                id,
                NOT_YET,
                NOT_YET);
    }
}

package dev.firn.metadata.commit;

import static dev.firn.metadata.version.PartitionEntry.NOT_YET;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.partition.PartitionVersion;
import dev.firn.columnar.partition.TableDelta;
import dev.firn.columnar.stats.FileStats;
import dev.firn.columnar.store.StoredFile;
import dev.firn.metadata.catalog.Catalog;
import dev.firn.metadata.catalog.CatalogObject;
import dev.firn.metadata.catalog.Persistence;
import dev.firn.metadata.catalog.Retention;
import dev.firn.metadata.lease.NodeLease;
import dev.firn.metadata.store.Sql;
import dev.firn.metadata.version.Horizon;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Writes one table's references to partition versions, and the time until which each is needed. */
final class References {
    private static final String END =
            "UPDATE table_partitions SET removed = ?, removed_at = ?, needed_until = ?, released = ? WHERE table_id = ? AND removed = ? AND ";
    private static final String VERSIONS_AT =
            "FROM table_partitions WHERE table_id = ? AND removed > ? AND added + 0 <= ?";

    private record Stored(long id, long place, @Nullable Instant wornSince) {}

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

    /** Adds and replaces partitions. The leases under which new files were named must stand, or a sweep may have them. */
    void apply(TableDelta delta) {
        delta.newFiles().keySet().stream()
                .map(NodeLease::leaseOf)
                .distinct()
                .forEach(lease -> NodeLease.requireHeld(sql, lease));
        for (TableDelta.Change change : delta.changed()) {
            Stored old = end(change.before());
            PartitionVersion after = change.after();
            if (after != null) {
                add(
                        new Stored(
                                ledger.newId(),
                                old.place(),
                                after.base().equals(change.before().base()) ? old.wornSince() : null),
                        after,
                        delta);
            }
        }
        for (PartitionVersion version : delta.added()) {
            long id = ledger.newId();
            add(new Stored(id, id, null), version, delta);
        }
    }

    /** Refers to the partitions that a table had at a commit, except those that this one refers to already. */
    void copy(long sourceId, long commit) {
        sql.update(
                "INSERT INTO table_partitions SELECT ?, ?, version_id, ?, NULL, ?, NULL, ? " + VERSIONS_AT
                        + " AND version_id NOT IN (SELECT version_id FROM table_partitions WHERE table_id = ? AND removed = ?)",
                table.id(),
                ledger.number(),
                NOT_YET,
                NOT_YET,
                failsafe(),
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
                ledger.number(),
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
        Long released = table.drop() == null ? null : table.drop().commit();
        sql.update(
                "UPDATE table_partitions SET needed_until = ?, released = ? WHERE table_id = ? AND removed = ?",
                until,
                released,
                table.id(),
                NOT_YET);
    }

    /** Ends Time Travel and Fail-safe for every reference but a live table's current ones. */
    void giveUpHistory() {
        Instant now = ledger.now();
        sql.update("""
                UPDATE table_partitions SET failsafe = 0, needed_until = CASE WHEN needed_until < ? THEN needed_until ELSE ? END
                WHERE table_id = ? AND released IS NOT NULL""", now, now, table.id());
        sql.update("UPDATE past_needs SET failsafe = 0 WHERE table_id = ?", table.id());
        sql.update("""
                UPDATE files SET due_at = ? WHERE due_at > ?
                AND file_key IN (SELECT file_key FROM past_needs WHERE table_id = ?)
                AND NOT EXISTS (SELECT 1 FROM past_needs n WHERE n.file_key = files.file_key AND failsafe = 1)""", now, now, table.id());
        new Horizon(ledger.number(), ledger.number()).advance(sql, table.id());
    }

    private int failsafe() {
        return table.persistence() == Persistence.PERMANENT ? 1 : 0;
    }

    /** Ends the reference to a version that must be current. */
    private Stored end(PartitionVersion version) {
        byte[] layout = version.toBytes();
        for (Stored stored : sql.list(
                "SELECT id, place, worn_since FROM partition_versions WHERE layout_hash = ? AND layout = ?",
                row -> new Stored(
                        row.getLong(1), row.getLong(2), row.getObject(3) == null ? null : Sql.instant(row, 3)),
                Arrays.hashCode(layout),
                layout)) {
            if (sql.update(
                            END + "version_id = ?",
                            ledger.number(),
                            ledger.now(),
                            ledger.now().plus(retention),
                            ledger.number(),
                            table.id(),
                            NOT_YET,
                            stored.id())
                    == 1) {
                return stored;
            }
        }
        throw ErrorCode.CONCURRENT_CHANGE.error("Rows of table '" + table.name()
                + "' were changed by another statement meanwhile. Run this one again.");
    }

    private void add(Stored stored, PartitionVersion version, TableDelta delta) {
        long id = stored.id();
        for (StoredFile file : version.files()) {
            FileStats stats = delta.newFiles().get(file.key());
            if (stats != null) {
                sql.insertLater("INSERT INTO files VALUES (?, ?, ?, NULL)", file.key(), file.bytes(), stats.toBytes());
            }
            sql.insertLater("INSERT INTO partition_files VALUES (?, ?)", id, file.key());
        }
        byte[] layout = version.toBytes();
        Instant wornSince =
                version.files().size() == 1 ? null : Objects.requireNonNullElse(stored.wornSince(), ledger.now());
        sql.insertLater(
                "INSERT INTO partition_versions VALUES (?, ?, ?, ?, ?)",
                id,
                stored.place(),
                layout,
                Arrays.hashCode(layout),
                wornSince);
        sql.insertLater(
                "INSERT INTO table_partitions VALUES (?, ?, ?, ?, NULL, ?, NULL, ?)",
                table.id(),
                ledger.number(),
                id,
                NOT_YET,
                NOT_YET,
                failsafe());
    }
}

package dev.firn.metadata;

import dev.firn.columnar.partition.PartitionVersion;
import dev.firn.columnar.partition.TableDelta;
import dev.firn.columnar.stats.ColumnStats;
import dev.firn.columnar.stats.FileStats;
import dev.firn.columnar.store.ObjectStore;
import dev.firn.columnar.store.StoredFile;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.value.Int128;
import dev.firn.functions.expression.Comparison;
import dev.firn.functions.expression.Expr;
import dev.firn.sql.plan.Plan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Writes stand-ins for partition files. Their column 0 holds each integer of a range once. */
record FakeWriter(Metadata metadata, ObjectStore objects) {
    static final int PARTITION_BYTES = 100;
    static final int MASK_BYTES = 7;
    static final int COLUMN_BYTES = 31;

    /** Partitions of ten rows each, counting up from {@code first}. */
    TableDelta insert(long first, int partitions) {
        List<PartitionVersion> added = new ArrayList<>();
        Map<String, FileStats> files = new HashMap<>();
        for (int index = 0; index < partitions; index++) {
            StoredFile file = file(PARTITION_BYTES);
            added.add(PartitionVersion.of(file, 10));
            files.put(file.key(), stats(first + 10L * index));
        }
        return new TableDelta(added, List.of(), files);
    }

    TableDelta merge(List<PartitionVersion> inputs) {
        StoredFile file = file(PARTITION_BYTES + inputs.size());
        int rows = inputs.stream().mapToInt(PartitionVersion::liveRows).sum();
        return new TableDelta(List.of(PartitionVersion.of(file, rows)), List.of(), Map.of(file.key(), stats(20)));
    }

    TableDelta deleteRow(PartitionVersion before) {
        if (before.liveRows() == 1) {
            return deleteAll(before);
        }
        StoredFile mask = file(MASK_BYTES);
        PartitionVersion after = new PartitionVersion(
                before.base(), before.rows(), mask, before.deletedRows() + 1, before.replacements());
        return new TableDelta(
                List.of(), List.of(new TableDelta.Change(before, after)), Map.of(mask.key(), FileStats.NONE));
    }

    TableDelta deleteAll(PartitionVersion before) {
        return new TableDelta(List.of(), List.of(new TableDelta.Change(before, null)), Map.of());
    }

    /** Makes column 0 count up from {@code first}. */
    TableDelta update(PartitionVersion before, long first) {
        StoredFile column = file(COLUMN_BYTES);
        PartitionVersion after = new PartitionVersion(
                before.base(),
                before.rows(),
                before.mask(),
                before.deletedRows(),
                List.of(new PartitionVersion.Replacement(0, column, false)));
        return new TableDelta(
                List.of(), List.of(new TableDelta.Change(before, after)), Map.of(column.key(), stats(first)));
    }

    /** A scan for the rows in which a column equals a number. */
    static Plan.Scan whereEquals(int field, long value) {
        Expr.Column column = new Expr.Column(77, DataType.INTEGER);
        return scan(
                field,
                column,
                new Expr.Compare(Comparison.EQUAL, column, new Expr.Literal(Int128.of(value), DataType.INTEGER)));
    }

    static Plan.Scan scan(int field, Expr.Column column, Expr filter) {
        return new Plan.Scan(0, "T", List.of(new Plan.ScanColumn(column, field, "C")), filter, List.of(column));
    }

    private StoredFile file(int bytes) {
        String key = metadata.newFileKey();
        objects.put(key, List.of(new byte[bytes]));
        return new StoredFile(key, bytes);
    }

    private static FileStats stats(long first) {
        return new FileStats(
                List.of(new ColumnStats(0, Int128.of(first), Int128.of(first + 9), 10, 0, 10, null, true, false)));
    }
}

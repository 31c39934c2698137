package dev.firn.engine.write;

import dev.firn.columnar.encoding.Rows;
import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.partition.Directory;
import dev.firn.columnar.partition.PartitionVersion;
import dev.firn.columnar.partition.StoredColumn;
import dev.firn.columnar.partition.TableDelta;
import dev.firn.columnar.store.StoredFile;
import dev.firn.columnar.type.Lane;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.Vector;
import dev.firn.engine.pipeline.Counters;
import dev.firn.engine.pipeline.Operator;
import dev.firn.engine.pipeline.QueryContext;
import dev.firn.engine.scan.PartitionReader;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Makes the next version of one partition. Deleted rows go into its mask. For updated rows it either edits the changed
 * columns, or masks the rows and appends them to the table, whichever it expects to write fewer bytes.
 */
final class PartitionEditor {
    /** What a file takes beyond its values, for each column. */
    static final int COLUMN_OVERHEAD_BYTES = 40;

    /** An appended row has left its place, and compaction or reclustering will mostly write it once more. */
    private static final int WRITES_OF_A_MOVED_ROW = 2;

    /** A column that compresses to nothing still takes time to rewrite: this many rows count as a byte. */
    private static final int ROWS_PER_BYTE_OF_EFFORT = 256;

    /** What the editors of one statement share. {@code updatedPlaces} are places among the table's columns. */
    record Job(
            QueryContext context,
            WriteTarget target,
            int[] updatedPlaces,
            List<Lane> changeLanes,
            boolean failOnDuplicates,
            NewFiles files,
            TableWriter appender) {
        /** A column's chunks in that version, without its patch. Null if it was added later. */
        Directory.@Nullable ColumnChunks chunks(PartitionVersion version, StoredColumn column) {
            return target.storage().directory(version.fileOf(column.field())).column(column.field());
        }
    }

    record Result(TableDelta.Change change, int updated, int deleted, int multiJoined) {}

    private final Job job;
    private final PartitionVersion before;
    private final List<ChangeLog.Entry> entries;
    private final BitSet deleted;
    private final BitSet updated;
    private final BitSet updatedTwice = new BitSet();

    PartitionEditor(Job job, PartitionVersion before, List<ChangeLog.Entry> entries) {
        this.job = job;
        this.before = before;
        this.entries = entries;
        deleted = new BitSet(before.rows());
        updated = new BitSet(before.rows());
    }

    Result apply() {
        entries.forEach(entry -> classify(entry.rows().get()));
        if (job.failOnDuplicates() && (!updatedTwice.isEmpty() || updated.intersects(deleted))) {
            throw ErrorCode.DUPLICATE_ROW_IN_DML.error(
                    "Duplicate row detected during DML action: a row of the target matches several rows of the source.");
        }
        updated.andNot(deleted);
        int updatedCount = updated.cardinality();
        BitSet masked = (BitSet) deleted.clone();
        PartitionVersion edited = before;
        if (updatedCount > 0) {
            List<ColumnEditor> editors = IntStream.range(0, job.updatedPlaces().length)
                    .mapToObj(column -> new ColumnEditor(job, before, column, updatedCount))
                    .toList();
            if (editingIsCheaper(editors, updatedCount)) {
                edited = editColumns(editors);
            } else {
                masked.or(updated);
                appendRows();
            }
        }
        TableDelta.Change change = new TableDelta.Change(before, withMasked(edited, masked));
        return new Result(change, updatedCount, deleted.cardinality(), updatedTwice.cardinality());
    }

    private void classify(Batch changes) {
        long[] ids = ChangeWriter.longs(changes, ChangeWriter.ROW_ID_COLUMN);
        long[] actions = ChangeWriter.longs(changes, ChangeWriter.ACTION_COLUMN);
        for (int index = 0; index < changes.size(); index++) {
            int row = (int) ids[index];
            (actions[index] == ChangeWriter.DELETE ? deleted : updated.get(row) ? updatedTwice : updated).set(row);
        }
    }

    /** The new values cost the same either way, so this weighs the old values that each way writes again. */
    private boolean editingIsCheaper(List<ColumnEditor> editors, int updatedCount) {
        int columnCount = job.target().columns().size();
        long otherBytes =
                IntStream.range(0, columnCount).mapToLong(this::storedBytes).sum()
                        - Arrays.stream(job.updatedPlaces())
                                .mapToLong(this::storedBytes)
                                .sum();
        double share = (double) updatedCount / before.rows();
        double effort = editors.size() * (COLUMN_OVERHEAD_BYTES + (double) before.rows() / ROWS_PER_BYTE_OF_EFFORT);
        double editing = editors.stream().mapToDouble(ColumnEditor::extraBytes).sum() + effort;
        double mask = Math.min(before.deletedRows() + (double) updatedCount, before.rows() / 8.0);
        double appending =
                WRITES_OF_A_MOVED_ROW * otherBytes * share + mask + (double) columnCount * COLUMN_OVERHEAD_BYTES;
        return editing <= appending && loggedBytes() <= BlockCutter.MAX_PARTITION_BYTES;
    }

    private long storedBytes(int place) {
        Directory.ColumnChunks stored =
                job.chunks(before, job.target().columns().get(place));
        return stored == null ? 0 : stored.storedBytes();
    }

    private long loggedBytes() {
        return entries.stream().mapToLong(ChangeLog.Entry::bytes).sum();
    }

    private PartitionVersion editColumns(List<ColumnEditor> editors) {
        job.files().hold(loggedBytes());
        Updates updates = new Updates(entries, job.changeLanes(), updated, before.rows());
        PartitionVersion edited = before;
        for (ColumnEditor editor : editors) {
            edited = edited.with(editor.write(updates));
        }
        job.files().hold(-loggedBytes());
        return edited;
    }

    private void appendRows() {
        // The statement's own scan has counted what it read.
        try (PartitionReader reader =
                new PartitionReader(job.target().storage(), job.target().columns(), new Counters())) {
            appendRows(reader, reader.open(before));
        }
    }

    /** Takes the log a part at a time, since new values may be far larger than the old. */
    private void appendRows(PartitionReader reader, Directory base) {
        Operator out = job.appender().open();
        for (int from = 0, to = 0; from < entries.size(); from = to) {
            long bytes = 0;
            while (to < entries.size() && bytes < BlockCutter.MAX_BLOCK_BYTES) {
                bytes += entries.get(to++).bytes();
            }
            job.files().hold(bytes);
            Updates updates = new Updates(entries.subList(from, to), job.changeLanes(), updated, before.rows());
            for (int block = 0; block < base.blockCount(); block++) {
                reader.moveTo(block);
                int end = updates.indexOf(base.firstRow(block) + base.rows(block));
                for (int start = updates.indexOf(base.firstRow(block)); start < end; start += Batch.MAX_ROWS) {
                    job.context().checkCancelled();
                    out.accept(updatedRows(
                            reader, updates, start, Math.min(end, start + Batch.MAX_ROWS), base.firstRow(block)));
                }
            }
            job.files().hold(-bytes);
        }
        out.finish();
    }

    private Batch updatedRows(PartitionReader reader, Updates updates, int from, int to, int firstRow) {
        Vector[] columns = new Vector[job.target().columns().size()];
        for (int index = 0; index < job.updatedPlaces().length; index++) {
            columns[job.updatedPlaces()[index]] = updates.values(index, from, to);
        }
        Rows rows = Rows.listed(updates.rows(from, to, firstRow), to - from);
        Arrays.setAll(columns, place -> columns[place] != null ? columns[place] : reader.read(place, rows));
        return new Batch(to - from, Arrays.asList(columns));
    }

    private @Nullable PartitionVersion withMasked(PartitionVersion edited, BitSet newlyMasked) {
        StoredFile mask = before.mask();
        if (newlyMasked.isEmpty()) {
            return edited;
        }
        if (mask != null) {
            newlyMasked.or(job.target().storage().mask(mask));
        }
        int deletedRows = newlyMasked.cardinality();
        return deletedRows == before.rows()
                ? null
                : new PartitionVersion(
                        before.base(),
                        before.rows(),
                        job.files().storeMask(newlyMasked),
                        deletedRows,
                        edited.replacements());
    }
}

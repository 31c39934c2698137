package dev.firn.engine.write;

import dev.firn.columnar.encoding.Rows;
import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.partition.Directory;
import dev.firn.columnar.partition.PartitionBuilder;
import dev.firn.columnar.partition.PartitionBuilder.Built;
import dev.firn.columnar.partition.PartitionVersion;
import dev.firn.columnar.partition.PartitionVersion.Replacement;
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
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Makes the next version of one partition. Deleted rows go into its mask. For updated rows it either writes the changed
 * columns anew, or masks the rows and appends them to the table, whichever it expects to write fewer bytes.
 */
final class PartitionEditor {
    /** What a file takes beyond its values, for each column. */
    private static final int COLUMN_OVERHEAD_BYTES = 40;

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
            TableWriter appender) {}

    record Result(TableDelta.Change change, int updated, int deleted, int multiJoined) {}

    private final Job job;
    private final PartitionVersion before;
    private final List<ChangeLog.Entry> entries;
    private final BitSet deleted = new BitSet();
    private final BitSet updated = new BitSet();
    private final BitSet updatedTwice = new BitSet();

    PartitionEditor(Job job, PartitionVersion before, List<ChangeLog.Entry> entries) {
        this.job = job;
        this.before = before;
        this.entries = entries;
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
        List<Replacement> replacements = before.replacements();
        if (updatedCount > 0) {
            // The statement's own scan has counted what it read.
            try (PartitionReader reader =
                    new PartitionReader(job.target().storage(), job.target().columns(), new Counters())) {
                Directory base = reader.open(before);
                if (replacingIsCheaper(reader, updatedCount)) {
                    replacements = replaceColumns(base);
                } else {
                    masked.or(updated);
                    appendRows(reader, base);
                }
            }
        }
        TableDelta.Change change = new TableDelta.Change(before, nextVersion(masked, replacements));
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
    private boolean replacingIsCheaper(PartitionReader reader, int updatedCount) {
        int columnCount = job.target().columns().size();
        long allBytes =
                IntStream.range(0, columnCount).mapToLong(reader::storedBytes).sum();
        long changedBytes = Arrays.stream(job.updatedPlaces())
                .mapToLong(reader::storedBytes)
                .sum();
        double share = (double) updatedCount / before.rows();
        double effort =
                job.updatedPlaces().length * (COLUMN_OVERHEAD_BYTES + (double) before.rows() / ROWS_PER_BYTE_OF_EFFORT);
        double replacing = changedBytes * (1 - share) + effort;
        double mask = Math.min(before.deletedRows() + (double) updatedCount, before.rows() / 8.0);
        double appending = WRITES_OF_A_MOVED_ROW * (allBytes - changedBytes) * share
                + mask
                + (double) columnCount * COLUMN_OVERHEAD_BYTES;
        return replacing <= appending && loggedBytes() <= BlockCutter.MAX_PARTITION_BYTES;
    }

    private long loggedBytes() {
        return entries.stream().mapToLong(ChangeLog.Entry::bytes).sum();
    }

    private List<Replacement> replaceColumns(Directory base) {
        NewFiles files = job.files();
        files.hold(loggedBytes());
        Updates updates = new Updates(entries, job.changeLanes(), updated);
        Map<Integer, Replacement> byField = new TreeMap<>();
        before.replacements().forEach(replacement -> byField.put(replacement.field(), replacement));
        for (int index = 0; index < job.updatedPlaces().length; index++) {
            StoredColumn column = job.target().columns().get(job.updatedPlaces()[index]);
            byField.put(column.field(), new Replacement(column.field(), replaceColumn(column, index, updates, base)));
        }
        files.hold(-loggedBytes());
        return List.copyOf(byField.values());
    }

    /** Blocks go side by side, since a statement may touch fewer partitions than there are cores. */
    private StoredFile replaceColumn(StoredColumn column, int updatedColumn, Updates updates, Directory base) {
        NewFiles files = job.files();
        PartitionBuilder builder = files.begin(List.of(column));
        AtomicInteger nextBlock = new AtomicInteger();
        AtomicLong encodedBytes = new AtomicLong();
        job.context().parallel(Math.min(base.blockCount(), job.context().parallelism()), _ -> {
            try (PartitionReader reader =
                    new PartitionReader(job.target().storage(), List.of(column), new Counters())) {
                reader.open(before);
                for (int block = nextBlock.getAndIncrement();
                        block < base.blockCount();
                        block = nextBlock.getAndIncrement()) {
                    job.context().checkCancelled();
                    reader.moveTo(block);
                    int rows = base.rows(block);
                    int from = updates.indexOf(base.firstRow(block));
                    int to = updates.indexOf(base.firstRow(block) + rows);
                    Vector values = updates.values(updatedColumn, from, to);
                    TableWriter.refuseNulls(column, values);
                    if (to - from < rows) {
                        values = Updates.patch(
                                reader.read(0, Rows.range(0, rows)),
                                updates.rows(from, to, base.firstRow(block)),
                                values);
                    }
                    encodedBytes.addAndGet(files.addBlock(builder, block, List.of(new Batch(rows, List.of(values)))));
                }
            }
        });
        Built built = files.finish(builder);
        files.inBackground(1, () -> files.store(built, encodedBytes.get()));
        return built.file();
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
            Updates updates = new Updates(entries.subList(from, to), job.changeLanes(), updated);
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

    private @Nullable PartitionVersion nextVersion(BitSet newlyMasked, List<Replacement> replacements) {
        StoredFile mask = before.mask();
        if (newlyMasked.isEmpty()) {
            return new PartitionVersion(before.base(), before.rows(), mask, before.deletedRows(), replacements);
        }
        if (mask != null) {
            newlyMasked.or(job.target().storage().mask(mask));
        }
        int deletedRows = newlyMasked.cardinality();
        return deletedRows == before.rows()
                ? null
                : new PartitionVersion(
                        before.base(), before.rows(), job.files().storeMask(newlyMasked), deletedRows, replacements);
    }
}

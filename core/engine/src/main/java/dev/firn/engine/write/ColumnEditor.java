package dev.firn.engine.write;

import dev.firn.columnar.encoding.Rows;
import dev.firn.columnar.partition.Directory;
import dev.firn.columnar.partition.Directory.ColumnChunks;
import dev.firn.columnar.partition.PartitionBuilder;
import dev.firn.columnar.partition.PartitionBuilder.Built;
import dev.firn.columnar.partition.PartitionVersion;
import dev.firn.columnar.partition.PartitionVersion.Replacement;
import dev.firn.columnar.partition.PatchFile;
import dev.firn.columnar.partition.StoredColumn;
import dev.firn.columnar.store.StoredFile;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.LongVector;
import dev.firn.columnar.vector.Vector;
import dev.firn.engine.cache.Storage;
import dev.firn.engine.pipeline.Counters;
import dev.firn.engine.scan.NewValues;
import dev.firn.engine.scan.PartitionReader;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes the updates to one column of a partition: as a patch while they are few, and otherwise as a whole column. */
final class ColumnEditor {
    /** Each update writes the patch again, and each reader with a cold cache fetches it beside the values that it hides. */
    private static final double MAX_PATCHED_SHARE = 0.2;
    /** What a row's number takes in a patch, among scattered rows. */
    private static final double BYTES_PER_ROW_NUMBER = 1;

    private final PartitionEditor.Job job;
    private final PartitionVersion before;
    private final int updatedColumn;
    private final StoredColumn column;
    private final Directory base;
    private final @Nullable Directory patch;
    private final boolean patches;
    private final double extraBytes;

    /** {@code updatedColumn} counts among the job's updated columns. */
    ColumnEditor(PartitionEditor.Job job, PartitionVersion before, int updatedColumn, int updatedRows) {
        this.job = job;
        this.before = before;
        this.updatedColumn = updatedColumn;
        column = job.target().columns().get(job.updatedPlaces()[updatedColumn]);
        Storage storage = job.target().storage();
        base = storage.directory(before.base());
        StoredFile patchFile = before.patchOf(column.field());
        patch = patchFile == null ? null : storage.directory(patchFile);
        ColumnChunks stored = job.chunks(before, column);
        double replacing = stored == null ? 0 : stored.storedBytes() * (1 - (double) updatedRows / before.rows());
        double patching = (patchFile == null ? 0 : patchFile.bytes()) + BYTES_PER_ROW_NUMBER * updatedRows;
        // Patched text would lose its dictionary, and with it the speed of its scans.
        patches = stored != null
                && stored.dictionary().length() == 0
                && updatedRows + (patch == null ? 0 : PatchFile.rowCount(patch)) <= MAX_PATCHED_SHARE * before.rows()
                && patching + PartitionEditor.COLUMN_OVERHEAD_BYTES < replacing;
        extraBytes = patches ? patching : replacing;
    }

    /** What it expects to write beside the new values. */
    double extraBytes() {
        return extraBytes;
    }

    /** Blocks go side by side, since a statement may touch fewer partitions than there are cores. */
    Replacement write(Updates updates) {
        int[] blocks = IntStream.range(0, base.blockCount())
                .filter(block -> !patches
                        || updates.touch(base, block)
                        || (patch != null && PatchFile.blockFor(patch, base, block) >= 0))
                .toArray();
        NewFiles files = job.files();
        PartitionBuilder builder = files.begin(patches ? List.of(column, PatchFile.ROWS) : List.of(column));
        AtomicInteger next = new AtomicInteger();
        AtomicLong encodedBytes = new AtomicLong();
        job.context().parallel(Math.min(blocks.length, job.context().parallelism()), _ -> {
            try (PartitionReader reader =
                    new PartitionReader(job.target().storage(), List.of(column), new Counters())) {
                reader.open(before);
                for (int turn = next.getAndIncrement(); turn < blocks.length; turn = next.getAndIncrement()) {
                    job.context().checkCancelled();
                    int block = blocks[turn];
                    reader.moveTo(block);
                    NewValues changes = updates.inBlock(updatedColumn, base, block);
                    TableWriter.refuseNulls(column, changes.values());
                    Batch rows = patches ? patchBlock(reader, block, changes) : wholeBlock(reader, block, changes);
                    encodedBytes.addAndGet(files.addBlock(builder, turn, List.of(rows)));
                }
            }
        });
        Built built = files.finish(builder);
        files.inBackground(1, () -> files.store(built, encodedBytes.get()));
        return new Replacement(column.field(), built.file(), patches);
    }

    private Batch wholeBlock(PartitionReader reader, int block, NewValues changes) {
        int rows = base.rows(block);
        Vector values =
                changes.rows().length == rows ? changes.values() : changes.applyTo(reader.read(0, Rows.range(0, rows)));
        return new Batch(rows, List.of(values));
    }

    private Batch patchBlock(PartitionReader reader, int block, NewValues changes) {
        NewValues older = reader.patchedValues(0);
        NewValues all = older == null ? changes : changes.over(older);
        long[] numbers = new long[all.rows().length];
        for (int index = 0; index < numbers.length; index++) {
            numbers[index] = base.firstRow(block) + (long) all.rows()[index];
        }
        Vector rows = new LongVector(numbers.length, numbers, null, numbers[0], numbers[numbers.length - 1]);
        return new Batch(numbers.length, List.of(all.values(), rows));
    }
}

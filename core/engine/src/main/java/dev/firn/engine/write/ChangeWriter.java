package dev.firn.engine.write;

import dev.firn.columnar.partition.PartitionVersion;
import dev.firn.columnar.partition.StoredColumn;
import dev.firn.columnar.partition.TableDelta;
import dev.firn.columnar.type.Lane;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.BatchBuffer;
import dev.firn.columnar.vector.LongVector;
import dev.firn.columnar.vector.Vector;
import dev.firn.columnar.vector.WideVector;
import dev.firn.engine.pipeline.Operator;
import dev.firn.engine.pipeline.QueryContext;
import dev.firn.engine.pipeline.Relay;
import dev.firn.engine.pipeline.Sink;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;

/**
 * Writes what UPDATE, DELETE and MERGE change. Each input row holds a row id (NULL for an insert), an action, a value
 * for each updated field and, if the statement can insert, a value for each column of the table.
 */
public final class ChangeWriter implements Sink {
    public static final int INSERT = 0;
    public static final int UPDATE = 1;
    public static final int DELETE = 2;

    static final int ROW_ID_COLUMN = 0;
    static final int ACTION_COLUMN = 1;
    static final int FIRST_VALUE_COLUMN = 2;

    /** {@code multiJoined} counts the rows for which more than one update came. */
    public record Outcome(TableDelta delta, long inserted, long updated, long deleted, long multiJoined) {}

    private final QueryContext context;
    private final List<PartitionVersion> partitions;
    private final List<Lane> tableLanes;
    private final List<Lane> changeLanes = new ArrayList<>(List.of(Lane.INTEGER, Lane.INTEGER));
    private final NewFiles files;
    private final TableWriter appender;
    private final ChangeLog log;
    private final PartitionEditor.Job job;
    private final LongAdder inserted = new LongAdder();

    /**
     * @param partitions the list that the target's scan was given, which row ids refer to
     * @param failOnDuplicates whether a row that is updated and also updated again or deleted is an error. If not, a
     *     delete wins, and otherwise any one of the updates
     */
    public ChangeWriter(
            QueryContext context,
            WriteTarget target,
            List<PartitionVersion> partitions,
            List<Integer> updatedFields,
            boolean failOnDuplicates) {
        this.context = context;
        this.partitions = partitions;
        tableLanes = target.lanes();
        List<Integer> fields =
                target.columns().stream().map(StoredColumn::field).toList();
        int[] updatedPlaces = updatedFields.stream().mapToInt(fields::indexOf).toArray();
        for (int place : updatedPlaces) {
            changeLanes.add(tableLanes.get(place));
        }
        files = new NewFiles(context, target);
        appender = new TableWriter(context, target, files);
        log = new ChangeLog(context, changeLanes);
        job = new PartitionEditor.Job(context, target, updatedPlaces, changeLanes, failOnDuplicates, files, appender);
    }

    @Override
    public Operator open() {
        ChangeLog.Recorder recorder = log.openRecorder();
        return new Relay(appender.open()) {
            private final BatchBuffer newRows = new BatchBuffer(tableLanes);
            private final int[] inserts = new int[Batch.MAX_ROWS];
            private final int[] changes = new int[Batch.MAX_ROWS];

            @Override
            public void accept(Batch batch) {
                long[] actions = longs(batch, ACTION_COLUMN);
                int insertCount = 0;
                int changeCount = 0;
                for (int row = 0; row < batch.size(); row++) {
                    if (actions[row] == INSERT) {
                        inserts[insertCount++] = row;
                    } else {
                        changes[changeCount++] = row;
                    }
                }
                if (changeCount > 0) {
                    recorder.record(batch, changes, changeCount);
                }
                if (insertCount > 0) {
                    List<Vector> values = batch.columns()
                            .subList(changeLanes.size(), batch.columns().size());
                    newRows.clear();
                    newRows.gather(new Batch(batch.size(), values), inserts, 0, insertCount);
                    next.accept(newRows.view());
                    inserted.add(insertCount);
                }
            }

            @Override
            public void finish() {
                recorder.finish();
                next.finish();
            }
        };
    }

    static long[] longs(Batch batch, int column) {
        return batch.column(column) instanceof WideVector wide
                ? wide.low()
                : ((LongVector) batch.column(column)).values();
    }

    /** Comes after the last row, and returns once the files are durable. */
    public Outcome finish() {
        List<Integer> touched = log.partitions();
        PartitionEditor.Result[] results = new PartitionEditor.Result[touched.size()];
        context.parallel(results.length, index -> {
            int partition = touched.get(index);
            results[index] = new PartitionEditor(job, partitions.get(partition), log.take(partition)).apply();
        });
        TableDelta appended = appender.finish();
        List<PartitionEditor.Result> all = List.of(results);
        return new Outcome(
                new TableDelta(
                        appended.added(),
                        all.stream().map(PartitionEditor.Result::change).toList(),
                        appended.newFiles()),
                inserted.sum(),
                all.stream().mapToLong(PartitionEditor.Result::updated).sum(),
                all.stream().mapToLong(PartitionEditor.Result::deleted).sum(),
                all.stream().mapToLong(PartitionEditor.Result::multiJoined).sum());
    }

    /** Deletes the files. Only for when it is certain that no commit names them. */
    public void discard() {
        files.discard();
    }
}

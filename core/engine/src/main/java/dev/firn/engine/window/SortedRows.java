package dev.firn.engine.window;

import dev.firn.columnar.value.ByteSearch;
import dev.firn.columnar.value.Starts;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.BytesVector;
import dev.firn.columnar.vector.DictionaryVector;
import dev.firn.columnar.vector.LongVector;
import dev.firn.columnar.vector.Vector;
import dev.firn.engine.pipeline.Layout;
import dev.firn.engine.sort.RowOrder;
import dev.firn.functions.expression.Expr.Column;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows in the window's order, with where each partition and each group of peers starts. */
final class SortedRows {
    private final Batch batch;
    private final Layout layout;
    private final List<RowOrder.Key> orderKeys;
    private final boolean[] startsPartition;
    private final int[] partitionStarts;
    private boolean @Nullable [] startsPeers;

    /** What is done for the rows of one partition. */
    @FunctionalInterface
    interface PartitionVisitor {
        void visit(int from, int to);
    }

    SortedRows(Batch batch, Layout layout, RowOrder order, int partitionKeys) {
        this.batch = batch;
        this.layout = layout;
        this.orderKeys = order.keys().subList(partitionKeys, order.keys().size());
        startsPartition = new boolean[batch.size() + 1];
        startsPartition[0] = true;
        startsPartition[batch.size()] = true;
        order.keys().subList(0, partitionKeys).forEach(key -> markChanges(key, startsPartition));
        int[] starts = new int[batch.size() + 1];
        int count = 0;
        for (int row = 0; row <= batch.size(); row++) {
            starts[count] = row;
            count += startsPartition[row] ? 1 : 0;
        }
        partitionStarts = Arrays.copyOf(starts, count);
    }

    int size() {
        return batch.size();
    }

    Batch batch() {
        return batch;
    }

    int partitionStart(int row) {
        return partitionStarts[Starts.rangeOf(partitionStarts, row)];
    }

    Vector column(Column column) {
        return batch.column(layout.position(column.id()));
    }

    Batch columns(List<Column> columns) {
        return Layout.pick(batch, layout.positions(columns));
    }

    /** Compares a row's one sort key with a value of another column. */
    int compareKey(int row, Vector other, int otherRow) {
        RowOrder.Key key = orderKeys.getFirst();
        return key.compare(batch.column(key.position()), row, other, otherRow);
    }

    int partitions() {
        return partitionStarts.length - 1;
    }

    void forEachPartition(PartitionVisitor visitor) {
        for (int partition = 0; partition < partitions(); partition++) {
            visitor.visit(partitionStarts[partition], partitionStarts[partition + 1]);
        }
    }

    /** Each row's partition, counting from 0. */
    int[] partitionOfEachRow() {
        int[] numbers = new int[size()];
        for (int row = 1; row < numbers.length; row++) {
            numbers[row] = numbers[row - 1] + (startsPartition[row] ? 1 : 0);
        }
        return numbers;
    }

    /** True at each row that is not a peer of the one before, and just past the last row. */
    boolean[] startsPeers() {
        if (startsPeers == null) {
            boolean[] starts = startsPartition.clone();
            orderKeys.forEach(key -> markChanges(key, starts));
            startsPeers = starts;
        }
        return startsPeers;
    }

    private void markChanges(RowOrder.Key key, boolean[] starts) {
        Vector vector = batch.column(key.position());
        if (vector instanceof LongVector longs) {
            long[] values = longs.values();
            boolean[] nulls = longs.nulls();
            for (int row = 1; row < batch.size(); row++) {
                boolean differs = values[row] != values[row - 1];
                if (nulls != null && (nulls[row] || nulls[row - 1])) {
                    differs = nulls[row] != nulls[row - 1];
                }
                starts[row] |= differs;
            }
            return;
        }
        if (vector instanceof BytesVector text && text.nulls() == null) {
            int[] offsets = text.offsets();
            for (int row = 1; row < batch.size(); row++) {
                starts[row] = starts[row]
                        || !ByteSearch.same(
                                text.data(),
                                offsets[row - 1],
                                offsets[row],
                                text.data(),
                                offsets[row],
                                offsets[row + 1]);
            }
            return;
        }
        int[] codes = vector.nulls() == null ? DictionaryVector.codesOf(vector) : null;
        for (int row = 1; row < batch.size(); row++) {
            boolean sameCode = codes != null && codes[row] == codes[row - 1];
            starts[row] = starts[row] || (!sameCode && key.compare(vector, row - 1, vector, row) != 0);
        }
    }
}

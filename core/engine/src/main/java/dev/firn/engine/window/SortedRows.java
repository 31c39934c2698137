package dev.firn.engine.window;

import dev.firn.columnar.value.Starts;
import dev.firn.columnar.vector.Batch;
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
        order.keys().subList(0, partitionKeys).forEach(key -> key.markChanges(batch, startsPartition));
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
            orderKeys.forEach(key -> key.markChanges(batch, starts));
            startsPeers = starts;
        }
        return startsPeers;
    }
}

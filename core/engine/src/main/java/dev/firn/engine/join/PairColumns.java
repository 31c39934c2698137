package dev.firn.engine.join;

import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.Vector;
import dev.firn.columnar.vector.VectorBuffer;
import dev.firn.engine.pipeline.Layout;
import dev.firn.functions.expression.Expr.Column;
import java.io.Reader;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Gathers chosen columns for pairs of a probe row and a build row, for one worker. */
final class PairColumns {
    private static final int MARK = Integer.MAX_VALUE;
    private static final int[] NO_ROWS =
            IntStream.generate(() -> -1).limit(Batch.MAX_ROWS).toArray();

    /** The position in the probe batch; or the complement of that in the table; or {@link #MARK}. */
    private final int[] sources;

    private final VectorBuffer[] buffers;
    private final Batch build;
    private final JoinTable table;

    /** Packing the table is put off until about as many rows have been fetched as it would take to pay for it. */
    private long rowsUntilPacking;

    private PackedRows.@Nullable Reader packed;

    PairColumns(JoinShape shape, JoinTable table, List<Column> columns) {
        build = table.rows;
        sources = columns.stream()
                .mapToInt(column -> shape.probe.contains(column)
                        ? shape.probe.position(column.id())
                        : shape.build.contains(column) ? ~shape.build.position(column.id()) : MARK)
                .toArray();
        this.table = table;
        rowsUntilPacking = table.gainsByPacking() && IntStream.of(sources).anyMatch(source -> source < 0)
                ? build.size() / 2
                : Long.MAX_VALUE;
        buffers = Layout.lanes(columns).stream().map(VectorBuffer::of).toArray(VectorBuffer[]::new);
    }

    /**
     * Without a probe batch or build rows, that side is all NULL. Without probe rows, the probe batch is taken whole.
     */
    Batch gather(
            @Nullable Batch probe,
            int @Nullable [] probeRows,
            int @Nullable [] buildRows,
            int count,
            @Nullable Vector mark) {
        PackedRows.Reader fetched = probe == null || buildRows == null ? null : fetchPacked(buildRows, count);
        Vector[] columns = new Vector[sources.length];
        for (int column = 0; column < columns.length; column++) {
            int source = sources[column];
            if (source == MARK) {
                columns[column] = Objects.requireNonNull(mark);
            } else if (source < 0 && fetched != null && fetched.holds(~source)) {
                columns[column] = fetched.column(~source);
            } else if (source < 0) {
                columns[column] = gather(column, build.column(~source), buildRows == null ? NO_ROWS : buildRows, count);
            } else if (probe == null) {
                columns[column] = gather(
                        column, VectorBuffer.of(buffers[column].view().lane()).view(), NO_ROWS, count);
            } else {
                columns[column] = probeRows == null
                        ? probe.column(source)
                        : gather(column, probe.column(source), probeRows, count);
            }
        }
        return new Batch(count, Arrays.asList(columns));
    }

    private PackedRows.@Nullable Reader fetchPacked(int[] buildRows, int count) {
        rowsUntilPacking -= count;
        if (rowsUntilPacking < 0) {
            packed = packed == null ? table.packed().new Reader() : packed;
            packed.fetch(buildRows, count);
        }
        return packed;
    }

    private Vector gather(int column, Vector source, int[] rows, int count) {
        buffers[column].clear();
        buffers[column].gather(source, rows, 0, count);
        return buffers[column].view();
    }
}

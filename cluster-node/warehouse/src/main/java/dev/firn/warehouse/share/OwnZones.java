package dev.firn.warehouse.share;

import dev.firn.columnar.stats.Bounds;
import dev.firn.columnar.vector.LongVector;
import dev.firn.columnar.vector.Vector;
import dev.firn.engine.pipeline.Layout;
import dev.firn.engine.pipeline.RuntimeFilter;
import dev.firn.engine.pipeline.SelectedRows;
import dev.firn.engine.pipeline.Source;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.sql.plan.Zones;
import java.util.List;

/** One worker's keys. As a scan's filter it only skips blocks; {@link #keep} then drops the rows of other zones. */
public record OwnZones(Zones zones, int worker) implements RuntimeFilter {
    @Override
    public boolean mightMatch(Bounds bounds) {
        return zones.mayGiveTo(worker, bounds);
    }

    @Override
    public boolean filtersRows() {
        return false;
    }

    @Override
    public int select(Vector keys, int[] rowsOut) {
        int count = 0;
        for (int row = 0; row < keys.size(); row++) {
            rowsOut[count] = row;
            count += workerOf(zones, keys, row) == worker ? 1 : 0;
        }
        return count;
    }

    public static int workerOf(Zones zones, Vector keys, int row) {
        return zones.workerAt(
                keys instanceof LongVector longs && !longs.isNull(row)
                        ? longs.values()[row]
                        : Zones.position(keys.get(row)));
    }

    public Source keep(Source rows, List<Column> columns, Column key) {
        int place = columns.indexOf(key);
        return rows.through(out -> new SelectedRows(out, Layout.lanes(columns), (batch, own) -> {
            Vector keys = batch.column(place);
            int owner = ownerOfAll(keys);
            return owner == Zones.SEVERAL ? select(keys, own) : owner == worker ? batch.size() : 0;
        }));
    }

    /** A vector's own bounds are those of its block, so at a zone's edge the batch is measured. */
    private int ownerOfAll(Vector keys) {
        if (!(keys instanceof LongVector longs) || keys.nulls() != null) {
            return Zones.SEVERAL;
        }
        int owner = zones.workerOfAll(longs.min(), longs.max());
        if (owner != Zones.SEVERAL) {
            return owner;
        }
        LongVector measured = LongVector.measure(longs.size(), longs.values(), null);
        return zones.workerOfAll(measured.min(), measured.max());
    }
}

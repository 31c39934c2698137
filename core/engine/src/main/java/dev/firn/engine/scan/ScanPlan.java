package dev.firn.engine.scan;

import dev.firn.columnar.partition.PartitionVersion;
import dev.firn.columnar.partition.StoredColumn;
import dev.firn.columnar.type.DataType;
import dev.firn.engine.pipeline.RuntimeFilter;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.sql.plan.Plan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** What all the workers of a scan share. A column is known by its place among the scan's columns. */
final class ScanPlan {
    private static final StoredColumn ROW_ID = StoredColumn.of(PartitionVersion.ROW_ID_FIELD, "row id", DataType.COUNT);

    final List<StoredColumn> storedColumns = new ArrayList<>();
    final List<Conjunct> conjuncts;
    final List<RuntimeFilter.OnColumn> runtimeFilters;
    final int[] output;
    final boolean prune;
    private final Map<Integer, Integer> placeById = new HashMap<>();

    ScanPlan(
            Plan.Scan scan,
            List<StoredColumn> tableColumns,
            List<RuntimeFilter.OnColumn> runtimeFilters,
            boolean prune) {
        Map<Integer, StoredColumn> byField = new HashMap<>();
        tableColumns.forEach(column -> byField.put(column.field(), column));
        for (Plan.ScanColumn column : scan.columns()) {
            placeById.put(column.column().id(), storedColumns.size());
            storedColumns.add(
                    column.isRowId() ? ROW_ID : Objects.requireNonNull(byField.get(column.field()), column.name()));
        }
        this.runtimeFilters = runtimeFilters;
        this.prune = prune;
        conjuncts = Conjunct.split(scan.filter());
        output = places(scan.output());
    }

    int place(int columnId) {
        return Objects.requireNonNull(placeById.get(columnId));
    }

    int[] places(List<Column> columns) {
        return columns.stream().mapToInt(column -> place(column.id())).toArray();
    }

    boolean isRowId(int place) {
        return storedColumns.get(place).field() == PartitionVersion.ROW_ID_FIELD;
    }
}

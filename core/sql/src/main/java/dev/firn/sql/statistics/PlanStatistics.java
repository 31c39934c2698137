package dev.firn.sql.statistics;

import dev.firn.columnar.stats.Bounds;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.type.Lane;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.functions.range.RangeAnalysis;
import dev.firn.sql.plan.Columns;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.plan.Plan.Aggregate;
import dev.firn.sql.plan.Plan.Apply;
import dev.firn.sql.plan.Plan.Filter;
import dev.firn.sql.plan.Plan.Generate;
import dev.firn.sql.plan.Plan.Join;
import dev.firn.sql.plan.Plan.Limit;
import dev.firn.sql.plan.Plan.Project;
import dev.firn.sql.plan.Plan.Scan;
import dev.firn.sql.plan.Plan.ScanColumn;
import dev.firn.sql.plan.Plan.Sort;
import dev.firn.sql.plan.Plan.TopN;
import dev.firn.sql.plan.Plan.Unary;
import dev.firn.sql.plan.Plan.Window;
import dev.firn.sql.plan.Plans;
import dev.firn.sql.plan.WindowFunction;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/** The statistics of a plan's tables, found by the columns that its scans define. */
public final class PlanStatistics {
    private final IntFunction<SourceStatistics> provider;
    private final Map<Integer, SourceStatistics> sources = new HashMap<>();
    private final Map<Integer, Origin> origins = new HashMap<>();
    private final Map<Origin, ColumnStatistics> columns = new HashMap<>();
    private final BitSet rowCounts = new BitSet();

    /** For a column that no scan defines, the expressions that its values come from. */
    private final Map<Integer, List<Expr>> derived = new HashMap<>();

    private final Map<Integer, Bounds> derivedBounds = new HashMap<>();

    private record Origin(int source, int field) {}

    public PlanStatistics(IntFunction<SourceStatistics> provider) {
        this.provider = provider;
    }

    /** Learns the plan's columns. A rewrite that copies scans is followed by another call. */
    public void register(Plan plan) {
        Map<Integer, List<Plan>> readers = new HashMap<>();
        Plans.forEach(plan, node -> {
            if (node instanceof Scan scan) {
                for (ScanColumn column : scan.columns()) {
                    if (!column.isRowId()) {
                        origins.put(column.column().id(), new Origin(scan.source(), column.field()));
                    }
                }
            } else if (node instanceof Generate generate) {
                rowCounts.set(generate.rowNumber().id());
            } else if (node instanceof Window window) {
                window.calls().stream()
                        .filter(call -> call.function() instanceof WindowFunction.Ranking
                                && call.column().type().lane() == Lane.INTEGER)
                        .forEach(call -> rowCounts.set(call.column().id()));
            } else if (node instanceof Project project) {
                project.assignments().forEach(each -> derive(each.column(), List.of(each.value())));
            } else if (node instanceof Plan.UnionAll union) {
                deriveByPosition(union, union.inputs());
            } else if (node instanceof Plan.SharedScan scan) {
                readers.computeIfAbsent(scan.id(), _ -> new ArrayList<>()).add(scan);
            } else if (node instanceof Plan.With with) {
                readers.getOrDefault(with.id(), List.of())
                        .forEach(scan -> deriveByPosition(scan, List.of(with.definition())));
            }
        });
    }

    private void deriveByPosition(Plan plan, List<Plan> sources) {
        List<List<Column>> outputs = sources.stream().map(Plan::output).toList();
        for (int position = 0; position < plan.output().size(); position++) {
            int at = position;
            derive(
                    plan.output().get(at),
                    outputs.stream().<Expr>map(output -> output.get(at)).toList());
        }
    }

    private void derive(Column column, List<Expr> values) {
        // Above an anti join, a NULL can stand under the id of a column that has values further down.
        if (!values.contains(column) && !values.equals(List.of(new Expr.Literal(null, column.type())))) {
            derived.put(column.id(), values);
        }
    }

    public SourceStatistics source(int source) {
        return sources.computeIfAbsent(source, provider::apply);
    }

    /** Unknown unless a scan defines the column. Outer joins can add NULLs that these do not count. */
    public ColumnStatistics column(int columnId) {
        Origin origin = origins.get(columnId);
        return origin == null
                ? ColumnStatistics.UNKNOWN
                : columns.computeIfAbsent(origin, _ -> source(origin.source()).column(origin.field()));
    }

    /** Bounds that hold wherever in the plan the column is read. */
    public Bounds bounds(int columnId) {
        if (columnId >= 0 && rowCounts.get(columnId)) {
            return Bounds.between(0, Long.MAX_VALUE).withNull(true);
        }
        List<Expr> values = derived.remove(columnId);
        if (values != null) {
            RangeAnalysis ranges = new RangeAnalysis(this::bounds);
            derivedBounds.put(columnId, values.stream().map(ranges::bounds).reduce(Bounds.EMPTY, Bounds::union));
        }
        return derivedBounds.getOrDefault(columnId, column(columnId).bounds()).withNull(true);
    }

    /** False only when no row of the plan has NULL in the column. */
    public boolean mayBeNull(Plan plan, Expr value) {
        if (!(value instanceof Column column)) {
            return new RangeAnalysis(id ->
                            Bounds.UNKNOWN.withNull(id < 0 || mayBeNull(plan, new Column(id, DataType.NULL))))
                    .bounds(value)
                    .mayHaveNull();
        }
        return switch (plan) {
            case Scan scan ->
                !Columns.output(scan).get(column.id())
                        || column(column.id()).bounds().mayHaveNull();
            case Project project ->
                project.assignments().stream()
                        .filter(assignment -> assignment.column().id() == column.id())
                        .findAny()
                        .map(assignment -> mayBeNull(project.input(), assignment.value()))
                        .orElse(true);
            case Filter _, Sort _, TopN _, Limit _, Aggregate _, Window _ ->
                mayBeNullIn(((Unary) plan).input(), column);
            case Apply apply -> mayBeNullIn(apply.input(), column);
            case Join join ->
                switch (join.kind()) {
                    case INNER -> mayBeNullIn(join.left(), column) && mayBeNullIn(join.right(), column);
                    case RIGHT, RIGHT_SEMI, RIGHT_ANTI -> mayBeNullIn(join.right(), column);
                    case FULL -> true;
                    default -> mayBeNullIn(join.left(), column);
                };
            default -> true;
        };
    }

    private boolean mayBeNullIn(Plan input, Column column) {
        return !Columns.output(input).get(column.id()) || mayBeNull(input, column);
    }
}

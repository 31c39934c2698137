package dev.firn.sql.rewrite;

import dev.firn.columnar.partition.PartitionVersion;
import dev.firn.columnar.type.DataType;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.functions.expression.Exprs;
import dev.firn.sql.plan.Columns;
import dev.firn.sql.plan.FreshIds;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.plan.Plan.Join;
import dev.firn.sql.plan.Plan.JoinKind;
import dev.firn.sql.plan.Plan.Project;
import dev.firn.sql.plan.Plan.Scan;
import dev.firn.sql.plan.Plan.ScanColumn;
import dev.firn.sql.plan.Plan.TopN;
import dev.firn.sql.plan.Plans;
import dev.firn.sql.statistics.Estimator;
import dev.firn.sql.statistics.PlanStatistics;
import dev.firn.sql.statistics.SourceStatistics;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * Under ORDER BY and LIMIT, a large table gives row ids in place of the columns that are only shown. Those are read
 * afterwards for the rows that have won, and so pass through no join and no sort.
 */
final class FetchLate {
    private static final int MAX_FETCHED_ROWS = 10_000;
    private static final int MIN_TABLE_ROWS = 200_000;
    private static final int MIN_ROWS_FOR_EACH_FETCHED = 200;
    private static final int MIN_PLAIN_COLUMNS = 4;

    /** @param probes whether the scan's rows stream to the top, where a join would otherwise hold them */
    private record Origin(Scan scan, Column column, boolean probes) {}

    /** @param shown the columns that are to be fetched, each with the scan's own of which it is a copy */
    private record Table(Scan scan, Map<Column, Column> shown, Column rowId) {}

    private final FreshIds ids;
    private final PlanStatistics statistics;
    private final Estimator estimator;

    private FetchLate(FreshIds ids, PlanStatistics statistics) {
        this.ids = ids;
        this.statistics = statistics;
        this.estimator = new Estimator(statistics);
    }

    @SuppressWarnings("ReferenceEquality") // A rewrite that changes nothing gives the same object.
    static Plan apply(Plan plan, FreshIds ids, PlanStatistics statistics) {
        FetchLate rule = new FetchLate(ids, statistics);
        Plan changed = Plans.rewrite(
                plan, node -> node instanceof TopN top && top.count() <= MAX_FETCHED_ROWS ? rule.narrow(top) : node);
        return changed == plan ? plan : PruneColumns.apply(changed, statistics);
    }

    private Plan narrow(TopN top) {
        List<Column> keys = top.keys().stream().map(Plan.SortKey::column).toList();
        Map<Scan, Map<Column, Column>> shown = new LinkedHashMap<>();
        for (Column column : top.output()) {
            origin(top.input(), column, true)
                    .filter(_ -> !keys.contains(column))
                    .ifPresent(origin -> shown.computeIfAbsent(origin.scan(), _ -> new LinkedHashMap<>())
                            .put(column, origin.column()));
        }
        // The worst row so far already keeps that scan from reading the others.
        origin(top.input(), keys.getFirst(), true).filter(Origin::probes).ifPresent(cut -> shown.remove(cut.scan()));
        List<Table> tables = shown.entrySet().stream()
                .filter(each -> pays(each.getKey(), each.getValue().values(), top.count()))
                .map(each -> new Table(each.getKey(), each.getValue(), ids.column(DataType.COUNT)))
                .toList();
        if (tables.isEmpty()) {
            return top;
        }
        Plan input = top.input();
        for (Table table : tables) {
            input = withRowId(input, table.scan(), table.rowId());
        }
        Plan rows = new TopN(input, top.keys(), top.count());
        Map<Integer, Column> fetched = new HashMap<>();
        for (Table table : tables) {
            rows = fetch(rows, table, fetched);
        }
        return new Project(
                new Plan.Sort(rows, top.keys()),
                Plans.assign(top.output(), Columns.substitute(List.<Expr>copyOf(top.output()), fetched)));
    }

    private boolean pays(Scan scan, Collection<Column> columns, long count) {
        return !statistics.source(scan.source()).equals(SourceStatistics.UNKNOWN)
                && estimator.rows(scan) >= Math.max(MIN_TABLE_ROWS, MIN_ROWS_FOR_EACH_FETCHED * count)
                && (columns.size() >= MIN_PLAIN_COLUMNS || columns.stream().anyMatch(estimator::isBulky));
    }

    /** The scanned column of which this one is a copy, unless a join may have put NULL in its place. */
    private static Optional<Origin> origin(Plan plan, Column column, boolean probes) {
        return switch (plan) {
            case Scan scan
            when scan.columns().stream().noneMatch(ScanColumn::isRowId) ->
                Optional.of(new Origin(scan, column, probes));
            case Plan.Filter filter -> origin(filter.input(), column, probes);
            case Project project
            when project.valueOf(column) instanceof Column copied -> origin(project.input(), copied, probes);
            case Join join
            when join.left().output().contains(column) ->
                join.kind() == JoinKind.RIGHT || join.kind() == JoinKind.FULL
                        ? Optional.empty()
                        : origin(join.left(), column, probes);
            case Join join
            when join.right().output().contains(column) ->
                switch (join.kind()) {
                    case INNER, RIGHT, RIGHT_SEMI, RIGHT_ANTI -> origin(join.right(), column, false);
                    default -> Optional.empty();
                };
            default -> Optional.empty();
        };
    }

    private static Plan withRowId(Plan plan, Scan scan, Column rowId) {
        return Plans.rewrite(plan, node -> {
            if (node instanceof Project project && project.input().output().contains(rowId)) {
                return new Project(
                        project.input(), Exprs.concat(project.assignments(), Plans.identities(List.of(rowId))));
            }
            return !node.equals(scan)
                    ? node
                    : new Scan(
                            scan.source(),
                            scan.name(),
                            Exprs.concat(
                                    scan.columns(), List.of(ScanColumn.rowId(rowId, PartitionVersion.ROW_ID_FIELD))),
                            scan.filter(),
                            Exprs.concat(scan.output(), List.of(rowId)));
        });
    }

    /** Notes in {@code fetched} the new column for each that is shown. */
    private Plan fetch(Plan rows, Table table, Map<Integer, Column> fetched) {
        Scan scan = table.scan();
        Column rowId = ids.column(DataType.COUNT);
        List<ScanColumn> read =
                new ArrayList<>(List.of(ScanColumn.rowId(rowId, PartitionVersion.FETCHED_ROW_ID_FIELD)));
        Map<Column, Column> readAgain = new HashMap<>();
        for (ScanColumn stored : scan.columns()) {
            if (table.shown().containsValue(stored.column())) {
                read.add(new ScanColumn(ids.column(stored.column().type()), stored.field(), stored.name()));
                readAgain.put(stored.column(), read.getLast().column());
            }
        }
        table.shown().forEach((column, own) -> fetched.put(column.id(), Objects.requireNonNull(readAgain.get(own))));
        List<Column> output = read.stream().map(ScanColumn::column).toList();
        return new Join(
                JoinKind.INNER,
                new Scan(scan.source(), scan.name(), read, Expr.TRUE, output),
                rows,
                List.of(new Plan.JoinKey(rowId, table.rowId(), false)),
                Expr.TRUE,
                null);
    }
}

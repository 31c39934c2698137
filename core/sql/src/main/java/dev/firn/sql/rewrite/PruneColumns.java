package dev.firn.sql.rewrite;

import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.sql.plan.Columns;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.plan.Plan.Aggregate;
import dev.firn.sql.plan.Plan.Apply;
import dev.firn.sql.plan.Plan.AsOfJoin;
import dev.firn.sql.plan.Plan.Assignment;
import dev.firn.sql.plan.Plan.Exchange;
import dev.firn.sql.plan.Plan.Expand;
import dev.firn.sql.plan.Plan.Filter;
import dev.firn.sql.plan.Plan.Flatten;
import dev.firn.sql.plan.Plan.FlattenColumn;
import dev.firn.sql.plan.Plan.Generate;
import dev.firn.sql.plan.Plan.Join;
import dev.firn.sql.plan.Plan.Limit;
import dev.firn.sql.plan.Plan.Measure;
import dev.firn.sql.plan.Plan.NumberRows;
import dev.firn.sql.plan.Plan.Project;
import dev.firn.sql.plan.Plan.Recursive;
import dev.firn.sql.plan.Plan.Scan;
import dev.firn.sql.plan.Plan.ScanColumn;
import dev.firn.sql.plan.Plan.SharedScan;
import dev.firn.sql.plan.Plan.Sort;
import dev.firn.sql.plan.Plan.TopN;
import dev.firn.sql.plan.Plan.UnionAll;
import dev.firn.sql.plan.Plan.Values;
import dev.firn.sql.plan.Plan.Window;
import dev.firn.sql.plan.Plan.WindowCall;
import dev.firn.sql.plan.Plan.With;
import dev.firn.sql.plan.PlanExpressions;
import dev.firn.sql.plan.Plans;
import dev.firn.sql.rewrite.scalar.MergeProjections;
import dev.firn.sql.statistics.Dependencies;
import dev.firn.sql.statistics.PlanStatistics;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Drops the columns that nothing reads, and the work that only they needed. */
final class PruneColumns {
    /** The positions that each shared result's scans need. */
    private final Map<Integer, BitSet> sharedNeeds = new HashMap<>();

    private final PlanStatistics statistics;

    private PruneColumns(PlanStatistics statistics) {
        this.statistics = statistics;
    }

    static Plan apply(Plan plan, PlanStatistics statistics) {
        return MergeProjections.apply(new PruneColumns(statistics).exactly(plan, plan.output()));
    }

    /** The result has the needed columns that the plan had, and perhaps others. */
    private Plan prune(Plan plan, BitSet needed) {
        return switch (plan) {
            case Scan scan -> {
                BitSet read = with(needed, scan);
                List<ScanColumn> columns = kept(scan.columns(), ScanColumn::column, read);
                yield new Scan(
                        scan.source(), scan.name(), columns, scan.filter(), Columns.within(scan.output(), needed));
            }
            case Values values -> {
                BitSet positions = positions(values, needed);
                yield new Values(pick(values.output(), positions), pickFromEach(values.rows(), positions));
            }
            case Generate _ -> plan;
            case Project project ->
                narrowed(new Project(project.input(), kept(project.assignments(), Assignment::column, needed)));
            case Aggregate aggregate -> {
                List<Measure> measures = kept(aggregate.measures(), Measure::column, needed);
                yield measures.isEmpty() && aggregate.keys().isEmpty()
                        ? new Values(List.of(), List.of(List.of()))
                        : narrowed(new Aggregate(aggregate.input(), aggregate.keys(), measures));
            }
            case Expand expand -> {
                BitSet positions = positions(expand, needed);
                yield narrowed(new Expand(
                        expand.input(), pick(expand.output(), positions), pickFromEach(expand.variants(), positions)));
            }
            case NumberRows number when !needed.get(number.rowNumber().id()) -> prune(number.input(), needed);
            case Filter _, Limit _, NumberRows _ -> {
                BitSet read = with(needed, plan);
                yield Plans.mapInputs(plan, input -> prune(input, read));
            }
            case Window window -> {
                List<WindowCall> calls = kept(window.calls(), WindowCall::column, needed);
                yield calls.isEmpty()
                        ? prune(window.input(), needed)
                        : copying(new Window(window.input(), window.partitionBy(), window.orderBy(), calls), needed);
            }
            case Flatten flatten ->
                copying(
                        new Flatten(
                                flatten.input(),
                                flatten.value(),
                                flatten.path(),
                                flatten.outer(),
                                flatten.recursive(),
                                flatten.mode(),
                                kept(flatten.parts(), FlattenColumn::column, needed)),
                        needed);
            case Join join when join.mark() != null && !needed.get(join.mark().id()) -> prune(join.left(), needed);
            case Join join
            when join.kind() == Plan.JoinKind.LEFT
                    && !needed.intersects(Columns.output(join.right()))
                    && Dependencies.matchesOnce(join, join.right(), statistics) -> prune(join.left(), needed);
            case Sort _, TopN _, Join _, AsOfJoin _, Apply _, Exchange _ -> copying(plan, needed);
            case UnionAll union -> {
                BitSet positions = positions(union, needed);
                yield new UnionAll(
                        union.inputs().stream()
                                .map(input -> exactly(input, pick(input.output(), positions)))
                                .toList(),
                        pick(union.output(), positions));
            }
            case With with -> shared(with, needed);
            case SharedScan scan -> {
                sharedNeeds.computeIfAbsent(scan.id(), _ -> new BitSet()).or(positions(scan, needed));
                yield scan;
            }
            case Recursive _ -> Plans.mapInputs(plan, input -> exactly(input, input.output()));
        };
    }

    private Plan shared(With with, BitSet needed) {
        Plan body = prune(with.body(), needed);
        BitSet positions = sharedNeeds.remove(with.id());
        if (positions == null) {
            return body;
        }
        return new With(
                with.id(),
                exactly(with.definition(), pick(with.definition().output(), positions)),
                Plans.rewrite(
                        body,
                        node -> node instanceof SharedScan scan && scan.id() == with.id()
                                ? new SharedScan(scan.id(), pick(scan.output(), positions))
                                : node));
    }

    /** For an operator that passes no column on unasked. */
    private Plan narrowed(Plan plan) {
        BitSet read = Columns.readBy(PlanExpressions.of(plan));
        return Plans.mapInputs(plan, input -> prune(input, read));
    }

    /** For an operator that copies all that its inputs give, which must therefore give no more than is needed. */
    private Plan copying(Plan plan, BitSet needed) {
        BitSet read = with(needed, plan);
        return Plans.mapInputs(plan, input -> {
            Plan pruned = prune(input, read);
            return Plans.select(pruned, Columns.within(pruned.output(), read));
        });
    }

    private Plan exactly(Plan plan, List<Column> columns) {
        return new Project(prune(plan, Columns.of(columns)), Plans.identities(columns));
    }

    private static BitSet with(BitSet needed, Plan plan) {
        BitSet read = Columns.readBy(PlanExpressions.of(plan));
        read.or(needed);
        return read;
    }

    private static <T> List<T> kept(List<T> items, Function<T, Column> column, BitSet needed) {
        List<T> kept = new ArrayList<>();
        for (T item : items) {
            if (needed.get(column.apply(item).id())) {
                kept.add(item);
            }
        }
        return kept;
    }

    private static BitSet positions(Plan plan, BitSet needed) {
        List<Column> output = plan.output();
        BitSet positions = new BitSet();
        for (int position = 0; position < output.size(); position++) {
            positions.set(position, needed.get(output.get(position).id()));
        }
        return positions;
    }

    private static <T> List<T> pick(List<T> items, BitSet positions) {
        return positions.cardinality() == items.size()
                ? items
                : positions.stream().mapToObj(items::get).toList();
    }

    private static List<List<Expr>> pickFromEach(List<List<Expr>> rows, BitSet positions) {
        return rows.stream().map(row -> pick(row, positions)).toList();
    }
}

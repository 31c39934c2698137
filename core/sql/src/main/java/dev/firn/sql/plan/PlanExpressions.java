package dev.firn.sql.plan;

import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Column;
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
import dev.firn.sql.plan.Plan.JoinKey;
import dev.firn.sql.plan.Plan.Limit;
import dev.firn.sql.plan.Plan.Measure;
import dev.firn.sql.plan.Plan.NumberRows;
import dev.firn.sql.plan.Plan.Project;
import dev.firn.sql.plan.Plan.Recursive;
import dev.firn.sql.plan.Plan.Scan;
import dev.firn.sql.plan.Plan.ScanColumn;
import dev.firn.sql.plan.Plan.SharedScan;
import dev.firn.sql.plan.Plan.Sort;
import dev.firn.sql.plan.Plan.SortKey;
import dev.firn.sql.plan.Plan.TopN;
import dev.firn.sql.plan.Plan.UnionAll;
import dev.firn.sql.plan.Plan.Values;
import dev.firn.sql.plan.Plan.Window;
import dev.firn.sql.plan.Plan.WindowCall;
import dev.firn.sql.plan.Plan.With;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Rebuilds one operator with other expressions and columns, over the same inputs. */
public final class PlanExpressions {
    private final UnaryOperator<Expr> read;
    private final UnaryOperator<Column> defined;

    private PlanExpressions(UnaryOperator<Expr> read, UnaryOperator<Column> defined) {
        this.read = read;
        this.defined = defined;
    }

    /** Changes what the operator reads. Where only a column may stand, as in a key, a column must stay one. */
    public static Plan map(Plan plan, UnaryOperator<Expr> read) {
        return map(plan, read, column -> column);
    }

    /** Also changes the columns that the operator itself defines. */
    public static Plan map(Plan plan, UnaryOperator<Expr> read, UnaryOperator<Column> defined) {
        return new PlanExpressions(read, defined).rebuild(plan);
    }

    public static List<Expr> of(Plan plan) {
        List<Expr> expressions = new ArrayList<>();
        map(plan, expr -> {
            expressions.add(expr);
            return expr;
        });
        return expressions;
    }

    private Plan rebuild(Plan plan) {
        return switch (plan) {
            case Scan scan ->
                new Scan(
                        scan.source(),
                        scan.name(),
                        each(
                                scan.columns(),
                                one -> new ScanColumn(defined.apply(one.column()), one.field(), one.name())),
                        read.apply(scan.filter()),
                        each(scan.output(), defined));
            case Values values -> new Values(each(values.output(), defined), rows(values.rows()));
            case Generate(Column number, long rows, long limit) -> new Generate(defined.apply(number), rows, limit);
            case Filter filter -> new Filter(filter.input(), read.apply(filter.condition()));
            case Project project -> new Project(project.input(), each(project.assignments(), this::assignment));
            case NumberRows number -> new NumberRows(number.input(), defined.apply(number.rowNumber()));
            case Aggregate(Plan input, List<Column> keys, List<Measure> measures) ->
                new Aggregate(input, each(keys, this::column), each(measures, this::measure));
            case Expand expand -> new Expand(expand.input(), each(expand.output(), defined), rows(expand.variants()));
            case Flatten flatten ->
                new Flatten(
                        flatten.input(),
                        column(flatten.value()),
                        flatten.path(),
                        flatten.outer(),
                        flatten.recursive(),
                        flatten.mode(),
                        each(flatten.parts(), part -> new FlattenColumn(defined.apply(part.column()), part.part())));
            case Exchange exchange ->
                new Exchange(
                        exchange.id(),
                        exchange.route(),
                        exchange.input(),
                        sortKeys(exchange.keys()),
                        exchange.zones(),
                        exchange.passesFilters());
            case Sort sort -> new Sort(sort.input(), sortKeys(sort.keys()));
            case TopN top -> new TopN(top.input(), sortKeys(top.keys()), top.count());
            case Limit _, With _ -> plan;
            case UnionAll union -> new UnionAll(union.inputs(), each(union.output(), defined));
            case Join join ->
                new Join(
                        join.kind(),
                        join.left(),
                        join.right(),
                        joinKeys(join.keys()),
                        read.apply(join.residual()),
                        mark(join.mark()));
            case AsOfJoin join ->
                new AsOfJoin(
                        join.left(),
                        join.right(),
                        joinKeys(join.keys()),
                        column(join.leftTime()),
                        join.operator(),
                        column(join.rightTime()));
            case Apply apply ->
                new Apply(
                        apply.kind(),
                        apply.input(),
                        apply.subquery(),
                        read.apply(apply.condition()),
                        mark(apply.mark()));
            case Window window ->
                new Window(
                        window.input(),
                        each(window.partitionBy(), this::column),
                        sortKeys(window.orderBy()),
                        each(
                                window.calls(),
                                call -> new WindowCall(defined.apply(call.column()), function(call.function()))));
            case SharedScan scan -> new SharedScan(scan.id(), each(scan.output(), defined));
            case Recursive loop -> new Recursive(loop.id(), loop.anchor(), loop.step(), each(loop.output(), defined));
        };
    }

    private Assignment assignment(Assignment assignment) {
        if (assignment.value().equals(assignment.column()) && read.apply(assignment.value()) instanceof Column same) {
            return new Assignment(same, same);
        }
        return new Assignment(defined.apply(assignment.column()), read.apply(assignment.value()));
    }

    private Measure measure(Measure measure) {
        return new Measure(defined.apply(measure.column()), (Expr.Aggregate) read.apply(measure.call()));
    }

    private WindowFunction function(WindowFunction function) {
        return switch (function) {
            case WindowFunction.Ranking _, WindowFunction.Ntile _ -> function;
            case WindowFunction.Shift shift ->
                new WindowFunction.Shift(
                        column(shift.value()),
                        shift.offset(),
                        shift.otherwise() == null ? null : column(shift.otherwise()),
                        shift.ignoreNulls());
            case WindowFunction.NthValue nth ->
                new WindowFunction.NthValue(
                        column(nth.value()), nth.position(), nth.fromLast(), nth.ignoreNulls(), frame(nth.frame()));
            case WindowFunction.ChangeCount(Column value) -> new WindowFunction.ChangeCount(column(value));
            case WindowFunction.Aggregated(Expr.Aggregate call, WindowFunction.Frame frame) ->
                new WindowFunction.Aggregated((Expr.Aggregate) read.apply(call), frame(frame));
        };
    }

    private WindowFunction.Frame frame(WindowFunction.Frame frame) {
        return new WindowFunction.Frame(edge(frame.start()), edge(frame.end()));
    }

    private WindowFunction.Edge edge(WindowFunction.Edge edge) {
        return edge instanceof WindowFunction.KeyLimit(Column limit)
                ? new WindowFunction.KeyLimit(column(limit))
                : edge;
    }

    private List<SortKey> sortKeys(List<SortKey> keys) {
        return each(keys, key -> new SortKey(column(key.column()), key.descending(), key.nullsFirst()));
    }

    private List<JoinKey> joinKeys(List<JoinKey> keys) {
        return each(keys, key -> new JoinKey(column(key.left()), column(key.right()), key.nullsEqual()));
    }

    private List<List<Expr>> rows(List<List<Expr>> rows) {
        return each(rows, row -> each(row, read));
    }

    private Column column(Column column) {
        return (Column) read.apply(column);
    }

    private @Nullable Column mark(@Nullable Column mark) {
        return mark == null ? null : defined.apply(mark);
    }

    private static <T> List<T> each(List<T> items, UnaryOperator<T> change) {
        List<T> changed = new ArrayList<>(items.size());
        for (T item : items) {
            changed.add(change.apply(item));
        }
        return changed;
    }
}

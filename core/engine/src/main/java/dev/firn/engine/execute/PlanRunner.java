package dev.firn.engine.execute;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.type.Lane;
import dev.firn.columnar.value.Value;
import dev.firn.columnar.vector.BatchBuffer;
import dev.firn.engine.aggregate.Grouping;
import dev.firn.engine.aggregate.HashAggregation;
import dev.firn.engine.aggregate.StreamingAggregation;
import dev.firn.engine.flatten.Flattener;
import dev.firn.engine.join.HashJoin;
import dev.firn.engine.pipeline.Counters;
import dev.firn.engine.pipeline.Layout;
import dev.firn.engine.pipeline.Operator;
import dev.firn.engine.pipeline.QueryContext;
import dev.firn.engine.pipeline.RuntimeFilter.OnColumn;
import dev.firn.engine.pipeline.Sink;
import dev.firn.engine.pipeline.Source;
import dev.firn.engine.pipeline.Sources;
import dev.firn.engine.scan.SharedKeys;
import dev.firn.engine.share.SharedResults;
import dev.firn.engine.sort.BestRows;
import dev.firn.engine.sort.LimitedSource;
import dev.firn.engine.sort.RowOrder;
import dev.firn.engine.sort.Runs;
import dev.firn.engine.sort.SortedRanges;
import dev.firn.engine.window.Windows;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.functions.expression.Exprs;
import dev.firn.functions.interpret.Interpreter;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.plan.Plans;
import dev.firn.sql.plan.RankLimit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs a plan. Each operator becomes a {@link Source}: a streaming one adds a step to its input's, and one that needs
 * all its input runs that pipeline on the spot. So a join's table exists before its other side is opened, and what
 * the table holds can be handed down to that side's scans.
 */
public final class PlanRunner {
    private final QueryContext context;
    private final ScanProvider scans;
    private final BiFunction<Plan.Exchange, Supplier<Source>, Source> exchanges;
    private final Profile profile;
    private final SharedResults shared;

    /** The operators that a recursive query opens in each round, with the step that each had in the first. */
    private final Map<Plan, @Nullable UnaryOperator<Operator>> repeatedSteps =
            Collections.synchronizedMap(new IdentityHashMap<>());

    /** For plans without exchanges. */
    public PlanRunner(QueryContext context, ScanProvider scans) {
        this(context, scans, (exchange, _) -> {
            throw new IllegalArgumentException("No other nodes for exchange " + exchange.id());
        });
    }

    /** Other nodes wait at each exchange, so every one is opened, in an order that depends on the plan alone. */
    public PlanRunner(
            QueryContext context, ScanProvider scans, BiFunction<Plan.Exchange, Supplier<Source>, Source> exchanges) {
        this.exchanges = exchanges;
        this.context = context;
        this.scans = scans;
        this.shared = new SharedResults(context);
        this.profile = new Profile(context.counters());
    }

    public void run(Plan plan, Sink sink) {
        context.run(open(plan), sink);
    }

    public Source open(Plan plan) {
        return open(plan, List.of());
    }

    public Profile profile() {
        return profile;
    }

    /** Applies a scan's filter and choice of output to a source of all the columns that it reads. */
    public static Source filtered(Plan.Scan scan, Source source) {
        List<Column> read = scan.columns().stream().map(Plan.ScanColumn::column).toList();
        Source passed = scan.filter().equals(Expr.TRUE) ? source : source.through(RowSteps.filter(read, scan.filter()));
        return passed.through(RowSteps.project(read, List.of(scan.output())));
    }

    private Source open(Plan plan, List<OnColumn> filters) {
        return open(plan, filters, plan.output());
    }

    /** {@code wanted} comes from {@link #columnsRead}. */
    private Source open(Plan plan, List<OnColumn> filters, List<Column> wanted) {
        context.checkCancelled();
        Counters counters = profile.of(plan);
        return new Meter(operator(plan, filters, wanted, counters), counters);
    }

    private Source operator(Plan plan, List<OnColumn> filters, List<Column> wanted, Counters counters) {
        return switch (plan) {
            case Plan.Scan scan -> scans.open(scan, filters, counters);
            case Plan.Values values -> values(values);
            case Plan.Generate generate -> new Generator(generate);
            case Plan.Filter filter
            when filter.input() instanceof Plan.Window window ->
                new Meter(window(window, RankLimit.of(filter), filters), profile.of(window))
                        .through(RowSteps.filter(window.output(), filter.condition()));
            case Plan.Filter(Plan input, Expr condition) ->
                open(input, filters).through(step(plan, RowSteps.filter(input.output(), condition)));
            case Plan.Project(Plan input, List<Plan.Assignment> assignments) -> {
                List<Expr> values =
                        assignments.stream().map(Plan.Assignment::value).toList();
                List<Column> read = columnsRead(input, values);
                yield open(input, renamed(filters, plan.output(), values), read)
                        .through(step(plan, RowSteps.project(read, List.of(values))));
            }
            case Plan.Aggregate aggregate -> aggregate(aggregate, Long.MAX_VALUE, filters, counters);
            case Plan.Join join -> join(join, filters, wanted, counters);
            case Plan.Exchange exchange ->
                exchanges.apply(exchange, () -> open(exchange.input(), exchange.passesFilters() ? filters : List.of()));
            case Plan.Expand expand ->
                open(expand.input()).through(RowSteps.project(expand.input().output(), expand.variants()));
            case Plan.Sort(Plan input, List<Plan.SortKey> keys) ->
                SortedRanges.inOrder(new Runs(
                        context,
                        open(input, filters),
                        Layout.lanes(input.output()),
                        RowOrder.of(input.output(), keys)));
            case Plan.Window window -> window(window, OptionalInt.empty(), filters);
            case Plan.TopN top -> best(top);
            case Plan.Limit(Plan.Aggregate input, long offset, long count) -> {
                long end = count + Math.min(offset, Long.MAX_VALUE - count);
                Source groups = aggregate(input, end, List.of(), profile.of(input));
                yield LimitedSource.of(context, new Meter(groups, profile.of(input)), offset, count);
            }
            case Plan.Limit(Plan input, long offset, long count) ->
                LimitedSource.of(context, open(input), offset, count);
            case Plan.With(int id, Plan definition, Plan body) ->
                shared.with(id, open(definition), () -> open(body, filters));
            case Plan.SharedScan scan -> shared.scan(scan.id());
            case Plan.Recursive loop -> {
                Plans.forEach(loop.step(), node -> repeatedSteps.put(node, null));
                yield shared.recursive(loop.id(), open(loop.anchor()), () -> open(loop.step()));
            }
            case Plan.Flatten flatten -> Flattener.over(open(flatten.input()), flatten);
            case Plan.NumberRows numbered -> RowSteps.number(open(numbered.input()));
            case Plan.UnionAll(List<Plan> inputs, List<Column> output) ->
                Sources.concat(inputs.stream()
                        .map(input -> open(input, renamed(filters, output, input.output())))
                        .toList());
            default ->
                throw ErrorCode.UNSUPPORTED.error(
                        "Unsupported operator " + plan.getClass().getSimpleName());
        };
    }

    private UnaryOperator<Operator> step(Plan plan, UnaryOperator<Operator> fresh) {
        return repeatedSteps.containsKey(plan) ? repeatedSteps.computeIfAbsent(plan, _ -> fresh) : fresh;
    }

    private Source join(Plan.Join join, List<OnColumn> filters, List<Column> wanted, Counters counters) {
        AtomicInteger opened = new AtomicInteger();
        Source joined = new HashJoin(context, counters, join, wanted, (input, handedDown) -> {
                    opened.incrementAndGet();
                    return open(input, handedDown);
                })
                .open(filters);
        // A join that built nothing skips its other side, whose rows other nodes may still need.
        if (opened.get() == 1 && Plans.anyNode(join.left(), Plan.Exchange.class::isInstance)) {
            open(join.left()).close();
        }
        return joined;
    }

    private Source window(Plan.Window window, OptionalInt rankLimit, List<OnColumn> filters) {
        List<OnColumn> onPartitions = filters.stream()
                .filter(filter -> window.partitionBy().contains(filter.column()))
                .toList();
        return Windows.open(context, window, rankLimit, open(window.input(), onPartitions));
    }

    private Source best(Plan.TopN top) {
        List<Column> columns = top.output();
        BestRows best = new BestRows(context, Layout.lanes(columns), RowOrder.of(columns, top.keys()), top.count());
        return best.of(
                open(top.input(), List.of(new OnColumn(top.keys().getFirst().column(), best.cutoff()))));
    }

    /** A join copies each column that it gives, so it is asked only for those that are read. Others give all. */
    private static List<Column> columnsRead(Plan input, List<? extends Expr> readers) {
        return input instanceof Plan.Join
                ? readers.stream()
                        .flatMap(expr -> Exprs.columns(expr).stream())
                        .distinct()
                        .toList()
                : input.output();
    }

    private Source aggregate(Plan.Aggregate aggregate, long wantedGroups, List<OnColumn> filters, Counters counters) {
        Grouping grouping = Grouping.of(aggregate);
        Plan input = Grouping.inputOf(aggregate);
        List<Column> read = columnsRead(
                input,
                Stream.concat(grouping.keys().stream(), grouping.calls().stream())
                        .toList());
        Source rows = open(input, renamed(filters, aggregate.keys(), grouping.keys()), read);
        Grouping ofRead = grouping.over(read, grouping.keys(), grouping.calls());
        for (Expr key : grouping.keys()) {
            Optional<SharedKeys> shared = key instanceof Column column ? sharedKeys(input, column) : Optional.empty();
            if (shared.isPresent()) {
                return new StreamingAggregation(context, counters, ofRead, read.indexOf(key), shared.get()).over(rows);
            }
        }
        return HashAggregation.run(context, counters, ofRead, wantedGroups, rows);
    }

    /** Looks through the operators that keep a scan's morsels as they are. */
    private Optional<SharedKeys> sharedKeys(Plan plan, Column key) {
        return switch (plan) {
            case Plan.Scan scan when key.type().lane() == Lane.INTEGER -> scans.sharedKeys(scan, key);
            case Plan.Filter filter -> sharedKeys(filter.input(), key);
            case Plan.Exchange exchange
            when exchange.route() == Plan.Route.IN_ZONES -> sharedKeys(exchange.input(), key);
            default -> Optional.empty();
        };
    }

    private static Source values(Plan.Values values) {
        BatchBuffer rows = new BatchBuffer(Layout.lanes(values.output()));
        for (List<Expr> row : values.rows()) {
            List<@Nullable Value> cells = new ArrayList<>(row.size());
            for (Expr cell : row) {
                cells.add(Interpreter.evaluate(cell));
            }
            rows.appendRow(cells);
        }
        return Sources.of(List.of(rows.view()));
    }

    /** The filters on those outputs that are plain copies of an input column, as filters on that column. */
    private static List<OnColumn> renamed(List<OnColumn> filters, List<Column> outputs, List<? extends Expr> values) {
        List<OnColumn> result = new ArrayList<>();
        for (OnColumn filter : filters) {
            int position = outputs.indexOf(filter.column());
            if (position >= 0) {
                Exprs.copiedColumn(values.get(position))
                        .ifPresent(column -> result.add(new OnColumn(column, filter.filter())));
            }
        }
        return result;
    }
}

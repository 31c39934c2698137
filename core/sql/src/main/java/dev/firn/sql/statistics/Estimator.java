package dev.firn.sql.statistics;

import dev.firn.columnar.stats.Bounds;
import dev.firn.columnar.type.Lane;
import dev.firn.columnar.value.Int128;
import dev.firn.functions.calendar.Ticks;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.functions.expression.Expr.Literal;
import dev.firn.functions.expression.Exprs;
import dev.firn.functions.range.RangeAnalysis;
import dev.firn.functions.routine.Routine;
import dev.firn.sql.plan.Columns;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.plan.Plan.Aggregate;
import dev.firn.sql.plan.Plan.Apply;
import dev.firn.sql.plan.Plan.AsOfJoin;
import dev.firn.sql.plan.Plan.Expand;
import dev.firn.sql.plan.Plan.Filter;
import dev.firn.sql.plan.Plan.Generate;
import dev.firn.sql.plan.Plan.Join;
import dev.firn.sql.plan.Plan.JoinKind;
import dev.firn.sql.plan.Plan.Limit;
import dev.firn.sql.plan.Plan.Project;
import dev.firn.sql.plan.Plan.Recursive;
import dev.firn.sql.plan.Plan.Scan;
import dev.firn.sql.plan.Plan.ScanColumn;
import dev.firn.sql.plan.Plan.SharedScan;
import dev.firn.sql.plan.Plan.TopN;
import dev.firn.sql.plan.Plan.Unary;
import dev.firn.sql.plan.Plan.UnionAll;
import dev.firn.sql.plan.Plan.Values;
import dev.firn.sql.plan.Plan.With;
import dev.firn.sql.plan.Plans;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Guesses how many rows a plan gives. A bad guess costs time, never an answer. */
public final class Estimator {
    /** Rounds that a recursive query is taken to run. */
    private static final int ROUNDS = 10;

    private static final int MAX_CODED_VALUES = 50_000;
    private static final double MIN_NARROWING = 4;
    private static final int REPEATING_VALUES = 7;
    private static final String FLOOR_TO = Routine.id(Ticks.class, "floorTo");

    private final PlanStatistics statistics;
    private final Selectivity selectivity = new Selectivity(this::domain);
    private final IdentityHashMap<Plan, Double> rowsByPlan = new IdentityHashMap<>();
    private final Map<Integer, Domain> domains = new HashMap<>();
    private final Map<Integer, Plan> shared = new HashMap<>();
    private final Map<Integer, Origin> origins = new HashMap<>();
    private final BitSet computed = new BitSet();

    /** The scan that a column comes from, known by its first column, and the rows that it gives. */
    private record Origin(int scan, double rows) {}

    public Estimator(PlanStatistics statistics) {
        this.statistics = statistics;
    }

    /** Must come before the estimate of a plan that scans that shared result. */
    public void share(int id, Plan definition) {
        shared.put(id, definition);
    }

    /** Also learns the plan's columns, for the methods below. */
    public double rows(Plan plan) {
        Double known = rowsByPlan.get(plan);
        if (known == null) {
            known = Math.max(1, estimate(plan));
            rowsByPlan.put(plan, known);
        }
        return known;
    }

    /** Takes the caller's better guess. */
    public void assume(Plan plan, double rows) {
        rowsByPlan.put(plan, Math.max(1, rows));
    }

    /** How many values the expression draws from. Filters on other columns do not lower it. */
    public double distinct(Expr value) {
        return domain(value).distinct();
    }

    /**
     * The same for a plan's key that is joined to another. A calendar covers centuries and sales a few years, and a filter
     * that leaves fewer days than those years have is taken to be about them.
     */
    public double distinctWhenJoined(Plan plan, Expr key, Expr other) {
        double shared = distinct(key) * domain(key).shareWithin(domain(other));
        return rows(plan) <= shared ? shared : distinct(key);
    }

    /** Then its count of values is only a ceiling: a function may fold many values into few. */
    public boolean isComputed(Expr value) {
        return !(value instanceof Column column) || computed.get(column.id());
    }

    /** After that join, the calendar's other columns have fewer values too, unless they repeat as weekdays do. */
    public void noteJoined(Plan plan, Expr key, Expr other) {
        double share = domain(key).shareWithin(domain(other));
        for (Column column : plan.output()) {
            if (share < 1 / MIN_NARROWING && !column.equals(key)) {
                domains.computeIfPresent(
                        column.id(),
                        (_, domain) -> domain.narrowed(Math.clamp(REPEATING_VALUES / domain.distinct(), share, 1)));
            }
        }
    }

    /** Whether the values are text of many kinds, which is copied byte by byte and not as codes. */
    public boolean isBulky(Column column) {
        return column.type().lane() == Lane.BYTES && distinct(column) > MAX_CODED_VALUES;
    }

    public double selectivity(List<Expr> conjuncts) {
        return selectivity.ofAll(conjuncts);
    }

    /** The rows of a plan before the filters of its scan, where it is no more than one. */
    public double unfilteredRows(Plan plan) {
        return switch (plan) {
            case Scan scan ->
                Math.max(1, (double) statistics.source(scan.source()).rows());
            case Project _, Filter _ -> unfilteredRows(((Unary) plan).input());
            default -> rows(plan);
        };
    }

    /** How many rows of {@code right} a left row meets under the condition, on average. */
    public double matches(Plan right, List<Expr> condition) {
        double rows = rows(right);
        double share = 1;
        double strictest = 1;
        for (Expr conjunct : condition) {
            share *= selectivity.of(conjunct);
            strictest = Math.min(strictest, selectivity.of(conjunct));
        }
        // The parts of a compound key are far from independent: together they pick one row.
        return rows * Math.max(share, Math.min(strictest, 1 / unfilteredRows(right)));
    }

    /** The rows that a join of that kind gives for each left row with that many matches. */
    public static double growth(JoinKind kind, double matches) {
        return switch (kind) {
            case INNER, RIGHT -> matches;
            case LEFT, FULL -> Math.max(1, matches);
            case SEMI, RIGHT_SEMI -> Math.min(0.9, matches);
            case ANTI, RIGHT_ANTI -> Math.max(0.2, 1 - matches);
            case SINGLE, MARK, NULL_AWARE_MARK -> 1;
        };
    }

    private double estimate(Plan plan) {
        return switch (plan) {
            case Scan scan -> scan(scan);
            case Values values -> unknownColumns(plan, values.rows().size());
            case Generate generate -> unknownColumns(plan, (double) generate.rows());
            case Filter filter -> filtered(rows(filter.input()), filter.condition());
            case Project project -> {
                double rows = rows(project.input());
                for (Plan.Assignment each : project.assignments()) {
                    domains.put(each.column().id(), domain(each.value()));
                    computed.set(each.column().id(), isComputed(each.value()));
                    inheritOrigin(each.column().id(), each.value());
                }
                yield rows;
            }
            case Aggregate aggregate -> aggregate(aggregate);
            case Expand expand ->
                unknownColumns(plan, rows(expand.input()) * expand.variants().size());
            case TopN top -> Math.min(rows(top.input()), (double) top.count());
            case Limit limit -> Math.min(rows(limit.input()), (double) limit.count());
            case Unary unary -> unknownColumns(plan, rows(unary.input()));
            case UnionAll union -> {
                double rows = union.inputs().stream().mapToDouble(this::rows).sum();
                Plan largest = Collections.max(union.inputs(), Comparator.comparingDouble(this::rows));
                yield inherit(union, largest, rows);
            }
            case Join join -> join(join);
            case With with -> {
                share(with.id(), with.definition());
                yield rows(with.body());
            }
            case SharedScan scan -> {
                Plan definition = Objects.requireNonNull(shared.get(scan.id()));
                double rows = inherit(scan, definition, rows(definition));
                Columns.byPosition(scan.output(), definition.output()).forEach(this::inheritOrigin);
                yield rows;
            }
            case Recursive loop -> unknownColumns(plan, ROUNDS * rows(loop.anchor()));
            case Apply _, AsOfJoin _ -> throw new IllegalArgumentException("Not rewritten yet: " + plan);
        };
    }

    private double scan(Scan scan) {
        double rows = unfilteredRows(scan);
        for (ScanColumn column : scan.columns()) {
            domains.put(
                    column.column().id(),
                    Domain.of(statistics.column(column.column().id()), rows));
        }
        double left = Math.max(1, filtered(rows, scan.filter()));
        scan.output()
                .forEach(column -> origins.put(
                        column.id(), new Origin(scan.output().getFirst().id(), left)));
        return left;
    }

    private void inheritOrigin(int column, Expr value) {
        Set<Column> read = Exprs.columns(value);
        Origin origin = read.size() == 1 ? origins.get(read.iterator().next().id()) : null;
        if (origin != null) {
            origins.put(column, origin);
        }
    }

    /** A condition on one column alone also narrows that column's domain. */
    private double filtered(double rows, Expr condition) {
        List<Expr> conjuncts = Exprs.conjuncts(condition);
        double share = selectivity.ofAll(conjuncts);
        Map<BitSet, List<Expr>> byColumns = conjuncts.stream().collect(Collectors.groupingBy(Columns::readBy));
        byColumns.forEach((columns, own) -> {
            if (columns.cardinality() == 1) {
                double ownShare = selectivity.ofAll(own);
                domains.computeIfPresent(columns.nextSetBit(0), (_, domain) -> domain.narrowed(ownShare));
            }
        });
        return rows * share;
    }

    private double aggregate(Aggregate aggregate) {
        double input = rows(aggregate.input());
        // Columns of one table have no more combinations than it has rows.
        Map<Origin, Double> byTable = new HashMap<>();
        for (Column key : aggregate.keys()) {
            Origin origin = origins.getOrDefault(key.id(), new Origin(-1, Double.MAX_VALUE));
            byTable.put(origin, Math.min(origin.rows(), byTable.getOrDefault(origin, 1.0) * distinct(key)));
        }
        double combinations = byTable.values().stream().reduce(1.0, (a, b) -> Math.min(a * b, Double.MAX_VALUE));
        // The number of boxes that are hit by that many balls.
        double groups = combinations * -Math.expm1(-input / combinations);
        return unknownColumns(aggregate, Math.min(groups, input));
    }

    private double join(Join join) {
        double left = rows(join.left());
        double right = rows(join.right());
        List<Expr> condition = Plans.condition(join);
        return switch (join.kind()) {
            case RIGHT_SEMI, RIGHT_ANTI -> right * growth(join.kind(), matches(join.left(), condition));
            case RIGHT, FULL -> Math.max(right, left * growth(join.kind(), matches(join.right(), condition)));
            default -> left * growth(join.kind(), matches(join.right(), condition));
        };
    }

    private double inherit(Plan plan, Plan source, double rows) {
        Columns.byPosition(plan.output(), source.output()).forEach((id, from) -> domains.put(id, domain(from)));
        return rows;
    }

    private double unknownColumns(Plan plan, double rows) {
        plan.output().forEach(column -> domains.putIfAbsent(column.id(), Domain.unknown(rows)));
        return rows;
    }

    private Domain domain(Expr value) {
        if (value instanceof Column column) {
            return domains.getOrDefault(column.id(), Domain.unknown(2));
        } else if (value instanceof Literal literal) {
            return new Domain(1, Bounds.of(literal.value()), 0);
        }
        double distinct = 1;
        for (Column column : Exprs.columns(value)) {
            distinct = Math.max(distinct, distinct(column));
        }
        Bounds bounds = new RangeAnalysis(
                        id -> domains.getOrDefault(id, Domain.unknown(2)).bounds())
                .bounds(value);
        Domain domain = Domain.of(new ColumnStatistics(bounds, 0, 0, false, false), distinct);
        return value instanceof Expr.Call call
                        && call.routine().equals(FLOOR_TO)
                        && call.arguments().getLast() instanceof Literal literal
                        && literal.value() instanceof Int128 step
                ? domain.inSteps(step)
                : domain;
    }
}

package dev.firn.sql.rewrite.scalar;

import dev.firn.columnar.type.Lane;
import dev.firn.columnar.value.Value;
import dev.firn.columnar.vector.VectorBuffer;
import dev.firn.functions.aggregate.CountRows;
import dev.firn.functions.aggregate.MaxBytes;
import dev.firn.functions.aggregate.MaxExact;
import dev.firn.functions.aggregate.MaxReal;
import dev.firn.functions.aggregate.MinBytes;
import dev.firn.functions.aggregate.MinExact;
import dev.firn.functions.aggregate.MinReal;
import dev.firn.functions.aggregate.SumExact;
import dev.firn.functions.aggregate.SumReal;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Coalesce;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.functions.expression.Expr.Literal;
import dev.firn.functions.routine.AggregateRoutine;
import dev.firn.functions.routine.SlotAggregate;
import dev.firn.sql.plan.Columns;
import dev.firn.sql.plan.FreshIds;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.plan.Plan.Assignment;
import dev.firn.sql.plan.Plan.Measure;
import dev.firn.sql.plan.Plans;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the rewrites know about particular aggregates. */
public final class Aggregates {
    private static final Set<Class<?>> MINIMA = Set.of(MinExact.class, MinReal.class, MinBytes.class);
    private static final Set<Class<?>> MAXIMA = Set.of(MaxExact.class, MaxReal.class, MaxBytes.class);
    private static final Set<Class<?>> SUMS = Set.of(SumExact.class, SumReal.class);

    private Aggregates() {}

    public static boolean isCount(Expr.Aggregate call) {
        return owner(call) == CountRows.class;
    }

    public static boolean isSum(Expr.Aggregate call) {
        return SUMS.contains(owner(call));
    }

    public static boolean isMin(Expr.Aggregate call) {
        return MINIMA.contains(owner(call));
    }

    public static boolean isMax(Expr.Aggregate call) {
        return MAXIMA.contains(owner(call));
    }

    /** The routine that gives the call's result from its results on parts of the rows, if there is one. */
    private static @Nullable String combiner(Expr.Aggregate call) {
        if (isCount(call)) {
            return AggregateRoutine.id(SumExact.class);
        }
        return isMin(call) || isMax(call) || isSum(call) ? call.routine() : null;
    }

    /** The call's result from its results on parts of the rows. See {@link #canCombine}. */
    public static Expr.Aggregate combined(Expr.Aggregate call, Expr part) {
        return new Expr.Aggregate(Objects.requireNonNull(combiner(call)), List.of(part), false, call.type());
    }

    /** Gives the aggregation's output from rows that hold, for each of its measures, the result on some of its rows. */
    public static Plan fromParts(Plan.Aggregate aggregate, Plan input, List<? extends Expr> parts, FreshIds ids) {
        List<Assignment> defaulted = new ArrayList<>();
        List<Measure> totals = new ArrayList<>();
        for (Measure measure : aggregate.measures()) {
            totals.add(
                    new Measure(standIn(measure, ids, defaulted), combined(measure.call(), parts.get(totals.size()))));
        }
        return Plans.extend(new Plan.Aggregate(input, aggregate.keys(), totals), defaulted);
    }

    /** The same measures, with the columns that the map knows replaced. */
    public static List<Measure> over(List<Measure> measures, Map<Integer, ? extends Expr> values) {
        return measures.stream()
                .map(each -> new Measure(each.column(), (Expr.Aggregate) Columns.substitute(each.call(), values)))
                .toList();
    }

    /** Without a key, a grouping would make a row out of none; with a float, it would merge the two zeros. */
    public static boolean canGroupEarlyBy(List<Column> keys) {
        return !keys.isEmpty() && keys.stream().noneMatch(key -> key.type().lane() == Lane.REAL);
    }

    public static boolean canCombine(List<Measure> measures) {
        return measures.stream().allMatch(measure -> combiner(measure.call()) != null);
    }

    /**
     * Prepares a measure for a plan that gives NULL where it had no rows. If it has another result for no rows, as
     * COUNT has, this gives a stand-in for its column, and adds the assignment that restores the real one.
     */
    public static Column standIn(Measure measure, FreshIds ids, List<Assignment> restored) {
        Column column = measure.column();
        Value empty = resultOfNoRows(measure.call());
        if (empty == null) {
            return column;
        }
        Column standIn = ids.column(column.type());
        restored.add(new Assignment(
                column, new Coalesce(List.of(standIn, new Literal(empty, column.type())), column.type())));
        return standIn;
    }

    private static @Nullable Value resultOfNoRows(Expr.Aggregate call) {
        AggregateRoutine routine = AggregateRoutine.named(call.routine());
        if (!routine.usesSlots()) {
            return routine.newAccumulator().result();
        }
        SlotAggregate aggregate = routine.slotAggregate();
        VectorBuffer result = VectorBuffer.of(call.type().lane());
        aggregate.result(new long[aggregate.slots()], 0, 0, result);
        return result.view().get(0);
    }

    private static Class<?> owner(Expr.Aggregate call) {
        return AggregateRoutine.named(call.routine()).owner();
    }
}

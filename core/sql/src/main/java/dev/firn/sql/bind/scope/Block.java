package dev.firn.sql.bind.scope;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.type.DataType;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.functions.expression.Exprs;
import dev.firn.functions.range.ExprTraits;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.plan.Plan.Assignment;
import dev.firn.sql.plan.Plans;
import dev.firn.sql.syntax.Position;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The values of one SELECT that need an operator of their own, such as subqueries and windows. Each stands in
 * expressions as a column, and its operator joins the plan when a clause first needs it. So clauses can be bound in
 * any order, and an alias can be used in several.
 */
public final class Block {
    /** Larger expressions are computed once instead of being copied. */
    private static final int MAX_COPIED_NODES = 200;

    /** Decides which clauses may use a value. */
    public enum Kind {
        ROW,
        AGGREGATE,
        WINDOW
    }

    /** {@code operator} adds the value to a plan that has its inputs. {@code uses} covers the inputs too. */
    record Deferred(Kind kind, Set<Kind> uses, List<Assignment> inputs, UnaryOperator<Plan> operator) {}

    private final BindContext context;
    private final Map<Column, Deferred> deferred;
    private final Map<Object, Column> known = new HashMap<>();
    private final Set<Column> provided = new HashSet<>();
    private boolean regrouped;
    private boolean aggregated;

    public Block(BindContext context) {
        this(context, new HashMap<>());
    }

    private Block(BindContext context, Map<Column, Deferred> deferred) {
        this.context = context;
        this.deferred = deferred;
    }

    /** The same values, for a plan that has none of them yet. */
    public Block fresh() {
        return new Block(context, deferred);
    }

    /** Says that a grouping lies ahead, after which a column's value may be found under another id. */
    public void setRegrouped(boolean regrouped) {
        this.regrouped = regrouped;
    }

    /** A SELECT that names an aggregate is grouped, even if folding leaves no trace of the call. */
    public void noteAggregate() {
        aggregated = true;
    }

    public boolean isAggregated() {
        return aggregated;
    }

    Column holderOf(Expr value) {
        if (value instanceof Column column && !regrouped) {
            return column;
        }
        return ExprTraits.isVolatile(value)
                ? context.newColumn(value.type())
                : once(List.of(value, regrouped), () -> context.newColumn(value.type()));
    }

    /** The same column for every equal key. */
    public Column once(Object key, Supplier<Column> create) {
        Column column = known.get(key);
        if (column == null) {
            column = create.get();
            known.put(key, column);
        }
        return column;
    }

    public Column defer(Column column, Kind kind, List<Assignment> inputs, UnaryOperator<Plan> operator) {
        Set<Kind> uses = EnumSet.of(kind);
        for (Kind other : Kind.values()) {
            if (inputs.stream().anyMatch(input -> uses(input.value(), other))) {
                uses.add(other);
            }
        }
        deferred.put(column, new Deferred(kind, uses, inputs, operator));
        return column;
    }

    @Nullable
    Deferred deferred(Column column) {
        return deferred.get(column);
    }

    /** The value in a form that can be written several times and still be evaluated once, or cheaply. */
    public Expr reusable(Expr value) {
        if (isCopyable(value)) {
            return value;
        }
        Column column = context.newColumn(value.type());
        return defer(column, Kind.ROW, List.of(new Assignment(column, value)), UnaryOperator.identity());
    }

    public static boolean isCopyable(Expr value) {
        int[] nodes = {0};
        return !Exprs.anyNode(value, _ -> ++nodes[0] > MAX_COPIED_NODES) && !ExprTraits.isVolatile(value);
    }

    /** Counts the rows from 0. */
    public Column rowNumber() {
        return once(Plan.NumberRows.class, () -> {
            Column number = context.newColumn(DataType.COUNT);
            return defer(
                    number,
                    Kind.ROW,
                    List.of(),
                    plan -> plan instanceof Plan.Generate rows
                            ? Plans.extend(plan, List.of(new Assignment(number, rows.rowNumber())))
                            : new Plan.NumberRows(plan, number));
        });
    }

    public boolean uses(Expr value, Kind kind) {
        return Exprs.anyNode(value, node -> switch (node) {
            case Expr.Aggregate _ -> kind == Kind.AGGREGATE;
            case Column column ->
                deferred.containsKey(column) && deferred.get(column).uses().contains(kind);
            default -> false;
        });
    }

    /** Refuses aggregates and windows in a clause that works on single rows. */
    public Expr perRow(Expr value, String clause, Position position) {
        if (uses(value, Kind.AGGREGATE)) {
            throw position.error(
                    ErrorCode.MISPLACED_FUNCTION, "An aggregate function cannot be used in " + clause + ".");
        }
        return withoutWindows(value, clause, position);
    }

    public Expr withoutWindows(Expr value, String clause, Position position) {
        if (!deferred.isEmpty() && uses(value, Kind.WINDOW)) {
            throw position.error(ErrorCode.MISPLACED_FUNCTION, "A window function cannot be used in " + clause + ".");
        }
        return value;
    }

    /** The columns that the values read and that the plan does not have yet. */
    public Set<Column> missing(List<Expr> values) {
        Set<Column> missing = new LinkedHashSet<>();
        if (!deferred.isEmpty()) {
            values.forEach(value -> missing.addAll(Exprs.columns(value)));
            missing.removeIf(column -> !deferred.containsKey(column) || provided.contains(column));
        }
        return missing;
    }

    /** The columns from which a value is computed in the end. */
    public Set<Column> sources(Expr value) {
        Set<Column> sources = new HashSet<>();
        Deque<Column> waiting = new ArrayDeque<>(Exprs.columns(value));
        while (!waiting.isEmpty()) {
            Column column = waiting.pop();
            Deferred found = deferred.get(column);
            if (sources.add(column) && found != null) {
                found.inputs().forEach(input -> waiting.addAll(Exprs.columns(input.value())));
            }
        }
        sources.removeIf(deferred::containsKey);
        return sources;
    }

    /** Adds the operators that the values need. */
    public Plan provide(Plan input, List<Expr> values) {
        Set<Column> missing = missing(values);
        if (missing.isEmpty()) {
            return input;
        }
        // Rows are numbered first, because a generator's are numbered already.
        Column number = known.get(Plan.NumberRows.class);
        if (missing.size() > 1 && missing.contains(number)) {
            return provide(provide(input, List.of(Objects.requireNonNull(number))), values);
        }
        List<Assignment> inputs = new ArrayList<>();
        missing.forEach(column ->
                inputs.addAll(Objects.requireNonNull(deferred.get(column)).inputs()));
        Plan plan = provideInputs(input, inputs);
        for (Column column : missing) {
            if (provided.add(column)) {
                plan = Objects.requireNonNull(deferred.get(column)).operator().apply(plan);
            }
        }
        return plan;
    }

    /** Computes what a {@link Correlation} has captured. */
    public Plan provideInputs(Plan input, List<Assignment> inputs) {
        Plan plan = provide(input, inputs.stream().map(Assignment::value).toList());
        List<Assignment> added = new ArrayList<>();
        for (Assignment assignment : inputs) {
            if (!assignment.column().equals(assignment.value()) && provided.add(assignment.column())) {
                added.add(assignment);
            }
        }
        return Plans.extend(plan, added);
    }

    /** Applies the plain conjuncts first, so that subqueries see fewer rows, unless a subquery may be their guard. */
    public Plan filter(Plan input, Expr condition) {
        List<Expr> plain = new ArrayList<>();
        List<Expr> later = new ArrayList<>();
        for (Expr conjunct : Exprs.conjuncts(condition)) {
            boolean mayNeedGuard = !later.isEmpty() && ExprTraits.canFail(conjunct);
            (missing(List.of(conjunct)).isEmpty() && !mayNeedGuard ? plain : later).add(conjunct);
        }
        return Plans.filter(provide(Plans.filter(input, plain), later), later);
    }

    public Rows project(Plan input, List<Field> fields) {
        return Rows.project(provide(input, fields.stream().map(Field::value).toList()), fields, context);
    }
}

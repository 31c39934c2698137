package dev.firn.sql.bind;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.type.TypeKind;
import dev.firn.columnar.value.Real;
import dev.firn.functions.call.Calls;
import dev.firn.functions.cast.Casts;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.functions.expression.Expr.Literal;
import dev.firn.functions.expression.Exprs;
import dev.firn.functions.registry.FunctionRegistry;
import dev.firn.sql.bind.scope.Block;
import dev.firn.sql.bind.scope.Correlation;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.plan.Plan.Assignment;
import dev.firn.sql.plan.Plan.SortKey;
import dev.firn.sql.plan.Plans;
import dev.firn.sql.plan.WindowFunction;
import dev.firn.sql.plan.WindowFunction.Edge;
import dev.firn.sql.plan.WindowFunction.Frame;
import dev.firn.sql.syntax.Expression;
import dev.firn.sql.syntax.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Binds one call with an OVER clause. */
final class WindowBinder {
    private static final Set<String> RANKINGS = Set.of("ROW_NUMBER", "RANK", "DENSE_RANK", "PERCENT_RANK", "CUME_DIST");
    private static final Set<String> PICK_A_ROW = Set.of("LAG", "LEAD", "FIRST_VALUE", "LAST_VALUE", "NTH_VALUE");
    private static final Set<String> OTHERS =
            Set.of("NTILE", "RATIO_TO_REPORT", "CONDITIONAL_TRUE_EVENT", "CONDITIONAL_CHANGE_EVENT");

    private final ExpressionBinder binder;
    private final Expression.Call call;
    private final Expression.Window window;
    private final String name;
    private final Correlation inputs;
    private final List<Column> partitionBy = new ArrayList<>();
    private final List<SortKey> orderBy = new ArrayList<>();

    WindowBinder(ExpressionBinder binder, Expression.Call call, Expression.Window window) {
        this.binder = binder.in(binder.scope().columnsFirst());
        this.call = call;
        this.window = window;
        this.name = call.name().toString();
        this.inputs = new Correlation(binder.scope(), binder.block());
    }

    static boolean needsWindow(String name) {
        return RANKINGS.contains(name) || PICK_A_ROW.contains(name) || OTHERS.contains(name);
    }

    Expr bind() {
        for (Expr key : binder.bindAll(window.partitionBy())) {
            Column column = capture(binder.casts().groupingKey(key));
            if (!partitionBy.contains(column)) {
                partitionBy.add(column);
            }
        }
        Frame frame = orderAndFrame();
        if (call.ignoreNulls() && !PICK_A_ROW.contains(name)) {
            throw ErrorCode.SYNTAX.error(name + " does not take IGNORE NULLS.");
        } else if (FunctionRegistry.isAggregate(name)) {
            Expr value = new CallBinder(binder)
                    .aggregate(call, argument -> argument instanceof Literal ? argument : capture(argument));
            return aggregated(value, frame != null ? frame : orderBy.isEmpty() ? Frame.PARTITION : Frame.UP_TO_PEERS);
        } else if (!needsWindow(name)) {
            throw ErrorCode.UNKNOWN_FUNCTION.error(name + " is not a window function.");
        } else if (call.distinct() || !call.withinGroup().isEmpty()) {
            throw ErrorCode.SYNTAX.error(name + " takes no DISTINCT or WITHIN GROUP.");
        } else if (name.equals("RATIO_TO_REPORT")) {
            Column value = capture(argument(0, 1, 1));
            Expr total = aggregated(aggregate("SUM", value), Frame.PARTITION);
            FunctionRegistry functions = binder.context().functions();
            return functions.call("/", argument(0, 1, 1), functions.call("NULLIF", total, Calls.number("0")));
        } else if (orderBy.isEmpty()) {
            throw ErrorCode.MISPLACED_FUNCTION.error(
                    "Window function type [" + name + "] requires ORDER BY in window specification.");
        }
        return ordered(frame == null ? Frame.PARTITION : frame);
    }

    private Expr ordered(Frame frame) {
        return switch (name) {
            case "NTILE" -> {
                checkCount(1, 1);
                yield add(new WindowFunction.Ntile(number(0, 1)), DataType.COUNT);
            }
            case "LAG", "LEAD" -> shift();
            case "FIRST_VALUE", "LAST_VALUE", "NTH_VALUE" -> {
                int count = name.equals("NTH_VALUE") ? 2 : 1;
                Column value = capture(argument(0, count, count));
                boolean fromLast = name.equals("LAST_VALUE") || call.fromLast();
                yield add(
                        new WindowFunction.NthValue(value, number(1, 1), fromLast, call.ignoreNulls(), frame),
                        value.type());
            }
            case "CONDITIONAL_CHANGE_EVENT" ->
                add(
                        new WindowFunction.ChangeCount(capture(binder.casts().groupingKey(argument(0, 1, 1)))),
                        DataType.COUNT);
            case "CONDITIONAL_TRUE_EVENT" -> {
                // Its condition may use LAG and LEAD.
                Expr event = Calls.choose(
                        binder.casts().implicit(argument(0, 1, 1), DataType.BOOLEAN),
                        Expr.TRUE,
                        Calls.nullOf(DataType.BOOLEAN));
                Frame soFar = new Frame(new WindowFunction.Unbounded(), new WindowFunction.Rows(0));
                yield aggregated(aggregate("COUNT", inputs.capture(event)), soFar);
            }
            default -> {
                checkCount(0, 0);
                boolean fraction = name.equals("PERCENT_RANK") || name.equals("CUME_DIST");
                yield add(WindowFunction.Ranking.valueOf(name), fraction ? DataType.FLOAT : DataType.COUNT);
            }
        };
    }

    private Expr shift() {
        List<Expr> values = new ArrayList<>(List.of(argument(0, 1, 3)));
        if (call.arguments().size() == 3) {
            values.add(argument(2, 3, 3));
        }
        List<Column> columns =
                binder.casts().unify(values).stream().map(this::capture).toList();
        long offset = number(1, -Long.MAX_VALUE);
        return add(
                new WindowFunction.Shift(
                        columns.getFirst(),
                        name.equals("LAG") ? -offset : offset,
                        columns.size() == 2 ? columns.getLast() : null,
                        call.ignoreNulls()),
                columns.getFirst().type());
    }

    /** Fills {@link #orderBy}. A RANGE offset can change the type of the key. */
    private @Nullable Frame orderAndFrame() {
        List<Expr> keys = binder.bindAll(
                window.orderBy().stream().map(Query.SortItem::expression).toList());
        Expression.Frame frame = window.frame();
        List<Expr> limits = new ArrayList<>();
        List<Expression.FrameBound> bounds = frame == null ? List.of() : List.of(frame.start(), frame.end());
        if (frame != null) {
            checkFrame(frame);
            for (Expression.FrameBound bound : bounds) {
                if (!frame.rows() && bound.offset() != null) {
                    limits.add(limit(keys, bound.offset(), bound.direction()));
                }
            }
        }
        if (!limits.isEmpty()) {
            limits.add(keys.getFirst());
            limits = new ArrayList<>(binder.casts().unify(limits));
            keys.set(0, limits.removeLast());
        }
        for (Query.SortItem item : window.orderBy()) {
            Column key = capture(binder.casts().groupingKey(keys.get(orderBy.size())));
            orderBy.add(new SortKey(key, item.descending(), binder.nullsFirst(item)));
        }
        return frame == null
                ? null
                : new Frame(edge(frame.start(), frame.rows(), limits), edge(frame.end(), frame.rows(), limits));
    }

    private void checkFrame(Expression.Frame frame) {
        Expression.FrameBound start = frame.start();
        Expression.FrameBound end = frame.end();
        if (start.direction() > end.direction()
                || (start.direction() > 0 && start.offset() == null)
                || (end.direction() < 0 && end.offset() == null)) {
            throw ErrorCode.SYNTAX.error("The window frame starts after it ends.");
        } else if (window.orderBy().isEmpty()) {
            throw ErrorCode.MISPLACED_FUNCTION.error("A window frame requires an ORDER BY clause.");
        }
    }

    private Expr limit(List<Expr> keys, Expression offset, int direction) {
        TypeKind kind = keys.getFirst().type().kind();
        boolean interval = offset instanceof Expression.Interval;
        if (keys.size() != 1 || !(interval ? Casts.hasDate(kind) : Casts.isNumeric(kind))) {
            throw offset.position()
                    .error(
                            ErrorCode.INVALID_ARGUMENT_TYPES,
                            "RANGE with an offset needs one ORDER BY key: a number, or a date or timestamp with an INTERVAL.");
        }
        boolean subtract = (direction < 0) != window.orderBy().getFirst().descending();
        FunctionRegistry functions = binder.context().functions();
        if (offset instanceof Expression.Interval written) {
            return functions.addInterval(keys.getFirst(), written.text(), subtract);
        } else if (!(binder.constant(offset, DataType.FLOAT) instanceof Real(double size)) || size < 0) {
            throw offset.position().error(ErrorCode.INVALID_VALUE, "The offset of a frame cannot be negative or NULL.");
        }
        return functions.call(subtract ? "-" : "+", keys.getFirst(), binder.constant(offset));
    }

    private Edge edge(Expression.FrameBound bound, boolean rows, List<Expr> limits) {
        if (bound.direction() == 0) {
            return rows ? new WindowFunction.Rows(0) : new WindowFunction.Peers();
        } else if (bound.offset() == null) {
            return new WindowFunction.Unbounded();
        }
        return rows
                ? new WindowFunction.Rows(bound.direction() * binder.wholeNumber(bound.offset(), 0, 0))
                : new WindowFunction.KeyLimit(capture(binder.casts().groupingKey(limits.removeFirst())));
    }

    private Expr aggregate(String function, Expr argument) {
        return binder.context().functions().aggregate(function, List.of(argument), false, List.of(), true);
    }

    private Expr aggregated(Expr value, Frame frame) {
        return Exprs.rewrite(
                value,
                node -> node instanceof Expr.Aggregate part
                        ? add(new WindowFunction.Aggregated(part, frame), part.type())
                        : node);
    }

    private Column add(WindowFunction function, DataType type) {
        return binder.block().once(List.of(partitionBy, orderBy, function), () -> {
            Plan.WindowCall added = new Plan.WindowCall(binder.context().newColumn(type), function);
            return binder.block().defer(added.column(), Block.Kind.WINDOW, inputs.inputs(), plan -> {
                Plan merged = merge(plan, added);
                return merged != null ? merged : new Plan.Window(plan, partitionBy, orderBy, List.of(added));
            });
        });
    }

    /** Adds the call to a window that already sorts the same way, if there is one. */
    private @Nullable Plan merge(Plan plan, Plan.WindowCall added) {
        // A call that reads another window's result must come after that window.
        if (!(plan instanceof Plan.Window other)
                || !other.input()
                        .output()
                        .containsAll(
                                inputs.inputs().stream().map(Assignment::column).toList())) {
            return null;
        } else if (other.partitionBy().equals(partitionBy) && other.orderBy().equals(orderBy)) {
            List<Plan.WindowCall> calls = new ArrayList<>(other.calls());
            calls.add(added);
            return new Plan.Window(other.input(), partitionBy, orderBy, calls);
        }
        Plan below = merge(other.input(), added);
        return below == null ? null : Plans.withInputs(other, List.of(below));
    }

    private Column capture(Expr value) {
        return inputs.capture(binder.block().withoutWindows(value, "another window function", call.position()));
    }

    private Expr argument(int index, int least, int most) {
        checkCount(least, most);
        return binder.bind(call.arguments().get(index));
    }

    /** A constant argument, or 1 when it is left out. */
    private long number(int index, long least) {
        return index < call.arguments().size()
                ? binder.wholeNumber(call.arguments().get(index), least, 1)
                : 1;
    }

    private void checkCount(int least, int most) {
        int count = call.arguments().size();
        if (count < least || count > most) {
            throw ErrorCode.WRONG_ARGUMENT_COUNT.error("Wrong number of arguments for function '" + name + "': got "
                    + count + ", expected " + (least == most ? least : least + " to " + most));
        }
    }
}

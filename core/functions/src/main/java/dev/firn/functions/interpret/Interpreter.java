package dev.firn.functions.interpret;

import dev.firn.columnar.value.Int128;
import dev.firn.columnar.value.Value;
import dev.firn.columnar.vector.Batch;
import dev.firn.columnar.vector.Vector;
import dev.firn.columnar.vector.VectorBuffer;
import dev.firn.functions.expression.Comparison;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.routine.Routine;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Evaluates an expression for one row: for constant folding and VALUES, where compiling would not pay. */
public final class Interpreter {
    private Interpreter() {}

    /** Evaluates an expression that reads no column. */
    public static @Nullable Value evaluate(Expr expr) {
        return evaluate(expr, id -> {
            throw new IllegalArgumentException("Not a constant: column " + id);
        });
    }

    public static @Nullable Value evaluate(Expr expr, IntFunction<@Nullable Value> columns) {
        return switch (expr) {
            case Expr.Literal literal -> literal.value();
            case Expr.Column column -> columns.apply(column.id());
            case Expr.Retype retype -> evaluate(retype.operand(), columns);
            case Expr.Call call -> call(call, columns, false);
            case Expr.Try(Expr.Call call) -> call(call, columns, true);
            case Expr.Compare(Comparison operator, Expr left, Expr right) -> {
                Value first = evaluate(left, columns);
                Value second = first == null ? null : evaluate(right, columns);
                yield first == null || second == null ? null : truth(operator.holds(first.compareTo(second)));
            }
            case Expr.NotDistinct(Expr left, Expr right) -> {
                Value first = evaluate(left, columns);
                Value second = evaluate(right, columns);
                yield truth(
                        (first == null || second == null)
                                ? Objects.equals(first, second)
                                : first.compareTo(second) == 0);
            }
            case Expr.In(Expr operand, List<Value> candidates) -> {
                Value value = evaluate(operand, columns);
                yield value == null ? null : truth(Collections.binarySearch(candidates, value) >= 0);
            }
            case Expr.And(List<Expr> operands) -> logic(operands, false, columns);
            case Expr.Or(List<Expr> operands) -> logic(operands, true, columns);
            case Expr.Not(Expr operand) -> {
                Value value = evaluate(operand, columns);
                yield value == null ? null : truth(!isTrue(value));
            }
            case Expr.IsNull(Expr operand) -> truth(evaluate(operand, columns) == null);
            case Expr.Case choice -> evaluate(chosen(choice, columns), columns);
            case Expr.Coalesce coalesce -> firstValue(coalesce.operands(), columns);
            case Expr.Let(Expr.Column name, Expr value, Expr body) -> {
                Value bound = evaluate(value, columns);
                yield evaluate(body, id -> id == name.id() ? bound : columns.apply(id));
            }
            case Expr.Lambda lambda -> loop(lambda, columns);
            case Expr.Aggregate _ -> throw new IllegalArgumentException("An aggregate is not a scalar: " + expr);
        };
    }

    /** Evaluates it for each row of a batch. {@code positions} gives the place of a column id in the batch. */
    public static Vector evaluate(Expr expr, Batch batch, IntUnaryOperator positions) {
        VectorBuffer out = VectorBuffer.of(expr.type().lane());
        for (int row = 0; row < batch.size(); row++) {
            int current = row;
            out.append(
                    evaluate(expr, id -> batch.column(positions.applyAsInt(id)).get(current)));
        }
        return out.view();
    }

    private static @Nullable Value loop(Expr.Lambda lambda, IntFunction<@Nullable Value> columns) {
        List<Vector> arguments = new ArrayList<>();
        for (Expr argument : lambda.arguments()) {
            VectorBuffer one = VectorBuffer.of(argument.type().lane());
            one.append(evaluate(argument, columns));
            arguments.add(one.view());
        }
        return new ArrayLoop(lambda, batch -> evaluate(lambda.body(), batch, id -> id))
                .apply(new Batch(1, arguments))
                .get(0);
    }

    public static boolean isTrue(@Nullable Value value) {
        return Int128.ONE.equals(value);
    }

    private static @Nullable Value call(Expr.Call call, IntFunction<@Nullable Value> columns, boolean attempt) {
        Routine routine = Routine.named(call.routine());
        List<@Nullable Value> arguments = new ArrayList<>();
        for (Expr argument : call.arguments()) {
            Value value = evaluate(argument, columns);
            if (value == null && !routine.wide().parameterFor(arguments.size()).nullable()) {
                return null;
            }
            arguments.add(value);
        }
        return Invoker.call(routine, arguments, attempt);
    }

    private static @Nullable Value logic(List<Expr> operands, boolean decisive, IntFunction<@Nullable Value> columns) {
        boolean sawNull = false;
        for (Expr operand : operands) {
            Value value = evaluate(operand, columns);
            if (value == null) {
                sawNull = true;
            } else if (isTrue(value) == decisive) {
                return value;
            }
        }
        return sawNull ? null : truth(!decisive);
    }

    private static Expr chosen(Expr.Case choice, IntFunction<@Nullable Value> columns) {
        for (Expr.When branch : choice.branches()) {
            if (isTrue(evaluate(branch.condition(), columns))) {
                return branch.result();
            }
        }
        return choice.otherwise();
    }

    private static @Nullable Value firstValue(List<Expr> operands, IntFunction<@Nullable Value> columns) {
        for (Expr operand : operands) {
            Value value = evaluate(operand, columns);
            if (value != null) {
                return value;
            }
        }
        return null;
    }

    private static Value truth(boolean value) {
        return value ? Int128.ONE : Int128.ZERO;
    }
}

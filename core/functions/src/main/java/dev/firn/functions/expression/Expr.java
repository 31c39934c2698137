package dev.firn.functions.expression;

import dev.firn.columnar.type.DataType;
import dev.firn.columnar.value.Int128;
import dev.firn.columnar.value.Value;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A bound expression. Operands that meet (in a comparison, a list, or as the results of a CASE) already share a lane
 * and a scale. Operands are evaluated left to right and only as far as needed, so an earlier one can guard a later.
 */
public sealed interface Expr {
    Literal TRUE = new Literal(Int128.ONE, DataType.BOOLEAN);
    Literal FALSE = new Literal(Int128.ZERO, DataType.BOOLEAN);

    DataType type();

    /** An expression that gives a BOOLEAN. */
    sealed interface Condition extends Expr {
        @Override
        default DataType type() {
            return DataType.BOOLEAN;
        }
    }

    record Literal(@Nullable Value value, DataType type) implements Expr {}

    /** A column of the input. Its id is unique within the statement. */
    record Column(int id, DataType type) implements Expr {}

    /** A call of the static method that {@code routine} names; see {@code Routine}. */
    record Call(String routine, List<Expr> arguments, DataType type) implements Expr {}

    /** The same bits under another type of the same lane. */
    record Retype(Expr operand, DataType type) implements Expr {}

    record Compare(Comparison operator, Expr left, Expr right) implements Condition {}

    /** Equality in which NULL equals NULL. It is never NULL itself. */
    record NotDistinct(Expr left, Expr right) implements Condition {}

    /** Membership in a list of constants, none of them NULL. The list is kept sorted. */
    record In(Expr operand, List<Value> candidates) implements Condition {
        public In {
            candidates = candidates.stream().sorted().distinct().toList();
        }
    }

    record And(List<Expr> operands) implements Condition {}

    record Or(List<Expr> operands) implements Condition {}

    record Not(Expr operand) implements Condition {}

    record IsNull(Expr operand) implements Condition {}

    record Case(List<When> branches, Expr otherwise, DataType type) implements Expr {}

    record When(Expr condition, Expr result) {}

    record Coalesce(List<Expr> operands, DataType type) implements Expr {}

    /** Evaluates {@code value} once and lets {@code body} read it as {@code name}, so that it is not repeated. */
    record Let(Column name, Expr value, Expr body) implements Expr {
        @Override
        public DataType type() {
            return body.type();
        }
    }

    /**
     * A body applied to each element of the array that is the first argument. The body reads no column of the input
     * and is not a child. It has its own: column 0 is the element, and each other stands for the argument at that
     * position, except that REDUCE's column 1 holds the result so far.
     */
    record Lambda(Kind kind, List<Expr> arguments, Expr body, DataType type) implements Expr {
        /** What becomes of the body's results. */
        public enum Kind {
            FILTER,
            TRANSFORM,
            REDUCE
        }

        public List<Column> parameters() {
            return IntStream.range(0, arguments.size())
                    .mapToObj(id -> new Column(
                            id, id == 0 ? DataType.VARIANT : arguments.get(id).type()))
                    .toList();
        }
    }

    /** The call's result, or NULL where the call itself (not an argument) raises a data error. */
    record Try(Call call) implements Expr {
        @Override
        public DataType type() {
            return call.type();
        }
    }

    /**
     * An aggregate, named as {@code AggregateRoutine} describes. The binder lifts these out of expressions into a
     * plan's aggregation or window, and the optimiser rewrites {@code distinct} away.
     */
    record Aggregate(String routine, List<Expr> arguments, boolean distinct, DataType type) implements Expr {}
}

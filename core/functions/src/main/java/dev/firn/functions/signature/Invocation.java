package dev.firn.functions.signature;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.type.TypeKind;
import dev.firn.columnar.value.Int128;
import dev.firn.columnar.value.Value;
import dev.firn.functions.cast.Casts;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.routine.AggregateRoutine;
import dev.firn.functions.session.SessionSettings;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A call that is being resolved.
 *
 * @param name in upper case, as the query spelt it
 * @param arguments for a resolver, converted as its signature says and with defaults filled in
 * @param window whether an OVER clause follows
 */
public record Invocation(
        String name, List<Expr> arguments, Casts casts, boolean distinct, List<Ordering> withinGroup, boolean window) {

    public SessionSettings settings() {
        return casts.settings();
    }

    public int count() {
        return arguments.size();
    }

    public Expr argument(int index) {
        return arguments.get(index);
    }

    /** The argument, converted implicitly. */
    public Expr argument(int index, DataType type) {
        return casts.implicit(argument(index), type);
    }

    public DataType type(int index) {
        return argument(index).type();
    }

    public TypeKind kind(int index) {
        return type(index).kind();
    }

    public Invocation withArguments(List<Expr> replaced) {
        return new Invocation(name, replaced, casts, distinct, withinGroup, window);
    }

    public String constantText(int index) {
        return constant(index, DataType.VARCHAR).toString();
    }

    public long constantInteger(int index) {
        Int128 value = (Int128) constant(index, DataType.INTEGER);
        if (!value.fitsLong()) {
            throw invalid("argument " + (index + 1) + " is out of range");
        }
        return value.low();
    }

    public Value constant(int index, DataType type) {
        if (argument(index, type) instanceof Expr.Literal literal && literal.value() != null) {
            return literal.value();
        }
        throw invalid("argument " + (index + 1) + " must be a constant " + type.kind());
    }

    /** An aggregate over those arguments, DISTINCT if this call is. */
    public Expr aggregate(Class<?> owner, DataType type, Expr... inputs) {
        return new Expr.Aggregate(AggregateRoutine.id(owner), List.of(inputs), distinct, type);
    }

    public FirnException invalid(String reason) {
        return ErrorCode.INVALID_VALUE.error("Invalid call of function '" + name + "': " + reason);
    }

    public FirnException invalidTypes() {
        String types = arguments.stream().map(each -> each.type().toString()).collect(Collectors.joining(", "));
        return ErrorCode.INVALID_ARGUMENT_TYPES.error(
                "Invalid argument types for function '" + name + "': (" + types + ")");
    }
}

package dev.firn.functions.call;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Int128;
import dev.firn.columnar.value.Real;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Call;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.functions.expression.Expr.Literal;
import dev.firn.functions.expression.Exprs;
import dev.firn.functions.interpret.Interpreter;
import dev.firn.functions.range.ExprTraits;
import dev.firn.functions.routine.Reflection;
import dev.firn.functions.routine.Routine;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;

/** Builds literals and calls, folding those whose arguments are constant. */
public final class Calls {
    private static final AtomicInteger PLACEHOLDERS = new AtomicInteger(Integer.MIN_VALUE);

    private Calls() {}

    public static Expr call(Class<?> owner, String method, DataType type, Expr... arguments) {
        return call(owner, method, type, List.of(arguments));
    }

    public static Expr call(Class<?> owner, String method, DataType type, List<Expr> arguments) {
        return fold(new Call(Routine.id(owner, method), arguments, type));
    }

    /** The node's value, if its children are literals. One that fails is kept, since it may never be reached. */
    public static Expr fold(Expr expr) {
        for (Expr child : Exprs.children(expr)) {
            if (!(child instanceof Literal)) {
                return expr;
            }
        }
        if (ExprTraits.isVolatile(expr)) {
            return expr;
        }
        try {
            return new Literal(Interpreter.evaluate(expr, _ -> null), expr.type());
        } catch (FirnException e) {
            return expr;
        }
    }

    /** The call, or a quicker way to its value if its routine knows one. */
    public static Expr fuse(Call call) {
        Method rule = Routine.named(call.routine()).fusionRule();
        return rule == null ? call : (Expr) Objects.requireNonNull(Reflection.invokeStatic(rule, call));
    }

    /** NULL in place of the error of the outermost call. */
    public static Expr attempt(Expr expr) {
        return switch (expr) {
            case Call call -> fold(new Expr.Try(screened(call)));
            case Expr.Retype(Call call, DataType type) -> retype(attempt(call), type);
            default -> expr;
        };
    }

    private static Call screened(Call call) {
        String screen = Routine.named(call.routine()).screen();
        if (screen == null) {
            return call;
        }
        List<Expr> arguments = new ArrayList<>(call.arguments());
        arguments.set(
                0,
                fold(new Call(
                        screen,
                        List.of(arguments.getFirst()),
                        arguments.getFirst().type())));
        return new Call(call.routine(), List.copyOf(arguments), call.type());
    }

    public static Expr retype(Expr expr, DataType type) {
        return switch (expr) {
            case Literal literal -> new Literal(literal.value(), type);
            case Expr.Retype retype -> retype(retype.operand(), type);
            default -> expr.type().equals(type) ? expr : new Expr.Retype(expr, type);
        };
    }

    public static Expr choose(Expr condition, Expr then, Expr otherwise) {
        if (condition instanceof Literal) {
            return retype(condition.equals(Expr.TRUE) ? then : otherwise, then.type());
        }
        return new Expr.Case(List.of(new Expr.When(condition, then)), otherwise, then.type());
    }

    /**
     * Lets {@code body} use a value several times while it is evaluated once. The name is a negative id that depends
     * only on how deep such names nest inside, so equal SQL gives equal expressions.
     */
    public static Expr share(Expr value, UnaryOperator<Expr> body) {
        if (value instanceof Literal || value instanceof Column || value instanceof Expr.Aggregate) {
            return body.apply(value);
        }
        Column placeholder = placeholder(value.type());
        Expr built = body.apply(placeholder);
        Column name = new Column(Math.min(lowestName(value), lowestName(built)) - 1, value.type());
        return new Expr.Let(name, value, Exprs.rewrite(built, node -> node.equals(placeholder) ? name : node));
    }

    /** A column that is like no other, to stand in an expression while it is being built. */
    public static Column placeholder(DataType type) {
        return new Column(PLACEHOLDERS.getAndUpdate(Calls::nextPlaceholder), type);
    }

    private static int nextPlaceholder(int id) {
        return id == Integer.MIN_VALUE / 2 ? Integer.MIN_VALUE : id + 1;
    }

    private static int lowestName(Expr expr) {
        int lowest = expr instanceof Expr.Let let ? Math.min(0, let.name().id()) : 0;
        for (Expr child : Exprs.children(expr)) {
            lowest = Math.min(lowest, lowestName(child));
        }
        return lowest;
    }

    public static Literal nullOf(DataType type) {
        return new Literal(null, type);
    }

    public static Literal bool(boolean value) {
        return value ? Expr.TRUE : Expr.FALSE;
    }

    public static Literal integer(long value) {
        return integer(Int128.of(value));
    }

    public static Literal integer(Int128 value) {
        return new Literal(value, DataType.INTEGER);
    }

    public static Literal real(double value) {
        return new Literal(new Real(value), DataType.FLOAT);
    }

    public static Literal text(String value) {
        return new Literal(Bytes.of(value), DataType.varchar(Math.max(1, value.codePointCount(0, value.length()))));
    }

    /** A numeric literal as it is written in SQL: the tightest NUMBER that holds it, or else a FLOAT. */
    public static Literal number(String digits) {
        BigDecimal value;
        try {
            value = new BigDecimal(digits).stripTrailingZeros();
        } catch (NumberFormatException | ArithmeticException e) {
            throw ErrorCode.BAD_NUMBER.error("Numeric value '" + digits + "' is not recognized", e);
        }
        int scale = Math.max(0, value.scale());
        long precision = Math.max(1, (long) value.precision() - value.scale()) + scale;
        if (precision > DataType.MAX_PRECISION) {
            return real(value.doubleValue());
        }
        return new Literal(Int128.of(value.setScale(scale).unscaledValue()), DataType.number((int) precision, scale));
    }
}

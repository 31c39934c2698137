package dev.firn.engine.compile;

import dev.firn.columnar.stats.Bounds;
import dev.firn.columnar.value.Int128;
import dev.firn.engine.codegen.Code;
import dev.firn.functions.routine.Narrowing;
import java.lang.invoke.MethodType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An expression lowered to code, whose type is long, {@link Int128}, double or {@link Bytes}.
 *
 * @param bounds what it can give, which also says whether it can be NULL
 * @param flagged for a column with NULLs, a way to use it without a branch
 */
public record Term(Code code, Bounds bounds, @Nullable Flagged flagged) {
    /** A column's value, whatever lies under a NULL, and the flag that says whether it is one. */
    public record Flagged(Code value, Code isNull) {
        Code checked() {
            return new Code.Sequence(
                    List.of(new Code.Choose(isNull, new Code.Null(void.class), new Code.Fixed(0, void.class)), value));
        }
    }

    Term(Code code, Bounds bounds) {
        this(code, bounds, null);
    }

    public boolean isWide() {
        return code.type() == Int128.class;
    }

    /** The code in another of those four types, or in the type of a method's parameter. */
    Code as(Class<?> type) {
        return convert(code, type);
    }

    static Code convert(Code code, Class<?> type) {
        Class<?> from = code.type();
        if (from == type) {
            return code;
        } else if (code instanceof Code.Null) {
            return new Code.Null(type);
        } else if (from == Int128.class) {
            return convert(Code.call(Narrowing.class, "toLong", code), type);
        } else if (from == Long.class || from == Integer.class) {
            return convert(Code.call(from, "longValue", code), type);
        } else if (from == Boolean.class) {
            return convert(Code.call(from, "booleanValue", code), type);
        } else if (from == Double.class) {
            return Code.call(from, "doubleValue", code);
        } else if (from == int.class || from == boolean.class) {
            return convert(new Code.Cast(code, long.class), type);
        }
        return fromPrimitive(code, type);
    }

    private static Code fromPrimitive(Code code, Class<?> type) {
        if (type == Int128.class) {
            return Code.call(Primitives.class, "widen", code);
        } else if (type == int.class) {
            return Code.call(Narrowing.class, "toInt", code);
        } else if (type == boolean.class) {
            return Code.call(Primitives.class, "toBoolean", code);
        }
        Class<?> primitive = MethodType.methodType(type).unwrap().returnType();
        if (primitive == type) {
            throw new IllegalArgumentException("Cannot pass " + code.type() + " as " + type);
        }
        return Code.call(Primitives.class, "box" + type.getSimpleName(), convert(code, primitive));
    }
}

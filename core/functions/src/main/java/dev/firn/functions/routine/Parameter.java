package dev.firn.functions.routine;

import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Int128;
import java.lang.reflect.AnnotatedArrayType;
import java.lang.reflect.AnnotatedType;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One parameter, or the result, of a routine's method.
 *
 * @param javaType the element type when {@code repeated}
 * @param nullable it receives, or may give, NULL as Java's null
 * @param repeated it is an array that takes all remaining arguments
 */
public record Parameter(Kind kind, Class<?> javaType, boolean nullable, boolean repeated, boolean divisor) {
    /** What a Java type stands for. */
    public enum Kind {
        /** {@code boolean}, {@code int}, {@code long} or their boxes. A value that does not fit is an error. */
        NARROW,
        /** {@link Int128}. */
        WIDE,
        /** {@code double} or its box. */
        REAL,
        /** {@link Bytes}. */
        BYTES,
        /** A {@link CallState}. */
        STATE,
        /**
         * Any other class, with a factory {@code public static P of(Bytes text)}: a pattern, format or time zone. It
         * is made from a text argument when that changes, not on every row, and is used by one thread.
         */
        PREPARED
    }

    private static final Set<Class<?>> NARROW_TYPES =
            Set.of(boolean.class, Boolean.class, int.class, Integer.class, long.class, Long.class);

    static Parameter of(Class<?> type, AnnotatedType annotated) {
        if (annotated instanceof AnnotatedArrayType array) {
            Parameter element = of(type.componentType(), array.getAnnotatedGenericComponentType());
            return new Parameter(element.kind, element.javaType, element.nullable, true, false);
        }
        return new Parameter(
                kindOf(type),
                type,
                annotated.isAnnotationPresent(Nullable.class),
                false,
                annotated.isAnnotationPresent(Divisor.class));
    }

    private static Kind kindOf(Class<?> type) {
        if (NARROW_TYPES.contains(type)) {
            return Kind.NARROW;
        } else if (type == Int128.class) {
            return Kind.WIDE;
        } else if (type == double.class || type == Double.class) {
            return Kind.REAL;
        } else if (type == Bytes.class) {
            return Kind.BYTES;
        }
        return CallState.class.isAssignableFrom(type) ? Kind.STATE : Kind.PREPARED;
    }
}

package dev.firn.functions.interpret;

import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Int128;
import dev.firn.columnar.value.Real;
import dev.firn.columnar.value.Value;
import dev.firn.functions.routine.Narrowing;
import dev.firn.functions.routine.Overload;
import dev.firn.functions.routine.Parameter;
import dev.firn.functions.routine.Reflection;
import dev.firn.functions.routine.Routine;
import java.lang.reflect.Array;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Calls a routine on boxed values. */
public final class Invoker {
    private Invoker() {}

    public static @Nullable Value call(Routine routine, List<? extends @Nullable Value> arguments) {
        return call(routine, arguments, false);
    }

    /** With {@code attempt}, a data error of the method itself gives NULL. */
    static @Nullable Value call(Routine routine, List<? extends @Nullable Value> arguments, boolean attempt) {
        Overload overload = routine.wide();
        for (int index = 0; index < arguments.size(); index++) {
            if (arguments.get(index) == null && !overload.parameterFor(index).nullable()) {
                return null;
            }
        }
        @Nullable Object[] javaArguments = toJava(overload.parameters(), arguments);
        try {
            return fromJava(Reflection.invokeStatic(overload.method(), javaArguments));
        } catch (FirnException e) {
            if (attempt && e.code().isDataError()) {
                return null;
            }
            throw e;
        }
    }

    private static @Nullable Object[] toJava(List<Parameter> parameters, List<? extends @Nullable Value> arguments) {
        @Nullable Object[] result = new Object[parameters.size()];
        int next = 0;
        for (int index = 0; index < result.length; index++) {
            Parameter parameter = parameters.get(index);
            if (parameter.kind() == Parameter.Kind.STATE) {
                result[index] = Reflection.construct(parameter.javaType());
            } else if (parameter.repeated()) {
                Object array = Array.newInstance(parameter.javaType(), arguments.size() - next);
                for (int element = 0; next < arguments.size(); element++) {
                    Array.set(array, element, toJava(parameter, arguments.get(next++)));
                }
                result[index] = array;
            } else {
                result[index] = toJava(parameter, arguments.get(next++));
            }
        }
        return result;
    }

    private static @Nullable Object toJava(Parameter parameter, @Nullable Value value) {
        if (value == null) {
            return null;
        }
        Class<?> type = parameter.javaType();
        return switch (parameter.kind()) {
            case WIDE, BYTES, STATE -> value;
            case REAL -> ((Real) value).value();
            case PREPARED -> Reflection.prepare(type, (Bytes) value);
            case NARROW -> {
                long narrow = Narrowing.toLong((Int128) value);
                if (type == boolean.class || type == Boolean.class) {
                    yield narrow != 0;
                } else if (type == int.class || type == Integer.class) {
                    yield Narrowing.toInt(narrow);
                }
                yield narrow;
            }
        };
    }

    private static @Nullable Value fromJava(@Nullable Object result) {
        return switch (result) {
            case null -> null;
            case Boolean truth -> truth ? Int128.ONE : Int128.ZERO;
            case Double real -> new Real(real);
            case Number integer -> Int128.of(integer.longValue());
            default -> (Value) result;
        };
    }
}

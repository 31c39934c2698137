package dev.firn.functions.range;

import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.stats.Bounds;
import dev.firn.columnar.value.Real;
import dev.firn.columnar.value.Value;
import dev.firn.functions.interpret.Invoker;
import dev.firn.functions.routine.Monotonic;
import dev.firn.functions.routine.Overload;
import dev.firn.functions.routine.Reflection;
import dev.firn.functions.routine.Routine;
import dev.firn.functions.routine.Slow;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Applies a function's range rule to the bounds of its arguments. */
final class CallRanges {
    private CallRanges() {}

    static Bounds of(Routine routine, List<Bounds> arguments) {
        Overload overload = routine.wide();
        boolean mayBeNull = overload.result().nullable();
        boolean receivesNull = false;
        for (int index = 0; index < arguments.size(); index++) {
            Bounds argument = arguments.get(index);
            if (overload.parameterFor(index).nullable()) {
                receivesNull |= argument.mayHaveNull();
            } else if (argument.mayHaveValue()) {
                mayBeNull |= argument.mayHaveNull();
            } else {
                return Bounds.ALL_NULL;
            }
        }
        try {
            Bounds atCorners = receivesNull || routine.isVolatile() || routine.annotation(Slow.class) != null
                    ? null
                    : atCorners(routine, arguments);
            return (atCorners != null ? atCorners : byRule(routine.rangeRule(), arguments)).withNull(mayBeNull);
        } catch (FirnException | ArithmeticException _) {
            // A bound need not be a value that any row has, so its failure says nothing about the rows.
            return Bounds.UNKNOWN.withNull(mayBeNull);
        }
    }

    private static Bounds byRule(@Nullable Method rule, List<Bounds> arguments) {
        if (rule == null) {
            return Bounds.UNKNOWN;
        }
        Object[] javaArguments = arguments.toArray();
        int last = rule.getParameterCount() - 1;
        if (last >= 0 && rule.getParameterTypes()[last].isArray()) {
            javaArguments = Arrays.copyOf(javaArguments, last + 1);
            javaArguments[last] = arguments.subList(last, arguments.size()).toArray(Bounds[]::new);
        }
        return (Bounds) Objects.requireNonNull(Reflection.invokeStatic(rule, javaArguments));
    }

    /** Evaluates at every corner, if each argument is constant or one in which the function is monotonic. */
    private static @Nullable Bounds atCorners(Routine routine, List<Bounds> arguments) {
        Monotonic monotonic = routine.annotation(Monotonic.class);
        List<Integer> varying = new ArrayList<>();
        List<@Nullable Value> corner = new ArrayList<>();
        for (Bounds argument : arguments) {
            int position = corner.size();
            corner.add(argument.min());
            if (!isConstant(argument)) {
                if (monotonic == null
                        || Arrays.stream(monotonic.value()).noneMatch(allowed -> allowed == position)
                        || !isFinite(argument.min())
                        || !isFinite(argument.max())) {
                    return null;
                }
                varying.add(position);
            }
        }
        Bounds result = Bounds.EMPTY;
        for (int choice = 0; choice < 1 << varying.size(); choice++) {
            for (int bit = 0; bit < varying.size(); bit++) {
                Bounds argument = arguments.get(varying.get(bit));
                corner.set(varying.get(bit), ((choice >> bit) & 1) == 0 ? argument.min() : argument.max());
            }
            Value value = Invoker.call(routine, corner);
            if (!isFinite(value)) {
                return null;
            }
            result = result.union(Bounds.of(value));
        }
        return result;
    }

    /** The two float zeros compare equal, yet some functions tell them apart. */
    private static boolean isConstant(Bounds bounds) {
        Value only = bounds.onlyValue();
        return only != null && !(only instanceof Real(double real) && real == 0);
    }

    private static boolean isFinite(@Nullable Value value) {
        return value != null && (!(value instanceof Real(double real)) || Double.isFinite(real));
    }
}

package dev.firn.functions.routine;

import dev.firn.columnar.value.Bytes;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reflective calls that let the callee's own errors through. */
public final class Reflection {
    private static final ClassValue<Constructor<?>> CONSTRUCTORS = new ClassValue<>() {
        @Override
        protected Constructor<?> computeValue(Class<?> type) {
            try {
                return type.getConstructor();
            } catch (NoSuchMethodException e) {
                throw unwrap(e);
            }
        }
    };

    private Reflection() {}

    public static Object construct(Class<?> type) {
        try {
            return CONSTRUCTORS.get(type).newInstance();
        } catch (ReflectiveOperationException e) {
            throw unwrap(e);
        }
    }

    public static @Nullable Object invokeStatic(Method method, @Nullable Object... arguments) {
        try {
            return method.invoke(null, arguments);
        } catch (ReflectiveOperationException e) {
            throw unwrap(e);
        }
    }

    /** Makes a {@link Parameter.Kind#PREPARED} argument. */
    public static Object prepare(Class<?> type, Bytes text) {
        try {
            return Objects.requireNonNull(invokeStatic(type.getMethod("of", Bytes.class), text));
        } catch (NoSuchMethodException e) {
            throw unwrap(e);
        }
    }

    private static RuntimeException unwrap(ReflectiveOperationException failure) {
        if (failure instanceof InvocationTargetException && failure.getCause() instanceof Error error) {
            throw error;
        }
        return failure.getCause() instanceof RuntimeException thrown ? thrown : new IllegalStateException(failure);
    }
}

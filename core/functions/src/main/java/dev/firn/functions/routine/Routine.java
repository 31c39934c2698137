package dev.firn.functions.routine;

import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The code behind a scalar function: a public static method of a public class in this module. Scales, time zones and
 * the like reach it as ordinary arguments. {@link Parameter.Kind} lists the Java types that it may use.
 *
 * <ul>
 *   <li>A NULL argument gives NULL without a call, unless its parameter is {@code @Nullable}.
 *   <li>It may have two overloads, one on {@code long} and one on {@link Int128}. The first is called only when range
 *       analysis proves that the arguments and the result fit 64 bits, so it needs no overflow check on its result.
 *   <li>Its range rule is {@link Monotonic}, or a method {@code <name>Range} that takes one {@link Bounds} for each
 *       argument (or {@code Bounds[]}) and bounds the results that are not NULL. With neither, only the type is known.
 *   <li>A method {@code <name>Screen} passes its first argument on, or gives null where the routine is sure to raise
 *       a data error. TRY_ functions call it first, since raising costs far more than most routines do.
 *   <li>A method {@code <name>Fused} takes a call and gives an equal expression, perhaps one that skips building an
 *       argument. The optimiser asks it whenever the arguments have changed.
 *   <li>It may return a view of an argument's bytes, but never of scratch space that it will write again in that row.
 * </ul>
 *
 * An annotation on either overload counts for both.
 */
public record Routine(
        Overload narrow,
        Overload wide,
        @Nullable Method rangeRule,
        @Nullable Method fusionRule,
        @Nullable String screen) {
    private static final String ROOT_PACKAGE = "dev.firn.functions.";
    private static final Map<String, Routine> BY_ID = new ConcurrentHashMap<>();

    /** The name by which plans refer to a method, such as {@code numeric.Arithmetic.add}. */
    public static String id(Class<?> owner, String method) {
        return id(owner) + "." + method;
    }

    static String id(Class<?> owner) {
        return owner.getName().substring(ROOT_PACKAGE.length());
    }

    public static Routine named(String id) {
        return BY_ID.computeIfAbsent(id, Routine::load);
    }

    private static Routine load(String id) {
        int dot = id.lastIndexOf('.');
        Class<?> owner = owner(id.substring(0, dot));
        String name = id.substring(dot + 1);
        List<Overload> overloads = Overload.allNamed(owner, name, 0);
        return new Routine(
                overloads.getFirst(),
                overloads.getLast(),
                method(owner, name + "Range"),
                method(owner, name + "Fused"),
                method(owner, name + "Screen") == null ? null : id + "Screen");
    }

    private static @Nullable Method method(Class<?> owner, String name) {
        return Arrays.stream(owner.getMethods())
                .filter(method -> method.getName().equals(name))
                .findAny()
                .orElse(null);
    }

    static Class<?> owner(String id) {
        try {
            return Class.forName(ROOT_PACKAGE + id);
        } catch (ClassNotFoundException e) {
            throw new IllegalArgumentException("No routine class " + id, e);
        }
    }

    public boolean isVolatile() {
        return annotation(Volatile.class) != null;
    }

    public boolean neverFails() {
        return annotation(NeverFails.class) != null;
    }

    public <A extends Annotation> @Nullable A annotation(Class<A> type) {
        A onNarrow = narrow.method().getAnnotation(type);
        return onNarrow != null ? onNarrow : wide.method().getAnnotation(type);
    }
}

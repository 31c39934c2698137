package dev.firn.engine.codegen;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Finds public methods by name alone. */
final class Methods {
    private static final ClassValue<Map<String, List<Method>>> BY_NAME = new ClassValue<>() {
        @Override
        protected Map<String, List<Method>> computeValue(Class<?> type) {
            return Arrays.stream(type.getMethods()).collect(Collectors.groupingBy(Method::getName));
        }
    };

    private Methods() {}

    static Method named(Class<?> owner, String name) {
        List<Method> methods = BY_NAME.get(owner).getOrDefault(name, List.of());
        if (methods.size() != 1) {
            throw new IllegalArgumentException(owner + " has " + methods.size() + " methods named " + name);
        }
        return methods.getFirst();
    }
}

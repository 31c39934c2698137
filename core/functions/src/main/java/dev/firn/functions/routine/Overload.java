package dev.firn.functions.routine;

import java.lang.reflect.AnnotatedType;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One Java method of a routine, with what its parameters stand for. */
public record Overload(Method method, List<Parameter> parameters, Parameter result) {
    /** Describes a method, leaving out its first {@code skipped} parameters. */
    static Overload of(Method method, int skipped) {
        Class<?>[] types = method.getParameterTypes();
        AnnotatedType[] annotated = method.getAnnotatedParameterTypes();
        List<Parameter> parameters = IntStream.range(skipped, types.length)
                .mapToObj(index -> Parameter.of(types[index], annotated[index]))
                .toList();
        return new Overload(method, parameters, Parameter.of(method.getReturnType(), method.getAnnotatedReturnType()));
    }

    /** The public methods of that name, the one with the fewest 128-bit values first. */
    static List<Overload> allNamed(Class<?> owner, String name, int skipped) {
        List<Overload> overloads = Arrays.stream(owner.getMethods())
                .filter(method -> method.getName().equals(name) && !method.isBridge())
                .map(method -> of(method, skipped))
                .sorted(Comparator.comparingLong(Overload::wideCount))
                .toList();
        if (overloads.isEmpty() || overloads.size() > 2) {
            throw new IllegalArgumentException(owner.getName() + " needs one or two public methods named " + name);
        }
        return overloads;
    }

    /** The parameter that receives the SQL argument at that position. */
    public Parameter parameterFor(int argument) {
        int position = 0;
        for (Parameter parameter : parameters) {
            if (parameter.kind() != Parameter.Kind.STATE && (parameter.repeated() || position++ == argument)) {
                return parameter;
            }
        }
        throw new IllegalArgumentException(method + " has no parameter for argument " + argument);
    }

    private long wideCount() {
        return Stream.concat(parameters.stream(), Stream.of(result))
                .filter(parameter -> parameter.kind() == Parameter.Kind.WIDE)
                .count();
    }
}

package dev.firn.functions.registry;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.stats.Bounds;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.value.Int128;
import dev.firn.columnar.value.Value;
import dev.firn.functions.call.Calls;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Exprs;
import dev.firn.functions.interpret.Interpreter;
import dev.firn.functions.interpret.Invoker;
import dev.firn.functions.range.ExprTraits;
import dev.firn.functions.range.RangeAnalysis;
import dev.firn.functions.routine.Monotonic;
import dev.firn.functions.routine.NeverFails;
import dev.firn.functions.routine.Parameter;
import dev.firn.functions.routine.Routine;
import dev.firn.functions.session.SessionSettings;
import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/**
 * Calls every function and cast with random arguments, and holds each routine that it expands into to its promises:
 * results lie within the range rule's bounds, the 64-bit overload agrees wherever those bounds allow it, and only
 * errors meant for users are raised, and none by a routine that never fails.
 */
class RoutinePromisesTest {
    private static final long SEED = Long.getLong("seed", 20);
    private static final int TRIES = Integer.getInteger("tries", 150);
    private static final int ROWS = 6;

    /** The binder gives these the row's number as their first argument. */
    private static final Pattern TAKE_ROW_NUMBER = Pattern.compile("RANDOM|SEQ\\d");

    private final Random random = new Random(SEED);
    private final Samples samples = new Samples(random);
    private final Set<String> bounded = new HashSet<>();
    private final Set<String> narrowed = new HashSet<>();
    private final Map<String, String> broken = new TreeMap<>();

    @Test
    void everyRoutineKeepsItsPromises() throws IOException, URISyntaxException {
        for (String name : new TreeSet<>(FunctionRegistry.names())) {
            if (!FunctionRegistry.isAggregate(name)
                    && !TAKE_ROW_NUMBER.matcher(name).matches()) {
                exercise(name);
            }
        }
        exerciseEachType();
        for (String name : List.of("SEQ1", "SEQ2", "SEQ4", "SEQ8")) {
            Expr row = new FunctionRegistry(SessionSettings.DEFAULTS)
                    .call("ABS", new Expr.Column(0, DataType.number(4, 0)));
            for (int round = 0; round < TRIES; round++) {
                Expr signed = Calls.integer(round % 2);
                resolveAndCheck(List.copyOf(Exprs.columns(row)), registry -> registry.call(name, row, signed));
            }
        }
        assertThat(broken.values()).isEmpty();

        List<String> routines = routines();
        assertThat(routines.stream().filter(id -> hasRule(Routine.named(id)) && !bounded.contains(id)))
                .as("range rules that no sample reached")
                .isEmpty();
        assertThat(routines.stream().filter(id -> hasPair(Routine.named(id)) && !narrowed.contains(id)))
                .as("64-bit overloads that no sample reached")
                .isEmpty();
    }

    /** Casts, arithmetic and date parts have too many cases to leave to chance. */
    private void exerciseEachType() {
        random.setSeed(SEED);
        for (DataType type : Samples.TYPES) {
            Expr column = new Expr.Column(0, type);
            for (DataType other : Samples.TYPES) {
                List<Expr> pair = List.of(column, new Expr.Column(1, other));
                resolveAndCheck(pair, registry -> registry.casts().explicit(column, other));
                for (String operator : List.of("+", "-", "*", "/", "%")) {
                    resolveAndCheck(pair, registry -> registry.call(operator, pair));
                }
            }
            for (String word : Samples.WORDS) {
                for (String name : List.of("DATE_PART", "DATE_TRUNC")) {
                    resolveAndCheck(List.of(column), registry -> registry.call(name, Calls.text(word), column));
                }
                resolveAndCheck(List.of(column), registry -> registry.call("TO_CHAR", column, Calls.text(word)));
            }
        }
    }

    /** Guesses arguments until some fit, and then mostly varies those. */
    private void exercise(String name) {
        random.setSeed(SEED + name.hashCode());
        List<List<Expr>> accepted = new ArrayList<>();
        for (int round = 0; round < TRIES; round++) {
            List<Expr> arguments = new ArrayList<>();
            if (accepted.isEmpty() || random.nextInt(3) == 0) {
                IntStream.range(0, random.nextInt(1, 5)).forEach(index -> arguments.add(samples.argument(index)));
            } else {
                arguments.addAll(samples.pick(accepted));
                int changed = random.nextInt(arguments.size());
                arguments.set(changed, samples.argument(changed));
            }
            if (resolveAndCheck(arguments, registry -> registry.call(name, arguments))) {
                accepted.add(arguments);
            }
        }
    }

    private boolean resolveAndCheck(List<Expr> arguments, Function<FunctionRegistry, Expr> resolve) {
        Map<String, String> settings = Map.of(
                "TIMEZONE", samples.pick(Samples.ZONES),
                "WEEK_START", Integer.toString(random.nextInt(8)),
                "WEEK_OF_YEAR_POLICY", Integer.toString(random.nextInt(2)));
        Expr expr;
        try {
            expr = resolve.apply(new FunctionRegistry(new SessionSettings(Instant.EPOCH, settings)));
        } catch (FirnException _) {
            return false;
        }
        Map<Integer, List<@Nullable Value>> columns = new HashMap<>();
        for (Expr argument : arguments) {
            if (argument instanceof Expr.Column column) {
                columns.put(column.id(), samples.values(column.type(), ROWS));
            }
        }
        if (!columns.isEmpty() && !ExprTraits.isVolatile(expr)) {
            check(expr, columns);
        }
        return true;
    }

    /** Checks each call by itself, against the tightest bounds of the values that its arguments really take. */
    private void check(Expr expr, Map<Integer, List<@Nullable Value>> columns) {
        if (expr instanceof Expr.Let let) {
            check(let.value(), columns);
            Map<Integer, List<@Nullable Value>> inner = new HashMap<>(columns);
            inner.put(let.name().id(), evaluate(let.value(), columns));
            check(let.body(), inner);
            return;
        }
        Exprs.children(expr).forEach(child -> check(child, columns));
        if (expr instanceof Expr.Call call) {
            checkCall(
                    call,
                    call.arguments().stream()
                            .map(argument -> evaluate(argument, columns))
                            .toList());
        }
    }

    private void checkCall(Expr.Call call, List<List<@Nullable Value>> arguments) {
        Routine routine = Routine.named(call.routine());
        List<Bounds> inputs = arguments.stream()
                .map(values -> values.stream().map(Bounds::of).reduce(Bounds.EMPTY, Bounds::union))
                .toList();
        Bounds bounds = RangeAnalysis.combine(call, inputs);
        for (int row = 0; row < ROWS; row++) {
            List<@Nullable Value> values = new ArrayList<>();
            for (List<@Nullable Value> argument : arguments) {
                values.add(argument.get(row));
            }
            Supplier<String> description = () -> call.routine() + values + " within " + inputs;
            Value result = null;
            try {
                result = Invoker.call(routine, values);
                if (Bounds.of(result).intersect(bounds).equals(Bounds.EMPTY)) {
                    broken.put(call.routine(), description.get() + " gave " + result + ", outside " + bounds);
                }
                bounded.add(call.routine());
            } catch (FirnException e) {
                if (routine.neverFails() && !isTooWide(routine, values)) {
                    broken.put(call.routine(), description.get() + " failed: " + e.getMessage());
                }
            }
            if (hasPair(routine) && mayUseNarrow(routine, inputs, bounds)) {
                narrowed.add(call.routine());
                Value narrow = callNarrow(routine, values);
                if (!Objects.equals(narrow, result)) {
                    broken.put(
                            call.routine(), description.get() + " gave " + result + ", but " + narrow + " in 64 bits");
                }
            }
        }
    }

    /** Such an argument is refused before the routine is called. */
    private static boolean isTooWide(Routine routine, List<@Nullable Value> values) {
        return IntStream.range(0, values.size())
                .anyMatch(index -> routine.wide().parameterFor(index).kind() == Parameter.Kind.NARROW
                        && values.get(index) instanceof Int128 value
                        && !value.fitsLong());
    }

    private static boolean mayUseNarrow(Routine routine, List<Bounds> inputs, Bounds result) {
        return (routine.wide().result().kind() != Parameter.Kind.WIDE || result.fitsLong())
                && IntStream.range(0, inputs.size())
                        .allMatch(index -> routine.wide().parameterFor(index).kind() != Parameter.Kind.WIDE
                                || inputs.get(index).fitsLong());
    }

    private static @Nullable Value callNarrow(Routine routine, List<@Nullable Value> values) {
        try {
            return Invoker.call(new Routine(routine.narrow(), routine.narrow(), null, null, null), values);
        } catch (FirnException _) {
            return null;
        }
    }

    /** A row that fails goes on as NULL. */
    private static List<@Nullable Value> evaluate(Expr expr, Map<Integer, List<@Nullable Value>> columns) {
        List<@Nullable Value> values = new ArrayList<>();
        for (int index = 0; index < ROWS; index++) {
            int row = index;
            try {
                values.add(Interpreter.evaluate(
                        expr, id -> Objects.requireNonNull(columns.get(id)).get(row)));
            } catch (FirnException _) {
                values.add(null);
            }
        }
        return values;
    }

    private static boolean hasRule(Routine routine) {
        return !routine.isVolatile() && (routine.rangeRule() != null || routine.annotation(Monotonic.class) != null);
    }

    private static boolean hasPair(Routine routine) {
        return !routine.narrow().equals(routine.wide());
    }

    /** Every public static method of the module that makes a promise about its range or has a 128-bit twin. */
    private static List<String> routines() throws IOException, URISyntaxException {
        Path root = Path.of(Routine.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        List<String> ids = new ArrayList<>();
        try (Stream<Path> files = Files.walk(root)) {
            for (Path file : files.filter(path -> path.toString().matches(".*/[A-Z]\\w*\\.class"))
                    .toList()) {
                String name =
                        root.relativize(file).toString().replace(".class", "").replace('/', '.');
                Class<?> owner = Objects.requireNonNull(Class.forName(Routine.class.getModule(), name));
                Set<String> names =
                        Arrays.stream(owner.getMethods()).map(Method::getName).collect(Collectors.toSet());
                for (Method method : owner.getMethods()) {
                    boolean promises = method.isAnnotationPresent(Monotonic.class)
                            || names.contains(method.getName() + "Range")
                            || (method.isAnnotationPresent(NeverFails.class) && method.getReturnType() == long.class);
                    if (promises && Modifier.isStatic(method.getModifiers())) {
                        ids.add(Routine.id(owner, method.getName()));
                    }
                }
            }
        }
        return ids;
    }
}

package dev.firn.sql.bind;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.type.TypeKind;
import dev.firn.columnar.value.Int128;
import dev.firn.columnar.value.Real;
import dev.firn.columnar.value.Value;
import dev.firn.functions.call.Calls;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.expression.Expr.Column;
import dev.firn.functions.interpret.Interpreter;
import dev.firn.functions.registry.FunctionRegistry;
import dev.firn.functions.registry.NearNames;
import dev.firn.functions.string.Splitting;
import dev.firn.sql.bind.scope.BindContext;
import dev.firn.sql.bind.scope.Field;
import dev.firn.sql.bind.scope.Rows;
import dev.firn.sql.catalog.Relation;
import dev.firn.sql.plan.FlattenPart;
import dev.firn.sql.plan.Plan;
import dev.firn.sql.plan.Plan.Assignment;
import dev.firn.sql.plan.Plans;
import dev.firn.sql.syntax.Expression;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Binds one call of a table function. */
final class TableFunctions {
    private static final Map<String, List<String>> PARAMETERS = Map.of(
            "FLATTEN", List.of("INPUT", "PATH", "OUTER", "RECURSIVE", "MODE"),
            "SPLIT_TO_TABLE", List.of("STRING", "DELIMITER"),
            "STRTOK_SPLIT_TO_TABLE", List.of("STRING", "DELIMITER"),
            "GENERATOR", List.of("ROWCOUNT", "TIMELIMIT"));
    private static final double MILLIS_PER_SECOND = 1000;

    private final Expression.Call call;
    private final String name;
    private final ExpressionBinder binder;
    private final BindContext context;
    private final Arguments arguments;

    TableFunctions(Expression.Call call, ExpressionBinder binder) {
        this.call = call;
        this.name = call.name().toString();
        this.binder = binder;
        this.context = binder.context();
        this.arguments = Arguments.bind(call, binder);
        Stream.concat(arguments.positional().stream(), arguments.named().values().stream())
                .forEach(value -> binder.block().perRow(value, "FROM", call.position()));
    }

    boolean expandsRows() {
        return PARAMETERS.containsKey(name) && !name.equals("GENERATOR");
    }

    boolean isLateral() {
        return Stream.concat(arguments.positional().stream(), arguments.named().values().stream())
                .anyMatch(value -> !(value instanceof Expr.Literal));
    }

    UserFunctions.@Nullable Match userFunction() {
        return PARAMETERS.containsKey(name) ? null : UserFunctions.match(call, arguments, true, binder);
    }

    /** The rows of a function whose arguments are constants. */
    Rows rows() {
        if (name.equals("GENERATOR")) {
            return generator();
        }
        Relation.Table table = binder.environment()
                .resolver()
                .tableFunction(call.name(), arguments.positionalConstants(), arguments.namedConstants());
        if (table == null) {
            throw call.position()
                    .error(
                            ErrorCode.UNKNOWN_FUNCTION,
                            "Unknown table function " + name + "." + NearNames.hint(name, PARAMETERS.keySet()));
        }
        return FromBinder.scan(table, List.of(), context);
    }

    /** The plan has the input's columns too, but only the function's own are named. */
    Rows expand(Plan input, boolean keepEmpty) {
        return call.position()
                .locating(() -> name.equals("FLATTEN") ? flatten(input, keepEmpty) : split(input, keepEmpty))
                .qualified(List.of(name));
    }

    private Rows generator() {
        Value rows = option("ROWCOUNT", DataType.INTEGER);
        Value seconds = option("TIMELIMIT", DataType.FLOAT);
        long count = rows instanceof Int128 number
                ? (number.fitsLong() ? number.low() : number.signum() * Long.MAX_VALUE)
                : seconds == null ? 0 : Long.MAX_VALUE;
        long millis = seconds instanceof Real(double limit) ? (long) (limit * MILLIS_PER_SECOND) : Long.MAX_VALUE;
        if (count < 0 || millis < 0) {
            throw call.position().error(ErrorCode.INVALID_VALUE, "The limits of GENERATOR cannot be negative.");
        }
        return new Rows(new Plan.Generate(context.newColumn(DataType.COUNT), count, millis), List.of());
    }

    private Rows flatten(Plan input, boolean keepEmpty) {
        Expr value = required("INPUT");
        if (!value.type().kind().isSemiStructured() && value.type().kind() != TypeKind.NULL) {
            throw ErrorCode.INVALID_ARGUMENT_TYPES.error("invalid type [" + value.type()
                    + "] for parameter 'INPUT': FLATTEN takes a VARIANT, OBJECT or ARRAY.");
        }
        String mode = Objects.toString(option("MODE", DataType.VARCHAR), "BOTH").toUpperCase(Locale.ROOT);
        if (!Set.of("OBJECT", "ARRAY", "BOTH").contains(mode)) {
            throw ErrorCode.INVALID_VALUE.error("The MODE of FLATTEN must be 'OBJECT', 'ARRAY' or 'BOTH'.");
        }
        return flatten(
                input,
                value,
                Objects.toString(option("PATH", DataType.VARCHAR), ""),
                keepEmpty || Interpreter.isTrue(option("OUTER", DataType.BOOLEAN)),
                Interpreter.isTrue(option("RECURSIVE", DataType.BOOLEAN)),
                Plan.Flatten.Mode.valueOf(mode));
    }

    private Rows flatten(
            Plan input, Expr value, String path, boolean outer, boolean recursive, Plan.Flatten.Mode mode) {
        Column column = context.newColumn(DataType.VARIANT);
        List<Assignment> computed =
                List.of(new Assignment(column, context.casts().explicit(value, DataType.VARIANT)));
        FlattenPart unused = path.isEmpty() && Splitting.givesTexts(value) ? FlattenPart.VALUE : FlattenPart.TEXT;
        List<Plan.FlattenColumn> parts = Stream.of(FlattenPart.values())
                .filter(part -> part != unused)
                .map(part -> new Plan.FlattenColumn(context.newColumn(part.type()), part))
                .toList();
        Plan plan = Plans.extend(binder.block().provide(input, List.of(value)), computed);
        return new Rows(
                new Plan.Flatten(plan, column, path, outer, recursive, mode, parts),
                parts.stream()
                        .map(part -> part.part() == FlattenPart.TEXT
                                ? Field.of(
                                        FlattenPart.VALUE.name(),
                                        context.casts().explicit(part.column(), DataType.VARIANT))
                                : Field.of(part.part().name(), part.column()))
                        .toList());
    }

    private Rows split(Plan input, boolean keepEmpty) {
        FunctionRegistry functions = context.functions();
        Expr pieces = name.equals("SPLIT_TO_TABLE")
                ? functions.call("SPLIT", required("STRING"), required("DELIMITER"))
                : functions.call(
                        "STRTOK_TO_ARRAY", required("STRING"), byName().getOrDefault("DELIMITER", Calls.text(" ")));
        Rows flat = flatten(input, pieces, "", keepEmpty, false, Plan.Flatten.Mode.ARRAY);
        Function<FlattenPart, Field> part =
                wanted -> flat.fields().get(flat.names().indexOf(wanted.name()));
        List<Assignment> computed = new ArrayList<>();
        Expr index = functions.call("+", part.apply(FlattenPart.INDEX).value(), Calls.number("1"));
        Expr value = context.casts().explicit(part.apply(FlattenPart.VALUE).value(), DataType.VARCHAR);
        List<Field> fields = List.of(
                part.apply(FlattenPart.SEQ),
                Field.of("INDEX", context.columnFor(index, computed)),
                Field.of("VALUE", context.columnFor(value, computed)));
        return new Rows(Plans.extend(flat.plan(), computed), fields);
    }

    private Map<String, Expr> byName() {
        List<String> parameters = Objects.requireNonNull(PARAMETERS.get(name));
        Map<String, Expr> values = arguments.fit(parameters);
        if (values == null) {
            throw call.position()
                    .error(
                            ErrorCode.WRONG_ARGUMENT_COUNT,
                            name + " takes the arguments " + String.join(", ", parameters) + ", each at most once.");
        }
        return values;
    }

    private Expr required(String parameter) {
        Expr value = byName().get(parameter);
        if (value == null) {
            throw ErrorCode.WRONG_ARGUMENT_COUNT.error(name + " needs the argument " + parameter + ".");
        }
        return value;
    }

    private @Nullable Value option(String parameter, DataType type) {
        Expr value = byName().get(parameter);
        return value == null ? null : binder.constant(new Expression.Constant(value, call.position()), type);
    }
}

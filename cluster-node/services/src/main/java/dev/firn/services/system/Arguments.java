package dev.firn.services.system;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.error.FirnException;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.type.TypeKind;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Int128;
import dev.firn.columnar.value.Value;
import dev.firn.columnar.variant.JsonPrinter;
import dev.firn.columnar.variant.Variant;
import dev.firn.functions.cast.Casts;
import dev.firn.functions.cast.VariantUnwrapping;
import dev.firn.functions.expression.Expr.Literal;
import dev.firn.functions.interpret.Interpreter;
import dev.firn.services.statement.StatementContext;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** The constant arguments of a system function, by name. One that is NULL counts as left out. */
final class Arguments {
    private final Casts casts;
    private final String function;
    private final Map<String, Literal> byName;

    Arguments(StatementContext context, String function, List<Literal> positional, Map<String, Literal> named) {
        this.casts = new Casts(context.settings());
        this.function = function;
        this.byName = new HashMap<>(named);
        for (int index = 0; index < positional.size(); index++) {
            byName.put(Integer.toString(index), positional.get(index));
        }
    }

    /** Says what the function takes, in order. */
    Arguments expect(String... names) {
        for (int index = 0; index < names.length; index++) {
            Literal given = byName.remove(Integer.toString(index));
            if (given != null) {
                byName.put(names[index], given);
            }
        }
        if (!List.of(names).containsAll(byName.keySet())) {
            throw ErrorCode.WRONG_ARGUMENT_COUNT.error("SQL compilation error:\n%s takes %s."
                    .formatted(function, names.length == 0 ? "no arguments" : String.join(", ", names)));
        }
        return this;
    }

    boolean isNull(String name) {
        return byName.containsKey(name) && byName.get(name).value() == null;
    }

    boolean isText(String name) {
        return byName.containsKey(name) && byName.get(name).type().kind() == TypeKind.VARCHAR;
    }

    Optional<String> text(String name) {
        return value(name, DataType.VARCHAR).map(Value::toString);
    }

    /** One text, or an array of them. */
    Optional<List<String>> texts(String name) {
        return value(name, DataType.ARRAY)
                .map(Bytes.class::cast)
                .map(array -> IntStream.range(0, Variant.size(array))
                        .mapToObj(index -> String.valueOf(VariantUnwrapping.toText(
                                Variant.element(array, index), new JsonPrinter(ZoneOffset.UTC))))
                        .toList());
    }

    Optional<Long> number(String name) {
        return value(name, DataType.COUNT).map(value -> ((Int128) value).low());
    }

    /** Years that 64 bits of nanoseconds cannot hold become the nearest that they can. */
    Optional<Instant> time(String name) {
        return value(name, DataType.TIMESTAMP_LTZ)
                .map(Int128.class::cast)
                .map(nanos ->
                        Instant.EPOCH.plusNanos(nanos.fitsLong() ? nanos.low() : nanos.signum() * Long.MAX_VALUE));
    }

    FirnException missing(String name) {
        return ErrorCode.BAD_ARGUMENT.error("SQL compilation error:\n" + function + " needs a value for " + name + ".");
    }

    String requiredText(String name) {
        return text(name).orElseThrow(() -> missing(name));
    }

    long requiredNumber(String name) {
        return number(name).orElseThrow(() -> missing(name));
    }

    private Optional<Value> value(String name, DataType type) {
        return Optional.ofNullable(byName.get(name))
                .map(literal -> Interpreter.evaluate(casts.explicit(literal, type)));
    }
}

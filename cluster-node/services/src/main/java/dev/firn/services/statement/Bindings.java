package dev.firn.services.statement;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.type.DataType;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Int128;
import dev.firn.columnar.value.Real;
import dev.firn.columnar.variant.JsonParser;
import dev.firn.functions.call.Calls;
import dev.firn.functions.expression.Expr.Literal;
import dev.firn.functions.format.NumberText;
import dev.firn.functions.format.ScalarText;
import dev.firn.services.api.StatementRequest.Binding;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads bound values, which drivers send as text. */
public final class Bindings {
    private static final long MILLIS_PER_DAY = 86_400_000;
    private static final long NANOS_PER_DAY = MILLIS_PER_DAY * 1_000_000;
    private static final int LONGEST_NUMBER = 400;
    private static final int OFFSET_BITS = 12;
    private static final int MOST_OFFSET = 2880;

    private Bindings() {}

    /** One entry for each row of a batch, and none if nothing is bound. */
    public static List<Map<String, Literal>> rows(Map<String, Binding> bindings) {
        List<Map<String, Literal>> rows = new ArrayList<>();
        int count = bindings.values().stream()
                .mapToInt(binding -> binding.values().size())
                .max()
                .orElse(0);
        while (rows.size() < count) {
            rows.add(new HashMap<>());
        }
        bindings.forEach((name, binding) -> {
            if (binding.values().size() != count) {
                throw ErrorCode.BAD_ARGUMENT.error("Every bind variable of a batch needs the same number of values.");
            }
            for (int row = 0; row < count; row++) {
                rows.get(row)
                        .put(
                                name,
                                literal(name, binding.type(), binding.values().get(row)));
            }
        });
        return rows;
    }

    private static Literal literal(String name, String type, @Nullable String text) {
        try {
            return text == null ? Calls.nullOf(DataType.NULL) : literal(type.toUpperCase(Locale.ROOT), text);
        } catch (IllegalArgumentException | ArithmeticException e) {
            throw ErrorCode.BAD_ARGUMENT.error("Bind variable " + name + " is not a valid " + type + ".", e);
        }
    }

    private static Literal literal(String type, String text) {
        return switch (type) {
            case "TEXT", "ANY" -> Calls.text(text);
            case "FIXED" -> fixed(text);
            case "REAL" -> new Literal(new Real(NumberText.parseReal(Bytes.of(text))), DataType.FLOAT);
            case "BOOLEAN" -> Calls.bool(ScalarText.parseBoolean(Bytes.of(text)));
            case "BINARY" -> new Literal(Bytes.of(HexFormat.of().parseHex(text)), DataType.BINARY);
            case "DATE" -> new Literal(Int128.of(Math.floorDiv(Long.parseLong(text), MILLIS_PER_DAY)), DataType.DATE);
            case "TIME" -> new Literal(Int128.of(Math.floorMod(Long.parseLong(text), NANOS_PER_DAY)), DataType.TIME);
            case "TIMESTAMP_NTZ" -> new Literal(nanos(text), DataType.TIMESTAMP_NTZ);
            case "TIMESTAMP_LTZ" -> new Literal(nanos(text), DataType.TIMESTAMP_LTZ);
            case "TIMESTAMP_TZ" -> zoned(text);
            case "VARIANT" -> {
                Bytes variant = new JsonParser().parse(Bytes.of(text), false);
                yield new Literal(variant == null ? null : variant.copy(), DataType.VARIANT);
            }
            default -> throw ErrorCode.UNSUPPORTED.error("Unsupported bind type '" + type + "'.");
        };
    }

    private static Literal fixed(String text) {
        BigDecimal number = number(text);
        Literal magnitude = Calls.number(number.abs().toPlainString());
        return switch (magnitude.value()) {
            case Int128 digits when number.signum() < 0 -> new Literal(digits.negate(), magnitude.type());
            case Real _ -> Calls.real(number.doubleValue());
            case null, default -> magnitude;
        };
    }

    private static BigDecimal number(String text) {
        BigDecimal number = text.length() > LONGEST_NUMBER ? null : new BigDecimal(text);
        if (number == null || Math.abs((long) number.scale()) > LONGEST_NUMBER) {
            throw new NumberFormatException();
        }
        return number;
    }

    private static Int128 nanos(String text) {
        return Int128.of(number(text).toBigIntegerExact());
    }

    /** Nanoseconds, a space, and the offset in minutes plus 1440. */
    private static Literal zoned(String text) {
        int space = text.indexOf(' ');
        int offset = space < 0 ? -1 : Integer.parseInt(text.substring(space + 1));
        if (offset < 0 || offset > MOST_OFFSET) {
            throw new NumberFormatException();
        }
        Int128 instant = nanos(text.substring(0, space));
        return new Literal(instant.multiply(Int128.of(1 << OFFSET_BITS)).add(Int128.of(offset)), DataType.TIMESTAMP_TZ);
    }
}

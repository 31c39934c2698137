package dev.firn.functions.conversion;

import static dev.firn.functions.call.Calls.call;
import static dev.firn.functions.call.Calls.integer;

import dev.firn.columnar.type.DataType;
import dev.firn.columnar.type.TypeKind;
import dev.firn.functions.call.Calls;
import dev.firn.functions.cast.Casts;
import dev.firn.functions.cast.Clocks;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.format.ScalarText;
import dev.firn.functions.signature.Invocation;
import dev.firn.functions.signature.SqlFunction;
import java.util.function.UnaryOperator;

/** Conversion functions. The TRY_ form of each reads text, and gives NULL where the other raises an error. */
public final class Conversions {
    private static final String TRY = "As without TRY_, but NULL for text that does not convert.";

    private Conversions() {}

    @SqlFunction(
            value = "TO_CHAR|TO_VARCHAR(value, format VARCHAR?)",
            doc = "Converts to text, with a number, date or binary format.")
    public static Expr toText(Invocation call) {
        Expr value = call.argument(0);
        if (call.count() == 1 || call.kind(0) == TypeKind.NULL) {
            return call.casts().explicit(value, DataType.VARCHAR);
        }
        Expr format = call.argument(1);
        return switch (call.kind(0)) {
            case NUMBER ->
                call(
                        NumberFormat.class,
                        "format",
                        DataType.VARCHAR,
                        value,
                        integer(value.type().scale()),
                        format);
            case FLOAT -> call(NumberFormat.class, "formatReal", DataType.VARCHAR, value, format);
            case BINARY -> call(ScalarText.class, "formatBinary", DataType.VARCHAR, value, format);
            case DATE, TIME, TIMESTAMP_NTZ, TIMESTAMP_LTZ, TIMESTAMP_TZ ->
                new Clocks(call.settings()).format(value, format);
            default -> throw call.invalidTypes();
        };
    }

    @SqlFunction(
            value = "TO_NUMBER|TO_DECIMAL|TO_NUMERIC(value, format?, precision?, scale?)",
            doc = "Converts to NUMBER(38,0), or to that precision and scale.")
    @SqlFunction(value = "TRY_TO_NUMBER|TRY_TO_DECIMAL|TRY_TO_NUMERIC(value, format?, precision?, scale?)", doc = TRY)
    public static Expr toNumber(Invocation call) {
        boolean formatted = call.count() > 1 && call.kind(1) == TypeKind.VARCHAR;
        int sizes = formatted ? 2 : 1;
        long precision = call.count() > sizes ? call.constantInteger(sizes) : DataType.MAX_PRECISION;
        long scale = call.count() > sizes + 1 ? call.constantInteger(sizes + 1) : 0;
        if (call.count() > sizes + 2) {
            throw call.invalidTypes();
        } else if (precision < 1
                || precision > DataType.MAX_PRECISION
                || scale < 0
                || scale > Math.min(precision, 37)) {
            throw call.invalid("NUMBER(" + precision + "," + scale + ") is not a valid type");
        }
        DataType type = DataType.number((int) precision, (int) scale);
        return formatted
                ? parse(
                        call,
                        text -> call(
                                NumberFormat.class,
                                "parse",
                                type,
                                text,
                                call.argument(1),
                                integer(precision),
                                integer(scale)))
                : cast(call, type);
    }

    @SqlFunction(value = "TO_DOUBLE(value, format VARCHAR?)", doc = "Converts to FLOAT.")
    @SqlFunction(value = "TRY_TO_DOUBLE(value, format VARCHAR?)", doc = TRY)
    public static Expr toReal(Invocation call) {
        return call.count() == 1
                ? cast(call, DataType.FLOAT)
                : parse(call, text -> call(NumberFormat.class, "parseReal", DataType.FLOAT, text, call.argument(1)));
    }

    @SqlFunction(value = "TO_BOOLEAN(value)", doc = "Converts to BOOLEAN: true, t, yes, y, on, 1 and their opposites.")
    @SqlFunction(value = "TRY_TO_BOOLEAN(value)", doc = TRY)
    public static Expr toBoolean(Invocation call) {
        return cast(call, DataType.BOOLEAN);
    }

    @SqlFunction(value = "TO_BINARY(value, format VARCHAR?)", doc = "Reads text in HEX, BASE64 or UTF-8 as BINARY.")
    @SqlFunction(value = "TRY_TO_BINARY(value, format VARCHAR?)", doc = TRY)
    public static Expr toBinary(Invocation call) {
        DataType type = DataType.BINARY;
        return call.count() == 1
                ? cast(call, type)
                : parse(
                        call,
                        text -> call(
                                ScalarText.class,
                                "parseBinary",
                                type,
                                text,
                                call.argument(1),
                                integer(type.precision())));
    }

    @SqlFunction(
            value = "TO_DATE|DATE(value, format VARCHAR?)",
            doc = "Converts to DATE. DATE also takes seconds since 1970.")
    @SqlFunction(value = "TRY_TO_DATE(value, format VARCHAR?)", doc = TRY)
    public static Expr toDate(Invocation call) {
        if (call.name().equals("DATE") && call.kind(0) == TypeKind.NUMBER && call.count() == 1) {
            Clocks clocks = new Clocks(call.settings());
            return clocks.date(clocks.sinceEpoch(call.argument(0), 0, TypeKind.TIMESTAMP_NTZ));
        }
        return toTemporal(call, DataType.DATE);
    }

    @SqlFunction(value = "TO_TIME|TIME(value, format VARCHAR?)", doc = "Converts to TIME.")
    @SqlFunction(value = "TRY_TO_TIME(value, format VARCHAR?)", doc = TRY)
    public static Expr toTime(Invocation call) {
        return toTemporal(call, DataType.TIME);
    }

    @SqlFunction(
            value = "TO_TIMESTAMP(value, format_or_scale?)",
            doc = "Converts to a timestamp. A number counts from 1970 in seconds, or in milliseconds with scale 3.")
    @SqlFunction(value = "TO_TIMESTAMP_NTZ(value, format_or_scale?)", doc = "Converts to TIMESTAMP_NTZ.")
    @SqlFunction(value = "TO_TIMESTAMP_LTZ(value, format_or_scale?)", doc = "Converts to TIMESTAMP_LTZ.")
    @SqlFunction(value = "TO_TIMESTAMP_TZ(value, format_or_scale?)", doc = "Converts to TIMESTAMP_TZ.")
    @SqlFunction(value = "TRY_TO_TIMESTAMP(value, format VARCHAR?)", doc = TRY)
    @SqlFunction(value = "TRY_TO_TIMESTAMP_NTZ(value, format VARCHAR?)", doc = TRY)
    @SqlFunction(value = "TRY_TO_TIMESTAMP_LTZ(value, format VARCHAR?)", doc = TRY)
    @SqlFunction(value = "TRY_TO_TIMESTAMP_TZ(value, format VARCHAR?)", doc = TRY)
    public static Expr toTimestamp(Invocation call) {
        String typeName = call.name().substring(call.name().indexOf("TIMESTAMP"));
        TypeKind kind = typeName.equals("TIMESTAMP") ? call.settings().timestampKind() : TypeKind.valueOf(typeName);
        if (call.count() == 1 || call.kind(1) != TypeKind.NUMBER) {
            return toTemporal(call, Casts.widest(kind));
        }
        long scale = call.constantInteger(1);
        if (scale < 0 || scale > 9) {
            throw call.invalid("the scale must be from 0 to 9");
        }
        Expr count = call.kind(0) == TypeKind.NUMBER ? call.argument(0) : call.argument(0, DataType.INTEGER);
        return new Clocks(call.settings()).sinceEpoch(count, (int) scale, kind);
    }

    private static Expr toTemporal(Invocation call, DataType type) {
        if (call.count() == 1 || Casts.hasDate(call.kind(0))) {
            return cast(call, type);
        }
        return parse(call, text -> new Clocks(call.settings()).parse(text, call.argument(1, DataType.VARCHAR), type));
    }

    private static Expr cast(Invocation call, DataType type) {
        return isTry(call)
                ? call.casts().attempt(call.argument(0), type)
                : call.casts().explicit(call.argument(0), type);
    }

    private static Expr parse(Invocation call, UnaryOperator<Expr> parser) {
        Expr parsed = parser.apply(call.argument(0, DataType.VARCHAR));
        return isTry(call) ? Calls.attempt(parsed) : parsed;
    }

    private static boolean isTry(Invocation call) {
        return call.name().startsWith("TRY_");
    }
}

package dev.firn.functions.cast;

import static dev.firn.functions.call.Calls.call;
import static dev.firn.functions.call.Calls.integer;

import dev.firn.columnar.type.DataType;
import dev.firn.columnar.type.TypeKind;
import dev.firn.columnar.value.Int128;
import dev.firn.columnar.value.Real;
import dev.firn.columnar.value.Value;
import dev.firn.functions.call.Calls;
import dev.firn.functions.expression.Comparison;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.format.NumberText;
import dev.firn.functions.format.ScalarText;
import dev.firn.functions.session.SessionSettings;
import org.jspecify.annotations.Nullable;

/** Picks the routine that converts one scalar type to another. Each method gives null when there is none. */
final class ScalarCasts {
    private ScalarCasts() {}

    static @Nullable Expr convert(Expr value, DataType type, SessionSettings settings) {
        if (type.kind() == TypeKind.VARCHAR) {
            return limit(toText(value, settings), type);
        }
        return switch (value.type().kind()) {
            case VARCHAR -> fromText(value, type, settings);
            case BINARY -> type.kind() == TypeKind.BINARY ? limit(value, type) : null;
            case BOOLEAN ->
                Casts.isNumeric(type.kind())
                        ? convert(Calls.retype(value, DataType.number(1, 0)), type, settings)
                        : null;
            case NUMBER -> fromNumber(value, type, new Clocks(settings));
            case FLOAT -> fromReal(value, type);
            default -> fromTemporal(value, type, new Clocks(settings));
        };
    }

    private static Expr limit(Expr value, DataType type) {
        String method = type.kind() == TypeKind.BINARY ? "limitBinary" : "limit";
        return value.type().precision() <= type.precision()
                ? Calls.retype(value, type)
                : call(ScalarText.class, method, type, value, integer(type.precision()));
    }

    private static Expr toText(Expr value, SessionSettings settings) {
        DataType from = value.type();
        return switch (from.kind()) {
            case VARCHAR -> value;
            case BOOLEAN -> call(ScalarText.class, "formatBoolean", DataType.VARCHAR, value);
            case NUMBER -> call(NumberText.class, "format", DataType.VARCHAR, value, integer(from.scale()));
            case FLOAT -> call(NumberText.class, "formatReal", DataType.VARCHAR, value);
            case BINARY ->
                call(
                        ScalarText.class,
                        "formatBinary",
                        DataType.VARCHAR,
                        value,
                        Calls.text(settings.outputFormat(from.kind())));
            default -> new Clocks(settings).format(value, Calls.text(settings.outputFormat(from.kind())));
        };
    }

    private static @Nullable Expr fromText(Expr text, DataType type, SessionSettings settings) {
        return switch (type.kind()) {
            case NULL -> null;
            case BOOLEAN -> call(ScalarText.class, "parseBoolean", type, text);
            case NUMBER ->
                call(NumberText.class, "parse", type, text, integer(type.precision()), integer(type.scale()));
            case FLOAT -> call(NumberText.class, "parseReal", type, text);
            case BINARY ->
                call(
                        ScalarText.class,
                        "parseBinary",
                        type,
                        text,
                        Calls.text(settings.inputFormat(type.kind())),
                        integer(type.precision()));
            default -> new Clocks(settings).parse(text, Calls.text(settings.inputFormat(type.kind())), type);
        };
    }

    private static @Nullable Expr fromNumber(Expr value, DataType type, Clocks clocks) {
        return switch (type.kind()) {
            case NUMBER -> rescale(value, type);
            case FLOAT ->
                call(
                        NumberCasts.class,
                        "toReal",
                        type,
                        value,
                        integer(value.type().scale()));
            case BOOLEAN -> isNotZero(value, Int128.ZERO);
            case TIMESTAMP_NTZ, TIMESTAMP_LTZ, TIMESTAMP_TZ ->
                clocks.withScale(clocks.sinceEpoch(value, 0, type.kind()), type.scale());
            default -> null;
        };
    }

    private static Expr rescale(Expr value, DataType type) {
        DataType from = value.type();
        int shift = type.scale() - from.scale();
        if (shift < 0 || from.precision() + shift > type.precision()) {
            return call(
                    NumberCasts.class,
                    "rescale",
                    type,
                    value,
                    integer(from.scale()),
                    integer(type.precision()),
                    integer(type.scale()));
        }
        return shift == 0
                ? Calls.retype(value, type)
                : call(NumberCasts.class, "widen", type, value, integer(Int128.powerOfTen(shift)));
    }

    private static @Nullable Expr fromReal(Expr value, DataType type) {
        return switch (type.kind()) {
            case NUMBER ->
                call(NumberCasts.class, "fromReal", type, value, integer(type.precision()), integer(type.scale()));
            case BOOLEAN -> isNotZero(value, new Real(0));
            default -> null;
        };
    }

    private static Expr isNotZero(Expr value, Value zero) {
        return Calls.fold(new Expr.Compare(Comparison.NOT_EQUAL, value, new Expr.Literal(zero, value.type())));
    }

    private static @Nullable Expr fromTemporal(Expr value, DataType type, Clocks clocks) {
        if (!Casts.isImplicit(value.type().kind(), type.kind())) {
            return null;
        }
        return switch (type.kind()) {
            case DATE -> clocks.date(value);
            case TIME -> clocks.withScale(clocks.timeOfDay(value), type.scale());
            case TIMESTAMP_NTZ -> clocks.withScale(clocks.wall(value), type.scale());
            case TIMESTAMP_LTZ -> clocks.withScale(clocks.instant(value), type.scale());
            default -> clocks.withScale(clocks.zoned(value), type.scale());
        };
    }
}

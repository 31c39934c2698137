package dev.firn.functions.cast;

import static dev.firn.functions.call.Calls.call;
import static dev.firn.functions.call.Calls.integer;

import dev.firn.columnar.type.DataType;
import dev.firn.columnar.type.TypeKind;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.value.Digits;
import dev.firn.functions.calendar.Ticks;
import dev.firn.functions.calendar.Timestamps;
import dev.firn.functions.calendar.Zone;
import dev.firn.functions.calendar.ZoneShifts;
import dev.firn.functions.call.Calls;
import dev.firn.functions.expression.Expr;
import dev.firn.functions.format.DateTimeFormat;
import dev.firn.functions.format.DateTimeParser;
import dev.firn.functions.session.SessionSettings;
import dev.firn.functions.session.Setting;
import java.util.function.UnaryOperator;

/**
 * Builds the steps between dates, clock readings and instants, in the session's zone. Date and time functions work on
 * clock readings, so the range rules of these few steps are all that pruning needs to know of time zones.
 */
public record Clocks(SessionSettings settings) {
    private static final DataType OFFSET = DataType.number(4, 0);

    /** A DATE, TIME or timestamp as a TIMESTAMP_NTZ. A TIME falls on the first day of 1970. */
    public Expr wall(Expr value) {
        DataType type = DataType.temporal(TypeKind.TIMESTAMP_NTZ, value.type().scale());
        return switch (value.type().kind()) {
            case DATE -> call(Timestamps.class, "atMidnight", type, value);
            case TIMESTAMP_TZ -> call(Timestamps.class, "wall", type, value);
            case TIMESTAMP_LTZ -> shift("toWall", value, type);
            default -> Calls.retype(value, type);
        };
    }

    /** A DATE or timestamp as a TIMESTAMP_LTZ. */
    public Expr instant(Expr value) {
        DataType type = DataType.temporal(TypeKind.TIMESTAMP_LTZ, value.type().scale());
        return switch (value.type().kind()) {
            case TIMESTAMP_LTZ -> value;
            case TIMESTAMP_TZ -> call(Timestamps.class, "instant", type, value);
            default -> shift("toInstant", wall(value), type);
        };
    }

    /** A DATE or timestamp as a TIMESTAMP_TZ. */
    public Expr zoned(Expr value) {
        DataType type = DataType.temporal(TypeKind.TIMESTAMP_TZ, value.type().scale());
        return value.type().kind() == TypeKind.TIMESTAMP_TZ
                ? value
                : call(ZoneShifts.class, "inZone", type, instant(value), zone());
    }

    public Expr date(Expr value) {
        return value.type().kind() == TypeKind.DATE
                ? value
                : call(Timestamps.class, "toDate", DataType.DATE, wall(value));
    }

    public Expr timeOfDay(Expr value) {
        DataType type = DataType.temporal(TypeKind.TIME, value.type().scale());
        return value.type().kind() == TypeKind.TIME
                ? value
                : call(Ticks.class, "floorModulo", type, wall(value), integer(Timestamps.DAY));
    }

    public Expr offsetMinutes(Expr value) {
        return hasZone(value.type()) ? call(Timestamps.class, "offsetMinutes", OFFSET, zoned(value)) : integer(0);
    }

    public static boolean hasZone(DataType type) {
        return type.kind() == TypeKind.TIMESTAMP_LTZ || type.kind() == TypeKind.TIMESTAMP_TZ;
    }

    /** Changes a timestamp's clock reading, keeping its kind and any offset. */
    public Expr changeWall(Expr value, UnaryOperator<Expr> change) {
        if (value.type().kind() == TypeKind.TIMESTAMP_TZ) {
            return Calls.share(value, shared -> atOffset(change.apply(wall(shared)), offsetMinutes(shared)));
        }
        Expr changed = change.apply(wall(value));
        return value.type().kind() == TypeKind.TIMESTAMP_LTZ ? instant(changed) : changed;
    }

    /** Changes the nanoseconds of a TIME or timestamp without regard to zones, keeping any offset. */
    public Expr changeNanos(Expr value, UnaryOperator<Expr> change) {
        return value.type().kind() == TypeKind.TIMESTAMP_TZ
                ? Calls.share(value, shared -> withOffset(change.apply(instant(shared)), offsetMinutes(shared)))
                : change.apply(value);
    }

    private static Expr atOffset(Expr wall, Expr minutes) {
        Expr nanos = call(NumberCasts.class, "widen", DataType.INTEGER, minutes, integer(Timestamps.MINUTE));
        return withOffset(call(Ticks.class, "subtract", wall.type(), wall, nanos), minutes);
    }

    private static Expr withOffset(Expr instant, Expr minutes) {
        DataType type = DataType.temporal(TypeKind.TIMESTAMP_TZ, instant.type().scale());
        return call(Timestamps.class, "withOffset", type, instant, minutes);
    }

    /** Drops the fraction digits that the scale has no room for. */
    public Expr withScale(Expr value, int scale) {
        Expr kept = scale >= value.type().scale()
                ? value
                : changeNanos(
                        value,
                        nanos -> call(
                                Ticks.class, "floorTo", nanos.type(), nanos, integer(Digits.powerOfTen(9 - scale))));
        return Calls.retype(kept, DataType.temporal(value.type().kind(), scale));
    }

    /** A count of units of 10 to the minus {@code scale} seconds since 1970, as a timestamp of that kind. */
    public Expr sinceEpoch(Expr count, int scale, TypeKind kind) {
        int digits = count.type().scale() + scale;
        Expr nanos =
                call(NumberCasts.class, "rescale", DataType.INTEGER, count, integer(digits), integer(38), integer(9));
        boolean wall = kind == TypeKind.TIMESTAMP_NTZ;
        DataType type = wall ? DataType.TIMESTAMP_NTZ : DataType.TIMESTAMP_LTZ;
        Expr timestamp = call(Timestamps.class, "add", type, integer(0), nanos);
        return kind == TypeKind.TIMESTAMP_TZ ? zoned(timestamp) : timestamp;
    }

    public Expr format(Expr value, Expr format) {
        if (value.type().kind().isTimestamp()
                && format instanceof Expr.Literal(Bytes text, var _)
                && DateTimeFormat.of(text).showsOnlyDate()) {
            // A function of a date is computed once for each day.
            return format(date(value), format);
        }
        UnaryOperator<Expr> write = shared ->
                call(DateTimeFormat.class, "format", DataType.VARCHAR, wall(shared), offsetMinutes(shared), format);
        return hasZone(value.type()) ? Calls.share(value, write) : write.apply(value);
    }

    public Expr parse(Expr text, Expr format, DataType type) {
        Expr century = integer(settings.number(Setting.TWO_DIGIT_CENTURY_START));
        Expr scale = integer(type.scale());
        return switch (type.kind()) {
            case DATE -> call(DateTimeParser.class, "parseDate", type, text, format, century);
            case TIME -> call(DateTimeParser.class, "parseTime", type, text, format, scale);
            case TIMESTAMP_NTZ -> call(DateTimeParser.class, "parseWall", type, text, format, century, scale);
            case TIMESTAMP_LTZ ->
                call(DateTimeParser.class, "parseInstant", type, text, format, century, scale, zone());
            default -> call(DateTimeParser.class, "parseZoned", type, text, format, century, scale, zone());
        };
    }

    private Expr shift(String method, Expr value, DataType type) {
        return Zone.named(settings.get(Setting.TIMEZONE)).isUtc()
                ? Calls.retype(value, type)
                : call(ZoneShifts.class, method, type, value, zone());
    }

    private Expr zone() {
        return Calls.text(settings.get(Setting.TIMEZONE));
    }
}
